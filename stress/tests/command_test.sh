#!/usr/bin/env bash
# shellcheck disable=SC2016 # jq has variables too
# Usage: command_test.sh TOUCHSTONE EXAMPLE_PLUG_IN UNRULY_PLUG_IN
# shellcheck source=../../harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"
plug_in=$2 unruly=$3

# gives STATUS JQ_CONDITION OPTION...: however slow the machine, the whole stream is delivered.
gives() {
    expected=$1
    condition=$2
    shift 2
    exits "$expected" "$tool" stress --seed 1 --grace 600 --json - "$@"
    holds "$condition"
}

# refuses MESSAGE OPTION...
refuses() {
    message=$1
    shift
    exits 2 "$tool" stress "$@"
    says "$message"
}

# The defaults.
gives 0 '.format == "touchstone-stress" and .handlers == 10000 and .rate_hz == 8000
    and .fingers == 10 and .queue_capacity >= 110000 and .changes > 0 and .violations == 0
    and .produced >= 8000 and .delivered == .produced and .coalesced + .dropped == 0
    and all(.latency_ns, .floor_ns; 0 < .p50 and .p50 <= .p99 and .p99 <= .p999 and .p999 <= .max)
    and .latency_curve[-1] == {percentile: 100, ns: .latency_ns.max}' --seconds 0.1
mv out stress.json
grep -q 'seed 1:' err || die "the seed is not shown"

# One core is enough, paced or not, pinned or not.
core=$(taskset -cp $$ | sed 's/.*[ ,-]//')
for pace in --rate=8000 --rate=0 --pin; do
    exits 0 taskset -c "$core" "$tool" stress "$pace" --handlers 100 --seconds 0.1 --grace 600 \
        --json -
    holds '.delivered == .produced and .judged_events == .events and .callbacks > 0'
done

# A singleton plug-in with no features, which needs its cancels spelled out.
gives 0 '.gaps > 0 and .changes > 0' -e "$plug_in" --profile overflow --handlers 50 --seconds 0.1

# An engine that cannot keep up fails, unless the queue was made too short for the load.
# This one sleeps for 20 ms in each of 800 events.
overload=(--engine "$unruly" --handlers 10 --seconds 0.1 --grace 1)
MISDEED=slow gives 1 '.dropped > 0 and .violations == 0' "${overload[@]}"
says 'unruly fell behind'
MISDEED=slow gives 0 '.dropped > 0' "${overload[@]}" --queue 64

# classic is sound on calm input, and its faults under churn come back on one thread.
gives 0 '.violations == 0' --engine classic --profile steady --handlers 100 --seconds 0.05
gives 1 '.violations == 1' --engine classic --profile churn --handlers 20 --seconds 0.05 --out a/b
rule=$(jq -r .violation.rule out)
scenario=$(jq -r .violation.scenario out)
exits 1 "$tool" run --check --engine classic "$scenario"
grep -q "$rule" err out || die "the scenario does not break $rule"
exits 0 "$tool" run --check "$scenario"

# A waived fault is reported, and is no failure. Waiving another rule changes nothing.
exits 0 "$tool" run --allow "$rule" --engine classic "$scenario"
grep -q waived out || die "run does not say that the fault is waived"
exits 1 "$tool" run --allow steal --engine classic "$scenario"
gives 0 ".violations == 0 and .waived.rule == \"$rule\" and .allowed == [\"$rule\"]" \
    --engine classic --profile churn --handlers 20 --seconds 0.05 --allow "$rule"
gives 1 '.violations == 1' -e classic --profile churn --handlers 20 --seconds 0.05 --allow steal
refuses "no rule is called 'speed'" --allow speed

# A tap of 20 ms, looped at ten times its pace.
cat >tap.txt <<'END'
[ 1.000000] /dev/input/event1: 0003 0039 00000001
[ 1.000000] /dev/input/event1: 0003 0035 00000010
[ 1.000000] /dev/input/event1: 0003 0036 00000020
[ 1.000000] /dev/input/event1: 0000 0000 00000000
[ 1.020000] /dev/input/event1: 0003 0039 ffffffff
[ 1.020000] /dev/input/event1: 0000 0000 00000000
END
gives 0 '.source == "tap.txt" and .delivered > 20 and .delivered < 110' \
    --recording tap.txt --speed 10 --handlers 10 --seconds 0.1

# A pen's details and hovers reach an engine that takes them, and the others get its points.
pen=(--recording "$root/harness/replay/tests/recordings/libinput/panel-and-pen.yml" --speed 10)
gives 0 '.judged_events == .events' "${pen[@]}" --profile scenes --handlers 100 --seconds 0.1
with_hovers=$(jq .produced out)
gives 0 ".produced < $with_hovers" "${pen[@]}" --engine "$plug_in" --handlers 10 --seconds 0.1

exits 0 "$tool" stress --sweep --handlers 10 --seconds 0.5 --seed 1 --json -
holds '.format == "touchstone-sweep" and (.results | length == 2) and all(.results[];
    .peak_samples_per_second > 0 and (.load | length == 10 and . == sort_by(.rate_hz))
    and .sustained_rate_hz == ([0, (.load[] | select(.shed_fraction <= 0.001).rate_hz)] | max))'
mv out sweep.json

# An interrupted soak keeps its results. The plan is printed once signals are caught.
: >err
"$tool" stress --soak --handlers 10 --json - >out 2>err &
until [ -s err ]; do sleep 0.05; done
kill -TERM $!
ends 2 $!
holds '.format == "touchstone-soak" and .interrupted and .seconds < 600
    and .memory[0].resident_bytes > .memory[0].engine_bytes and .memory[0].engine_bytes > 0'
mv out soak.json
exits 0 "$tool" report stress.json sweep.json soak.json --out page

# One reading of memory shows no trend.
gives 2 'has("memory_flat") | not' --soak --handlers 10 --seconds 0.05
says 'too short to judge its memory'
mv out soak.json
expect 2 'too short to judge its memory' compare soak.json soak.json

exits 0 "$tool" stress --list-profiles
grep -q '^game-loop ' out || die "a profile is not listed"

refuses 'classic would take over 20 s to add 1000000 handlers' -e classic --handlers 1e6
refuses '--handlers must be from 1 to 1000000' --handlers 0
refuses "--handlers must be a whole number, not '10k'" --handlers 10k
refuses '--fingers must be from 1 to 64' --fingers 65
refuses '--seconds must be from' --seconds nan
refuses '--rate must be from' --rate -1
refuses "no profile 'calm'" --profile calm
refuses 'only --sweep takes more than one' -e classic -e touchstone
refuses 'a sweep chooses its own rates' --sweep --rate 100
refuses '--speed needs --recording' --speed 2
refuses 'is a singleton' --engine "$plug_in" --profile pairs
refuses 'classic has no nodes' --engine classic --profile scenes
refuses 'missing.so' --engine ./missing.so
refuses 'missing.txt' --recording missing.txt
refuses 'missing/result.json' --json missing/result.json
refuses "cannot save files in 'tap.txt': Not a directory" --out tap.txt
refuses 'Not a directory' --out tap.txt/deeper
refuses 'too many arguments' extra

# A trace has each event's stages and callbacks, and on each track its slices nest.
exits 0 "$tool" stress --handlers 50 --seconds 0.05 --pairs 2 --grace 600 --trace slow.trace \
    --json traced.json
matches '^h[0-9]+ of pair [12] '
holds '.slowest_handlers | length == 5 and .[0].max_ns >= .[4].max_ns' traced.json
holds '[.traceEvents[] | select(.ph == "X") | .start = (.ts * 1000 | round) | .stop = .start + (.dur * 1000 | round)]
    | any(.cat == "callback") and (group_by(.tid) | length > 4 and all(
        .[0] as $event | .[3] as $dispatch | map(.name)[1:4] == ["producer lateness", "queue wait", "dispatch"]
        and $event.start == .[1].start and .[2].stop == $dispatch.start and $dispatch.stop == $event.stop
        and all(.[4:][]; .start >= $dispatch.start and .stop <= $dispatch.stop)))' slow.trace
expect 0 '^\| h[0-9]+ of pair' report traced.json --out -
expect 2 'it is not a trace' stress --seconds 0.01 --trace traced.json
