import Foundation
import StandInState

/// The content of `eventkit.json`. Enumerations are Apple's raw values.
struct Database: Codable {
  static let file = StateFile("eventkit", initial: Database.fresh, changed: .EKEventStoreChanged) {
    $0.moveToLocalZone()
  }

  private static let fresh = Database(
    sources: [SourceRow(id: "icloud", title: "iCloud"), SourceRow(id: "work", title: "Example Corp")],
    calendars: [
      CalendarRow(id: "home", title: "Home", source: "icloud", entity: .event),
      CalendarRow(id: "work", title: "Work", source: "work", entity: .event),
      CalendarRow(id: "holidays", title: "Holidays", source: "icloud", entity: .event, readOnly: true),
      CalendarRow(id: "reminders", title: "Reminders", source: "icloud", entity: .reminder),
      CalendarRow(id: "groceries", title: "Groceries", source: "icloud", entity: .reminder),
      CalendarRow(id: "tasks", title: "Tasks", source: "work", entity: .reminder),
    ], events: [], reminders: [])

  var sources: [SourceRow]
  var calendars: [CalendarRow]
  var events: [ItemRow]
  var reminders: [ItemRow]
  /// The zone in which the times of floating events were written.
  var zone: String?

  /// Floating and all-day events keep their time on the clock, wherever they are read.
  private mutating func moveToLocalZone() {
    defer { zone = TimeZone.current.identifier }
    guard let written = zone.flatMap(TimeZone.init(identifier:)), written != .current else { return }
    func local(_ date: Date) -> Date { WallClock(.current).date(WallClock(written).reading(date)) }
    for index in events.indices where events[index].zone == nil {
      let row = events[index]
      events[index].start = row.start.map(local)
      events[index].end = row.end.map(local)
      events[index].slot = row.slot.map(local)
      events[index].skipped = row.skipped?.map(local)
      events[index].rules = row.rules?.map { $0.ending($0.until.map(local), count: $0.count) }
    }
  }
}

struct SourceRow: Codable {
  var id: String
  var title: String
}

struct CalendarRow: Codable {
  var id: String
  var title: String
  var source: String?
  var entity: EKEntityType
  var readOnly: Bool?
}

/// An event, a series, a detached occurrence or a reminder.
struct ItemRow: Codable, Equatable {
  var id: String
  /// For the copy of a meeting in another calendar: the id of the original, which it answers to.
  var copyOf: String?
  var calendar: String?
  var title: String?
  var notes: String?
  var location: String?
  var url: URL?
  var zone: String?
  var created: Date?
  var modified: Date?
  var alarms: [AlarmRow]?
  var rules: [RuleRow]?

  var start: Date?
  var end: Date?
  var allDay: Bool?
  var availability: EKEventAvailability?
  var status: EKEventStatus?
  var organizer: ParticipantRow?
  var attendees: [ParticipantRow]?
  /// The slots of a series that were deleted or detached.
  var skipped: [Date]?
  /// For a detached occurrence: its series, and the slot that it came from.
  var series: String?
  var slot: Date?

  var begins: DateComponents?
  var due: DateComponents?
  var priority: Int?
  var completed: Date?
}

struct AlarmRow: Codable, Equatable {
  var at: Date?
  var offset: Double?
  var proximity: EKAlarmProximity?
}

struct ParticipantRow: Codable, Equatable {
  var name: String?
  var url: URL?
  var status: EKParticipantStatus?
  var role: EKParticipantRole?
  var me: Bool?
}

struct RuleRow: Codable, Equatable {
  struct Weekday: Codable, Equatable {
    var day: EKWeekday
    var week: Int
  }

  var frequency: EKRecurrenceFrequency
  var interval: Int
  var weekdays: [Weekday]?
  var monthDays: [Int]?
  var months: [Int]?
  var yearWeeks: [Int]?
  var yearDays: [Int]?
  var positions: [Int]?
  /// Only a server can set it. Here it is kept, but weeks still begin on Monday.
  var weekStart: Int?
  var until: Date?
  var count: Int?

  func ending(_ until: Date?, count: Int?) -> RuleRow {
    var rule = self
    (rule.until, rule.count) = (until, count)
    return rule
  }
}
