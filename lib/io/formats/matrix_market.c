/* Matrix Market. An entry that is not 0 is an edge, and a rectangular matrix has two modes. */
#include "core/advice.h"
#include "core/arguments.h"
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/declared.h"
#include "io/formats/provenance.h"
#include "io/table/integer_lines.h"
#include "io/table/symmetry.h"

typedef struct {
    rgm_reader *reader;
    bool is_array;
    bool is_pattern;
    bool is_complex;
    bool is_skew;
    uint64_t sizes[2]; /* The rows and the columns. */
    uint64_t entries;
} market_reader;

static rgm_status read_banner(market_reader *self)
{
    rgm_reader *reader = self->reader;
    rgm_source *source = &reader->source;
    rgm_span line = RGM_NO_SPAN;
    while (rgm_source_content(source, "#", &line) && !rgm_span_starts(line, "%MatrixMarket") &&
           !rgm_span_starts(line, "%%MatrixMarket") && line.text[0] == '%') {
        source->has_dropped_text = true;
    }
    if (!rgm_span_among(rgm_span_word(&line), "%%MatrixMarket %MatrixMarket")) {
        return RGM_BROKEN(source,
                          "the %%%%MatrixMarket banner is missing; for a plain edge list, give %s",
                          RGM_OPTION(reader->context, "format", "edges"));
    }
    rgm_span object = rgm_span_word(&line);
    rgm_span layout = rgm_span_word(&line);
    rgm_span field = rgm_span_word(&line);
    rgm_span symmetry = rgm_span_word(&line);
    if (!rgm_span_among(object, "matrix") || !rgm_span_among(layout, "coordinate array")) {
        return RGM_BROKEN(
            source, "this is a '%.*s %.*s'; a graph is a 'matrix coordinate' or a 'matrix array'",
            RGM_QUOTE(object), RGM_QUOTE(layout));
    }
    self->is_array = rgm_span_among(layout, "array");
    self->is_pattern = rgm_span_among(field, "pattern");
    self->is_complex = rgm_span_among(field, "complex");
    self->is_skew = rgm_span_among(symmetry, "skew-symmetric");
    if ((self->is_complex || self->is_skew) && rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT)) {
        return RGM_BROKEN(source, "an edge of a %s matrix has no one weight to compare",
                          self->is_complex ? "complex" : "skew-symmetric");
    }
    reader->symmetric = rgm_span_among(symmetry, "symmetric skew-symmetric hermitian");
    if (!reader->symmetric && !rgm_span_among(symmetry, "general")) {
        return RGM_BROKEN(source, "the symmetry is '%.*s'; it must be general or symmetric",
                          RGM_QUOTE(symmetry));
    }
    return RGM_OK;
}

/* Some collections turn the size line into a comment: "% n n entries", or "% entries n n". */
static bool parse_size_comment(market_reader *self, rgm_span text)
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
    self->sizes[0] = self->sizes[1] = size[1];
    self->entries = size[0] == size[1] ? size[2] : size[0];
    return true;
}

/* Adds the entry whose value is `text`. Zeros are dropped once all the entries are counted. */
static rgm_status add_entry(const market_reader *self, rgm_node row, rgm_node column, rgm_span text)
{
    rgm_reader *reader = self->reader;
    rgm_span rest = text;
    double real = 1;
    double imaginary = 0;
    if ((text.length > 0 || !self->is_pattern) &&
        (!rgm_span_real(rgm_span_word(&rest), false, &real) ||
         (self->is_complex && !rgm_span_real(rgm_span_word(&rest), false, &imaginary)) ||
         (self->is_array && rest.length > 0))) {
        return RGM_BROKEN(&reader->source, "the entry '%.*s' is not a number", RGM_QUOTE(text));
    }
    if (self->is_array && real == 0 && imaginary == 0) {
        return RGM_OK;
    }
    reader->weighted |= text.length > 0;
    return rgm_reader_add_real(reader, row, column, RGM_UNSTATED,
                               self->is_complex ? hypot(real, imaginary) : real);
}

static rgm_status read_entry(const market_reader *self, rgm_span line)
{
    rgm_reader *reader = self->reader;
    rgm_node ends[2];
    if (reader->records == self->entries) {
        return RGM_BROKEN(&reader->source, "there are more than the %" PRIu64 " entries promised",
                          self->entries);
    }
    for (size_t side = 0; side < 2; side++) {
        reader->n = self->sizes[side];
        RGM_TRY(rgm_reader_node(reader, rgm_span_word(&line), &ends[side]));
    }
    return add_entry(self, ends[0], ends[1], rgm_span_trim(line));
}

static rgm_status read_sizes(market_reader *self)
{
    rgm_reader *reader = self->reader;
    rgm_span line;
    bool has_size_comment = false;
    reader->first_number = 1;
    do {
        if (!rgm_source_content(&reader->source, "#", &line)) {
            return RGM_BROKEN(&reader->source, "the file ends before the matrix's size");
        }
        has_size_comment |= line.text[0] == '%' && parse_size_comment(self, rgm_span_from(line, 1));
        reader->provenance.is_ours |= rgm_span_starts(line, "% librgm ");
        if (line.text[0] == '%' && reader->provenance.is_ours) {
            RGM_TRY(rgm_read_comment(reader, line));
        } else if (line.text[0] == '%' && line.length > 1) {
            reader->source.has_dropped_text = true;
        }
    } while (line.text[0] == '%');
    rgm_span rest = line;
    rgm_span sizes[] = {rgm_span_word(&rest), RGM_NO_SPAN};
    sizes[1] = rgm_span_word(&rest);
    if (has_size_comment && rest.length == 0 && !self->is_array) {
        return read_entry(self, line);
    }
    RGM_TRY(rgm_reader_set_count(reader, sizes[0]));
    self->sizes[0] = reader->n;
    if (!rgm_span_digits(sizes[1], &self->sizes[1]) ||
        (self->is_array ? rest.length > 0
                        : !rgm_span_digits(rgm_span_word(&rest), &self->entries))) {
        return RGM_BROKEN(&reader->source, "expected the numbers of rows%s",
                          self->is_array ? " and columns" : ", columns and entries");
    }
    if (self->sizes[0] != self->sizes[1] &&
        (reader->symmetric || self->sizes[0] + self->sizes[1] > UINT32_MAX)) {
        return RGM_BROKEN(&reader->source, "the matrix is %" PRIu64 " by %" PRIu64 "; %s",
                          self->sizes[0], self->sizes[1],
                          reader->symmetric ? "a symmetric one is square"
                                            : "that is too many nodes");
    }
    return RGM_OK;
}

/* The fast path has one limit for both ends. In a rectangle it is the larger, and make_two_modes()
 * checks the other. */
static rgm_status read_coordinates(const market_reader *self)
{
    rgm_reader *reader = self->reader;
    rgm_integer_lines lines = {' ', !self->is_pattern, rgm_max(self->sizes[0], self->sizes[1]),
                               self->entries, .is_stopped = self->is_complex};
    for (rgm_span line; rgm_source_content(&reader->source, "%#", &line);) {
        RGM_TRY(read_entry(self, line));
        lines.has_weights = reader->weighted;
        RGM_TRY(rgm_read_integer_lines(reader, &lines));
    }
    if (reader->records < self->entries) {
        return RGM_BROKEN(&reader->source,
                          "the file ends after %" PRIu64 " of its %" PRIu64 " entries",
                          reader->records, self->entries);
    }
    return reader->source.status;
}

/* An array goes column by column. A symmetric one has only its lower triangle, and a skew-symmetric
 * one no diagonal either. */
static rgm_status read_array(const market_reader *self)
{
    rgm_source *source = &self->reader->source;
    rgm_span line;
    for (uint64_t column = 0; column < self->sizes[1] && self->sizes[0] > 0; column++) {
        uint64_t row = self->reader->symmetric ? column + self->is_skew : 0;
        for (; row < self->sizes[0]; row++) {
            if (!rgm_source_content(source, "%#", &line)) {
                return RGM_BROKEN(
                    source, "the file ends before the entry in row %" PRIu64 " and column %" PRIu64,
                    row + 1, column + 1);
            }
            RGM_TRY(add_entry(self, (rgm_node)row, (rgm_node)column, line));
        }
    }
    return rgm_source_content(source, "%#", &line)
               ? RGM_BROKEN(source, "there are more entries than the matrix has places")
               : source->status;
}

/* A stored 0 is no edge, as in SciPy, except in our own files. If every entry is 1, the graph has
 * no weights. */
static rgm_status drop_zeros(rgm_reader *reader)
{
    rgm_node *ends = reader->edges.ends;
    size_t count = 0;
    bool has_weights = rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT);
    RGM_TRY(rgm_reader_reserve_weights(reader, 0));
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        double weight = reader->weights[i];
        memmove(ends + 2 * count, ends + 2 * i, RGM_EDGE_BYTES);
        reader->weights[count] = weight;
        count += weight != 0;
        has_weights |= weight != 0 && weight != 1;
    }
    if (count < reader->edges.count) {
        reader->source.has_dropped_text = true;
        rgm_put_note(reader->report, "Stored entries that are 0 (%zu) are no edges.",
                     reader->edges.count - count);
    }
    reader->edges.count = reader->weight_count = count;
    reader->weighted = has_weights;
    return RGM_OK;
}

static rgm_status make_two_modes(const market_reader *self)
{
    rgm_reader *reader = self->reader;
    rgm_node *ends = reader->edges.ends;
    reader->n = self->sizes[0] + self->sizes[1];
    RGM_TRY(rgm_check_node_count(reader->context, reader->n));
    RGM_FOR_POLLED (reader->context, i, reader->edges.count) {
        if (ends[2 * i] >= self->sizes[0] || ends[2 * i + 1] >= self->sizes[1]) {
            return RGM_REFUSE(reader, ": the entry %" PRIu32 " %" PRIu32 " is outside the matrix",
                              ends[2 * i] + 1, ends[2 * i + 1] + 1);
        }
        ends[2 * i + 1] += (rgm_node)self->sizes[0];
    }
    rgm_put_note(reader->report,
                 "The graph has two modes: the rows (%" PRIu64 "), and then the columns (%" PRIu64
                 ").",
                 self->sizes[0], self->sizes[1]);
    return rgm_make_rows_a_mode(reader, self->sizes[0]);
}

static rgm_status read_matrix_market(rgm_reader *reader)
{
    market_reader self = {reader};
    RGM_TRY(read_banner(&self));
    RGM_TRY(read_sizes(&self));
    RGM_TRY(self.is_array ? read_array(&self) : read_coordinates(&self));
    RGM_TRY(rgm_check_last_line(reader));
    if (reader->weighted && !reader->provenance.is_ours) {
        RGM_TRY(drop_zeros(reader));
    }
    reader->weighted &= !self.is_complex && !self.is_skew;
    reader->n = self.sizes[0];
    if (reader->symmetric) {
        reader->kinds = RGM_EDGES;
        return RGM_OK;
    }
    if (self.sizes[0] != self.sizes[1] || rgm_reader_has(reader, RGM_INPUT_TWO_MODE) ||
        rgm_declares_modes(reader)) {
        return make_two_modes(&self);
    }
    reader->kinds = reader->provenance.is_ours || self.is_pattern ? RGM_ARCS : RGM_UNSTATED;
    return rgm_settle_symmetry(reader);
}

const rgm_file_format rgm_matrix_market_format = {.name = "mtx",
                                                  .aliases = "matrix-market matrixmarket",
                                                  .extensions = "mtx mm",
                                                  .read = read_matrix_market,
                                                  .writer = &rgm_matrix_market_writer};
