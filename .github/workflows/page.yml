name: Browser game

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: tools/web page/simple-simon.html
      - run: tools/web --check
      - run: tools/env pytest tests/web -rs
        env:
          SIMPLE_SIMON_PAGE: page/simple-simon.html
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: page
