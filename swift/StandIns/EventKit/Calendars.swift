import Foundation
import StandInState

public class EKObject: NSObject {
  public var hasChanges: Bool { false }
  public internal(set) var isNew = false
}

public class EKSource: EKObject {
  private let row: SourceRow

  init(_ row: SourceRow) { self.row = row }

  public var sourceIdentifier: String { row.id }
  public var title: String { row.title }
}

public class EKCalendar: EKObject {
  var row: CalendarRow

  public init(for entityType: EKEntityType, eventStore: EKEventStore) {
    row = CalendarRow(id: UUID().uuidString, title: "", entity: entityType)
    super.init()
    isNew = true
  }

  init(_ row: CalendarRow) { self.row = row }

  public var calendarIdentifier: String { row.id }
  public var allowsContentModifications: Bool { row.readOnly != true }
  public var allowedEntityTypes: EKEntityMask { row.entity == .event ? .event : .reminder }

  public var title: String {
    get { row.title }
    set { row.title = newValue }
  }

  public var source: EKSource! {
    get { Database.file.value.sources.first { $0.id == row.source }.map(EKSource.init) }
    set { row.source = newValue?.sourceIdentifier }
  }
}
