import XCTest

@testable import Helper

/// Each test has stand-ins with state of their own. On a Mac this folder is left out: it would write to real data.
class StandInTestCase: XCTestCase {
  private let home = NSTemporaryDirectory() + "/bite-" + UUID().uuidString
  lazy var helper = Conversation([CalendarBridge(), RemindersBridge(), ContactsBridge(), MailBridge()])

  override func setUpWithError() throws {
    try FileManager.default.createDirectory(atPath: home + "/stand-ins", withIntermediateDirectories: true)
    setenv("BITE_HOME", home, 1)
    setenv("TZ", "America/Los_Angeles", 1)
  }

  override func tearDownWithError() throws { try FileManager.default.removeItem(atPath: home) }

  func seed(_ file: String, _ content: JSON) {
    try! JSONEncoder().encode(content).write(
      to: URL(fileURLWithPath: "\(home)/stand-ins/\(file).json"), options: .atomic)
  }

  func seedEventKit(events: JSON = [], reminders: JSON = []) {
    let calendars: JSON = [
      ["id": "home", "title": "Home", "source": "icloud", "entity": 0],
      ["id": "shared", "title": "Shared", "source": "icloud", "entity": 0],
      ["id": "reminders", "title": "Reminders", "source": "icloud", "entity": 1],
    ]
    seed(
      "eventkit",
      [
        "sources": [["id": "icloud", "title": "iCloud"]], "calendars": calendars, "events": events,
        "reminders": reminders,
      ])
  }

  /// Milliseconds since 1970, for a time in UTC such as `2027-03-01T17:00`.
  func at(_ time: String) -> JSON {
    .number(ISO8601DateFormatter().date(from: time + ":00Z")!.timeIntervalSince1970 * 1000)
  }
}
