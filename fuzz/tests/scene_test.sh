#!/usr/bin/env bash
# --scene reaches the far end of a large scene, which it sets up only once.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

echo "node root" >nodes.scn
prints 2 'lacks node_create' "$tool" fuzz --engine "$(planted sound)" --scene nodes.scn
holds .no_verdict fuzz-out/engine/fuzz.json

# The fault lies beyond a mutation's limits on size and on work.
{
    printf '\xef\xbb\xbfstandard map\r\nrepeat 13000 viewport 0 0 1 1\r\n'
    for x in $(seq 5000 10 7000); do
        printf 'targeted button%d swallow rect %d 70 9 9\r\n' "$x" "$x"
    done
} >scene.scn
gate 1 distant sound --scene scene.scn
grep -q '^targeted button6[5-9].0 ' distant/difference-*.scn || die 'the finding lacks its part of the scene'
holds '.scene == "scene.scn" and .findings[0].commands <= 5' distant/fuzz.json

# A crowd that one line made shrinks to the handler that matters.
echo 'repeat 400 step 400 10 targeted cell swallow rect 0 0 9 9' >grid.scn
printf 'standard map\nrepeat 400 viewport 0 0 1 1\n' >>grid.scn
rm -r distant
gate 1 distant sound --scene grid.scn
grep -q '^targeted cell\.157 ' distant/difference-*.scn || die 'the crowd was not taken apart'

printf 'max-touches 1\ntap 0 1 1\n' >limited.scn
gate 0 tallied sound --scene grid.scn --seeds limited.scn --executions 100
holds '.executions == 102 and .judged > 90' tallied/fuzz.json
(($(wc -l <resets) < 25)) || die 'the scene was set up for each input'
gate 0 threads sound --scene grid.scn --executions 20
says 'each input sets the scene up again'

# A crash takes only its own copy of the scene with it, and a leak shows when one is torn down.
gate 1 twice sound --scene grid.scn
holds '.findings[0] | (.name | startswith("crash-double-free")) and .commands == 1' twice/fuzz.json
gate 1 leaky sound --scene grid.scn
holds '.findings[0] | (.name | startswith("leak-lose_memory")) and .commands == 1' leaky/fuzz.json

printf 'capture\ntargeted a\nbegan 1 5' >cut.scn
gate 0 sound sound --scene cut.scn --executions 20
says 'cut.scn:3: warning: the capture is cut off'

: >empty.scn
prints 2 'the scene is empty' "$tool" fuzz --scene empty.scn
echo 'tap 1' >>scene.scn
gate 2 sound sound --scene scene.scn
says 'scene.scn:204: expected a number'
