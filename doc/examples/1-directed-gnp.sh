#!/bin/sh
# Samples a directed G(40, 0.1), draws it, and estimates p from it.
set -eu

rgm generate gnp n=40 p=0.1 directed --seed 1 -o gnp.txt
rgm plot network gnp.txt --title 'Directed G(40, 0.1)' -o gnp.svg
rgm fit gnp gnp.txt "$@"
