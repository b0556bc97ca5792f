import Foundation
import StandInState

public class CNContactStore: NSObject {
  public class func authorizationStatus(for entityType: CNEntityType) -> CNAuthorizationStatus {
    Book.file.noticeChanges()
    return CNAuthorizationStatus(rawValue: Grant.of("contacts").status) ?? .denied
  }

  public func requestAccess(for entityType: CNEntityType, completionHandler: @escaping (Bool, (any Error)?) -> Void) {
    DispatchQueue.global().async { completionHandler(Grant.ask("contacts").admits, nil) }
  }

  public var currentHistoryToken: Data? { nil }

  public func defaultContainerIdentifier() -> String {
    guard let id = try? book().containers.first?.id else { raiseException("there is no default container") }
    return id
  }

  public func containers(matching predicate: NSPredicate?) throws -> [CNContainer] {
    precondition(predicate == nil, "the stand-in has no predicates for containers")
    return try book().containers.map(CNContainer.init)
  }

  public func groups(matching predicate: NSPredicate?) throws -> [CNGroup] {
    try book().groups.filter { predicate?.evaluate(with: $0) ?? true }.map(CNGroup.init)
  }

  public func unifiedMeContactWithKeys(toFetch keys: [any CNKeyDescriptor]) throws -> CNContact {
    let book = try book()
    guard let me = book.unify(book.cards.filter { $0.id == book.me }).first else {
      throw Refusal.recordDoesNotExist.error
    }
    return CNContact(me, keys: try names(keys))
  }

  public func enumerateContacts(
    with fetchRequest: CNContactFetchRequest, usingBlock block: (CNContact, UnsafeMutablePointer<ObjCBool>) -> Void
  ) throws {
    let (book, keys) = try (book(), names(fetchRequest.keysToFetch))
    let found = book.cards.filter { fetchRequest.predicate?.evaluate(with: $0) ?? true }
    var stop = ObjCBool(false)
    for row in fetchRequest.unifyResults ? book.unify(found) : found where !stop.boolValue {
      block(CNContact(row, keys: keys), &stop)
    }
  }

  public func execute(_ saveRequest: CNSaveRequest) throws {
    _ = try book()
    let complete = try Book.file.update { book in try saveRequest.steps.allSatisfy { try $0(&book) } }
    guard complete else { throw NSError(domain: NSCocoaErrorDomain, code: 134_092) }
  }

  /// Any use of a store prompts, if the person has not decided.
  private func book() throws -> Book {
    guard Grant.ask("contacts").admits else { throw Refusal.authorizationDenied.error }
    return Book.file.value
  }

  private func names(_ keys: [any CNKeyDescriptor]) throws -> Set<String> {
    let names = Set(keys.compactMap { $0 as? String })
    guard !names.contains(CNContactNoteKey) else { throw Refusal.unauthorizedKeys.error }
    return names
  }
}

public class CNContactFetchRequest: NSObject {
  public var keysToFetch: [any CNKeyDescriptor]
  public var predicate: NSPredicate?
  public var unifyResults = true

  public init(keysToFetch: [any CNKeyDescriptor]) { self.keysToFetch = keysToFetch }
}

public class CNContainer: NSObject {
  public let identifier: String
  public let name: String

  init(_ row: ContainerRow) { (identifier, name) = (row.id, row.name) }
}

public class CNGroup: NSObject {
  public let identifier: String
  public let name: String

  init(_ row: GroupRow) { (identifier, name) = (row.id, row.name) }

  public class func predicateForGroupsInContainer(withIdentifier containerIdentifier: String) -> NSPredicate {
    predicate { (group: GroupRow) in group.container == containerIdentifier }
  }
}

extension CNContact {
  public class func predicateForContacts(withIdentifiers identifiers: [String]) -> NSPredicate {
    let ids: Set<String?> = Set(identifiers)
    return predicate { (card: CardRow) in ids.contains(card.id) || ids.contains(card.link) }
  }

  public class func predicateForContactsInContainer(withIdentifier containerIdentifier: String) -> NSPredicate {
    predicate { (card: CardRow) in card.container == containerIdentifier }
  }

  public class func predicateForContactsInGroup(withIdentifier groupIdentifier: String) -> NSPredicate {
    let members = Set(Book.file.value.groups.first { $0.id == groupIdentifier }?.members ?? [])
    return predicate { (card: CardRow) in members.contains(card.id) }
  }
}

private func predicate<Row>(_ test: @escaping (Row) -> Bool) -> NSPredicate {
  NSPredicate { row, _ in
    guard let row = row as? Row else { raiseException("the predicate is for another kind of record") }
    return test(row)
  }
}

/// The codes of `CNError` that the stand-in gives.
enum Refusal: Int {
  case authorizationDenied = 100
  case unauthorizedKeys = 102
  case recordDoesNotExist = 200
  case containmentScope = 203
  case parentRecordDoesNotExist = 204

  var error: NSError {
    NSError(domain: CNErrorDomain, code: rawValue, userInfo: [NSLocalizedDescriptionKey: "\(self)"])
  }
}
