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
    if (rgm_span_among(type, "directed orienté dirigé gerichtet dirigida dirigido orientato")) {
        return RGM_ARCS;
    }
    rgm_span rest = type;
    bool is_denied =
        rgm_span_among(rgm_span_word(&rest), "non no não") &&
        rgm_span_among(rgm_span_trim(rest), "orienté dirigé dirigida dirigido orientato");
    return is_denied || rgm_span_among(type, "undirected mutual ungerichtet") ? RGM_EDGES
                                                                              : RGM_UNSTATED;
}

/* A name in the header, in its own case if that is there, or else a number from 1. */
static size_t find_given(const rgm_header *header, rgm_span wanted)
{
    uint64_t number;
    if (rgm_span_digits(wanted, &number)) {
        return number - 1;
    }
    size_t found = RGM_NO_COLUMN;
    wanted = rgm_span_from(wanted, wanted.length > 1 && wanted.text[0] == '#');
    for (size_t column = header->names.count; column-- > 0;) {
        rgm_span name = rgm_header_name(header, column);
        if (name.length == wanted.length && rgm_same_letters(name.text, wanted.text, name.length) &&
            (found == RGM_NO_COLUMN || !rgm_span_equal(rgm_header_name(header, found), wanted))) {
            found = column;
        }
    }
    return found;
}

/* A column that the user names shows which row is the header. */
static rgm_status take_given(rgm_reader *reader, const rgm_sample *sample, rgm_span name,
                             rgm_header *header, size_t *column)
{
    *column = find_given(header, name);
    for (size_t row = 0; *column == RGM_NO_COLUMN && row < RGM_MOST_TITLE_ROWS; row++) {
        if (rgm_find_column(sample, row, name) != RGM_NO_COLUMN) {
            RGM_TRY(rgm_take_header(reader, sample, row, header));
            *column = find_given(header, name);
        }
    }
    if (*column != RGM_NO_COLUMN && (*column < rgm_sample_width(sample, 0) || sample->rows == 0)) {
        return RGM_OK;
    }
    return RGM_UNSURE(reader, sample, header, "there is no column '%.*s'", RGM_QUOTE(name));
}

static rgm_status take_given_ends(rgm_reader *reader, const rgm_sample *sample, rgm_header *header,
                                  rgm_edge_columns *columns)
{
    size_t *wanted[] = {&columns->ends[0], &columns->ends[1], &columns->weight};
    rgm_span rest = rgm_span_of(reader->options.columns);
    size_t count = 0;
    for (; rest.length > 0 && count < RGM_COUNT_OF(wanted); count++) {
        rgm_span name = rgm_span_trim(rgm_span_cut(&rest, ','));
        RGM_TRY(take_given(reader, sample, name, header, wanted[count]));
    }
    if (count < 2 || rest.length > 0) {
        return RGM_FAIL(reader->context, RGM_ERROR_ARGUMENT,
                        "columns is '%.80s'; it must be source,target or source,target,weight",
                        reader->options.columns);
    }
    return RGM_OK;
}

/* The fields of a row before a remark or NetworkX's attributes. */
static size_t plain_width(const rgm_sample *sample, size_t row)
{
    for (size_t column = 2; column < sample->row[row].width; column++) {
        rgm_span cell = rgm_cell(sample, row, column);
        if (rgm_opens_dictionary(cell) || (sample->separator == ' ' && rgm_opens_remark(cell))) {
            return column;
        }
    }
    return sample->row[row].width;
}

/* With no header, rows may leave out numbers at their end. Otherwise rows of several lengths are an
 * adjacency list, or have names that fell apart at their blanks. */
static rgm_status count_columns(rgm_reader *reader, const rgm_sample *sample,
                                const rgm_header *header, rgm_edge_columns *columns)
{
    size_t left = sample->first_column;
    size_t narrowest = SIZE_MAX;
    size_t odd_rows = 0;
    bool is_torn = false;
    bool has_text = false;
    bool has_ids = rgm_column_is_numeric(sample, header->first_row, left + 1);
    for (size_t row = header->first_row; row < sample->rows; row++) {
        size_t width = plain_width(sample, row);
        rgm_span first = rgm_cell(sample, row, left);
        uint64_t id;
        odd_rows += width != plain_width(sample, sample->rows - 1);
        columns->count = rgm_max(columns->count, width);
        narrowest =
            rgm_min(narrowest,
                    sample->separator == ' ' ? width : rgm_max(width, sample->row[row].count - 1));
        has_text |= width > left + 2 && !rgm_span_is_number(rgm_cell(sample, row, left + 2));
        has_ids &= (width <= left + 2 || rgm_span_digits(rgm_cell(sample, row, left + 2), &id)) &&
                   !rgm_column_holds(sample, row + 1, left, first);
        is_torn |=
            width > left + 2 &&
            ((rgm_span_opens_with(first, '(') && !memchr(first.text, ')', first.length)) ||
             (sample->separator == ' ' && rgm_opens_dictionary(rgm_cell(sample, row, width))));
    }
    bool is_sure = reader->options.columns || reader->provenance.is_edge_list;
    if (header->names.count > 0) {
        size_t filled = columns->count;
        columns->count = header->names.count;
        while (columns->count > filled && rgm_header_name(header, columns->count - 1).length == 0) {
            columns->count--;
        }
        columns->may_vary = !header->is_row && is_sure;
        return RGM_OK;
    }
    bool varies = narrowest < columns->count && columns->count > left + 2;
    columns->may_vary = is_sure || varies;
    size_t first = header->first_row;
    if (!is_sure && odd_rows == 1 && sample->rows > first + 2 && !is_torn &&
        rgm_span_is_number(rgm_cell(sample, first, left)) &&
        plain_width(sample, first) != plain_width(sample, first + 1) &&
        !rgm_reader_has(reader, RGM_INPUT_NO_HEADER)) {
        return rgm_ask_about_header(reader, sample, header);
    }
    if (!is_sure &&
        (is_torn || (varies && (has_text || has_ids || columns->count > narrowest + 2)))) {
        return RGM_UNSURE(reader, sample, header,
                          "the rows seem to be an adjacency list, or to have names with unquoted "
                          "blanks or commas. Give %s for a list, or %s if the first two fields are "
                          "always an edge, or else put tabs between the fields",
                          RGM_OPTION(reader->context, "format", "adjacency-list"),
                          RGM_OPTION(reader->context, "columns", "1,2"));
    }
    return RGM_OK;
}

/* Counts a column's numbers, less `penalty` for each text. *least is the least of them. */
static ptrdiff_t score_numbers(const rgm_sample *sample, size_t row, size_t column,
                               ptrdiff_t penalty, double *least)
{
    ptrdiff_t score = 0;
    *least = INFINITY;
    for (; row < sample->rows; row++) {
        rgm_span cell = rgm_cell(sample, row, column);
        double value;
        if (rgm_span_real(cell, true, &value)) {
            *least = fmin(*least, value);
            score++;
        } else if (!rgm_span_is_missing(cell) && column < plain_width(sample, row)) {
            score -= penalty;
        }
    }
    return score;
}

/* The weight is the column that is named as one, or else the only further column, or with no header
 * the third. It holds numbers, and not times. Text in one that is surely the weight is an error. */
static size_t find_weight(const rgm_reader *reader, const rgm_sample *sample,
                          const rgm_header *header, const rgm_edge_columns *columns)
{
    bool has_names = header->names.count > 0;
    bool is_needed = rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT);
    size_t next = rgm_max(columns->ends[0], columns->ends[1]) + 1;
    size_t found = rgm_header_find(header, "weight weights");
    bool is_sure = found != RGM_NO_COLUMN || is_needed;
    if (found == RGM_NO_COLUMN) {
        found = rgm_header_find(header, "w value score combinedscore count freq n strength v3 2");
    }
    if (found == RGM_NO_COLUMN &&
        (has_names
             ? columns->count == next + 1 &&
                   rgm_header_find(header, "id key t time timestamp year date type layer") != next
             : is_needed || next == sample->first_column + 2)) {
        found = next;
    }
    if (found == columns->ends[0] || found == columns->ends[1] || found >= columns->count) {
        return RGM_NO_COLUMN;
    }
    double least;
    ptrdiff_t score =
        score_numbers(sample, header->first_row, found, is_sure ? 1 : RGM_SAMPLE_ROWS, &least);
    return score >= 0 && isfinite(least) && (least < LEAST_TIME || has_names || is_needed)
               ? found
               : RGM_NO_COLUMN;
}

/* A row of units has no ends, as in "-,-,kg" or "(id),(id),(kg)". */
static bool is_placeholder(rgm_span cell)
{
    return cell.length == 0 || rgm_span_among(cell, "- -- ---") ||
           (cell.length > 2 && strchr("([", cell.text[0]) && !rgm_is_digit(cell.text[1]) &&
            strchr(")]", cell.text[cell.length - 1]));
}

static void skip_units(rgm_reader *reader, const rgm_sample *sample, rgm_header *header,
                       const size_t ends[2])
{
    size_t row = header->first_row;
    if (header->is_row && row + 1 < sample->rows && rgm_row_is_text(sample, row) &&
        is_placeholder(rgm_cell(sample, row, ends[0])) &&
        is_placeholder(rgm_cell(sample, row, ends[1])) && !rgm_row_is_text(sample, row + 1) &&
        !is_placeholder(rgm_cell(sample, row + 1, ends[0]))) {
        rgm_put_note(reader->report, "Line %" PRIu64 " is read as the columns' units.",
                     sample->row[row].line);
        header->first_row++;
    }
}

static rgm_status find_ends(rgm_reader *reader, const rgm_sample *sample, rgm_header *header,
                            rgm_edge_columns *columns)
{
    RGM_TRY(rgm_find_header(reader, sample, header));
    if (reader->options.columns) {
        RGM_TRY(take_given_ends(reader, sample, header, columns));
    }
    if (reader->options.weight && rgm_sample_width(sample, 0) > 2 &&
        !rgm_opens_dictionary(rgm_cell(sample, sample->typical, 2))) {
        RGM_TRY(take_given(reader, sample, rgm_span_of(reader->options.weight), header,
                           &columns->weight));
        reader->options.weight = NULL;
    }
    RGM_TRY(rgm_weigh_first_row(reader, sample, header));
    size_t named[2] = {0, 1};
    rgm_end_naming naming = rgm_find_named_ends(header, named);
    if (header->first_row > 0 && naming != RGM_ENDS_NAMED && !rgm_opens_with_modes(header)) {
        rgm_put_note(reader->report, "Line %" PRIu64 " is read as a %s; %s reads it as an edge.",
                     sample->row[header->first_row - 1].line, header->is_row ? "header" : "title",
                     RGM_OPTION(reader->context, "first-row", "data"));
    }
    RGM_TRY(count_columns(reader, sample, header, columns));
    if (reader->options.columns || rgm_opens_with_modes(header)) {
        return RGM_OK;
    }
    if (reader->provenance.is_edge_list &&
        (naming == RGM_ENDS_UNNAMED || reader->provenance.is_ours)) {
        return RGM_OK;
    }
    memcpy(columns->ends, named, sizeof named);
    return naming == RGM_ENDS_NAMED
               ? RGM_OK
               : rgm_weigh_ends(reader, sample, header, naming == RGM_ENDS_PAIRED, columns->ends);
}

rgm_status rgm_find_edge_columns(rgm_reader *reader, const rgm_sample *sample, rgm_header *header,
                                 rgm_edge_columns *columns)
{
    *columns = (rgm_edge_columns){{0, 1}, RGM_NO_COLUMN, RGM_NO_COLUMN, RGM_NO_COLUMN};
    RGM_TRY(find_ends(reader, sample, header, columns));
    columns->count = rgm_max(columns->count, rgm_max(columns->ends[0], columns->ends[1]) + 1);
    if (reader->provenance.columns.count > 0) {
        columns->may_vary = false;
        columns->weight =
            columns->weight == RGM_NO_COLUMN ? rgm_declared_weight(reader) : columns->weight;
        return RGM_OK;
    }
    reader->names_modes = rgm_opens_with_modes(header) && columns->ends[0] + columns->ends[1] == 1;
    skip_units(reader, sample, header, columns->ends);
    if (columns->weight == RGM_NO_COLUMN) {
        columns->weight = find_weight(reader, sample, header, columns);
    }
    const size_t types[] = {rgm_header_find(header, "type tipo typ"),
                            rgm_header_find(header, "direction")};
    for (size_t i = 0; i < RGM_COUNT_OF(types); i++) {
        for (size_t row = header->first_row; row < sample->rows; row++) {
            bool is_kind = rgm_kind_named(rgm_cell(sample, row, types[i])) != RGM_UNSTATED;
            columns->type = is_kind ? types[i] : columns->type;
        }
    }
    columns->index = header->has_index ? sample->first_column : RGM_NO_COLUMN;
    return RGM_OK;
}
