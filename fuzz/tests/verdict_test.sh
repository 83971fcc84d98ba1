#!/usr/bin/env bash
# Exit 0 means that something was judged, and a run replaces nothing but its own files.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

# stopped_by SIGNAL: sends it to the tool's child once the search is under way.
stopped_by() {
    rm -f run/fuzz.log
    "$tool" fuzz --executions 1000000000 --jobs 1 --out run --json copy.json &
    until grep -qs executions run/fuzz.log; do
        sleep 0.05
    done
    kill "-$1" "$(tr -d " " <"/proc/$!/task/$!/children")"
    wait $!
}

prints 0 'to their end' "$tool" fuzz --executions 100 --jobs 1 --out run --json copy.json
prints 2 'no verdict: the run was interrupted' stopped_by TERM
holds '.interrupted and .no_verdict' copy.json
rm run/fuzz.log
"$tool" fuzz --executions 1000000000 --jobs 2 --out run >out 2>err &
until grep -qs executions run/fuzz.log; do
    sleep 0.05
done
kill -TERM $!
ends 2 $!
holds '.interrupted and .no_verdict' run/fuzz.json
exits 139 stopped_by SEGV
holds '.unfinished and .earlier.interrupted' copy.json
holds '.unfinished and .earlier.interrupted' run/fuzz.json

# Ctrl-C keeps what has been found.
"$tool" fuzz --executions 1000000000 --jobs 1 --out kept --engine classic >out 2>err &
until compgen -G 'kept/*.scn' >/dev/null; do
    sleep 0.05
done
kill -INT $!
ends 1 $!
holds '.interrupted and any(.findings[]; .reproduced)' kept/fuzz.json

prints 2 'no scenario was judged' "$tool" fuzz --seconds 0 --out run
holds '.executions == 0 and .no_verdict' run/fuzz.json

printf 'targeted a\ntargeted b\non b began remove a\ntap 0 0 0\n' >scene.scn
cp scene.scn original
prints 2 'does not run to its end' "$tool" fuzz -e classic --scene scene.scn --allow removed
prints 2 'it is also the input' "$tool" fuzz --scene scene.scn --json scene.scn
prints 2 'will not replace original' "$tool" fuzz --json original
mkdir mine
cp original mine/fuzz.log
prints 2 'will not replace mine/fuzz.log' "$tool" fuzz --out mine
mv mine/fuzz.log mine/removed.scn
prints 2 'will not replace mine/removed.scn' "$tool" fuzz -e classic -o mine -s 0 --seeds scene.scn
cmp original mine/removed.scn
cmp original scene.scn

# A finding that is also a seed stays as it is, though a shorter one is found.
exits 1 "$tool" fuzz -e classic -o both -s 0 --seeds scene.scn
echo 'tap 1 0 0' >>both/removed.scn
cp both/removed.scn original
exits 1 "$tool" fuzz -e classic -o both -s 0 --seeds both
cmp original both/removed.scn
