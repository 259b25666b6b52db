#include "io/table/matrix_shape.h"

#include "core/advice.h"
#include "io/table/end_names.h"
#include "io/table/symmetry.h"

enum {
    /* No edge list has so many columns of numbers and just as many rows. */
    SURELY_MATRIX = 16
};

bool rgm_matrix_flag(rgm_span cell, double *value)
{
    *value = rgm_span_among(cell, "true");
    return rgm_span_among(cell, "true false");
}

bool rgm_matrix_infinity(rgm_span cell)
{
    return rgm_span_among(cell, "inf -inf infinity -infinity");
}

/* An infinity has the value 0, since on the diagonal it is no edge. */
static bool is_entry(rgm_span cell, double *value)
{
    return rgm_span_real(cell, true, value) || rgm_matrix_flag(cell, value) ||
           rgm_matrix_infinity(cell);
}

typedef struct {
    size_t rows;
    size_t texts;         /* Cells that are neither entries nor missing. */
    size_t zeros;         /* With the missing cells, but for those that pad a row. */
    bool has_early_zeros; /* Its first two columns have too many to be ids. */
    bool has_whole_ids;   /* They are whole numbers. */
    bool is_binary;
    bool is_symmetric;
    bool has_empty_diagonal;
    bool has_fractions;
} matrix_evidence;

static matrix_evidence gather_evidence(const rgm_sample *sample, size_t top, size_t left,
                                       size_t columns)
{
    matrix_evidence seen = {sample->rows - top, .has_whole_ids = true, true, true, true};
    size_t early_zeros[2] = {0};
    for (size_t i = 0; i < seen.rows; i++) {
        size_t count = sample->row[top + i].count;
        bool pads = true;
        /* Between blanks a short row is no row of zeros, unless it is where the file was cut. */
        seen.texts += count < left + columns && i + 1 < seen.rows ? columns : 0;
        for (size_t j = rgm_min(columns, count - rgm_min(count, left)); j-- > 0;) {
            rgm_span cell = rgm_cell(sample, top + i, left + j);
            double value;
            double mirror;
            pads &= rgm_span_is_missing(cell);
            seen.texts += !is_entry(cell, &value) && !rgm_span_is_missing(cell);
            seen.zeros += value == 0 && !pads;
            early_zeros[j % 2] += j < 2 && value == 0 && !pads;
            seen.has_fractions |= value != floor(value);
            seen.is_binary &= value == 0 || value == 1;
            seen.has_empty_diagonal &= i != j || value == 0;
            seen.has_whole_ids &= j >= 2 || rgm_span_digits(cell, &(uint64_t){0});
            if (seen.is_symmetric && j < i && i < columns) {
                is_entry(rgm_cell(sample, top + j, left + i), &mirror);
                seen.is_symmetric = rgm_entries_agree(value, mirror);
            }
        }
    }
    seen.has_early_zeros = 5 * rgm_min(early_zeros[0], early_zeros[1]) >= seen.rows;
    return seen;
}

/* How many rows open with a name that the header has further right. */
static size_t count_named_rows(const rgm_header *header)
{
    size_t left = header->sample->first_column;
    size_t named = 0;
    for (size_t row = header->first_row; row < header->sample->rows; row++) {
        rgm_span label = rgm_cell(header->sample, row, left);
        size_t column = left + 1;
        while (column < header->count && !rgm_span_equal(label, rgm_header_name(header, column))) {
            column++;
        }
        named += column < header->count;
    }
    return named;
}

static bool has_unique_labels(const rgm_sample *sample, size_t row)
{
    return 4 * rgm_count_repeats(sample, row, sample->first_column) < sample->rows - row;
}

static bool is_text(rgm_span cell)
{
    return !is_entry(cell, &(double){0}) && !rgm_span_is_missing(cell);
}

rgm_status rgm_find_matrix_shape(rgm_sample *sample, rgm_header *header, rgm_matrix_shape *shape)
{
    size_t left = sample->first_column;
    RGM_TRY(rgm_find_header(sample, header));
    size_t row = header->first_row;
    /* Names above TRUE and FALSE are a header too, and so is a word above numbered rows. */
    bool has_names = is_text(rgm_cell(sample, row, left + 1)) && rgm_row_is_text(sample, row) &&
                     is_entry(rgm_cell(sample, row + 1, left + 1), &(double){0});
    bool has_corner = sample->rows > row + 2 && is_text(rgm_cell(sample, row, left)) &&
                      rgm_column_is_numeric(sample, row + 1, left);
    if (!header->is_row && !rgm_reader_has(sample->reader, RGM_INPUT_NO_HEADER) &&
        (has_names || has_corner)) {
        *header = rgm_header_at(sample, row++);
    }
    size_t width = rgm_max(rgm_header_width(header), rgm_sample_width(sample, row));
    rgm_span label = rgm_cell(sample, row, left);
    shape->has_labels = header->has_index || is_text(label) ||
                        (header->is_row && is_text(rgm_header_name(header, left)) &&
                         (rgm_span_equal(label, rgm_header_name(header, left + 1)) ||
                          (sample->rows > row + 2 && has_unique_labels(sample, row) &&
                           (rgm_header_find(header, RGM_ID_NAMES) == left ||
                            gather_evidence(sample, row, left + 1, width - left - 1).is_binary))));
    shape->first_column = left + shape->has_labels;
    shape->columns = width - rgm_min(width, shape->first_column);
    return RGM_OK;
}

/* Rows that have labels are a matrix's if the header has the labels too, or if their entries are
 * often 0, as in no table of nodes or edges. */
static bool is_labelled_matrix(const rgm_header *header, size_t columns,
                               const matrix_evidence *seen)
{
    const rgm_sample *sample = header->sample;
    size_t cells = seen->rows * columns;
    size_t named = count_named_rows(header);
    bool has_names = !rgm_column_is_numeric(sample, header->first_row, sample->first_column);
    bool is_sparse = columns > 2 && 4 * seen->zeros >= cells &&
                     (has_names || !seen->has_fractions) &&
                     (seen->has_early_zeros || columns >= (has_names ? 8 : SURELY_MATRIX));
    if (has_names && 2 * named > seen->rows && 2 * seen->texts < cells) {
        return named > 1 || header->has_index;
    }
    if (columns < 2 || 10 * seen->texts > cells || !has_unique_labels(sample, header->first_row)) {
        return false;
    }
    if (has_names && header->has_index) {
        return seen->zeros > 0 || columns > 3;
    }
    return seen->texts == 0 &&
           (is_sparse || (seen->is_binary && (columns > 2 || (header->has_index && cells > 4))) ||
            (named == seen->rows && named <= columns &&
             (seen->is_binary || seen->has_empty_diagonal || columns > 3)));
}

rgm_status rgm_is_matrix(rgm_sample *sample, bool *is_matrix)
{
    rgm_header header;
    rgm_matrix_shape shape;
    RGM_TRY(rgm_find_matrix_shape(sample, &header, &shape));
    size_t n = shape.columns;
    matrix_evidence seen = gather_evidence(sample, header.first_row, shape.first_column, n);
    rgm_end_naming naming = rgm_find_named_ends(&header, (size_t[2]){0});
    bool names_ends =
        (naming == RGM_ENDS_NAMED ||
         (naming && !is_text(rgm_cell(sample, header.first_row, sample->first_column)))) &&
        !(seen.is_binary && seen.texts == 0 && n > 2) &&
        !(header.has_index && count_named_rows(&header) > 1);
    bool has_counts = header.is_row &&
                      (header.count == 0 ||
                       (rgm_span_is_number(rgm_header_name(&header, 0)) &&
                        rgm_span_equal(rgm_header_name(&header, 0), rgm_header_name(&header, 1))));
    bool may_be = seen.rows > 0 && !names_ends && !has_counts;
    *is_matrix = may_be && shape.has_labels && is_labelled_matrix(&header, n, &seen);
    bool is_numbered = header.has_index && seen.rows == n &&
                       rgm_span_is_number(rgm_header_name(&header, shape.first_column));
    bool is_square = sample->is_whole ? seen.rows == n : seen.rows <= n;
    /* A few spoilt cells must give an error, and not make edges of the first two columns. */
    *is_matrix |= may_be && is_square && n >= SURELY_MATRIX && !shape.has_labels &&
                  2 * seen.texts < seen.rows;
    if (!may_be || *is_matrix || seen.texts > 0 || (n < 3 && !is_numbered)) {
        return RGM_OK;
    }
    if (!is_square) {
        *is_matrix =
            !shape.has_labels && seen.rows >= 3 && seen.rows + n > 7 &&
            (seen.is_binary || (seen.has_early_zeros && n > 4 && 3 * seen.zeros >= seen.rows * n) ||
             (seen.has_empty_diagonal && seen.is_symmetric && seen.rows < n));
        return RGM_OK;
    }
    bool is_typical = seen.is_binary || seen.has_empty_diagonal ||
                      (n > 3 && (seen.is_symmetric || 2 * seen.zeros >= seen.rows * n));
    *is_matrix =
        n >= SURELY_MATRIX || (is_typical && (n > 3 || header.is_row || !seen.has_whole_ids));
    if (*is_matrix || (!is_typical && seen.has_whole_ids && seen.has_fractions)) {
        return RGM_OK;
    }
    rgm_context *context = sample->reader->context;
    return rgm_unsure(
        &header,
        "these %zu rows of %zu numbers may be an adjacency matrix or an edge list; give %s or %s",
        n, n, RGM_OPTION(context, "format", "matrix"), RGM_OPTION(context, "format", "edges"));
}
