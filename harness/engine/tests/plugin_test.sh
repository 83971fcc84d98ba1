#!/usr/bin/env bash
# Usage: plugin_test.sh TOOL GROUP EXAMPLE VARIANT NOT_A_PLUGIN
# shellcheck source=../../support/tests/common.sh
source "$(dirname "$0")/../../support/tests/common.sh"
group=$2 example=$3 variant=$4 not_a_plugin=$5

loading() {
    expect 2 'missing.so: No such file' check-engine missing.so
    echo 'int main(void) {}' >source.c
    expect 2 'source.c: not a plug-in that can be loaded' check-engine source.c
    expect 2 "exports no 'touchstone_engine'" check-engine "$not_a_plugin"
    VARIANT=next-version expect 2 'version 3, but this tool has version 2' check-engine "$variant"
    VARIANT=no-input expect 2 'lacks input' check-engine "$variant"
    VARIANT=no-name expect 2 'lacks name' check-engine "$variant"
    VARIANT=no-set-bounds expect 2 'lacks set_bounds' check-engine "$variant"
    VARIANT=many-touches expect 2 'max_touches is 65' check-engine "$variant"
    VARIANT=impostor expect 2 'belongs to a built-in' check-engine "$variant"
    DIALECT=8 expect 2 'unknown feature or dialect' check-engine "$variant"
    cp "$example" no-slash.so
    expect 0 '^engine +example' check-engine no-slash.so
}

verdicts() {
    expect 0 '^determinism +kept' check-engine touchstone
    [[ $(grep -c ' kept$' out) == 17 ]]
    expect 1 '^determinism +kept' check-engine classic
    local broken
    broken=$(awk '$2 == "BROKEN" { printf "%s ", $1 }' out)
    [[ $broken == 'order claim swallow paired removed deferred serial recover ' ]]
    local name allow=()
    for name in $broken; do
        allow+=(--allow "$name")
    done
    expect 0 '^swallow +waived' check-engine classic "${allow[@]}"
    expect 1 '^swallow +BROKEN' check-engine classic --allow steal
    VARIANT=least expect 0 '^release +not tested' check-engine "$variant"
    VARIANT=refusing expect 1 '^pick +BROKEN' check-engine "$variant" --rules contract
    matches '^clip +kept, as far as 3 of 6'
    matches '^crossing +kept$'
    VARIANT=unsteady expect 1 '^determinism +BROKEN' check-engine "$variant"
    VARIANT=crash expect 1 'cancel-all: the engine crashed' check-engine "$variant" "${allow[@]}"
    VARIANT=hang expect 1 'viewport: the engine hung' check-engine "$variant"
    VARIANT=own-memory expect 1 'ALLOCATOR: 0 allocations' check-engine "$variant"
    VARIANT=singleton expect 1 'no second instance' check-engine "$variant"
}

# Each dialect is accepted where it is declared and true, and nowhere else.
dialects() {
    local bit=1 name
    for name in oldest-first high-first; do
        VARIANT=$name DIALECT=$bit expect 0 "^dialect +$name" check-engine "$variant"
        VARIANT=$name expect 1 "declare the dialect $name:" check-engine "$variant"
        VARIANT=least DIALECT=$bit expect 1 'declare the dialect none:' check-engine "$variant"
        bit=$((bit * 2))
    done
    printf 'targeted a\ntargeted b\non b began remove a\ntap 1 1 1\ntap 1 2 2\n' >late.scn
    VARIANT=late-removal expect 1 'removed' run --check --engine "$variant" late.scn
    VARIANT=late-removal DIALECT=4 expect 0 '^a began' run --check --engine "$variant" late.scn
    DIALECT=4 expect 0 '^removed +kept' check-engine "$variant"
}

each_command() {
    printf 'targeted a rect 0 0 5 5\ntargeted b\ntap 1 1 1\ntap 1 9 9\n' >taps.scn
    printf '%s\n' 'EV_ABS ABS_MT_TRACKING_ID 00000001' 'EV_ABS ABS_MT_POSITION_X 00000010' \
        'EV_ABS ABS_MT_POSITION_Y 00000010' 'EV_SYN SYN_REPORT 00000000' \
        'EV_ABS ABS_MT_TRACKING_ID ffffffff' 'EV_SYN SYN_REPORT 00000000' >tap.txt
    expect 0 '^b ended 0@9,9' run --check --engine "$1" taps.scn
    expect 0 "\"engine\": \"$2\"" replay tap.txt --engine "$1" --json -
    expect 0 '"violations": 0' stress --engine "$1" --handlers 50 --seconds 0.2 --grace 600 \
        --seed 1 --json -
    expect 0 "tap/$2/10_median" bench --engine "$1" --quick --filter "^tap/$2/10\$" --json -
}

commands() {
    each_command "$example" example
    VARIANT=least each_command "$variant" variant
}

fuzzing() {
    local counted=(--executions 5000 --seed 1 --jobs 1)
    TOUCHSTONE_SANITIZE=1 VARIANT=crash expect 1 'cancel-all: the engine crashed .*: AddressSanitizer: ABRT' \
        check-engine "$variant"
    [[ ! -s err ]] || die 'a whole report was printed'
    TOUCHSTONE_SANITIZE=1 VARIANT=crash expect 1 '^ +#[0-9]+ .* in ' check-engine "$variant" --verbose
    expect 0 '"findings": \[' fuzz --engine "$example" "${counted[@]}" --json -
    expect 0 "^findings +none" fuzz --engine "$example" --rules contract "${counted[@]}"
}

"$group"
