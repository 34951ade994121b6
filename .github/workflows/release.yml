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

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs a C library at least as new as its builder's, so that is an older one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/release desktop
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ runner.os }}
          path: target/archives/*
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/release web
      - uses: actions/upload-artifact@v4
        with:
          name: archive-web
          path: target/archives/*
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  pages:
    needs: web
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  draft:
    if: github.ref_type == 'tag'
    needs: [desktop, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --title "Burrowfield $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
