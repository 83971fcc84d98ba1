#!/usr/bin/env bash
# Usage: against_test.sh TOUCHSTONE SLOWED_BUILDS UNRULY_PLUG_IN EXAMPLE_PLUG_IN
# The slow build is many times slower, and the tolerance wide, so that load cannot change a verdict.
# shellcheck source=../../harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"
plain=$2/plain.so slow=$2/gross.so unruly=$3 example=$4
ulimit -c 0

# against STATUS PATTERN NEW OLD [OPTION...]
against() {
    expect "$1" "$2" bench -e "$3" --against "$4" -f '^tap/' -n 100 --tolerance 200 --json result.json "${@:5}"
}
page_says() { grep -qF "$1" comparison/comparison.html || die "the page does not say '$1'"; }

# Both builds have one name, and the same symbols.
against 1 '^tap/library/100 .* WORSE' "$slow" "$plain" -n 10
holds '[.changes[] | [.n, .verdict]] == [[100, "worse"], [10, "same"]] and .changes[0].rounds >= 7' result.json
page_says '<h1 class="bad">Regression'
expect 0 'Fail +1 worse' report result.json
expect 1 REGRESSION compare result.json result.json
against 0 '^tap/library/100 +-[0-9]' "$plain" "$slow"
page_says '<h1 class="good">No regression'
# Most turns escape its stalls. Under a sanitizer, a round ends before the first.
grep -q sanitized result.json || against 1 '^tap/library/100 .* WORSE' "$2/rare.so" "$plain"
against 0 'No regression' "$unruly" "$unruly" # a singleton
against 0 '^queue-frame/library/4096 .* (same|better)' "$plain" touchstone -f '^queue-frame/' --tolerance 1000

against 2 'NEW skipped it: the engine has no bounds' "$example" touchstone -f '^moving/'
against 2 'Nothing could be judged' touchstone "$example" -f '^moving/'
MISDEED=crash against 1 'NEW FAILS: .*the engine crashed' "$unruly" touchstone
holds '.changes[0].new_error' result.json
MISDEED=spin TOUCHSTONE_HANG_SECONDS=0.3 against 1 'NEW FAILS: .*the engine hung' "$unruly" touchstone
MISDEED=deaf against 1 'NEW FAILS: expected' "$unruly" touchstone
MISDEED=crash against 2 'OLD fails: .*the engine crashed' touchstone "$unruly"
against 0 'No regression' touchstone touchstone
against 2 'missing.so' touchstone ./missing.so
page_says 'No verdict'
against 2 'matches no benchmark' touchstone classic -f nothing
against 2 'takes one --engine' touchstone classic -e classic
cp "$plain" old.so
against 2 'it is also the input' touchstone old.so --json old.so
expect 2 'must be a plain file' bench --against classic --scenario -

"$tool" bench --against classic --json result.json >out 2>err &
interrupt $! 2
holds '.interrupted' result.json

# stress STATUS PATTERN NEW OLD [OPTION...]
stress() {
    expect "$1" "$2" stress -e "$3" --against "$4" --handlers 1 --seconds 0.05 --grace 600 \
        --json stress.json "${@:5}"
}
# Each event sleeps for 20 ms. Load decides which figure is sure first, and that ends the run.
MISDEED=slow stress 1 REGRESSION "$unruly" touchstone --rate 40
holds '.changes[] | select(.name == "dispatch p50") | .ratio > 10 and (.verdict | IN("worse", "unclear"))' \
    stress.json
MISDEED=deaf stress 1 'NEW FAULT in unruly' "$unruly" touchstone
page_says 'To see it again'
MISDEED=crash stress 1 'NEW FAILS: .*crashed.*the scenario is' "$unruly" touchstone
MISDEED=crash stress 2 'OLD fails' touchstone "$unruly"
