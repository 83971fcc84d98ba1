# shellcheck shell=bash
# Adds a stored result of every kind to the usual scratch directory.
tests=$(realpath "$(dirname "$0")")
# shellcheck source=../../harness/support/tests/common.sh
source "$tests/../../harness/support/tests/common.sh"
cp -r "$tests/results" .

# gives STATUS TEXT ARGUMENT...: the tool exits so, and prints that.
gives() {
    exits "$1" "$tool" "${@:3}"
    says "$2"
}

# edit RESULT JQ_PROGRAM: writes edited.json.
edit() {
    jq "$2" "results/$1.json" >edited.json
}
