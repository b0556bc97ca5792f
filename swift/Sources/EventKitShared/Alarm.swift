import EventKit
import Foundation

/// An `EKAlarm` that goes off at a time, not at a place.
struct Alarm: Codable, Equatable {
  let at: Date?
  /// Seconds from the start; negative is before.
  let offset: Double?

  init(_ alarm: EKAlarm) {
    at = alarm.absoluteDate
    offset = at == nil ? alarm.relativeOffset : nil
  }

  /// EventKit keeps alarms in no order.
  var order: Double { at?.timeIntervalSince1970 ?? offset ?? 0 }

  fileprivate func alarm() throws -> EKAlarm {
    switch (at, offset) {
    case (let at?, nil): return EKAlarm(absoluteDate: at)
    case (nil, let offset?): return EKAlarm(relativeOffset: offset)
    default: throw Failure.invalid("An alarm has either at or offset.")
    }
  }
}

extension EKAlarm {
  var isTimed: Bool { proximity == EKAlarmProximity.none }
}

extension EKCalendarItem {
  /// An alarm that is still wanted is left alone, so that it keeps its sound or its email address.
  func replaceTimedAlarms(with wanted: [Alarm]) throws {
    var missing = wanted
    for alarm in alarms ?? [] where alarm.isTimed {
      if let index = missing.firstIndex(of: Alarm(alarm)) { missing.remove(at: index) } else { removeAlarm(alarm) }
    }
    for alarm in missing { addAlarm(try alarm.alarm()) }
  }
}
