# Lists mechanical faults for C files, one a line: FILE, LINE, the changed line (tabs between).

BEGIN {
    OFS = "\t"
    count = split(" < @ <= @ <= @ < @ > @ >= @ >= @ > @ == @ != @ != @ == @ && @ || @ || @ && " \
                  "@ + @ - @ - @ + @ += @ -= @ -= @ += @ |= @ = @ &= @ = @ + 1@@ - 1@" \
                  "@true@false@false@true@(!@(@break;@continue;@continue;@break;", swaps, "@")
}

function emit(changed) {
    print FILENAME, FNR, changed
}

/^ *\/\*/ { in_comment = 1 }
in_comment { in_comment = $0 !~ /\*\//; next }
!/^    / || /_Static_assert|prefetch/ { next }

{
    code = $0
    sub(/ *\/\*.*/, "", code)
    for (i = 1; i < count; i += 2) {
        if (at = index(code, swaps[i])) {
            emit(substr(code, 1, at - 1) swaps[i + 1] substr(code, at + length(swaps[i])))
        }
    }
    # A whole statement that is a call, an assignment or a step is left out.
    if (previous ~ /[;{}]$/ && code ~ /^ +[a-z_*][][A-Za-z0-9_.>*()-]*(\(.*\)| [-+|&]?= .*|\+\+|--);$/) {
        emit("    ;")
    }
    previous = code
}
