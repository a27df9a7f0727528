name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"] # The oldest that we support, and the newest.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    # One command a step: Windows runs PowerShell, which heeds only the last exit code.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - name: Install Freecell Solver, which some tests compare with
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes freecell-solver-bin
      - run: python -m pip install --upgrade "pip>=25.1"
      - run: python -m pip install --group test --group lint --group peer ".[play,survey,cluster]"
      - run: cargo test --locked --package simple-simon-core
      - run: python -m pytest -rs --numprocesses auto

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: tools/env ruff check
      - run: .venv/bin/ruff format --check
      - run: .venv/bin/mypy
      - run: .venv/bin/python -m mypy.stubtest simple_simon._core
      - run: cargo fmt --check
      - run: cargo clippy --locked --workspace --all-targets --all-features -- --deny warnings
