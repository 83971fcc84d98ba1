#!/usr/bin/env bash
# Usage: scripts/lint.sh [DIRECTORY...]. Needs a release build, for its flags and generated files.
set -euo pipefail
cd "$(dirname "$0")/.."

roots=("${@:-.}")
files() {
    find "${roots[@]}" \( -path ./build -o -name .git \) -prune -o -type f \( "$@" \) -print0
}

status=0
files -name '*.[ch]' -o -name '*.[ch]pp' -o -name '*.cc' |
    xargs -0r clang-format --dry-run --Werror || status=1
files -name '*.sh' -o -path ./dev -o -path ./.ci/run |
    xargs -0r shellcheck --external-sources --source-path=SCRIPTDIR || status=1
# A file that another project builds (a fuzz target, a consumer) borrows its neighbour's flags.
files -name '*.c' -o -name '*.cpp' -o -name '*.cc' |
    xargs -0r -n 1 -P "$(nproc)" clang-tidy -p build/release --quiet \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics \
        --extra-arg=-Wno-ignored-optimization-argument || status=1
exit "$status"
