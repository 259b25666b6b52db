/* Matrix Market. In the coordinate format every stored entry is an edge, even one whose value is 0.
 * The array format stores them all, column by column, and there 0 is no edge. */
#include "io/format.h"
#include "io/formats/provenance.h"
#include "io/table/integer_lines.h"

typedef struct {
    bool is_array;
    bool is_complex;
    bool is_skew;
} matrix_kind;

static rgm_status read_banner(rgm_reader *reader, matrix_kind *kind)
{
    rgm_source *source = &reader->source;
    rgm_span line = RGM_NO_SPAN;
    while (rgm_source_content(source, "#", &line) && !rgm_span_starts(line, "%MatrixMarket") &&
           !rgm_span_starts(line, "%%MatrixMarket") && line.text[0] == '%') {
    }
    if (!rgm_span_among(rgm_span_word(&line), "%%MatrixMarket %MatrixMarket")) {
        return RGM_BROKEN(
            source,
            "the %%%%MatrixMarket banner is missing; for a plain edge list, give --format edges");
    }
    rgm_span object = rgm_span_word(&line);
    rgm_span layout = rgm_span_word(&line);
    kind->is_complex = rgm_span_among(rgm_span_word(&line), "complex");
    rgm_span symmetry = rgm_span_word(&line);
    if (!rgm_span_among(object, "matrix") || !rgm_span_among(layout, "coordinate array")) {
        return RGM_BROKEN(
            source, "this is a '%.*s %.*s'; a graph is a 'matrix coordinate' or a 'matrix array'",
            RGM_QUOTE(object), RGM_QUOTE(layout));
    }
    kind->is_array = rgm_span_among(layout, "array");
    kind->is_skew = rgm_span_among(symmetry, "skew-symmetric");
    if ((kind->is_complex || kind->is_skew) && rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT)) {
        return RGM_BROKEN(source,
                          "an edge of a %s matrix has no one weight for --min-weight to compare",
                          kind->is_complex ? "complex" : "skew-symmetric");
    }
    reader->symmetric = rgm_span_among(symmetry, "symmetric skew-symmetric hermitian");
    if (!reader->symmetric && !rgm_span_among(symmetry, "general")) {
        return RGM_BROKEN(source, "the symmetry is '%.*s'; it must be general or symmetric",
                          RGM_QUOTE(symmetry));
    }
    reader->kinds = reader->symmetric ? RGM_EDGES : RGM_ARCS;
    return RGM_OK;
}

/* Some collections turn the size line into a comment: "% n n entries", or "% entries n n". */
static bool parse_size_comment(rgm_span text, uint64_t *n, uint64_t *entries)
{
    uint64_t size[3];
    for (size_t i = 0; i < RGM_COUNT_OF(size); i++) {
        if (!rgm_span_digits(rgm_span_word(&text), &size[i])) {
            return false;
        }
    }
    if (text.length > 0 || size[1] > UINT32_MAX || (size[0] != size[1] && size[1] != size[2])) {
        return false;
    }
    *n = size[1];
    *entries = size[0] == size[1] ? size[2] : size[0];
    return true;
}

static rgm_status read_entry(rgm_reader *reader, rgm_span line, uint64_t entries)
{
    rgm_node u;
    rgm_node v;
    if (reader->records == entries) {
        return RGM_BROKEN(&reader->source, "there are more than the %" PRIu64 " entries promised",
                          entries);
    }
    RGM_TRY(rgm_reader_node(reader, rgm_span_word(&line), &u));
    RGM_TRY(rgm_reader_node(reader, rgm_span_word(&line), &v));
    return rgm_reader_add(reader, u, v, RGM_UNSTATED, rgm_span_word(&line));
}

static rgm_status require_square(const rgm_reader *reader, uint64_t columns)
{
    return columns == reader->n
               ? RGM_OK
               : RGM_BROKEN(&reader->source,
                            "the matrix is %" PRIu64 " by %" PRIu64 "; that of a graph is square",
                            reader->n, columns);
}

static rgm_status read_sizes(rgm_reader *reader, uint64_t *entries)
{
    rgm_span line;
    bool has_size_comment = false;
    do {
        if (!rgm_source_content(&reader->source, "#", &line)) {
            return RGM_BROKEN(&reader->source, "the file ends before the matrix's size");
        }
        has_size_comment |=
            line.text[0] == '%' && parse_size_comment(rgm_span_from(line, 1), &reader->n, entries);
    } while (line.text[0] == '%');
    rgm_span rest = line;
    rgm_span rows = rgm_span_word(&rest);
    uint64_t columns;
    bool has_columns = rgm_span_digits(rgm_span_word(&rest), &columns);
    if (has_size_comment && rest.length == 0) {
        reader->first_number = 1;
        return read_entry(reader, line, *entries);
    }
    RGM_TRY(rgm_reader_set_count(reader, rows));
    if (!has_columns || !rgm_span_digits(rgm_span_word(&rest), entries)) {
        return RGM_BROKEN(&reader->source, "expected the numbers of rows, columns and entries");
    }
    return require_square(reader, columns);
}

/* Lines that hold a fault are given back, for read_entry() to name it. */
static rgm_status read_fast_lines(rgm_reader *reader, uint64_t entries, bool *allowed)
{
    const char *start = reader->source.at;
    uint64_t line = reader->source.line;
    rgm_node largest;
    RGM_TRY(rgm_read_integer_lines(reader, ' ', &largest));
    if (largest >= reader->n || reader->records > entries) {
        reader->records -= reader->source.line - line;
        reader->source.at = start;
        reader->source.line = line;
        *allowed = false;
    }
    return RGM_OK;
}

static rgm_status read_array_entry(rgm_reader *reader, const matrix_kind *kind, uint64_t row,
                                   uint64_t column)
{
    rgm_span line;
    if (!rgm_source_content(&reader->source, "%#", &line)) {
        return RGM_BROKEN(&reader->source,
                          "the file ends before the entry in row %" PRIu64 " and column %" PRIu64,
                          row + 1, column + 1);
    }
    rgm_span rest = line;
    double real;
    double imaginary = 0;
    if (!rgm_span_real(rgm_span_word(&rest), false, &real) ||
        (kind->is_complex && !rgm_span_real(rgm_span_word(&rest), false, &imaginary)) ||
        rest.length > 0) {
        return RGM_BROKEN(&reader->source, "the entry '%.*s' is not a number", RGM_QUOTE(line));
    }
    if (real == 0 && imaginary == 0) {
        return RGM_OK;
    }
    reader->weighted |= real != 1 || rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT);
    return rgm_reader_add_real(reader, (rgm_node)row, (rgm_node)column, RGM_UNSTATED, real);
}

/* A symmetric array has only its lower triangle, and a skew-symmetric one no diagonal either. */
static rgm_status read_array(rgm_reader *reader, const matrix_kind *kind)
{
    rgm_source *source = &reader->source;
    rgm_span line;
    uint64_t columns;
    if (!rgm_source_content(source, "%#", &line)) {
        return RGM_BROKEN(source, "the file ends before the matrix's size");
    }
    RGM_TRY(rgm_reader_set_count(reader, rgm_span_word(&line)));
    if (!rgm_span_digits(rgm_span_word(&line), &columns) || line.length > 0) {
        return RGM_BROKEN(source, "expected the numbers of rows and columns");
    }
    RGM_TRY(require_square(reader, columns));
    for (uint64_t column = 0; column < columns; column++) {
        for (uint64_t row = reader->symmetric ? column + kind->is_skew : 0; row < columns; row++) {
            RGM_TRY(read_array_entry(reader, kind, row, column));
        }
    }
    return rgm_source_content(source, "%#", &line)
               ? RGM_BROKEN(source, "there are more entries than the matrix has places")
               : source->status;
}

static rgm_status read_matrix_market(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    uint64_t entries = 0;
    matrix_kind kind;
    RGM_TRY(read_banner(reader, &kind));
    if (kind.is_array) {
        return read_array(reader, &kind);
    }
    RGM_TRY(read_sizes(reader, &entries));
    bool may_hurry = true;
    for (rgm_span line; rgm_source_content(source, "%#", &line);) {
        RGM_TRY(read_entry(reader, line, entries));
        RGM_TRY(may_hurry ? read_fast_lines(reader, entries, &may_hurry) : RGM_OK);
    }
    if (reader->records < entries) {
        return RGM_BROKEN(source, "the file ends after %" PRIu64 " of its %" PRIu64 " entries",
                          reader->records, entries);
    }
    return source->status;
}

const rgm_file_format rgm_matrix_market_format = {.name = "mtx",
                                                  .aliases = "matrix-market matrixmarket",
                                                  .extensions = "mtx mm",
                                                  .read = read_matrix_market,
                                                  .writer = &rgm_matrix_market_writer};
