import Foundation

/// Routes each request to its bridge. Every bridge has a queue of its own, so a slow app delays no other.
final class Dispatcher {
  private struct Lane {
    let bridge: any Bridge
    let queue: DispatchQueue
  }

  private struct Hello: Encodable {
    let `protocol` = Wire.version
    let version: String
    let methods: [String: Effect]
  }

  /// The requests that have no answer yet.
  let pending = DispatchGroup()
  private let version: String
  private let send: (Data) -> Void
  private var routes: [String: (method: Method, queue: DispatchQueue)] = [:]

  /// `send` is called from many threads.
  init(version: String, bridges: [any Bridge], send: @escaping (Data) -> Void) {
    self.version = version
    self.send = send
    let lanes = bridges.map { Lane(bridge: $0, queue: DispatchQueue(label: $0.app, autoreleaseFrequency: .workItem)) }
    let system = SystemBridge(version: version) { app, prompt in
      lanes.first { $0.bridge.app == app }.map { lane in lane.queue.sync { lane.bridge.probe(prompt: prompt) } }
    }
    // Concurrent, so that a ping is answered while a probe waits for a prompt.
    let systemQueue = DispatchQueue(label: system.app, attributes: .concurrent, autoreleaseFrequency: .workItem)
    for lane in lanes + [Lane(bridge: system, queue: systemQueue)] {
      for method in lane.bridge.methods { routes[method.name] = (method, lane.queue) }
    }
  }

  func greet() throws {
    let hello = Hello(version: version, methods: routes.mapValues { $0.method.effect })
    send(try Wire.line(Wire.Notification(method: "hello", params: hello)))
  }

  func receive(_ line: LineSplitter.Line) {
    guard case .complete(let data) = line else {
      return send(Wire.reply(to: nil, error: Failure(code: "too_large", message: "The request is too long.")))
    }
    guard let request = Wire.request(in: data) else {
      return send(Wire.reply(to: nil, error: Failure(code: "protocol_error", message: "That line is no request.")))
    }
    guard let (method, queue) = routes[request.method] else {
      let failure = Failure(code: "unknown_method", message: "The helper has no method \(request.method).")
      return send(Wire.reply(to: request.id, error: failure))
    }
    queue.async(group: pending) { [send] in
      let caller = Caller(isBackground: request.background ?? false)
      do {
        send(try Wire.reply(to: request.id, result: method.run(data, caller)))
      } catch {
        send(Wire.reply(to: request.id, error: Failure(error)))
      }
    }
  }
}
