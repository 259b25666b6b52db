#!/bin/sh
# Builds librgm and rgm for other systems, on Debian or Ubuntu, and runs the Check suites on those
# that can run here. The arguments choose systems. doc/installing.md lists what this needs.
set -eu
[ $# -gt 0 ] || set -- macos-arm64 macos-x86-64 freebsd musl windows

here=$RGM_SOURCE/tests/portability
work=$RGM_BUILD/portability
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
cache=$(command -v ccache || true)
unset MAKEFLAGS MFLAGS MAKELEVEL

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# The source packages come from the archives that apt already uses, through lists of their own.
fetch_sources() (
    mkdir -p "$work/sources/lists/partial"
    cd "$work/sources"
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' |
        grep -E "/(debian|ubuntu)/ $(. /etc/os-release && echo "$VERSION_CODENAME") " |
        sort -u >sources.list
    set -- -qq -o Dir::Etc::sourcelist="$PWD/sources.list" -o Dir::Etc::sourceparts=- \
        -o Dir::State::lists="$PWD/lists" -o Dir::Cache="$PWD"
    apt-get "$@" update
    apt-get "$@" source gsl expat zlib check >/dev/null
    touch fetched
)

build() {
    make -s -k -j"$jobs" -f "$here/Makefile" SOURCES="$work/sources" \
        VERSION="$(sed -n 's/^AC_INIT.*\[\(.*\)\])$/\1/p' "$RGM_SOURCE/configure.ac")" "$@"
}

# with_zig TARGET SUFFIX
with_zig() {
    command -v zig >/dev/null || fail "zig is needed; conda-forge has it"
    build CC="zig cc -target $1 -fno-sanitize=all -g0" OPTIMIZE=-O0 SHARED="$2" programs
    echo "$system: the library and rgm compile and link."
}

# run_tests SUFFIX [LAUNCHER]
run_tests() {
    failed=
    for suite in $(find tests -name "run$1" | sort); do
        echo "$system: $suite"
        RGM_BUILD=$PWD ${2:-} "$suite" || failed="$failed $suite"
    done
    [ -z "$failed" ] || fail "on $system:$failed"
    sh "$here/tool.sh" ${2:-} "$PWD/rgm$1"
    echo "$system: the Check suites and the tool's checks pass."
}

# At -O1, where GCC takes some outputs for uninitialised.
on_musl() {
    build CC="$cache musl-gcc" AR=ar SHARED=.so SYSTEM_FLAGS=-Wno-maybe-uninitialized \
        TEST_FLAGS=-Wl,--eh-frame-hdr programs tests
    run_tests ""
}

# At -O2 and with the vectoriser, since only such code meets the stack that is not aligned for AVX.
on_windows() {
    compiler=x86_64-w64-mingw32-gcc-posix
    build CC="$cache $compiler" AR=x86_64-w64-mingw32-ar EXE=.exe SHARED=.dll \
        OPTIMIZE="-O2 -ftree-vectorize -fvect-cost-model=dynamic" \
        SYSTEM_FLAGS="-Wa,-muse-unaligned-vector-move -DRGM_UNALIGNED_VECTOR_MOVES" \
        SHARED_FLAGS="-Wl,--version-script=$RGM_SOURCE/lib/librgm.map" programs tests
    WINEPATH=$(dirname "$($compiler -print-file-name=libwinpthread-1.dll)")
    export WINEPATH WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
    run_tests .exe wine
}

[ -e "$work/sources/fetched" ] || fetch_sources
for system; do
    mkdir -p "$work/$system"
    cd "$work/$system"
    case $system in
    macos-arm64) with_zig aarch64-macos .dylib ;;
    macos-x86-64) with_zig x86_64-macos .dylib ;;
    freebsd) with_zig x86_64-freebsd .so ;;
    musl) (on_musl) ;;
    windows) (on_windows) ;;
    *) fail "there is no system '$system'" ;;
    esac
done
