#!/bin/sh
# Builds every package into dist/. `make package` runs it with VERSION and LDFLAGS set.
set -eu
cd "$(dirname "$0")/.."
umask 022
rm -rf dist
mkdir dist
work=$(mktemp -d)
resource=cmd/peerdetect/icon_windows_amd64.syso
trap 'rm -rf "$work" "$resource"' EXIT
name=peerdetect-$VERSION
arch=$(go env GOARCH)
export NOTICE_SYSTEMS="linux windows darwin"

linux() {
	go build -trimpath -ldflags "$LDFLAGS" -o "$work/peerdetect" ./cmd/peerdetect
	packaging/install.sh "$work/peerdetect" "$work/tar" /usr/local
	mv "$work/tar/usr/local" "$work/$name"
	tar -C "$work" --owner=0 --group=0 -czf "dist/$name-linux-$arch.tar.gz" "$name"
}

debian() {
	root=$work/deb
	packaging/install.sh "$work/peerdetect" "$root" /usr
	mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
	cp "$root/usr/share/doc/peerdetect/NOTICES" "$root/usr/share/doc/peerdetect/copyright"
	mkdir "$root/DEBIAN"
	install -m 755 packaging/debian/postinst packaging/debian/prerm "$root/DEBIAN"
	libc=$(objdump -T "$work/peerdetect" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
	sed -e "s/@VERSION@/$VERSION/" -e "s/@ARCH@/$(dpkg --print-architecture)/" -e "s/@LIBC@/${libc#GLIBC_}/" \
		-e "s/@SIZE@/$(du -sk "$root/usr" | cut -f 1)/" packaging/debian/control >"$root/DEBIAN/control"
	dpkg-deb --root-owner-group -Zgzip --build "$root" "dist/peerdetect_${VERSION}_$(dpkg --print-architecture).deb"
}

nogui() {
	for target in linux-amd64 linux-arm64 windows-amd64.exe darwin-amd64 darwin-arm64; do
		system=${target%.exe}
		CGO_ENABLED=0 GOOS=${system%-*} GOARCH=${system#*-} \
			go build -trimpath -tags nogui -ldflags "$LDFLAGS" -o "dist/$name-nogui-$target" ./cmd/peerdetect
	done
	cp LICENSE "$work/$name/share/doc/peerdetect/NOTICES" "$work/$name"/share/peerdetect/* dist
}

# An .ico may be one PNG behind a 22-byte header.
icon() {
	size=$(wc -c <assets/icon.png)
	printf '\0\0\1\0\1\0\0\0\0\0\1\0\40\0'
	for shift in 0 8 16 24; do printf '%b' "\\0$(printf %o $((size >> shift & 255)))"; done
	printf '\26\0\0\0'
	cat assets/icon.png
}

# Windows decides by the program's header whether it gets a console, so the zip holds two.
windows() {
	root=$work/windows/$name
	mkdir -p "$root"
	icon >"$work/icon.ico"
	echo "GLFW_ICON ICON \"$work/icon.ico\"" | x86_64-w64-mingw32-windres -O coff -o "$resource"
	CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc \
		go build -trimpath -ldflags "$LDFLAGS -H windowsgui" -o "$root/PeerDetect.exe" ./cmd/peerdetect
	cp "dist/$name-nogui-windows-amd64.exe" "$root/peerdetect-cli.exe"
	cp -R "$work/$name/share/doc/peerdetect/." "$work/$name/share/peerdetect/." "$root"
	(cd "$work/windows" && zip -qr - "$name") >"dist/$name-windows-amd64.zip"
}

linux
debian
nogui
windows
(cd dist && sha256sum -- * >"$work/sums" && mv "$work/sums" SHA256SUMS)
ls -l dist
