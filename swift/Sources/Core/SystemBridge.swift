/// The `sys.*` methods, which every helper has.
struct SystemBridge: Bridge {
  private struct Pong: Encodable { let pong = true }

  private struct Version: Encodable {
    let `protocol` = Wire.version
    let version: String
  }

  private struct Probe: Decodable {
    let app: String
    let probe: Bool?
  }

  private struct Finding: Encodable { let state: Access }

  let app = "sys"
  let version: String
  /// Nil for an app that has no bridge.
  let accessOf: (_ app: String, _ prompt: Bool) -> Access?

  var methods: [Method] {
    [
      Method("sys.ping", .read) { (_: Empty) in Pong() },
      Method("sys.version", .read) { (_: Empty) in Version(version: version) },
      Method("sys.probe", .read, find),
    ]
  }

  private func find(_ params: Probe, for caller: Caller) throws -> Finding {
    guard let state = accessOf(params.app, params.probe == true && !caller.isBackground) else {
      throw Failure.invalid("The helper knows no app called \(params.app).")
    }
    return Finding(state: state)
  }
}
