#!/usr/bin/env bash
# Usage: install_test.sh BUILD_DIR. Packages a release build, then uses it outside the checkout.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap '(($? == 0)) || cat "$work/log"; rm -rf "$work"' EXIT
cd "$work"
cp -r "$checkout/cmake/tests/consumer" .
prefix="$work/moved prefix"
lib=$prefix/$(sed -n 's/^CMAKE_INSTALL_LIBDIR:PATH=//p' "$build/CMakeCache.txt")

check() {
    echo "install: $1"
    (set -x && "$1") >"$work/log" 2>&1
}

listing() {
    (cd "$1" && find . ! -type d | sort)
}

packages_hold_what_is_installed() {
    cmake --install "$build" --prefix "$work/installed"
    cpack --config "$build/CPackConfig.cmake" -B packages
    mkdir "$prefix"
    tar -xf packages/*.tar.gz -C "$prefix" --strip-components=1
    dpkg-deb --extract packages/*.deb deb
    diff <(listing installed) <(listing "$prefix")
    diff <(listing installed) <(listing deb/usr)
    dpkg-deb --field packages/*.deb Depends | grep libjson-c
    rm -r installed deb
}

only_public_names_are_exported() {
    "$checkout/scripts/public_functions.sh" "$prefix"/include/touchstone/*.h >declared
    {
        nm -D --defined-only --just-symbols "$lib"/libtouchstone.so
        nm -g --defined-only --just-symbols "$lib"/libtouchstone_evdev.a | grep '^tch_'
    } | sort | diff declared -
    nm -g --defined-only --just-symbols "$lib"/libtouchstone{,_evdev}.a | sed '/^tchi\?_/d' |
        diff /dev/null -
}

headers_stand_alone() {
    for header in "$prefix"/include/touchstone/*.h; do
        local flags=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only -I "$prefix/include")
        if [[ $header == */sdl.h ]]; then
            pkg-config --exists sdl2 || continue
            flags+=(-isystem "$(pkg-config --variable=includedir sdl2)/SDL2" -include SDL.h)
        fi
        cc -std=c11 "${flags[@]}" -x c "$header"
        c++ -std=c++11 "${flags[@]}" -x c++ "$header"
    done
}

find_package_works() {
    cmake -S consumer -B found -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build found
    found/tap
    found/tap_shared
    [[ $(ldd found/tap_shared) == *libtouchstone.so* && $(ldd found/tap) != *libtouchstone* ]]
}

pkg_config_works() {
    local flags
    # shellcheck disable=SC2162 # pkg-config escapes spaces with backslashes
    read -a flags < <(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs touchstone)
    c++ -x c++ consumer/tap.c "${flags[@]}" -o tap_shared
    LD_LIBRARY_PATH=$lib ./tap_shared
    cc -static consumer/tap.c "${flags[@]}" -o tap_static
    ./tap_static
}

the_kiosk_builds() {
    local flags
    # shellcheck disable=SC2162 # as above
    read -a flags < <(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs touchstone-evdev)
    cc -static "$prefix/share/doc/touchstone/feeds/evdev/examples/kiosk.c" "${flags[@]}" -o kiosk
    ./kiosk /dev/null
}

# Any search for a package, or for a C++ compiler, fails here.
fetch_content_needs_nothing_else() {
    mkdir repository
    tar -c -C "$checkout" --exclude=./build --exclude=./.git . | tar -x -C repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid \
        -c commit.gpgsign=false commit -qm Snapshot
    cmake -S consumer -B fetched -DGIT_URL="file://$work/repository" -DCMAKE_CXX_COMPILER=false \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON
    cmake --build fetched -j "$(nproc)"
    fetched/tap
    diff /dev/null <(grep -iE 'json|popt|cmocka|benchmark|sdl' fetched/CMakeCache.txt)
}

# Only from there does it find the programs in libexec.
a_fetched_tool_goes_in_bin() {
    cmake -S consumer -B with-tool -G Ninja -DGIT_URL="file://$work/repository" -DTOUCHSTONE_HARNESS=ON
    ninja -C with-tool -t query _deps/touchstone-build/bin/touchstone
}

the_tool_does_its_job() {
    PATH=$prefix/bin:$PATH
    touchstone --version | grep -E '^touchstone [0-9.]+ \('
    c++ -std=c++17 -shared -fPIC -I "$prefix/include" \
        "$prefix"/share/doc/touchstone/example-engine/*.cpp -o example.so
    touchstone check-engine example.so
    touchstone stress --handlers 100 --seconds 0.3 --grace 600 --json stress.json
    touchstone bench --quick --filter '^tap/.*/10$' --json bench.json
    touchstone fuzz --seconds 2 --json fuzz.json
    touchstone report stress.json bench.json fuzz.json --out report
    grep -l '<canvas\|Chart' report/*.html
    diff /dev/null <(grep -lF -e "$checkout" -e "$work" ./*.json report/*)
}

the_fuzzer_template_builds() {
    cp -r "$prefix/share/touchstone/fuzz-template/fuzz" template
    cp "$prefix"/share/doc/touchstone/example-engine/* template
    CC=clang CXX=clang++ cmake -S template -B fuzzer -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build fuzzer -j "$(nproc)"
    fuzzer/fuzz_my_dispatcher -runs=1000 -seed=1
    "$checkout/scripts/tests/workflows_test.sh" "$prefix/share/touchstone/fuzz-template/.github/workflows"
}

the_man_page_lists_every_command() {
    MANWIDTH=100 man --warnings -l "$prefix/share/man/man1/touchstone.1" >page 2>warnings
    diff /dev/null warnings
    for command in run stress bench fuzz check-engine replay report compare; do
        grep "Usage: touchstone $command" page
    done
}

check packages_hold_what_is_installed
check only_public_names_are_exported
check headers_stand_alone
check find_package_works
check pkg_config_works
check the_kiosk_builds
check fetch_content_needs_nothing_else
check a_fetched_tool_goes_in_bin
check the_tool_does_its_job
check the_fuzzer_template_builds
check the_man_page_lists_every_command
