#!/bin/sh
# Checks layout, layers, C and Python. The arguments are the compiler's flags.
set -eu
cd "$RGM_SOURCE"

c_files() {
    find include lib tools tests bench doc -name "$1"
}

c_files '*.[ch]' | xargs clang-format --dry-run --Werror
sh scripts/check-layers.sh
sh scripts/with-peers.sh ruff format --check --quiet .
sh scripts/with-peers.sh ruff check --quiet .
MYPYPATH=bindings/python sh scripts/with-peers.sh mypy --strict --ignore-missing-imports \
    --cache-dir "$RGM_BUILD/mypy" bindings/describe_abi.py bindings/python/rgm bench
# The analyser's default budget of paths is ten times this, which CI has no time for.
c_files '*.c' | xargs -P "$(getconf _NPROCESSORS_ONLN)" -I FILE \
    clang-tidy --quiet FILE -- -fno-caret-diagnostics \
    -Xclang -analyzer-config -Xclang max-nodes=22500 "$@"
