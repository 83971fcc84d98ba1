#!/usr/bin/env bash
# `touchstone fuzz` with plug-ins that crash, hang, or were built in the wrong way.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

plugin() {
    "${CLANG:-clang}" -g -shared -fPIC -I"$root/dispatcher/include" -I"$root/harness/engine/include" \
        "$root/fuzz/tests/broken_engine.c" -o "$@"
}
plugin plain.so
advice=$(grep -oP 'SANITIZED_ADVICE .* \K-fsanitize=[^"]*' "$root/harness/cli/sanitized.h")
grep -qF -- "$advice " "$root/docs/fuzzing.md" || die 'the manual and the tool advise other flags'
plugin fuzz.so "$advice"
plugin asan.so -fsanitize=fuzzer-no-link,address
plugin tsan.so -fsanitize=thread
plugin msan.so -fsanitize=memory

FAULT=freed prints 1 heap-use-after-free search 3000 freed --engine fuzz.so
(($(commands_in freed/crash-*.scn) <= 4)) || die 'crash.scn is not short'
prints 0 'freed by' cat freed/crash-*.log
prints 0 true jq -e .coverage.instrumented freed/fuzz.json
FAULT=freed prints 1 heap-use-after-free "$tool" run --check --engine fuzz.so freed/crash-*.scn
prints 1 "broken rule 'claim'" "$tool" run --check --engine fuzz.so - <freed/claim.scn

# A null member access that reads no memory is a finding under the advised flags, and only those.
printf 'targeted a\ntargeted b\ntargeted c\nremove a\n' >member.scn
export FAULT=member
exits 0 "$tool" run --engine asan.so member.scn
prints 1 'member.scn:4: the engine crashed' "$tool" run --engine fuzz.so member.scn
says 'member access within null pointer'
exits 1 search 3000 member --engine fuzz.so
prints 0 'member access within null pointer' cat member/crash-*.log
prints 1 'member.scn:4: the engine crashed' "$tool" replay --engine fuzz.so --scene member.scn \
    "$root/harness/replay/tests/recordings/evemu/pinch.evemu" --json member.json
holds '.engine == "broken" and .findings[0].rule == "crash"' member.json
unset FAULT

FAULT=spin prints 1 'did not finish' search 3000 spin --engine plain.so --timeout 0.1
matches 'is not instrumented.*-fsanitize=fuzzer-no-link'
(($(commands_in spin/timeout.scn) <= 4)) || die 'timeout.scn is not short'
prints 0 true jq -e '.coverage.instrumented == false' spin/fuzz.json

prints 2 "of 'plain.so', not of 'fuzz.so'" "$tool" fuzz --engine fuzz.so --out spin
prints 2 'ThreadSanitizer, which this tool cannot load' "$tool" fuzz --engine tsan.so
prints 2 'MemorySanitizer, which this tool cannot load' "$tool" fuzz --engine msan.so
prints 2 'cannot be timed' "$tool" stress --engine fuzz.so
prints 2 'No such file' "$tool" fuzz --engine missing.so
[[ ! -e fuzz-out ]] || die 'a refused run made its directory'
