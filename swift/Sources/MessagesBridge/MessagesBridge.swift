struct MessagesBridge: ScriptedBridge {
  let app = "messages"
  let bundleId = "com.apple.MobileSMS"
}
