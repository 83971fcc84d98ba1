#!/usr/bin/env bash
# measure-gate.sh faults [COUNT [SEED [SECONDS]]]: plants faults in classic, one at a time, and gives
#   each ten seconds of `touchstone fuzz --against` on one core, from nothing. It starts no more after
#   SECONDS, and resumes where it stopped. A survivor is a miss unless silent-faults.tsv explains it.
# measure-gate.sh alarms [RUNS [SECONDS [PLUGIN]]]: runs a build against itself.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=fuzz/scripts/common.sh
source fuzz/scripts/common.sh

tool=${TOUCHSTONE:-build/release/bin/touchstone}
work=build/gate
sources=(harness/engine/classic/*.c)
limit=10
catch_goal=95

# compile SOURCE OBJECT: from standard input, so that a mutant differs in nothing but its line.
compile() {
    clang "${PLUGIN_FLAGS[@]}" -w -x c - -c -o "$2" <"$1" 2>/dev/null
}

link() {
    clang "${PLUGIN_FLAGS[@]}" -shared -Wl,-Bsymbolic "$1"/*.o -o "$1/classic.so"
}

build_original() {
    local source
    mkdir -p "$work/old"
    for source in "${sources[@]}" fuzz/scripts/built_in_plugin.c; do
        compile "$source" "$work/old/$(basename "$source").o"
    done
    link "$work/old"
}

# gate NEW OLD OPTION...: prints the seconds to the first finding and its name, or nothing.
gate() {
    local status=0
    rm -rf "$work/out"
    "$tool" fuzz --engine "$1" --against "$2" --out "$work/out" --fail-fast --jobs 1 "${@:3}" \
        >"$work/last.log" 2>&1 || status=$?
    ((status < 2)) || { cat "$work/last.log" >&2 && exit 2; }
    jq -r '.findings | min_by(.seconds) // empty | [.seconds, .name] | @tsv' "$work/out/fuzz.json"
}

# is_silent FILE LINE CHANGE
is_silent() {
    local key
    key=$(printf '%s\t%s\t%s\t' "$1" "$(sed -n "$2s/^ *//p" "$1")" "${3#"${3%%[! ]*}"}")
    grep -qF -- "$key" fuzz/scripts/silent-faults.tsv
}

verdict_on() {
    local object found pair=("$work/new/classic.so" "$work/old/classic.so")
    object=$(basename "$1").o
    rm -rf "$work/new" && cp -r "$work/old" "$work/new"
    with_line "$@" >"$work/mutant.c"
    if ! compile "$work/mutant.c" "$work/new/$object" || ! link "$work/new"; then
        printf 'invalid\t\t'
        return
    fi
    found=$(gate "${pair[@]}" --seconds $limit)
    if [[ $found ]] && is_silent "$@"; then
        echo "$1:$2: silent-faults.tsv is wrong about '$3', or this is a false alarm" >&2 && exit 2
    elif [[ $found ]]; then
        printf '%s\t%s' "$( ((${found%%[.$'\t']*} < limit)) && echo caught || echo missed)" "$found"
    else
        is_silent "$@" && printf 'silent\t\t' || printf 'missed\t\t'
    fi
}

summarise() {
    sort -t $'\t' -k 2,2g "$1" | awk -F '\t' -v goal=$catch_goal -v limit=$limit '
        { count[$1]++ }
        $1 == "caught" { seconds[count[$1]] = $2 }
        $1 == "missed" || $1 == "silent" { sub(/^ +/, "", $6); printf "%s %s:%d  %s\n", $1, $4, $5, $6 }
        END {
            caught = count["caught"]; changing = caught + count["missed"]
            share = changing ? 100 * caught / changing : 0
            printf "%d faults: %d are not known to be silent, and %d of those were caught within %d s (%.1f%%; goal %d%%)\n",
                changing + count["silent"], changing, caught, limit, share, goal
            printf "Seconds to the first finding: median %.2f, longest %.2f\n", seconds[int((caught + 1) / 2)], seconds[caught]
            exit share < goal
        }'
}

measure_faults() {
    local count=${1:-120} seed=${2:-1} seconds=${3:-86400} file line change verdict
    local results=$work/faults-$seed.tsv # verdict, seconds, finding, file, line, change
    touch "$results"
    list_mutants "$seed" "${sources[@]}" >"$work/mutants.tsv"
    while (($(grep -vc ^invalid "$results") < count && SECONDS < seconds)) &&
        IFS=$'\t' read -r -u 3 file line change; do
        if ! cut -f 4- "$results" | grep -xF "$file"$'\t'"$line"$'\t'"$change" >/dev/null; then
            verdict=$(verdict_on "$file" "$line" "$change")
            printf '%s\t%s\t%s\t%s\n' "$verdict" "$file" "$line" "$change" | tee -a "$results" | cut -f 1-5 >&2
        fi
    done 3<"$work/mutants.tsv"
    summarise "$results"
}

measure_alarms() {
    local runs=${1:-50} seconds=${2:-10} plugin=${3:-$work/old/classic.so} run found alarms=0 executions=0
    for ((run = 1; run <= runs; run++)); do
        found=$(gate "$plugin" "$plugin" --seconds "$seconds")
        executions=$((executions + $(jq .executions "$work/out/fuzz.json")))
        [[ ! $found ]] || { alarms=$((alarms + 1)) && cat "$work/last.log"; }
    done
    echo "$alarms alarms in $runs runs of $seconds s, with $executions executions"
    ((alarms == 0))
}

case ${1-} in
faults | alarms)
    shopt -s inherit_errexit
    work+=-$1
    build_original
    "measure_$1" "${@:2}"
    ;;
*) sed -n '2,5s/^# //p' "$0" >&2 && exit 2 ;;
esac
