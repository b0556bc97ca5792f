import XCTest

final class ContactsTests: StandInTestCase {
  func testEveryFieldComesBack() {
    let fields: [String: JSON] = [
      "company": true, "prefix": "Dr", "first": "Zoë", "middle": "M", "last": "Ito", "suffix": "Jr", "nickname": "Zo",
      "org": "Example", "department": "Sales", "job_title": "Lead", "birthday": "--02-29",
      "emails": [["label": "_$!<Home>!$_", "value": "zoe@example.com"]], "phones": [["value": "555-0101"]],
      "urls": [["value": "https://example.org"]],
      "addresses": [
        [
          "street": "1 Way", "district": "Old", "city": "Town", "county": "Shire", "state": "CA", "postal_code": "9",
          "country": "USA", "country_code": "us",
        ]
      ],
    ]
    let card = helper.result(
      "contacts.create", ["account_id": "icloud", "group_ids": ["family"], "fields": .object(fields)])["card"]
    XCTAssertEqual(card, .object(fields.merging(["id": card["id"]]) { $1 }))
    let groups = helper.result("contacts.groups", ["account_id": "icloud", "unify": true])["groups"]
    XCTAssertEqual(groups.items[0]["member_ids"], [card["id"]])
  }

  func testEntriesThatStayAreNotRewrittenSoACardWithANoteSaves() {
    let emails: JSON = [["value": "zoe@example.com"]]
    let card: JSON = ["id": "c", "container": "a", "note": "Met in May", "emailAddresses": emails]
    seed("contacts", ["containers": [["id": "a", "name": ""]], "groups": [], "cards": [card]])
    let saved = helper.result(
      "contacts.update", ["id": "c", "unify": false, "fields": ["first": "Zoë", "emails": emails]])
    XCTAssertEqual(saved["card"]["first"], "Zoë")
    let failure = helper.failure("contacts.update", ["id": "c", "unify": false, "fields": ["emails": []]])
    XCTAssertEqual(failure["code"], "save_failed")
    XCTAssert("\(failure["message"])".contains("134092"))
  }

  func testUnknownPlacesAreErrorsAndNothingIsMade() {
    XCTAssertEqual(helper.failure("contacts.cards", ["account_id": "gone", "unify": true])["code"], "not_found")
    let create: JSON = ["account_id": "work", "group_ids": ["family"], "fields": ["first": "Amir"]]
    XCTAssertEqual(helper.failure("contacts.create", create)["code"], "not_found")
    XCTAssertEqual(helper.result("contacts.cards", ["account_id": "work", "unify": true])["cards"], [])
  }
}
