@_exported import Foundation
import StandInState

// On a Mac these come from Foundation and CoreServices, which AppKit exports.

public typealias OSStatus = Int32
public typealias AEEventClass = UInt32
public typealias AEEventID = UInt32
public let typeWildCard: UInt32 = 0x2A2A_2A2A

public struct AEDesc {
  let bundleIdentifier: String?
}

public class NSAppleEventDescriptor: NSObject {
  public let stringValue: String?
  private let storage = UnsafeMutablePointer<AEDesc>.allocate(capacity: 1)

  public var aeDesc: UnsafePointer<AEDesc>? { UnsafePointer(storage) }

  public convenience init(string: String) { self.init(string, bundleIdentifier: nil) }

  public convenience init(bundleIdentifier: String) { self.init(nil, bundleIdentifier: bundleIdentifier) }

  public class func null() -> NSAppleEventDescriptor { NSAppleEventDescriptor(nil, bundleIdentifier: nil) }

  private init(_ string: String?, bundleIdentifier: String?) {
    stringValue = string
    storage.initialize(to: AEDesc(bundleIdentifier: bundleIdentifier))
  }

  deinit { storage.deinitialize(count: 1).deallocate() }
}

public func AEDeterminePermissionToAutomateTarget(
  _ target: UnsafePointer<AEDesc>!, _ eventClass: AEEventClass, _ eventID: AEEventID, _ askUserIfNeeded: Bool
) -> OSStatus {
  if Thread.isMainThread { raiseException("this would block the main thread") }
  guard let app = target.pointee.bundleIdentifier else { return -50 }
  switch askUserIfNeeded ? Grant.ask(app) : Grant.of(app) {
  case .granted: return 0
  case .closed, .missing: return -600
  case .willAllow, .willDeny: return -1744
  default: return -1743
  }
}
