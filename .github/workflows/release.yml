name: release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
jobs:
  packages:
    runs-on: ubuntu-22.04 # the oldest C library on offer, so the packages run on more systems
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: { go-version-file: go.mod }
      - run: make package VERSION="${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v4
        with: { name: packages, path: dist/* }
  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: { go-version-file: go.mod }
      - run: VERSION="${GITHUB_REF_NAME#v}" packaging/macos-app.sh
      - run: dist/PeerDetect.app/Contents/MacOS/peerdetect demo
      - uses: actions/upload-artifact@v4
        with: { name: macos, path: dist/*.zip }
  release:
    needs: [packages, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { merge-multiple: true }
      - run: sha256sum -- *-macos-*.zip >> SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
