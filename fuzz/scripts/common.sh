# shellcheck shell=bash disable=SC2034
# What the fuzzing scripts share. They run from the repository's root.

TARGETS=(dispatch queue pipeline scenario recording)
LIBRARY_TARGETS=(dispatch queue pipeline)
MAX_LENGTH=4096
PROGRAMS=build/release/libexec/touchstone

seed_directories() {
    case $1 in
    dispatch | pipeline) printf '%s\n' fuzz/corpus/{dispatch,regressions} ;;
    *) echo "fuzz/corpus/$1" ;;
    esac
}

dictionary_of() {
    case $1 in
    queue) return 1 ;;
    recording) echo fuzz/dictionaries/recording.dict ;;
    *) echo fuzz/dictionaries/scenario.dict ;;
    esac
}

# build_targets DIRECTORY SANITIZERS FLAGS TARGET...: for settings other than the release build's.
build_targets() {
    local directory=$1 sanitizers=$2 flags=$3
    shift 3
    mkdir -p "$directory"
    if ! {
        CC=clang CXX=clang++ cmake -S "${PROJECT:-fuzz/project}" -B "$directory" -G Ninja \
            -DTOUCHSTONE_FUZZ_SANITIZERS="$sanitizers" -DCMAKE_C_FLAGS="$flags" \
            -DCMAKE_CXX_FLAGS="$flags" && cmake --build "$directory" --target "${@/#/fuzz_}"
    } >"$directory/build.log" 2>&1; then
        cat "$directory/build.log" >&2
        return 2
    fi
}
