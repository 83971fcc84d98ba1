#!/usr/bin/env bash
# Usage: guard_test.sh TOOL UNRULY_PLUG_IN GROUP
# shellcheck source=../../support/tests/common.sh
source "$(dirname "$0")/../../support/tests/common.sh"
plug_in=$2
ulimit -c 0
printf 'targeted a\ntap 1 1 1\n' >"$scratch/a.scn"

run=(run -e "$plug_in" "$scratch/a.scn")
replay=(replay -e "$plug_in" "$root/harness/replay/tests/recordings/evemu/pinch.evemu")
stress=(stress -e "$plug_in" --handlers 20 --seconds 0.05 --grace 600 --seed 1)
bench=(bench -e "$plug_in" --quick --filter '^tap/' --handlers 10)

# ends_run MISDEED CAUSE VERB, and so on: each says what the engine did and where, and so does its
# result.
ends_run() {
    MISDEED=$1 expect 1 "a.scn:2: the engine $3" "${run[@]}"
    [[ $(<out) == 'a began 0@1,1' ]] || die 'the trace is not whole'
}
ends_with_result() {
    MISDEED=$1 expect 1 "$3" "${@:4}" --json "$4.json"
    holds ".engine == \"unruly\" and .findings[0].rule == \"$2\" and .unfinished" "$4.json"
}
ends_replay() { ends_with_result "$1" "$2" "pinch.evemu:[0-9]+: the engine $3" "${replay[@]}"; }
ends_bench() { ends_with_result "$1" "$2" "tap/unruly/10: the engine $3" "${bench[@]}"; }
ends_stress() {
    ends_with_result "$1" "$2" "the engine $3" "${stress[@]}" --out "$1"
    case $1 in
    _exit | kill | deaf-sleep) ;;
    *) grep -q '^ended' "$(jq -r '.findings[0].file' stress.json)" || die 'no last call' ;;
    esac
}

# at_once COMMAND...: each is a line of shell, and gets a directory.
at_once() {
    local line job jobs=()
    for line in "$@"; do
        (cd "$(mktemp -d -p .)" && eval "$line") &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job"
    done
}

only_json() {
    expect "$1" "a plug-in's log" "${@:2}" --json -
    holds 'type == "object"'
    (($(jq -s length out) == 1)) || die 'there is more than one result'
}

endings() {
    for command in run replay stress bench; do
        "ends_$command" crash crash crashed
        "ends_$command" recursion crash crashed
        "ends_$command" kill crash 'crashed \(Killed\)'
        "ends_$command" exit exit 'exited with status 0'
        "ends_$command" _exit exit 'exited with status 0'
    done
    MISDEED='_exit' expect 1 'the engine exited with status 0' check-engine "$plug_in"
    MISDEED=load expect 1 'the engine crashed' check-engine "$plug_in"
    ends_with_result unload crash 'crashed .* as the process ended' "${replay[@]}"
    MISDEED=load expect 1 'the engine crashed' "${stress[@]}" --json stress.json
    holds '.findings[0].rule == "crash"' stress.json

    # A thread that starts on loading is there in every process that calls the engine.
    MISDEED=thread expect 0 '^order +kept' check-engine "$plug_in"
    MISDEED=thread-crash expect 1 'the engine crashed' "${run[@]}"

    # A trace longer than its buffer has each line once.
    printf 'targeted a\nbegan 1 1 1\nrepeat 20000 step 1 1 moved 1 2 2\nended 1 1 1\n' >long.scn
    "$tool" run long.scn | head -n -1 >expected
    MISDEED='kill' exits 1 "$tool" run -e "$plug_in" long.scn
    cmp out expected

    # Results have standard output to themselves.
    expect 0 log "${replay[@]}" --json /dev/stdout
    grep -q touchstone-replay out || die "/dev/stdout is not standard output"
    only_json 0 "${replay[@]}"
    only_json 0 "${stress[@]}"
    only_json 0 "${bench[@]}"
    MISDEED=crash only_json 1 "${bench[@]}"
    MISDEED=unload only_json 1 "${replay[@]}"
    expect 0 "a plug-in's log" "${run[@]}"
    (($(wc -l <out) == 2)) || die 'the trace is not alone'
    ! grep -q 'handlers were left' err || die 'an engine with no destroy was not reset'

    expect 0 '^Usage: touchstone COMMAND' help
    expect 0 '[-]-check' help run
    TOUCHSTONE_HANG_SECONDS=soon expect 2 'must be a number' "${run[@]}"
}

hangs() {
    export TOUCHSTONE_HANG_SECONDS=0.5
    at_once ends_{run,replay,stress,bench}' '{spin,deaf-sleep}' hang hung' \
        'ends_stress call-for-ever hang hung'
}

endless_taps() { printf 'repeat 10000000 tap 1 1 1\n%.0s' {1..1000}; }

outlasts_slow_steps() {
    printf 'targeted a\nrepeat 50 tap 1 1 1\n' >slow.scn
    MISDEED=slow exits 0 "$tool" run -e "$plug_in" slow.scn
}
outlasts_a_pager() {
    printf 'repeat 20000 targeted a\ntap 1 1 1\n' >wide.scn
    "$tool" run wide.scn | { sleep 2 && cat >out; }
}
outlasts_a_stop() {
    { echo 'targeted a' && endless_taps; } >endless.scn
    "$tool" run -q endless.scn >out 2>err &
    local command
    command=$(started $!)
    sleep 0.3 && kill -STOP "$command" && sleep 2 && kill -CONT "$command"
    interrupt $! 2
}
starts_slowly() { MISDEED=slow-start exits 0 "$tool" "$@"; }

patience() {
    export TOUCHSTONE_HANG_SECONDS=1
    # shellcheck disable=SC2016
    at_once outlasts_{slow_steps,a_pager,a_stop} 'starts_slowly "${'{run,replay,stress}'[@]}"'
}

signals() {
    # A check that never reached its broken rule is no pass.
    { printf 'targeted a\ntargeted b\n' && endless_taps; } >late.scn
    printf 'on b began remove a\ntap 1 1 1\n' >>late.scn
    "$tool" run --check -q -e classic late.scn >out 2>err &
    interrupt $! 2
    says 'the rest was not run'

    # After an interrupt, a hang is named sooner.
    : >err
    MISDEED=spin TOUCHSTONE_HANG_SECONDS=1000 "$tool" "${run[@]}" >out 2>err &
    until [[ -s err ]]; do sleep 0.05; done
    interrupt $! 1
    says 'within 3 s'

    # Saving may take longer than a hang does.
    mkfifo slow
    TOUCHSTONE_HANG_SECONDS=1 "$tool" "${stress[@]}" --seconds 100 --json slow >out 2>err &
    started $! >/dev/null
    sleep 0.2 && kill -TERM $! && sleep 2
    holds .interrupted slow
    ends 2 $!

    # A second signal ends it at once.
    "$tool" "${stress[@]}" --json slow >out 2>err &
    started $! >/dev/null
    while kill -TERM $! 2>/dev/null; do sleep 0.1; done
    ends 143 $!

    # A supervisor that is killed takes its command along, and leaves no earlier pass.
    exits 0 "$tool" "${stress[@]}" --json result.json
    "$tool" "${stress[@]}" --seconds 100 --json result.json >out 2>err &
    command=$(started $!)
    kill -KILL $!
    while grep -qsE '^State:.[RS]' "/proc/$command/status"; do sleep 0.05; done
    holds '.unfinished and (has("violations") | not) and .earlier.violations == 0' result.json
}

"$3"
