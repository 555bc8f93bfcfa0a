# NOT YET RUN: it has only been linted, with actionlint.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # In Debian 12, so that the .deb asks for no newer libraries than that has.
  debian:
    strategy:
      matrix:
        include:
          - name: linux
            run: scripts/package.sh && tests/platforms/main_job.py target/release/clipwright
            path: target/*.deb
          - name: windows
            run: scripts/windows.sh
            path: target/*-setup.exe
          - name: macos-parts
            run: scripts/setup.sh --also llvm python3-pip && scripts/packaging/stage.py macos target/macos
            path: |
              target/macos/stage
              target/macos/pkgconfig
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: ${{ matrix.run }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.path }}
          if-no-files-found: error

  macos:
    needs: debian
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: macos-parts
          path: target/macos
      - run: rustup default 1.95 && scripts/macos.sh
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/*.dmg
          if-no-files-found: error

  on-real-windows:
    needs: debian
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: |
          Start-Process -Wait (Get-Item *-setup.exe) /S
          python tests/platforms/main_job.py "$env:LOCALAPPDATA\Programs\Clipwright\bin\clipwright.exe"

  draft:
    if: github.ref_type == 'tag'
    needs: [macos, on-real-windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" linux/*.deb windows/*.exe macos/*.dmg
        env:
          GH_TOKEN: ${{ github.token }}
