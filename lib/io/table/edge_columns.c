#include "io/table/edge_columns.h"

#include "io/table/end_names.h"

/* Whether a row shares an id with the rows below it, which a title or a header would not. */
static bool recurs(const rgm_sample *sample, size_t row, size_t source, size_t target)
{
    rgm_span ends[] = {rgm_cell(sample, row, source), rgm_cell(sample, row, target)};
    for (size_t below = row + 1; below < sample->rows; below++) {
        rgm_span u = rgm_cell(sample, below, source);
        rgm_span v = rgm_cell(sample, below, target);
        bool repeats_row = rgm_span_equal(u, ends[0]) && rgm_span_equal(v, ends[1]);
        for (size_t i = 0; i < 2 && !repeats_row; i++) {
            if (ends[i].length > 0 && (rgm_span_equal(u, ends[i]) || rgm_span_equal(v, ends[i]))) {
                return true;
            }
        }
    }
    return false;
}

static rgm_status ask_about_header(rgm_reader *reader, const rgm_sample *sample, size_t row)
{
    return RGM_AMBIGUOUS(reader, sample, row,
                         "this row may be a header or an edge; give --first-row header or "
                         "--first-row data");
}

static void note_skipped_row(rgm_reader *reader, const rgm_sample *sample, size_t row,
                             const char *role)
{
    rgm_put_note(reader->report,
                 "Line %" PRIu64 " is read as a %s; --first-row data reads it as an edge.",
                 sample->row[row].line, role);
}

/* A row above a header that has the shape of an edge, and ids of the edges below. */
static bool looks_like_edge(const rgm_sample *sample, size_t row, const rgm_edge_columns *columns)
{
    return sample->row[row].width == sample->row[sample->rows - 1].width &&
           recurs(sample, row, columns->source, columns->target);
}

static bool is_above_numbers(const rgm_sample *sample, size_t row)
{
    size_t shift = rgm_header_shift(sample, row);
    for (size_t column = 0; column < sample->row[row].width; column++) {
        if (!rgm_span_is_missing(rgm_cell(sample, row, column)) &&
            rgm_column_is_numeric(sample, row + 1, column + shift)) {
            return rgm_row_is_text(sample, row);
        }
    }
    return false;
}

static rgm_span without_number(rgm_span name)
{
    while (name.length > 0 && rgm_is_digit(name.text[name.length - 1])) {
        name.length--;
    }
    return name;
}

/* Whether the row's ends are ids of the rows below, or are like them, as node1 is like node7. */
static bool has_ends_like_ids(const rgm_sample *sample, size_t row, const rgm_edge_columns *found)
{
    if (rgm_header_shift(sample, row)) {
        return false;
    }
    rgm_span name = rgm_cell(sample, row, found->source);
    rgm_span stem = without_number(name);
    return recurs(sample, row, found->source, found->target) ||
           (stem.length < name.length &&
            rgm_span_equal(stem, without_number(rgm_cell(sample, row + 1, found->source))));
}

/* Whether a column other than the ends has a name, which an edge's row would not give it. */
static bool names_other_column(const rgm_sample *sample, size_t row)
{
    return sample->row[row].width > 2 &&
           (rgm_cell(sample, row, sample->first_column).length == 0 ||
            is_above_numbers(sample, row) ||
            rgm_find_known_column(sample, row, "type label interaction relation weight v3") !=
                RGM_NO_COLUMN);
}

static rgm_status find_known_header(rgm_reader *reader, const rgm_sample *sample,
                                    rgm_edge_columns *columns)
{
    rgm_edge_columns found = *columns;
    for (size_t row = 0; row < rgm_min(sample->rows, RGM_MOST_TITLE_ROWS); row++) {
        rgm_end_naming naming = rgm_find_named_ends(sample, row, &found.source, &found.target);
        /* A title such as "Flights from Oslo to Rome" has the words too. */
        if (naming == RGM_ENDS_UNNAMED ||
            (sample->separator == ' ' && row + 1 < sample->rows &&
             sample->row[row].width > rgm_sample_width(sample, row + 1) + 1)) {
            continue;
        }
        if (!rgm_reader_has(reader, RGM_INPUT_HEADER)) {
            bool may_be_edge =
                has_ends_like_ids(sample, row, &found) && !names_other_column(sample, row);
            bool is_edge = !rgm_row_is_text(sample, row) ? may_be_edge || naming == RGM_ENDS_LIKELY
                           : naming == RGM_ENDS_LIKELY   ? may_be_edge || row + 1 == sample->rows
                                                         : false;
            for (size_t above = 0; above < row; above++) {
                is_edge |= looks_like_edge(sample, above, &found) ||
                           (naming == RGM_ENDS_LIKELY &&
                            sample->row[above].width == sample->row[row].width);
            }
            if (is_edge) {
                return RGM_OK;
            }
            if (may_be_edge) {
                return ask_about_header(reader, sample, row);
            }
        }
        *columns = found;
        columns->header = row;
        columns->first_row = row + 1;
        if (naming == RGM_ENDS_LIKELY) {
            note_skipped_row(reader, sample, row, "header");
        }
        break;
    }
    return RGM_OK;
}

/* The number of first rows that are not edges because all the rows below them have numeric ids. */
static size_t rows_above_numeric_ids(const rgm_sample *sample)
{
    size_t left = sample->first_column;
    size_t row = 0;
    while (row < rgm_min(sample->rows, RGM_MOST_TITLE_ROWS) &&
           !rgm_span_is_number(rgm_cell(sample, row, left)) &&
           (!rgm_span_is_number(rgm_cell(sample, row, left + 1)) ||
            sample->row[row].width != sample->row[sample->rows - 1].width) &&
           !recurs(sample, row, left, left + 1)) {
        row++;
    }
    return rgm_column_is_numeric(sample, row, left) && rgm_column_is_numeric(sample, row, left + 1)
               ? row
               : 0;
}

/* Whether the row is Matrix Market's "n n entries", in a file that has lost its banner. */
static bool is_size_row(const rgm_sample *sample, size_t row)
{
    uint64_t n;
    uint64_t entries;
    if (sample->row[row].width != 3 || sample->rows < row + 3 ||
        !rgm_span_digits(rgm_cell(sample, row, 0), &n) ||
        !rgm_span_equal(rgm_cell(sample, row, 0), rgm_cell(sample, row, 1)) ||
        !rgm_span_digits(rgm_cell(sample, row, 2), &entries)) {
        return false;
    }
    for (size_t below = row + 1; below < sample->rows; below++) {
        uint64_t id;
        if (!rgm_span_digits(rgm_cell(sample, below, 0), &id) || id > n ||
            !rgm_span_digits(rgm_cell(sample, below, 1), &id) || id > n) {
            return false;
        }
    }
    size_t rows = sample->rows - row - 1;
    return sample->is_whole ? entries == rows : entries >= rows;
}

/* Whether the row is pandas' default column names above ids that are not numbers. */
static bool numbers_columns_of_names(const rgm_sample *sample, size_t row)
{
    for (size_t below = row + 1; below < sample->rows; below++) {
        if (rgm_span_is_number(rgm_cell(sample, below, 0)) ||
            rgm_span_is_number(rgm_cell(sample, below, 1))) {
            return false;
        }
    }
    return sample->rows > row + 2 && rgm_span_is(rgm_cell(sample, row, 0), "0") &&
           rgm_span_is(rgm_cell(sample, row, 1), "1");
}

static rgm_status doubt_first_edge(rgm_reader *reader, const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    if (reader->provenance.is_edge_list) {
        return RGM_OK;
    }
    if (is_size_row(sample, row) || numbers_columns_of_names(sample, row)) {
        return ask_about_header(reader, sample, row);
    }
    if (sample->separator != ' ' && row + 1 < sample->rows && rgm_row_is_text(sample, row) &&
        !recurs(sample, row, left, left + 1)) {
        rgm_put_note(reader->report,
                     "Line %" PRIu64 " is read as an edge; --first-row header skips it.",
                     sample->row[row].line);
    }
    return RGM_OK;
}

static rgm_status find_other_header(rgm_reader *reader, const rgm_sample *sample,
                                    rgm_edge_columns *columns)
{
    size_t left = sample->first_column;
    size_t row = 0;
    while (row + 1 < rgm_min(sample->rows, RGM_MOST_TITLE_ROWS) && sample->separator != ' ' &&
           sample->row[row].width == left + 1 && rgm_row_is_text(sample, row)) {
        row++;
    }
    size_t above = rows_above_numeric_ids(sample);
    bool is_asked = rgm_reader_has(reader, RGM_INPUT_HEADER);
    if (above > row + 1) {
        if (!is_asked && sample->row[above - 2].width == sample->row[above].width &&
            sample->row[above - 1].width == sample->row[above].width) {
            return ask_about_header(reader, sample, above - 1);
        }
        row = above - 1;
    }
    bool has_corner = rgm_cell(sample, row, left).length == 0 && sample->row[row].width > left + 2;
    bool has_row_names = sample->rows > row + 2 && rgm_header_shift(sample, row) &&
                         rgm_row_is_text(sample, row) &&
                         rgm_column_counts_rows(sample, row + 1, left);
    bool is_header = is_asked || above > row || has_corner || has_row_names ||
                     (is_above_numbers(sample, row) && !recurs(sample, row, left, left + 1));
    columns->header = is_header ? row : RGM_NO_COLUMN;
    columns->first_row = row + is_header;
    size_t index = rgm_find_known_column(sample, row, "index id x unnamed0 row edge edgeid");
    bool has_index = is_header && rgm_sample_width(sample, row + 1) > left + 2 &&
                     (has_corner || rgm_header_shift(sample, row) ||
                      (index == left && rgm_column_counts_rows(sample, row + 1, left)));
    columns->source = left + has_index;
    columns->target = columns->source + 1;
    if (columns->first_row > 0) {
        note_skipped_row(reader, sample, columns->first_row - 1, is_header ? "header" : "title");
    }
    return is_header ? RGM_OK : doubt_first_edge(reader, sample, row);
}

/* The fields of a row before a remark or NetworkX's attributes. */
static size_t plain_width(const rgm_sample *sample, size_t row)
{
    for (size_t column = 2; column < sample->row[row].width; column++) {
        rgm_span cell = rgm_cell(sample, row, column);
        if (cell.length > 0 && strchr("{#%", cell.text[0])) {
            return column;
        }
    }
    return sample->row[row].width;
}

/* NetworkX quotes no name, so a tuple falls apart, and a blank pushes the attributes along. */
static bool has_torn_name(const rgm_sample *sample, size_t row, size_t source)
{
    rgm_span first = rgm_cell(sample, row, source);
    size_t width = plain_width(sample, row);
    return (rgm_span_opens_with(first, '(') && !memchr(first.text, ')', first.length) &&
            sample->row[row].width > source + 2) ||
           (sample->separator == ' ' && width > source + 2 &&
            (rgm_span_is(rgm_cell(sample, row, width), "{}") ||
             rgm_span_starts(rgm_cell(sample, row, width), "{'")));
}

/* With no header to go by, some tables would give a wrong graph from their first two columns. */
static rgm_status check_first_two(rgm_reader *reader, const rgm_sample *sample,
                                  const rgm_edge_columns *columns)
{
    size_t first_row = columns->first_row;
    size_t narrowest = first_row;
    size_t widest = first_row;
    size_t left = columns->source;
    bool third_is_text = false;
    bool third_has_ids = false;
    for (size_t row = first_row; row < sample->rows; row++) {
        size_t width = plain_width(sample, row);
        rgm_span third = rgm_cell(sample, row, left + 2);
        if (width < 2) {
            return RGM_OK;
        }
        if (has_torn_name(sample, row, left)) {
            return RGM_AMBIGUOUS(reader, sample, row,
                                 "the names seem to hold unquoted blanks or commas; write the file "
                                 "with tabs between the fields, or give --columns");
        }
        narrowest = width < plain_width(sample, narrowest) ? row : narrowest;
        widest = width > plain_width(sample, widest) ? row : widest;
        if (width > left + 2 && !rgm_span_is_number(third) && !rgm_span_is_missing(third)) {
            third_is_text = true;
            third_has_ids |= rgm_span_among(rgm_cell(sample, row, left + 1), "-> -- - <->") ||
                             rgm_column_holds(sample, first_row, left, third) ||
                             rgm_column_holds(sample, first_row, left + 1, third);
        }
    }
    size_t spread = plain_width(sample, widest) - plain_width(sample, narrowest);
    if (sample->separator == ' ' && (spread > 2 || (spread > 0 && third_is_text))) {
        return RGM_AMBIGUOUS(
            reader, sample, rgm_max(narrowest, widest),
            "the rows have from %zu to %zu fields, as in a title, an adjacency list "
            "or names with unquoted blanks; if the first two fields are always an "
            "edge, give --columns 1,2, or else --format",
            plain_width(sample, narrowest), plain_width(sample, widest));
    }
    if (third_has_ids) {
        return RGM_AMBIGUOUS(reader, sample, first_row,
                             "the third column holds ids too; say which two are the ends, as in "
                             "--columns 2,3, or give --format sif");
    }
    return RGM_OK;
}

static rgm_status take_given_columns(rgm_reader *reader, const rgm_sample *sample,
                                     rgm_edge_columns *columns)
{
    size_t *wanted[] = {&columns->source, &columns->target, &columns->weight};
    rgm_span rest = rgm_span_of(reader->options.columns);
    size_t count = 0;
    for (; rest.length > 0 && count < RGM_COUNT_OF(wanted); count++) {
        rgm_span name = rgm_span_trim(rgm_span_cut(&rest, ','));
        *wanted[count] = rgm_find_column(sample, columns->header, name);
        for (size_t row = 0; *wanted[count] == RGM_NO_COLUMN && row < RGM_MOST_TITLE_ROWS; row++) {
            *wanted[count] = rgm_find_column(sample, row, name);
            columns->header = row;
            columns->first_row = row + 1;
        }
        if (*wanted[count] == RGM_NO_COLUMN) {
            return RGM_BROKEN(&reader->source, "there is no column '%.*s'", RGM_QUOTE(name));
        }
    }
    if (count < 2 || rest.length > 0) {
        return RGM_FAIL(reader->context, RGM_ERROR_ARGUMENT,
                        "columns is '%.80s'; it must be source,target or source,target,weight",
                        reader->options.columns);
    }
    return RGM_OK;
}

static void find_extra_columns(const rgm_sample *sample, rgm_edge_columns *columns)
{
    size_t next = rgm_max(columns->source, columns->target) + 1;
    columns->type = rgm_find_known_column(sample, columns->header, "type");
    if (columns->weight == RGM_NO_COLUMN) {
        columns->weight = rgm_find_known_column(sample, columns->header, "weight weights");
    }
    if (columns->weight == RGM_NO_COLUMN) {
        columns->weight = rgm_find_known_column(
            sample, columns->header, "w value score combinedscore count freq n strength v3 2");
    }
    bool is_anonymous = columns->header == RGM_NO_COLUMN;
    if (columns->weight == RGM_NO_COLUMN &&
        (is_anonymous ||
         (rgm_sample_width(sample, columns->header) == next + 1 &&
          rgm_column_is_numeric(sample, columns->first_row, next) &&
          rgm_find_known_column(sample, columns->header, "id time timestamp year date") != next))) {
        columns->weight = next;
    }
}

static bool is_placeholder(rgm_span cell)
{
    return cell.length == 0 || rgm_span_among(cell, "- -- ---") ||
           (strchr("([", cell.text[0]) && strchr(")]", cell.text[cell.length - 1]));
}

/* A row of units or types lies between the header and numbers, and shares no cell with the data. */
static rgm_status skip_units(rgm_reader *reader, const rgm_sample *sample,
                             rgm_edge_columns *columns)
{
    size_t row = columns->first_row;
    if (columns->header == RGM_NO_COLUMN || row + 1 >= sample->rows ||
        !rgm_row_is_text(sample, row)) {
        return RGM_OK;
    }
    bool has_unit = false;
    bool has_numbers_below = false;
    for (size_t column = 0; column < sample->row[row].width; column++) {
        rgm_span cell = rgm_cell(sample, row, column);
        bool is_numeric = rgm_column_is_numeric(sample, row + 1, column);
        has_numbers_below |= is_numeric;
        has_unit |= is_numeric && !rgm_span_is_missing(cell);
        if (cell.length > 0 && (rgm_column_holds(sample, row + 1, column, cell) ||
                                rgm_span_among(cell, "directed undirected"))) {
            return RGM_OK;
        }
    }
    if (recurs(sample, row, columns->source, columns->target) || !has_numbers_below) {
        return RGM_OK;
    }
    if (is_placeholder(rgm_cell(sample, row, columns->source)) &&
        is_placeholder(rgm_cell(sample, row, columns->target))) {
        rgm_put_note(reader->report, "Line %" PRIu64 " is read as the columns' units.",
                     sample->row[row].line);
        columns->first_row++;
        return RGM_OK;
    }
    return has_unit && !reader->options.columns && sample->rows > row + 2
               ? RGM_AMBIGUOUS(reader, sample, row,
                               "this row has text above numbers, as a row of units has; remove it "
                               "or, if it is an edge, give --columns")
               : RGM_OK;
}

static rgm_status refuse_weight_as_end(rgm_reader *reader, const rgm_sample *sample,
                                       const rgm_edge_columns *columns)
{
    size_t weight = rgm_find_known_column(sample, columns->header, "weight weights");
    return !reader->options.columns && (weight == columns->source || weight == columns->target)
               ? RGM_AMBIGUOUS(reader, sample, columns->header,
                               "column %zu holds weights, and no edge's end; say which two are the "
                               "ends with --columns",
                               weight + 1)
               : RGM_OK;
}

rgm_status rgm_find_edge_columns(rgm_reader *reader, const rgm_sample *sample,
                                 rgm_edge_columns *columns)
{
    *columns = (rgm_edge_columns){.header = RGM_NO_COLUMN,
                                  .source = sample->first_column,
                                  .target = sample->first_column + 1,
                                  .weight = RGM_NO_COLUMN};
    bool is_named = false;
    if (sample->rows > 0 && !reader->provenance.is_ours) {
        bool may_have_header = !rgm_reader_has(reader, RGM_INPUT_NO_HEADER);
        RGM_TRY(may_have_header ? find_known_header(reader, sample, columns) : RGM_OK);
        is_named = columns->header != RGM_NO_COLUMN;
        RGM_TRY(may_have_header && !is_named ? find_other_header(reader, sample, columns) : RGM_OK);
        is_named |=
            columns->header == RGM_NO_COLUMN && rgm_find_ends_in_comment(reader, sample, columns);
    }
    if (reader->options.columns) {
        RGM_TRY(take_given_columns(reader, sample, columns));
    } else if (!is_named && rgm_find_known_column(sample, 0, "sharedname") != RGM_NO_COLUMN) {
        return RGM_AMBIGUOUS(reader, sample, 0,
                             "this table from Cytoscape has no source and target; export the "
                             "network as SIF or GraphML, or give --columns");
    } else if (columns->first_row < sample->rows && !reader->provenance.is_edge_list &&
               (!is_named ||
                (sample->separator == ' ' && columns->source == 0 && columns->target == 1))) {
        RGM_TRY(check_first_two(reader, sample, columns));
    }
    RGM_TRY(refuse_weight_as_end(reader, sample, columns));
    RGM_TRY(skip_units(reader, sample, columns));
    find_extra_columns(sample, columns);
    return RGM_OK;
}
