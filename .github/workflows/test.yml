name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Install Freecell Solver, which some tests compare with
        run: sudo apt-get update && sudo apt-get install --yes freecell-solver-bin
      - run: tools/check

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup default "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
      - run: cargo check --locked --workspace

  # The tests alone, on the other systems and the newest Python.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
        exclude: [{ os: ubuntu-latest, python: "3.11" }]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: PYTHON=python tools/test -rs --ignore tests/web
