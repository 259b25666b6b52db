#!/bin/sh
# Checks what the tool asks of a system: paths, standard streams, links and seeds. The arguments are
# the command that runs a foreign rgm. What it writes must equal what this system's rgm writes.
set -eu
native=$RGM_BUILD/rgm
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

model="gnm n=3000 m=40000 --seed 7"
name="grafo ñ 图"
mkdir "$name" native
# shellcheck disable=SC2086
for extension in txt csv.gz graphml rgm; do
    "$native" generate $model -o "native/g.$extension"
    "$@" generate $model -o "$name/$name.$extension"
    "$native" convert "native/g.$extension" - --no-header >expected
    "$native" convert "$name/$name.$extension" - --no-header | cmp - expected
    "$@" convert "$name/$name.$extension" - --no-header | cmp - expected
    cat "native/g.$extension" | "$@" convert - - --no-header | cmp - expected
done
cmp "$name/$name.txt" native/g.txt

"$native" motifs native/g.txt --samples 5 --seed 1 --tsv 2>/dev/null >expected
"$@" motifs - --samples 5 --seed 1 --tsv <native/g.txt 2>/dev/null | cmp - expected

"$@" fit gnp native/g.txt -o "$name.spec" >/dev/null
"$@" gof native/g.txt --model "$name.spec" --stat triangles --samples 3 >/dev/null 2>&1

"$@" rewire "$name/$name.txt" -o "./$name/../$name/$name.txt" 2>said && fail "an input was replaced"
grep -q "$name.txt' is also an input" said || fail "$(cat said)"

ln "$name/$name.txt" link.txt
"$@" generate gnm n=3 m=3 --no-header -o link.txt 2>/dev/null
[ "$(wc -l <"$name/$name.txt")" = 3 ] || fail "a hard link was broken"
find . -name '*.partial' | grep . && fail "a temporary file is left"

[ "$("$@" generate gnm n=99 m=9 2>&1)" != "$("$@" generate gnm n=99 m=9 2>&1)" ] ||
    fail "two runs drew the same seed"
