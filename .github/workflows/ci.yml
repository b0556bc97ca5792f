name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: Everything, with Swift on the stand-ins (Node ${{ matrix.node }})
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          # The packaging check clones the checkout.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: .ci/run

  macos:
    name: The helper against Apple's SDK
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: .ci/swift
      - name: Build as users do, with the Command Line Tools alone, and check the signature
        env:
          BITE_HOME: ${{ runner.temp }}/bite
          DEVELOPER_DIR: /Library/Developer/CommandLineTools
        run: |
          node bin/bite.js install-helper
          node bin/bite.js helper ping
          codesign --verify --strict "$BITE_HOME/bin/bite-helper"
          codesign --display --verbose --entitlements - "$BITE_HOME/bin/bite-helper" 2>&1 | tee "$BITE_HOME/signature"
          grep -q 'Info.plist entries' "$BITE_HOME/signature"
          grep -q 'automation.apple-events' "$BITE_HOME/signature"
