import EventKit
import Foundation

struct EventFields: OwnFields {
  struct Times: Decodable {
    let start: Date
    let end: Date
    let time_zone: String?
  }

  let times: Times?
  let days: Days?
  let location: String?
  let availability: Availability?

  func apply(to event: EKEvent) throws {
    guard times == nil || days == nil else { throw Failure.invalid("An event has either times or days.") }
    if let times {
      event.isAllDay = false
      event.timeZone = try times.time_zone.map(TimeZone.named)
      event.startDate = times.start
      event.endDate = times.end
    }
    if let days {
      event.timeZone = nil
      event.isAllDay = true
      event.startDate = try Days.interval(of: days.first).start
      // The next midnight would add a day.
      event.endDate = try Days.interval(of: days.last).end - 1
    }
    guard event.startDate != nil else { throw Failure.invalid("A new event needs times or days.") }
    if let location { event.location = location.unlessEmpty }
    if let availability { event.availability = availability.native }
  }
}

/// The days of an all-day event, in the Mac's zone. Both are included.
struct Days: Codable {
  let first: String
  let last: String

  init(start: Date, end: Date) {
    let calendar = Calendar.gregorian()
    func day(_ date: Date) -> String { calendar.dateComponents([.year, .month, .day], from: date).dayText ?? "" }
    first = day(start)
    // The end is the last second of the last day or, from some accounts, the next midnight.
    last = day(max(start, end - 1))
  }

  fileprivate static func interval(of text: String) throws -> DateInterval {
    let calendar = Calendar.gregorian()
    var noon = try DateComponents(day: text)
    // Where the clocks change at midnight, a day can lack its first hour.
    noon.hour = 12
    guard noon.year != nil, let date = calendar.date(from: noon), let day = calendar.dateInterval(of: .day, for: date)
    else { throw Failure.invalid("\(text) is no day that exists.") }
    return day
  }
}

enum Availability: String, Codable, CaseIterable {
  case busy, free, tentative, unavailable

  var native: EKEventAvailability {
    switch self {
    case .busy: return .busy
    case .free: return .free
    case .tentative: return .tentative
    case .unavailable: return .unavailable
    }
  }
}
