#!/usr/bin/env bash
# From nothing, `touchstone fuzz` finds classic's known faults, and none in the library.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

rules='removed deferred swallow paired serial recover'
prints 1 'for 4000 executions with seed 1' search 4000 'a dir/out' --engine classic
for rule in $rules; do
    file="a dir/out/$rule.scn"
    (($(commands_in "$file") <= 8)) || die "$file is not short"
    [[ $(head -1 "$file") == "# $rule: "* ]] || die "$file has no explanation"
    prints 1 "broken rule '$rule'" reproduce "$file"
done
holds '.executions == 4000 and .cut_short > 0 and .corpus_inputs > 0 and
    all(.findings[]; .reproduced)' 'a dir/out/fuzz.json'

# A count and a seed repeat a run.
exits 1 search 4000 again --engine classic
diff -r -I '^# Reproduce' -x 'fuzz.*' 'a dir/out' again >out || die 'the second run went another way'

# The next run starts with what the last one found, and waives what it is told to.
prints 1 'out/removed.scn (found after' \
    "$tool" fuzz --engine classic --seconds 0 --allow serial --out 'a dir/out'
prints 0 true jq -e '.allowed == ["serial"] and all(.findings[]; .rule != "serial")' \
    'a dir/out/fuzz.json'

# A folder belongs to one engine.
prints 2 "holds the findings of 'classic', not of 'touchstone'" "$tool" fuzz --out 'a dir/out'
[[ -f 'a dir/out/removed.scn' ]] || die 'a refused run moved a finding'
prints 0 'in fuzz-out/touchstone/corpus' "$tool" fuzz --executions 100
prints 0 true jq -e '.coverage.edges > 0' fuzz-out/touchstone/fuzz.json
prints 2 '--out names a folder' "$tool" fuzz --out -

# Findings that no longer fail join the corpus.
rm 'a dir/out/fuzz.json'
printf '# crash: as 0.1.0 wrote it\n# Reproduce: touchstone run\ntap 0 0 0\n' >'a dir/out/crash.scn'
echo '==1==ERROR: AddressSanitizer: SEGV' >'a dir/out/crash.log'
prints 0 'findings    none' search 3000 'a dir/out' --json copy.json
[[ ! -e 'a dir/out/crash.log' ]] || die 'a stale crash.log is left'
prints 0 was-removed ls 'a dir/out/corpus'
prints 0 true jq -e '.engine == "touchstone" and .executions > 0 and .cut_short == 0' copy.json

prints 2 "no rule is called 'speed'" "$tool" fuzz --allow speed
prints 2 '--seconds must be' "$tool" fuzz --seconds -1
prints 2 '--executions must be' "$tool" fuzz --executions 0
prints 2 'copy.json' "$tool" fuzz --out copy.json
prints 2 'No such file' "$tool" fuzz --seeds missing
mkdir bin && cp "$tool" bin
prints 2 'needs clang' bin/touchstone fuzz
