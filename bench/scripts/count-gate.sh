#!/usr/bin/env bash
# Usage: count-gate.sh [--accept]
# Fails if the release build's library does more work than the baseline in the tree records.
#
# Counts depend on the compiler, libc and Valgrind. So the stored ones can pass a change, but not
# fail it where it can be helped: then the library that they were taken from is built and counted
# here too.
set -euo pipefail
cd "$(dirname "$0")/../.."
tool=${TOUCHSTONE:-build/release/bin/touchstone}
baseline=bench/baseline/counts.json
out=build/counts
mkdir -p "$out"

# count NAME ENGINE
count() {
    local status=0
    "$tool" bench --count --engine "$2" --json "$out/$1.json" >"$out/$1.log" || status=$?
    ((status == 0)) || { cat "$out/$1.log" && exit "$status"; }
}

toolchain() {
    jq -r '"\(.compiler), \(.counter)"' "$1"
}

# Nothing if the history is missing, or if the baseline has been changed and not committed.
baseline_commit() {
    local commit
    commit=$(git log -1 --format=%h -- "$baseline" 2>/dev/null) || return 0
    # In a shallow clone, the oldest commit seems to have changed every file.
    if git diff --quiet HEAD -- "$baseline" && git cat-file -e "$commit^" 2>/dev/null; then
        echo "$commit"
    fi
}

# judge OLD NEW: prints all but the rows that are the same, which the page has.
judge() {
    "$tool" compare "$1" "$2" --out "$out" | grep -vE '%  same '
}

case ${1-} in
--accept)
    count now touchstone
    jq -r '"\(del(.summary) | tojson | .[:-1]),\"summary\":[",
           ([.summary[] | del(.profile) | tojson] | join(",\n")), "]}"' "$out/now.json" >"$baseline"
    echo "Accepted. Commit $baseline with the change."
    exit
    ;;
'') ;;
*) echo "usage: $0 [--accept]" >&2 && exit 2 ;;
esac

count now touchstone
status=0 commit=$(baseline_commit)
if [[ $(toolchain "$baseline") == "$(toolchain "$out/now.json")" && -z ${CFLAGS-} ]]; then
    judge "$baseline" "$out/now.json" >"$out/stored.log" 2>&1 || status=$?
    if ((status == 0)) || [[ -z $commit ]]; then
        cat "$out/stored.log"
        commit=
    else
        echo "The stored counts differ, so the library of their commit, $commit, is counted here."
    fi
else
    echo "Not compared with the stored counts, which are from $(toolchain "$baseline")."
    echo "This is $(toolchain "$out/now.json")${CFLAGS:+, with CFLAGS}."
    if [[ -z $commit ]]; then
        echo "NOTHING WAS COMPARED: this clone lacks the history from which to build their library."
        exit 77
    fi
    echo "Instead, the library of their commit, $commit, is counted here."
fi
if [[ -n $commit ]]; then
    bench/scripts/plug-in.sh "$out/old.so" "$commit"
    bench/scripts/plug-in.sh "$out/new.so"
    count old "$out/old.so"
    count new "$out/new.so"
    status=0
    judge "$out/old.json" "$out/new.json" || status=$?
fi
commit=$(baseline_commit)
if [[ -n $commit ]]; then
    dispatcher/tests/work/gate.sh "$commit" || status=$?
else
    echo "The work gate was not run: it needs the commit of the baseline."
fi
((status == 0)) || echo "If this change is meant, run: ./dev counts --accept"
exit "$status"
