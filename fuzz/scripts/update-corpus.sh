#!/usr/bin/env bash
# update-corpus.sh [TARGET...]: replaces a stored corpus with a small set that reaches every edge
# that it, or what all.sh has found since, reaches.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=fuzz/scripts/common.sh
source fuzz/scripts/common.sh

(($#)) || set -- dispatch queue scenario recording
for target; do
    stored=fuzz/corpus/$target
    merged=build/fuzz/$target-merged
    rm -rf "$merged"
    mkdir -p "$merged" "build/fuzz/$target"
    # The queue's inputs are so small that it can keep one for each count of each edge.
    [[ $target == queue ]] && counters=1 || counters=0
    "$PROGRAMS/fuzz_$target" -set_cover_merge=1 -use_counters="$counters" -max_len=$MAX_LENGTH \
        -artifact_prefix="$merged-" "$merged" "$stored" "build/fuzz/$target" 2>"$merged.log"
    rm -r "$stored"
    mv "$merged" "$stored"
    echo "$stored: $(find "$stored" -type f | wc -l) inputs, $(cat "$stored"/* | wc -c) bytes"
done
