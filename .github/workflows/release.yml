# Tests on three systems, and for a tag publishes the programs, the wheels, the extension and the book.
# This workflow has been linted with actionlint, but has never been run.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, name: linux-x86_64, wheel: --zig --compatibility manylinux2014 }
          - { system: macos-latest, name: macos-arm64 }
          - { system: windows-latest, name: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - run: rustup update stable
      - run: cargo test --locked
      - run: cargo build --release --locked
      - run: pip install 'maturin[zig]'
      - run: maturin build --release --locked ${{ matrix.wheel }} -m bindings/python/Cargo.toml --out dist
      - run: tar -czf dist/kifu-${{ matrix.name }}.tar.gz -C target/release kifu${{ matrix.ending }}
      - uses: actions/upload-artifact@v4
        with: { name: "dist-${{ matrix.name }}", path: dist }

  book:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && cargo install --locked mdbook
      - run: bindings/web/build && mdbook build book && npm run vscode
      - uses: actions/upload-artifact@v4
        with: { name: dist-vscode, path: bindings/vscode/dist/kifu.vsix }
      - uses: actions/upload-pages-artifact@v4
        with: { path: book/html }

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [program, book]
    runs-on: ubuntu-latest
    environment: github-pages
    permissions: { contents: write, pages: write, id-token: write }
    steps:
      - uses: actions/download-artifact@v5
        with: { pattern: dist-*, path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*
        env: { GH_TOKEN: "${{ github.token }}" }
      - uses: actions/deploy-pages@v4
