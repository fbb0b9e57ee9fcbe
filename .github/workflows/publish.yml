# The only job that may write to a release. It runs no build.
name: Publish

on:
  workflow_call:
    inputs:
      site:
        type: string
        required: true
      early:
        description: Publish just these packages, ahead of the rest
        type: string
        default: ""

jobs:
  publish:
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: release-${{ inputs.early }}*
          merge-multiple: true
          path: gen/release
      - run: mkdir -p gen/release && scripts/publish "$GITHUB_REF_NAME" gen/release ${EARLY:+--early}
        env:
          DOBBAR_SITE: ${{ inputs.site }}
          EARLY: ${{ inputs.early }}
          GH_TOKEN: ${{ github.token }}
