#!/bin/sh
# Prints the manual page rgm.1, made from the --help of the program that the argument names.
set -eu
rgm=$1
overview=$("$rgm" --help)
version=$("$rgm" --version)

# Turns one --help into roff. A line that ends with a colon heads the indented lines under it.
to_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/`/\\(ga/g' -e 's/\^/\\(ha/g' | awk '
        function end_block() { if (block) print ".fi\n.RE"; block = 0 }
        function item(text) {
            match(text, /  +/)
            if (!RSTART) match(text, / /)
            print ".TP\n\\fB" substr(text, 1, RSTART - 1) "\\fR\n\\&" substr(text, RSTART + RLENGTH)
        }
        /^Usage: / { print "\\fB" substr($0, 8) "\\fR"; next }
        /^$/ { end_block(); heading = ""; paragraph = 1; next }
        /^[^ ]/ {
            end_block()
            if (paragraph || listed) print ".PP"
            paragraph = listed = 0
            heading = /:$/ ? $0 : ""
            print "\\&" $0
            next
        }
        heading ~ /^(Options|Commands):/ || (heading ~ /^Known/ && /^  [^ ]/) {
            sub(/^ +/, ""); item($0); listed = 1; next
        }
        heading ~ /^Known/ { sub(/^ +/, ""); sub(/  +/, ": "); print ".br\n\\&" $0; next }
        { if (!block) print ".RS 2\n.nf"; block = listed = 1; print "\\&" substr($0, 3) }
        END { end_block() }'
}

printf '%s\n' ".TH RGM 1 \"\" \"$version\" \"User Commands\"" .nh '.ad l' '.SH NAME' \
    'rgm \- sample random graphs, fit their models, and test networks against them' '.SH SYNOPSIS'
printf '%s\n' "$overview" | sed 1q | to_roff
echo '.SH DESCRIPTION'
printf '%s\n' "$overview" | sed 1,2d | to_roff
echo '.SH COMMANDS'
for command in $(printf '%s\n' "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    help=$("$rgm" "$command" --help)
    echo ".SS rgm $command"
    printf '%s\n' "$help" | to_roff
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B RGM_NUM_THREADS
The most threads to use by default.
.TP
.B RGM_ISA
The best kernels to use: baseline, v3 or v4. Results depend on neither variable.
.SH SEE ALSO
.BR gnuplot (1),
.BR neato (1)
END
