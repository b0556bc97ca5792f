import Foundation
import OSAKit

/// Compiles the host's scripts once, and calls their handlers with text as arguments.
final class ScriptBridge: Bridge {
  private enum Language: String, Decodable {
    case javaScript = "JavaScript"
    case appleScript = "AppleScript"
  }

  private struct Load: Decodable {
    let key: String
    let language: Language
    let source: String
  }

  private struct Call: Decodable {
    let key: String
    let app: String
    let bundle_id: String
    let handler: String
    let arguments: [String]
  }

  private struct Answer: Encodable { let text: String? }

  let app = "script"
  /// Compiling for each call would leak memory and threads.
  private var scripts: [String: OSAScript] = [:]
  /// The apps for which macOS has already said that no prompt will appear.
  private var consenting: Set<String> = []

  var methods: [Method] { [Method("script.load", .read, load), Method("script.call", .destroy, call)] }

  // OSAKit is used on the main thread only: on any other, an app's reply can get lost.

  private func load(_ params: Load) throws -> Empty {
    try DispatchQueue.main.sync {
      guard let language = OSALanguage(forName: params.language.rawValue) else {
        throw Failure(code: "script_error", message: "This Mac cannot run \(params.language.rawValue).")
      }
      let script = OSAScript(source: params.source, language: language)
      var problem: NSDictionary?
      guard script.compileAndReturnError(&problem) else { throw Failure(script: problem, app: nil) }
      scripts[params.key] = script
    }
    return Empty()
  }

  private func call(_ params: Call, for caller: Caller) throws -> Answer {
    guard let script = scripts[params.key] else { throw Failure.invalid("No script was loaded as \(params.key).") }
    try checkTarget(of: params, for: caller)
    return try DispatchQueue.main.sync {
      let arguments = params.arguments.map { NSAppleEventDescriptor(string: $0) }
      var problem: NSDictionary?
      let reply = script.executeHandler(withName: params.handler, arguments: arguments, error: &problem)
      guard problem == nil, let reply else { throw Failure(script: problem, app: params.app) }
      return Answer(text: reply.stringValue)
    }
  }

  /// Any Apple Event launches its target and may prompt, so background work checks both first.
  private func checkTarget(of params: Call, for caller: Caller) throws {
    let target = ScriptedApp(bundleId: params.bundle_id)
    func refusal(_ code: String, _ reason: String, _ number: Int? = nil) -> Failure {
      Failure(code: code, message: "\(params.app) \(reason).", app: params.app, number: number)
    }
    if !target.isRunning {
      if target.location == nil { throw refusal("app_missing", "is not installed") }
      if caller.isBackground { throw refusal("app_not_running", "is not running", ScriptedApp.Consent.notRunning) }
    }
    guard caller.isBackground, !consenting.contains(params.bundle_id) else { return }
    guard let consent = target.consent(prompt: false) else { throw refusal("timeout", "does not answer") }
    guard consent == ScriptedApp.Consent.granted else {
      throw refusal("permission_denied", "may not be controlled", consent)
    }
    consenting.insert(params.bundle_id)
  }
}

extension Failure {
  fileprivate init(script problem: NSDictionary?, app: String?) {
    self.init(
      code: "script_error", message: problem?[OSAScriptErrorMessageKey] as? String ?? "The script failed.", app: app,
      number: (problem?[OSAScriptErrorNumberKey] as? NSNumber)?.intValue)
  }
}
