#!/usr/bin/env bash
# Usage: count_test.sh TOUCHSTONE SLOWED_BUILDS UNRULY_PLUG_IN EXAMPLE_PLUG_IN
# shellcheck source=../../harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"
builds=$2 unruly=$3 example=$4
ulimit -c 0

# count STATUS NAME ENGINE [OPTION...]
count() { exits "$1" "$tool" bench --count --json "$2.json" -e "$3" -f '^tap/' -n 100 "${@:4}"; }

count 0 plain "$builds/plain.so" -n 1000
holds '.summary[0] | .instructions > 50 and .allocations_per_iteration == 0 and .bytes_per_handler > 0
       and (([.functions[].instructions] | add) / .instructions - 1 | fabs < 1e-6)' plain.json
holds 'all(.summary[0].functions[].name; test("widget_|run_taps|stopwatch") | not)' plain.json
grep -q '^fn=planted_slowdown' plain-profiles/callgrind.out.tap.library.100 || die 'no profile was kept'

# Neither the path, the environment nor the other benchmarks move a count.
cp "$builds/plain.so" a-build-under-quite-another-name.so
PADDING=$(printf '%999s' '') count 0 again ./a-build-under-quite-another-name.so
[[ $(jq -c '.summary[0].functions | map(.instructions)' plain.json again.json | uniq | wc -l) == 1 ]] ||
    die 'two counts differ'

count 0 reads "$builds/reads.so" -n 1000
expect 1 '^tap/library/100 .* WORSE .* instructions' compare plain.json reads.json --out page
matches '^tap/library/1000 .* same '
matches '^planted_slowdown +\+'
grep -q 'planted_slowdown' page/comparison.html || die 'the page names no function'
count 0 misses "$builds/misses.so"
expect 1 '^planted_slowdown .* cycles' compare again.json misses.json
matches '\+0.0%  same .* instructions'

# becomes JQ_PROGRAM STATUS PATTERN
becomes() {
    jq "$1" plain.json >edited.json
    expect "$2" "$3" compare plain.json edited.json
}
becomes '.summary[1].instructions *= 1.009' 0 'No regression'
becomes '.summary[1].instructions *= 1.01' 1 'Worst is tap/library/1000, in instructions: \+1.0%'
becomes '.summary[1].last_level_misses |= . * 1.1 + 0.02' 1 'WORSE .* last-level misses'
becomes '.summary[1].last_level_misses += 0.002' 0 'No regression'
becomes '.summary[1].bytes_per_handler += 0.1' 1 'WORSE .* bytes a handler'
becomes '.summary[1].allocations_per_iteration = 0.001' 1 'WORSE .* allocations'
becomes '.summary[0].instructions /= 3 | .summary[1].instructions *= 0.9' 1 'growth with N'
becomes '.summary[1] |= (.iterations = 128 | .first_instructions *= 9)' 1 'over the first iterations'
becomes 'del(.summary[1])' 2 vanished
becomes '.counter = "another"' 2 'Count both on one machine'
becomes '.seed = 2' 2 'The seeds differ'
becomes '.interrupted = true' 2 'cannot support a pass'
expect 0 '"name": ?"tap/library/100 instructions"' report --export github plain.json
expect 0 'Instructions against handlers' report plain.json --out -

# Built-in engines, and one with no allocator hooks.
exits 0 "$tool" bench --count -e touchstone -e classic -e "$example" -f '^churn/' -n 10 --json -
holds '[.summary[].engine] == ["touchstone", "classic", "example"] and all(.summary[]; .instructions > 50)'
holds '.summary[2] | .bytes_per_handler > 0 and .allocations_per_iteration > 0'

expect 2 'matches no benchmark' bench --count -f '^(captured-|pipeline|worst-)'
MISDEED=crash count 1 crashed "$unruly"
holds '.summary[0].error | contains("crashed")' crashed.json
mkdir foreign && echo mine >foreign/callgrind.out.tap.library.100
count 2 refused "$builds/plain.so" --out foreign
PATH=/nowhere count 2 lacking touchstone
says 'needs Valgrind'
