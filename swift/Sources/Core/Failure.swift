import Foundation

/// An error as the host receives it.
struct Failure: Error, Encodable {
  var code: String
  var message: String
  var app: String?
  /// What a person can do about it.
  var fix: String?
  /// An Apple Event error number, which the host turns into a code and a fix.
  var number: Int?

  static func invalid(_ message: String) -> Failure { Failure(code: "invalid_params", message: message) }

  static func notFound(_ message: String) -> Failure { Failure(code: "not_found", message: message) }

  /// Runs a write in one of Apple's stores, whose errors become `save_failed`.
  static func whileSaving(_ write: () throws -> Void) throws {
    do {
      try write()
    } catch {
      throw error as? Failure ?? Failure(code: "save_failed", message: Failure(error).message)
    }
  }
}

extension Failure {
  init(_ error: any Error) {
    if let failure = error as? Failure {
      self = failure
    } else if let error = error as? DecodingError {
      self = .invalid(error.explanation)
    } else {
      let error = error as NSError
      self.init(code: "internal", message: "\(error.localizedDescription) (\(error.domain) \(error.code))")
    }
  }
}

extension DecodingError {
  fileprivate var explanation: String {
    func name(_ path: [any CodingKey]) -> String {
      path.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: ".")
    }
    switch self {
    case .keyNotFound(let key, let context):
      return "\(name(context.codingPath + [key])) is missing."
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      return "\(name(context.codingPath)): \(context.debugDescription)"
    @unknown default:
      return localizedDescription
    }
  }
}
