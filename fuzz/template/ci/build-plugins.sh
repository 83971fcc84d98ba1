#!/usr/bin/env bash
# build-plugins.sh DIR: builds your adapter and your dispatcher twice, as DIR/fuzz.so and
# DIR/speed.so. It runs in the root of a checkout. Change it to suit your build.
set -euo pipefail
shopt -s nullglob

touchstone=${TOUCHSTONE_SOURCE:-third_party/touchstone}
includes=(-I"$touchstone/dispatcher/include" -I"$touchstone/harness/engine/include")
sources=(fuzz/*.c fuzz/*.cpp)

# build PLUGIN FLAG...
build() {
    local source compiler objects=()
    for source in "${sources[@]}"; do
        [[ $source == *.c ]] && compiler=(clang) || compiler=(clang++ -std=c++20)
        objects+=("$1.${#objects[@]}.o")
        "${compiler[@]}" "${@:2}" "${includes[@]}" -fPIC -c "$source" -o "${objects[-1]}"
    done
    clang++ "${@:2}" -shared "${objects[@]}" -o "$1"
}

build "$1/fuzz.so" -O1 -g -fsanitize=fuzzer-no-link,address,undefined
# Valgrind before 3.20 cannot read the newer debug format of Clang.
build "$1/speed.so" -O2 -gdwarf-4
