struct MailBridge: ScriptedBridge {
  let app = "mail"
  let bundleId = "com.apple.mail"
}
