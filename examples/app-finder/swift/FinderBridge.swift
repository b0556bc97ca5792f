import Foundation

/// Compiled with the helper's core into `bite-helper-finder`. The methods are described in src/methods.ts.
struct FinderBridge: Bridge {
  private struct One: Codable { let path: String }

  private struct Tagging: Decodable {
    let path: String
    let tags: [String]
  }

  private struct Restoring: Decodable {
    let from: String
    let to: String
  }

  private struct Found: Encodable {
    let home = realPath(NSHomeDirectory())
    let item: Item?
  }

  private struct Listing: Encodable { let items: [Item] }

  let app = "finder"

  var methods: [Method] {
    [
      Method("finder.item", .read) { (params: One) in
        Found(item: try explained { try Item(typed: params.path) })
      },
      Method("finder.children", .read, children),
      Method("finder.reveal", .mark, reveal),
      Method("finder.set_tags", .mark, setTags),
      Method("finder.trash", .destroy, trash),
      Method("finder.restore", .update, restore),
    ]
  }

  private func children(_ params: One) throws -> Listing {
    try explained {
      let names = try FileManager.default.contentsOfDirectory(atPath: params.path).filter {
        !$0.hasPrefix(".")
      }
      return Listing(items: try names.compactMap { try Item(at: params.path + "/" + $0) })
    }
  }

  private func reveal(_ params: One) throws -> Empty {
    try Desktop.reveal(URL(fileURLWithPath: params.path))
    return Empty()
  }

  private func setTags(_ params: Tagging) throws -> Empty {
    try explained { try Desktop.setTags(params.tags, of: URL(fileURLWithPath: params.path)) }
    return Empty()
  }

  private func trash(_ params: One) throws -> One {
    One(path: try explained { try Desktop.trash(URL(fileURLWithPath: params.path)) })
  }

  private func restore(_ params: Restoring) throws -> Empty {
    try explained { try FileManager.default.moveItem(atPath: params.from, toPath: params.to) }
    return Empty()
  }
}

private struct Item: Encodable {
  let path: String
  let kind: String
  let bytes: Int?
  let modified: Date?
  let tags: [String]?

  /// Follows `~`, `..` and the links on the way, but not a link at the end.
  init?(typed: String) throws {
    let url = URL(fileURLWithPath: NSString(string: typed).expandingTildeInPath).standardized
    let folder = realPath(url.deletingLastPathComponent().path)
    try self.init(
      at: URL(fileURLWithPath: folder).appendingPathComponent(url.lastPathComponent).path)
  }

  init?(at path: String) throws {
    let attributes: [FileAttributeKey: Any]
    do {
      attributes = try FileManager.default.attributesOfItem(atPath: path)
    } catch CocoaError.fileReadNoSuchFile {
      return nil
    }
    let type = attributes[.type] as? FileAttributeType
    self.path = path
    kind = type == .typeDirectory ? "folder" : type == .typeSymbolicLink ? "link" : "file"
    bytes = kind == "file" ? (attributes[.size] as? NSNumber)?.intValue : nil
    modified = attributes[.modificationDate] as? Date
    tags = try Desktop.tags(of: URL(fileURLWithPath: path)).unlessEmpty
  }
}

private func realPath(_ path: String) -> String {
  URL(fileURLWithPath: path).resolvingSymlinksInPath().path
}

/// Gives Foundation's errors the codes of bite.
private func explained<Value>(_ work: () throws -> Value) throws -> Value {
  do {
    return try work()
  } catch let error as CocoaError {
    switch error.code {
    case .fileNoSuchFile, .fileReadNoSuchFile: throw Failure.notFound(error.localizedDescription)
    case .fileWriteFileExists: throw Failure(code: "conflict", message: error.localizedDescription)
    case .fileReadNoPermission, .fileWriteNoPermission:
      throw Failure(
        code: "permission_denied", message: error.localizedDescription,
        fix: "Allow bite-helper-finder in System Settings > Privacy & Security > Files and Folders."
      )
    default: throw error
    }
  }
}
