import Foundation
import StandInState

/// The content of `contacts.json`.
struct Book: Codable {
  static let file = StateFile("contacts", initial: Book.fresh, changed: .CNContactStoreDidChange)

  private static let fresh = Book(
    containers: [ContainerRow(id: "icloud", name: "iCloud"), ContainerRow(id: "work", name: "Example Corp")],
    groups: [GroupRow(id: "family", name: "Family", container: "icloud", members: [])], cards: [])

  var containers: [ContainerRow]
  var groups: [GroupRow]
  var cards: [CardRow]
  /// The id of the user's own card.
  var me: String?

  /// Linked cards become one, which has the id of their link and of none of them.
  func unify(_ found: [CardRow]) -> [CardRow] {
    let linked = Dictionary(grouping: cards.filter { $0.link != nil }, by: \.link)
    var seen = Set<String>()
    return found.compactMap { card in
      guard let link = card.link, let all = linked[link] else { return card }
      guard seen.insert(link).inserted else { return nil }
      var unified = all[0]
      unified.id = link
      unified.emailAddresses = all.flatMap { $0.emailAddresses ?? [] }
      unified.phoneNumbers = all.flatMap { $0.phoneNumbers ?? [] }
      return unified
    }
  }
}

struct ContainerRow: Codable {
  var id: String
  var name: String
}

struct GroupRow: Codable {
  var id: String
  var name: String
  var container: String
  var members: [String]
}

struct Entry<Value: Codable & Equatable>: Codable, Equatable {
  var id: String?
  var label: String?
  var value: Value
}

struct CardRow: Codable {
  var id: String
  var container: String
  /// Shared by cards that are linked.
  var link: String?
  var contactType: CNContactType?
  var namePrefix: String?
  var givenName: String?
  var middleName: String?
  var familyName: String?
  var nameSuffix: String?
  var nickname: String?
  var organizationName: String?
  var departmentName: String?
  var jobTitle: String?
  var birthday: DateComponents?
  var emailAddresses: [Entry<String>]?
  var urlAddresses: [Entry<String>]?
  var phoneNumbers: [Entry<String>]?
  var postalAddresses: [Entry<[String: String]>]?
  var note: String?
  /// Which of `imageData`, `dates`, `contactRelations`, `socialProfiles` and `instantMessageAddresses` it has.
  var extras: [String]?
}
