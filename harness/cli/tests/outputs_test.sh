#!/usr/bin/env bash
# Usage: outputs_test.sh TOOL PLUG_IN. No command replaces a file that is not its own.
# shellcheck source=../../support/tests/common.sh
source "$(dirname "$0")/../../support/tests/common.sh"
cp "$2" e.so
cp "$root/harness/replay/tests/recordings/evemu/pinch.evemu" a.rec
cp a.rec b.rec
ln a.rec hard
ln -s a.rec soft
printf 'targeted a\ntap 1 1 1\n' >a.scn
stress=(stress --handlers 10 --seconds 0.05 --grace 600 --seed 1)
bench=(bench --quick --filter '^broadcast/floor/1000$')

# spares FILE PATTERN ARGUMENT...: the tool refuses before it runs anything.
spares() {
    cp "$1" before
    expect 2 "${@:2}"
    [[ ! -s out ]] || die 'the run had started'
    cmp "$1" before || die "$1 was changed"
}

for name in a.rec ./a.rec hard soft; do
    spares a.rec 'also the input a.rec' "${stress[@]}" --recording a.rec --json "$name"
    for option in --json --scn --fuzz-seed; do
        spares a.rec 'also the input a.rec' replay a.rec "$option" "$name"
    done
done
# shellcheck disable=SC2094
spares a.rec 'also the input -' replay - --json a.rec <a.rec
spares a.scn 'also the input' bench --scenario a.scn --json a.scn
spares e.so 'also the input' replay a.rec -e ./e.so --json e.so
spares e.so 'also the input' "${stress[@]}" -e e.so --json e.so
spares e.so 'also the input' "${bench[@]}" -e classic -e e.so --json e.so
spares a.rec 'not a replay result' replay --json ./*.rec
spares a.scn 'not a converted recording' replay a.rec --scn a.scn
spares a.scn 'not a converted recording' replay a.rec --fuzz-seed a.scn
expect 2 'also the output' replay a.rec --scn new --json ./new
ln -s new dangling
expect 2 'also the output' replay a.rec --scn new --json dangling

# What the tool wrote, and an empty file, give way to more of the same kind only.
: >replay.json
for _ in 1 2; do
    exits 0 "$tool" replay a.rec --json replay.json --scn converted.scn
    exits 0 "$tool" "${bench[@]}" --json bench.json
    exits 0 "$tool" report replay.json --out page
done
spares converted.scn 'also the input' replay a.rec --scene converted.scn --scn converted.scn
spares replay.json 'not a stress result' "${stress[@]}" --json replay.json
spares bench.json 'not a replay result' replay a.rec --json bench.json
echo '{"name": "left-pad"}' >package.json
spares package.json 'not a bench result' "${bench[@]}" --json package.json
{ cat replay.json && echo 'my notes'; } >annotated.json
spares annotated.json 'not a replay result' replay a.rec --json annotated.json
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' replay.json; } >saved.json
exits 0 "$tool" replay a.rec --json saved.json
for name in report.html report.md; do
    mkdir "my-$name"
    echo 'my own' >"my-$name/$name"
    spares "my-$name/$name" 'not a report' report replay.json --out "my-$name"
done
cp a.scn foreign.json
exits 2 "$root/bench/hyperfine.sh" "$tool" foreign.json
cmp a.scn foreign.json

# A failing run's scenario steps around another's file.
failing=(stress -e classic --profile churn --handlers 20 --seconds 0.05 --grace 600 --seed 1
    --json -)
exits 1 "$tool" "${failing[@]}"
first=$(jq -r .violation.scenario out)
echo 'my own' >"$first"
exits 1 "$tool" "${failing[@]}"
holds ".violation.scenario == \"${first%.scn}-2.scn\""
[[ $(<"$first") == 'my own' ]] || die 'the scenario replaced a file'

# A wrong option changes nothing. Bad input leaves no pass in place, and loses none.
spares replay.json 'no rule is called' replay a.rec --allow speed --json replay.json
echo "no recording" >a.txt
exits 2 "$tool" replay a.txt --json replay.json
exits 2 "$tool" replay a.rec -e missing.so --json replay.json
holds '.unfinished and (has("violations") | not)' replay.json
jq .earlier replay.json | cmp - <(jq . before) || die 'the earlier result was lost'
