#include "io/table/matrix_shape.h"

#include "core/advice.h"
#include "io/table/end_names.h"
#include "io/table/evidence.h"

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

typedef struct {
    size_t rows;
    size_t texts;          /* Cells that are neither entries nor missing. */
    size_t zeros;          /* With the missing cells. */
    size_t first_zeros[2]; /* Those of the first two columns. */
    bool is_binary;
    bool is_symmetric;
    bool has_empty_diagonal;
    bool has_whole_ids; /* Its first two columns could be ids. */
    bool has_fractions;
} matrix_evidence;

static matrix_evidence weigh(const rgm_sample *sample, size_t first_row, size_t first_column,
                             size_t columns)
{
    matrix_evidence seen = {sample->rows - first_row, .is_binary = true, true, true, true};
    for (size_t i = 0; i < seen.rows; i++) {
        size_t count = sample->row[first_row + i].count;
        /* Between blanks a short row is no row of zeros, unless it is where the file was cut. */
        seen.texts += count < first_column + columns && i + 1 < seen.rows ? columns : 0;
        for (size_t j = 0; j < columns && first_column + j < count; j++) {
            rgm_span cell = rgm_cell(sample, first_row + i, first_column + j);
            double value;
            double mirror;
            uint64_t id;
            seen.texts += !rgm_matrix_entry(cell, true, &value) && !rgm_span_is_missing(cell);
            seen.zeros += value == 0;
            seen.first_zeros[j % 2] += j < 2 && value == 0;
            seen.has_fractions |= value != floor(value);
            seen.is_binary &= value == 0 || value == 1;
            seen.has_empty_diagonal &= i != j || value == 0;
            seen.has_whole_ids &= j >= 2 || rgm_span_digits(cell, &id);
            if (seen.is_symmetric && j < i && i < columns) {
                rgm_matrix_entry(rgm_cell(sample, first_row + j, first_column + i), true, &mirror);
                seen.is_symmetric = fabs(value - mirror) <= 1e-6 * fabs(value);
            }
        }
    }
    return seen;
}

/* How many rows open with a name that the header has further right. */
static size_t count_named_rows(const rgm_sample *sample, size_t header)
{
    size_t left = sample->first_column;
    size_t named = 0;
    for (size_t row = header + 1; row < sample->rows; row++) {
        rgm_span label = rgm_cell(sample, row, left);
        size_t column = left + !rgm_header_shift(sample, header);
        while (column < sample->row[header].width &&
               !rgm_span_equal(label, rgm_cell(sample, header, column))) {
            column++;
        }
        named += column < sample->row[header].width;
    }
    return named;
}

static bool has_unique_labels(const rgm_sample *sample, size_t row)
{
    size_t left = sample->first_column;
    size_t repeats = 0;
    for (size_t i = row; i < sample->rows; i++) {
        repeats += rgm_column_holds(sample, i + 1, left, rgm_cell(sample, i, left));
    }
    return 4 * repeats < sample->rows - row;
}

rgm_status rgm_find_matrix_shape(rgm_reader *reader, const rgm_sample *sample, rgm_header *header,
                                 rgm_matrix_shape *shape)
{
    size_t left = sample->first_column;
    double value;
    RGM_TRY(rgm_find_header(reader, sample, header));
    size_t row = header->first_row;
    /* Names above TRUE and FALSE are not text above numbers. */
    if (!header->is_row && !rgm_reader_has(reader, RGM_INPUT_NO_HEADER) && row + 1 < sample->rows &&
        rgm_row_is_text(sample, row) && !rgm_span_is_missing(rgm_cell(sample, row, left + 1)) &&
        !rgm_matrix_entry(rgm_cell(sample, row, left + 1), true, &value) &&
        rgm_matrix_entry(rgm_cell(sample, row + 1, left + 1), true, &value)) {
        RGM_TRY(rgm_take_header(reader, sample, row++, header));
    }
    size_t width = rgm_sample_width(sample, row);
    for (size_t column = width; column < header->names.count; column++) {
        width = rgm_header_name(header, column).length > 0 ? column + 1 : width;
    }
    rgm_span label = rgm_cell(sample, row, left);
    shape->has_labels = header->has_index ||
                        !(rgm_matrix_entry(label, true, &value) || rgm_span_is_missing(label)) ||
                        (header->is_row && !rgm_span_is_number(rgm_header_name(header, left)) &&
                         (rgm_span_equal(label, rgm_header_name(header, left + 1)) ||
                          (sample->rows > row + 2 && has_unique_labels(sample, row) &&
                           (rgm_header_find(header, "id node name") == left ||
                            weigh(sample, row, left + 1, width - left - 1).is_binary))));
    shape->first_column = left + shape->has_labels;
    shape->columns = width - rgm_min(width, shape->first_column);
    return RGM_OK;
}

/* Rows that have labels are a matrix's if the header has the labels too, or if they are names above
 * nothing but entries, as in no table of nodes or edges. */
static bool is_labelled_matrix(const rgm_sample *sample, const rgm_header *header, size_t columns,
                               const matrix_evidence *seen)
{
    size_t cells = seen->rows * columns;
    bool has_names = !rgm_column_is_numeric(sample, header->first_row, sample->first_column);
    size_t named = header->is_row ? count_named_rows(sample, header->first_row - 1) : 0;
    bool is_sparse = seen->is_binary || (columns > 2 && 4 * seen->zeros >= cells);
    if (has_names && 2 * named > seen->rows && 2 * seen->texts < cells) {
        return named > 1 || header->has_index;
    }
    if (columns < 2 || 10 * seen->texts > cells || !has_unique_labels(sample, header->first_row)) {
        return false;
    }
    if (has_names) {
        return header->has_index ? seen->zeros > 0 || columns > 3
                                 : seen->texts == 0 && is_sparse && columns > 2 &&
                                       (seen->is_binary || columns >= 8 ||
                                        rgm_min(seen->first_zeros[0], seen->first_zeros[1]) > 0);
    }
    return seen->texts == 0 &&
           (seen->is_binary ? cells > 4 || named == seen->rows
            : named == seen->rows && seen->rows <= columns
                ? seen->has_empty_diagonal || columns > 3
                : is_sparse &&
                      (columns >= SURELY_MATRIX || !seen->has_whole_ids ||
                       5 * rgm_min(seen->first_zeros[0], seen->first_zeros[1]) >= seen->rows));
}

rgm_status rgm_is_matrix(rgm_reader *reader, const rgm_sample *sample, bool *is_matrix)
{
    RGM_HEADER(header);
    rgm_matrix_shape shape;
    size_t ends[2];
    RGM_TRY(rgm_find_matrix_shape(reader, sample, &header, &shape));
    size_t n = shape.columns;
    *is_matrix = false;
    bool has_counts = header.is_row &&
                      (header.names.count == 0 ||
                       (rgm_span_is_number(rgm_header_name(&header, 0)) &&
                        rgm_span_equal(rgm_header_name(&header, 0), rgm_header_name(&header, 1))));
    if (header.first_row >= sample->rows || (n < 3 && !shape.has_labels) || has_counts) {
        return RGM_OK;
    }
    matrix_evidence seen = weigh(sample, header.first_row, shape.first_column, n);
    rgm_end_naming naming = rgm_find_named_ends(&header, ends);
    if (naming != RGM_ENDS_UNNAMED && !(seen.is_binary && seen.texts == 0 && n > 2) &&
        (naming == RGM_ENDS_NAMED || !shape.has_labels ||
         rgm_column_is_numeric(sample, header.first_row, sample->first_column)) &&
        !(header.has_index && header.is_row &&
          count_named_rows(sample, header.first_row - 1) > 1)) {
        return RGM_OK;
    }
    *is_matrix = shape.has_labels && is_labelled_matrix(sample, &header, n, &seen);
    if (*is_matrix || seen.texts > 0 ||
        (n < 3 && !(header.has_index && seen.rows == n &&
                    rgm_span_is_number(rgm_header_name(&header, shape.first_column))))) {
        return RGM_OK;
    }
    bool is_sparse =
        seen.is_binary || 5 * rgm_min(seen.first_zeros[0], seen.first_zeros[1]) >= seen.rows;
    if (sample->is_whole ? seen.rows != n : seen.rows > n) {
        *is_matrix = !shape.has_labels && seen.rows >= 3 && seen.rows + n > 7 &&
                     (seen.is_binary || (is_sparse && n > 4 && 3 * seen.zeros >= seen.rows * n) ||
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
    return RGM_UNSURE(reader, sample, &header,
                      "these %zu rows of %zu numbers may be an adjacency matrix or an edge list; "
                      "give %s or %s",
                      n, n, RGM_OPTION(reader->context, "format", "matrix"),
                      RGM_OPTION(reader->context, "format", "edges"));
}
