#!/usr/bin/env bash
# A rule that is waived or found causes no report under another, and hides no second fault.
engine=$(realpath "$2")
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

# In each the engine goes wrong where nobody listens, and the symptom is another rule's.
mkdir seeds
printf '%s\n' 'began 0 0 inf' 'targeted t0' 'tap 1 0 0' >seeds/slots.scn
printf '%s\n' 'targeted t0 rect 0 0 9 9' 'on t0 began standard s0' 'max-touches 1' 'rect t0 5 5 9 9' \
    'began 0 nan 0' 'tap 1 6 6' >seeds/claim.scn
printf '%s\n' 'began 0 0 0' 'ended 0 0 0' 'began 0 nan 0' 'targeted t0' 'began 0 0 0' \
    'moved 0 0 nan' >seeds/moved.scn

prints 0 'findings    none' search 4000 waived -e "$engine" --seeds seeds --allow points
prints 1 'findings    points' search 4000 found -e "$engine" --seeds seeds
prints 0 true jq -e '[.findings[].rule] == ["points"]' found/fuzz.json

FAULT=1 prints 1 '# swallow: ' search 4000 second -e "$engine" --allow points
