import XCTest

final class CalendarTests: StandInTestCase {
  private lazy var monday: JSON = [
    "start": at("2027-03-01T17:00"), "end": at("2027-03-01T18:00"), "time_zone": "America/Los_Angeles",
  ]

  private func create(rule: JSON) -> JSON {
    helper.result("calendar.create", ["fields": ["calendar_id": "home", "times": monday, "rules": [rule]]])["event"]
  }

  private func events(calendars: JSON = ["home"]) -> [JSON] {
    let search: JSON = ["from": at("2027-01-01T00:00"), "to": at("2028-01-01T00:00"), "calendar_ids": calendars]
    return helper.result("calendar.events", search)["events"].items.sorted { "\($0["start"])" < "\($1["start"])" }
  }

  func testAChangeReachesTheNamedOccurrenceAlone() {
    let id = create(rule: ["frequency": "weekly", "interval": 1, "count": 4])["id"]
    // The clocks have gone forward by the third.
    let third = at("2027-03-15T16:00")
    helper.result("calendar.update", ["id": id, "start": third, "span": "this", "fields": ["title": "Moved"]])
    helper.result("calendar.delete", ["id": id, "start": at("2027-03-22T16:00"), "span": "future"])
    XCTAssertEqual(events().map { $0["title"] }, ["", "", "Moved"])
    XCTAssertEqual(events().last?["occurrence"], third)
    let wrongHour: JSON = ["id": id, "start": at("2027-03-08T16:00"), "span": "this"]
    XCTAssertEqual(helper.failure("calendar.delete", wrongHour)["code"], "not_found")
  }

  func testAMovedOccurrenceKeepsItsSlotWithOrWithoutAZone() {
    let second = at("2027-03-08T17:00")
    for zone in ["Europe/London", .absent] as [JSON] {
      seedEventKit(events: [
        [
          "id": "e", "calendar": "home", "start": monday["start"], "end": monday["end"], "zone": zone,
          "rules": [["frequency": 1, "interval": 1, "count": 2]],
        ]
      ])
      let times: JSON = ["start": at("2027-03-10T20:00"), "end": at("2027-03-10T21:00"), "time_zone": zone]
      let move: JSON = ["id": events()[1]["id"], "start": second, "span": "this", "fields": ["times": times]]
      XCTAssertEqual(helper.result("calendar.update", move)["event"]["occurrence"], second)
    }
  }

  func testASeriesIsFoundAfterItsFirstOccurrenceWasChanged() {
    let id = create(rule: ["frequency": "weekly", "interval": 1])["id"]
    helper.result("calendar.update", ["id": id, "start": monday["start"], "span": "this", "fields": ["title": "New"]])
    XCTAssertEqual(helper.result("calendar.event", ["id": id])["event"]["occurrence"], monday["start"])
  }

  func testEachCalendarsCopyOfAMeetingIsItsOwnEvent() {
    let (start, end) = (monday["start"], monday["end"])
    for named in [.absent, start] as [JSON] {
      seedEventKit(events: [
        ["id": "e", "calendar": "shared", "start": start, "end": end],
        ["id": "mine", "copyOf": "e", "calendar": "home", "start": start, "end": end],
      ])
      for (calendar, others) in [("home", ["shared"]), ("shared", [])] as [(JSON, [JSON])] {
        let id = events(calendars: [calendar])[0]["id"]
        XCTAssertEqual(helper.result("calendar.event", ["id": id])["event"]["calendar_id"], calendar)
        helper.result("calendar.delete", ["id": id, "start": named, "span": "this"])
        XCTAssertEqual(events(calendars: ["home", "shared"]).map { $0["calendar_id"] }, others)
      }
    }
  }

  func testEndingASeriesKeepsTheDayOnWhichItsWeeksBegin() {
    let rules: JSON = [["frequency": 1, "interval": 2, "weekStart": 1]]
    seedEventKit(events: [
      ["id": "e", "calendar": "home", "start": monday["start"], "end": monday["end"], "rules": rules]
    ])
    let ended: JSON = [["frequency": "weekly", "interval": 2, "week_start": 1, "count": 3]]
    let change: JSON = ["id": events()[0]["id"], "span": "future", "fields": ["rules": ended]]
    XCTAssertEqual(helper.result("calendar.update", change)["event"]["rules"], ended)
  }

  func testARuleComesBackPartForPart() {
    let rule: JSON = ["frequency": "monthly", "interval": 2, "weekdays": [["day": 6, "week": -1]], "count": 3]
    XCTAssertEqual(create(rule: rule)["rules"], [rule])
    XCTAssertEqual(events().map { $0["start"] }, ["2027-03-01T17:00", "2027-03-26T16:00", "2027-05-28T16:00"].map(at))
  }

  func testRulesOnWhichEventKitWouldRaiseAreRefused() {
    let rules: [JSON] = [
      ["frequency": "daily", "interval": 0],
      ["frequency": "daily", "interval": 1, "count": 0],
      ["frequency": "weekly", "interval": 1, "weekdays": [["day": 2, "week": 1]]],
      ["frequency": "weekly", "interval": 1, "weekdays": [["day": 8, "week": 0]]],
      ["frequency": "yearly", "interval": 1, "weekdays": [["day": 2, "week": 54]]],
      ["frequency": "monthly", "interval": 1, "month_days": [0]],
    ]
    for rule in rules {
      let failure = helper.failure(
        "calendar.create", ["fields": ["calendar_id": "home", "times": monday, "rules": [rule]]])
      XCTAssertEqual(failure["code"], "invalid_params")
    }
    XCTAssertEqual(events(), [])
  }

  func testWholeDaysStayTheSameDaysInEveryZone() {
    // In Santiago, 5 September 2027 has no midnight.
    let days: JSON = ["first": "2027-09-04", "last": "2027-09-05"]
    for zone in ["America/Santiago", "Pacific/Auckland", "Pacific/Honolulu"] {
      setenv("TZ", zone, 1)
      let event = helper.result("calendar.create", ["fields": ["calendar_id": "home", "days": days]])["event"]
      XCTAssertEqual([event["days"], event["time_zone"]], [days, .absent])
    }
  }

  func testAnOutlineIsPartOfItsEvent() {
    _ = create(rule: ["frequency": "daily", "interval": 1, "count": 1])
    let search: JSON = ["from": at("2027-01-01T00:00"), "to": at("2028-01-01T00:00"), "calendar_ids": ["home"]]
    let outline = helper.result("calendar.outlines", search)["events"].items[0]
    for field in ["id", "title", "start", "end", "occurrence", "modified"] {
      XCTAssertNotEqual(outline[field], .absent, field)
      XCTAssertEqual(outline[field], events()[0][field], field)
    }
    XCTAssertEqual(outline["rules"], .absent)
  }

  func testTheRevisionFollowsWritesOtherProgramsAndTheZone() {
    var seen: [JSON] = []
    func expectNewRevision(line: UInt = #line) {
      let revision = helper.result("calendar.revision")
      XCTAssertFalse(seen.contains(revision), line: line)
      _ = events()
      XCTAssertEqual(helper.result("calendar.revision"), revision, line: line)
      seen.append(revision)
    }
    _ = events()
    expectNewRevision()
    _ = create(rule: ["frequency": "daily", "interval": 1, "count": 1])
    expectNewRevision()
    seedEventKit()
    expectNewRevision()
    setenv("TZ", "Asia/Tokyo", 1)
    expectNewRevision()
  }

  func testUnknownCalendarsAndLongRangesNeverGiveAWrongAnswer() {
    _ = create(rule: ["frequency": "daily", "interval": 1, "count": 1])
    XCTAssertEqual(events(calendars: ["gone"]), [])
    let search: JSON = ["from": at("2020-01-01T00:00"), "to": at("2028-01-01T00:00"), "calendar_ids": ["home"]]
    XCTAssertEqual(helper.failure("calendar.events", search)["code"], "invalid_params")
  }

  func testAttendeesComeInOneOrderEvenIfOneHasNoAddress() {
    let attendees: JSON = [["url": "mailto:zoe@example.com"], ["name": "X.500"], ["url": "mailto:amir@example.com"]]
    seedEventKit(events: [
      ["id": "e", "calendar": "home", "start": monday["start"], "end": monday["end"], "attendees": attendees]
    ])
    XCTAssertEqual(
      events()[0]["attendees"].items.map { $0["url"] }, ["", "mailto:amir@example.com", "mailto:zoe@example.com"])
  }

  func testAChangeOfNothingSucceedsAndAFailedOneLeavesNoTrace() {
    let event = helper.result("calendar.create", ["fields": ["calendar_id": "home", "times": monday]])["event"]
    let move: JSON = ["id": event["id"], "span": "this", "fields": ["calendar_id": "holidays", "title": "Lost"]]
    XCTAssertEqual(helper.failure("calendar.update", move)["code"], "save_failed")
    XCTAssertEqual(
      helper.result("calendar.update", ["id": event["id"], "span": "this", "fields": [:]])["event"], event)
  }
}
