#!/bin/sh
# A folder of lib/ includes only itself and those before it. The tools include none but system.
set -eu

allowed=
faults=0
for folder in system core numeric random graph io stats motif term rewire ergm model powerlaw fit \
    registry inference; do
    allowed="$allowed${allowed:+|}$folder"
    grep -rsn --include='*.[ch]' '#include "' "lib/$folder" | grep -Ev "#include \"($allowed)/" &&
        faults=1
done
grep -rnE "#include \"(\.\./)*(lib/)?(${allowed#system|})/" tools && faults=1
find lib -mindepth 1 -maxdepth 1 -type d | grep -Ev "^lib/($allowed|\..*)$" && faults=1
[ $faults = 0 ] || { echo "The lines above break the order of the folders." >&2; exit 1; }
