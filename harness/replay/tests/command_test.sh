#!/usr/bin/env bash
# usage: command_test.sh TOOL PLUG_IN
# shellcheck source=../../support/tests/common.sh
source "$(dirname "$0")/../../support/tests/common.sh"
plug_in=$2
tests=$root/harness/replay/tests
recordings=$tests/recordings
pinch=$recordings/evemu/pinch.evemu

for engine in touchstone classic "$plug_in"; do
    exits 0 "$tests/check-recordings.sh" "$tool" "$recordings" "$engine"
    says '13 of 13'
done
cp "$pinch" pinch.evemu
printf 'file\tcontacts\npinch.evemu\t3\n' >expected.tsv
exits 1 "$tests/check-recordings.sh" "$tool" .
says 'contacts is 2, not 3'

exits 0 "$tool" replay "$recordings/getevent/several-devices.txt" --device pen
says 'the first at 9000,4000'
says 'line 1: phone:/ $ getevent'
{ printf 'caf\303\251 \377\033c\n' && cat "$pinch"; } >noisy
exits 0 "$tool" replay - --json - <noisy
holds '.skipped[0].text == "café ??c" and .devices[0].name == "Écran tactile"'

printf 'N: \033[2J\033c\n' >hostile
expect 2 'its devices are "\?c"' stress --recording hostile

# An engine that takes pointers gets the pen, its pressure, its hover and its device.
pen=$recordings/libinput/panel-and-pen.yml
exits 0 "$tool" replay "$pen" --scn pen.scn --fuzz-seed plain-seed.scn --json -
holds '.judged_events == 13 and .devices[1].pen_contacts == 1 and .devices[1].number == 1'
grep -qx 'began 3 7010 3100 pen pressure 0.25 buttons 1 device 1' pen.scn || die 'no pen'
exits 0 "$tool" run --check pen.scn
says 'entered'
grep -qE '^clock [1-9]' pen.scn || die 'the timing is lost'
exits 0 "$tool" replay "$pen" --engine classic --scn unwatched.scn
grep -q ' pen pressure' unwatched.scn || die 'the conversion lost the pen'
! grep -qE 'pen|^hover|device' plain-seed.scn || die 'a seed was given pointers'
exits 0 "$tool" run --check --engine classic unwatched.scn
matches ' began .*7010'

# Windows PowerShell saves recordings, scenarios and results as UTF-16.
widen() { { printf '\377\376' && sed 's/$/\r/' "$1" | iconv -f UTF-8 -t UTF-16LE; } >"wide-$1"; }
widen pinch.evemu
exits 0 "$tool" replay wide-pinch.evemu --scn narrow.scn --json narrow.json
widen narrow.scn
exits 0 "$tool" run --check wide-narrow.scn
says 'gestures ended 1@640,380'
widen narrow.json
exits 0 "$tool" report wide-narrow.json --out pages
says 'no rule in 1 recording'

# A palm alone is a recording like any other, but gives stress nothing to send.
printf 'E: 0 3 %s\n' '37 2' '35 1' '36 1' >palm.evemu && echo 'E: 0 0 0 0' >>palm.evemu
exits 0 "$tool" replay palm.evemu --json - --scn palm.scn
holds '.contacts == 0 and .palms == 1 and .first_x == null'
exits 2 "$tool" stress --recording palm.evemu
says 'only palms or hovers'

# The built-in scene swallows one finger and lets the other through.
exits 0 "$tool" replay "$pinch" --scn pinch.scn
exits 0 "$tool" run --check pinch.scn
says 'gestures ended 1@640,380'
says 'tile1 began 0@90,80'
! grep -qE '^(floor|gestures) began 0@|^gone' out || die 'a hidden handler was called'

# Longer than the events that wait for the scene, and than a seed.
awk '/^E:/ { events = events $0 "\n" } END { for (i = 0; i < 1000; i++) printf "%s", events }' \
    "$pinch" >long.evemu
exits 0 "$tool" replay long.evemu --scn long.scn --fuzz-seed seeds/seed.scn --json -
holds '.contacts == 2000 and .violations == 0'
[ "$(grep -c '^began' long.scn)" -eq 2000 ] || die 'the scenario lost touches'
[ "$(wc -c <seeds/seed.scn)" -le 4096 ] || die 'the seed is too long'
[ "$(grep -c '^began' seeds/seed.scn)" -gt 20 ] || die 'the seed has few touches'
exits 0 "$tool" run --check seeds/seed.scn
exits 0 "$tool" replay long.scn --fuzz-seed seeds/seed.scn
(($(head -n -2 seeds/seed.scn | wc -c) <= 4096)) || die "a scenario's seed is too long"

echo 'targeted far rect -9 -9 1 1' >far.scn
expect 0 '^No handler heard a touch' replay "$pinch" --scene far.scn

# A live recording that a signal ends is checked whole. The comments outlast the pipe's buffer.
exits 0 "$tool" replay "$pinch" --json -
callbacks=$(jq .callbacks out)
mkfifo live
"$tool" replay live --json - >out 2>err &
{ cat "$pinch" && printf '# idle\n%.0s' {1..100000} && kill "$(started $!)"; } >live
ends 2 $!
holds ".interrupted and .contacts == 2 and .callbacks == $callbacks"

# Classic calls a handler that was removed earlier in the same event.
printf 'targeted late\ntargeted early\non early moved remove late\n' >removal.scn
exits 0 "$tool" replay "$pinch" --scene removal.scn
exits 1 "$tool" replay "$pinch" --scene removal.scn --engine classic --json - --scn fault.scn
holds '.violations == 1 and .findings[0].rule == "removed" and .findings[0].line == 28'
holds '.contacts == 2 and .down_at_end == 0'
exits 1 "$tool" run --check --engine classic fault.scn
exits 0 "$tool" replay "$pinch" --scene removal.scn --engine classic --json - --allow removed
holds '.violations == 0 and .findings == [] and .waived.rule == "removed"'
holds '0 < .judged_events and .judged_events < .events'
exits 1 "$tool" replay "$pinch" --scene removal.scn --engine classic --allow steal

echo 'standard all' >standard.scn
exits 2 "$tool" replay "$pinch" --scene standard.scn --engine "$plug_in"
says 'standard.scn:1:'
cp pinch.scn kept.scn
exits 2 "$tool" replay removal.scn --scn kept.scn
says 'removal.scn: the scenario has no touch'
cmp pinch.scn kept.scn || die 'a failed conversion replaced its file'
exits 2 "$tool" replay pinch.evemu --scn ./pinch.evemu
cmp "$pinch" pinch.evemu
exits 2 "$tool" replay "$pinch" --scn - --json -
exits 2 "$tool" replay missing
says 'missing: No such file'
