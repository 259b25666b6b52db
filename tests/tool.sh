#!/bin/sh
# Runs the tests of the tool and of the Python package. Automake takes status 77 as a skip.
set -eu
[ "$PYTHON" != no ] || { echo "skipped: the tool's tests need Python with pytest and NumPy"; exit 77; }
export PYTHONDONTWRITEBYTECODE=1
cd "$RGM_SOURCE"

pytest() {
    "$PYTHON" -m pytest -q -rs -p no:cacheprovider "$@"
}

if [ -e "$RGM_BUILD/.libs/librgm.so" ]; then
    pytest tests/tool
    pytest bindings/python/tests
else
    # A static build, such as the sanitizers', has the tool alone. These load the shared library.
    pytest tests/tool --ignore-glob '*/test_extremes.py' --ignore-glob '*/test_examples.py' \
        --ignore-glob '*/test_manual.py'
fi
