#!/usr/bin/env bash
# `touchstone fuzz` with plug-ins that crash, hang, or were built in the wrong way.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

plugin() {
    "${CLANG:-clang}" -g -shared -fPIC -I"$root/dispatcher/include" -I"$root/harness/engine/include" \
        "$root/fuzz/tests/broken_engine.c" -o "$@"
}
plugin plain.so
plugin fuzz.so -fsanitize=fuzzer-no-link,address
plugin tsan.so -fsanitize=thread
plugin msan.so -fsanitize=memory

FAULT=freed prints 1 heap-use-after-free fuzz_until 'crash claim' freed --engine fuzz.so
(($(commands_in freed/crash.scn) <= 4)) || die 'crash.scn is not short'
prints 0 'Loaded 2 modules' cat freed/fuzz.log
prints 0 'freed by' cat freed/crash.log
prints 0 true jq -e .coverage.instrumented freed/fuzz.json
FAULT=freed prints 1 heap-use-after-free "$tool" run --check --engine fuzz.so freed/crash.scn
prints 1 "broken rule 'claim'" "$tool" run --check --engine fuzz.so - <freed/claim.scn

FAULT=spin prints 1 'did not finish' fuzz_until timeout spin --engine plain.so --timeout 0.1
matches 'is not instrumented.*-fsanitize=fuzzer-no-link'
(($(commands_in spin/timeout.scn) <= 4)) || die 'timeout.scn is not short'
prints 0 true jq -e '.coverage.instrumented == false' spin/fuzz.json

prints 2 "of 'plain.so', not of 'fuzz.so'" "$tool" fuzz --engine fuzz.so --out spin
prints 2 'ThreadSanitizer, which this tool cannot load' "$tool" fuzz --engine tsan.so
prints 2 'MemorySanitizer, which this tool cannot load' "$tool" fuzz --engine msan.so
prints 2 'cannot be timed' "$tool" stress --engine fuzz.so
prints 2 'No such file' "$tool" fuzz --engine missing.so
[[ ! -e fuzz-out ]] || die 'a refused run made its directory'
