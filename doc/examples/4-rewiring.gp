# Draws rewiring.tsv, the output of 4-rewiring.c.
set terminal svg size 480,360 font 'sans-serif,14' noenhanced background 'white'
set output 'rewiring.svg'
set datafile separator tab
set label 'The 7 graphs in 10,000 rewirings' at screen 0.5, 0.95 center
set tmargin 2
set xlabel 'share (the line is 1/7)'
set border 3
set tics nomirror out
set xtics 0.05
set xrange [0:0.16]
set yrange [6.6:-0.6]
set lmargin at screen 0.53
set style fill solid noborder
set arrow from 1./7, graph 0 to 1./7, graph 1 nohead front linewidth 2
original(row) = strcol(3) eq 'original'
plot 'rewiring.tsv' using 1:0:(0):1:($0-0.35):($0+0.35):(original($0) ? 0xE69F00 : 0x56B4E9):ytic(2) \
        with boxxyerror linecolor rgb variable notitle, \
    '' using (0.07):0:(original($0) ? 'original' : '') with labels notitle
