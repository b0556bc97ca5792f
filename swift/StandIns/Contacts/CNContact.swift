import Foundation
import StandInState

public class CNContact: NSObject, NSMutableCopying {
  var row: CardRow
  /// Nil for a new contact, which has every key.
  let keys: Set<String>?

  init(_ row: CardRow, keys: Set<String>?) {
    self.row = row
    self.keys = keys
  }

  public var identifier: String { row.id }
  public var contactType: CNContactType { fetched().contactType ?? .person }
  public var namePrefix: String { fetched().namePrefix ?? "" }
  public var givenName: String { fetched().givenName ?? "" }
  public var middleName: String { fetched().middleName ?? "" }
  public var familyName: String { fetched().familyName ?? "" }
  public var nameSuffix: String { fetched().nameSuffix ?? "" }
  public var nickname: String { fetched().nickname ?? "" }
  public var organizationName: String { fetched().organizationName ?? "" }
  public var departmentName: String { fetched().departmentName ?? "" }
  public var jobTitle: String { fetched().jobTitle ?? "" }
  public var birthday: DateComponents? { fetched().birthday }
  public var emailAddresses: [CNLabeledValue<NSString>] { labeled(fetched().emailAddresses, NSString.init(string:)) }
  public var urlAddresses: [CNLabeledValue<NSString>] { labeled(fetched().urlAddresses, NSString.init(string:)) }
  public var phoneNumbers: [CNLabeledValue<CNPhoneNumber>] { labeled(fetched().phoneNumbers, CNPhoneNumber.init) }
  public var imageDataAvailable: Bool { fetched().extras?.contains("imageData") ?? false }
  public var dates: [CNLabeledValue<NSDateComponents>] { extra(NSDateComponents()) }
  public var contactRelations: [CNLabeledValue<CNContactRelation>] { extra(CNContactRelation()) }
  public var socialProfiles: [CNLabeledValue<CNSocialProfile>] { extra(CNSocialProfile()) }
  public var instantMessageAddresses: [CNLabeledValue<CNInstantMessageAddress>] { extra(CNInstantMessageAddress()) }

  public var postalAddresses: [CNLabeledValue<CNPostalAddress>] {
    labeled(fetched().postalAddresses) { parts in
      let address = CNPostalAddress()
      address.parts = parts
      return address
    }
  }

  public func mutableCopy(with zone: NSZone? = nil) -> Any { CNMutableContact(row, keys: keys) }

  /// Each property has the name of its key.
  private func fetched(_ key: String = #function) -> CardRow {
    if keys?.contains(key) == false { raiseException("\(key) was not requested when the contact was fetched") }
    return row
  }

  private func labeled<Stored, Value>(_ entries: [Entry<Stored>]?, _ make: (Stored) -> Value) -> [CNLabeledValue<Value>]
  {
    (entries ?? []).map { CNLabeledValue(identifier: $0.id ?? "", label: $0.label, value: make($0.value)) }
  }

  private func extra<Value>(_ value: @autoclosure () -> Value, _ key: String = #function) -> [CNLabeledValue<Value>] {
    fetched(key).extras?.contains(key) == true ? [CNLabeledValue(label: nil, value: value())] : []
  }
}

public class CNMutableContact: CNContact {
  public convenience init() { self.init(CardRow(id: UUID().uuidString + ":ABPerson", container: ""), keys: nil) }

  public override var contactType: CNContactType {
    get { super.contactType }
    set { row.contactType = newValue }
  }

  public override var namePrefix: String {
    get { super.namePrefix }
    set { row.namePrefix = newValue }
  }

  public override var givenName: String {
    get { super.givenName }
    set { row.givenName = newValue }
  }

  public override var middleName: String {
    get { super.middleName }
    set { row.middleName = newValue }
  }

  public override var familyName: String {
    get { super.familyName }
    set { row.familyName = newValue }
  }

  public override var nameSuffix: String {
    get { super.nameSuffix }
    set { row.nameSuffix = newValue }
  }

  public override var nickname: String {
    get { super.nickname }
    set { row.nickname = newValue }
  }

  public override var organizationName: String {
    get { super.organizationName }
    set { row.organizationName = newValue }
  }

  public override var departmentName: String {
    get { super.departmentName }
    set { row.departmentName = newValue }
  }

  public override var jobTitle: String {
    get { super.jobTitle }
    set { row.jobTitle = newValue }
  }

  public override var birthday: DateComponents? {
    get { super.birthday }
    set { row.birthday = newValue }
  }

  public override var emailAddresses: [CNLabeledValue<NSString>] {
    get { super.emailAddresses }
    set { row.emailAddresses = entries(newValue) { $0 as String } }
  }

  public override var urlAddresses: [CNLabeledValue<NSString>] {
    get { super.urlAddresses }
    set { row.urlAddresses = entries(newValue) { $0 as String } }
  }

  public override var phoneNumbers: [CNLabeledValue<CNPhoneNumber>] {
    get { super.phoneNumbers }
    set { row.phoneNumbers = entries(newValue, \.stringValue) }
  }

  public override var postalAddresses: [CNLabeledValue<CNPostalAddress>] {
    get { super.postalAddresses }
    set { row.postalAddresses = entries(newValue, \.parts) }
  }

  private func entries<Stored, Value>(_ values: [CNLabeledValue<Value>], _ store: (Value) -> Stored) -> [Entry<Stored>]?
  {
    values.isEmpty
      ? nil
      : values.map { Entry(id: $0.identifier.isEmpty ? nil : $0.identifier, label: $0.label, value: store($0.value)) }
  }
}
