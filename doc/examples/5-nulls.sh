#!/bin/sh
# The karate club's triangles and 4-cycles, against G(n,p) and against its own degrees.
set -eu
karate=$(dirname "$0")/karate.txt

for null in gnp degrees; do
    rgm test "$karate" --stat triangles,four-cycles --null $null --seed 5 "$@"
    for stat in triangles four-cycles; do
        rgm plot null "$karate" --stat $stat --null $null --seed 5 \
            --title "The karate club against $null" -o $stat-$null.svg
    done
done
