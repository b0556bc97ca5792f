@_exported import Foundation

public enum CNEntityType: Int {
  case contacts
}

public enum CNAuthorizationStatus: Int {
  case notDetermined, restricted, denied, authorized
}

public enum CNContactType: Int, Codable {
  case person, organization
}

/// On a Mac `NSString` conforms, and `String` is bridged to it.
public protocol CNKeyDescriptor {}
extension String: CNKeyDescriptor {}

extension NSNotification.Name {
  public static let CNContactStoreDidChange = NSNotification.Name("CNContactStoreDidChangeNotification")
}

public let CNErrorDomain = "CNErrorDomain"

public let CNContactIdentifierKey = "identifier"
public let CNContactTypeKey = "contactType"
public let CNContactNamePrefixKey = "namePrefix"
public let CNContactGivenNameKey = "givenName"
public let CNContactMiddleNameKey = "middleName"
public let CNContactFamilyNameKey = "familyName"
public let CNContactNameSuffixKey = "nameSuffix"
public let CNContactNicknameKey = "nickname"
public let CNContactOrganizationNameKey = "organizationName"
public let CNContactDepartmentNameKey = "departmentName"
public let CNContactJobTitleKey = "jobTitle"
public let CNContactBirthdayKey = "birthday"
public let CNContactNoteKey = "note"
public let CNContactImageDataAvailableKey = "imageDataAvailable"
public let CNContactPhoneNumbersKey = "phoneNumbers"
public let CNContactEmailAddressesKey = "emailAddresses"
public let CNContactPostalAddressesKey = "postalAddresses"
public let CNContactUrlAddressesKey = "urlAddresses"
public let CNContactDatesKey = "dates"
public let CNContactRelationsKey = "contactRelations"
public let CNContactSocialProfilesKey = "socialProfiles"
public let CNContactInstantMessageAddressesKey = "instantMessageAddresses"

public class CNLabeledValue<ValueType>: NSObject {
  public let identifier: String
  public let label: String?
  public let value: ValueType

  public convenience init(label: String?, value: ValueType) {
    self.init(identifier: UUID().uuidString, label: label, value: value)
  }

  init(identifier: String, label: String?, value: ValueType) {
    self.identifier = identifier
    self.label = label
    self.value = value
  }
}

public class CNPhoneNumber: NSObject {
  public let stringValue: String

  public init(stringValue string: String) { stringValue = string }
}

public class CNContactRelation: NSObject {}
public class CNSocialProfile: NSObject {}
public class CNInstantMessageAddress: NSObject {}

public class CNPostalAddress: NSObject {
  var parts: [String: String] = [:]

  public var street: String { parts["street"] ?? "" }
  public var subLocality: String { parts["subLocality"] ?? "" }
  public var city: String { parts["city"] ?? "" }
  public var subAdministrativeArea: String { parts["subAdministrativeArea"] ?? "" }
  public var state: String { parts["state"] ?? "" }
  public var postalCode: String { parts["postalCode"] ?? "" }
  public var country: String { parts["country"] ?? "" }
  public var isoCountryCode: String { parts["isoCountryCode"] ?? "" }
}

public class CNMutablePostalAddress: CNPostalAddress {
  public override var street: String {
    get { super.street }
    set { parts["street"] = newValue }
  }

  public override var subLocality: String {
    get { super.subLocality }
    set { parts["subLocality"] = newValue }
  }

  public override var city: String {
    get { super.city }
    set { parts["city"] = newValue }
  }

  public override var subAdministrativeArea: String {
    get { super.subAdministrativeArea }
    set { parts["subAdministrativeArea"] = newValue }
  }

  public override var state: String {
    get { super.state }
    set { parts["state"] = newValue }
  }

  public override var postalCode: String {
    get { super.postalCode }
    set { parts["postalCode"] = newValue }
  }

  public override var country: String {
    get { super.country }
    set { parts["country"] = newValue }
  }

  public override var isoCountryCode: String {
    get { super.isoCountryCode }
    set { parts["isoCountryCode"] = newValue }
  }
}
