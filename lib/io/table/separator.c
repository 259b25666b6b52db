/* The separator is the mark that the most lines hold outside quotes, if half of them do. */
#include "io/table/separator.h"

#include "io/table/first_rows.h"

/* In order of trust. */
#define MARKS "\t;,|"

enum {
    TAB,
    SEMICOLON,
    COMMA,
    BAR,
    MARK_COUNT,
    ENOUGH_LINES = 3 * RGM_MOST_TITLE_ROWS,
    /* A stray quote must not keep a whole large file in memory. */
    MOST_LINES = 1 << 16
};

typedef struct {
    size_t lines;
    size_t holding[MARK_COUNT];
    size_t words;            /* In each line, or 0 if the lines differ. */
    size_t last[MARK_COUNT]; /* How many of each the last line holds. */
    bool has_bare_comma;     /* One that is neither a decimal mark nor prose. */
    bool has_padding_tabs; /* Tabs that leave a field empty, as those that only align columns do. */
} mark_tally;

static bool is_mark(char byte)
{
    return byte == '\t' || byte == ';' || byte == ',' || byte == '|';
}

/* Whether blanks make an edge of the line's opening, so that any later marks lie within its fields,
 * as in "1 2 x,y", KONECT's "1\t2 1 99", "a b 0,5" or NetworkX's "a b {'x': 1, 'y': 2}". */
static bool opens_with_blank_edge(rgm_span line)
{
    uint64_t number;
    rgm_span first = rgm_span_word(&line);
    rgm_span second = rgm_span_word(&line);
    rgm_span third = rgm_span_word(&line);
    if (rgm_span_digits(first, &number) && rgm_span_digits(second, &number)) {
        return second.text[-1] == ' ' || (third.text[-1] == ' ' && rgm_span_is_number(third));
    }
    for (const char *at = first.text; at < third.text; at++) {
        if (is_mark(*at)) {
            return false;
        }
    }
    return rgm_opens_dictionary(third) || rgm_span_is_number(third);
}

/* Counts the marks outside quotes, and returns the number of words. A quote may go on to the
 * source's next lines. */
static size_t count_marks(mark_tally *tally, rgm_source *source, rgm_span line)
{
    size_t words = 0;
    bool in_quotes = false;
    char before = ' ';
    char last_mark = '\0';
    do {
        for (const char *at = line.text; at < line.text + line.length; before = *at++) {
            words += !in_quotes && rgm_is_blank(before) && !rgm_is_blank(*at);
            in_quotes ^= *at == '"' && (in_quotes || strchr(MARKS " \"", before));
            if (is_mark(*at) && !in_quotes) {
                bool is_decimal = last_mark != ',' && rgm_is_digit(before) && rgm_is_digit(at[1]);
                tally->has_bare_comma |= *at == ',' && at[1] != ' ' && !is_decimal;
                tally->last[strchr(MARKS, *at) - MARKS]++;
                last_mark = *at;
            }
        }
    } while (in_quotes && source->line < MOST_LINES && rgm_source_line(source, &line));
    return words;
}

static void tally_line(mark_tally *tally, rgm_source *source, rgm_span line)
{
    bool has_fields = !opens_with_blank_edge(line);
    rgm_span rest = line;
    bool has_empty_end =
        rgm_span_cut(&rest, '\t').length == 0 || rest.length == 0 || *rest.text == '\t';
    memset(tally->last, 0, sizeof tally->last);
    size_t words = count_marks(tally, source, line);
    for (size_t i = 0; i < MARK_COUNT; i++) {
        tally->holding[i] += has_fields && tally->last[i] > 0;
    }
    tally->has_padding_tabs |= has_empty_end && words <= tally->last[TAB] + 1;
    tally->words = tally->lines++ == 0 || words == tally->words ? words : 0;
}

/* What Excel's "sep=;" or a header of ours states, or else 0. */
static char find_stated(rgm_source *source)
{
    rgm_span line = RGM_NO_SPAN;
    rgm_source_line(source, &line);
    rgm_span first = {line.text, strcspn(line.text, "\t,\r\n")};
    rgm_span rest = rgm_span_from(line, first.length);
    if (rgm_span_is(line, "id")) {
        return '\t'; /* A list of nodes, whose names may hold blanks. */
    }
    if (rgm_span_among(first, "id source mode1") && rest.length > 1 &&
        !rgm_is_blank(rest.text[1])) {
        return *rest.text;
    }
    bool is_ours = rgm_span_is(line, "# librgm edge list") && rgm_source_line(source, &line);
    return is_ours && rgm_span_is(line, "# format: 2") ? ' ' : rgm_stated_separator(line);
}

char rgm_find_separator(rgm_source *source, const char *comment_marks)
{
    rgm_source_rewind(source, true);
    char separator = find_stated(source);
    if (separator) {
        return separator;
    }
    rgm_source_rewind(source, true);
    mark_tally tally = {0};
    for (rgm_span line; tally.lines < ENOUGH_LINES && rgm_source_line(source, &line);) {
        rgm_span text = rgm_span_trim(line);
        if (text.length > 0 && !strchr(comment_marks, *text.text)) {
            tally_line(&tally, source, line);
        }
    }
    /* Where blanks split every line alike, bars are part of names, and doubled tabs align them. */
    tally.holding[BAR] = tally.words > 1 ? 0 : tally.holding[BAR];
    tally.holding[TAB] = tally.words > 1 && tally.has_padding_tabs ? 0 : tally.holding[TAB];
    size_t best = TAB;
    for (size_t i = SEMICOLON; i < MARK_COUNT; i++) {
        bool wins_tie = i == COMMA && best == SEMICOLON && tally.has_bare_comma;
        best = tally.holding[i] + wins_tie > tally.holding[best] ? i : best;
    }
    /* Titles may be half of a short file, so the last line breaks a tie. */
    return 2 * tally.holding[best] + (tally.last[best] > 0) > tally.lines ? MARKS[best] : ' ';
}
