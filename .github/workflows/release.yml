# A tag builds and launches every package, deploys the site, and publishes one release.
# Started by hand, it is a trial that deploys and publishes nothing. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target
  DOBBAR_APPS: ${{ vars.DOBBAR_APPS }}
  DOBBAR_SERVER: ${{ vars.DOBBAR_SERVER }}

defaults:
  run:
    shell: bash

jobs:
  prepare:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    outputs:
      site: ${{ vars.DOBBAR_SITE || steps.pages.outputs.base_url }}
    steps:
      - uses: actions/checkout@v4
      - name: Check the tag against the version
        if: github.event_name == 'push'
        run: scripts/publish "$GITHUB_REF_NAME"
      - name: Find the site's address
        id: pages
        uses: actions/configure-pages@v5

  desktop:
    needs: prepare
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that GitHub is not retiring, so that the packages run on the most systems.
        os: [ubuntu-24.04, macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      DOBBAR_SITE: ${{ needs.prepare.outputs.site }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        env:
          APPLE_CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          APPLE_SIGNING_IDENTITY: ${{ secrets.APPLE_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ vars.APPLE_DEVELOPMENT_TEAM }}
        run: rustup update stable && scripts/package desktop
      - run: scripts/package tools
      - run: scripts/launch desktop
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.os }}
          if-no-files-found: error
          path: gen/release

  phones:
    needs: prepare
    uses: ./.github/workflows/phones.yml
    with:
      site: ${{ needs.prepare.outputs.site }}
      signed: true
    secrets: inherit

  web:
    needs: prepare
    runs-on: ubuntu-24.04
    env:
      DOBBAR_SITE: ${{ needs.prepare.outputs.site }}
    steps:
      - uses: actions/checkout@v4
      # With this the scripts can fetch wasm-opt, which makes the site smaller.
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup update stable && scripts/package web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: gen/web
      - uses: actions/upload-artifact@v4
        with:
          name: release-web
          if-no-files-found: error
          path: gen/release

  pages:
    if: github.event_name == 'push'
    needs: [desktop, phones, web]
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v4

  # After the site, because the apps' links lead there.
  publish:
    needs: [prepare, pages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: gen/release
      - run: scripts/publish "$GITHUB_REF_NAME" gen/release
        env:
          DOBBAR_SITE: ${{ needs.prepare.outputs.site }}
          GH_TOKEN: ${{ github.token }}
