import XCTest

@testable import Helper

final class LineSplitterTests: XCTestCase {
  private func line(_ text: String) -> LineSplitter.Line { .complete(Data(text.utf8)) }

  func testGivesTheSameLinesWhereverTheChunksEnd() {
    let stream = Array("één\n\n🍎 two\nhalf".utf8)
    for cut in 0...stream.count {
      var splitter = LineSplitter(limit: 100)
      XCTAssertEqual(splitter.feed(stream[..<cut]) + splitter.feed(stream[cut...]), [line("één"), line("🍎 two")])
    }
  }

  func testRefusesALongLineOnceAndReadsTheNext() {
    var splitter = LineSplitter(limit: 4)
    XCTAssertEqual(splitter.feed(ArraySlice("12345".utf8)), [.tooLong])
    XCTAssertEqual(splitter.feed(ArraySlice("67890\n1234\n".utf8)), [line("1234")])
  }
}

final class DispatcherTests: XCTestCase {
  private struct Stub: Bridge {
    let app: String
    let methods: [Helper.Method]

    func probe(prompt: Bool) -> Access { prompt ? .authorized : .notDetermined }
  }

  private struct Params: Codable {
    let when: Date
    let text: String?
  }

  private let echo = Conversation([Stub(app: "a", methods: [.init("a.echo", .read) { (params: Params) in params }])])

  func testASlowAppDelaysNoOther() {
    let released = DispatchSemaphore(value: 0)
    let conversation = Conversation([
      Stub(
        app: "a", methods: [.init("a.wait", .read) { (_: Empty) in released.wait(timeout: .now() + 10) == .success }]),
      Stub(app: "b", methods: [.init("b.release", .read) { (_: Empty) in released.signal() }]),
    ])
    conversation.send("a.wait")
    conversation.send("b.release")
    XCTAssertEqual(conversation.reply(to: 1)["result"], true)
  }

  func testTextAndTimesComeBackAsTheyWent() {
    let params: JSON = ["when": 1_798_913_634_735, "text": "\"\\/\n\r\u{0}\u{2028}🍎"]
    XCTAssertEqual(echo.result("a.echo", params), params)
  }

  func testNamesTheParameterThatIsWrong() {
    XCTAssertEqual(echo.failure("a.echo", [:])["message"], "params.when is missing.")
    XCTAssertEqual(echo.failure("a.echo", ["when": 1e300])["code"], "invalid_params")
  }

  func testBackgroundWorkNeverPrompts() {
    let probe: JSON = ["app": "a", "probe": true]
    XCTAssertEqual(echo.result("sys.probe", probe, background: true), ["state": "not_determined"])
    XCTAssertEqual(echo.result("sys.probe", probe), ["state": "authorized"])
  }
}

final class WaitingTests: XCTestCase {
  func testAPromptThatNobodyAnswersIsGivenUpInTime() {
    let answer: Bool? = waitForCallback(seconds: 0.01) { _ in }
    XCTAssertNil(answer)
    XCTAssertLessThan(Permission.promptSeconds, 50)
  }
}

final class DayTests: XCTestCase {
  func testReadsDaysThatExist() throws {
    for text in ["2028-02-29", "0987-01-31", "--02-29"] { XCTAssertEqual(try DateComponents(day: text).dayText, text) }
  }

  func testRefusesAllOthers() {
    for text in [
      "2027-02-29", "--02-30", "2027-13-01", "2027-1-1", "0000-01-01", "2027-01-01-01", "99999999999-01-01", "",
    ] {
      XCTAssertThrowsError(try DateComponents(day: text), text)
    }
  }
}
