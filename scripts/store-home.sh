#!/bin/sh
# store-home.sh PROGRAM NAME has the program make a home, and keeps it with its backup and what it
# printed as cmd/peerdetect/testdata/stored/format-NAME. It needs sqlite3, jq and zip. Everybody in
# it is fictional, and all but the sample's text is made-up words.
set -eu
program=$(realpath "$1") top=$(realpath "$(dirname "$0")/..")
stored=$top/cmd/peerdetect/testdata/stored/format-$2
mkdir -p "$(dirname "$stored")"
mkdir "$stored" # a stored format is never replaced
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$top/assets/sample" "$work"
cd "$work"

# essay FILE SEED:WORDS... writes the first so many words of each seed's text.
essay() {
	mkdir -p "$(dirname "$1")"
	file=$1
	shift
	printf '%s\n' "$@" | awk -F: '
	function pick(letters) {
		state = state * 16807 % 2147483647
		return substr(letters, 1 + int(state / 1000) % length(letters), 1)
	}
	{
		state = $1 * 7654321 % 2147483647
		for (i = 1; i <= $2; i++) {
			for (n = 0; n < 3; n++) printf "%s%s", pick("bdfglmnprtvz"), pick("aiou")
			printf i % 10 ? " " : ". "
		}
		print "\n"
	}' >"$file"
}
moodle() {
	name=$1 id=$2
	shift 2
	essay "moodle/${name}_${id}_assignsubmission_file/essay.txt" "$@"
}
# A check exits with 3 when a file could not be read.
pd() { "$program" "$@" || [ $? = 3 ]; }

for home in home colleague; do
	pd --home $home config set network.lan false
	pd --home $home config set network.listen /ip4/127.0.0.1/tcp/0
	pd --home $home config set user.name "Fictional $home"
done
pd --home colleague community create "Sample community"
pd --home colleague publish sample/colleague --key geografia@cidades@agua@rios
"$program" --home colleague serve >ready &
until grep -q ready ready; do sleep 0.1; done
export PEERDETECT_HOME=home PEERDETECT_PASSPHRASE=fictional
pd community join "$(pd --home colleague community invite)"
pd publish sample/library --key geography@cities@water@pipes
pd check sample/class --group "Ana Exemplo,Bruno Exemplo" --json >"$stored/check.json"
kill $!
wait

# This library is too large to be compared in full with this class, so its search needs the index.
for i in $(seq 40); do
	essay "theses/thesis $i.txt" "$i:600"
	essay "copies/copy $i.txt" "$i:100" "$((100 + i)):50"
done
pd library add theses
pd check copies --no-community --json >"$stored/check-copies.json"
zip -qrX "$stored/copies.zip" copies

for earlier in "Ana Ficta:201" "Grupo Azul:202" "Caio Ficto:203" "Dora Ficta:204" "Rui Apagado:205"; do
	essay "earlier/${earlier#*:}.txt" "${earlier#*:}:100"
	pd library add "earlier/${earlier#*:}.txt" --author "${earlier%:*}"
done
moodle "Ana Ficta" 1 201:60 1:40 301:50
moodle "Grupo Azul-Bia Ficta" 2 202:60 2:40 302:50
moodle "Grupo Azul-Caio Ficto" 3 202:60 2:40 302:50
moodle "Caio Ficto" 4 203:60 202:40 303:50 # in a group too
moodle "Dora Ficta" 5 204:60 304:50
moodle "Dora Ficta" 6 204:40 305:50 # a namesake
moodle "Rui Apagado" 7 306:90 205:40
moodle "Eva Ficta" 8 306:50 205:40 307:60 3:40
moodle "Gil Ficto" 9 307:60 308:60 4:50
moodle "Gil Ficto rascunho" 10 308:60 5:40 6:40 309:50
mkdir "moodle/Ivo Ficto_11_assignsubmission_file"
printf '%%PDF-1.4 cut short' >"moodle/Ivo Ficto_11_assignsubmission_file/essay.pdf"
id=$(pd check moodle --no-community --group "Eva Ficta,Gil Ficto" --drafts "Gil Ficto,Gil Ficto rascunho" \
	--exclude-source "thesis 5" --own "Gil Ficto=thesis 4" --json | jq -r .id)
# Only the window writes notes and excludes passages, so these go in as it would store them.
sqlite3 home/peerdetect.db "WITH first AS (
	SELECT json_object('submission', coalesce(s.value ->> 'id', s.value ->> 'name'), 'source', s.value ->> '\$.matches[0].source',
		'start', s.value ->> '\$.matches[0].passages[0].start') AS passage, s.value ->> 'name' AS name
	FROM check_evidence e, json_each(CAST(e.evidence AS TEXT), '\$.submissions') s WHERE e.id = '$id' AND s.value -> 'matches' NOTNULL)
	UPDATE checks SET rules = json_set(rules,
		'\$.notes', (SELECT json_group_array(json_object('passage', json(passage), 'text', 'Ask ' || name)) FROM first),
		'\$.excluded_passages', (SELECT json_group_array(json(passage)) FROM first WHERE name = 'Gil Ficto rascunho'),
		'\$.reviewed', (SELECT json_group_array(passage ->> 'submission') FROM first WHERE name = 'Eva Ficta')) WHERE id = '$id'"
pd history keep "$id" --class "Fictional class"
pd student erase "Rui Apagado" --yes
pd history show "$id" --json >"$stored/check-moodle.json"
pd check moodle/[A-G]* --no-community --json >"$stored/check-next-term.json"

pd library list --json >"$stored/library.json"
pd published --json >"$stored/published.json"
pd backup "$stored/backup.age"
(cd home && zip -qrX "$stored/home.zip" peerdetect.db config.json keys)
for printed in "$stored"/*.json; do
	jq -c . "$printed" >compact && cp compact "$printed"
done
