#!/bin/bash
set -euo pipefail

name=fuzz_my_dispatcher
touchstone=$PWD/third_party/touchstone

rm -rf "${WORK:?}/$name"
cmake -S fuzz -B "$WORK/$name" -DTOUCHSTONE_SOURCE="$touchstone"
cmake --build "$WORK/$name" --parallel "$(nproc)"

cp "$WORK/$name/$name" "$OUT"
cp "$touchstone/fuzz/dictionaries/scenario.dict" "$OUT/$name.dict"
zip -qj "$OUT/${name}_seed_corpus.zip" "$touchstone"/fuzz/corpus/dispatch/*
printf '[libfuzzer]\nmax_len = 4096\n' >"$OUT/$name.options"
