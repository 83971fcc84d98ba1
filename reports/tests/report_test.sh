#!/usr/bin/env bash
# Usage: report_test.sh TOUCHSTONE
# shellcheck source=setup.sh
source "$(dirname "$0")/setup.sh"

# Stored results of every kind open, together and alone.
gives 0 'Page:    a/b/report.html' report results/*.json --out a/b
for result in results/*.json; do
    gives 0 '## Machine and commands' report "$result" --out -
done
grep -qF '| tap/touchstone/10000 | 28.2 ns |' a/b/report.md || die 'no goal table'
grep -qF 'Released under the MIT License' a/b/report.html || die "no notice for Chart.js"
edit hyperfine 'del(.context) | .results[0].stddev = null'
gives 0 '| start-up |' report edited.json --out -

# So do today's.
"$tool" bench --quick --filter '^tap/touchstone' --handlers 10 --json bench.json >/dev/null
"$tool" stress --grace 600 --seconds 0.05 --handlers 10 --json stress.json >/dev/null
gives 0 'touchstone broke no rule' report bench.json stress.json
"$tool" stress --grace 600 --profile scenes --seconds 0.05 --handlers 100 --json scenes.json >/dev/null
gives 0 '| Scene changes | Modals |' report scenes.json --out -

# The verdict.
gives 0 'All checks passed' report results/{stress,fuzz-classic}.json
edit stress '.waived = {rule: "order", message: ""}'
gives 0 'only until it broke the waived rule order' report edited.json
gives 0 'broke no rule' report "$tests"/../reference/*.json
gives 0 'Measurements only' report results/hyperfine.json
gives 0 'met 10 of 11 speed goals. Furthest off is queue-frame' report results/bench.json
edit fuzz-classic '.engine = "mine"'
gives 0 'Fail  mine failed in 109 fuzzed inputs: order, paired.' report edited.json
edit soak '.memory_flat = false | .stuck = 1'
gives 0 ': stuck, memory.' report edited.json
edit bench '.summary[0].error = "miscounted"'
gives 0 'Fail  tap/touchstone/10 failed: miscounted' report edited.json
edit bench '.summary[].spread = 0.3'
gives 0 'The machine was noisy' report edited.json
edit sweep '.interrupted = true'
gives 0 'Warn  edited.json is partial' report edited.json

# no_pass RESULT JQ_PROGRAM TEXT: the figures decide, whatever else the file says.
no_pass() {
    edit "$1" "$2"
    gives 0 "$3" report edited.json
    ! grep -qE 'All checks passed|broke no rule' out || die 'the page passes it'
}
no_pass stress '.delivered -= 30000 | .dropped = 30000' '30,000 dropped): dropped.'
no_pass stress '.delivered -= 1' ': counts.'
no_pass stress '.violation = {rule: "order", message: ""}' 'dropped): order.'
no_pass stress '.events = 10010 | .judged_events = 13' 'judged 13 of 10,010 events'
no_pass stress '.callbacks = 0' 'no handler heard any input'
no_pass stress '.interrupted = true' 'There is no verdict on touchstone'
no_pass fuzz-classic '.engine = "mine" | .findings = [] | .executions = 0' 'no input reached'
no_pass fuzz-classic '.engine = "mine" | .findings = [] | .cut_short = 100' 'judged 9 of 109'
no_pass replay '.violations = 1' 'Fail  touchstone failed in the recording'
no_pass replay '.waived = {rule: "order"}' 'does not say how much was judged'
no_pass sweep '.results[].waived = {rule: "order"}' 'until it broke the waived rule order'
no_pass sweep '.results[].skipped = "too slow"' 'nothing was measured'
no_pass bench '.goals |= map(.verdict = "met")' 'met 10 of 11 speed goals'
short_queue='.queue_capacity = 64 | .delivered -= 9 | .dropped = 9'
edit stress "$short_queue"
gives 0 'Warn  touchstone dropped samples' report edited.json
edit stress "$short_queue | .profile = \"overflow\""
gives 0 'All checks passed' report edited.json

# A rival's faults are its own.
edit fuzz-classic '.engine = "other"' && mv edited.json other.json
gives 0 'Fail  other failed' report results/bench.json other.json
edit bench '(.summary[] | select(.role == "floor")) += {role: "rival", engine: "other"}'
gives 0 'Note  other, run for comparison, showed bugs of its own' report edited.json other.json
! grep -q '^ *Fail' out || die "a rival's faults failed the report"

edit bench '.goals[0] |= (.value = 100.04 | .limit = 100 | .verdict = "missed") | .for_goals = true'
gives 0 'Warn  touchstone met 9 of 11' report edited.json
grep -qF '100.04 &#62; 100' report/report.html || die 'a miss looks like its limit'
gives 0 'Note  touchstone met 10 of 11' report results/bench.json
edit bench '.goals |= .[:2] | .goals[0] |= (del(.value) | .verdict = "unknown") | .for_goals = true'
gives 0 'Warn  touchstone has no figure for 1 more speed goal.' report edited.json

# Every workload's chart says what it shows.
"$tool" bench --list --filter /touchstone/ --handlers 10 | jq -R 'split("/")[0]' >names.json
jq --slurpfile names names.json '.summary = [.summary[0] + {workload: $names[]}]' results/bench.json >all.json
gives 0 Page: report all.json
! grep -B1 '^<p></p>' report/report.html || die 'a workload has no description'
edit bench '.summary[0].skipped = "too slow" | .summary[1].warm = false'
gives 0 Page: report edited.json
grep -q 'has no figure at 10: too slow.*to get warm' report/report.html || die 'a gap is unexplained'
cp results/stress.json again.json
gives 0 '| touchstone (again.json) |' report results/stress.json again.json --out -

# A fault's command works from another folder, with the scenario inside it or beside the result.
reproduces() {
    gives 0 Page: report "$1"
    jq -Rsr 'capture("any folder:</p><pre>(?<text>[^<]*)").text
        | gsub("&#(?<code>[0-9]+);"; [.code | tonumber] | implode)' report/report.html >command.sh
    exits 1 env -C / bash "$PWD/command.sh"
    says expected
}
reproduces results/fuzz-classic.json
for handlers in 20 2000; do
    exits 1 "$tool" stress -e classic --profile churn --handlers $handlers --seed 1 --seconds 0.2 --grace 600 \
        --json fault.json
    reproduces fault.json
done
grep -qF 'The last lines of its scenario' report/report.html || die 'a long scenario is not shown'
edit fuzz-classic '.findings[].scenario |= sub("Reproduce: touchstone"; "Reproduce: rm")'
gives 0 Page: report edited.json
! grep -qF 'any folder:</p>' report/report.html || die "a result chose the page's command"

# The export has medians alone.
gives 0 tap report --export github results/bench.json
holds 'length == 10 and .[0] == {name: "tap/touchstone/10", unit: "ns", value: 18.4586}'
gives 0 tap report --export bencher results/bench.json
holds 'length == 10 and .["tap/touchstone/10"] == [{measures: {latency: {value: 18.4586}}}]'
gives 0 tap report --export bencher-v0 results/bench.json
holds 'length == 10 and .["tap/touchstone/10"] == {latency: {value: 18.4586}}'
gives 2 'only results of bench' report --export github results/stress.json
gives 2 'repeats a benchmark' report --export bencher results/bench.json{,}
edit bench '.context.interrupted = true'
gives 2 'cannot be exported' report --export github edited.json

# A file as an editor saves it, or from a pipe.
"$tool" report results/stress.json --out - >clean.md
{ printf '\xef\xbb\xbf' && jq --tab . results/stress.json | sed 's/$/\r/'; } >stress.json
"$tool" report stress.json --out - | cmp - clean.md
gives 0 'All checks passed' report - <stress.json

# Bad input is refused by both commands, and the earlier page survives.
cp a/b/report.html earlier.html
refuses() {
    gives 2 "$1" report results/bench.json edited.json --out a/b
    gives 2 "$1" compare "results/${2:-bench}.json" edited.json
}
: >edited.json && refuses 'edited.json: the file is empty'
jq . results/bench.json | sed -n 1,20p >edited.json && refuses 'edited.json:21: not valid JSON: the file is cut off'
cat results/bench.json{,} >edited.json && refuses 'edited.json:2: not valid JSON: more text follows'
echo 'targeted a' >edited.json && refuses 'edited.json:1: not a result file'
echo '{"name": "left-pad"}' >edited.json && refuses 'not a result of touchstone'
edit bench '.context.format_version = 2' && refuses 'format version 2 is newer'
edit bench '.context.format = "touchstone-smell"' && refuses 'does not know'
edit bench 'del(.summary)' && refuses '.summary is missing'
edit bench '.summary[3].name = 7' && refuses '.summary[3].name must be a string'
edit stress '.violations = "0"' && refuses '.violations must be a number' stress
edit stress '.violations = -1' && refuses '.violations must not be negative' stress
rm edited.json && refuses 'edited.json: No such file'
cmp earlier.html a/b/report.html
gives 2 'Not a directory' report results/stress.json --out earlier.html/x
