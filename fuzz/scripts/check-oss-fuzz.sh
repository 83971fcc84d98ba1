#!/usr/bin/env bash
# check-oss-fuzz.sh [address|undefined|memory|afl|template]...: runs build.sh as OSS-Fuzz's builder
# would, but with this machine's compilers and no container, then runs each target from a moved $OUT.
# `template` does so for a user's project: the template around the example adapter.
set -euo pipefail
cd "$(dirname "$0")/../.."
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(($#)) || set -- address undefined memory afl template

set_contract() {
    local flags='-O1 -fno-omit-frame-pointer -gline-tables-only'
    flags+=' -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'
    export CC=clang CXX=clang++ LIB_FUZZING_ENGINE=-fsanitize=fuzzer
    case $1 in
    address | template) flags+=' -fsanitize=address,fuzzer-no-link' symbol=__asan_report ;;
    undefined) flags+=' -fsanitize=undefined,fuzzer-no-link -fno-sanitize-recover=all' symbol=__ubsan ;;
    memory) flags+=' -fsanitize=memory,fuzzer-no-link -fsanitize-memory-track-origins' symbol=__msan ;;
    afl)
        flags+=' -fsanitize=address' symbol=__asan_report
        export CC=afl-clang-fast CXX=afl-clang-fast++ AFL_QUIET=1
        LIB_FUZZING_ENGINE=${AFL_DRIVER:-/usr/lib/afl/libAFLDriver.a}
        ;;
    *) echo "no such configuration: $1" >&2 && exit 2 ;;
    esac
    export CFLAGS=$flags CXXFLAGS=$flags SRC=$scratch/src WORK=$scratch/work OUT=$scratch/out
    rm -rf "${scratch:?}"/*
    mkdir "$SRC" "$WORK" "$OUT"
}

build() {
    if [[ $1 == template ]]; then
        cp -r fuzz/template "$SRC/project"
        cp harness/engine/example/*.[ch]pp "$SRC/project/fuzz"
        mkdir "$SRC/project/third_party"
        ln -s "$repository" "$SRC/project/third_party/touchstone"
        cd "$SRC/project"
    else
        ln -s "$repository" "$SRC/touchstone"
        cd "$SRC/touchstone"
    fi
    cp .clusterfuzzlite/build.sh "$SRC"
    bash -eu "$SRC/build.sh"
}

run_target() {
    local name=$2 dictionary=
    [[ ! -f $name.dict ]] || dictionary=$name.dict
    unzip -qjo "${name}_seed_corpus.zip" -d "$name.seeds"
    if [[ $1 == afl ]]; then
        AFL_NO_UI=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 \
            afl-fuzz -V 3 -t 5000 -i "$name.seeds" -o "$name.afl" ${dictionary:+-x "$dictionary"} \
            -- "./$name"
        ! compgen -G "$name.afl/default/crashes/id*" || return 1
        awk '$1 == "execs_done" { print "Done", $3, "runs" }' "$name.afl/default/fuzzer_stats"
    else
        "./$name" -seed=1337 -runs=4 2>&1 | grep '^Done 4 runs'
        "./$name" -max_total_time=2 ${dictionary:+"-dict=$dictionary"} \
            "-max_len=$(awk '$1 == "max_len" { print $3 }' "$name.options")" "$name.seeds"
    fi
}

check_target() {
    local name=$2 calls
    calls=$(objdump -d "$name" | grep -cE "(call|bl)q?\s.*<$symbol")
    if ((calls < 200)) || ldd "$name" | grep -vE 'vdso|ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|resolv)\.'; then
        echo "$name lacks its sanitizer, or needs a library that the runner may not have"
        return 1
    fi
    run_target "$@"
}

# A step runs in the background because `set -e` is off in any command whose status is tested.
logged() {
    "$@" >"$scratch/log" 2>&1 &
    wait $! || { tail -40 "$scratch/log" >&2 && echo "FAILED: $*" >&2 && exit 1; }
}

for configuration; do
    set_contract "$configuration"
    logged build "$configuration"
    mv "$OUT" "$scratch/moved"
    rm -rf "$WORK" "$SRC"
    cd "$scratch/moved"
    for options in *.options; do
        logged check_target "$configuration" "${options%.options}"
        printf '%-10s %-20s %s\n' "$configuration" "${options%.options}" \
            "$(awk '/^Done/ { runs = $2 } END { print runs, "executions, no finding" }' "$scratch/log")"
    done
    cd "$repository"
done
