#!/usr/bin/env bash
# Usage: compare_test.sh TOUCHSTONE
# shellcheck source=setup.sh
source "$(dirname "$0")/setup.sh"

# becomes RESULT JQ_PROGRAM STATUS TEXT [OPTION...]
becomes() {
    edit "$1" "def scale(names; by): (.benchmarks[] | select(.run_name | test(names))).real_time *= by; $2"
    gives "$3" "$4" compare "results/$1.json" edited.json "${@:5}"
}

becomes bench . 0 'No regression.'
becomes bench 'scale("^tap/touchstone"; 1.25)' 1 '3 worse, 0 not judged' --out page
grep -qF '<h1 class="bad">Regression' page/comparison.html || die 'the page is not red'
becomes bench 'scale("^tap/touchstone"; 1.25)' 0 '0 worse' --tolerance 30
becomes bench 'scale("^tap/touchstone/10$"; 1.25)' 2 'this may be luck'
becomes bench 'scale("^tap/touchstone"; 0.6)' 0 '3 better'
becomes bench 'scale("."; 1.6)' 0 'allow for +60.0% in the floor'
becomes bench 'scale("."; 10)' 2 'the machines are too unlike'
becomes bench 'scale("classic"; 3)' 0 '0 worse'

# No large loss passes, in any benchmark alone.
for name in $(jq -r '.summary[] | select(.role == "engine").name' results/bench.json); do
    becomes bench "scale(\"^$name\$\"; 3)" 1 "Worst is $name, in time"
done
becomes bench '.summary[0].bytes_per_handler *= 100' 1 'in bytes a handler: 100×'
becomes bench '.summary[0].allocations_per_iteration = 1' 1 'in allocations: up from none'
becomes bench '.summary[0].latency.p99_ns *= 1000' 1 'in p99: 1,000×'
becomes stress '.latency_ns[] *= 1000' 1 'in latency p50: 1,000×'
becomes stress '.latency_ns.p99 *= 1000' 2 "try 'stress --against'"
becomes stress '.latency_ns.p99 *= 1000 | .floor_ns.p99 = .latency_ns.p99' 0 'the machine stalled'
becomes sweep '.results[0].sustained_samples_per_second /= 10' 1 'in samples: -90.0%'
becomes hyperfine . 0 'No regression'
becomes hyperfine '.results[0].median *= 3' 1 'Worst is start-up'

# Nor does what could not be judged.
becomes bench 'del(.summary[0])' 2 vanished
becomes bench '.summary[0].skipped = "too slow"' 2 'now skipped: too slow'
becomes bench '.summary[0].warm = false' 2 'never got warm'
becomes bench '.summary[0].warm = false | scale("^tap/touchstone/10$"; 10)' 1 '1 worse'
jq '.summary[0].core_round_trip_ns = 100' results/bench.json >near.json
edit bench '.summary[0].core_round_trip_ns = 500'
gives 2 'its two cores' compare near.json edited.json
becomes bench '.summary[0].error = "miscounted"' 1 'NOW FAILS: miscounted'
becomes bench '.benchmarks |= unique_by(.run_name)' 2 'fewer than three repetitions'
becomes bench '.summary |= map(select(.role != "floor"))' 2 'share no floor'
becomes bench '.summary |= map(select(.role != "engine"))' 2 'share no benchmark'
becomes bench '.context.interrupted = true' 2 'cannot support a pass'
becomes bench '.benchmarks[].time_unit = "us"' 2 'time_unit must be "ns"' --out page
grep -qF '>No verdict</h1>' page/comparison.html || die 'the earlier page is still there'
echo mine >page/comparison.md
becomes bench . 2 'will not replace page/comparison.md' --out page
gives 2 'is a bench result, but' compare results/{bench,stress}.json

violation='.violations = 1 | .violation = {rule: "removed", message: "called again"}'
becomes stress "$violation" 1 'NEW FAULT in touchstone: removed. called again'
gives 0 'Known fault in touchstone: removed' compare edited.json edited.json
gives 0 'No longer seen in touchstone: removed' compare edited.json results/stress.json
becomes sweep ".results[0] |= ($violation)" 1 'NEW FAULT in touchstone: removed'
becomes soak '.memory_flat = false' 1 'NEW FAULT in touchstone: memory'
becomes replay '.findings = [{rule: "paired", message: ""}]' 1 'NEW FAULT in touchstone: paired'
becomes fuzz-classic '.findings[0].rule = "crash"' 0 'Known fault in classic: crash'
jq '.engine = "mine"' results/fuzz-classic.json >results/fuzz.json
becomes fuzz '.findings = [] | .executions = 0' 2 'no input reached the engine'
becomes fuzz '.findings[0].rule = "crash"' 2 'Fault that OLD did not meet in mine: crash'
mv edited.json one.json
jq '.findings[0].explanation = "another"' one.json >other.json
gives 0 'Known fault in mine: crash' compare one.json one.json
gives 2 'missed it by chance' compare one.json other.json
jq '.findings = []' one.json >clean.json
gives 1 'NEW FAULT in mine: crash' compare clean.json one.json

# A run against an older build has its own verdict, whatever an earlier run met.
gate='.against = "old.so" | .known = [.findings[1] | .name = "crash-old"]'
becomes fuzz "$gate | .findings = []" 0 'Known fault in mine: crash-old'
gives 0 'mine showed nothing new' report edited.json
says 'In mine, crash-old is a known fault'
becomes fuzz "$gate | .findings = [] | .no_verdict = \"no luck\"" 2 'no luck'
becomes fuzz "$gate | .findings[0].name = \"crash-new\"" 1 'NEW FAULT in mine: crash-new'
says 'NEW FAULT in mine: paired'
gives 0 'against old.so: crash-new, paired' report edited.json
mv edited.json crashing.json

# Less work is no pass.
becomes sweep 'del(.results[0])' 2 'NEW lacks touchstone with'
becomes sweep '.results[0].skipped = "too slow"' 2 'NEW lacks touchstone with'
becomes sweep ".results[0] |= (.skipped = \"interrupted\" | $violation)" 1 'NEW FAULT'
becomes stress '.handlers = 10' 2 'its handlers differs'
becomes stress '.profile = "steady"' 2 'its profile differs'
becomes stress '.queue_capacity = 64 | .delivered -= 9 | .dropped = 9' 2 '64 queue_capacity, where'
becomes stress 'del(.latency_ns)' 2 'a result lacks this figure'
jq '.coalesce = false | .rules = "exact"' results/stress.json >exact.json
jq '.coalesce = true | .rules = "contract"' results/stress.json >lax.json
gives 2 'only one of them coalesced' compare exact.json lax.json
says 'not judged by the exact rules'
becomes hyperfine '.results[0].exit_codes = [0, 1]' 2 'start-up failed while it was timed'
jq '.results[0].command = "run/neoclassic/9"' results/hyperfine.json >named.json
jq '.results[0].median *= 3' named.json >slower.json
gives 1 'Worst is run/neoclassic/9' compare named.json slower.json
becomes stress '.seconds /= 10' 2 'seconds, where OLD has'
becomes stress '.allowed = ["order"]' 2 'NEW waives the rule order'
becomes stress '.events = 1000 | .judged_events = 13' 2 'most of its input was not judged'
becomes stress '.delivered -= 9 | .dropped = 9' 1 'NEW FAULT in touchstone: dropped'
becomes replay '.samples -= 1' 2 'samples, where OLD has'
becomes fuzz '.coverage.instrumented = false' 2 'was not instrumented'
becomes hyperfine 'del(.results[0])' 2 'NEW lacks the command start-up'

cp -r results later
gives 0 'No regression' compare results later
cp results/stress.json later/more.json
gives 0 'more.json: new' compare results later
cp crashing.json later/more.json
gives 1 'NEW FAULT in mine: crash' compare results later
rm later/{more,sweep}.json
gives 2 'sweep.json: vanished' compare results later
cp crashing.json later/fuzz.json
gives 1 'REGRESSION' compare results later
mkdir nothing
gives 2 'cannot support a verdict' compare results nothing
