#!/bin/sh
# Adds up the tests in the given logs of Check and pytest.
cat "$@" | awk '
    /^[0-9]+%: Checks:/ { passed += $3 - $5 - $7; failed += $5 + $7 }
    /^skipped: / { passed--; skipped++ }
    /^[0-9]+ (passed|failed|skipped).* in [0-9]/ {
        for (i = 1; i < NF; i++) {
            if ($(i + 1) ~ /^passed/) passed += $i
            if ($(i + 1) ~ /^failed/) failed += $i
            if ($(i + 1) ~ /^skipped/) skipped += $i
        }
    }
    END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped; exit failed > 0 }'
