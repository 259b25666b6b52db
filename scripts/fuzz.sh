#!/bin/sh
# Runs libFuzzer on each parser, in a build whose library is instrumented. The arguments link a
# target. FUZZ_SECONDS is the time for each, and FUZZ_PARSERS picks some. Findings land in fuzz/.
set -eu

parsers=${FUZZ_PARSERS:-edges matrix mtx pajek gml graphml gexf dl graph6 metis sif binary adjacency-list nodes column detected spec formula}
mkdir -p fuzz
for target in read spec formula; do
    $CC -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -I"$RGM_SOURCE/include" "$RGM_SOURCE/tests/fuzz/$target.c" "$@" -o "fuzz/$target"
done

# The first inputs are what the tool itself writes.
for parser in $parsers; do
    corpus=fuzz/corpus-$parser
    mkdir -p "$corpus"
    case $parser in
    spec) ./rgm generate --help | sed -n 's/^  rgm generate //p' | split -l 1 - "$corpus/" ;;
    nodes) printf 'id,mode,x\na,1,007\nb,2,NA\n1,1,2.5\n' >"$corpus/seed" ;;
    formula)
        ./rgm stats --help | sed -n '/^Known terms/,$ s/^  \([^ ]*\).*/\1(1, a)/p' |
            split -l 1 - "$corpus/"
        echo '~offset(nodecov(b):nodemix(c("a", b), levels2=-(1:2))), edgecov(g)' >"$corpus/seed"
        ;;
    column) printf 'node,value\n"a b",1.5\nc,2e3\n' >"$corpus/seed" ;;
    graph6) printf '%s\n' DQc ':Fa@x^' '&DI?AO?' | split -l 1 - "$corpus/" ;;
    *)
        printf 'dl nr=2 nc=2 diagonal=present\nlabels embedded\ndata:\nx y\na 1 0\nb 0 2\n' >"$corpus/rows"
        for format in edges csv tsv matrix mtx pajek gml graphml gexf dl metis sif binary; do
            ./rgm convert "$RGM_SOURCE/tests/formats/binary-2.rgm" "$corpus/annotated-$format" \
                --undirected --quiet --output-format $format
            ./rgm generate gnm n=6 m=7 --seed 1 --quiet --format $format -o "$corpus/$format"
        done
        ;;
    esac
done

# shellcheck disable=SC2016,SC2086
printf '%s\n' $parsers | xargs -P "${FUZZ_JOBS:-$(getconf _NPROCESSORS_ONLN)}" -I PARSER sh -c '
    [ -x fuzz/PARSER ] && target=PARSER || target=read
    [ PARSER = detected ] || export RGM_FUZZ_FORMAT=PARSER
    fuzz/$target -max_total_time=${FUZZ_SECONDS:-600} -max_len=4096 -timeout=60 -rss_limit_mb=2048 \
        -artifact_prefix=fuzz/PARSER- fuzz/corpus-PARSER >fuzz/PARSER.log 2>&1
    status=$?
    echo "PARSER: $(tail -n 1 fuzz/PARSER.log)"
    exit $status'
