import XCTest

final class PermissionTests: StandInTestCase {
  private let listings = [
    "calendar": "calendar.calendars", "reminders": "reminders.lists", "contacts": "contacts.accounts",
  ]

  func testARefusalLinksToItsPane() {
    seed("access", ["calendar": "write_only", "reminders": "denied", "contacts": "will_deny"])
    for (app, pane) in ["calendar": "Calendars", "reminders": "Reminders", "contacts": "Contacts"] {
      let failure = helper.failure(listings[app]!, ["prompt": true])
      XCTAssertEqual(failure["code"], "permission_denied")
      XCTAssert("\(failure["fix"])".contains("com.apple.preference.security?Privacy_\(pane)"))
    }
  }

  func testOnlyAWaitingCallerIsPromptedAndThenSeesTheData() {
    seed("access", ["calendar": "will_allow", "reminders": "will_allow", "contacts": "will_allow"])
    for listing in listings.values {
      XCTAssertEqual(helper.failure(listing, ["prompt": false])["code"], "permission_denied")
      XCTAssertEqual(helper.failure(listing, ["prompt": true], background: true)["code"], "permission_denied")
      XCTAssertNotEqual(helper.result(listing, ["prompt": true])["default_id"], .absent)
    }
  }

  func testAGrantCountsBeforeTheStatusCatchesUp() {
    seed("access", ["calendar": "just_granted"])
    helper.result("calendar.calendars", ["prompt": true])
    helper.result("calendar.event", ["id": "any"])
  }

  func testAccessThatIsTakenAwayIsNoticed() {
    helper.result("calendar.revision")
    seed("access", ["calendar": "denied"])
    XCTAssertEqual(helper.failure("calendar.event", ["id": "any"])["code"], "permission_denied")
  }

  func testAProbeReallyReads() {
    seed("access", ["calendar": "stale", "contacts": "stale"])
    for app: JSON in ["calendar", "contacts"] {
      XCTAssertEqual(helper.result("sys.probe", ["app": app])["state"], "denied_or_unavailable")
    }
  }

  func testAClosedAppIsLaunchedOnlyToAsk() {
    seed("access", ["com.apple.mail": "closed"])
    XCTAssertEqual(helper.result("sys.probe", ["app": "mail"])["state"], "will_prompt_on_first_use")
    XCTAssertEqual(helper.result("sys.probe", ["app": "mail", "probe": true])["state"], "authorized")
    seed("access", ["com.apple.mail": "missing"])
    XCTAssertEqual(helper.result("sys.probe", ["app": "mail", "probe": true])["state"], "app_missing")
  }
}
