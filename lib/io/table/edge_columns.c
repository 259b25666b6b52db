#include "io/table/edge_columns.h"

#include "core/advice.h"
#include "io/formats/declared.h"
#include "io/table/end_names.h"
#include "io/table/evidence.h"

/* No weight is as large as a time in seconds since 1973, or a date such as 20200131. */
#define LEAST_TIME 1e7

rgm_edge_kind rgm_kind_named(rgm_span type)
{
    /* Gephi writes the words in its user's language. */
    rgm_span rest = type;
    bool is_denied = rgm_span_among(rgm_span_word(&rest), "non no não");
    if (rgm_span_among(is_denied ? rgm_span_trim(rest) : type,
                       "directed orienté dirigé gerichtet dirigida dirigido orientato")) {
        return is_denied ? RGM_EDGES : RGM_ARCS;
    }
    return rgm_span_among(type, "undirected mutual ungerichtet") ? RGM_EDGES : RGM_UNSTATED;
}

/* Finds a column that the user names. If only another of the first rows has that name, that row
 * becomes the header. */
static rgm_status take_given(rgm_header *header, rgm_span name, size_t *column)
{
    const rgm_sample *sample = header->sample;
    *column = rgm_header_column(header, name);
    for (size_t row = 0; *column == RGM_NO_COLUMN && row < RGM_MOST_TITLE_ROWS; row++) {
        rgm_header other = rgm_header_at(sample, row);
        *column = rgm_header_column(&other, name);
        *header = *column == RGM_NO_COLUMN ? *header : other;
    }
    bool exists =
        *column < rgm_sample_width(sample, 0) || (sample->rows == 0 && *column != RGM_NO_COLUMN);
    return exists ? RGM_OK : rgm_unsure(header, "there is no column '%.*s'", RGM_QUOTE(name));
}

static rgm_status take_options(rgm_reader *reader, rgm_header *header, rgm_edge_columns *columns)
{
    const rgm_sample *sample = header->sample;
    size_t *wanted[] = {&columns->ends[0], &columns->ends[1], &columns->weight};
    rgm_span rest = rgm_span_of(reader->options.columns ? reader->options.columns : "");
    size_t count = 0;
    while (rest.length > 0 && count < RGM_COUNT_OF(wanted)) {
        RGM_TRY(take_given(header, rgm_span_trim(rgm_span_cut(&rest, ',')), wanted[count++]));
    }
    if (reader->options.columns && (count < 2 || rest.length > 0)) {
        return RGM_FAIL(reader->context, RGM_ERROR_ARGUMENT,
                        "columns is '%.80s'; it must be source,target or source,target,weight",
                        reader->options.columns);
    }
    if (reader->options.columns && columns->ends[0] == columns->ends[1]) {
        return RGM_FAIL(reader->context, RGM_ERROR_ARGUMENT,
                        "columns is '%.80s', which gives one column for both ends",
                        reader->options.columns);
    }
    if (reader->options.weight && rgm_sample_width(sample, 0) > 2 &&
        !rgm_opens_dictionary(rgm_cell(sample, sample->typical, 2))) {
        return take_given(header, rgm_span_of(RGM_TAKE(reader->options.weight)), &columns->weight);
    }
    return RGM_OK;
}

/* Whether NetworkX's unquoted names fell apart: a tuple at its comma, or a name at a blank. */
static bool is_torn(const rgm_sample *sample, size_t row)
{
    rgm_span id = rgm_cell(sample, row, sample->first_column);
    size_t plain = sample->row[row].plain;
    return plain > sample->first_column + 2 &&
           ((rgm_span_opens_with(id, '(') && !memchr(id.text, ')', id.length)) ||
            (sample->separator == ' ' && rgm_opens_dictionary(rgm_cell(sample, row, plain))));
}

/* With no header, rows may leave out a number or two at their end. Otherwise rows of several
 * lengths are an adjacency list, or have names that fell apart at a blank or a comma. */
static rgm_status count_columns(const rgm_header *header, bool is_sure, rgm_edge_columns *columns)
{
    const rgm_sample *sample = header->sample;
    size_t left = sample->first_column;
    size_t first = header->first_row;
    size_t narrowest = SIZE_MAX;
    size_t like_first = 0;
    size_t like_last = 0;
    bool has_torn = false;
    for (size_t row = first; row < sample->rows; row++) {
        const rgm_sample_row *own = &sample->row[row];
        like_first += own->plain == sample->row[first].plain;
        like_last += own->plain == sample->row[sample->rows - 1].plain;
        columns->count = rgm_max(columns->count, own->plain);
        narrowest = rgm_min(
            narrowest, own->plain < own->width ? own->plain : rgm_max(own->plain, own->count - 1));
        has_torn |= is_torn(sample, row);
    }
    bool varies = narrowest < columns->count && columns->count > left + 2;
    columns->may_vary = header->count > 0 ? is_sure && !header->is_row : is_sure || varies;
    columns->count = header->count > 0 ? rgm_header_width(header) : columns->count;
    if (is_sure || header->count > 0) {
        return RGM_OK;
    }
    if (like_first == 1 && like_last > 1 && first + 1 + like_last == sample->rows &&
        rgm_span_is_number(rgm_cell(sample, first, left)) &&
        !rgm_reader_has(sample->reader, RGM_INPUT_NO_HEADER)) {
        return rgm_ask_about_header(header);
    }
    rgm_column_facts third = rgm_facts_of(sample, first, left + 2);
    bool is_list = varies && third.fractions + third.texts == 0 && third.low >= 0 &&
                   rgm_column_is_numeric(sample, first, left + 1) &&
                   rgm_count_repeats(sample, first, left) == 0;
    /* Between tabs no name can have been split. */
    bool is_safe = sample->separator == '\t' && narrowest > left + 2;
    if (has_torn || is_list ||
        (varies && !is_safe && (third.texts > 0 || columns->count > narrowest + 2))) {
        return rgm_unsure(header,
                          "the rows seem to be an adjacency list, or to have names with unquoted "
                          "blanks or commas. Give %s for a list, or %s if the first two fields are "
                          "always an edge, or else put tabs between the fields",
                          RGM_OPTION(sample->reader->context, "format", "adjacency-list"),
                          RGM_OPTION(sample->reader->context, "columns", "1,2"));
    }
    return RGM_OK;
}

/* The weight is the column that is named as one, or else the only further column, or with no header
 * the third. It holds numbers, and not times. Text in one that is surely the weight is an error. */
static size_t find_weight(const rgm_header *header, const rgm_edge_columns *columns)
{
    const rgm_sample *sample = header->sample;
    bool is_needed = rgm_reader_has(sample->reader, RGM_INPUT_MIN_WEIGHT);
    size_t next = rgm_max(columns->ends[0], columns->ends[1]) + 1;
    size_t found = rgm_header_find(header, RGM_WEIGHT_NAMES);
    bool is_sure = found != RGM_NO_COLUMN || is_needed;
    bool is_next = header->count == 0
                       ? is_needed || next == sample->first_column + 2
                       : columns->count == next + 1 &&
                             rgm_header_find(header, "id key type layer " RGM_TIME_NAMES) != next;
    if (found == RGM_NO_COLUMN) {
        found = rgm_header_find(header, RGM_WEIGHT_SYNONYMS);
    }
    found = found == RGM_NO_COLUMN && is_next ? next : found;
    rgm_column_facts facts = rgm_facts_of(sample, header->first_row, found);
    bool is_free = found != columns->ends[0] && found != columns->ends[1] && found < columns->count;
    bool is_time = header->count == 0 && !is_needed && facts.low >= LEAST_TIME;
    bool has_numbers = facts.numbers > 0 && facts.texts <= (is_sure ? facts.numbers : 0);
    return is_free && has_numbers && !is_time ? found : RGM_NO_COLUMN;
}

/* Whether the cell is empty, dashes or in brackets, as the ends' cells are in a row of units such
 * as "-,-,kg" or "(id),(id),(kg)". */
static bool lacks_end(const rgm_sample *sample, size_t row, size_t column)
{
    rgm_span cell = rgm_cell(sample, row, column);
    return cell.length == 0 || rgm_span_among(cell, "- -- ---") ||
           (strchr("([", cell.text[0]) && strchr(")]", cell.text[cell.length - 1]));
}

static rgm_status find_ends(rgm_reader *reader, rgm_header *header, rgm_edge_columns *columns)
{
    const rgm_sample *sample = header->sample;
    size_t *ends = columns->ends;
    size_t named[2] = {0, 1};
    rgm_end_naming naming = rgm_find_named_ends(header, named);
    /* Our own CSV and TSV call the ends of a two-mode graph so. */
    reader->names_modes = rgm_span_is(rgm_header_name(header, 0), "mode1") &&
                          rgm_span_is(rgm_header_name(header, 1), "mode2") &&
                          ends[0] + ends[1] == 1;
    bool was_told = header->is_row && (reader->options.flags & RGM_INPUT_HEADER);
    if (header->first_row > 0 && naming != RGM_ENDS_NAMED && !was_told) {
        rgm_put_note(reader->report, "Line %" PRIu64 " is read as a %s; %s reads it as an edge.",
                     sample->row[header->first_row - 1].line, header->is_row ? "header" : "title",
                     RGM_OPTION(reader->context, "first-row", "data"));
    }
    bool is_list = reader->provenance.is_edge_list;
    RGM_TRY(count_columns(header, reader->options.columns || is_list, columns));
    if (reader->options.columns || (is_list && (!naming || reader->provenance.is_ours))) {
        return RGM_OK;
    }
    memcpy(ends, named, sizeof named);
    columns->may_be_two_kinds = header->count > 0 && !naming;
    return naming == RGM_ENDS_NAMED ? RGM_OK
                                    : rgm_weigh_ends(header, naming == RGM_ENDS_PAIRED, ends);
}

rgm_status rgm_find_edge_columns(rgm_sample *sample, rgm_header *header, rgm_edge_columns *columns)
{
    rgm_reader *reader = sample->reader;
    const size_t *ends = columns->ends;
    *columns = (rgm_edge_columns){{0, 1}, RGM_NO_COLUMN, RGM_NO_COLUMN};
    RGM_TRY(rgm_find_header(sample, header));
    RGM_TRY(take_options(reader, header, columns));
    RGM_TRY(rgm_weigh_first_row(header));
    RGM_TRY(find_ends(reader, header, columns));
    columns->count = rgm_max(columns->count, rgm_max(ends[0], ends[1]) + 1);
    size_t row = header->first_row;
    if (header->is_row && lacks_end(sample, row, ends[0]) && lacks_end(sample, row, ends[1]) &&
        !lacks_end(sample, row + 1, ends[0]) && rgm_row_is_text(sample, row) &&
        !rgm_row_is_text(sample, row + 1)) {
        rgm_put_note(reader->report, "Line %" PRIu64 " is read as the columns' units.",
                     sample->row[row].line);
        header->first_row++;
    }
    bool is_declared = reader->provenance.columns.count > 0;
    if (columns->weight == RGM_NO_COLUMN) {
        columns->weight = is_declared ? rgm_declared_weight(reader) : find_weight(header, columns);
    }
    columns->may_vary &= !is_declared;
    size_t direction = rgm_header_find(header, "direction");
    size_t type = rgm_header_find(header, "type tipo typ");
    bool may_state = !is_declared && rgm_min(direction, type) != RGM_NO_COLUMN;
    for (row = header->first_row; may_state && row < sample->rows; row++) {
        columns->type = rgm_kind_named(rgm_cell(sample, row, direction)) ? direction
                        : rgm_kind_named(rgm_cell(sample, row, type))    ? type
                                                                         : columns->type;
    }
    return RGM_OK;
}
