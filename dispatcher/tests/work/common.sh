# shellcheck shell=bash disable=SC2034
# How the work of two builds of the library is compared. Run from the repository's root.

WORK_FLAGS=(-std=c11 -O1 -w -fPIC -fvisibility=hidden -ffp-contract=off -fsanitize-coverage=trace-pc)

# build_meter PROGRAM LIBRARY: handlers are hashed by their addresses, so those must not vary.
build_meter() {
    cc -O2 -no-pie -rdynamic -Idispatcher/include -Iharness dispatcher/tests/work/*.c \
        dispatcher/tests/stage/{crowd,fixture}.c "$2" -lcmocka -lm -o "$1"
}

# judge_work OLD NEW: takes two of the meter's tables, and fails if a figure has grown by over 1%.
judge_work() {
    awk -F '\t' -v shown=20 '
        FNR == 1 { split($0, measures); next }
        NR == FNR { old[$1] = $0; steps++; next }
        {
            judged += split(old[$1], was) > 0
            for (i = 2; i <= NF; i++) {
                if ($i > 1.01 * was[i] && worse++ < shown) {
                    printf "%s: from %d to %d %s\n", $1, was[i], $i, measures[i]
                }
            }
        }
        END {
            printf "%d of %d steps were compared, and %d figures are worse.\n", judged, steps, worse
            exit worse || !judged || judged < steps
        }' "$1" "$2"
}
