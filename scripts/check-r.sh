#!/bin/sh
# check-r.sh [--as-cran]
#
# Builds the R package's tarball, and installs it in a fresh library, away from the source. Then it
# runs R CMD check, with testthat and the examples; the vignettes; the manual's R code; and lintr.
# With --as-cran the tarball is the one to release, and is checked as CRAN would: that compiles the
# library twice. The first run installs R from conda-forge into RGM_R (default: r/ in RGM_BUILD).
set -eu

source=$(cd "$RGM_SOURCE" && pwd)
build=$(cd "$RGM_BUILD" && pwd)
prefix=${RGM_R:-$build/r}
if [ ! -x "$prefix/bin/Rscript" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba on the path, to install R from conda-forge." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge r-base=4.5 \
        r-testthat r-lintr r-knitr r-rmarkdown r-igraph r-network r-matrix r-generics \
        pandoc qpdf gsl zlib expat pkg-config
fi

python3 -B "$source/bindings/r/tools/write_calls.py" --check

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
MAKEFLAGS=-j$(getconf _NPROCESSORS_ONLN)
export MAKEFLAGS PATH="$prefix/bin:$PATH" LC_ALL=C.UTF-8 R_LIBS="$scratch/rgm.Rcheck"

# R CMD check would fetch CRAN's and Bioconductor's indices, so it gets an empty one.
mkdir -p repository/src/contrib
: >repository/src/contrib/PACKAGES
echo "options(repos = c(CRAN = 'file://$scratch/repository'))" >profile.R
export R_PROFILE_USER="$scratch/profile.R"

if [ "${1:-}" = --as-cran ]; then
    command -v checkbashisms >/dev/null || sh "$source/scripts/setup.sh" devscripts
    R CMD build "$source/bindings/r"
    cp rgm_*.tar.gz "$build"
    set -- --as-cran
    # These two checks need the network.
    export _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false
else
    R CMD build --no-build-vignettes "$source/bindings/r"
    set -- --ignore-vignettes
fi

# A background job ignores SIGINT, which the test of Ctrl-C sends.
if ! env --default-signal=INT R CMD check --no-manual "$@" rgm_*.tar.gz ||
    grep -q WARNING rgm.Rcheck/00check.log; then
    tail -n 60 rgm.Rcheck/00install.out rgm.Rcheck/tests/*.Rout* | cut -c 1-200
    exit 1
fi
# The summary must be there, and no test may skip.
grep '^\[ FAIL 0 | WARN 0 | SKIP 0 ' rgm.Rcheck/tests/testthat.Rout

Rscript "$source/bindings/r/tools/check.R" "$source" "$build/rgm"
