import Foundation
import StandInState

public class EKCalendarItem: EKObject {
  var row: ItemRow
  /// As it was fetched or last saved.
  var saved: ItemRow
  /// Changes when the store is reset.
  let session: UUID
  private var owner: EKCalendar?

  init(_ row: ItemRow, calendar: EKCalendar?, in store: EKEventStore) {
    self.row = row
    saved = row
    session = store.session
    owner = calendar
  }

  public override var hasChanges: Bool { row != saved }
  public var calendarItemIdentifier: String { row.id }
  public var calendarItemExternalIdentifier: String! { row.copyOf ?? row.id }
  public var creationDate: Date? { row.created }
  public var lastModifiedDate: Date? { row.modified }
  public var hasRecurrenceRules: Bool { row.rules?.isEmpty == false }
  public var attendees: [EKParticipant]? { row.attendees?.shuffled().map(EKParticipant.init) }

  public var calendar: EKCalendar! {
    get { owner }
    set { (owner, row.calendar) = (newValue, newValue?.calendarIdentifier) }
  }

  public var title: String! {
    get { row.title }
    set { row.title = newValue }
  }

  public var location: String? {
    get { row.location }
    set { row.location = newValue }
  }

  public var notes: String? {
    get { row.notes }
    set { row.notes = newValue }
  }

  public var url: URL? {
    get { row.url }
    set { row.url = newValue }
  }

  public var timeZone: TimeZone? {
    get { row.zone.flatMap(TimeZone.init(identifier:)) }
    set { row.zone = newValue?.identifier }
  }

  public var alarms: [EKAlarm]? {
    get { row.alarms?.map(EKAlarm.init) }
    set { row.alarms = newValue?.isEmpty == false ? newValue?.map(\.row) : nil }
  }

  public var recurrenceRules: [EKRecurrenceRule]? {
    get { row.rules?.map(EKRecurrenceRule.init) }
    set { row.rules = newValue?.isEmpty == false ? newValue?.map(\.row) : nil }
  }

  public func addAlarm(_ alarm: EKAlarm) { alarms = (alarms ?? []) + [alarm] }

  public func removeAlarm(_ alarm: EKAlarm) {
    if let index = row.alarms?.firstIndex(of: alarm.row) { alarms?.remove(at: index) }
  }

  public func addRecurrenceRule(_ rule: EKRecurrenceRule) { recurrenceRules = (recurrenceRules ?? []) + [rule] }

  public func removeRecurrenceRule(_ rule: EKRecurrenceRule) { recurrenceRules?.removeAll { $0.row == rule.row } }
}

public class EKEvent: EKCalendarItem {
  public convenience init(eventStore: EKEventStore) {
    self.init(ItemRow(id: UUID().uuidString, zone: TimeZone.current.identifier), calendar: nil, in: eventStore)
    isNew = true
  }

  public var eventIdentifier: String! { isNew ? nil : row.copyOf ?? row.id }
  /// As on a Mac, it follows an occurrence that is moved.
  public var occurrenceDate: Date! { saved.start }
  public var isDetached: Bool { row.series != nil }
  public var status: EKEventStatus { row.status ?? .none }
  public var organizer: EKParticipant? { row.organizer.map(EKParticipant.init) }

  public var startDate: Date! {
    get { row.start }
    set { row.start = newValue }
  }

  public var endDate: Date! {
    get { row.end }
    set { row.end = newValue }
  }

  public var isAllDay: Bool {
    get { row.allDay ?? false }
    set { row.allDay = newValue ? true : nil }
  }

  public var availability: EKEventAvailability {
    get { row.availability ?? .busy }
    set { row.availability = newValue }
  }
}

public class EKReminder: EKCalendarItem {
  public convenience init(eventStore: EKEventStore) {
    self.init(ItemRow(id: UUID().uuidString), calendar: nil, in: eventStore)
    isNew = true
  }

  public var startDateComponents: DateComponents? {
    get { row.begins }
    set { row.begins = gregorian(newValue) }
  }

  public var dueDateComponents: DateComponents? {
    get { row.due }
    set { row.due = gregorian(newValue) }
  }

  public var priority: Int {
    get { row.priority ?? 0 }
    set { row.priority = newValue }
  }

  public var isCompleted: Bool {
    get { row.completed != nil }
    set { row.completed = newValue ? Date() : nil }
  }

  public var completionDate: Date? {
    get { row.completed }
    set { row.completed = newValue }
  }

  private func gregorian(_ components: DateComponents?) -> DateComponents? {
    if let calendar = components?.calendar, calendar.identifier != .gregorian {
      raiseException("date components must use the Gregorian calendar")
    }
    var components = components
    components?.calendar = nil
    return components
  }
}

public class EKParticipant: EKObject {
  private let row: ParticipantRow

  init(_ row: ParticipantRow) { self.row = row }

  public var name: String? { row.name }
  /// Traps where there is none, as on a Mac.
  public var url: URL { row.url! }
  public var participantStatus: EKParticipantStatus { row.status ?? .unknown }
  public var participantRole: EKParticipantRole { row.role ?? .required }
  public var isCurrentUser: Bool { row.me ?? false }

  public func value(forKey key: String) -> Any? {
    if key != "URL" { raiseException("there is no key \(key)") }
    return row.url
  }
}

public class EKAlarm: EKObject {
  let row: AlarmRow

  init(_ row: AlarmRow) { self.row = row }

  public init(absoluteDate date: Date) { row = AlarmRow(at: date) }

  public init(relativeOffset offset: TimeInterval) { row = AlarmRow(offset: offset) }

  public var absoluteDate: Date? { row.at }
  public var relativeOffset: TimeInterval { row.offset ?? 0 }
  public var proximity: EKAlarmProximity { row.proximity ?? .none }
}
