#!/usr/bin/env bash
# Usage: shrink_command_test.sh TOUCHSTONE UNRULY_PLUG_IN. A long capture, through each command.
plugin=$(realpath "$2")
# shellcheck source=../../harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"

# Among 3,000 taps, one makes a button remove itself.
awk 'BEGIN {
    print "capture\nsnapshot begin\nrepeat 100 step 10 10 targeted key swallow rect 0 0 10 10"
    print "standard map\nsnapshot end"
    for (i = 0; i < 3000; i++) {
        print "clock " 50000 * i "\nbegan " i, i * 7 % 100, i % 90
        if (i == 2000) print "during key.20 began remove key.20"
        print "clock " 50000 * i + 20000 "\nended " i, i * 7 % 100, i % 90
    }
}' >long.scn

commands() { grep -vc '^#' "$1"; }

expect 0 '^Shrank 12005 commands to [345] in' shrink long.scn --engine classic --out rule.scn
expect 1 "broken rule 'swallow'" run rule.scn --engine classic --check
expect 0 '^Shrank' shrink long.scn --shows 'map began' --shows 'map ended' --out rule.scn
expect 0 '^map ended' run rule.scn
(($(commands rule.scn) == 3)) || die "the trace's texts need three commands"
# shellcheck disable=SC2016
expect 0 'the test exits with status 3' shrink long.scn \
    --test 'grep -q "^began 17 " "$1" && grep -q ^ended "$1" && exit 3; exit 0'
(($(commands out) == 2)) || die 'the test needs two commands'
printf 'targeted a\ntargeted b\nbegan 1 5 5\nmoved 1 6 6\nended 1 7 7\ntap 2 8 8\n' >crash.scn
MISDEED=crash expect 0 'ends in a crash \(' shrink crash.scn --engine "$plugin"
(($(commands out) <= 3)) || die 'the crash needs three commands at most'

expect 2 'long.scn: the engine breaks no rule' shrink long.scn
expect 2 'does not show' shrink long.scn --shows nobody
expect 2 'the test passes' shrink long.scn --test true
expect 2 'even with an empty scenario' shrink crash.scn --test false
expect 2 'could not be run' shrink crash.scn --test ./missing
expect 2 'missing.so' shrink crash.scn --engine ./missing.so
expect 2 'will not' shrink long.scn --engine classic --out crash.scn
# shellcheck disable=SC2016
expect 0 'stopped before the end' shrink long.scn --seconds 0.1 --test 'sleep 0.2; test ! -s "$1"'

expect 0 '^long.scn: scenario, 6000 frames in 149.97 s' replay long.scn
says 'judged       6000 of 6000 events'
expect 1 "classic broke the rule 'swallow' .* line 8010" replay long.scn --engine classic
echo 'standard only' >scene.scn
expect 0 'no violation in 6000 callbacks' replay - --scene scene.scn <long.scn
expect 0 'long.scn unthrottled' stress --recording long.scn --speed 0 --seconds 0.2
head -c -3 long.scn >cut.scn
expect 0 'cut.scn:12006: warning: the capture is cut off' run cut.scn --quiet
expect 0 'cut.scn:12006: warning: the capture is cut off' shrink cut.scn --engine classic
: >empty.scn
expect 2 'no verdict: the scenario has no commands' run empty.scn --check
sed 's/^during key.20/during key.21/' long.scn >changed.scn
expect 0 'changed.scn:8008: warning: this callback did not come' run changed.scn --quiet
