/// What the bridges of Calendar and Reminders have in common.
protocol EventKitBridge: Bridge {
  var database: EventDatabase { get }
}

extension EventKitBridge {
  var app: String { database.app }
  func probe(prompt: Bool) -> Access { database.probe(prompt: prompt) }
}

struct ById: Decodable { let id: String }

struct NewItem<Own: OwnFields>: Decodable { let fields: ItemFields<Own> }
