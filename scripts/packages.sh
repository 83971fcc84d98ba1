# shellcheck shell=bash
# What each job needs, by Debian's names, and how to get it.
# shellcheck disable=SC2034 # ./dev reads the lists

BUILD_PACKAGES=(gcc g++ libc6-dev cmake ninja-build pkgconf libjson-c-dev libpopt-dev libevdev-dev
    libbenchmark-dev libboost-dev libck-dev libatomic-queue-dev libjs-chart.js
    clang libclang-rt-dev llvm)
RUN_PACKAGES=(hyperfine jq)
TEST_PACKAGES=(libcmocka-dev jq git chromium libsdl2-dev xvfb xauth xdotool zip)
LINT_PACKAGES=(clang-format clang-tidy shellcheck)
PACKAGE_PACKAGES=(dpkg-dev file make man-db)
AARCH64_PACKAGES=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
OSS_FUZZ_PACKAGES=(afl++ zip unzip)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. Without apt, it names them and goes on.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]})); then
        echo "Installing: ${missing[*]}" >&2
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}"
    fi
}
