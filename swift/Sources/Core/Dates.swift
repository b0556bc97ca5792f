import Foundation

extension Calendar {
  /// Never `Calendar.current`: Apple's stores raise an exception on dates in any other calendar.
  static func gregorian(in zone: TimeZone = .current) -> Calendar {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = zone
    return calendar
  }
}

extension TimeZone {
  static func named(_ identifier: String) throws -> TimeZone {
    guard let zone = TimeZone(identifier: identifier) else {
      throw Failure.invalid("This Mac knows no time zone called \(identifier).")
    }
    return zone
  }
}

extension DateComponents {
  /// Reads `YYYY-MM-DD`, or `--MM-DD` for a day with no year.
  init(day text: String) throws {
    let hasYear = !text.hasPrefix("--")
    let numbers = text.split(separator: "-").compactMap { Int($0) }
    self.init(year: hasYear ? numbers.first : nil, month: numbers.dropLast().last, day: numbers.last)
    guard dayText == text, existsInGregorian else { throw Failure.invalid("\(text) is no day that exists.") }
  }

  /// `YYYY-MM-DD`, or `--MM-DD` with no year.
  var dayText: String? {
    guard let month, let day else { return nil }
    func padded(_ number: Int, _ width: Int) -> String {
      let digits = String(number)
      return String(repeating: "0", count: max(0, width - digits.count)) + digits
    }
    return "\(year.map { padded($0, 4) } ?? "-")-\(padded(month, 2))-\(padded(day, 2))"
  }

  /// Whether the day and the time of day exist. With no year, 29 February does.
  var existsInGregorian: Bool {
    let leapYear = 2000
    guard let month, let day, 1...9999 ~= year ?? leapYear, 1...12 ~= month, 1...31 ~= day,
      0..<24 ~= hour ?? 0, 0..<60 ~= minute ?? 0, 0..<60 ~= second ?? 0
    else { return false }
    return DateComponents(year: year ?? leapYear, month: month, day: day).isValidDate(in: .gregorian(in: .gmt))
  }
}
