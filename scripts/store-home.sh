#!/bin/sh
# store-home.sh PROGRAM N has the program make a home from the sample class, and keeps it with
# its backup and what it printed as cmd/peerdetect/testdata/stored/format-N.
set -eu
program=$(realpath "$1") top=$(realpath "$(dirname "$0")/..")
stored=$top/cmd/peerdetect/testdata/stored/format-$2
mkdir -p "$(dirname "$stored")"
mkdir "$stored" # a stored format is never replaced
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$top/assets/sample" "$work"
cd "$work"

for home in home colleague; do
	"$program" --home $home config set network.lan false
	"$program" --home $home config set network.listen /ip4/127.0.0.1/tcp/0
	"$program" --home $home config set user.name "Fictional $home"
done
"$program" --home colleague community create "Sample community"
"$program" --home colleague publish sample/colleague --key geografia@cidades@agua@rios
"$program" --home colleague serve >ready &
until grep -q ready ready; do sleep 0.1; done
export PEERDETECT_HOME=home PEERDETECT_PASSPHRASE=fictional
"$program" community join "$("$program" --home colleague community invite)"
"$program" publish sample/library --key geography@cities@water@pipes
"$program" check sample/class --group "Ana Exemplo,Bruno Exemplo" --json >"$stored/check.json"
kill $!
wait

"$program" library list --json >"$stored/library.json"
"$program" published --json >"$stored/published.json"
"$program" backup "$stored/backup.age"
(cd home && zip -qrX "$stored/home.zip" peerdetect.db config.json keys)
