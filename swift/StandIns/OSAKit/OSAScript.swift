@_exported import AppKit
import StandInState

public let OSAScriptErrorMessageKey = "OSAScriptErrorMessageKey"
public let OSAScriptErrorNumberKey = "OSAScriptErrorNumberKey"

public class OSALanguage: NSObject {
  public init?(forName name: String) {
    guard ["JavaScript", "AppleScript"].contains(name) else { return nil }
  }
}

/// Runs no language, so it tests the transport alone. An empty source does not compile, and any other has these handlers:
/// `echo` gives its arguments as JSON, `fail` fails with the number given, `nothing` gives no text, `hang` never ends.
public class OSAScript: NSObject {
  private let source: String

  public init(source: String, language: OSALanguage?) { self.source = source }

  public func compileAndReturnError(_ errorInfo: UnsafeMutablePointer<NSDictionary?>?) -> Bool {
    requireMainThread()
    if source.isEmpty { errorInfo?.pointee = problem(-2740, "Syntax error.") }
    return !source.isEmpty
  }

  public func executeHandler(
    withName name: String, arguments: [Any], error errorInfo: UnsafeMutablePointer<NSDictionary?>?
  ) -> NSAppleEventDescriptor? {
    requireMainThread()
    let texts = arguments.compactMap { ($0 as? NSAppleEventDescriptor)?.stringValue }
    switch name {
    case "echo":
      return NSAppleEventDescriptor(string: String(decoding: try! JSONEncoder().encode(texts), as: UTF8.self))
    case "nothing": return .null()
    case "hang": while true { sleep(60) }
    case "fail": errorInfo?.pointee = problem(texts.first.flatMap { Int($0) } ?? -2700, "The script failed.")
    default: errorInfo?.pointee = problem(-1708, "The script does not understand \(name).")
    }
    return nil
  }

  private func problem(_ number: Int, _ message: String) -> NSDictionary {
    NSDictionary(dictionary: [OSAScriptErrorNumberKey: NSNumber(value: number), OSAScriptErrorMessageKey: message])
  }

  private func requireMainThread() {
    if !Thread.isMainThread { raiseException("off the main thread, a script can stall") }
  }
}
