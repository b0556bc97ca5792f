import EventKit
import Foundation

/// What tells occurrences apart and shows that one has changed.
struct EventOutline: Encodable {
  let id: String
  let title: String
  let start: Date
  let end: Date
  let days: Days?
  let occurrence: Date?
  let detached: Bool?
  let modified: Date?

  /// Nil for an event that is being deleted, which has lost its identifier or its dates.
  init?(_ event: EKEvent) {
    guard let id = event.wireId, let start = event.startDate, let end = event.endDate else { return nil }
    self.id = id
    self.start = start
    self.end = end
    title = event.title ?? ""
    days = event.isAllDay ? Days(start: start, end: end) : nil
    occurrence = event.slot
    detached = event.isException.unlessFalse
    modified = event.lastModifiedDate
  }
}
