#!/bin/sh
# Installs what building, testing and plotting need, and any further packages given as arguments.
set -eu

packages="build-essential autoconf automake libtool pkg-config cmake git locales
    libgsl-dev zlib1g-dev libexpat1-dev libopenmpi-dev openmpi-bin
    check doxygen groff-base gnuplot-nox graphviz fonts-dejavu-core
    python3-numpy python3-pip python3-setuptools python3-wheel python3-venv python3-pytest
    python3-igraph python3-networkx python3-pandas python3-scipy python3-matplotlib $*"

# Apple's command line tools supply the compiler, make, git, zlib and expat, and Homebrew their
# pkg-config files. Further packages have Debian's names, so they are only listed.
if ! command -v apt-get >/dev/null && command -v brew >/dev/null; then
    brew install --quiet autoconf automake libtool pkgconf cmake gsl open-mpi check doxygen \
        groff gnuplot graphviz numpy scipy python-matplotlib pytest
    [ $# = 0 ] || echo "Also install this system's equivalents of: $*"
    exit 0
fi

if ! command -v apt-get >/dev/null; then
    echo "There is neither apt nor Homebrew. Install this system's equivalents of:"
    echo "    $packages"
    exit 0
fi

missing=
for package in $packages; do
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
