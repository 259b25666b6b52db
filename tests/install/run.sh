#!/bin/sh
# Installs librgm outside the checkout, from the release tarball and from a git clone, and uses each
# copy as a new user would. RGM_BUILD is a configured build folder, and RGM_SOURCE the checkout.
# The clone has what is committed. The two copies are built at once, since configure is serial.
set -eu

build=$(cd "$RGM_BUILD" && pwd)
source=$(cd "$RGM_SOURCE" && pwd)
python=${PYTHON:-python3}
jobs=$(getconf _NPROCESSORS_ONLN)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Nothing of the calling make, or of another librgm, may reach the copies.
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD PREFIX DESTDIR RGM_LIBRARY PYTHONPATH LD_LIBRARY_PATH
export CFLAGS=-O0

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect TEXT COMMAND...
expect() {
    wanted=$1
    shift
    printed=$("$@") || fail "$* ended with status $?"
    [ "$printed" = "$wanted" ] || fail "$* printed '$printed', not '$wanted'"
}

# A packager's way. The tarball must need no Autotools.
from_tarball() {
    make -s -C "$build" dist distdir=librgm-release
    tar -xzf "$build/librgm-release.tar.gz"
    rm "$build/librgm-release.tar.gz"
    mv librgm-release source
    cd source
    ./configure --quiet --disable-dependency-tracking --prefix="$prefix"
    make -s -j"$jobs" install AUTOCONF=false AUTOMAKE=false ACLOCAL=false
}

# The README's way.
from_clone() {
    git clone --quiet --depth 1 "file://$source" source
    cd source
    make -s install PREFIX="$prefix" CONFIGURE_FLAGS=--disable-dependency-tracking
}

# shellcheck disable=SC2046
use_from_c() {
    awk '/^```/ && inside { exit } inside; /^```c$/ { inside = 1 }' source/README.md >first.c
    edges=$("$prefix/bin/rgm" generate gnp n=1000 p=0.01 --seed 42 --no-header | wc -l)
    first=$(awk -v m="$edges" 'BEGIN { printf "%d edges, p = %.4f", m, m / (1000 * 999 / 2) }')
    strict="-Wall -Wextra -Wpedantic -Werror"

    ${CC:-cc} -std=c99 $strict first.c $(pkg-config --cflags --libs rgm) -o shared
    readelf -d shared | grep -q 'NEEDED.*librgm\.so\.1' || fail "shared does not need librgm.so.1"
    expect "$first" env LD_LIBRARY_PATH="$prefix/lib" ./shared

    ${CC:-cc} -static first.c $(pkg-config --static --cflags --libs rgm) -o static
    expect "$first" ./static

    ${CXX:-c++} -std=c++11 $strict source/tests/install/program.cpp \
        $(pkg-config --cflags --libs rgm) -o cxx
    expect "10 triangles" env LD_LIBRARY_PATH="$prefix/lib" ./cxx

    cp source/tests/install/CMakeLists.txt .
    cmake -S . -B cmake -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build cmake
    readelf -d cmake/first | grep -q 'NEEDED.*librgm' || fail "rgm::rgm is not shared"
    readelf -d cmake/first-static | grep 'NEEDED.*librgm' && fail "rgm::static is not static"
    expect "$first" cmake/first
    expect "$first" cmake/first-static
}

# The system's NumPy and setuptools stand in for PyPI's.
pip_install() {
    "$python" -m venv --system-site-packages --without-pip venv
    venv/bin/python -m pip install --quiet --no-index --no-build-isolation "$@"
}

# The wheel is built from the sdist. It is used with no program on the path.
python_from_tarball() {
    sh source/scripts/with-peers.sh --packaging sh source/scripts/make-wheel.sh source wheel
    pip_install wheel/rgm-*-py3-none-manylinux*.whl
    expect "$edges" env -i venv/bin/python source/tests/install/use_wheel.py alone
}

# The URL is of a new repository, since git 2.39 starts processes without end when pip asks a
# shallow one for a partial clone.
python_from_clone() {
    git init --quiet whole
    git -C source archive HEAD | tar -xC whole
    git -C whole add --all
    git -C whole -c user.name=test -c user.email=test@localhost commit --quiet --message test
    pip_install "git+file://$PWD/whole#subdirectory=bindings/python"
    expect "$edges" env -i venv/bin/python source/tests/install/use_wheel.py
}

try() {
    mkdir "$scratch/$1"
    cd "$scratch/$1"
    prefix=$PWD/prefix
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    ("from_$1")
    expect "$prefix/lib" pkg-config --variable=libdir rgm
    use_from_c
    "python_from_$1"
    make -s -C source uninstall PREFIX="$prefix"
    expect "" find "$prefix" ! -type d
}

finish() {
    if wait "$2"; then
        echo "From the $1: C (shared and static), C++, CMake, Python and uninstall all pass."
    else
        cat "$scratch/$1.log"
        echo "From the $1: FAILED"
        status=1
    fi
}

status=0
try tarball >"$scratch/tarball.log" 2>&1 &
tarball=$!
if [ -e "$source/.git" ]; then
    try clone >"$scratch/clone.log" 2>&1 &
    finish clone $!
else
    echo "From the clone: skipped, since $source is not a git checkout."
fi
finish tarball $tarball
exit $status
