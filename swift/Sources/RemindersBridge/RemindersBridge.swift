import EventKit
import Foundation

struct RemindersBridge: EventKitBridge {
  private struct Search: Decodable {
    let calendar_ids: [String]
    let completed: Bool?
  }

  private struct Update: Decodable {
    let id: String
    let fields: ItemFields<ReminderFields>
  }

  private struct CreateList: Decodable {
    let title: String
    let account_id: String
  }

  private struct Many: Encodable { let reminders: [ReminderRecord] }

  private struct One: Encodable { let reminder: ReminderRecord? }

  private struct OneList: Encodable { let list: CalendarRecord }

  private static let fetchSeconds = 45.0

  let database = EventDatabase(.reminder, app: "reminders", service: "Reminders")

  var methods: [Method] {
    [
      Method("reminders.lists", .read, database.listing),
      Method("reminders.revision", .read, database.revision),
      Method("reminders.reminders", .read, reminders),
      Method("reminders.reminder", .read, reminder),
      Method("reminders.create", .create, create),
      Method("reminders.update", .update, update),
      Method("reminders.delete", .destroy, delete),
      Method("reminders.create_list", .create, createList),
      Method("reminders.delete_list", .destroy, deleteList),
    ]
  }

  private func reminders(_ search: Search) throws -> Many {
    let store = try database.store()
    guard let lists = database.calendars(search.calendar_ids, in: store) else { return Many(reminders: []) }
    let predicate: NSPredicate
    if search.completed == nil {
      predicate = store.predicateForReminders(in: lists)
    } else if search.completed == true {
      predicate = store.predicateForCompletedReminders(withCompletionDateStarting: nil, ending: nil, calendars: lists)
    } else {
      predicate = store.predicateForIncompleteReminders(withDueDateStarting: nil, ending: nil, calendars: lists)
    }
    let answer: [EKReminder]?? = waitForCallback(seconds: Self.fetchSeconds) { done in
      _ = store.fetchReminders(matching: predicate) { done($0) }
    }
    guard let answer else { throw Failure(code: "timeout", message: "Reminders did not answer in time.") }
    guard let answer else { throw Failure(code: "internal", message: "Reminders could not be read.") }
    return Many(reminders: answer.map(describe))
  }

  private func reminder(_ params: ById) throws -> One {
    One(reminder: (try database.store().calendarItem(withIdentifier: params.id) as? EKReminder).map(describe))
  }

  private func create(_ params: NewItem<ReminderFields>) throws -> One {
    let store = try database.store()
    return try save(params.fields, on: EKReminder(eventStore: store), in: store)
  }

  private func update(_ params: Update) throws -> One {
    let store = try database.store()
    return try save(params.fields, on: existing(params.id, in: store), in: store)
  }

  private func delete(_ params: ById) throws -> Empty {
    let store = try database.store()
    let reminder = try existing(params.id, in: store)
    try database.write { try store.remove(reminder, commit: true) }
    return Empty()
  }

  private func createList(_ params: CreateList) throws -> OneList {
    let store = try database.store()
    guard let source = store.source(withIdentifier: params.account_id) else {
      throw Failure.notFound("No account has the id \(params.account_id).")
    }
    let list = EKCalendar(for: .reminder, eventStore: store)
    list.title = params.title
    list.source = source
    try database.write { try store.saveCalendar(list, commit: true) }
    return OneList(list: CalendarRecord(list))
  }

  private func deleteList(_ params: ById) throws -> Empty {
    let store = try database.store()
    let list = try database.calendar(params.id, in: store)
    // Some accounts keep both in one calendar, whose events would go too.
    guard !list.allowedEntityTypes.contains(.event) else { throw Failure.notFound("That list is also a calendar.") }
    try database.write { try store.removeCalendar(list, commit: true) }
    return Empty()
  }

  private func existing(_ id: String, in store: EKEventStore) throws -> EKReminder {
    guard let reminder = store.calendarItem(withIdentifier: id) as? EKReminder else {
      throw Failure.notFound("That reminder no longer exists.")
    }
    return reminder
  }

  private func save(_ fields: ItemFields<ReminderFields>, on reminder: EKReminder, in store: EKEventStore) throws -> One
  {
    let listBefore = reminder.calendar?.calendarIdentifier
    try database.save(fields, on: reminder, in: store) {
      let moves = listBefore != nil && listBefore != reminder.calendar?.calendarIdentifier
      do {
        try store.save(reminder, commit: true)
      } catch {
        guard moves, (error as NSError).domain == "com.apple.reminderkit" else { throw error }
        throw Failure(code: "move_refused", message: Failure(error).message)
      }
    }
    return One(reminder: describe(reminder))
  }
}
