# Draws edge-probability.tsv, the output of 6-edge-probability.c.
set terminal svg size 480,360 font 'sans-serif,14' noenhanced background 'white'
set output 'edge-probability.svg'
set title 'Edges to the hub under stub matching'
set xlabel 'degree of the other node'
set border 3
set tics nomirror out
set key top left Left reverse samplen 2
plot 'edge-probability.tsv' using 1:4 smooth unique dashtype 2 linewidth 2 linecolor '#666666' \
        title 'expected edges', \
    '' using 1:3 smooth unique linewidth 2 linecolor '#D55E00' title 'probability of an edge', \
    '' using 1:2 pointtype 7 pointsize 0.6 linecolor '#0072B2' title 'share of samples'
