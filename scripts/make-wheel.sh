#!/bin/sh
# make-wheel.sh SOURCE FOLDER puts the Python package's sdist in FOLDER, and a wheel that is built
# from that sdist. auditwheel copies GSL into the wheel, and tags it with the oldest glibc it runs on.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python -m build --no-isolation --outdir "$scratch" "$1/bindings/python"
auditwheel repair --wheel-dir "$2" "$scratch"/*.whl
mv "$scratch"/*.tar.gz "$2"
ls "$2"
