#!/usr/bin/env bash
# The search reaches deep states.
# shellcheck source=fuzz/tests/common.sh
source "$(dirname "$0")/common.sh"

gate 1 fifth sound
gate 1 dozens sound
gate 1 latecomer sound
grep -qE '^(repeat .*)?on .* targeted ' latecomer/difference-*.scn || die 'no handler is added in a callback'

gate 1 nested sound
gate 1 returned sound
