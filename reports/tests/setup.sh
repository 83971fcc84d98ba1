# shellcheck shell=bash
# Gives a test $tool, and a scratch directory that holds a stored result of every kind.
set -euo pipefail
tool=$(realpath "$1")
tests=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$tests/results" "$work"
cd "$work"

die() {
    echo "FAILED: $*" >&2
    exit 1
}

# gives STATUS TEXT ARGUMENT...: the tool exits so, and prints that.
gives() {
    local wanted=$1 text=$2 status=0
    shift 2
    "$tool" "$@" >output 2>&1 || status=$?
    ((status == wanted)) || die "$* gave $status, not $wanted: $(<output)"
    grep -qF -- "$text" output || die "$* did not print '$text': $(<output)"
}

# edit RESULT JQ_PROGRAM: writes edited.json.
edit() {
    jq "$2" "results/$1.json" >edited.json
}
