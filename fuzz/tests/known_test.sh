#!/usr/bin/env bash
# A folder of known findings keeps a faulty engine green, and nothing else does.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

mkdir seeds
printf 'targeted a\non a began tap 1 0 0\ntap 0 0 0\n' >seeds/nested.scn
printf 'targeted a\non a began priority a 1\ntap 0 0 0\n' >seeds/priority.scn
printf 'targeted a\ntargeted b\non b began remove a\ntap 0 0 0\n' >seeds/removed.scn
replay() {
    exits "$1" "$tool" fuzz --engine "$(planted "$2")" --out "$2" --seconds 0 --known known "${@:3}"
}

replay 2 frequent
says 'known: No such file'
replay 0 frequent --seeds seeds --accept
[[ -f known/removed.scn && $(echo known/crash-*.scn | wc -w) == 1 ]] || die 'nothing was accepted'
sed -i '1s/ /\xc2\xa0/' known/removed.scn # as it is pasted from a web page
replay 0 frequent --seeds seeds
holds '.findings == [] and .fixed == [] and (.known | length) == 2' frequent/fuzz.json

replay 1 frequent-rare --seeds seeds
holds '[.findings[].rule] == ["crash"] and (.known | length) == 2' frequent-rare/fuzz.json

# Without rules, nothing says that a broken one is fixed.
gate 0 frequent frequent --seconds 0 --known known
matches '^not judged +removed: known/removed.scn needs a run with --rules'
holds '.fixed == [] and [.unjudged[].name] == ["removed"]' frequent/fuzz.json

# A hang that both builds have hides no other.
mkdir hangs
printf '# timeout: both have it\ncancelled 0 0 0 1 0 0\n' >hangs/timeout.scn
gate 1 spins-stalls spins --known hangs --timeout 0.2
holds '[.findings[].name, .known[].name] == ["timeout", "timeout"]' spins-stalls/fuzz.json

# What the scenario of a fixed crash does instead is new.
replay 1 sound
matches '^fixed +crash-heap-use-after-free-use_freed-'
matches '^findings +serial$'

echo 'tap 0 0 0' >known/mine.scn
replay 2 sound
says 'known/mine.scn:1: a known finding starts with its name'
rm known/mine.scn
for inside in known ./known/out .; do
    replay 2 sound --out $inside
    says 'must be two folders'
done
exits 2 "$tool" fuzz --accept
