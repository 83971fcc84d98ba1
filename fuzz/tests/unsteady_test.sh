#!/usr/bin/env bash
# An engine that disagrees with itself raises no alarm, and hides no real change.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

mkdir seeds
for id in 1 2 3 4 5 6 7 8; do
    printf 'targeted a\nbegan 0 0 0 %d 1 1\nended 0 0 0 %d 1 1\n' $id $id >seeds/$id.scn
done
# The extra allocations of "once" put the two builds' heaps out of step.
gate 0 address-once address --seeds seeds
holds '.unsteady > 0 and .judged > 0' address-once/fuzz.json
printf "targeted a\ntap 0 0 0\n" >seeds/steady.scn
for _ in 1 2 3; do
    gate 0 coin coin-too --seeds seeds --executions 200
done

# However many doubts have come to nothing, the very last input is looked into.
mkdir -p address-unsorted/corpus
for id in $(seq 1000 2499); do
    printf 'targeted a\nbegan 0 0 0 %d 1 1\n' "$id" >"address-unsorted/corpus/$id"
done
printf 'targeted a\ntargeted b\npriority b 1\ntap 0 0 0\n' >address-unsorted/corpus/last
gate 1 address-unsorted address --executions 1501
holds '.executions == 1501 and .unsteady > 0 and .unexamined == 0' address-unsorted/fuzz.json

rm -r address-unsorted
gate 1 address-unsorted address
grep -q '^[^#]*priority [a-z]' address-unsorted/difference-*.scn || die 'the wrong cause was kept'
