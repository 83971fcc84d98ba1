#!/usr/bin/env bash
# all.sh SECONDS [NAME...]: runs the fuzz targets side by side, each from its seeds and what earlier
# runs found. NAME is a target, or pipeline-tsan. Logs, findings and new inputs go to build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=fuzz/scripts/common.sh
source fuzz/scripts/common.sh

if [[ ! ${1-} =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SECONDS [NAME...]" >&2 && exit 2
fi
seconds=$1
shift
(($#)) || set -- "${TARGETS[@]}" pipeline-tsan
out=build/fuzz

program_of() {
    if [[ $1 == pipeline-tsan ]]; then echo build/fuzz-tsan/fuzz_pipeline; else echo "$PROGRAMS/fuzz_$1"; fi
}

for name; do
    if [[ $name == pipeline-tsan ]]; then
        build_targets build/fuzz-tsan thread -O1 pipeline
    elif [[ ! -x $(program_of "$name") ]]; then
        echo "$(program_of "$name") is missing: build the release preset, with clang installed" >&2
        exit 2
    fi
done

declare -A pids
trap 'kill "${pids[@]}" 2>/dev/null || true' INT TERM
for name; do
    mapfile -t seeds < <(seed_directories "${name%-tsan}")
    dictionary=$(dictionary_of "${name%-tsan}") || true
    mkdir -p "$out/$name"
    TSAN_OPTIONS=halt_on_error=1 "$(program_of "$name")" -max_total_time="$seconds" \
        -max_len=$MAX_LENGTH -timeout=25 -entropic_scale_per_exec_time=1 -print_final_stats=1 \
        -print_funcs=0 ${dictionary:+"-dict=$dictionary"} -artifact_prefix="$out/$name-" \
        "$out/$name" "${seeds[@]}" >"$out/$name.log" 2>&1 &
    pids[$name]=$!
done

status=0
printf '%-14s %12s %10s %11s  %s\n' target executions 'a second' seed verdict
for name; do
    verdict='no finding'
    wait "${pids[$name]}" || { verdict="FAILED: see $out/$name.log" && status=1; }
    awk -v name="$name" -v verdict="$verdict" '
        /^INFO: Seed:/ { seed = $3 }
        /^stat::number_of_executed_units/ { executions = $2 }
        /^stat::average_exec_per_sec/ { rate = $2 }
        END { printf "%-14s %12d %10d %11s  %s\n", name, executions, rate, seed, verdict }
    ' "$out/$name.log"
done
exit "$status"
