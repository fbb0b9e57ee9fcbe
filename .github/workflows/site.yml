# Builds the site from main, and deploys it if GitHub Pages is its host. It needs no secret, and
# waits for no other workflow. For any other host, download its `site` artifact.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# One at a time, so that an older build cannot land after a newer one.
concurrency: site

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    outputs:
      site: ${{ steps.address.outputs.site }}
      on_pages: ${{ steps.address.outputs.on_pages }}
    steps:
      - uses: actions/checkout@v7
      - name: Find the site's address
        id: address
        run: scripts/site-address | tee -a "$GITHUB_OUTPUT"
        env:
          DOBBAR_SITE: ${{ vars.DOBBAR_SITE }}
          GH_TOKEN: ${{ github.token }}
      # With this the scripts can fetch wasm-opt, which makes the site smaller.
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup update stable && scripts/package web
        env:
          DOBBAR_APPS: ${{ vars.DOBBAR_APPS }}
          DOBBAR_CONTACT: ${{ vars.DOBBAR_CONTACT }}
          DOBBAR_OWNER: ${{ vars.DOBBAR_OWNER }}
          DOBBAR_SERVER: ${{ vars.DOBBAR_SERVER }}
          DOBBAR_SITE: ${{ steps.address.outputs.site }}
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: gen/web
      - if: steps.address.outputs.on_pages == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: gen/web
      - if: steps.address.outputs.on_pages != 'true'
        run: echo "::notice::Pages is not this site's host, so nothing was deployed. The site artifact has its files."

  deploy:
    needs: build
    if: needs.build.outputs.on_pages == 'true'
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ needs.build.outputs.site }}
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v5
