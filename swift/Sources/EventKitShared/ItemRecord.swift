import EventKit
import Foundation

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
