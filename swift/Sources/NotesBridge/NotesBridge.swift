struct NotesBridge: ScriptedBridge {
  let app = "notes"
  let bundleId = "com.apple.Notes"
}
