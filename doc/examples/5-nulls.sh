#!/bin/sh
# The karate club's triangles and 4-cycles, against G(n,p) and against its own degrees.
set -eu
karate=$(dirname "$0")/karate.txt

for null in gnp degrees; do
    # The club has 78 of its 561 pairs. The bare name gnp would also fix the number of edges.
    [ $null = gnp ] && law='gnp n=34 p=0.13903743315508021' || law=$null
    rgm test "$karate" --stat triangles,four-cycles --null "$law" --seed 5 "$@"
    for stat in triangles four-cycles; do
        rgm plot null "$karate" --stat $stat --null "$law" --seed 5 \
            --title "The karate club against $null" -o $stat-$null.svg
    done
done
