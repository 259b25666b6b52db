#!/bin/sh
# Runs the Julia and Rust examples against the library in RGM_BUILD, and holds their numbers to
# the tool's. The arguments, if any, pick between julia and rust. A missing toolchain is installed:
# Rust from Debian, and Julia from conda-forge into RGM_JULIA (default: julia/ in RGM_BUILD).
set -eu

build=$(cd "$RGM_BUILD" && pwd)
source=$(cd "$RGM_SOURCE" && pwd)
libraries=$build/.libs
julia_prefix=${RGM_JULIA:-$build/julia}
PATH=$PATH:$julia_prefix/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

has() {
    command -v "$1" >/dev/null
}

# Each prepare_ function builds its example, and each run_ function runs it.
prepare_julia() {
    has julia && return
    if ! has micromamba; then
        echo "This needs julia on the path, or micromamba to install it from conda-forge." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$julia_prefix" --channel conda-forge julia
}

run_julia() {
    RGM_LIBRARY=$libraries/librgm.so julia --startup-file=no "$source/bindings/julia/example.jl" "$@"
}

prepare_rust() {
    has rustc || sh "$source/scripts/setup.sh" rustc
    rustc --deny warnings -L "$libraries" -C "link-arg=-Wl,-rpath,$libraries" \
        "$source/bindings/rust/example.rs"
}

run_rust() {
    ./example "$@"
}

"$build/rgm" generate watts-strogatz n=200 k=6 p=0.1 --seed 1 -o graph.txt
{
    awk '!/^#/ { edges++; sum += $1 + $2 }
        END { printf "%d edges, whose ends sum to %d\np = %.6f\n", edges, sum, edges / (200 * 199 / 2) }
    ' graph.txt
    "$build/rgm" motifs graph.txt --size 3 --samples 199 --seed 2 --tsv --quiet | awk -F '\t' '
        NF == 0 { rows = 0 }
        rows { printf "motif %d: %d observed, z = %.3f\n", $at["id"], $at["observed"], $at["z"] }
        /(^|\t)observed\t/ { rows = 1; for (i = 1; i <= NF; i++) at[$i] = i }'
} >expected
grep -q '^motif 238' expected

[ $# -gt 0 ] || set -- julia rust
for language; do
    "prepare_$language"
    "run_$language" >actual
    diff -u expected actual
    if "run_$language" 'gnp n=10 p=1.5' 2>message || ! grep -q 'p is 1.5' message; then
        echo "The $language example did not report the library's error." >&2
        exit 1
    fi
    echo "== $language agrees with the tool"
    cat actual
done
