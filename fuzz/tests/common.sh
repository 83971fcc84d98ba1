# shellcheck shell=bash
# shellcheck source=harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"

# prints STATUS TEXT COMMAND...
prints() {
    exits "$1" "${@:3}"
    says "$2"
}

# fuzz_until "KIND..." DIR OPTION...: presses Ctrl-C once each kind is found, so that the machine's
# speed decides only how long this takes.
fuzz_until() {
    local kinds=$1 out=$2 kind
    "$tool" fuzz --seconds 100 --seed 1 --out "$out" "${@:3}" &
    for kind in $kinds; do
        while [[ ! -f $out/$kind.scn ]] && kill -0 $! 2>/dev/null; do
            sleep 0.05
        done
    done
    kill -INT $!
    wait $!
}

commands_in() {
    grep -vc '^#' "$1"
}
