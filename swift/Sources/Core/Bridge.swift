import Foundation

/// What a method does. The host replays only `read` and `mark` after a crash.
enum Effect: String, Encodable {
  case read, mark, create, update, send, destroy
}

/// Parameters or a result with no fields.
struct Empty: Codable {}

/// What the host says about a request, besides its parameters.
struct Caller {
  /// Nobody is waiting, so no prompt may appear and no app may be launched.
  var isBackground = false
}

/// One native operation. Its parameters and its result spell their fields as the method's zod schemas do.
/// A `Date` travels as milliseconds since 1970.
struct Method {
  let name: String
  let effect: Effect
  /// Takes the whole line of a request.
  let run: (Data, Caller) throws -> any Encodable

  init<Params: Decodable, Result: Encodable>(
    _ name: String, _ effect: Effect, _ handler: @escaping (Params, Caller) throws -> Result
  ) {
    self.name = name
    self.effect = effect
    run = { line, caller in try handler(Wire.params(of: line), caller) }
  }

  init<Params: Decodable, Result: Encodable>(
    _ name: String, _ effect: Effect, _ handler: @escaping (Params) throws -> Result
  ) {
    self.init(name, effect) { (params: Params, _: Caller) in try handler(params) }
  }
}

/// The native side of one app. Its methods run one at a time, off the main thread.
protocol Bridge {
  /// The plugin's name.
  var app: String { get }
  var methods: [Method] { get }
  /// Whether macOS lets the helper in. With `prompt`, asks the person if they have not decided.
  func probe(prompt: Bool) -> Access
}

extension Bridge {
  var methods: [Method] { [] }
  func probe(prompt: Bool) -> Access { .authorized }
}
