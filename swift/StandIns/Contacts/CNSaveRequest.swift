import Foundation

public class CNSaveRequest: NSObject {
  /// A step that throws changes nothing. One that returns false has applied in part.
  var steps: [(inout Book) throws -> Bool] = []

  public func add(_ contact: CNMutableContact, toContainerWithIdentifier identifier: String?) {
    steps.append { book in
      guard let container = book.containers.first(where: { identifier == nil || $0.id == identifier }) else {
        throw Refusal.parentRecordDoesNotExist.error
      }
      contact.row.container = container.id
      book.cards.append(contact.row)
      return true
    }
  }

  /// A change to the lists of a card that has a note, or of a unified one, fails after the rest is saved.
  public func update(_ contact: CNMutableContact) {
    steps.append { book in
      var row = contact.row
      guard let index = book.cards.firstIndex(where: { $0.id == row.id || $0.link == row.id }) else {
        throw Refusal.recordDoesNotExist.error
      }
      let stored = book.cards[index]
      let isUnified = stored.id != row.id
      let fetched = isUnified ? book.unify([stored])[0] : stored
      let keepsLists =
        row.emailAddresses == fetched.emailAddresses && row.phoneNumbers == fetched.phoneNumbers
        && row.urlAddresses == fetched.urlAddresses && row.postalAddresses == fetched.postalAddresses
      let isFragile = isUnified || stored.note != nil
      if isFragile {
        (row.id, row.emailAddresses, row.phoneNumbers) = (stored.id, stored.emailAddresses, stored.phoneNumbers)
        (row.urlAddresses, row.postalAddresses) = (stored.urlAddresses, stored.postalAddresses)
      }
      book.cards[index] = row
      return keepsLists || !isFragile
    }
  }

  public func delete(_ contact: CNMutableContact) {
    steps.append { book in
      let ids = book.cards.filter { $0.id == contact.identifier || $0.link == contact.identifier }.map(\.id)
      guard !ids.isEmpty else { throw Refusal.recordDoesNotExist.error }
      book.cards.removeAll { ids.contains($0.id) }
      for index in book.groups.indices { book.groups[index].members.removeAll(where: ids.contains) }
      return true
    }
  }

  public func addMember(_ contact: CNContact, to group: CNGroup) {
    steps.append { book in
      guard let index = book.groups.firstIndex(where: { $0.id == group.identifier }) else {
        throw Refusal.parentRecordDoesNotExist.error
      }
      guard book.groups[index].container == contact.row.container else { throw Refusal.containmentScope.error }
      book.groups[index].members.append(contact.identifier)
      return true
    }
  }
}
