import Foundation
import StandInState

public class EKRecurrenceRule: EKObject, NSCopying {
  private(set) var row: RuleRow

  init(_ row: RuleRow) { self.row = row }

  /// Parts that do not apply to the frequency are dropped without a word, as Apple does.
  public init(
    recurrenceWith type: EKRecurrenceFrequency, interval: Int, daysOfTheWeek days: [EKRecurrenceDayOfWeek]?,
    daysOfTheMonth monthDays: [NSNumber]?, monthsOfTheYear months: [NSNumber]?, weeksOfTheYear: [NSNumber]?,
    daysOfTheYear: [NSNumber]?, setPositions: [NSNumber]?, end: EKRecurrenceEnd?
  ) {
    if interval < 1 { raiseException("the interval must be above 0") }
    if type == .weekly, days?.contains(where: { $0.weekNumber != 0 }) == true {
      raiseException("a weekly rule takes no week number")
    }
    func part(_ numbers: [NSNumber]?, of frequency: EKRecurrenceFrequency) -> [Int]? {
      type == frequency ? numbers?.map(\.intValue) : nil
    }
    row = RuleRow(
      frequency: type, interval: interval,
      weekdays: type == .daily ? nil : days?.map { RuleRow.Weekday(day: $0.dayOfTheWeek, week: $0.weekNumber) },
      monthDays: part(monthDays, of: .monthly), months: part(months, of: .yearly),
      yearWeeks: part(weeksOfTheYear, of: .yearly), yearDays: part(daysOfTheYear, of: .yearly),
      positions: type == .daily ? nil : setPositions?.map(\.intValue), until: end?.endDate,
      count: end?.endDate == nil ? end?.occurrenceCount : nil)
  }

  public var frequency: EKRecurrenceFrequency { row.frequency }
  public var interval: Int { row.interval }
  public var firstDayOfTheWeek: Int { row.weekStart ?? 0 }
  public var daysOfTheMonth: [NSNumber]? { numbers(row.monthDays) }
  public var monthsOfTheYear: [NSNumber]? { numbers(row.months) }
  public var weeksOfTheYear: [NSNumber]? { numbers(row.yearWeeks) }
  public var daysOfTheYear: [NSNumber]? { numbers(row.yearDays) }
  public var setPositions: [NSNumber]? { numbers(row.positions) }

  public var daysOfTheWeek: [EKRecurrenceDayOfWeek]? {
    row.weekdays?.map { EKRecurrenceDayOfWeek($0.day, weekNumber: $0.week) }
  }

  public var recurrenceEnd: EKRecurrenceEnd? {
    get { row.until.map(EKRecurrenceEnd.init(end:)) ?? row.count.map(EKRecurrenceEnd.init(occurrenceCount:)) }
    set { row = row.ending(newValue?.endDate, count: newValue?.endDate == nil ? newValue?.occurrenceCount : nil) }
  }

  public func copy(with zone: NSZone? = nil) -> Any { EKRecurrenceRule(row) }

  private func numbers(_ integers: [Int]?) -> [NSNumber]? { integers?.map { NSNumber(value: $0) } }
}

public class EKRecurrenceEnd: NSObject {
  public let endDate: Date?
  public let occurrenceCount: Int

  public init(end endDate: Date) {
    self.endDate = endDate
    occurrenceCount = 0
  }

  public init(occurrenceCount: Int) {
    if occurrenceCount < 1 { raiseException("the occurrence count must be above 0") }
    endDate = nil
    self.occurrenceCount = occurrenceCount
  }
}

public class EKRecurrenceDayOfWeek: NSObject {
  public let dayOfTheWeek: EKWeekday
  public let weekNumber: Int

  public init(_ dayOfTheWeek: EKWeekday, weekNumber: Int) {
    if !(-53...53 ~= weekNumber) { raiseException("the week number is out of range") }
    self.dayOfTheWeek = dayOfTheWeek
    self.weekNumber = weekNumber
  }
}
