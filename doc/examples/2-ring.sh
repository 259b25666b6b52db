#!/bin/sh
# A ring of 10 nodes with three neighbours on each side, before and after rewiring with p = 0.2.
set -eu

for p in 0 0.2; do
    rgm generate watts-strogatz n=10 k=6 p=$p --seed 2 -o ring-$p.txt
    rgm plot network ring-$p.txt --layout ring --title "Rewired with p = $p" -o ring-$p.svg
    rgm stats ring-$p.txt "$@"
done
