#!/bin/sh
# Builds the unsigned macOS app into dist/. It needs macOS, for the window's C parts.
set -eu
cd "$(dirname "$0")/.."
make build VERSION="$VERSION"
app=dist/PeerDetect.app/Contents
mkdir -p "$app/MacOS" "$app/Resources"
cp bin/peerdetect "$app/MacOS"
cp LICENSE "$app/Resources"
packaging/model.sh bin/peerdetect "$app/Resources"
packaging/notices.sh >"$app/Resources/NOTICES"
sips -s format icns assets/icon.png --out "$app/Resources/icon.icns"
cat >"$app/Info.plist" <<PLIST
<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>CFBundleName</key><string>PeerDetect</string>
<key>CFBundleExecutable</key><string>peerdetect</string>
<key>CFBundleIdentifier</key><string>io.github.peerdetect</string>
<key>CFBundleIconFile</key><string>icon.icns</string>
<key>CFBundlePackageType</key><string>APPL</string>
<key>CFBundleShortVersionString</key><string>$VERSION</string>
<key>NSHighResolutionCapable</key><true/>
<key>NSLocalNetworkUsageDescription</key><string>PeerDetect finds your colleagues on the local network.</string>
</dict></plist>
PLIST
codesign --force --deep --sign - dist/PeerDetect.app
ditto -c -k --keepParent dist/PeerDetect.app "dist/peerdetect-$VERSION-macos-$(go env GOARCH).zip"
