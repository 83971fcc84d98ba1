#!/bin/sh
# Times `touchstone replay` on 100 MB of each form, made by repeating the tests' recordings.
# usage: time-readers.sh TOOL [RECORDING...]
set -eu
tool=$1
shift
samples=$(dirname "$0")/tests/recordings
if [ $# -eq 0 ]; then
    set -- "$samples/evemu/pinch.evemu" "$samples/evemu/anonymous-fingers.evemu" \
        "$samples/getevent/several-devices.txt" "$samples/getevent/three-lifts.txt"
fi
large=$(mktemp)
trap 'rm -f "$large"' EXIT

for sample in "$@"; do
    LC_ALL=C awk '{ text = text $0 "\n" }
        END { for (size = 0; size < 1e8; size += length(text)) printf "%s", text }' \
        "$sample" >"$large"
    LARGE=$large TOOL=$tool hyperfine --runs 3 --command-name "$(basename "$sample")" \
        "\"\$TOOL\" replay \"\$LARGE\""
done
