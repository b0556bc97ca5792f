import Contacts
import Foundation

/// A `CNContact`. As the fields of a write, what is nil stays as it is, and an empty text or list clears.
struct Card: Codable {
  /// Every key that is read here: reading any other raises an exception. The note needs a restricted entitlement.
  static let keys: [any CNKeyDescriptor] = [
    CNContactIdentifierKey, CNContactTypeKey, CNContactNamePrefixKey, CNContactGivenNameKey, CNContactMiddleNameKey,
    CNContactFamilyNameKey, CNContactNameSuffixKey, CNContactNicknameKey, CNContactOrganizationNameKey,
    CNContactDepartmentNameKey, CNContactJobTitleKey, CNContactEmailAddressesKey, CNContactPhoneNumbersKey,
    CNContactUrlAddressesKey, CNContactPostalAddressesKey, CNContactBirthdayKey, CNContactImageDataAvailableKey,
    CNContactDatesKey, CNContactRelationsKey, CNContactSocialProfilesKey, CNContactInstantMessageAddressesKey,
  ].map { (key: String) in key as CNKeyDescriptor }
  static let identifierKeys = [CNContactIdentifierKey as CNKeyDescriptor]

  let id: String?
  let company: Bool?
  let prefix: String?
  let first: String?
  let middle: String?
  let last: String?
  let suffix: String?
  let nickname: String?
  let org: String?
  let department: String?
  let job_title: String?
  let emails: [Labelled]?
  let phones: [Labelled]?
  let urls: [Labelled]?
  let addresses: [Address]?
  let birthday: String?
  let extras: [String]?

  init(_ contact: CNContact) {
    id = contact.identifier
    company = (contact.contactType == .organization).unlessFalse
    prefix = contact.namePrefix.unlessEmpty
    first = contact.givenName.unlessEmpty
    middle = contact.middleName.unlessEmpty
    last = contact.familyName.unlessEmpty
    suffix = contact.nameSuffix.unlessEmpty
    nickname = contact.nickname.unlessEmpty
    org = contact.organizationName.unlessEmpty
    department = contact.departmentName.unlessEmpty
    job_title = contact.jobTitle.unlessEmpty
    emails = contact.emailAddresses.map(Labelled.init(text:)).unlessEmpty
    phones = contact.phoneNumbers.map(Labelled.init(phone:)).unlessEmpty
    urls = contact.urlAddresses.map(Labelled.init(text:)).unlessEmpty
    addresses = contact.postalAddresses.map(Address.init(postal:)).unlessEmpty
    birthday = contact.birthday?.dayText
    let held: [(name: String, isThere: Bool)] = [
      ("photo", contact.imageDataAvailable), ("dates", !contact.dates.isEmpty),
      ("relations", !contact.contactRelations.isEmpty), ("profiles", !contact.socialProfiles.isEmpty),
      ("messaging", !contact.instantMessageAddresses.isEmpty),
    ]
    extras = held.filter { $0.isThere }.map { $0.name }.unlessEmpty
  }

  func apply(to contact: CNMutableContact) throws {
    if let company { contact.contactType = company ? .organization : .person }
    if let prefix { contact.namePrefix = prefix }
    if let first { contact.givenName = first }
    if let middle { contact.middleName = middle }
    if let last { contact.familyName = last }
    if let suffix { contact.nameSuffix = suffix }
    if let nickname { contact.nickname = nickname }
    if let org { contact.organizationName = org }
    if let department { contact.departmentName = department }
    if let job_title { contact.jobTitle = job_title }
    if let emails { contact.emailAddresses = merge(emails, into: contact.emailAddresses, Labelled.init(text:), \.text) }
    if let phones { contact.phoneNumbers = merge(phones, into: contact.phoneNumbers, Labelled.init(phone:), \.phone) }
    if let urls { contact.urlAddresses = merge(urls, into: contact.urlAddresses, Labelled.init(text:), \.text) }
    if let addresses {
      contact.postalAddresses = merge(addresses, into: contact.postalAddresses, Address.init(postal:), \.postal)
    }
    if let birthday { contact.birthday = try birthday.unlessEmpty.map(DateComponents.init(day:)) }
  }
}

/// An entry that is still wanted keeps its object and so its identifier. Rewriting them all can fail half-way.
private func merge<Entry: Equatable, Native>(
  _ wanted: [Entry], into existing: [Native], _ read: (Native) -> Entry, _ make: (Entry) -> Native
) -> [Native] {
  var unused = existing
  return wanted.map { entry in
    guard let index = unused.firstIndex(where: { read($0) == entry }) else { return make(entry) }
    return unused.remove(at: index)
  }
}
