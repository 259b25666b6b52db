#!/bin/sh
# Runs the tool's tests. Automake takes status 77 as a skip.
[ "$PYTHON" != no ] || { echo "This needs Python with pytest and NumPy."; exit 77; }
PYTHONDONTWRITEBYTECODE=1 exec "$PYTHON" -m pytest -q -rs -p no:cacheprovider "$RGM_SOURCE/tests/tool"
