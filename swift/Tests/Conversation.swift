import XCTest

@testable import Helper

/// Talks to bridges as the host does, without the pipes.
final class Conversation {
  private let arrival = NSCondition()
  private var replies: [JSON] = []
  private var lastId = 0
  private var dispatcher: Dispatcher!

  init(_ bridges: [any Bridge]) {
    dispatcher = Dispatcher(version: "test", bridges: bridges) { [weak self] line in
      self?.arrival.lock()
      self?.replies.append(try! JSONDecoder().decode(JSON.self, from: line))
      self?.arrival.broadcast()
      self?.arrival.unlock()
    }
  }

  @discardableResult
  func send(_ method: String, _ params: JSON = [:], background: Bool = false) -> Int {
    lastId += 1
    let request: JSON = [
      "id": .number(Double(lastId)), "method": .text(method), "params": params, "background": .flag(background),
    ]
    dispatcher.receive(.complete(try! JSONEncoder().encode(request)))
    return lastId
  }

  func reply(to id: Int) -> JSON {
    arrival.lock()
    defer { arrival.unlock() }
    repeat {
      if let reply = replies.first(where: { $0["id"] == .number(Double(id)) }) { return reply }
    } while arrival.wait(until: Date() + 30)
    return .absent
  }

  @discardableResult
  func result(_ method: String, _ params: JSON = [:], background: Bool = false, line: UInt = #line) -> JSON {
    let reply = reply(to: send(method, params, background: background))
    XCTAssertEqual(reply["error"], .absent, "at line \(line)")
    return reply["result"]
  }

  func failure(_ method: String, _ params: JSON = [:], background: Bool = false) -> JSON {
    reply(to: send(method, params, background: background))["error"]
  }
}

enum JSON: Codable, Equatable {
  case absent
  case flag(Bool)
  case number(Double)
  case text(String)
  case list([JSON])
  case object([String: JSON])

  subscript(key: String) -> JSON {
    guard case .object(let fields) = self else { return .absent }
    return fields[key] ?? .absent
  }

  var items: [JSON] {
    guard case .list(let items) = self else { return [] }
    return items
  }

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    let simple =
      (try? value.decode(Bool.self)).map(JSON.flag) ?? (try? value.decode(Double.self)).map(JSON.number)
      ?? (try? value.decode(String.self)).map(JSON.text)
    self = try simple ?? (try? value.decode([JSON].self)).map(JSON.list) ?? .object(value.decode([String: JSON].self))
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .absent: try container.encodeNil()
    case .flag(let value): try container.encode(value)
    case .number(let value): try container.encode(value)
    case .text(let value): try container.encode(value)
    case .list(let value): try container.encode(value)
    case .object(let value): try container.encode(value)
    }
  }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral,
  ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
  init(booleanLiteral value: Bool) { self = .flag(value) }
  init(integerLiteral value: Int) { self = .number(Double(value)) }
  init(floatLiteral value: Double) { self = .number(value) }
  init(stringLiteral value: String) { self = .text(value) }
  init(arrayLiteral items: JSON...) { self = .list(items) }
  init(dictionaryLiteral fields: (String, JSON)...) { self = .object(Dictionary(uniqueKeysWithValues: fields)) }
}
