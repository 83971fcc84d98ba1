# shellcheck shell=bash disable=SC2034
# Sourced by a test whose argument is the tool. It leaves the test in a scratch directory.
set -euo pipefail
tool=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

die() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    cat output >&2
    exit 1
}

# expect STATUS TEXT COMMAND...
expect() {
    local status=0
    "${@:3}" >output 2>&1 || status=$?
    [[ $status == "$1" ]] || die "exit status $status, not $1"
    grep -qF -- "$2" output || die "no '$2' in the output"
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
