import Foundation

/// What macOS says about an app's data.
enum Access: String, Encodable {
  case authorized, denied, restricted, error
  case writeOnly = "write_only"
  case notDetermined = "not_determined"
  /// A scripted app that has not been asked about, or is closed, so that macOS cannot say.
  case willPrompt = "will_prompt_on_first_use"
  /// Granted on paper, yet a real read fails, as it can after the helper was rebuilt.
  case unavailable = "denied_or_unavailable"
  case appMissing = "app_missing"
}

/// A grant under Privacy & Security in System Settings.
final class Permission {
  /// Shows the prompt, and calls back with whether access was granted.
  typealias Request = (@escaping @Sendable (Bool) -> Void) -> Void

  /// A prompt that nobody answers must not outlast the host's 50 seconds.
  static let promptSeconds = 40.0

  private let service: String
  private let app: String
  private let status: () -> Access
  private let request: Request
  private var wasGranted = false

  /// `service` is as System Settings names it, such as `Calendars`.
  init(service: String, app: String, status: @escaping () -> Access, request: @escaping Request) {
    self.service = service
    self.app = app
    self.status = status
    self.request = request
  }

  /// For a while after a grant, the status can still say that nobody has decided.
  private var state: Access {
    let reported = status()
    return reported == .notDetermined && wasGranted ? .authorized : reported
  }

  func check(prompt: Bool) -> Access {
    if prompt, [.notDetermined, .writeOnly].contains(state) {
      wasGranted = waitForCallback(seconds: Self.promptSeconds, request) ?? false
    }
    return state
  }

  func require(prompt: Bool) throws {
    let access = check(prompt: prompt)
    guard access != .authorized else { return }
    let pane = "x-apple.systempreferences:com.apple.preference.security?Privacy_\(service)"
    var failure = Failure(
      code: "permission_denied", message: "macOS does not let bite-helper use \(service).", app: app,
      fix: "Give bite-helper full access in System Settings > Privacy & Security > \(service): open \"\(pane)\"")
    if access == .notDetermined {
      failure.message = "Nobody has answered macOS's question whether bite-helper may use \(service)."
      failure.fix = "At the Mac's own screen, run `bite doctor --probe` and allow it. To look: open \"\(pane)\""
    } else if access == .restricted {
      failure.message = "A device profile or Screen Time bars access to \(service)."
      failure.fix = "Ask whoever manages this Mac to lift the restriction: open \"\(pane)\""
    }
    throw failure
  }
}
