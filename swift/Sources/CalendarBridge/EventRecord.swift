import EventKit
import Foundation

typealias EventRecord = Described<EventDetails>

func describe(_ event: EKEvent) -> EventRecord? {
  EventOutline(event).map { Described(item: ItemRecord(event, id: $0.id), details: EventDetails(event, outline: $0)) }
}

struct EventDetails: Encodable {
  private static let statuses: [EKEventStatus: String] = [
    .confirmed: "confirmed", .tentative: "tentative", .canceled: "canceled",
  ]

  let start: Date
  let end: Date
  let days: Days?
  let time_zone: String?
  let occurrence: Date?
  let detached: Bool?
  let location: String?
  let availability: Availability?
  let status: String?
  let organizer: Participant?
  let attendees: [Participant]?

  init(_ event: EKEvent, outline: EventOutline) {
    (start, end, days) = (outline.start, outline.end, outline.days)
    (occurrence, detached) = (outline.occurrence, outline.detached)
    time_zone = event.timeZone?.identifier
    location = event.location?.unlessEmpty
    availability = Availability.allCases.first { $0.native == event.availability }
    status = Self.statuses[event.status]
    organizer = event.organizer.map(Participant.init)
    // EventKit's order differs from one read to the next, which would look like a change.
    attendees =
      event.attendees?.map(Participant.init).sorted { ($0.url, $0.name ?? "") < ($1.url, $1.name ?? "") }.unlessEmpty
  }
}

struct Participant: Encodable {
  private static let statuses: [EKParticipantStatus: String] = [
    .pending: "pending", .accepted: "accepted", .declined: "declined", .tentative: "tentative", .delegated: "delegated",
  ]

  let name: String?
  let url: String
  let status: String
  let optional: Bool?
  let me: Bool?

  init(_ participant: EKParticipant) {
    name = participant.name?.unlessEmpty
    url = participant.address
    status = Self.statuses[participant.participantStatus] ?? "unknown"
    optional = (participant.participantRole == .optional).unlessFalse
    me = participant.isCurrentUser.unlessFalse
  }
}

extension EKParticipant {
  /// Empty where there is none.
  fileprivate var address: String {
    // `url` is declared as never nil, and traps for an Exchange attendee who has only an X.500 address.
    let url = value(forKey: "URL") as? URL
    #if os(macOS)
      // iCloud gives a path instead of `mailto:`. The address is then only in this undocumented property.
      if url?.scheme?.lowercased() != "mailto", responds(to: NSSelectorFromString("emailAddress")),
        let email = value(forKey: "emailAddress") as? String, email.contains("@")
      {
        return "mailto:" + email
      }
    #endif
    return url?.absoluteString ?? ""
  }
}
