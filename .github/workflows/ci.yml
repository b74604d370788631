name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the site to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Keep the linters
        uses: actions/cache@v5
        with:
          path: .cache
          key: linters-${{ runner.os }}-${{ hashFiles('scripts/lint.sh') }}
      - name: Build, test and lint
        run: .ci/run
        env:
          # Ubuntu lets Chrome make its sandbox, but not the runner's Chromium.
          CHROME: google-chrome

  # Publishes on request, or after every push if the repository's variable PUBLISH_PAGES is true.
  pages:
    if: inputs.publish || (github.event_name == 'push' && vars.PUBLISH_PAGES == 'true')
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - id: pages
        uses: actions/configure-pages@v6
      - name: Export the site
        run: make build && bin/toolmerge export public --base-url "$BASE_URL/"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v5
