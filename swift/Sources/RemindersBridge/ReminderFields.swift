import EventKit
import Foundation

struct ReminderFields: OwnFields {
  let start: Components?
  let due: Components?
  let priority: Int?
  let completed: Bool?
  let completed_at: Date?

  func apply(to reminder: EKReminder) throws {
    if let start { reminder.startDateComponents = try start.native() }
    if let due { reminder.dueDateComponents = try due.native() }
    if let priority {
      guard 0...9 ~= priority else { throw Failure.invalid("priority is 0 to 9, not \(priority).") }
      reminder.priority = priority
    }
    if let completed { reminder.isCompleted = completed }
    if let completed_at { reminder.completionDate = completed_at }
  }
}

/// Gregorian `DateComponents`. Without `hour` it is a date alone, and without `time_zone` it floats.
struct Components: Codable {
  let year: Int?
  let month: Int?
  let day: Int?
  let hour: Int?
  let minute: Int?
  let second: Int?
  let time_zone: String?

  init(_ components: DateComponents) {
    year = components.year
    month = components.month
    day = components.day
    hour = components.hour
    minute = components.minute
    second = components.second
    time_zone = components.timeZone?.identifier
  }

  /// Nil without a year, which clears the date.
  fileprivate func native() throws -> DateComponents? {
    guard year != nil else { return nil }
    let zone = try time_zone.map(TimeZone.named)
    let components = DateComponents(
      calendar: .gregorian(in: zone ?? .current), timeZone: zone, year: year, month: month, day: day, hour: hour,
      minute: minute, second: second)
    guard components.existsInGregorian else { throw Failure.invalid("That date or time does not exist.") }
    return components
  }
}
