import Foundation

/// macOS charges a permission to the program that started the chain of processes, which may lack the usage texts and
/// then never prompts. This replaces the process with a copy that answers for itself, keeping its id and its pipes.
/// It returns where that is done already, is turned off, or is not possible.
func takeResponsibility() {
  #if os(macOS)
    typealias Disclaim = @convention(c) (UnsafeMutablePointer<posix_spawnattr_t?>, Int32) -> Int32
    let off = "BITE_NO_DISCLAIM"
    let everyLoadedLibrary = UnsafeMutableRawPointer(bitPattern: -2)
    guard getenv(off) == nil,
      let symbol = dlsym(everyLoadedLibrary, "responsibility_spawnattrs_setdisclaim"),
      let path = Bundle.main.executablePath
    else { return }

    var attributes: posix_spawnattr_t?
    guard posix_spawnattr_init(&attributes) == 0 else { return }
    defer { posix_spawnattr_destroy(&attributes) }
    guard unsafeBitCast(symbol, to: Disclaim.self)(&attributes, 1) == 0,
      posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETEXEC)) == 0
    else { return }

    // The copy must not do this again.
    setenv(off, "1", 1)
    var pid: pid_t = 0
    _ = posix_spawn(&pid, path, nil, &attributes, CommandLine.unsafeArgv, environ)
  #endif
}
