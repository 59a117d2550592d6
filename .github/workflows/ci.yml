# For a fork to use. It has never run on GitHub: its commands have been run on Linux only.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  # The tests hold the golden hashes, so they also show that each system gives the same bits.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast
      - run: cargo test --locked -p surefoot-examples -p surefoot-game

  godot-library:
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: bindings/godot/build
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ matrix.os }}
          path: target/godot/addons/surefoot/bin

  # One addon with every system's library. An artifact is downloaded as a zip.
  godot-addon:
    needs: godot-library
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: godot-*
          merge-multiple: true
          path: addon/addons/surefoot/bin
      - run: cp -R bindings/godot/addon/. LICENSE-* addon/addons/surefoot
      - uses: actions/upload-artifact@v4
        with:
          name: surefoot-godot
          path: addon

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      # It installs the Rust for other targets.
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run
        shell: bash -el {0}
