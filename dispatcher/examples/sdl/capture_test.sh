#!/usr/bin/env bash
# Usage: capture_test.sh TOUCHSTONE EXAMPLE
# A session of the example is captured on an X server, and then reproduced, shrunk, viewed and fuzzed.
here=$(realpath "$(dirname "$0")")
example=$(realpath "$2")
# shellcheck source=../../../reports/tests/browser.sh
source "$here/../../../reports/tests/browser.sh"
# shellcheck source=../../../harness/support/tests/common.sh
source "$here/../../../harness/support/tests/common.sh"

clicks=$'item A2\nitem C4\nCedar'
exits 0 "$here/test.sh" "$example" mouse "$scratch/session.scn"

# Reproduced: by the tool with no app, and by the app with no window.
expect 0 'the whole scenario' run session.scn --check
! grep warning err || die 'the run differs from the capture'
[[ $(awk '$2 == "tap" { sub("_", " ", $1); print $1 }' out) == "$clicks" ]] || die 'other taps'
exits 0 "$example" --play session.scn
[[ $(sed 's/^clicked //' out) == "$clicks" ]] || die 'the app clicked other things'

# Shrunk: to what the dispatcher needs to tap the card, and to what the app needs to click the town.
expect 0 '^Shrank' shrink session.scn --shows 'item_C4 tap' --seconds 3600 --out card.scn
expect 0 '^item_C4 tap' run card.scn
(($(grep -vc '^#' card.scn) <= 3)) || die "$(<card.scn)"
expect 0 'the test exits with status 1' shrink session.scn --seconds 3600 \
    --test "! '$example' --play \"\$1\" | grep -q Cedar"
mv out town.scn
exits 0 "$example" --play town.scn
[[ $(<out) == 'clicked Cedar' ]] || die 'the other clicks are left'

# Viewed, at the last lift.
expect 0 '^Page: view.html' view session.scn
browse "$scratch" --dump-dom "file://$scratch/view.html#$(grep -n '^ended' session.scn | tail -1 | cut -d: -f1)" |
    sed '/<pre hidden/,$d' >out
says '7 touches'
matches '>Cedar</td><td[^>]*>It recognised a tap'
matches '>game</td><td[^>]*>It lost the touch to Cedar'

# Fuzzed, and taken by the other commands.
echo 'tap 1 580 70' >seed.scn
expect 0 '^judged +[1-9]' fuzz --scene session.scn --seeds seed.scn --seconds 0 --timeout 600 \
    --jobs 1 --out findings
expect 0 '^contacts +7,' replay session.scn
expect 0 'session.scn unthrottled' stress --recording session.scn --speed 0 --seconds 0.2
expect 0 '^scenario-input/touchstone/[0-9]+ +[0-9]' bench --scenario session.scn -e touchstone
