# shellcheck shell=bash disable=SC2154
# How mutate.sh builds the library, whole or with a fault. Each build is one shared library of one
# name, so the tests are linked once, and a mutant costs only the files whose code it changes.
# A bench is a folder with a copy of the sources, and a folder for each build.

BUILDS=(quick sanitized small counted)

# compile BUILD SOURCE [FLAG...]: in a bench.
compile() {
    local command=(clang -w -fPIC -fvisibility=hidden -ffp-contract=off) name=${2##*/}
    case $1 in
    small) command+=(-DTCH_SMALL=1) ;;
    counted) command=(cc "${WORK_FLAGS[@]}") ;;
    sanitized) command+=("${PLUGIN_FLAGS[@]}" '-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth' -g0) ;;
    esac
    "${command[@]}" -Idispatcher/include -MMD "${@:3}" -c "$2" -o "$1/${name%.c}.o"
}

link() {
    clang -shared -Wl,-Bsymbolic,-soname,libmutant.so "$1"/*.o -o "$1/libmutant.so"
}

# Fills a new bench. The sanitized build is also a plug-in, for the search.
build_original() (
    local build source
    mkdir -p "${BUILDS[@]/#/$1/}"
    cp -r --parents dispatcher/{include,src} harness/engine/{include,*.h,native.c} \
        fuzz/scripts/built_in_plugin.c "$1"
    cd "$1" || exit
    for build in "${BUILDS[@]}"; do
        for source in dispatcher/src/*/*.c; do
            compile "$build" "$source"
        done
    done
    printf '#include "%s"\n' dispatcher/src/*/*.c >whole.c
    mkdir whole && compile whole whole.c
    compile sanitized harness/engine/native.c
    compile sanitized fuzz/scripts/built_in_plugin.c -DENGINE=engine_touchstone
    for build in "${BUILDS[@]}"; do
        link "$build"
    done
)

# The sources that are, or include, this file.
users_of() {
    grep -lE "/${1##*/}( |$)" "$original"/quick/*.d | xargs -r grep -ohm1 'dispatcher/src/[^ ]*\.c'
}

# build_mutant BUILD SOURCE...: in a bench. Fails if they do not compile, or give the original's code.
build_mutant() {
    local source
    cp "$original/$1"/*.o "$1"
    for source in "${@:2}"; do
        compile "$1" "$source" 2>/dev/null || return
    done
    [[ $(changed_sources "$@") ]] && link "$1"
}

# build_quick_mutant SOURCE...: ten files take as long to compile as the whole library does as one.
build_quick_mutant() {
    if (($# < 10)); then
        build_mutant quick "$@"
    else
        build_mutant whole whole.c && mv whole/libmutant.so quick
    fi
}

# changed_sources BUILD SOURCE...: those of them whose code is not the original's.
changed_sources() {
    local source name
    for source in "${@:2}"; do
        name=${source##*/}
        cmp -s {"$original/",}"$1/${name%.c}.o" || echo "$source"
    done
}
