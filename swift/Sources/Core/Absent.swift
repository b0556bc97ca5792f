// Results leave out what is empty or false.

extension Collection {
  var unlessEmpty: Self? { isEmpty ? nil : self }
}

extension Bool {
  var unlessFalse: Bool? { self ? true : nil }
}
