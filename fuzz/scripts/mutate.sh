#!/usr/bin/env bash
# mutate.sh [--retry] [--seed N] [--jobs N] [COUNT [SECONDS]]: plants faults in a copy of the library,
# one at a time, and sees whether the corpus, the tests, the work gate or else a short search notices.
# Each seed draws a sample of its own. It stops once COUNT have a verdict, or starts no more after
# SECONDS; run it again to go on. --retry forgets the survivors' verdicts.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/../.."
# shellcheck source=fuzz/scripts/common.sh
source fuzz/scripts/common.sh
# shellcheck source=fuzz/scripts/mutant-builds.sh
source fuzz/scripts/mutant-builds.sh
# shellcheck source=dispatcher/tests/work/common.sh
source dispatcher/tests/work/common.sh

root=$PWD
tool=$(realpath "${TOUCHSTONE:-build/release/bin/touchstone}")
work=$root/build/mutants
original=$work/original
kill_goal=90
search_seconds=10

tests='^(fuzz_corpus_(dispatch|queue|small)|(library|capture|gestures|routing|scenario|simulator)_[a-z_]+_test)$'
# These see private parts, need a build of their own, or judge less strictly than the work gate.
left_out='plain_c|order_list|growth'
killers=$work/killers.tsv # build, seconds, name, folder, command
quick_seconds=1           # tests that take less are first run without sanitizers

retry=false seed=1 jobs=1
while [[ ${1-} == --* ]]; do
    case $1 in
    --retry) retry=true && shift ;;
    --seed) seed=${2:-x} && shift $(($# > 1 ? 2 : 1)) ;;
    --jobs) jobs=${2:-x} && shift $(($# > 1 ? 2 : 1)) ;;
    *) break ;;
    esac
done
count=${1:-120}
seconds=${2:-86400}
if [[ ! $count$seconds$seed =~ ^[0-9]+$ || ! $jobs =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 [--retry] [--seed N] [--jobs N] [COUNT [SECONDS]]" >&2 && exit 2
fi
results=$work/results-$seed.tsv # killer, file, line, original, change

# ---- Judging the builds of the current bench ----

# passes BUILD SECONDS FOLDER COMMAND: the limit on CPU time ends a mutant that spins, however busy
# the machine is.
passes() {
    (export LD_LIBRARY_PATH=$PWD/$1 && cd "$3" && ulimit -t "$2" && eval "timeout $((120 + 60 * $2)) $4") \
        </dev/null >last.log 2>&1
}

# Prints the first test of that build to fail, if any does.
failing_test() {
    local build usual name folder command
    while IFS=$'\t' read -r build usual name folder command; do
        if [[ $build == "$1" ]] && ! passes "$1" $((10 * ${usual%.*} + 3)) "$folder" "$command"; then
            echo "$name" && return
        fi
    done <"$killers"
}

work_passes() {
    passes counted 10 . "$(printf %q "$work/meter")" && judge_work "$work/work.tsv" last.log >work.log
}

search_passes() {
    local status=0
    rm -rf search
    "$tool" fuzz --engine ./sanitized/libmutant.so --out search --seeds "$root/fuzz/corpus/dispatch" \
        --fail-fast --seconds $search_seconds --timeout 8 --jobs 1 >last.log 2>&1 || status=$?
    ((status < 2)) || { cat last.log >&2 && exit 2; }
    ((status == 0))
}

# A mutant that does not compile, or compiles to the same code, is no fault. The work gate comes
# after all tests, so that it is credited only with faults that change nothing but cost.
verdict_on() {
    local users changed killer
    mapfile -t users < <(users_of "$1")
    build_quick_mutant "${users[@]}" || { echo invalid && return; }
    killer=$(failing_test quick)
    if [[ -z $killer ]]; then
        build_mutant quick "${users[@]}" || { echo invalid && return; }
        mapfile -t changed < <(changed_sources quick "${users[@]}")
        build_mutant sanitized "${changed[@]}" || { echo invalid && return; }
        killer=$(failing_test sanitized)
    fi
    if [[ -z $killer ]] && build_mutant small "${changed[@]}"; then
        killer=$(failing_test small)
    fi
    if [[ -z $killer ]] && build_mutant counted "${changed[@]}" && ! work_passes; then
        killer=work
    fi
    [[ $killer ]] || search_passes || killer=search
    echo "${killer:-survived}"
}

# ---- Getting ready ----

fail_unplanted() {
    cat last.log >&2
    echo "the library fails without any fault planted" >&2 && exit 2
}

# Prints each test's name, labels, folder and command.
list_tests() {
    ctest --test-dir "$work/build" --show-only=json-v1 -R "$tests" -E "$left_out" | jq -r '.tests[] |
        (.properties | map({(.name): .value}) | add) as $has |
        [.name, ($has.LABELS | tojson), $has.WORKING_DIRECTORY, (.command // [] | @sh)] | join("\t")'
}

# Only the library is instrumented, which makes the tests several times as fast.
build_tests() {
    local names
    CC=clang CXX=clang++ cmake -S "$root" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS=-O2 -DTOUCHSTONE_FUZZERS=OFF -DCMAKE_SKIP_RPATH=ON >/dev/null
    cmake "$work/build" \
        -DCMAKE_EXE_LINKER_FLAGS="-fsanitize=address,undefined $original/sanitized/libmutant.so" >/dev/null
    mapfile -t names < <(list_tests | cut -f 1 | sed s/fuzz_corpus/replay/)
    cmake --build "$work/build" --target "${names[@]}" >last.log || fail_unplanted
    (cd "$root" && build_meter "$work/meter" "$original/counted/libmutant.so")
}

# time_test BUILD NAME FOLDER COMMAND: prints its row of the killers.
time_test() {
    local TIMEFORMAT=%U
    { time passes "$1" 300 "$3" "$4"; } 2>seconds || fail_unplanted
    printf '%s\t%s\t%s\t%s\t%s\n' "$1" "$(<seconds)" "${@:2}"
}

# The corpus kills most, so it goes first; then come the tests, from the quickest. How long threads
# spin depends on the machine, so their tests get much more time, and come last.
rank_killers() {
    local name labels folder command
    while IFS=$'\t' read -r name labels folder command; do
        if [[ $name == *small* ]]; then
            time_test small "$name" "$folder" "$command"
        elif [[ $labels == *threaded* ]]; then
            time_test sanitized "$name" "$folder" "$command" | awk -F '\t' -v OFS='\t' '{ $2 += 2 } 1'
        else
            time_test sanitized "$name" "$folder" "$command" |
                awk -F '\t' -v OFS='\t' -v most=$quick_seconds '1; $2 < most { $1 = "quick"; print }'
        fi
    done < <(list_tests) | sort -n -k 2,2 >ranked.tsv
    grep $'\tfuzz_corpus' ranked.tsv >"$killers"
    grep -v $'\tfuzz_corpus' ranked.tsv >>"$killers"
    [[ -z $(failing_test quick) ]] || fail_unplanted
    passes counted 300 . "$(printf %q "$work/meter")" || fail_unplanted
    cp last.log "$work/work.tsv"
    work_passes || fail_unplanted
    search_passes || fail_unplanted
}

# ---- The sample ----

# The mutants that the sample still lacks, if all of them prove valid.
next_batch() {
    awk -F '\t' -v count="$count" '
        FILENAME == ARGV[1] { verdicts[$2, $3, $5] = $1; next }
        verdicts[$1, $2, $3] != "invalid" && taken++ < count && !verdicts[$1, $2, $3]
    ' "$results" "$work/mutants.tsv"
}

# try_batch JOB: takes each mutant of the batch that no other job has.
try_batch() {
    local file line change verdict number=0
    rm -rf "$work/bench-$1" && cp -r "$original" "$work/bench-$1" && cd "$work/bench-$1"
    while ((SECONDS < seconds)) && IFS=$'\t' read -r -u 3 file line change; do
        mkdir "$work/taken/$((++number))" 2>/dev/null || continue
        with_line "$original/$file" "$line" "$change" >"$file"
        verdict=$(verdict_on "$file")
        cp "$original/$file" "$file"
        printf '%s\t%s\t%s\t%s\t%s\n' "$verdict" "$file" "$line" "$(sed -n "${line}s/^ *//p" "$file")" \
            "$change" | tee -a "$results" | cut -f 1-3 >&2
    done 3<"$work/batch.tsv"
}

try_sample() {
    local job pids
    while ((SECONDS < seconds)) && next_batch >"$work/batch.tsv" && [[ -s $work/batch.tsv ]]; do
        rm -rf "$work/taken" && mkdir "$work/taken"
        pids=()
        for ((job = 0; job < jobs; job++)); do
            try_batch $job &
            pids+=($!)
        done
        for job in "${pids[@]}"; do
            wait "$job"
        done
    done
}

summarise() {
    awk -F '\t' -v goal=$kill_goal '
        $1 != "invalid" { total++; verdicts[$1 ~ /^fuzz_corpus/ ? "corpus" : $1 ~ /_test$/ ? "tests" : $1]++ }
        $1 == "survived" { sub(/^ +/, "", $5); printf "%s:%d\n  - %s\n  + %s\n", $2, $3, $4, $5 }
        END {
            killed = total - verdicts["survived"]
            share = total ? 100 * killed / total : 0
            printf "Killed by the corpus: %d, by the tests: %d, by the work gate: %d, by the search: %d\n",
                verdicts["corpus"], verdicts["tests"], verdicts["work"], verdicts["search"]
            printf "%d of %d mutants were killed (%.1f%%; goal %d%%)\n", killed, total, share, goal
            exit share < goal
        }' "$results"
}

export ASAN_OPTIONS=symbolize=0:malloc_context_size=2 UBSAN_OPTIONS=symbolize=0 CMOCKA_TEST_ABORT=1
mapfile -t sources < <(find dispatcher/src -name '*.[ch]' | sort)
stamp=$(cat "${sources[@]}" dispatcher/include/*/* harness/engine/{native.c,include/*/*} \
    fuzz/scripts/mutant-builds.sh | cksum)
if [[ $(cat "$original/stamp" 2>/dev/null) != "$stamp" ]]; then
    rm -rf "$original" "$work"/results-*
    build_original "$original"
    echo "$stamp" >"$original/stamp"
fi
list_mutants "$seed" "${sources[@]}" >"$work/mutants.tsv"
(cd "$original" && build_tests && rank_killers)
touch "$results"
! $retry || sed -i '/^survived/d' "$results"
try_sample
summarise
