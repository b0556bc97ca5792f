import Contacts
import Foundation

/// Access to the Mac's contacts, and their store.
final class ContactDatabase {
  private let permission = Permission(
    service: "Contacts", app: "contacts", status: { Access(CNContactStore.authorizationStatus(for: .contacts)) },
    request: { done in
      let store = CNContactStore()
      store.requestAccess(for: .contacts) { granted, _ in withExtendedLifetime(store) { done(granted) } }
    })
  private let changes = Revision(following: .CNContactStoreDidChange)
  /// Made only once access is granted: any use before that would prompt.
  private lazy var opened = CNContactStore()

  func store(prompt: Bool = false) throws -> CNContactStore {
    try permission.require(prompt: prompt)
    return opened
  }

  func revision(_: Empty) throws -> Revision.Result {
    changes.current(with: try store().currentHistoryToken?.base64EncodedString() ?? "")
  }

  func execute(_ request: CNSaveRequest, in store: CNContactStore) throws {
    defer { changes.advance() }
    try Failure.whileSaving { try store.execute(request) }
  }

  func probe(prompt: Bool) -> Access {
    let access = permission.check(prompt: prompt)
    guard access == .authorized else { return access }
    return (try? opened.containers(matching: nil))?.isEmpty == false ? .authorized : .unavailable
  }
}

extension CNContactStore {
  func requireAccount(_ id: String) throws {
    guard try containers(matching: nil).contains(where: { $0.identifier == id }) else {
      throw Failure.notFound("No account has the id \(id).")
    }
  }

  func groups(inAccount id: String) throws -> [CNGroup] {
    try requireAccount(id)
    return try groups(matching: CNGroup.predicateForGroupsInContainer(withIdentifier: id))
  }

  func fetch(_ predicate: NSPredicate, keys: [any CNKeyDescriptor], unify: Bool) throws -> [CNContact] {
    let request = CNContactFetchRequest(keysToFetch: keys)
    request.predicate = predicate
    request.unifyResults = unify
    var contacts: [CNContact] = []
    try enumerateContacts(with: request) { contact, _ in contacts.append(contact) }
    return contacts
  }

  func editable(_ id: String, unify: Bool) throws -> CNMutableContact {
    let found = try fetch(CNContact.predicateForContacts(withIdentifiers: [id]), keys: Card.keys, unify: unify)
    guard let contact = found.first?.mutableCopy() as? CNMutableContact else {
      throw Failure.notFound("That contact no longer exists.")
    }
    return contact
  }
}

extension Access {
  fileprivate init(_ status: CNAuthorizationStatus) {
    switch status {
    case .authorized: self = .authorized
    case .notDetermined: self = .notDetermined
    case .restricted: self = .restricted
    default: self = .denied
    }
  }
}
