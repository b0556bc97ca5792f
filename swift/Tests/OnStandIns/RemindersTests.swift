import XCTest

final class RemindersTests: StandInTestCase {
  private func create(_ fields: JSON) -> JSON { helper.result("reminders.create", ["fields": fields])["reminder"] }

  func testADueDateWithNoTimeStaysADateAndCanBeCleared() {
    let due: JSON = ["year": 2027, "month": 3, "day": 14]
    let reminder = create(["calendar_id": "reminders", "due": due])
    XCTAssertEqual(helper.result("reminders.reminder", ["id": reminder["id"]])["reminder"]["due"], due)
    XCTAssertEqual(
      helper.result("reminders.update", ["id": reminder["id"], "fields": ["due": [:]]])["reminder"]["due"], .absent)
  }

  func testRefusesWhatDoesNotExist() {
    let dues: [JSON] = [
      ["year": 2027, "month": 2, "day": 30], ["year": 2027], ["year": 2027, "month": 2, "day": 1, "hour": 24],
      ["year": 2027, "month": 2, "day": 1, "time_zone": "Mars/Olympus"],
    ]
    for due in dues {
      XCTAssertEqual(
        helper.failure("reminders.create", ["fields": ["calendar_id": "reminders", "due": due]])["code"],
        "invalid_params")
    }
    XCTAssertEqual(helper.failure("reminders.create", ["fields": ["calendar_id": "home"]])["code"], "not_found")
    XCTAssertEqual(helper.failure("reminders.delete_list", ["id": "home"])["code"], "not_found")
  }

  func testNewAlarmsLeaveALocationAlarmAlone() {
    seedEventKit(reminders: [["id": "r", "calendar": "reminders", "alarms": [["proximity": 1], ["offset": -60]]]])
    let reminder = helper.result("reminders.update", ["id": "r", "fields": ["alarms": [["offset": -300]]]])["reminder"]
    XCTAssertEqual([reminder["alarms"], reminder["location_alarms"]], [[["offset": -300]], 1])
  }

  func testAMoveToAnotherAccountIsRefusedByName() {
    let id = create(["calendar_id": "reminders"])["id"]
    XCTAssertEqual(
      helper.failure("reminders.update", ["id": id, "fields": ["calendar_id": "tasks"]])["code"], "move_refused")
  }
}
