import EventKit
import Foundation

/// The events or the reminders of the Mac: access to them, and a store that is never stale.
final class EventDatabase {
  struct ListingParams: Decodable { let prompt: Bool }

  struct Listing: Encodable {
    let calendars: [CalendarRecord]
    let default_id: String?
  }

  let app: String
  private let entity: EKEntityType
  private let permission: Permission
  private let changes = Revision(following: .EKEventStoreChanged)
  private var opened: (store: EKEventStore, zone: String)?

  init(_ entity: EKEntityType, app: String, service: String) {
    self.app = app
    self.entity = entity
    permission = Permission(
      service: service, app: app, status: { Access(EKEventStore.authorizationStatus(for: entity)) },
      request: { requestFullAccess(to: entity, then: $0) })
  }

  /// The store for one request. Objects from earlier requests become invalid, and their unsaved changes go.
  func store(prompt: Bool = false) throws -> EKEventStore {
    let store = try open(prompt: prompt)
    store.reset()
    return store
  }

  func revision(_: Empty) throws -> Revision.Result {
    // Only an open store is told of changes.
    _ = try open(prompt: false)
    return changes.current(with: TimeZone.current.identifier)
  }

  func listing(_ params: ListingParams, for caller: Caller) throws -> Listing {
    let store = try store(prompt: params.prompt && !caller.isBackground)
    let preferred = entity == .event ? store.defaultCalendarForNewEvents : store.defaultCalendarForNewReminders()
    return Listing(
      calendars: store.calendars(for: entity).map(CalendarRecord.init), default_id: preferred?.calendarIdentifier)
  }

  /// Nil where none is known, since EventKit takes an empty list for every calendar.
  func calendars(_ ids: [String], in store: EKEventStore) -> [EKCalendar]? {
    store.calendars(for: entity).filter { ids.contains($0.calendarIdentifier) }.unlessEmpty
  }

  func calendar(_ id: String, in store: EKEventStore) throws -> EKCalendar {
    guard let calendar = calendars([id], in: store)?.first else {
      throw Failure.notFound("No \(entity == .event ? "calendar" : "list") has the id \(id).")
    }
    return calendar
  }

  func write(_ change: () throws -> Void) throws {
    defer { changes.advance() }
    try Failure.whileSaving(change)
  }

  func save<Own>(_ fields: ItemFields<Own>, on item: Own.Item, in store: EKEventStore, by commit: () throws -> Void)
    throws
  {
    try fields.apply(to: item) { try calendar($0, in: store) }
    // Saving an unchanged item throws.
    if item.isNew || item.hasChanges { try write(commit) }
  }

  func probe(prompt: Bool) -> Access {
    let access = permission.check(prompt: prompt)
    guard access == .authorized else { return access }
    return (try? store())?.calendars(for: entity).isEmpty == false ? .authorized : .unavailable
  }

  /// A store stays empty if it was made before access was granted, and keeps the time zone that it was made in.
  private func open(prompt: Bool) throws -> EKEventStore {
    let earlier = opened
    opened = nil
    try permission.require(prompt: prompt)
    NSTimeZone.resetSystemTimeZone()
    let zone = TimeZone.current.identifier
    let store = (earlier?.zone == zone ? earlier?.store : nil) ?? EKEventStore()
    opened = (store, zone)
    return store
  }
}

/// An `EKCalendar`: a calendar or a reminder list.
struct CalendarRecord: Encodable {
  let id: String
  let title: String
  let account_id: String
  let account: String
  let writable: Bool

  init(_ calendar: EKCalendar) {
    id = calendar.calendarIdentifier
    title = calendar.title
    account_id = calendar.source?.sourceIdentifier ?? ""
    account = calendar.source?.title ?? ""
    writable = calendar.allowsContentModifications
  }
}

extension Access {
  /// By number, because macOS 13 and 14 name the cases differently.
  fileprivate init(_ status: EKAuthorizationStatus) {
    self = [0: .notDetermined, 1: .restricted, 3: .authorized, 4: .writeOnly][status.rawValue] ?? .denied
  }
}

private func requestFullAccess(to entity: EKEntityType, then done: @escaping @Sendable (Bool) -> Void) {
  let store = EKEventStore()
  // The request ends with its store.
  let answered: EKEventStoreRequestAccessCompletionHandler = { granted, _ in
    withExtendedLifetime(store) { done(granted) }
  }
  // These methods came with the SDK of macOS 14, as SwiftData did. A new compiler can still use an older SDK.
  #if !os(macOS) || canImport(SwiftData)
    if #available(macOS 14, *) {
      if entity == .event { return store.requestFullAccessToEvents(completion: answered) }
      return store.requestFullAccessToReminders(completion: answered)
    }
  #endif
  store.requestAccess(to: entity, completion: answered)
}
