import AppKit

/// What only macOS can do. On Linux the rest of the module still builds and runs.
enum Desktop {
  #if os(macOS)
    static func tags(of url: URL) throws -> [String] {
      try url.resourceValues(forKeys: [.tagNamesKey]).tagNames ?? []
    }

    /// `URLResourceValues.tagNames` has no setter before macOS 26.
    static func setTags(_ tags: [String], of url: URL) throws {
      try (url as NSURL).setResourceValue(tags, forKey: .tagNamesKey)
    }

    static func reveal(_ url: URL) throws {
      DispatchQueue.main.sync { NSWorkspace.shared.activateFileViewerSelecting([url]) }
    }

    /// Returns where it went.
    static func trash(_ url: URL) throws -> String {
      var trashed: NSURL?
      try FileManager.default.trashItem(at: url, resultingItemURL: &trashed)
      return trashed?.path ?? ""
    }
  #else
    private static let needsMac = Failure(
      code: "unsupported_platform", message: "That needs a Mac.")

    static func tags(of url: URL) throws -> [String] { [] }
    static func setTags(_ tags: [String], of url: URL) throws { throw needsMac }
    static func reveal(_ url: URL) throws { throw needsMac }
    static func trash(_ url: URL) throws -> String { throw needsMac }
  #endif
}
