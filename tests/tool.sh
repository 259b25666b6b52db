#!/bin/sh
# Runs the tests of the tool and of the Python package. Automake takes status 77 as a skip.
set -eu
[ "$PYTHON" != no ] || { echo "This needs Python with pytest and NumPy."; exit 77; }
[ -e "$RGM_BUILD/.libs/librgm.so" ] || { echo "This needs the shared library."; exit 77; }
export PYTHONDONTWRITEBYTECODE=1
for folder in tests/tool bindings/python/tests; do
    "$PYTHON" -m pytest -q -rs -p no:cacheprovider "$RGM_SOURCE/$folder"
done
