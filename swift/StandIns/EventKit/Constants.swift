@_exported import Foundation

public enum EKAuthorizationStatus: Int {
  case notDetermined, restricted, denied, fullAccess, writeOnly
}

public enum EKEntityType: UInt, Codable {
  case event, reminder
}

public struct EKEntityMask: OptionSet {
  public static let event = EKEntityMask(rawValue: 1)
  public static let reminder = EKEntityMask(rawValue: 2)
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }
}

public enum EKSpan: Int {
  case thisEvent, futureEvents
}

public enum EKEventAvailability: Int, Codable {
  case notSupported = -1
  case busy, free, tentative, unavailable
}

public enum EKEventStatus: Int, Codable {
  case none, confirmed, tentative, canceled
}

public enum EKRecurrenceFrequency: Int, Codable {
  case daily, weekly, monthly, yearly
}

public enum EKWeekday: Int, Codable {
  case sunday = 1
  case monday, tuesday, wednesday, thursday, friday, saturday
}

public enum EKParticipantStatus: Int, Codable {
  case unknown, pending, accepted, declined, tentative, delegated, completed, inProcess
}

public enum EKParticipantRole: Int, Codable {
  case unknown, required, optional, chair, nonParticipant
}

public enum EKAlarmProximity: Int, Codable {
  case none, enter, leave
}

public typealias EKEventStoreRequestAccessCompletionHandler = (Bool, (any Error)?) -> Void

extension NSNotification.Name {
  public static let EKEventStoreChanged = NSNotification.Name("EKEventStoreChangedNotification")
}

public let EKErrorDomain = "EKErrorDomain"

/// The codes of `EKError` that the stand-in gives.
enum Refusal: Int {
  case noCalendar = 1
  case noStartDate = 2
  case datesInverted = 4
  case calendarReadOnly = 6
  case invitesCannotBeMoved = 12
  case invalidSpan = 13
  case calendarHasNoSource = 14
  case recurringReminderRequiresDueDate = 18
  case calendarDoesNotAllowEvents = 22
  case calendarDoesNotAllowReminders = 23
  case priorityIsInvalid = 26
  case eventStoreNotAuthorized = 29

  var error: NSError {
    NSError(domain: EKErrorDomain, code: rawValue, userInfo: [NSLocalizedDescriptionKey: "\(self)"])
  }
}
