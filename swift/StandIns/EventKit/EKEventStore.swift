import Foundation
import StandInState

public class EKEventStore: NSObject {
  private(set) var session = UUID()
  /// A store that was made without access stays empty.
  private let admitted = [EKEntityType.event, .reminder].filter { Grant.of($0.service).admits }
  /// Foundation's `NSPredicate` cannot be subclassed here, so what each one asks for is kept beside it.
  private var queries: [(predicate: NSPredicate, rows: (Database) -> [ItemRow])] = []

  public class func authorizationStatus(for entityType: EKEntityType) -> EKAuthorizationStatus {
    Database.file.noticeChanges()
    return EKAuthorizationStatus(rawValue: Grant.of(entityType.service).status)!
  }

  public func requestFullAccessToEvents(completion: @escaping EKEventStoreRequestAccessCompletionHandler) {
    requestAccess(to: .event, completion: completion)
  }

  public func requestFullAccessToReminders(completion: @escaping EKEventStoreRequestAccessCompletionHandler) {
    requestAccess(to: .reminder, completion: completion)
  }

  public func requestAccess(
    to entityType: EKEntityType, completion: @escaping EKEventStoreRequestAccessCompletionHandler
  ) {
    DispatchQueue.global().async { completion(Grant.ask(entityType.service).admits, nil) }
  }

  public func reset() {
    session = UUID()
    queries = []
  }

  // MARK: Calendars

  public var defaultCalendarForNewEvents: EKCalendar? {
    calendars(for: .event).first(where: \.allowsContentModifications)
  }

  public func defaultCalendarForNewReminders() -> EKCalendar? { calendars(for: .reminder).first }

  public func source(withIdentifier identifier: String) -> EKSource? {
    Database.file.value.sources.first { $0.id == identifier }.map(EKSource.init)
  }

  public func calendars(for entityType: EKEntityType) -> [EKCalendar] {
    guard admitted.contains(entityType) else { return [] }
    return Database.file.value.calendars.filter { $0.entity == entityType }.map(EKCalendar.init)
  }

  public func saveCalendar(_ calendar: EKCalendar, commit: Bool) throws {
    guard calendar.source != nil else { throw Refusal.calendarHasNoSource.error }
    try Database.file.update { $0.calendars = $0.calendars.filter { $0.id != calendar.row.id } + [calendar.row] }
  }

  public func removeCalendar(_ calendar: EKCalendar, commit: Bool) throws {
    try Database.file.update { database in
      database.calendars.removeAll { $0.id == calendar.row.id }
      database.events.removeAll { $0.calendar == calendar.row.id }
      database.reminders.removeAll { $0.calendar == calendar.row.id }
    }
  }

  // MARK: Events

  /// Keeps only the first four years of the range, without a word.
  public func predicateForEvents(withStart startDate: Date, end endDate: Date, calendars: [EKCalendar]?) -> NSPredicate
  {
    let end = min(endDate, startDate + 1461 * secondsPerDay)
    return predicate(in: calendars) { $0.events.flatMap { $0.occurrences(from: startDate, to: end) } }
  }

  /// In no useful order.
  public func events(matching predicate: NSPredicate) -> [EKEvent] {
    items(rows(matching: predicate).reversed(), .event, EKEvent.init)
  }

  /// For a series, its first occurrence.
  public func event(withIdentifier identifier: String) -> EKEvent? {
    guard let row = Database.file.value.events.first(where: { $0.id == identifier }) else { return nil }
    let start = row.start!
    if let changed = Database.file.value.events.first(where: { $0.series == identifier && $0.slot == start }) {
      return items([changed], .event, EKEvent.init).first
    }
    let first =
      row.skipped?.contains(start) == true ? row.occurrences(from: start, to: start + 1461 * secondsPerDay).first : row
    return first.flatMap { items([$0], .event, EKEvent.init).first }
  }

  public func calendarItems(withExternalIdentifier externalIdentifier: String) -> [EKCalendarItem] {
    items(Database.file.value.events.filter { $0.copyOf ?? $0.id == externalIdentifier }, .event, EKEvent.init)
  }

  public func save(_ event: EKEvent, span: EKSpan, commit: Bool) throws {
    try checkWrite(event, as: .event)
    // Apple returns false with no error, which Swift turns into a throw.
    guard event.hasChanges else { throw NSError(domain: "Foundation._GenericObjCError", code: 0) }
    guard let start = event.row.start, let end = event.row.end else { throw Refusal.noStartDate.error }
    guard start <= end else { throw Refusal.datesInverted.error }
    if let organizer = event.organizer, !organizer.isCurrentUser, event.row.calendar != event.saved.calendar {
      throw Refusal.invitesCannotBeMoved.error
    }
    var row = event.row.stamped()
    if event.isAllDay {
      // An end at midnight takes in the day that begins there.
      row.start = Calendar.current.startOfDay(for: start)
      row.end = Calendar.current.dateInterval(of: .day, for: end)!.end - 1
    }
    event.didSave(try Database.file.update { try $0.save(row, fetched: event.saved, span: span) })
  }

  public func remove(_ event: EKEvent, span: EKSpan, commit: Bool) throws {
    try checkWrite(event, as: .event)
    try Database.file.update { $0.remove(event.saved, span: span) }
  }

  // MARK: Reminders

  public func calendarItem(withIdentifier identifier: String) -> EKCalendarItem? {
    items(Database.file.value.reminders.filter { $0.id == identifier }, .reminder, EKReminder.init).first
      ?? event(withIdentifier: identifier)
  }

  public func predicateForReminders(in calendars: [EKCalendar]?) -> NSPredicate {
    predicate(in: calendars, \.reminders)
  }

  public func predicateForIncompleteReminders(
    withDueDateStarting startDate: Date?, ending endDate: Date?, calendars: [EKCalendar]?
  ) -> NSPredicate {
    precondition(startDate == nil && endDate == nil, "the stand-in takes no bounds")
    return predicate(in: calendars) { $0.reminders.filter { $0.completed == nil } }
  }

  public func predicateForCompletedReminders(
    withCompletionDateStarting startDate: Date?, ending endDate: Date?, calendars: [EKCalendar]?
  ) -> NSPredicate {
    precondition(startDate == nil && endDate == nil, "the stand-in takes no bounds")
    return predicate(in: calendars) { $0.reminders.filter { $0.completed != nil } }
  }

  @discardableResult
  public func fetchReminders(matching predicate: NSPredicate, completion: @escaping ([EKReminder]?) -> Void) -> Any {
    let reminders = items(rows(matching: predicate).reversed(), .reminder, EKReminder.init)
    DispatchQueue.global().async { completion(reminders) }
    return UUID()
  }

  public func save(_ reminder: EKReminder, commit: Bool) throws {
    try checkWrite(reminder, as: .reminder)
    guard 0...9 ~= reminder.priority else { throw Refusal.priorityIsInvalid.error }
    if reminder.hasRecurrenceRules, reminder.row.due == nil { throw Refusal.recurringReminderRequiresDueDate.error }
    let listBefore = calendars(for: .reminder).first { $0.row.id == reminder.saved.calendar }
    if let listBefore, listBefore.row.source != reminder.calendar.row.source {
      throw NSError(domain: "com.apple.reminderkit", code: -3002)
    }
    let row = reminder.row.stamped()
    try Database.file.update { $0.reminders = $0.reminders.filter { $0.id != row.id } + [row] }
    reminder.didSave(row)
  }

  public func remove(_ reminder: EKReminder, commit: Bool) throws {
    try checkWrite(reminder, as: .reminder)
    try Database.file.update { $0.reminders.removeAll { $0.id == reminder.row.id } }
  }

  // MARK: Shared

  /// No calendars, like nil, means every calendar.
  private func predicate(in calendars: [EKCalendar]?, _ rows: @escaping (Database) -> [ItemRow]) -> NSPredicate {
    let ids: Set<String?> = Set((calendars ?? []).map(\.calendarIdentifier))
    let predicate = NSPredicate { _, _ in false }
    queries.append((predicate, { rows($0).filter { ids.isEmpty || ids.contains($0.calendar) } }))
    return predicate
  }

  private func rows(matching predicate: NSPredicate) -> [ItemRow] {
    guard let query = queries.first(where: { $0.predicate === predicate }) else {
      raiseException("the predicate was not made by this store")
    }
    return query.rows(Database.file.value)
  }

  private func items<Item>(
    _ rows: [ItemRow], _ entity: EKEntityType, _ make: (ItemRow, EKCalendar?, EKEventStore) -> Item
  ) -> [Item] {
    let calendars = calendars(for: entity)
    return rows.compactMap { row in calendars.first { $0.row.id == row.calendar }.map { make(row, $0, self) } }
  }

  private func checkWrite(_ item: EKCalendarItem, as entity: EKEntityType) throws {
    if item.session != session { raiseException("the object is from another store, or from before a reset") }
    guard admitted.contains(entity) else { throw Refusal.eventStoreNotAuthorized.error }
    guard let calendar = item.calendar else { throw Refusal.noCalendar.error }
    guard calendar.row.entity == entity else {
      throw (entity == .event ? Refusal.calendarDoesNotAllowEvents : .calendarDoesNotAllowReminders).error
    }
    let origin = calendars(for: entity).first { $0.row.id == item.saved.calendar } ?? calendar
    guard calendar.allowsContentModifications, origin.allowsContentModifications else {
      throw Refusal.calendarReadOnly.error
    }
  }
}

extension EKEntityType {
  fileprivate var service: String { self == .event ? "calendar" : "reminders" }
}

extension ItemRow {
  fileprivate func stamped() -> ItemRow {
    var row = self
    // Whole milliseconds come back from the file as they went in.
    row.modified = Date(timeIntervalSince1970: (Date().timeIntervalSince1970 * 1000).rounded() / 1000)
    row.created = created ?? row.modified
    return row
  }
}

extension EKCalendarItem {
  fileprivate func didSave(_ stored: ItemRow) { (row, saved, isNew) = (stored, stored, false) }
}
