#!/bin/sh
# Compares the built library with the released ABI in tests/abi. "record" makes that baseline anew.
set -eu
library=$RGM_BUILD/.libs/librgm.so
baseline=$RGM_SOURCE/tests/abi/librgm.so.1.abi
current=$RGM_BUILD/current.abi

# Without debugging information abidiff would see the symbols alone, and pass any change of type.
readelf -S "$library" | grep -q debug_info || { echo "Build the library with -g." >&2; exit 1; }
abidw --exported-interfaces-only --short-locs \
    --no-architecture --no-corpus-path --no-comp-dir-path --no-elf-needed --no-show-locs \
    --type-id-style hash --out-file "$current" "$library"
if [ "${1:-}" = record ]; then
    cp "$current" "$baseline"
    exit
fi

abidiff --no-default-suppression --no-added-syms \
    --suppressions "$RGM_SOURCE/tests/abi/opaque.suppressions" \
    --suppressions "$RGM_SOURCE/tests/abi/options.suppressions" "$baseline" "$current"

# abidiff takes any new symbol, and does not see flags, which no prototype mentions.
released() {
    grep "<elf-symbol " "$1" | sed "s/.* name='\([^']*\)' version='\([^']*\)'.*/\2 \1/" | sort
}
released "$baseline" >"$current.old"
released "$current" | grep -vxFf "$current.old" | grep -wF "$(cut -d' ' -f1 "$current.old" | uniq)" &&
    { echo "A new symbol belongs in a new version node of lib/librgm.map." >&2; exit 1; }
$CC -I"$RGM_SOURCE/include" -fsyntax-only "$RGM_SOURCE/tests/abi/constants.c"
echo "The ABI is compatible with the baseline."
