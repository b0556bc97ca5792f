import AppKit

/// An app that is controlled by Apple Events.
struct ScriptedApp {
  /// The answers of `AEDeterminePermissionToAutomateTarget`.
  enum Consent {
    static let granted = 0
    static let notRunning = -600
    static let denied = -1743
    static let undecided = -1744
  }

  /// Asking macOS can hang for ever.
  private static let answerSeconds = 5.0
  private static let launchSeconds = 10.0

  let bundleId: String

  var location: URL? { NSWorkspace.shared.urlForApplication(withBundleIdentifier: bundleId) }

  var isRunning: Bool { !NSRunningApplication.runningApplications(withBundleIdentifier: bundleId).isEmpty }

  /// Nil if macOS, or the person, gives no answer in time.
  func consent(prompt: Bool) -> Int? {
    waitForCallback(seconds: prompt ? Permission.promptSeconds : Self.answerSeconds) { done in
      DispatchQueue.global().async {
        let target = NSAppleEventDescriptor(bundleIdentifier: bundleId)
        // `aeDesc` points into its descriptor.
        withExtendedLifetime(target) {
          done(Int(AEDeterminePermissionToAutomateTarget(target.aeDesc, typeWildCard, typeWildCard, prompt)))
        }
      }
    }
  }

  func probe(prompt: Bool) -> Access {
    guard let location else { return .appMissing }
    // macOS answers only for an app that is running.
    if prompt, !isRunning { launchHidden(from: location) }
    switch consent(prompt: prompt) {
    case Consent.granted?: return .authorized
    case Consent.denied?: return .denied
    case Consent.undecided?, Consent.notRunning?: return .willPrompt
    case nil where prompt: return .notDetermined
    default: return .error
    }
  }

  private func launchHidden(from location: URL) {
    let configuration = NSWorkspace.OpenConfiguration()
    configuration.activates = false
    configuration.hides = true
    _ = waitForCallback(seconds: Self.launchSeconds) { done in
      NSWorkspace.shared.openApplication(at: location, configuration: configuration) { _, _ in done(true) }
    }
  }
}

/// The bridge of an app whose handlers are all scripts, which the host sends.
protocol ScriptedBridge: Bridge {
  var bundleId: String { get }
}

extension ScriptedBridge {
  func probe(prompt: Bool) -> Access { ScriptedApp(bundleId: bundleId).probe(prompt: prompt) }
}
