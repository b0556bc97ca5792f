import Contacts
import Foundation

/// An email address, a URL or a phone number, with Apple's raw label.
struct Labelled: Codable, Equatable {
  let label: String?
  let value: String

  init(text entry: CNLabeledValue<NSString>) {
    label = entry.label?.unlessEmpty
    value = entry.value as String
  }

  init(phone entry: CNLabeledValue<CNPhoneNumber>) {
    label = entry.label?.unlessEmpty
    value = entry.value.stringValue
  }

  var text: CNLabeledValue<NSString> { CNLabeledValue(label: label, value: value as NSString) }

  var phone: CNLabeledValue<CNPhoneNumber> { CNLabeledValue(label: label, value: CNPhoneNumber(stringValue: value)) }
}

struct Address: Codable, Equatable {
  let label: String?
  let street: String?
  let district: String?
  let city: String?
  let county: String?
  let state: String?
  let postal_code: String?
  let country: String?
  let country_code: String?

  init(postal entry: CNLabeledValue<CNPostalAddress>) {
    label = entry.label?.unlessEmpty
    street = entry.value.street.unlessEmpty
    district = entry.value.subLocality.unlessEmpty
    city = entry.value.city.unlessEmpty
    county = entry.value.subAdministrativeArea.unlessEmpty
    state = entry.value.state.unlessEmpty
    postal_code = entry.value.postalCode.unlessEmpty
    country = entry.value.country.unlessEmpty
    country_code = entry.value.isoCountryCode.unlessEmpty
  }

  var postal: CNLabeledValue<CNPostalAddress> {
    let address = CNMutablePostalAddress()
    address.street = street ?? ""
    address.subLocality = district ?? ""
    address.city = city ?? ""
    address.subAdministrativeArea = county ?? ""
    address.state = state ?? ""
    address.postalCode = postal_code ?? ""
    address.country = country ?? ""
    address.isoCountryCode = country_code ?? ""
    return CNLabeledValue<CNPostalAddress>(label: label, value: address)
  }
}
