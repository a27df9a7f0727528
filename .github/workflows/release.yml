name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  page:
    uses: ./.github/workflows/page.yml

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # As root, it installs the system packages that it needs.
      - run: sudo env "PATH=$PATH" tools/wheels --no-run
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist

  # On each system, pip picks the wheel that suits it.
  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
          - os: ubuntu-latest
            image: python:3.11-alpine
          - os: ubuntu-latest
            python: 3.14t
          - os: ubuntu-24.04-arm
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python || '3.11' }}
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - name: Install the wheel, and record its answers
        env:
          IMAGE: ${{ matrix.image }}
          TRY: >-
            python -m pip install --no-index --find-links dist --no-deps --only-binary :all:
            simple-simon >&2 && python tools/wheel_builder/answers.py
        run: |
          if [ -n "$IMAGE" ]; then
            docker run --rm --volume "$PWD:/checkout" --workdir /checkout "$IMAGE" sh -c "$TRY"
          else
            sh -c "$TRY"
          fi | tr -d '\r' > ${{ strategy.job-index }}.txt
      - uses: actions/upload-artifact@v6
        with:
          name: answers-${{ strategy.job-index }}
          path: ${{ strategy.job-index }}.txt

  agree:
    needs: try
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: answers-*
          merge-multiple: true
      - name: Check that the wheels give the same verdicts, lines and node counts
        run: diff --from-file 0.txt ./*.txt

  sdist:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - run: python -m pip install dist/*.tar.gz
      - run: simple-simon solve 24

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, page, agree, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - uses: actions/download-artifact@v7
        with:
          name: page
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  host:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
