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

  # The same set as tools/wheels builds, but each is run on a system of its own kind.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: manylinux
            os: ubuntu-latest
            target: x86_64-unknown-linux-gnu
            flags: --zig --compatibility manylinux2014
          - name: aarch64
            os: ubuntu-24.04-arm
            target: aarch64-unknown-linux-gnu
            flags: --zig --compatibility manylinux2014
          - name: musllinux
            os: ubuntu-latest
            target: x86_64-unknown-linux-musl
            flags: --zig --compatibility musllinux_1_2
            image: python:3.11-alpine
          - name: windows
            os: windows-latest
            target: x86_64-pc-windows-msvc
          - name: macos
            os: macos-latest
            target: universal2-apple-darwin
            rust-targets: x86_64-apple-darwin aarch64-apple-darwin
          - name: free-threaded
            os: ubuntu-latest
            target: x86_64-unknown-linux-gnu
            flags: --zig --compatibility manylinux2014 --interpreter python
            python: 3.14t
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python || '3.11' }}
      - run: rustup target add ${{ matrix.rust-targets || matrix.target }}
      - run: python -m pip install "maturin[zig]>=1.9.4,<2"
      - run: maturin build --target ${{ matrix.target }} ${{ matrix.flags }} --out dist
      - name: Install the wheel, and record its answers
        env:
          IMAGE: ${{ matrix.image }}
          TRY: python -m pip install dist/*.whl >&2 && python tools/wheel_builder/answers.py
        run: |
          if [ -n "$IMAGE" ]; then
            docker run --rm --volume "$PWD:/checkout" --workdir /checkout "$IMAGE" sh -c "$TRY"
          else
            sh -c "$TRY"
          fi | tr -d '\r' > ${{ matrix.name }}.txt
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.name }}
          path: dist
      - uses: actions/upload-artifact@v6
        with:
          name: answers-${{ matrix.name }}
          path: ${{ matrix.name }}.txt

  agree:
    needs: wheel
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: answers-*
          merge-multiple: true
      - name: Check that the wheels give the same verdicts, lines and node counts
        run: diff --from-file manylinux.txt ./*.txt

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install "maturin>=1.9.4,<2"
      - run: maturin sdist --out dist
      - run: python -m pip install dist/*.tar.gz
      - run: simple-simon solve 24
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, agree, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
