# Publishes the demo course, with the studio under studio/. Under Settings → Pages, set the source to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version-file: package.json
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/rehearse
            ~/.cargo/registry
            target
          key: pages-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
          restore-keys: pages-${{ runner.os }}-
      # The runner has rustup; the build fetches whatever else it needs.
      - run: npm run build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
