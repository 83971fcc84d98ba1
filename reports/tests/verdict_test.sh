#!/usr/bin/env bash
# Usage: verdict_test.sh TOUCHSTONE UNRULY_PLUG_IN. From a plug-in's runs to the page and the gate.
# shellcheck source=setup.sh
source "$(dirname "$0")/setup.sh"
plug_in=$2
ulimit -c 0

# run STATUS COMMAND [OPTION...]: into new/, over the result that is there.
run() {
    local -A options=([stress]='--handlers 20 --seconds 0.1 --seed 1 --grace 600'
        [bench]='--quick --filter ^tap/unruly --handlers 10'
        [replay]="$root/harness/replay/tests/recordings/evemu/pinch.evemu")
    # shellcheck disable=SC2086
    exits "$1" "$tool" "$2" ${options[$2]} -e "$plug_in" --json "new/$2.json" "${@:3}"
}

mkdir new
for command in stress bench replay; do
    run 0 $command
    matches '(judged +|Measured )([0-9]+) of \2 '
done
cp -r new old
gives 0 'Pass  unruly broke no rule' report new/*.json
! grep -q Fail out || die 'a sound plug-in fails'

for command in stress bench replay; do
    for misdeed in crash deaf spin; do
        [[ $misdeed == spin ]] && limit=0.3 || limit=10
        MISDEED=$misdeed TOUCHSTONE_HANG_SECONDS=$limit run 1 $command
        gives 0 'Faults found' report new/*.json --out page
        matches '^ *Fail .*unruly'
        grep -q '<h1 class="bad">' page/report.html || die 'the page is not red'
        gives 1 REGRESSION compare old new
        cp old/* new
    done
done

# A waiver that ends the judging early gives no pass.
MISDEED=deaf run 1 stress
MISDEED=deaf run 0 stress --allow "$(jq -r .violation.rule new/stress.json)"
holds '0 < .judged_events and .judged_events < .events / 2' new/stress.json
says "$(jq -r '"judged \(.judged_events) of \(.events) events"' new/stress.json)"
gives 0 'most of its input was not judged' report new/stress.json
gives 2 'most of its input was not judged' compare new/stress.json new/stress.json

# Nor does a run that never started, on either side.
run 2 stress --recording missing.txt
gives 0 'Warn  stress.json is unfinished' report new/stress.json
gives 2 'cannot support a pass' compare {old,new}/stress.json
gives 2 'is unfinished' compare {new,old}/stress.json
