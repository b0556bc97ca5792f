import Foundation

private final class Mailbox<Value>: @unchecked Sendable {
  let filled = DispatchSemaphore(value: 0)
  var value: Value?
}

/// Blocks until `start` has called back, once. Nil if that takes too long. Never call it on the main thread.
func waitForCallback<Value>(seconds: Double, _ start: (@escaping @Sendable (Value) -> Void) -> Void) -> Value? {
  let mailbox = Mailbox<Value>()
  start { value in
    mailbox.value = value
    mailbox.filled.signal()
  }
  return mailbox.filled.wait(timeout: .now() + seconds) == .success ? mailbox.value : nil
}
