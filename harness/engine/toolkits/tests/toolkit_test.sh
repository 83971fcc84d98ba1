#!/usr/bin/env bash
# Usage: toolkit_test.sh TOOL PLUGIN NAME VERSION
#
# The scenarios are those of docs/real-engines.md that start with `# NAME VERSION breaks RULE`.
# That version must break the rule. Any other may have been mended.
# shellcheck source=../../../support/tests/common.sh
source "$(dirname "$0")/../../../support/tests/common.sh"
plugin=$2 name=$3 version=$4

awk -v name="$name" '
    /^```/ { file = "" }
    $1 == "#" && $2 == name && $4 == "breaks" { file = "bug-" FNR ".scn" }
    file { print >file }' "$root/docs/real-engines.md"

# run ARGUMENT...: the tool gives a verdict, which is left in `status`.
run() {
    status=0
    "$tool" "$@" >out 2>err || status=$?
    ((status < 2)) || die "$* gave $status"
}

known_rules=() leaks=false documented=
for bug in bug-*.scn; do
    read -r _ _ documented _ rule <"$bug"
    known_rules+=(--allow "$rule")
    if [[ $rule == leak ]]; then
        leaks=true # which `run` does not look for
        continue
    fi
    run run --check --engine "$plugin" "$bug"
    if [[ $status == 1 || $version == "$documented" ]]; then
        says "broken rule '$rule'"
    fi
done

run check-engine "$plugin"
broken=$(awk '$2 == "BROKEN" { printf "--allow %s ", $1 }' out)
for rule in $broken; do
    [[ " ${known_rules[*]} " == *" $rule "* ]] || die "$rule is broken, and is not documented"
done
if $leaks && [[ $version == "$documented" ]]; then
    matches '^leak +BROKEN'
fi
for rule in survival visible clip transform bounds fingers; do
    matches "^$rule +kept"
done

for profile in changing scenes; do
    expect 0 '^judged ([1-9][0-9]*) of \1 events' stress --engine "$plugin" --profile "$profile" \
        --handlers 200 --rate 1000 --seconds 0.5 --grace 600 --seed 1 "${known_rules[@]}"
done

exits 0 "$tool" bench --quick --engine "$plugin" --handlers 10 --json - \
    --filter "^(tap|tap-tree|raise-tap|drag10|churn|moving|scroll)/$name/"
holds "[.summary[] | select(.engine == \"$name\" and .median_ns > 0)] | length == 7"
