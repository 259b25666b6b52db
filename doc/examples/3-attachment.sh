#!/bin/sh
# Barabási–Albert with n = 500 and m = 2, and its degree histogram on a log axis.
set -eu

rgm generate barabasi-albert n=500 m=2 --seed 3 -o attachment.txt
rgm plot degrees attachment.txt --style log-histogram --law barabasi-albert --seed 3 \
    --title 'Barabási–Albert, n = 500, m = 2' -o attachment.svg
rgm stats attachment.txt "$@"
