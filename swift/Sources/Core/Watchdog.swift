import Foundation

/// Ends the helper when its parent has gone, even while a script has the main thread stuck.
func watchParent() {
  let parent = getppid()
  Thread.detachNewThread {
    while getppid() == parent { sleep(1) }
    _exit(0)
  }
}
