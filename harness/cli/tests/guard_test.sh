#!/usr/bin/env bash
# Usage: guard_test.sh TOOL UNRULY_PLUG_IN
# shellcheck source=../../support/tests/common.sh
source "$(dirname "$0")/../../support/tests/common.sh"
plug_in=$2
printf 'targeted a\ntap 1 1 1\n' >"$scratch/a.scn"

run=(run -e "$plug_in" "$scratch/a.scn")
replay=(replay -e "$plug_in" "$root/harness/replay/tests/recordings/evemu/pinch.evemu")
stress=(stress -e "$plug_in" --handlers 20 --seconds 0.05 --seed 1)
bench=(bench -e "$plug_in" --quick --filter '^tap/' --handlers 10)

# ends_run MISDEED VERB, and so on: each says what the engine did, and where.
ends_run() {
    MISDEED=$1 expect 1 "a.scn:2: the engine $2" "${run[@]}"
    [[ $(<out) == 'a began 0@1,1' ]] || die 'the trace is not whole'
}
ends_replay() { MISDEED=$1 expect 1 "pinch.evemu:[0-9]+: the engine $2" "${replay[@]}"; }
ends_bench() { MISDEED=$1 expect 1 "tap/unruly/10: the engine $2" "${bench[@]}"; }
ends_stress() {
    MISDEED=$1 expect 1 "the engine $2" "${stress[@]}" --out "$1"
    grep -q '^ended' "$1"/*.scn || die 'the scenario lacks the last call'
}

# A hang takes seconds to prove, so they all go at once.
hangs=()
for command in run replay stress bench; do
    (mkdir $command && cd $command && "ends_$command" hang hung) &
    hangs+=($!)
done
for hang in "${hangs[@]}"; do
    wait "$hang"
done

for command in run replay stress bench; do
    "ends_$command" crash crashed
    "ends_$command" recursion crashed
    "ends_$command" exit 'exited with status 0'
done
MISDEED='exit' expect 1 'the engine exited with status 0' check-engine "$plug_in"
MISDEED=load expect 1 'the engine crashed' check-engine "$plug_in"

# Results have standard output to themselves.
only_json() {
    expect 0 "a plug-in's log" "$@"
    holds 'type == "object"'
}
expect 0 log "${replay[@]}" --json /dev/stdout
grep -q touchstone-replay out || die "/dev/stdout is not standard output"
only_json "${replay[@]}" --json -
only_json "${stress[@]}" --json -
only_json "${bench[@]}" --json -
expect 0 "a plug-in's log" "${run[@]}"
(($(wc -l <out) == 2)) || die 'the trace is not alone'
! grep -q 'handlers were left' err || die 'an engine with no destroy was not reset'

# After an interrupt, saving may take longer than a hang does.
mkfifo slow
: >out
"$tool" "${stress[@]}" --seconds 100 --json slow >out 2>err &
until [[ -s out ]]; do sleep 0.05; done
sleep 0.2
kill -TERM $!
sleep 3.5
kill -0 $! || die 'a slow save was cut short'
holds .interrupted slow
wait $! || die 'an interrupted run failed'

expect 0 '^Usage: touchstone COMMAND' help
expect 0 '[-]-check' help run
