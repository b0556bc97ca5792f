import EventKit
import Foundation

typealias ReminderRecord = Described<ReminderDetails>

func describe(_ reminder: EKReminder) -> ReminderRecord {
  Described(item: ItemRecord(reminder, id: reminder.calendarItemIdentifier), details: ReminderDetails(reminder))
}

struct ReminderDetails: Encodable {
  let start: Components?
  let due: Components?
  let priority: Int
  let completed: Bool
  let completed_at: Date?

  init(_ reminder: EKReminder) {
    start = reminder.startDateComponents.map(Components.init)
    due = reminder.dueDateComponents.map(Components.init)
    priority = reminder.priority
    completed = reminder.isCompleted
    completed_at = reminder.completionDate
  }
}
