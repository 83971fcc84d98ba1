#!/usr/bin/env bash
# mutate.sh [--retry] [COUNT [SECONDS]]: plants faults in a copy of the library, one at a time, and
# sees whether the corpus or else the tests notice. It stops once COUNT have a verdict, or starts no
# more after SECONDS; run it again to go on. --retry forgets the survivors' verdicts.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$PWD/build/mutants
results=$work/results.tsv # verdict, file, line, original, change
harmless=$PWD/fuzz/scripts/harmless-mutants.tsv
library=$work/build/dispatcher/libtouchstone.a
kill_goal=90

retry=false
[[ ${1-} != --retry ]] || { retry=true && shift; }
count=${1:-120}
seconds=${2:-86400}
if [[ ! $count$seconds =~ ^[0-9]+$ ]]; then
    echo "usage: $0 [--retry] [COUNT [SECONDS]]" >&2 && exit 2
fi

# Only what differs is copied, so that only that is built again.
copy_tree() {
    mkdir -p "$work/tree"
    diff -rq fuzz/corpus "$work/tree/fuzz/corpus" &>/dev/null || rm -rf "$work/tree/fuzz/corpus"
    local file
    git ls-files --cached --others --exclude-standard | while read -r file; do
        if [[ -f $file ]] && ! cmp -s "$file" "$work/tree/$file"; then
            cp --parents "$file" "$work/tree"
            rm -f "$work/original.a"
        fi
    done
}

# The order depends on a mutant's text alone, so the sample barely changes when the library does.
list_mutants() {
    awk -f fuzz/scripts/mutants.awk "${sources[@]}" | awk -F '\t' '
        BEGIN { for (i = 32; i < 127; i++) code[sprintf("%c", i)] = i }
        {
            text = $1 $3 (++seen[$1 $3])
            for (hash = i = 0; i++ < length(text);) hash = (hash * 48271 + code[substr(text, i, 1)]) % 2147483647
            print (hash * 48271) % 2147483647 "\t" $0
        }' | sort -n | cut -f 2-
}

build() {
    cmake --build "$work/build" --target "$@" >"$work/last.log" 2>&1
}

passes() {
    timeout "$1" "${@:2}" >"$work/last.log" 2>&1
}

corpus_passes() {
    local target
    for target in "$@"; do
        build "replay_$target" &&
            passes 30 ctest --test-dir "$work/build" --no-tests=error -R "^fuzz_corpus_$target\$" || return 1
    done
}

tests_pass() {
    local test
    for test in $(ctest --test-dir "$work/build" -N | grep -oE '\b(library|routing|scenario)_\w+_test$'); do
        build "$test" && passes 60 ctest --test-dir "$work/build" -R "^$test\$" || return 1
    done
}

check_original() {
    local flags='-O1 -fsanitize=address,undefined -fno-sanitize-recover=all'
    CC=clang CXX=clang++ cmake -S "$work/tree" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" >/dev/null
    if ! { corpus_passes dispatch queue && tests_pass; }; then
        cat "$work/last.log" >&2
        echo "the library fails without any fault planted" >&2 && exit 2
    fi
    cp "$library" "$work/original.a"
}

verdict_on() {
    local targets=(dispatch queue)
    [[ ! $1 =~ queue|drain|coalesce|ring ]] || targets=(queue dispatch)
    # A mutant that does not compile, or compiles to the same code, is no fault.
    if ! build touchstone || cmp -s "$library" "$work/original.a"; then
        echo invalid
    elif ! corpus_passes "${targets[@]}"; then
        echo corpus
    elif ! tests_pass; then
        echo tests
    else
        echo survived
    fi
}

try_mutant() {
    local file=$1 line=$2 change=$3 verdict
    CHANGE=$change awk -v line="$line" '{ print NR == line ? ENVIRON["CHANGE"] : $0 }' "$file" \
        >"$work/tree/$file"
    verdict=$(verdict_on "$file")
    cp "$file" "$work/tree/$file"
    printf '%s\t%s\t%s\t%s\t%s\n' "$verdict" "$file" "$line" "$(sed -n "${line}s/^ *//p" "$file")" \
        "$change" | tee -a "$results" | cut -f 1-3 >&2
}

summarise() {
    awk -F '\t' -v goal=$kill_goal '
        FILENAME == ARGV[1] { reasons[$1, $2, $3] = $4; next }
        $1 != "invalid" { total++; verdicts[$1]++ }
        $1 == "survived" {
            sub(/^ +/, "", $5)
            reason = reasons[$2, $4, $5]
            unread += !reason
            printf "%s:%d\n  - %s\n  + %s\n  %s\n", $2, $3, $4, $5, reason ? "harmless: " reason : "UNEXPLAINED"
        }
        END {
            share = total ? 100 * (total - verdicts["survived"]) / total : 0
            printf "%d mutants: the corpus killed %d and the tests %d more (%.1f%%; goal %d%%); ", total,
                verdicts["corpus"], verdicts["tests"], share, goal
            printf "%d survived, %d of them unexplained\n", verdicts["survived"], unread
            exit unread || share < goal
        }' "$harmless" "$results"
}

mapfile -t sources < <(find dispatcher/src -name '*.[ch]' | sort)
copy_tree
stamp=$(cat "${sources[@]}" | cksum)
if [[ $(cat "$work/stamp" 2>/dev/null) != "$stamp" ]]; then
    : >"$results"
    echo "$stamp" >"$work/stamp"
fi
! $retry || sed -i '/^survived/d' "$results"

export ASAN_OPTIONS=symbolize=0:malloc_context_size=2 UBSAN_OPTIONS=symbolize=0
[[ -f $work/original.a ]] || check_original

list_mutants >"$work/mutants.tsv"
while (($(grep -vc ^invalid "$results") < count && SECONDS < seconds)) &&
    IFS=$'\t' read -r -u 3 file line change; do
    cut -f 2,3,5 "$results" | grep -xF "$file"$'\t'"$line"$'\t'"$change" >/dev/null ||
        try_mutant "$file" "$line" "$change"
done 3<"$work/mutants.tsv"
summarise
