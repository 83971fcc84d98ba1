#!/usr/bin/env bash
# Usage: gate.sh COMMIT
# Fails if the library takes more work or memory than that commit's in any step of the stories here.
# They are quick to count, so they can go where the benchmarks do not: through every operation.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=dispatcher/tests/work/common.sh
source dispatcher/tests/work/common.sh

(($# == 1)) || { echo "usage: $0 COMMIT" >&2 && exit 2; }
out=$PWD/build/work
rm -rf "$out" && mkdir -p "$out"/{old,new}
git archive "$1" dispatcher/{include,src} | tar -x -C "$out/old"
cp -r --parents dispatcher/{include,src} "$out/new"

for side in old new; do
    (cd "$out/$side" && find dispatcher -name '*.c' -print0 |
        xargs -0 -P "$(nproc)" -n 8 cc "${WORK_FLAGS[@]}" -Idispatcher/include -c)
    cc -shared -Wl,-Bsymbolic,-soname,libcounted.so "$out/$side"/*.o -o "$out/$side/libcounted.so"
done
build_meter "$out/meter" "$out/new/libcounted.so"
for side in old new; do
    LD_LIBRARY_PATH=$out/$side "$out/meter" >"$out/$side.tsv"
done
judge_work "$out"/{old,new}.tsv
