# shellcheck shell=bash
# shellcheck source=harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"

# prints STATUS TEXT COMMAND...
prints() {
    exits "$1" "${@:3}"
    says "$2"
}

# search EXECUTIONS DIR OPTION...: a run that is the same however fast the machine is.
search() {
    "$tool" fuzz --executions "$1" --seed 1 --jobs 1 --out "$2" "${@:3}"
}

commands_in() {
    grep -vc '^#' "$1"
}

# The command that a finding's file offers.
reproduce() {
    PATH=$(dirname "$tool"):$PATH sh -c "$(sed -n 's/^# Reproduce: //p' "$1")"
}

# planted FAULTS: prints the path of a build of planted_engine.c that has them.
planted() {
    mkdir -p "builds/$1"
    cp -n "$PLANTED" "builds/$1/engine.so"
    echo "builds/$1/engine.so"
}

# gate STATUS NEW_FAULTS OLD_FAULTS [OPTION...]: the result is in NEW_FAULTS/fuzz.json.
gate() {
    local options=(1000 "$2")
    (($1 != 1)) || options=(100000 "$2" --fail-fast)
    exits "$1" search "${options[@]}" --engine "$(planted "$2")" --against "$(planted "$3")" "${@:4}"
}
