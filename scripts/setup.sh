#!/bin/sh
# Usage: setup.sh [--for PURPOSE]... [PACKAGE]...
#
# Installs what each PURPOSE needs, and each PACKAGE. A purpose is a target of the Makefile, or "r"
# or "python" to build that package. With none, it installs all that the tests and the manual need.
set -eu

# Each group has Debian's names, then Homebrew's. Apple's command line tools supply the compiler,
# make, git, zlib and expat, and Homebrew their pkg-config files.
packages="build-essential autoconf automake libtool pkg-config libgsl-dev zlib1g-dev libexpat1-dev"
formulae="autoconf automake libtool pkgconf gsl"

add_pictures() {
    packages="$packages gnuplot-nox graphviz fonts-dejavu-core"
    formulae="$formulae gnuplot graphviz"
}

add_python() {
    packages="$packages python3-numpy python3-pip python3-setuptools python3-wheel python3-venv"
    formulae="$formulae numpy"
}

add_everything() {
    add_pictures
    add_python
    packages="$packages cmake git locales libopenmpi-dev openmpi-bin check doxygen groff-base
        python3-pytest python3-igraph python3-networkx python3-pandas python3-scipy python3-matplotlib"
    formulae="$formulae cmake open-mpi check doxygen groff scipy python-matplotlib pytest"
}

[ "${1-}" = --for ] || add_everything
while [ "${1-}" = --for ]; do
    case $2 in
    demo | r) ;;
    all | install) add_pictures ;;
    python) add_python ;;
    *) add_everything ;;
    esac
    shift 2
done

if ! command -v apt-get >/dev/null && command -v brew >/dev/null; then
    # shellcheck disable=SC2086
    brew install --quiet $formulae
    [ $# = 0 ] || echo "Also install this system's equivalents of: $*"
    exit 0
fi

if ! command -v apt-get >/dev/null; then
    echo "There is neither apt nor Homebrew. Install this system's equivalents of:"
    echo "    $packages $*"
    exit 0
fi

missing=
for package in $packages "$@"; do
    # Any build of gnuplot will do, and installing one removes the others.
    [ "$package" = gnuplot-nox ] && command -v gnuplot >/dev/null && continue
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
