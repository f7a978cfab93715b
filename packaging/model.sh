#!/bin/sh
# model.sh PROGRAM FOLDER puts the language model and its licence in FOLDER. PROGRAM fetches the
# model if it must. Under sudo it does so as the user, whose cache may have it already.
set -eu
program=$1 folder=$2
if [ "$(id -u)" = 0 ] && [ -n "${SUDO_USER:-}" ]; then
	set -- sudo -H -u "$SUDO_USER" --preserve-env=PEERDETECT_MODEL,HF_ENDPOINT,HTTPS_PROXY,https_proxy "$program"
else
	set -- "$program"
fi
"$@" model install
model=$("$@" model status | sed -n 's/^  file: \(.*\) (.*)$/\1/p')
mkdir -p "$folder"
install -m 644 "$model" "$(dirname "$0")/MODEL-LICENSE" "$folder"
