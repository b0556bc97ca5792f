import EventKit
import Foundation

/// An `EKRecurrenceRule`, part for part.
struct Rule: Codable, Equatable {
  enum Frequency: String, Codable, CaseIterable {
    case daily, weekly, monthly, yearly

    var native: EKRecurrenceFrequency {
      switch self {
      case .daily: return .daily
      case .weekly: return .weekly
      case .monthly: return .monthly
      case .yearly: return .yearly
      }
    }
  }

  struct Weekday: Codable, Equatable {
    /// 1 is Sunday.
    let day: Int
    /// 0 is every week.
    let week: Int
  }

  let frequency: Frequency
  let interval: Int
  let weekdays: [Weekday]?
  let month_days: [Int]?
  let months: [Int]?
  let year_weeks: [Int]?
  let year_days: [Int]?
  let positions: [Int]?
  var until: Date?
  var count: Int?
  let week_start: Int?

  init(_ rule: EKRecurrenceRule) {
    func integers(_ numbers: [NSNumber]?) -> [Int]? { numbers?.map(\.intValue).unlessEmpty }
    frequency = Frequency.allCases.first { $0.native == rule.frequency } ?? .daily
    interval = rule.interval
    weekdays = rule.daysOfTheWeek?.map { Weekday(day: $0.dayOfTheWeek.rawValue, week: $0.weekNumber) }.unlessEmpty
    month_days = integers(rule.daysOfTheMonth)
    months = integers(rule.monthsOfTheYear)
    year_weeks = integers(rule.weeksOfTheYear)
    year_days = integers(rule.daysOfTheYear)
    positions = integers(rule.setPositions)
    until = rule.recurrenceEnd?.endDate
    count = rule.recurrenceEnd.flatMap { $0.occurrenceCount > 0 ? $0.occurrenceCount : nil }
    week_start = rule.firstDayOfTheWeek == 0 ? nil : rule.firstDayOfTheWeek
  }

  /// Where only the end is new, the old rule is copied: no new one can have its first day of the week.
  fileprivate func native(replacing old: [EKRecurrenceRule]) throws -> EKRecurrenceRule {
    let twin = old.first { Rule($0).endless == endless }
    guard let copy = twin?.copy() as? EKRecurrenceRule else { return try newRule() }
    copy.recurrenceEnd = try end()
    return copy
  }

  private var endless: Rule {
    var rule = self
    (rule.until, rule.count) = (nil, nil)
    return rule
  }

  /// Checks every part, because EventKit raises exceptions that Swift cannot catch.
  private func newRule() throws -> EKRecurrenceRule {
    try EKRecurrenceRule(
      recurrenceWith: frequency.native,
      interval: checked("interval", interval, in: positive),
      daysOfTheWeek: weekdays?.unlessEmpty?.map(dayOfWeek),
      daysOfTheMonth: numbers("month_days", month_days, in: -31...31),
      monthsOfTheYear: numbers("months", months, in: 1...12),
      weeksOfTheYear: numbers("year_weeks", year_weeks, in: -53...53),
      daysOfTheYear: numbers("year_days", year_days, in: -366...366),
      setPositions: numbers("positions", positions, in: -366...366),
      end: end())
  }

  private func dayOfWeek(_ weekday: Weekday) throws -> EKRecurrenceDayOfWeek {
    // An imported enum accepts any number.
    guard 1...7 ~= weekday.day, let day = EKWeekday(rawValue: weekday.day) else {
      throw Failure.invalid("A weekday is 1 to 7, not \(weekday.day).")
    }
    let weeks = [Frequency.monthly: 5, .yearly: 53][frequency] ?? 0
    return EKRecurrenceDayOfWeek(day, weekNumber: try checked("week", weekday.week, in: -weeks...weeks))
  }

  private func end() throws -> EKRecurrenceEnd? {
    guard let count else { return until.map { EKRecurrenceEnd(end: $0) } }
    guard until == nil else { throw Failure.invalid("A rule has either until or count.") }
    return EKRecurrenceEnd(occurrenceCount: try checked("count", count, in: positive))
  }
}

extension EKCalendarItem {
  func replaceRules(with wanted: [Rule]) throws {
    let old = recurrenceRules ?? []
    let replacements = try wanted.map { try $0.native(replacing: old) }
    for rule in old { removeRecurrenceRule(rule) }
    for rule in replacements { addRecurrenceRule(rule) }
  }
}

private let positive = 1...Int(Int32.max)

private func checked(_ name: String, _ value: Int, in range: ClosedRange<Int>) throws -> Int {
  guard range ~= value else {
    throw Failure.invalid("In this rule, \(name) is \(range.lowerBound) to \(range.upperBound), not \(value).")
  }
  return value
}

private func numbers(_ name: String, _ values: [Int]?, in range: ClosedRange<Int>) throws -> [NSNumber]? {
  guard values?.contains(0) != true else { throw Failure.invalid("In a rule, \(name) cannot hold 0.") }
  return try values?.unlessEmpty?.map { NSNumber(value: try checked(name, $0, in: range)) }
}
