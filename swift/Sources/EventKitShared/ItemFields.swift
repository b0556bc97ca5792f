import EventKit
import Foundation

/// What can be written only on an event, or only on a reminder.
protocol OwnFields: Decodable {
  associatedtype Item: EKCalendarItem
  func apply(to item: Item) throws
}

/// What is written on an `EKCalendarItem`, from one JSON object. What is nil stays; an empty text or list clears.
struct ItemFields<Own: OwnFields>: Decodable {
  private struct Shared: Decodable {
    let calendar_id: String?
    let title: String?
    let notes: String?
    let url: String?
    let alarms: [Alarm]?
    let rules: [Rule]?
  }

  private let shared: Shared
  private let own: Own

  init(from decoder: any Decoder) throws {
    shared = try Shared(from: decoder)
    own = try Own(from: decoder)
  }

  /// The calendar comes first, since it decides what an item can hold. Alarms and rules follow the dates.
  func apply(to item: Own.Item, findCalendar: (String) throws -> EKCalendar) throws {
    if let id = shared.calendar_id, id != item.calendar?.calendarIdentifier { item.calendar = try findCalendar(id) }
    guard item.calendar != nil else { throw Failure.invalid("calendar_id is missing.") }
    try own.apply(to: item)
    if let title = shared.title { item.title = title }
    if let notes = shared.notes { item.notes = notes.unlessEmpty }
    if let url = shared.url {
      let link = url.unlessEmpty.flatMap { URL(string: $0) }
      guard url.isEmpty || link != nil else { throw Failure.invalid("\(url) is not a URL.") }
      item.url = link
    }
    if let alarms = shared.alarms { try item.replaceTimedAlarms(with: alarms) }
    if let rules = shared.rules { try item.replaceRules(with: rules) }
  }
}
