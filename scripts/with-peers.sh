#!/bin/sh
# with-peers.sh [--all | --packaging] COMMAND...
#
# Runs a command with Python's peers and linters on the path. The first run installs them from
# conda-forge, into RGM_PEERS (default: peers/ in the build folder). With --all it also installs the
# large peers that only the benchmark needs, and that bench/peers.py starts: R's packages into
# RGM_R_PEERS, and graph-tool and bctpy into RGM_PYTHON_PEERS (by default beside the first folder).
# With --packaging the command has only the tools that make a wheel, from a folder of their own.
set -eu

# provide FOLDER PROGRAM PACKAGE...
provide() {
    folder=$1
    [ ! -x "$folder/bin/$2" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba on the path, to install packages from conda-forge." >&2
        exit 1
    fi
    shift 2
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
}

peers=${RGM_PEERS:-$RGM_BUILD/peers}
if [ "$1" = --packaging ]; then
    shift
    provide "$peers-packaging" auditwheel auditwheel patchelf python-build setuptools wheel
    PATH=$peers-packaging/bin:$PATH exec "$@"
fi
provide "$peers" mypy python-igraph networkit networkx numpy scipy pandas pytest ruff mypy
if [ "$1" = --all ]; then
    shift
    export RGM_R_PEERS="${RGM_R_PEERS:-$peers-r}" RGM_PYTHON_PEERS="${RGM_PYTHON_PEERS:-$peers-python}"
    provide "$RGM_R_PEERS" Rscript r-ergm r-sna r-vegan r-backbone r-igraph
    provide "$RGM_PYTHON_PEERS" python graph-tool-base bctpy
fi
PATH=$peers/bin:$PATH exec "$@"
