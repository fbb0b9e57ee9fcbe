# Builds both phone apps and launches them. A push runs this without any key, so that a break in the
# Kotlin or the Swift shows at once. A release calls it with the keys.
name: Phones

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      site:
        description: The address in the apps' links
        type: string
        required: true
      only:
        description: android or ios, so that neither is published later for the other's sake
        type: string
        required: true
      signed:
        description: Sign with the repository's secrets, where they are set
        type: boolean
        required: true

permissions:
  contents: read

env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target
  DOBBAR_SERVER: ${{ vars.DOBBAR_SERVER }}
  DOBBAR_SITE: ${{ inputs.site }}

defaults:
  run:
    shell: bash

jobs:
  android:
    if: inputs.only != 'ios'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - name: Build and sign
        env:
          KEYSTORE_BASE64: ${{ inputs.signed && secrets.ANDROID_KEYSTORE_BASE64 || '' }}
          ANDROID_KEYSTORE_PASSWORD: ${{ inputs.signed && secrets.ANDROID_KEYSTORE_PASSWORD || '' }}
          ANDROID_KEY_ALIAS: ${{ inputs.signed && secrets.ANDROID_KEY_ALIAS || '' }}
        run: |
          if [ -n "$KEYSTORE_BASE64" ]; then
            export ANDROID_KEYSTORE="$RUNNER_TEMP/release.keystore"
            base64 --decode <<<"$KEYSTORE_BASE64" >"$ANDROID_KEYSTORE"
          fi
          rustup update stable
          NDK_HOME="$ANDROID_NDK_LATEST_HOME" scripts/package android
      - name: Make room for the emulator, and let it use KVM
        run: rm -rf target && sudo chmod 666 /dev/kvm
      - name: Launch in an emulator
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          target: google_apis
          script: scripts/launch-on-android gen/dobbar.apk
      - uses: actions/upload-artifact@v7
        with:
          name: release-android
          if-no-files-found: ignore
          path: gen/release
      - uses: actions/upload-artifact@v7
        with:
          name: trial-android
          retention-days: 7
          path: gen/dobbar.apk

  ios:
    if: inputs.only != 'android'
    # The App Store takes only what a recent Xcode has built.
    runs-on: macos-26
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - name: Build and sign
        env:
          # The team may be set for the Mac's sake alone.
          APPLE_DEVELOPMENT_TEAM: ${{ inputs.signed && secrets.IOS_CERTIFICATE != '' && vars.APPLE_DEVELOPMENT_TEAM || '' }}
          IOS_CERTIFICATE: ${{ inputs.signed && secrets.IOS_CERTIFICATE || '' }}
          IOS_CERTIFICATE_PASSWORD: ${{ inputs.signed && secrets.IOS_CERTIFICATE_PASSWORD || '' }}
          IOS_MOBILE_PROVISION: ${{ inputs.signed && secrets.IOS_MOBILE_PROVISION || '' }}
          IOS_EXPORT_METHOD: app-store-connect
        run: rustup update stable && scripts/package ios
      - run: scripts/launch ios
      - uses: actions/upload-artifact@v7
        with:
          name: release-ios
          if-no-files-found: ignore
          path: gen/release
