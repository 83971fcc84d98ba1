#!/usr/bin/env bash
# touchstone-gate.sh BASE HEAD OUT: builds the plug-ins of two checkouts, and judges HEAD's behaviour
# and counts of instructions by BASE's. It writes OUT/summary.md, OUT/junit.xml and
# OUT/comparison.html. The exit status is 0 for a pass, 1 if HEAD has a finding or is slower, and 2 if
# there is no verdict.
#
#   GATE_SECONDS    how long to fuzz (default: 60)
#   GATE_EXECUTIONS or for how many inputs, on one core and with one seed, so that a run repeats
#   GATE_ALLOW      findings to waive, with spaces between them
#   GATE_KNOWN      HEAD's folder of known findings, if it is there (default: fuzz/known)
#   GATE_RULES      exact or contract: also judge by those, which known broken rules need (optional)
#   GATE_SCENE      a scenario in HEAD to fuzz from (optional)
#   GATE_WORKLOADS  the benchmarks to compare, as for `touchstone bench --filter` (optional)
# shellcheck disable=SC2317 # `step` calls the functions
set -euo pipefail

if (($# != 3)); then
    echo "usage: $0 BASE HEAD OUT" >&2 && exit 2
fi
base=$1 head=$2
mkdir -p "$3"/{base,head}
out=$(realpath "$3")
reports=$(realpath "$(dirname "$0")")/touchstone-gate.jq
steps='[]'

build() {
    (cd "$base" && ci/build-plugins.sh "$out/base") && (cd "$head" && ci/build-plugins.sh "$out/head") ||
        return 2
}

behaviour() {
    local options=(--seconds "${GATE_SECONDS:-60}") known=$head/${GATE_KNOWN:-fuzz/known} name
    [[ -z ${GATE_EXECUTIONS-} ]] || options=(--executions "$GATE_EXECUTIONS" --seed 1 --jobs 1)
    for name in ${GATE_ALLOW-}; do
        options+=(--allow "$name")
    done
    [[ ! -d $known ]] || options+=(--known "$known")
    [[ -z ${GATE_RULES-} ]] || options+=(--rules "$GATE_RULES")
    [[ -z ${GATE_SCENE-} ]] || options+=(--scene "$head/$GATE_SCENE")
    touchstone fuzz --engine "$out/head/fuzz.so" --against "$out/base/fuzz.so" --out "$out/fuzz" \
        "${options[@]}"
}

speed() {
    local side
    for side in base head; do
        touchstone bench --engine "$out/$side/speed.so" --count --json "$out/speed-$side.json" \
            ${GATE_WORKLOADS:+--filter "$GATE_WORKLOADS"} >/dev/null ||
            [[ $? == 1 && $side == head ]] || return 2
    done
    # The page has the rows that are the same.
    touchstone compare "$out/speed-base.json" "$out/speed-head.json" --out "$out" | grep -v '%  same '
}

# step NAME: runs that function, and notes how it ended. Any status but 0 and 1 is no verdict.
step() {
    local status=0 started=$SECONDS
    echo "== $1"
    "$1" 2>&1 | tee "$out/$1.log" || status=$?
    steps=$(tail -n 60 "$out/$1.log" | cut -c 1-400 | jq -Rs --argjson steps "$steps" --arg name "$1" \
        --argjson status $((status > 1 ? 2 : status)) --argjson seconds $((SECONDS - started)) \
        '$steps + [{name: $name, status: $status, seconds: $seconds, output: .}]')
    return "$status"
}

# report FORMAT: the fuzz result counts only if this run has made it.
report() {
    local result=$out/fuzz/fuzz.json
    [[ -f $result && $fuzzed == true ]] || result=/dev/null
    jq -r --arg format "$1" --slurpfile results "$result" -f "$reports" <<<"$steps"
}

fuzzed=false
if step build; then
    fuzzed=true
    step behaviour || true
    step speed || true
fi
report junit >"$out/junit.xml"
report markdown | tee -a "${GITHUB_STEP_SUMMARY:-/dev/null}" >"$out/summary.md"
exit "$(report status)"
