import Foundation

let secondsPerDay = 86_400.0

/// Turns moments into what a zone's clocks show, written as if it were UTC, and back.
struct WallClock {
  private let zone: TimeZone

  init(_ zone: TimeZone) { self.zone = zone }

  func reading(_ date: Date) -> Date { date + Double(zone.secondsFromGMT(for: date)) }

  /// A time that occurs twice is the first; one that is skipped moves forward.
  func date(_ reading: Date) -> Date {
    let (earlier, later) = (candidate(reading, offsetAt: -secondsPerDay), candidate(reading, offsetAt: secondsPerDay))
    return self.reading(earlier) != reading && self.reading(later) == reading ? later : earlier
  }

  private func candidate(_ reading: Date, offsetAt shift: Double) -> Date {
    reading - Double(zone.secondsFromGMT(for: reading + shift))
  }
}

extension ItemRow {
  var clock: WallClock { WallClock(zone.flatMap(TimeZone.init(identifier:)) ?? .current) }

  /// The starts that the series' rule gives within a range, skipped ones too.
  func slots(from: Date, to: Date) -> [Date] {
    guard let start, let rule = rules?.first else { return [] }
    let clock = clock
    let first = clock.reading(start)
    let (from, to) = (max(from, start), min(to, rule.until ?? to))
    let days = rule.days(startingOn: Day(first), from: Day(from - secondsPerDay), to: Day(to + secondsPerDay))
    return days.map { $0 == Day(first) ? start : clock.date(first + ($0 - Day(first)) * secondsPerDay) }
      .filter { from <= $0 && $0 <= to }
  }

  func occurrence(at slot: Date) -> ItemRow {
    guard let start, let end else { return self }
    var row = self
    row.start = slot
    row.end = slot + end.timeIntervalSince(start)
    if allDay == true {
      row.end = clock.date(clock.reading(slot) + clock.reading(end).timeIntervalSince(clock.reading(start)))
    }
    return row
  }

  /// The event itself, or those occurrences of its series, that overlap a range.
  func occurrences(from: Date, to: Date) -> [ItemRow] {
    guard let start, let end, start <= to else { return [] }
    func overlaps(_ row: ItemRow) -> Bool { row.start! == from || (row.start! < to && row.end! > from) }
    guard rules != nil else { return end >= from && overlaps(self) ? [self] : [] }
    return slots(from: from - end.timeIntervalSince(start) - secondsPerDay, to: to)
      .filter { skipped?.contains($0) != true }.map(occurrence).filter(overlaps)
  }
}

/// A day, counted from 1970.
private struct Day: Equatable {
  static let calendar = {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    return calendar
  }()

  let number: Int

  init(number: Int) { self.number = number }

  init(_ reading: Date) { number = Int((reading.timeIntervalSince1970 / secondsPerDay).rounded(.down)) }

  /// The first day of a month, counted from the year 0.
  init(month: Int) { self.init(Self.calendar.date(from: DateComponents(year: month / 12, month: month % 12 + 1))!) }

  static func - (later: Day, earlier: Day) -> Double { Double(later.number - earlier.number) }

  /// Counted from the year 0.
  var month: Int {
    let parts = Self.calendar.dateComponents(
      [.year, .month], from: Date(timeIntervalSince1970: Double(number) * secondsPerDay))
    return parts.year! * 12 + parts.month! - 1
  }

  /// 1 is Sunday.
  var weekday: Int { ((number + 4) % 7 + 7) % 7 + 1 }
  var monday: Int { number - (weekday + 5) % 7 }
  var wholeMonth: Range<Int> { Day(month: month).number..<Day(month: month + 1).number }
  var wholeYear: Range<Int> { Day(month: month / 12 * 12).number..<Day(month: month / 12 * 12 + 12).number }

  /// Its place in a span, counted in `steps` of days from the front, and negatively from the back.
  func places(in span: Range<Int>, steps: Int = 1) -> [Int] {
    [(number - span.lowerBound) / steps + 1, -((span.upperBound - 1 - number) / steps + 1)]
  }
}

extension RuleRow {
  /// The first day always counts. Days before `from` may be among the result.
  fileprivate func days(startingOn first: Day, from: Day, to: Day) -> [Day] {
    var days = [first]
    // Without a count, nothing depends on the periods before the range.
    var index = count == nil ? max(0, periodIndex(of: from, first: first) / interval * interval) : 0
    let lastIndex = periodIndex(of: to, first: first)
    while index <= lastIndex, days.count < count ?? .max {
      let matching = period(index, first: first).map(Day.init(number:)).filter { matches($0, first: first) }
      for (offset, day) in matching.enumerated() where day.number > first.number {
        if allows(positions, [offset + 1, offset - matching.count]) { days.append(day) }
      }
      index += interval
    }
    return Array(days.prefix(count ?? .max))
  }

  private func periodIndex(of day: Day, first: Day) -> Int {
    switch frequency {
    case .daily: return day.number - first.number
    case .weekly: return (day.monday - first.monday) / 7
    case .monthly: return day.month - first.month
    case .yearly: return day.month / 12 - first.month / 12
    }
  }

  private func period(_ index: Int, first: Day) -> Range<Int> {
    switch frequency {
    case .daily: return first.number + index..<first.number + index + 1
    case .weekly: return first.monday + 7 * index..<first.monday + 7 * (index + 1)
    case .monthly: return Day(month: first.month + index).wholeMonth
    case .yearly: return Day(month: first.month + 12 * index).wholeYear
    }
  }

  private func allows(_ part: [Int]?, _ places: @autoclosure () -> [Int]) -> Bool {
    part.map { part in places().contains(where: part.contains) } ?? true
  }

  private func matches(_ day: Day, first: Day) -> Bool {
    if frequency == .daily { return true }
    guard allows(months, [day.month % 12 + 1]), allows(monthDays, day.places(in: day.wholeMonth)),
      allows(yearDays, day.places(in: day.wholeYear))
    else { return false }
    let thursday = Day(number: day.monday + 3)
    guard allows(yearWeeks, thursday.places(in: thursday.wholeYear, steps: 7)) else { return false }
    if let weekdays {
      return weekdays.contains { wanted in
        guard wanted.day.rawValue == day.weekday else { return false }
        let span = frequency == .monthly || months != nil ? day.wholeMonth : day.wholeYear
        return wanted.week == 0 || day.places(in: span, steps: 7).contains(wanted.week)
      }
    }
    // What the rule leaves open is taken from the first day.
    if monthDays != nil || yearDays != nil { return true }
    if frequency == .weekly || yearWeeks != nil { return day.weekday == first.weekday }
    guard frequency == .monthly || months != nil || day.month % 12 == first.month % 12 else { return false }
    return day.places(in: day.wholeMonth)[0] == first.places(in: first.wholeMonth)[0]
  }
}
