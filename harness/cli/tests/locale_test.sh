#!/usr/bin/env bash
# Usage: locale_test.sh TOOL UNRULY_PLUG_IN. The plug-in takes up a locale with a decimal comma.
# shellcheck source=../../support/tests/common.sh
source "$(dirname "$0")/../../support/tests/common.sh"
plug_in=$2

{
    printf '<code_set_name> ANSI_X3.4-1968\nCHARMAP\n'
    for code in {0..127}; do printf '<U%04X> \\x%02x\n' "$code" "$code"; done
    echo 'END CHARMAP'
} >ascii
printf 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n' >numbers
localedef --quiet --force --charmap ./ascii --inputfile ./numbers ./comma || true # it warns
# With LOCPATH set, glibc's newlocale leaks.
in_locale() { env LOCPATH="$scratch" LC_ALL=comma LSAN_OPTIONS=detect_leaks=0 MISDEED=locale "$@"; }
[[ $(in_locale printf '%.1f' 1) == 1,0 ]] || die 'the locale was not made'

# Numbers that only strtod and printf handle.
printf 'targeted a\ntap 1 1.5e-5 2.5e7\n' >a.scn
exits 0 in_locale "$tool" run --check -e "$plug_in" a.scn
says 'a began 0@1.5e-05,2.5e+07'

for command in 'stress --handlers 1.0e1 --seconds 0.05 --grace 600 --seed 1' \
    'stress --sweep --handlers 10 --seconds 0.1' \
    'bench --quick --filter ^tap/unruly --handlers 10' \
    "replay $root/harness/replay/tests/recordings/evemu/pinch.evemu"; do
    read -ra words <<<"$command"
    exits 0 in_locale "$tool" "${words[@]}" -e "$plug_in" --json result.json
    ! grep -E '[0-9],[0-9]+ (s|[mun]s)\b' out || die 'a table has a decimal comma'
    holds 'has("unfinished") | not' result.json
    rm result.json
done
