import Foundation

/// An entry of `access.json`, under `calendar`, `reminders`, `contacts` or an app's bundle id.
public enum Grant: String, Codable {
  /// What a missing entry means.
  case granted
  case denied, restricted
  case writeOnly = "write_only"
  /// Undecided, and the person will say yes.
  case willAllow = "will_allow"
  /// Undecided, and the person will say no.
  case willDeny = "will_deny"
  /// Granted a moment ago, while the status still says undecided.
  case justGranted = "just_granted"
  /// Granted on paper, but the store is empty, as after a rebuild of the helper.
  case stale
  /// For an app: not running, or not installed.
  case closed, missing

  private static let file = StateFile("access", initial: [String: Grant]())

  public static func of(_ service: String) -> Grant { file.value[service] ?? .granted }

  public static func set(_ service: String, to grant: Grant) { try! file.update { $0[service] = grant } }

  /// Shows the prompt, where macOS would.
  public static func ask(_ service: String) -> Grant {
    if of(service) == .willAllow { set(service, to: .granted) }
    if of(service) == .willDeny { set(service, to: .denied) }
    return of(service)
  }

  public var admits: Bool { self == .granted || self == .justGranted }

  /// The raw value of `EKAuthorizationStatus` and of `CNAuthorizationStatus`.
  public var status: Int {
    [.willAllow: 0, .willDeny: 0, .justGranted: 0, .restricted: 1, .granted: 3, .stale: 3, .writeOnly: 4][self] ?? 2
  }
}
