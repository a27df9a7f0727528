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
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: tools/web page/simple-simon.html
      - run: tools/web --site site
      - run: tools/web --check
      - run: tools/env pytest tests/web -rs
        env:
          SIMPLE_SIMON_PAGE: page/simple-simon.html
          SIMPLE_SIMON_SITE: site
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: page
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: site
