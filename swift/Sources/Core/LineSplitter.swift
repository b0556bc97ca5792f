import Foundation

/// Cuts a stream into lines, holding no more than one line's worth of it.
struct LineSplitter {
  enum Line: Equatable {
    case complete(Data)
    /// Reported once, as soon as the limit is passed. The rest of that line is dropped.
    case tooLong
  }

  let limit: Int
  /// Nil while a line that is too long is being dropped.
  private var pending: Data? = Data()

  init(limit: Int) { self.limit = limit }

  mutating func feed(_ chunk: ArraySlice<UInt8>) -> [Line] {
    var lines: [Line] = []
    let pieces = chunk.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    for (index, piece) in pieces.enumerated() {
      pending?.append(contentsOf: piece)
      if let count = pending?.count, count > limit {
        pending = nil
        lines.append(.tooLong)
      }
      if index < pieces.count - 1 {
        if let line = pending, !line.isEmpty { lines.append(.complete(line)) }
        pending = Data()
      }
    }
    return lines
  }
}
