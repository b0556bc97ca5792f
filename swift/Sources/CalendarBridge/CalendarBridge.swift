import EventKit
import Foundation

struct CalendarBridge: EventKitBridge {
  private struct Search: Decodable {
    let from: Date
    let to: Date
    let calendar_ids: [String]
    let series_id: String?
  }

  private enum Span: String, Decodable {
    case this, future

    var native: EKSpan { self == .this ? .thisEvent : .futureEvents }
  }

  private struct Change: Decodable {
    let id: String
    let start: Date?
    let span: Span
    let fields: ItemFields<EventFields>?
  }

  private struct Many<Record: Encodable>: Encodable { let events: [Record] }

  private struct One: Encodable { let event: EventRecord? }

  private static let day: TimeInterval = 86_400
  /// EventKit silently drops what lies beyond four years.
  private static let mostDays = 1460

  let database = EventDatabase(.event, app: "calendar", service: "Calendars")

  var methods: [Method] {
    [
      Method("calendar.calendars", .read, database.listing),
      Method("calendar.revision", .read, database.revision),
      Method("calendar.events", .read, events),
      Method("calendar.outlines", .read, outlines),
      Method("calendar.event", .read, firstEvent),
      Method("calendar.create", .create, create),
      Method("calendar.update", .update, update),
      Method("calendar.delete", .destroy, delete),
    ]
  }

  private func events(_ search: Search) throws -> Many<EventRecord> {
    Many(events: try find(search).compactMap(describe))
  }

  private func outlines(_ search: Search) throws -> Many<EventOutline> {
    Many(events: try find(search).compactMap(EventOutline.init))
  }

  private func find(_ search: Search) throws -> [EKEvent] {
    let store = try database.store()
    guard 0...Double(Self.mostDays) ~= search.to.timeIntervalSince(search.from) / Self.day else {
      throw Failure.invalid("A range runs forward, for at most \(Self.mostDays) days.")
    }
    guard let calendars = database.calendars(search.calendar_ids, in: store) else { return [] }
    let events = store.events(
      matching: store.predicateForEvents(withStart: search.from, end: search.to, calendars: calendars))
    guard let series = search.series_id else { return events }
    return events.filter { $0.seriesId == series }
  }

  private func firstEvent(_ params: ById) throws -> One {
    One(event: try database.store().event(withId: params.id).flatMap(describe))
  }

  private func create(_ params: NewItem<EventFields>) throws -> One {
    let store = try database.store()
    return try save(params.fields, on: EKEvent(eventStore: store), span: .this, in: store)
  }

  private func update(_ change: Change) throws -> One {
    let store = try database.store()
    guard let fields = change.fields else { throw Failure.invalid("fields is missing.") }
    return try save(fields, on: occurrence(change, in: store), span: change.span, in: store)
  }

  private func delete(_ change: Change) throws -> Empty {
    let store = try database.store()
    let event = try occurrence(change, in: store)
    try database.write { try store.remove(event, span: change.span.native, commit: true) }
    return Empty()
  }

  private func save(_ fields: ItemFields<EventFields>, on event: EKEvent, span: Span, in store: EKEventStore) throws
    -> One
  {
    try database.save(fields, on: event, in: store) { try store.save(event, span: span.native, commit: true) }
    return One(event: describe(event))
  }

  /// All occurrences share one identifier, by which EventKit finds only the first.
  private func occurrence(_ change: Change, in store: EKEventStore) throws -> EKEvent {
    let found: EKEvent?
    if let start = change.start {
      let nearby = store.predicateForEvents(withStart: start - Self.day, end: start + Self.day, calendars: nil)
      found = store.events(matching: nearby).first { event in
        guard event.wireId == change.id, let begins = event.startDate else { return false }
        return abs(begins.timeIntervalSince(start)) < 1
      }
    } else {
      found = store.event(withId: change.id)
    }
    guard let found else { throw Failure.notFound("That event no longer exists.") }
    return found
  }
}
