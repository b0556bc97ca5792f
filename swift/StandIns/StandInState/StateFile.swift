import Foundation

/// A JSON file in `$BITE_HOME/stand-ins` that all helpers share, and that a test may write to seed them.
/// Dates in it are milliseconds since 1970.
public final class StateFile<Value: Codable> {
  private let name: String
  private let initial: Value
  private let changed: Notification.Name?
  private let afterLoading: (inout Value) -> Void
  private let lock = NSRecursiveLock()
  private var cache: (stamp: String, value: Value)?

  /// `changed` is posted whenever the file is found to have been written by someone else.
  public init(
    _ name: String, initial: Value, changed: Notification.Name? = nil,
    afterLoading: @escaping (inout Value) -> Void = { _ in }
  ) {
    self.name = name
    self.initial = initial
    self.changed = changed
    self.afterLoading = afterLoading
  }

  public var value: Value {
    lock.withLock {
      let stamp = stamp
      if let cache, cache.stamp == stamp { return cache.value }
      let decoder = JSONDecoder()
      decoder.dateDecodingStrategy = .millisecondsSince1970
      var value =
        FileManager.default.contents(atPath: path).map { try! decoder.decode(Value.self, from: $0) } ?? initial
      afterLoading(&value)
      if cache != nil, let changed { NotificationCenter.default.post(name: changed, object: nil) }
      cache = (stamp, value)
      return value
    }
  }

  /// Stands in for the notification that macOS would have sent by now.
  public func noticeChanges() {
    lock.withLock { if cache != nil { _ = value } }
  }

  public func update<Result>(_ change: (inout Value) throws -> Result) throws -> Result {
    try lock.withLock {
      try FileManager.default.createDirectory(atPath: Self.folder, withIntermediateDirectories: true)
      let folder = open(Self.folder, O_RDONLY)
      flock(folder, LOCK_EX)
      defer { close(folder) }
      var value = value
      let result = try change(&value)
      let encoder = JSONEncoder()
      encoder.dateEncodingStrategy = .millisecondsSince1970
      try encoder.encode(value).write(to: URL(fileURLWithPath: path), options: .atomic)
      cache = (stamp, value)
      return result
    }
  }

  private static var folder: String {
    (getenv("BITE_HOME").map { String(cString: $0) } ?? NSHomeDirectory() + "/.local/share/bite") + "/stand-ins"
  }

  private var path: String { "\(Self.folder)/\(name).json" }

  private var stamp: String {
    var status = stat()
    stat(path, &status)
    return "\(path) \(status.st_ino) \(status.st_size) \(status.st_mtim.tv_sec) \(status.st_mtim.tv_nsec)"
  }
}

/// Apple raises an Objective-C exception here, which ends a Swift program just as surely.
public func raiseException(_ reason: String) -> Never { fatalError("NSException: \(reason)") }
