# Publishes the site to GitHub Pages and, for a tag, drafts a release with the archives.
# It has not been run on GitHub. It passes actionlint, and its scripts have been run on Linux only.
# Before the first run, choose "GitHub Actions" as the source of Pages, and let tags `v*` deploy to
# the environment `github-pages`.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: source .ci/tools.sh && use_mdbook && web/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - run: bindings/js/build
      - uses: actions/upload-artifact@v4
        with:
          name: archive-npm
          path: target/npm/*.tgz
          if-no-files-found: error

  site:
    needs: web
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  native:
    strategy:
      matrix:
        # The systems have NuGet's names. The older Ubuntu gives files that need an older glibc.
        include:
          - { os: ubuntu-22.04, system: linux-x64, library: libsurefoot.so }
          - { os: ubuntu-22.04-arm, system: linux-arm64, library: libsurefoot.so }
          - { os: macos-15-intel, system: osx-x64, library: libsurefoot.dylib }
          - { os: macos-15, system: osx-arm64, library: libsurefoot.dylib }
          - { os: windows-latest, system: win-x64, library: surefoot.dll }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      SYSTEM: ${{ matrix.system }}
      LIBRARY: ${{ matrix.library }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/archives "$SYSTEM"
      - run: bindings/godot/build
      - run: mkdir -p "runtimes/$SYSTEM" && cp "target/release/$LIBRARY" "runtimes/$SYSTEM"
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: target/archives
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ matrix.system }}
          path: target/godot/addons
      - uses: actions/upload-artifact@v4
        with:
          name: runtime-${{ matrix.system }}
          path: runtimes

  # One addon and one NuGet package, each with every system's library.
  joined:
    needs: native
    runs-on: ubuntu-22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - uses: actions/download-artifact@v4
        with:
          pattern: godot-*
          merge-multiple: true
          path: addons
      - uses: actions/download-artifact@v4
        with:
          pattern: runtime-*
          merge-multiple: true
          path: bindings/csharp/runtimes
      - run: |
          # Packing builds this system's library itself.
          rm -r bindings/csharp/runtimes/linux-x64
          dotnet pack bindings/csharp/Surefoot -c Release -o "$PWD/archives"
          zip -qr archives/surefoot-godot.zip addons
          cd archives && zip -qrm surefoot-unity.zip Surefoot
      - uses: actions/upload-artifact@v4
        with:
          name: archive-joined
          path: archives

  release:
    if: github.ref_type == 'tag'
    needs: [web, joined]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes 'See CHANGELOG.md.' ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
