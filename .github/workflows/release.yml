# A tag builds and launches every package, publishes those that pass, and names the others.
# Started by hand, it is a trial that publishes nothing. See docs/releasing.md.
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
      site: ${{ steps.address.outputs.site }}
    steps:
      - uses: actions/checkout@v7
      - name: Check the tag against the version
        if: github.event_name == 'push'
        run: scripts/publish "$GITHUB_REF_NAME"
      - name: Find the site's address
        id: address
        run: scripts/site-address | tee -a "$GITHUB_OUTPUT"
        env:
          DOBBAR_SITE: ${{ vars.DOBBAR_SITE }}
          GH_TOKEN: ${{ github.token }}

  server:
    needs: prepare
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      DOBBAR_SITE: ${{ needs.prepare.outputs.site }}
    steps:
      - uses: actions/checkout@v7
      # With this the scripts can fetch wasm-opt, which makes the site smaller.
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup update stable && scripts/package server
      - run: scripts/launch server
      - uses: actions/upload-artifact@v7
        with:
          name: release-server-${{ matrix.os }}
          if-no-files-found: error
          path: gen/release

  linux:
    needs: prepare
    runs-on: ubuntu-24.04
    # Debian 12, because a program starts only on systems about as new as the one that built it.
    container: node:22-bookworm
    timeout-minutes: 120
    env:
      DOBBAR_SITE: ${{ needs.prepare.outputs.site }}
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/package desktop
      - run: scripts/package tools
      - run: scripts/launch desktop
      - uses: actions/upload-artifact@v7
        with:
          name: release-linux
          if-no-files-found: error
          path: gen/release

  desktop:
    needs: prepare
    strategy:
      fail-fast: false
      matrix:
        os: [macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      DOBBAR_SITE: ${{ needs.prepare.outputs.site }}
    steps:
      - uses: actions/checkout@v7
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
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.os }}
          if-no-files-found: error
          path: gen/release

  android:
    needs: prepare
    uses: ./.github/workflows/phones.yml
    with:
      only: android
      site: ${{ needs.prepare.outputs.site }}
      signed: true
    secrets: inherit

  ios:
    needs: prepare
    uses: ./.github/workflows/phones.yml
    with:
      only: ios
      site: ${{ needs.prepare.outputs.site }}
      signed: true
    secrets: inherit

  web:
    needs: prepare
    runs-on: ubuntu-24.04
    env:
      DOBBAR_CONTACT: ${{ vars.DOBBAR_CONTACT }}
      DOBBAR_OWNER: ${{ vars.DOBBAR_OWNER }}
      DOBBAR_SITE: ${{ needs.prepare.outputs.site }}
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup update stable && scripts/package web
      - uses: actions/upload-artifact@v7
        with:
          name: release-web
          if-no-files-found: error
          path: gen/release

  publish-server:
    needs: [prepare, server]
    if: ${{ !cancelled() && needs.prepare.result == 'success' }}
    uses: ./.github/workflows/publish.yml
    permissions:
      contents: write
    with:
      site: ${{ needs.prepare.outputs.site }}
      early: server

  publish-android:
    needs: [prepare, android]
    if: ${{ !cancelled() && needs.prepare.result == 'success' }}
    uses: ./.github/workflows/publish.yml
    permissions:
      contents: write
    with:
      site: ${{ needs.prepare.outputs.site }}
      early: android

  publish:
    needs: [prepare, publish-server, publish-android, linux, desktop, ios, web]
    if: ${{ !cancelled() && needs.prepare.result == 'success' }}
    uses: ./.github/workflows/publish.yml
    permissions:
      contents: write
    with:
      site: ${{ needs.prepare.outputs.site }}
