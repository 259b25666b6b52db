/* Writes adjacency matrices, whose entries are the weights or else 1. A two-mode graph has a row
 * for each node of its first mode, and a column for each of its second. */
#include "io/format.h"
#include "io/formats/provenance_write.h"
#include "io/write/field_text.h"
#include "io/write/losses.h"
#include "io/write/value_text.h"

typedef struct {
    rgm_output_rows rows;
    double *weights;       /* For each entry of the rows, or NULL. */
    uint64_t first_column; /* The place of its node. */
    char *zeros;           /* A line of entries, each after a separator. */
} matrix;

/* Writes the bytes `from` and up to `to` of the line of zeros. */
static void write_zeros(rgm_output *output, const matrix *self, size_t from, size_t to)
{
    rgm_write_bytes(&output->text, self->zeros + from, to - from);
}

static size_t entry_of(const rgm_output *output, const matrix *self, uint64_t index)
{
    return 2 * (rgm_place_of(output, self->rows.neighbors[index]) - self->first_column) + 1;
}

static void set_entries(const rgm_output *output, const matrix *self, uint64_t node, char digit)
{
    for (uint64_t i = self->rows.offsets[node]; i < self->rows.offsets[node + 1]; i++) {
        self->zeros[entry_of(output, self, i)] = digit;
    }
}

/* Ones are set in the line of zeros, which is then written at once. Weights are written between
 * its pieces. */
static void write_row(rgm_output *output, const matrix *self, uint64_t node)
{
    size_t done = !output->has_labels;
    size_t size = 2 * (output->n - self->first_column) + 1;
    if (output->has_labels) {
        rgm_write_name_field(output, node);
    }
    if (!self->weights) {
        set_entries(output, self, node, '1');
        write_zeros(output, self, done, size);
        set_entries(output, self, node, '0');
        return;
    }
    uint64_t end = self->rows.offsets[node + 1];
    for (uint64_t i = self->rows.offsets[node]; i < end; i++) {
        if (i + 1 < end && self->rows.neighbors[i + 1] == self->rows.neighbors[i]) {
            continue; /* The first end of a self-loop. */
        }
        write_zeros(output, self, done, entry_of(output, self, i));
        rgm_write_real(output, self->weights[i], false);
        done = entry_of(output, self, i) + 1;
    }
    write_zeros(output, self, done, size);
}

static rgm_status write_rows(rgm_output *output, matrix *self)
{
    size_t size = 2 * (output->n - self->first_column);
    self->zeros = rgm_pool_array(output->context, &output->pool, size + 1, 1);
    RGM_TRY(output->pool.status);
    for (size_t i = 0; i < size; i++) {
        self->zeros[i] = i % 2 == 0 ? output->separator : '0';
    }
    self->zeros[size] = '\n';
    if (output->weight) {
        RGM_TRY(rgm_find_row_weights(output, &self->rows, &self->weights));
    }
    uint64_t row_count = output->modes ? output->first_mode_size : output->n;
    for (uint64_t place = 0; place < row_count && output->text.status == RGM_OK; place++) {
        write_row(output, self, rgm_node_at(output, place));
    }
    return RGM_OK;
}

static rgm_status check_matrix(const rgm_output *output)
{
    const uint64_t most_nodes = 1 << 20; /* The text would pass 2 TiB. */
    return output->n > most_nodes
               ? rgm_output_refuse(output, "an adjacency matrix", "more than 1048576 nodes")
               : RGM_OK;
}

static rgm_status drop_what_is_lost(rgm_output *output)
{
    RGM_TRY(
        rgm_keep_only_weights(output, "a matrix", rgm_is_finite_nonzero, "numbers other than 0"));
    RGM_TRY(rgm_require_forward_arcs(output));
    if (rgm_has_empty_mode(output)) {
        rgm_drop_modes(output, "one is empty, and a matrix needs rows and columns");
    }
    RGM_TRY(rgm_order_by_mode(output));
    if (!rgm_output_has_header(output)) {
        rgm_drop_names(output, "the matrix has no header");
        rgm_note_new_numbers(output);
        if (output->modes && (output->directed || 2 * output->first_mode_size == output->n)) {
            rgm_note_missing_header(output);
        }
    }
    return rgm_require_ids(output, true);
}

static rgm_status write_matrix(rgm_output *output)
{
    matrix self = {0};
    bool hides_direction;
    bool has_header = rgm_output_has_header(output);
    RGM_TRY(drop_what_is_lost(output));
    RGM_TRY(rgm_find_output_rows(output, RGM_OUT, &self.rows));
    RGM_TRY(rgm_output_hides_direction(output, &hides_direction));
    if (self.rows.has_repeats || (hides_direction && !has_header)) {
        return rgm_output_refuse(output, "a plain adjacency matrix",
                                 self.rows.has_repeats ? "repeated edges"
                                                       : "the direction of a symmetric graph");
    }
    self.first_column = output->first_mode_size;
    output->has_labels = has_header && output->n > 0 &&
                         (output->names || output->places || output->separator != ' ');
    bool names_differ;
    RGM_TRY(rgm_names_are_ids(output, false, &names_differ));
    bool hides_modes = output->modes && (output->directed || 2 * self.first_column == output->n ||
                                         (output->names && !names_differ));
    if (!output->has_labels || hides_direction || hides_modes) {
        rgm_write_matrix_header(output, '#', "adjacency matrix");
    }
    if (output->has_labels) {
        output->separator = output->separator == ' ' ? ',' : output->separator;
        rgm_note_guarded_names(output);
        for (uint64_t place = self.first_column; place < output->n; place++) {
            rgm_write_byte(output, output->separator);
            rgm_write_name_field(output, rgm_node_at(output, place));
        }
        rgm_write_byte(output, '\n');
    }
    return write_rows(output, &self);
}

const rgm_format_writer rgm_matrix_writer = {.check = check_matrix, .begin = write_matrix};
