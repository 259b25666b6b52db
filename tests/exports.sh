#!/bin/sh
# Checks the library's surface: its headers, what it exports, and what it calls.
set -eu
library=$RGM_BUILD/.libs/librgm.so
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

fail() {
    echo "$1" >&2
    exit 1
}

for header in "$RGM_SOURCE"/include/rgm/*.h; do
    for language in "c -std=c99" "c -std=c11" "c++ -std=c++11"; do
        # shellcheck disable=SC2086,SC2046
        echo "#include <rgm/${header##*/}>" | $CC -x $language -pedantic -Wall -Wextra -Werror \
            -fsyntax-only -I"$RGM_SOURCE/include" $(pkg-config --cflags gsl) -
    done
done

readelf -d "$library" | grep -q 'SONAME.*\[librgm\.so\.1\]' || fail "the soname is not librgm.so.1"
readelf -d "$library" | grep 'NEEDED.*mpi' && fail "the library links MPI"

cat "$RGM_SOURCE"/include/rgm/*.h | tr '\n' ' ' | grep -oE 'RGM_API [a-z][^(;#]*\(' |
    grep -oE 'rgm_[a-z0-9_]*\($' | tr -d '(' | sort > "$scratch/declared"
nm -D --defined-only "$library" | awk '$2 != "A" { print $3 }' |
    sed 's/@@RGM_[0-9.]*$//; t; s/$/ (in no version node)/' | sort > "$scratch/exported"
diff "$scratch/declared" "$scratch/exported" || fail "the exports are not those of the headers"

cat "$RGM_SOURCE"/include/rgm/*.h | tr '\n' ' ' | grep -oE 'rgm_status rgm_[a-z0-9_]*\(' |
    grep -oE 'rgm_[a-z0-9_]*\($' | tr -d '(' | sort -u > "$scratch/fallible"
cat "$RGM_SOURCE"/tests/safety/*.c | grep -oE 'rgm_[a-z0-9_]*' | sort -u |
    comm -13 - "$scratch/fallible" | grep . && fail "these calls are in no test of tests/safety"

archive=$RGM_BUILD/.libs/libinternal.a
nm -g --defined-only "$archive" | awk 'NF == 3 && $3 !~ /^(rgm_|__)/' | grep . &&
    fail "the static library defines names outside rgm_"
objdump -t "$archive" | grep -E ' O \.t?(data|bss)(\.rel|\.rel\.local)?\s' | grep -v ' __' &&
    fail "the library has mutable globals"

nm -D --undefined-only "$library" | awk '{ sub(/@.*/, "", $2); print $2 }' > "$scratch/called"
# These have no path to gsl_error, whose handler belongs to the host and aborts by default.
grep '^gsl_' "$scratch/called" |
    grep -vxE 'gsl_ran_(beta|binomial|gamma|gaussian_ziggurat)|gsl_cdf_ugaussian_Pinv|gsl_rng_(get|max|min)' &&
    fail "the library calls a GSL function that may abort"
grep -xE '_?exit|abort|__assert_fail|(__)?v?f?printf(_chk)?|f?puts|perror|std(out|err)|signal|sigaction|setlocale|lgamma|s?rand|strerror|strtok|__ctype_.*' \
    "$scratch/called" && fail "the library prints, exits or touches the host's state"
exit 0
