#include "io/edge_columns.h"

/* In order of trust, as rgm_find_known_column() spells them. */
static const char *const end_names[][2] = {
    {"source sourceid sourcenode sourcenodeid sourcename",
     "target targetid targetnode targetnodeid targetname"},
    {"from fromid fromnode fromnodeid nodefrom idfrom", "to toid tonode tonodeid nodeto idto"},
    {"source src srcid origin", "target dst dstid dest destination tgt trg sink"},
    {"node1 nodea nodeid1 id1 vertex1 numericid1 user1 gene1 genea protein1 proteina "
     "interactora actor1 person1 name1 item1",
     "node2 nodeb nodeid2 id2 vertex2 numericid2 user2 gene2 geneb protein2 proteinb interactorb "
     "actor2 person2 name2 item2"},
    {"sender", "receiver recipient"},
    {"ego", "alter"},
    {"citing", "cited"},
    {"startid startnode", "endid endnode"},
    {"v1", "v2"},
};

static bool find_known_ends(const rgm_sample *sample, size_t row, rgm_edge_columns *columns)
{
    for (size_t i = 0; i < RGM_COUNT_OF(end_names); i++) {
        size_t source = rgm_find_known_column(sample, row, end_names[i][0]);
        size_t target = rgm_find_known_column(sample, row, end_names[i][1]);
        if (source != RGM_NO_COLUMN && target != RGM_NO_COLUMN) {
            columns->source = source;
            columns->target = target;
            return true;
        }
    }
    return false;
}

bool rgm_names_edge_ends(const rgm_sample *sample, size_t row)
{
    rgm_edge_columns columns;
    return find_known_ends(sample, row, &columns);
}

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

/* A row above a header that has the shape of an edge, and ids of the edges below. */
static bool looks_like_edge(const rgm_sample *sample, size_t row, const rgm_edge_columns *columns)
{
    return sample->row[row].width == sample->row[sample->rows - 1].width &&
           recurs(sample, row, columns->source, columns->target);
}

static rgm_status find_known_header(rgm_reader *reader, const rgm_sample *sample,
                                    rgm_edge_columns *columns)
{
    rgm_edge_columns found = *columns;
    for (size_t row = 0; row < rgm_min(sample->rows, RGM_MOST_TITLE_ROWS); row++) {
        /* A title such as "Flights from Oslo to Rome" has the words too. */
        if (!find_known_ends(sample, row, &found) ||
            (sample->separator == ' ' && row + 1 < sample->rows &&
             sample->row[row].width > rgm_sample_width(sample, row + 1) + 1)) {
            continue;
        }
        if (!rgm_reader_has(reader, RGM_INPUT_HEADER)) {
            for (size_t above = 0; above < row; above++) {
                if (looks_like_edge(sample, above, &found)) {
                    return RGM_OK;
                }
            }
            if (!rgm_header_shift(sample, row) && recurs(sample, row, found.source, found.target) &&
                sample->row[row].width == 2) {
                return ask_about_header(reader, sample, row);
            }
        }
        *columns = found;
        columns->header = row;
        columns->first_row = row + 1;
        break;
    }
    return RGM_OK;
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
    bool is_header = is_asked || above > row || has_corner ||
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
        rgm_put_note(reader->report,
                     "Line %" PRIu64 " is read as a %s; --first-row data reads it as an edge.",
                     sample->row[columns->first_row - 1].line, is_header ? "header" : "title");
    }
    return RGM_OK;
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

/* With no header to go by, some tables would give a wrong graph from their first two columns. */
static rgm_status check_first_two(rgm_reader *reader, const rgm_sample *sample, size_t first_row)
{
    size_t narrowest = first_row;
    size_t widest = first_row;
    size_t left = sample->first_column;
    bool third_is_text = false;
    bool third_has_ids = false;
    for (size_t row = first_row; row < sample->rows; row++) {
        size_t width = plain_width(sample, row);
        rgm_span third = rgm_cell(sample, row, left + 2);
        if (width < 2) {
            return RGM_OK;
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

rgm_status rgm_find_edge_columns(rgm_reader *reader, const rgm_sample *sample,
                                 rgm_edge_columns *columns)
{
    *columns = (rgm_edge_columns){.header = RGM_NO_COLUMN,
                                  .source = sample->first_column,
                                  .target = sample->first_column + 1,
                                  .weight = RGM_NO_COLUMN};
    bool is_ours = reader->provenance.is_ours;
    if (sample->rows > 0 && !is_ours && !rgm_reader_has(reader, RGM_INPUT_NO_HEADER)) {
        RGM_TRY(find_known_header(reader, sample, columns));
        if (columns->header == RGM_NO_COLUMN) {
            RGM_TRY(find_other_header(reader, sample, columns));
        }
    }
    if (reader->options.columns) {
        RGM_TRY(take_given_columns(reader, sample, columns));
    } else if (columns->first_row < sample->rows && !reader->provenance.is_edge_list &&
               (columns->header == RGM_NO_COLUMN ||
                (sample->separator == ' ' && columns->source == 0 && columns->target == 1))) {
        RGM_TRY(check_first_two(reader, sample, columns->first_row));
    }
    find_extra_columns(sample, columns);
    return RGM_OK;
}
