#!/bin/sh
# install.sh PROGRAM DESTDIR PREFIX lays out an installation; --remove in place of PROGRAM
# takes it away. The Debian package and the tarball are made from the same layout.
set -eu
program=$1 prefix=$3 root=$2$3
top=$(dirname "$0")/..
umask 022

bash=share/bash-completion/completions/peerdetect
zsh=share/zsh/site-functions/_peerdetect
fish=share/fish/vendor_completions.d/peerdetect.fish
entry=share/applications/peerdetect.desktop
svg=share/icons/hicolor/scalable/apps/peerdetect.svg
png=share/icons/hicolor/256x256/apps/peerdetect.png
unit=lib/systemd/system/peerdetect.service
user=lib/sysusers.d/peerdetect.conf
doc=share/doc/peerdetect
model=share/peerdetect

for file in bin/peerdetect $bash $zsh $fish $entry $svg $png $unit $user $doc $model; do
	if [ "$program" = --remove ]; then rm -rf "${root:?}/$file"; else mkdir -p "$(dirname "$root/$file")"; fi
done
[ "$program" != --remove ] || exit 0

"$top/packaging/model.sh" "$program" "$root/$model"
install -m 755 "$program" "$root/bin/peerdetect"
"$program" completion bash >"$root/$bash"
"$program" completion zsh >"$root/$zsh"
"$program" completion fish >"$root/$fish"
sed "s|^Exec=.*|Exec=\"$prefix/bin/peerdetect\"|" "$top/packaging/peerdetect.desktop" >"$root/$entry"
sed "s|/usr/|$prefix/|" "$top/packaging/peerdetect.service" >"$root/$unit"
install -m 644 "$top/packaging/peerdetect.sysusers" "$root/$user"
install -m 644 "$top/assets/icon.svg" "$root/$svg"
install -m 644 "$top/assets/icon.png" "$root/$png"
mkdir -p "$root/$doc"
cp -R "$top/README.md" "$top/LICENSE" "$top/docs" "$root/$doc"
"$top/packaging/notices.sh" >"$root/$doc/NOTICES"
chmod -R a+rX "$root/$doc"
