#!/bin/sh
# Adds up the tests in the given logs of Check and pytest. Where CI is set, a skip is a failure.
cat "$@" | awk -v strict="${CI:+1}" '
    /^[0-9]+%: Checks:/ { passed += $3 - $5 - $7; failed += $5 + $7 }
    /^skipped: / { passed--; skipped++ }
    /^(skipped: |SKIPPED )/ { print }
    /^[0-9]+ (passed|failed|skipped).* in [0-9]/ {
        for (i = 1; i < NF; i++) {
            if ($(i + 1) ~ /^passed/) passed += $i
            if ($(i + 1) ~ /^failed/) failed += $i
            if ($(i + 1) ~ /^skipped/) skipped += $i
        }
    }
    END {
        printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit failed > 0 || (strict && skipped > 0)
    }'
