#!/usr/bin/env bash
# Usage: release_test.sh TOUCHSTONE COMMIT LIBRARY REPLAYERS
# What users stored and wrote with a release still works. REPLAYERS holds replay_TARGET.
# shellcheck source=../../harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"
# shellcheck source=../skip.sh
source "$root/scripts/skip.sh"
commit=$2 library=$3 replayers=$4

git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null ||
    skip "the test of release $commit" "a clone that has that commit"
mkdir old && git -C "$root" archive "$commit" | tar -xm -C old
headers=(-I "$root/dispatcher/include" -I "$root/harness/engine/include")

scenarios_give_their_traces() {
    local trace
    for trace in old/harness/scenario/tests/*/*.trace; do
        exits 0 "$tool" run --check "${trace%.*}.scn"
        diff "$trace" out || die "${trace%.*}.scn gives another trace"
    done
}

corpora_replay() {
    local target
    for target in dispatch queue recording scenario; do
        exits 0 "$replayers/replay_$target" "old/fuzz/corpus/$target"
    done
    # A fuzz target passes over what it cannot read, so the reader is asked as well.
    for scenario in old/fuzz/corpus/{dispatch,regressions}/*; do
        exits 0 "$tool" run --check "$scenario"
    done
}

results_open_whole() {
    local result name
    for result in old/reports/{reference,tests/results}/*.json; do
        exits 0 "$tool" report "$result" --out page
        while read -r name; do
            grep -qF -- "$name" page/*.html || die "the page of $result lacks $name"
        done < <(jq -r '[(.summary[]? | select(.role == "engine").workload), .engine, .results[]?.engine, .findings[]?.rule,
                         .violation.rule] | unique[] | strings' "$result")
    done
    exits 0 "$tool" report old/reports/reference/*.json --out page
    exits 0 "$tool" compare old/reports/reference/fuzz{,}.json
}

documented_programs_run() {
    exits 0 env PAGES_OF="$PWD/old" "$root/docs/tests/examples.sh" "$tool" "$library" "$CC"
    exits 0 "$CC" -std=gnu11 "${headers[@]}" old/dispatcher/examples/input_thread.c "$library" \
        -pthread -lm -o input_thread
    exits 0 ./input_thread
    if pkg-config --exists sdl2; then
        read -ra sdl < <(pkg-config --cflags --libs sdl2)
        exits 0 "$CC" "${headers[@]}" old/dispatcher/examples/sdl/list.c "$library" -lSDL2_test \
            "${sdl[@]}" -lm -o list
    fi
}

the_example_plug_in_works() {
    exits 0 "$CXX" -std=c++17 -shared -fPIC "${headers[@]}" old/harness/engine/example/*.cpp \
        -o example.so
    exits 0 "$tool" check-engine ./example.so
    exits 0 "$tool" stress --engine ./example.so --handlers 50 --seconds 0.05 --grace 600
}

scenarios_give_their_traces
corpora_replay
results_open_whole
documented_programs_run
the_example_plug_in_works
