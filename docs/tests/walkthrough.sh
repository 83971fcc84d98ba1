#!/usr/bin/env bash
# Usage: walkthrough.sh TOOL LIBRARY PAGE...
#
# Follows the pages as a reader would, in one new directory, with the tool on the PATH and the
# library known to pkg-config. `cc` is $CC with $CFLAGS, which a sanitized library needs. The build is
# at build/release, and the checkout at third_party/touchstone.
#
# It acts on these fenced blocks, in their order:
#
#   LANGUAGE file=NAME   Is saved as NAME.
#   diff file=NAME       Is one edit of NAME. Its old lines must stand there, once.
#   sh status=N          Is run, and must end with that exit status.
#   output               After an `sh` step: it printed these lines in this order, perhaps among
#                        others. In a line, `...` stands for any text.
mapfile -t pages < <(realpath "${@:3}")
library=$(realpath "$2")
# shellcheck source=../../harness/support/tests/common.sh
source "$(dirname "$0")/../../harness/support/tests/common.sh"

mkdir -p bin reader/{build,third_party}
ln -s "${tool%/bin/*}" reader/build/release
ln -s "$root" reader/third_party/touchstone
# With the longer grace, no stall of the machine can make a stress run drop its backlog.
cat >bin/touchstone <<END
#!/bin/sh
[ "\$1" != stress ] || set -- "\$@" --grace 600
exec ${tool@Q} "\$@"
END
printf 'Name: touchstone\nDescription:\nVersion: 0\nCflags: -I%q -I%q\nLibs: %q -lm\n' \
    "$root/dispatcher/include" "$root/harness/engine/include" "$library" >touchstone.pc
printf '#!/bin/sh\nexec %q %s "$@"\n' "$(command -v "${CC:-cc}")" "${CFLAGS-}" >bin/cc
chmod +x bin/*
export PATH=$scratch/bin:$PATH PKG_CONFIG_PATH=$scratch
touch out err

edit() {
    local old new text
    old=$(sed '/^+/d; s/^.//' block) new=$(sed '/^-/d; s/^.//' block) text=$(<"$1")
    [[ $text == *"$old"* && $text != *"$old"*"$old"* ]] || die "$place: the old lines are not in $1 once"
    printf '%s\n' "${text/"$old"/"$new"}" >"$1"
}

# shellcheck disable=SC2317 # `exits` calls it
run_commands() { (cd reader && bash -e ../block </dev/null 2>&1); }

find_output() {
    local expected pattern actual
    while IFS= read -r expected; do
        [[ $expected != ... && -n $expected ]] || continue
        pattern=$(sed 's/[^[:alnum:]. ]/\\&/g; s/\.\.\./*/g' <<<"$expected")
        while IFS= read -r actual <&3 || die "$place: the step did not print '$expected'"; do
            # shellcheck disable=SC2053
            [[ $actual != $pattern ]] || break
        done
    done <block 3<out
}

act() {
    case $1 in
    'diff file='*) edit "reader/${1#*=}" ;;
    *' file='*) install -D -m 644 block "reader/${1#*=}" ;;
    'sh status='*)
        echo "$place"
        exits "${1#*=}" run_commands
        steps=$((steps + 1))
        ;;
    output) [[ $previous != 'sh status='* ]] || find_output ;;
    *' '*) die "$place: '$1' is no kind of step" ;;
    esac
}

for page in "${pages[@]}"; do
    steps=0 number=0 previous='' inside=false
    while IFS= read -r line; do
        number=$((number + 1))
        if [[ $line != '```'* ]]; then
            ! $inside || printf '%s\n' "$line" >>block
        elif $inside; then
            act "$kind"
            inside=false previous=$kind
        else
            inside=true kind=${line#'```'} place=${page#"$root"/}:$number
            : >block
        fi
    done <"$page"
    ((steps > 0)) || die "$page has no step"
done
