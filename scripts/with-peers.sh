#!/bin/sh
# Runs a command with the benchmark's peers and Python's linters on the path. The first run installs
# them from conda-forge, into RGM_PEERS (default: peers/ in the build folder).
set -eu

peers=${RGM_PEERS:-$RGM_BUILD/peers}
if [ ! -x "$peers/bin/mypy" ]; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba on the path, to install packages from conda-forge." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$peers" --channel conda-forge \
        python-igraph networkit networkx numpy scipy pandas pytest ruff mypy
fi
PATH=$peers/bin:$PATH exec "$@"
