import Foundation

/// Saving and removing one occurrence, or it and all later ones.
extension Database {
  /// `fetched` is the occurrence before it was edited. Returns it as it is now stored.
  mutating func save(_ edited: ItemRow, fetched: ItemRow, span: EKSpan) throws -> ItemRow {
    guard let series = series(of: fetched), let slot = fetched.slot ?? fetched.start,
      fetched.series == nil || span == .futureEvents
    else {
      // Saving an event that was deleted elsewhere makes it again.
      events.removeAll { $0.id == edited.id }
      events.append(edited)
      return edited
    }
    let saved =
      try span == .thisEvent
      ? detach(edited, from: series, at: slot) : replaceRest(of: series, at: slot, with: edited, fetched: fetched)
    events.append(saved)
    return saved
  }

  mutating func remove(_ fetched: ItemRow, span: EKSpan) {
    guard let series = series(of: fetched), let slot = fetched.slot ?? fetched.start else {
      return events.removeAll { $0.id == fetched.id }
    }
    if span == .futureEvents { _ = cut(series, at: slot) } else { skip(slot, of: series) }
  }

  private func series(of occurrence: ItemRow) -> ItemRow? {
    events.first { $0.id == occurrence.series ?? occurrence.id && $0.rules != nil }
  }

  private mutating func skip(_ slot: Date, of series: ItemRow) {
    events.removeAll { $0.series == series.id && $0.slot == slot }
    events[events.firstIndex(of: series)!].skipped = (series.skipped ?? []) + [slot]
  }

  private mutating func detach(_ edited: ItemRow, from series: ItemRow, at slot: Date) throws -> ItemRow {
    guard edited.rules == series.rules, edited.calendar == series.calendar else { throw Refusal.invalidSpan.error }
    skip(slot, of: series)
    return edited.detached(from: series.id, at: slot)
  }

  /// Ends the series before the slot. Returns the detached occurrences that went with the rest.
  private mutating func cut(_ series: ItemRow, at slot: Date) -> [ItemRow] {
    let later = events.filter { $0.series == series.id && $0.slot! >= slot }
    events.removeAll { later.contains($0) || $0.id == series.id }
    if slot > series.start! {
      var earlier = series
      earlier.rules = series.rules?.map { $0.ending(slot - 1, count: nil) }
      events.append(earlier)
    }
    return later
  }

  private mutating func replaceRest(of series: ItemRow, at slot: Date, with edited: ItemRow, fetched: ItemRow)
    -> ItemRow
  {
    var rest = edited
    (rest.series, rest.slot) = (nil, nil)
    rest.id = slot > series.start! ? UUID().uuidString : series.id
    if edited.rules == fetched.rules {
      let past = series.slots(from: series.start!, to: slot - 1).count
      rest.rules = series.rules?.map { $0.ending($0.until, count: $0.count.map { $0 - past }) }
    }
    let shift = rest.clock.reading(rest.start!).timeIntervalSince(series.clock.reading(slot))
    func shifted(_ date: Date) -> Date { edited.clock.date(series.clock.reading(date) + shift) }
    rest.skipped = series.skipped?.filter { $0 > slot }.map(shifted)
    for var exception in cut(series, at: slot) where exception.slot! > slot && rest.rules != nil {
      exception.calendar = rest.calendar
      events.append(exception.detached(from: rest.id, at: shifted(exception.slot!)))
    }
    return rest
  }
}

extension ItemRow {
  fileprivate func detached(from series: String, at slot: Date) -> ItemRow {
    var row = self
    let mark = zone == nil ? clock.reading(slot) : slot
    row.id = "\(series)/RID=\(Int(mark.timeIntervalSinceReferenceDate))"
    (row.series, row.slot, row.rules, row.skipped) = (series, slot, nil, nil)
    return row
  }
}
