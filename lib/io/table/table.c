#include "io/table/table.h"

#include "io/formats/provenance.h"

#include <stdlib.h>

enum {
    /* A stray quote must not swallow a whole large file before it is reported. */
    LONGEST_MULTILINE_FIELD = 16 << 20,
    MOST_FIELDS = 1 << 24
};

void rgm_table_clear(rgm_table *table)
{
    free(table->fields);
    free(table->unquoted);
}

static rgm_status add_field(rgm_table *table, rgm_span field)
{
    if (table->count == table->field_capacity) {
        if (table->count >= MOST_FIELDS) {
            return RGM_BROKEN(&table->reader->source, "the row passes the limit of %d fields",
                              MOST_FIELDS);
        }
        RGM_TRY(rgm_reserve(table->reader->context, &table->fields, &table->field_capacity,
                            table->count + 1, sizeof field));
    }
    table->fields[table->count++] = field;
    table->width = field.length > 0 ? table->count : table->width;
    return RGM_OK;
}

static bool is_separator(const rgm_table *table, char byte)
{
    return table->separator == ' ' ? rgm_is_blank(byte) : byte == table->separator;
}

static void skip_padding(const rgm_table *table, rgm_span *rest)
{
    while (rest->length > 0 &&
           (rest->text[0] == ' ' || (rest->text[0] == '\t' && table->separator != '\t'))) {
        *rest = rgm_span_from(*rest, 1);
    }
}

/* Takes the bytes up to the next separator. */
static rgm_span take_bare(const rgm_table *table, rgm_span *rest)
{
    size_t length = table->count >= 2 && rgm_opens_dictionary(*rest) ? rest->length : 0;
    while (length < rest->length && !is_separator(table, rest->text[length])) {
        length++;
    }
    rgm_span field = rgm_span_trim((rgm_span){rest->text, length});
    *rest = rgm_span_from(*rest, length);
    return field;
}

/* Takes a separator, and tells whether a field follows. */
static bool take_separator(const rgm_table *table, rgm_span *rest)
{
    if (table->separator == ' ') {
        skip_padding(table, rest);
        return rest->length > 0;
    }
    bool found = rest->length > 0;
    *rest = rgm_span_from(*rest, found);
    return found;
}

static rgm_status keep(rgm_table *table, rgm_span bytes)
{
    RGM_TRY(rgm_reserve(table->reader->context, &table->unquoted, &table->unquoted_capacity,
                        table->unquoted_size + bytes.length + 1, 1));
    memcpy(table->unquoted + table->unquoted_size, bytes.text, bytes.length);
    table->unquoted_size += bytes.length;
    return RGM_OK;
}

bool rgm_looks_like_formula(rgm_span field)
{
    if (rgm_span_is_number(field)) {
        return false;
    }
    while (rgm_span_opens_with(field, '\'')) {
        field = rgm_span_from(field, 1);
    }
    return field.length > 0 && strchr("=+-@\t\r", field.text[0]);
}

static rgm_status keep_quoted(rgm_table *table, rgm_span *rest)
{
    rgm_source *source = &table->reader->source;
    uint64_t first_line = source->line;
    size_t start = table->unquoted_size;
    *rest = rgm_span_from(*rest, 1);
    for (;;) {
        const char *quote = memchr(rest->text, '"', rest->length);
        RGM_TRY(keep(table, rgm_span_cut(rest, '"')));
        if (!quote) {
            RGM_TRY(keep(table, source->line_break));
            if (table->unquoted_size - start > LONGEST_MULTILINE_FIELD ||
                !rgm_source_line(source, rest)) {
                source->line = first_line;
                return RGM_BROKEN(source, "a quote is never closed");
            }
        } else if (rgm_span_opens_with(*rest, '"')) {
            RGM_TRY(keep(table, rgm_span_of("\"")));
            *rest = rgm_span_from(*rest, 1);
        } else {
            break;
        }
    }
    rgm_span field = {table->unquoted + start, table->unquoted_size - start};
    if (table->separator != ' ' && rgm_span_opens_with(field, '\'') &&
        rgm_looks_like_formula(rgm_span_from(field, 1))) {
        memmove(table->unquoted + start, field.text + 1, field.length - 1);
        table->unquoted_size--;
    }
    rgm_span stray = take_bare(table, rest);
    if (stray.length > 0) {
        return RGM_BROKEN(source,
                          "'%.*s' follows a closing quote; double a quote that is in a name",
                          RGM_QUOTE(stray));
    }
    return RGM_OK;
}

/* The fields are copied, since one may run over several lines, and the window then moves. */
static rgm_status split_with_quotes(rgm_table *table, rgm_span rest)
{
    table->unquoted_size = 0;
    do {
        skip_padding(table, &rest);
        char style = rgm_span_opens_with(rest, '"') ? RGM_CELL_QUOTED : RGM_CELL_PLAIN;
        RGM_TRY(keep(table, (rgm_span){&style, 1}));
        size_t start = table->unquoted_size;
        if (style == RGM_CELL_QUOTED) {
            RGM_TRY(keep_quoted(table, &rest));
        } else {
            RGM_TRY(keep(table, take_bare(table, &rest)));
        }
        RGM_TRY(add_field(table, (rgm_span){NULL, table->unquoted_size - start}));
    } while (take_separator(table, &rest));
    const char *text = table->unquoted;
    for (size_t i = 0; i < table->count; i++) {
        table->fields[i].text = ++text;
        text += table->fields[i].length;
    }
    return RGM_OK;
}

/* Some of SNAP's files have a stray line with a blank in place of the tab. */
static bool has_blank_for_tab(const rgm_table *table, rgm_span line)
{
    uint64_t number;
    return table->separator == '\t' && !memchr(line.text, '\t', line.length) &&
           rgm_span_digits(rgm_span_word(&line), &number) &&
           rgm_span_digits(rgm_span_word(&line), &number);
}

static size_t count_fields(const rgm_table *table, rgm_span line)
{
    size_t count = 1;
    bool in_quotes = false;
    line = table->separator == ' ' ? rgm_span_trim(line) : line;
    for (size_t i = 1; i < line.length; i++) {
        in_quotes ^= line.text[i] == '"';
        count += !in_quotes && is_separator(table, line.text[i]) &&
                 (table->separator != ' ' || !rgm_is_blank(line.text[i - 1]));
    }
    return count;
}

/* Takes a line that opens with # or % as a comment, unless it can be a row. */
static rgm_status take_comment(rgm_table *table, rgm_span line)
{
    rgm_span rest = line;
    rgm_span first = take_bare(table, &rest);
    if (rgm_span_among(first, "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM!")) {
        return RGM_BROKEN(&table->reader->source, "'%.*s' is a spreadsheet's error value",
                          RGM_QUOTE(first));
    }
    table->is_marked =
        first.length > 1 && !strchr("#% \t!", first.text[1]) &&
        (table->marked_count == SIZE_MAX || table->marked_count == count_fields(table, line));
    if (table->is_marked) {
        return RGM_OK;
    }
    rgm_span text = rgm_span_trim(rgm_span_from(line, 1));
    if (table->last_comment && text.length > 0) {
        rgm_names_reset(table->last_comment);
        RGM_TRY(rgm_names_add(table->reader->context, table->last_comment, text.text, text.length));
    }
    return table->reads_comments ? rgm_read_comment(table->reader, line) : RGM_OK;
}

static rgm_status split(rgm_table *table, rgm_span line)
{
    table->count = table->width = 0;
    table->is_marked = false;
    /* Files that were joined keep their byte-order marks. */
    if (rgm_span_opens_with(line, '\xef') && rgm_span_starts(line, "\xef\xbb\xbf")) {
        line = rgm_span_from(line, 3);
    }
    skip_padding(table, &line);
    if (rgm_span_opens_with(line, '#') || rgm_span_opens_with(line, '%')) {
        RGM_TRY(take_comment(table, line));
        if (!table->is_marked) {
            return RGM_OK;
        }
    }
    table->has_quotes = memchr(line.text, '"', line.length) != NULL;
    if (table->has_quotes) {
        return split_with_quotes(table, line);
    }
    if (table->separator == ' ' || has_blank_for_tab(table, line)) {
        for (rgm_span word; (word = rgm_span_word(&line)).length > 0;) {
            if (table->count >= 2 && rgm_opens_dictionary(word)) {
                return add_field(table, (rgm_span){word.text, word.length + line.length});
            }
            RGM_TRY(add_field(table, word));
        }
        return RGM_OK;
    }
    do {
        RGM_TRY(add_field(table, take_bare(table, &line)));
    } while (take_separator(table, &line));
    return RGM_OK;
}

char rgm_stated_separator(rgm_span line)
{
    size_t length = strlen("sep=");
    bool is_stated = line.length == length + 1 && rgm_span_starts(line, "sep=") &&
                     strchr(",;\t|", line.text[length]);
    return is_stated ? line.text[length] : '\0';
}

bool rgm_table_next(rgm_table *table)
{
    for (rgm_span line; rgm_source_line(&table->reader->source, &line);) {
        if (table->reader->source.line == 1 && rgm_stated_separator(line)) {
            continue;
        }
        table->status = split(table, line);
        if (table->status != RGM_OK || table->width > 0 ||
            (table->keeps_quoted_empty && rgm_span_is(line, "\"\""))) {
            return table->status == RGM_OK;
        }
    }
    table->status = table->reader->source.status;
    return false;
}

rgm_status rgm_check_field_count(const rgm_table *table, size_t count)
{
    const rgm_source *source = &table->reader->source;
    if (table->count >= count && table->width <= count) {
        return RGM_OK;
    }
    return RGM_BROKEN(source, "this row has %zu field%s, where the table has %zu; %s", table->count,
                      table->count == 1 ? "" : "s", count,
                      table->count > count             ? "quote any field that holds the separator"
                      : source->line_break.length == 0 ? "the file seems to be cut"
                                                       : "complete it or remove it");
}
