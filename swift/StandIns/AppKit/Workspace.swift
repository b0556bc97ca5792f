import Foundation
import StandInState

public class NSRunningApplication: NSObject {
  public class func runningApplications(withBundleIdentifier bundleIdentifier: String) -> [NSRunningApplication] {
    [.closed, .missing].contains(Grant.of(bundleIdentifier)) ? [] : [NSRunningApplication()]
  }
}

public class NSWorkspace: NSObject {
  public class OpenConfiguration: NSObject {
    public var activates = true
    public var hides = false
  }

  public static let shared = NSWorkspace()

  public func urlForApplication(withBundleIdentifier bundleIdentifier: String) -> URL? {
    Grant.of(bundleIdentifier) == .missing ? nil : URL(fileURLWithPath: "/Applications/\(bundleIdentifier)")
  }

  public func openApplication(
    at applicationURL: URL, configuration: OpenConfiguration,
    completionHandler: (@Sendable (NSRunningApplication?, (any Error)?) -> Void)? = nil
  ) {
    let app = applicationURL.lastPathComponent
    if Grant.of(app) == .closed { Grant.set(app, to: .willAllow) }
    DispatchQueue.global().async { completionHandler?(NSRunningApplication(), nil) }
  }
}
