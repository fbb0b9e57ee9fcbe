name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # Ubuntu's own chromium is a snap.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v5
        with:
          path: ~/.cache/dobbar
          key: test-${{ hashFiles('Cargo.lock') }}
      # The lints of a newer Rust may differ, so this is the oldest that the project supports.
      - run: rustup toolchain install 1.93.1 --component clippy,rustfmt && rustup default 1.93.1
      # With this the scripts can fetch the linters that are not in Ubuntu.
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/test lints rust release window targets
