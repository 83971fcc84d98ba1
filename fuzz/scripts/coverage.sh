#!/usr/bin/env bash
# Shows how much of the library the stored corpus reaches, and fails below the goals. The lines that
# it misses are marked in build/fuzz-coverage/library.txt.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=fuzz/scripts/common.sh
source fuzz/scripts/common.sh

line_goal=95
branch_goal=90
out=build/fuzz-coverage

build_targets "$out" '' '-O1 -fprofile-instr-generate -fcoverage-mapping' "${LIBRARY_TARGETS[@]}"
rm -f "$out"/*.profraw
objects=()
for target in "${LIBRARY_TARGETS[@]}"; do
    mapfile -t seeds < <(seed_directories "$target")
    LLVM_PROFILE_FILE=$out/$target.profraw "$out/fuzz_$target" -runs=0 -artifact_prefix="$out/" \
        "${seeds[@]}" 2>"$out/$target.log" || { cat "$out/$target.log" >&2 && exit 1; }
    objects+=(-object "$out/fuzz_$target")
done
llvm-profdata merge -o "$out/corpus.profdata" "$out"/*.profraw

# The build names sources by way of its own folder. Unless that is undone, every file is counted.
view=("${objects[@]:1}" -instr-profile "$out/corpus.profdata" "-path-equivalence=$PWD/$out/../..,$PWD"
    dispatcher/src)
llvm-cov show -show-branches=count "${view[@]}" >"$out/library.txt"
llvm-cov report -show-region-summary=false "${view[@]}" |
    awk -v lines=$line_goal -v branches=$branch_goal '
        NR == 1 { printf "%-24s %16s %16s\n", "", "lines", "branches" }
        $2 ~ /^[0-9]+$/ && $5 > 0 { printf "%-24s %8s of %4d %8s of %4d\n", $1, $7, $5, $10, $8 }
        $1 == "TOTAL" { met = $7 + 0 >= lines && $10 + 0 >= branches }
        END {
            printf "Goal: %d%% of lines and %d%% of branches: %s\n", lines, branches, met ? "met" : "MISSED"
            exit !met
        }'
