import EventKit
import Foundation

/// What can be written on any `EKCalendarItem`. What is nil stays as it is; an empty text or list clears.
protocol ItemFields {
  var calendar_id: String? { get }
  var title: String? { get }
  var notes: String? { get }
  var url: String? { get }
  var alarms: [Alarm]? { get }
  var rules: [Rule]? { get }
}

extension ItemFields {
  func applyShared(to item: EKCalendarItem, findCalendar: (String) throws -> EKCalendar) throws {
    if let calendar_id, calendar_id != item.calendar?.calendarIdentifier {
      item.calendar = try findCalendar(calendar_id)
    }
    guard item.calendar != nil else { throw Failure.invalid("calendar_id is missing.") }
    if let title { item.title = title }
    if let notes { item.notes = notes.unlessEmpty }
    if let url {
      let link = url.unlessEmpty.flatMap { URL(string: $0) }
      guard url.isEmpty || link != nil else { throw Failure.invalid("\(url) is not a URL.") }
      item.url = link
    }
    if let alarms { try item.replaceTimedAlarms(with: alarms) }
    if let rules {
      let replacements = try rules.map { try $0.recurrenceRule() }
      for rule in item.recurrenceRules ?? [] { item.removeRecurrenceRule(rule) }
      for rule in replacements { item.addRecurrenceRule(rule) }
    }
  }
}

/// What is read from any `EKCalendarItem`. An event's or a reminder's own fields go beside these.
struct ItemRecord: Encodable {
  let id: String
  let calendar_id: String
  let title: String
  let notes: String?
  let url: String?
  let alarms: [Alarm]?
  let location_alarms: Int?
  let rules: [Rule]?
  let created: Date?
  let modified: Date?

  init(_ item: EKCalendarItem, id: String) {
    self.id = id
    calendar_id = item.calendar?.calendarIdentifier ?? ""
    title = item.title ?? ""
    notes = item.notes?.unlessEmpty
    url = item.url?.absoluteString.unlessEmpty
    let allAlarms = item.alarms ?? []
    alarms = allAlarms.filter(\.isTimed).map(Alarm.init).sorted { $0.order < $1.order }.unlessEmpty
    location_alarms = allAlarms.filter { !$0.isTimed }.unlessEmpty?.count
    rules = item.recurrenceRules?.map(Rule.init).unlessEmpty
    created = item.creationDate
    modified = item.lastModifiedDate
  }
}

/// One JSON object with the fields of both.
struct Described<Details: Encodable>: Encodable {
  let item: ItemRecord
  let details: Details

  func encode(to encoder: any Encoder) throws {
    try item.encode(to: encoder)
    try details.encode(to: encoder)
  }
}
