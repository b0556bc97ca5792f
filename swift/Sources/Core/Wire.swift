import Foundation

/// The lines of the protocol: one JSON value each.
enum Wire {
  static let version = 1
  private static let moments = -62_135_596_800_000.0..<253_402_300_800_000.0

  struct Request: Decodable {
    let id: Int
    let method: String
    let background: Bool?
  }

  struct Notification<Params: Encodable>: Encodable {
    let method: String
    let params: Params
  }

  private struct WithParams<Params: Decodable>: Decodable { let params: Params? }

  private struct Success<Result: Encodable>: Encodable {
    let id: Int
    let result: Result
  }

  private struct Refusal: Encodable {
    let id: Int?
    let error: Failure
  }

  static func request(in line: Data) -> Request? { try? JSONDecoder().decode(Request.self, from: line) }

  static func params<Params: Decodable>(of line: Data) throws -> Params {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .custom { decoder in
      let milliseconds = try decoder.singleValueContainer().decode(Double.self)
      guard moments.contains(milliseconds) else { throw Failure.invalid("A time must lie in the years 1 to 9999.") }
      return Date(timeIntervalSince1970: milliseconds / 1000)
    }
    return try decoder.decode(WithParams<Params>.self, from: line).params
      ?? decoder.decode(Params.self, from: Data("{}".utf8))
  }

  static func reply<Result: Encodable>(to id: Int, result: Result) throws -> Data {
    try line(Success(id: id, result: result))
  }

  static func reply(to id: Int?, error: Failure) -> Data {
    // Text and integers always encode.
    try! line(Refusal(id: id, error: error))
  }

  static func line<Value: Encodable>(_ value: Value) throws -> Data {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .withoutEscapingSlashes
    encoder.dateEncodingStrategy = .custom { date, encoder in
      var container = encoder.singleValueContainer()
      try container.encode(Int64(exactly: (date.timeIntervalSince1970 * 1000).rounded()))
    }
    var data = try encoder.encode(value)
    data.append(UInt8(ascii: "\n"))
    return data
  }
}
