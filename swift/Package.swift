// swift-tools-version:5.7
// For tests and editors. `bite install-helper` compiles the same sources with plain swiftc, as one module.
import PackageDescription

#if os(macOS)
  let standIns: [Target] = []
#else
  let standIns: [Target] = [
    ("StandInState", []), ("AppKit", ["StandInState"]), ("OSAKit", ["AppKit"]), ("EventKit", ["StandInState"]),
    ("Contacts", ["StandInState"]),
  ].map { name, needs in .target(name: name, dependencies: needs, path: "StandIns/\(name)") }
#endif

let package = Package(
  name: "Helper",
  platforms: [.macOS(.v13)],
  targets: standIns + [
    .target(
      name: "Helper", dependencies: standIns.map { .target(name: $0.name) }, path: "Sources", exclude: ["Signing"]),
    .testTarget(
      name: "HelperTests", dependencies: ["Helper"], path: "Tests", exclude: standIns.isEmpty ? ["OnStandIns"] : []),
  ]
)
