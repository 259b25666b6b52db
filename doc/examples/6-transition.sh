#!/bin/sh
# The giant component of G(n,p) appears at mean degree 1.
set -eu

rgm plot sweep gnp n=2000 --vary p=0:0.002 --by-degree --stat largest-component-share \
    --seed 6 --title 'G(2000, p)' -o transition.svg "${1:---tsv}"
