import EventKit
import Foundation

/// In the identifier of an occurrence that was changed by itself, this is followed by its slot, in seconds since 2001.
private let slotMark = "/RID="

extension EKEvent {
  /// A meeting has the same `eventIdentifier` in every calendar of an account, such as a colleague's shared one.
  /// So the beginning of the calendar's identifier goes before it.
  var wireId: String? {
    guard let event = eventIdentifier, let shelf = calendar?.calendarIdentifier else { return nil }
    return "\(shelf.prefix(8)):\(event)"
  }

  var seriesId: String? { wireId?.components(separatedBy: slotMark).first }

  /// An invitation to one occurrence of a series need not say `isDetached`.
  var isException: Bool { isDetached || markedSlot != nil }

  /// Where its series put it. Against Apple's documentation, `occurrenceDate` follows an occurrence that is moved.
  var slot: Date? {
    guard let marked = markedSlot else { return hasRecurrenceRules || isDetached ? occurrenceDate : nil }
    guard isAllDay || timeZone == nil else { return marked }
    // With no zone, the mark is the time on the clock, written as if it were UTC.
    let clock = Calendar.gregorian(in: .gmt).dateComponents(
      [.year, .month, .day, .hour, .minute, .second], from: marked)
    return Calendar.gregorian().date(from: clock)
  }

  private var markedSlot: Date? {
    guard let id = eventIdentifier, let mark = id.range(of: slotMark), let seconds = Int(id[mark.upperBound...])
    else { return nil }
    return Date(timeIntervalSinceReferenceDate: TimeInterval(seconds))
  }
}

extension EKEventStore {
  /// By `wireId`. For a series, its first occurrence, which may have been changed by itself.
  func event(withId id: String) -> EKEvent? {
    guard let colon = id.firstIndex(of: ":"), let found = event(withIdentifier: String(id[colon...].dropFirst()))
    else { return nil }
    func isNamed(_ event: EKEvent) -> Bool { event.wireId == id || event.seriesId == id }
    if isNamed(found) { return found }
    guard let shared = found.calendarItemExternalIdentifier else { return nil }
    return calendarItems(withExternalIdentifier: shared).compactMap { $0 as? EKEvent }.first(where: isNamed)
  }
}
