#!/bin/bash
# OSS-Fuzz's entry point. CMake takes CC, CXX, CFLAGS, CXXFLAGS and LIB_FUZZING_ENGINE from the
# environment.
set -euo pipefail

cd "$SRC/touchstone"
# shellcheck source=fuzz/scripts/common.sh
source fuzz/scripts/common.sh

# $WORK outlives a change of sanitizer, and CMake would keep the old flags.
rm -rf "$WORK/touchstone"
cmake -S fuzz/project -B "$WORK/touchstone" -G Ninja -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$OUT"
cmake --build "$WORK/touchstone" --target "${TARGETS[@]/#/fuzz_}"

for target in "${TARGETS[@]}"; do
    mapfile -t seeds < <(seed_directories "$target")
    rm -f "$OUT/fuzz_${target}_seed_corpus.zip"
    zip -qr "$OUT/fuzz_${target}_seed_corpus.zip" "${seeds[@]}"
    if dictionary=$(dictionary_of "$target"); then
        cp "$dictionary" "$OUT/fuzz_$target.dict"
    fi
    printf '[libfuzzer]\nmax_len = %d\n' "$MAX_LENGTH" >"$OUT/fuzz_$target.options"
done
