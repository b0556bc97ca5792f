import Contacts
import Foundation

struct ContactsBridge: Bridge {
  private struct AccountsParams: Decodable { let prompt: Bool }

  private struct Search: Decodable {
    let account_id: String?
    let ids: [String]?
    let unify: Bool
  }

  private struct GroupsParams: Decodable {
    let account_id: String
    let unify: Bool
  }

  private struct Create: Decodable {
    let account_id: String
    let group_ids: [String]?
    let fields: Card
  }

  private struct Change: Decodable {
    let id: String
    let unify: Bool
    let fields: Card?
  }

  private struct Account: Encodable {
    let id: String
    let name: String
  }

  private struct Accounts: Encodable {
    let accounts: [Account]
    let default_id: String?
    let me_id: String?
  }

  private struct Group: Encodable {
    let id: String
    let name: String
    let member_ids: [String]
  }

  private struct Groups: Encodable { let groups: [Group] }

  private struct Many: Encodable { let cards: [Card] }

  private struct One: Encodable { let card: Card }

  let app = "contacts"
  private let database = ContactDatabase()

  var methods: [Method] {
    [
      Method("contacts.accounts", .read, accounts),
      Method("contacts.revision", .read, database.revision),
      Method("contacts.cards", .read, cards),
      Method("contacts.groups", .read, groups),
      Method("contacts.create", .create, create),
      Method("contacts.update", .update, update),
      Method("contacts.delete", .destroy, delete),
    ]
  }

  func probe(prompt: Bool) -> Access { database.probe(prompt: prompt) }

  private func accounts(_ params: AccountsParams, for caller: Caller) throws -> Accounts {
    let store = try database.store(prompt: params.prompt && !caller.isBackground)
    return Accounts(
      accounts: try store.containers(matching: nil).map { Account(id: $0.identifier, name: $0.name) },
      default_id: store.defaultContainerIdentifier().unlessEmpty,
      me_id: (try? store.unifiedMeContactWithKeys(toFetch: Card.identifierKeys))?.identifier)
  }

  private func cards(_ search: Search) throws -> Many {
    let store = try database.store()
    let predicate: NSPredicate
    switch (search.account_id, search.ids) {
    case (let account?, nil):
      try store.requireAccount(account)
      predicate = CNContact.predicateForContactsInContainer(withIdentifier: account)
    case (nil, let ids?):
      guard !ids.isEmpty else { return Many(cards: []) }
      predicate = CNContact.predicateForContacts(withIdentifiers: ids)
    default:
      throw Failure.invalid("Give either account_id or ids.")
    }
    return Many(cards: try store.fetch(predicate, keys: Card.keys, unify: search.unify).map(Card.init))
  }

  private func groups(_ params: GroupsParams) throws -> Groups {
    let store = try database.store()
    return Groups(
      groups: try store.groups(inAccount: params.account_id).map { group in
        let predicate = CNContact.predicateForContactsInGroup(withIdentifier: group.identifier)
        let members = try store.fetch(predicate, keys: Card.identifierKeys, unify: params.unify)
        return Group(id: group.identifier, name: group.name, member_ids: members.map(\.identifier))
      })
  }

  private func create(_ params: Create) throws -> One {
    let store = try database.store()
    let groups = try store.groups(inAccount: params.account_id)
    let contact = CNMutableContact()
    try params.fields.apply(to: contact)
    let request = CNSaveRequest()
    request.add(contact, toContainerWithIdentifier: params.account_id)
    for id in params.group_ids ?? [] {
      guard let group = groups.first(where: { $0.identifier == id }) else {
        throw Failure.notFound("No group in that account has the id \(id).")
      }
      request.addMember(contact, to: group)
    }
    try database.execute(request, in: store)
    return readBack(contact, unify: false, in: store)
  }

  private func update(_ change: Change) throws -> One {
    let store = try database.store()
    guard let fields = change.fields else { throw Failure.invalid("fields is missing.") }
    let contact = try store.editable(change.id, unify: change.unify)
    try fields.apply(to: contact)
    let request = CNSaveRequest()
    request.update(contact)
    try database.execute(request, in: store)
    return readBack(contact, unify: change.unify, in: store)
  }

  private func delete(_ change: Change) throws -> Empty {
    let store = try database.store()
    let request = CNSaveRequest()
    request.delete(try store.editable(change.id, unify: change.unify))
    try database.execute(request, in: store)
    return Empty()
  }

  /// The save has happened, so a failure to read must not be reported as a failure to write.
  private func readBack(_ saved: CNContact, unify: Bool, in store: CNContactStore) -> One {
    One(card: Card((try? store.editable(saved.identifier, unify: unify)) ?? saved))
  }
}
