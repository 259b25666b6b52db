#include "io/table/matrix_shape.h"

#include "io/table/end_names.h"

#include <math.h>

enum {
    /* No edge list has so many columns of numbers and just as many rows. */
    SURELY_MATRIX = 16
};

bool rgm_matrix_entry(rgm_span cell, bool decimal_comma, double *value)
{
    if (rgm_span_real(cell, decimal_comma, value)) {
        return true;
    }
    *value = rgm_span_among(cell, "true");
    return rgm_span_among(cell, "true false");
}

static bool is_entry(rgm_span cell)
{
    double value;
    return rgm_matrix_entry(cell, true, &value);
}

static bool is_entry_row(const rgm_sample *sample, size_t row, size_t width)
{
    for (size_t column = sample->first_column + 1; column < sample->row[row].width; column++) {
        rgm_span cell = rgm_cell(sample, row, column);
        if (!is_entry(cell) && !rgm_span_is_missing(cell)) {
            return false;
        }
    }
    return 2 * sample->row[row].count > width;
}

/* Whether the row is the numbers from 0 or from 1, as pandas names columns. */
static bool counts_columns(const rgm_sample *sample, size_t row)
{
    uint64_t first = !rgm_span_is(rgm_cell(sample, row, 0), "0");
    for (size_t column = 0; column < sample->row[row].width; column++) {
        uint64_t number;
        if (!rgm_span_decimal(rgm_cell(sample, row, column), &number) || number != first + column) {
            return false;
        }
    }
    return true;
}

/* Whether a row of numbers names the columns all the same. */
static bool is_numeric_header(const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    rgm_span corner = rgm_cell(sample, row, left);
    return row + 1 < sample->rows &&
           (corner.length == 0 || rgm_header_shift(sample, row) ||
            (!rgm_span_is_number(corner) && rgm_column_is_numeric(sample, row + 1, left)) ||
            (sample->is_whole && sample->rows - row == sample->row[row].width + 1 &&
             counts_columns(sample, row)));
}

/* Whether the row holds several numbers, and a text that the header has too. */
static bool is_named_in(const rgm_sample *sample, size_t row, size_t header)
{
    size_t numbers = 0;
    rgm_span label = RGM_NO_SPAN;
    for (size_t column = 0; column < sample->row[row].width; column++) {
        rgm_span cell = rgm_cell(sample, row, column);
        bool is_number = is_entry(cell);
        numbers += is_number;
        label = is_number || label.length > 0 ? label : cell;
    }
    return numbers >= 2 && label.length > 0 &&
           rgm_find_column(sample, header, label) != RGM_NO_COLUMN;
}

/* Finds the header even of a damaged matrix, so that it is refused and not read as edges. */
static size_t find_naming_header(const rgm_sample *sample)
{
    for (size_t header = 0; header < rgm_min(sample->rows, RGM_MOST_TITLE_ROWS); header++) {
        size_t named = 0;
        bool may_be_header = sample->row[header].width >= 3 && rgm_row_is_text(sample, header);
        for (size_t row = header + 1; may_be_header && row < sample->rows; row++) {
            named += is_named_in(sample, row, header);
        }
        if (named >= 2 && 2 * named >= sample->rows - header - 1) {
            return header;
        }
    }
    return RGM_NO_COLUMN;
}

static size_t find_first_entry_row(const rgm_sample *sample)
{
    size_t header = find_naming_header(sample);
    if (header != RGM_NO_COLUMN) {
        return header + 1;
    }
    size_t width = sample->row[sample->rows - 1].width;
    size_t row = 0;
    while (row < rgm_min(sample->rows - 1, RGM_MOST_TITLE_ROWS) &&
           (!is_entry_row(sample, row, width) ||
            (sample->row[row].width == 1 && width > 1 && !is_entry_row(sample, row + 1, 0)))) {
        row++;
    }
    return row;
}

rgm_matrix_shape rgm_find_matrix_shape(const rgm_reader *reader, const rgm_sample *sample)
{
    if (sample->rows == 0) {
        return (rgm_matrix_shape){0};
    }
    size_t left = sample->first_column;
    size_t row = find_first_entry_row(sample);
    rgm_matrix_shape shape = {.has_header = row > 0 && sample->row[row - 1].width + 1 >=
                                                           rgm_sample_width(sample, row)};
    if (rgm_reader_has(reader, RGM_INPUT_NO_HEADER)) {
        shape.has_header = false;
    } else if (!shape.has_header &&
               (is_numeric_header(sample, row) || rgm_reader_has(reader, RGM_INPUT_HEADER))) {
        shape.has_header = true;
        row++;
    }
    size_t shift = shape.has_header ? rgm_header_shift(sample, row - 1) : 0;
    size_t width = rgm_sample_width(sample, row - shape.has_header);
    rgm_span label = rgm_cell(sample, row, left);
    shape.has_labels = shift || !(is_entry(label) || rgm_span_is_missing(label)) ||
                       (shape.has_header && rgm_cell(sample, row - 1, left).length == 0) ||
                       (shape.has_header && sample->rows - row + 1 + left <= width &&
                        !rgm_span_is_number(rgm_cell(sample, row - 1, left)) &&
                        rgm_span_equal(label, rgm_cell(sample, row - 1, left + 1)));
    shape.first_row = row;
    shape.first_column = left + shape.has_labels;
    shape.first_name = shape.first_column - shift;
    shape.n = width - rgm_min(width, shape.first_column);
    return shape;
}

typedef struct {
    bool is_numeric;
    bool is_binary;
    bool is_symmetric;
    bool has_empty_diagonal;
    bool has_whole_ids; /* Its first two columns could be ids. */
    bool has_fractions;
    size_t zeros;
} matrix_evidence;

static double entry(const rgm_sample *sample, const rgm_matrix_shape *shape, size_t i, size_t j)
{
    double value;
    rgm_span cell = rgm_cell(sample, shape->first_row + i, shape->first_column + j);
    return rgm_matrix_entry(cell, true, &value) ? value : 0;
}

static matrix_evidence weigh(const rgm_sample *sample, const rgm_matrix_shape *shape)
{
    matrix_evidence seen = {true, true, true, true, true};
    size_t rows = sample->rows - shape->first_row;
    for (size_t i = 0; i < rows && seen.is_numeric; i++) {
        size_t row = shape->first_row + i;
        seen.is_numeric = is_entry_row(sample, row, 0) &&
                          (sample->row[row].count >= shape->first_column + shape->n ||
                           (row + 1 == sample->rows && i > 2));
        for (size_t j = 0; j < shape->n; j++) {
            double value = entry(sample, shape, i, j);
            rgm_span cell = rgm_cell(sample, row, shape->first_column + j);
            uint64_t id;
            seen.zeros += value == 0;
            seen.has_fractions |= value != floor(value);
            seen.is_binary &= value == 0 || value == 1;
            seen.is_symmetric &= j >= rows || value == entry(sample, shape, j, i);
            seen.has_empty_diagonal &= i != j || value == 0;
            seen.has_whole_ids &= j >= 2 || rgm_span_digits(cell, &id);
        }
    }
    return seen;
}

static bool labels_match_header(const rgm_sample *sample, const rgm_matrix_shape *shape)
{
    if (!shape->has_header || !shape->has_labels || sample->rows - shape->first_row > shape->n) {
        return false;
    }
    for (size_t row = shape->first_row; row < sample->rows; row++) {
        rgm_span label = rgm_cell(sample, row, shape->first_column - 1);
        size_t j = 0;
        while (j < shape->n && !rgm_span_equal(label, rgm_cell(sample, shape->first_row - 1,
                                                               shape->first_name + j))) {
            j++;
        }
        if (j == shape->n) {
            return false;
        }
    }
    return true;
}

/* Whether the header and the labels settle it. Numeric ones may be pandas' index of an edge list.
 */
static bool is_labelled_matrix(const rgm_sample *sample, const rgm_matrix_shape *shape,
                               const matrix_evidence *seen)
{
    if (!seen->is_numeric || !labels_match_header(sample, shape)) {
        return false;
    }
    if (rgm_column_is_numeric(sample, shape->first_row, sample->first_column)) {
        return seen->is_binary || seen->has_empty_diagonal;
    }
    size_t header = shape->first_row - 1;
    return rgm_cell(sample, header, sample->first_column).length == 0 ||
           (shape->n > 1 && rgm_row_is_text(sample, header));
}

rgm_status rgm_is_matrix(rgm_reader *reader, const rgm_sample *sample, bool *is_matrix)
{
    rgm_matrix_shape shape = rgm_find_matrix_shape(reader, sample);
    size_t rows = sample->rows - shape.first_row;
    size_t n = shape.n;
    matrix_evidence seen = weigh(sample, &shape);
    *is_matrix = find_naming_header(sample) != RGM_NO_COLUMN ||
                 (rows > 0 && is_labelled_matrix(sample, &shape, &seen));
    if (*is_matrix || rows == 0 || !seen.is_numeric ||
        (n < 3 && !labels_match_header(sample, &shape))) {
        return RGM_OK;
    }
    if (shape.has_header && rgm_heads_edges_only(sample, shape.first_row - 1)) {
        return RGM_OK;
    }
    if (n > 1 && (sample->is_whole ? rows == n : rows <= n)) {
        bool is_typical = seen.is_binary || seen.has_empty_diagonal ||
                          (n > 3 && (seen.is_symmetric || 2 * seen.zeros >= rows * n));
        *is_matrix = n >= SURELY_MATRIX ||
                     (is_typical && (n > 3 || shape.has_header || !seen.has_whole_ids));
        bool has_ids_and_weights = !is_typical && seen.has_whole_ids && seen.has_fractions;
        return *is_matrix || has_ids_and_weights
                   ? RGM_OK
                   : RGM_AMBIGUOUS(reader, sample, shape.first_row,
                                   "these %zu rows of %zu numbers may be an adjacency matrix "
                                   "or an edge list; give --format matrix or --format edges",
                                   n, n);
    }
    bool has_two_modes = shape.has_header &&
                         rgm_cell(sample, shape.first_row - 1, sample->first_column).length == 0 &&
                         !rgm_column_is_numeric(sample, shape.first_row, sample->first_column);
    if (has_two_modes ||
        (rows >= 3 && rows + n > 7 && (seen.is_binary || (seen.has_empty_diagonal && rows < n)))) {
        return RGM_AMBIGUOUS(reader, sample, sample->rows - 1,
                             "this looks like a matrix of %zu columns, but it is not square; if it "
                             "is an edge list, give --format edges",
                             n);
    }
    return RGM_OK;
}
