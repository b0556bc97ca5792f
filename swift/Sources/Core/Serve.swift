import Foundation

private let longestRequest = 64 << 20
/// How long the requests under way may take once the input has ended.
private let closingSeconds = 5.0

/// The whole life of a helper. The main thread only runs its loop, which scripts and prompts need.
func serve(version: String, bridges: [any Bridge]) throws -> Never {
  takeResponsibility()
  watchParent()

  // Whatever a framework prints goes to stderr, not into the protocol.
  let output = FileHandle(fileDescriptor: dup(STDOUT_FILENO))
  dup2(STDERR_FILENO, STDOUT_FILENO)
  let writing = DispatchQueue(label: "output")
  let dispatcher = Dispatcher(version: version, bridges: bridges) { line in
    writing.sync { if (try? output.write(contentsOf: line)) == nil { _exit(0) } }
  }
  try dispatcher.greet()

  Thread.detachNewThread {
    readRequests(into: dispatcher)
    _ = dispatcher.pending.wait(timeout: .now() + closingSeconds)
    _exit(0)
  }

  // A loop with nothing to wait for would return.
  RunLoop.main.add(Timer(timeInterval: 86_400, repeats: true) { _ in }, forMode: .default)
  while true { RunLoop.main.run() }
}

private func readRequests(into dispatcher: Dispatcher) {
  var splitter = LineSplitter(limit: longestRequest)
  var buffer = [UInt8](repeating: 0, count: 1 << 16)
  // This thread never ends, so it would never drain what Foundation autoreleases.
  let receiving = DispatchQueue(label: "input", autoreleaseFrequency: .workItem)
  while true {
    let count = read(STDIN_FILENO, &buffer, buffer.count)
    if count < 0, errno == EINTR { continue }
    guard count > 0 else { return receiving.sync {} }
    let lines = splitter.feed(buffer[..<count])
    receiving.async { lines.forEach(dispatcher.receive) }
  }
}
