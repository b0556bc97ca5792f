import Foundation

/// A value that differs whenever a store may have changed. Two helpers never give the same one.
final class Revision: @unchecked Sendable {
  struct Result: Encodable { let revision: String }

  private let process = UUID().uuidString
  private let counting = DispatchQueue(label: "revision")
  private var count = 0

  init(following notification: Notification.Name) {
    _ = NotificationCenter.default.addObserver(forName: notification, object: nil, queue: nil) { [weak self] _ in
      self?.advance()
    }
  }

  /// For the helper's own writes, whose notification comes too late for the next request.
  func advance() { counting.sync { count += 1 } }

  func current(with detail: String) -> Result {
    Result(revision: "\(process):\(counting.sync { count }):\(detail)")
  }
}
