#!/bin/sh
# Writes sources.am from the files that git tracks, since Automake takes no wildcards.
set -eu
cd "$(dirname "$0")/.."
export LC_ALL=C

# list VARIABLE assigns the lines of standard input.
list() {
    printf '\n%s =' "$1"
    while read -r item; do printf ' \\\n\t%s' "$item"; done
    echo
}

tracked() {
    git ls-files | grep -E "^($1)$"
}

# A folder of tests/ with C files is one Check program, apart from these.
not_suites='abi|fuzz|install|study|support'
suites=$(tracked 'tests/.*\.c' | sed 's|/[^/]*$||' | grep -Ev "^tests/($not_suites)" | sort -u)

{
    echo '# The lists of files, as scripts/list-sources.sh writes them. Makefile.am says what they make.'
    tracked 'include/rgm/.*\.h' | list pkginclude_HEADERS
    tracked 'lib/.*\.[ch]' | list library_sources
    tracked 'tools/.*\.[ch]' | grep -Ev '^tools/(main\.c|mpi/)' | list tool_sources
    tracked 'tools/mpi/.*\.[ch]' | list mpi_sources
    tracked 'tests/support/.*\.[ch]' | list test_support_sources
    echo "$suites" | sed 's|$|/run|' | list suites
    for suite in $suites; do
        tracked "$suite/[^/]*\.[ch]" | list "$(echo "$suite" | tr / _)_run_SOURCES"
    done
    tracked 'bench/[^/]*\.c' | sed 's/\.c$//' | list benchmarks
    tracked 'tests/study/[^/]*\.c' | sed 's/\.c$//' | list studies
    tracked "(bench|bindings|doc|scripts|tests|tools)/.*" |
        grep -Ev "^(bench/[^/]*\.c|tests/study/[^/]*\.c|tests/support/.*\.[ch]|tools/.*\.[ch])$" |
        grep -Ev "^($(echo "$suites" | paste -sd'|'))/[^/]*\.[ch]$" | list other_files
} > sources.am
