#!/bin/sh
# Prints the licence of everything that the program contains.
set -eu
cd "$(dirname "$0")/.."

show() { printf '\n======== %s ========\n\n' "$1"; cat "$2"; }

echo "PeerDetect is under the GNU General Public License, version 3. It contains the following."
for file in "$(go env GOROOT)/LICENSE" /usr/share/doc/golang-go/copyright; do
	if [ -f "$file" ]; then show Go "$file"; break; fi
done
find assets -iname '*licen[cs]e*' -type f | sort | while read -r file; do show "$file" "$file"; done
for os in ${NOTICE_SYSTEMS:-$(go env GOOS)}; do
	GOOS=$os CGO_ENABLED=1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/peerdetect
done | sort -u | while read -r path version dir; do
	find "$dir" -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'unlicense*' \) \
		! -name '*.go' ! -path '*/testdata/*' | sort | while read -r file; do
		show "$path $version: ${file#"$dir"/}" "$file"
	done
done
printf '\n======== PDFium ========\n\n%s\n' "go-pdfium carries a WebAssembly build of PDFium, copyright The PDFium Authors, under the BSD
3-clause and Apache 2.0 licences, with FreeType, libjpeg-turbo, OpenJPEG, Little CMS and zlib under
their own permissive licences: https://pdfium.googlesource.com/pdfium/+/main/LICENSE"
