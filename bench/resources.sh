#!/bin/sh
# The measurements that have no peer: peak memory, growth, and the cost of parts. Run in the build.
set -eu

echo
echo "Time and peak memory, at the size of the G rows and at ten times that:"
for n in 1000000 10000000; do
    for spec in "gnp n=$n p=$(awk "BEGIN { print 20 / $n }")" "gnm n=$n m=${n}0" \
        "watts-strogatz n=$n k=20 p=0.1" "barabasi-albert n=$n m=10" "price n=$n c=10 a=1"; do
        bench/sample "$spec" 1
    done
done
bench/sample "gnp n=5000 p=0.5" 1

echo
echo "| Model | Parts | Edges in a share | Edges over the share | Slowest part | Memory |"
echo "|---|---|---|---|---|---|"
for spec in "gnm n=1e8 m=1e10" "gnp n=1e8 p=2e-6" "block sizes=5e7,5e7 probabilities=3e-6,1e-6" \
    "chung-lu weights=powerlaw:1e6,2.5,5000" "geometric n=1e8 r=8e-4" \
    "watts-strogatz n=1e9 k=20 p=0.1 loops multi" "barabasi-albert n=1e9 m=10 multi" \
    "price n=1e9 c=10 a=10 multi"; do
    bench/parts "$spec" 1000 5
    bench/parts "$spec" 1000000 21
done
bench/parts "gnm n=4e9 m=1e13" 10000000 21
