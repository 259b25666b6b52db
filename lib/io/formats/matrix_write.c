/* Writes adjacency matrices. */
#include "io/format.h"
#include "io/formats/provenance_write.h"
#include "io/stream/field_text.h"

static rgm_status write_rows(rgm_output *output, const rgm_output_rows *rows, bool with_labels)
{
    size_t size = 2 * output->n;
    char *line = rgm_pool_array(output->context, &output->pool, size + 1, 1);
    RGM_TRY(output->pool.status);
    for (size_t i = 0; i < size; i++) {
        line[i] = i % 2 == 0 ? output->separator : '0';
    }
    line[size] = '\n';
    for (uint64_t u = 0; u < output->n && output->text.status == RGM_OK; u++) {
        if (with_labels) {
            rgm_write_name_field(output, u);
        }
        for (uint64_t i = rows->offsets[u]; i < rows->offsets[u + 1]; i++) {
            line[2 * rows->neighbors[i] + 1] = '1';
        }
        rgm_write_bytes(&output->text, line + !with_labels, size + with_labels);
        for (uint64_t i = rows->offsets[u]; i < rows->offsets[u + 1]; i++) {
            line[2 * rows->neighbors[i] + 1] = '0';
        }
    }
    return RGM_OK;
}

/* Whether each arc has its opposite. */
static rgm_status find_symmetry(const rgm_output *output, const rgm_output_rows *out,
                                bool *symmetric)
{
    rgm_output_rows in;
    RGM_TRY(rgm_find_output_rows(output, RGM_IN, &in));
    *symmetric =
        memcmp(in.offsets, out->offsets, (output->n + 1) * sizeof *in.offsets) == 0 &&
        memcmp(in.neighbors, out->neighbors, in.offsets[output->n] * sizeof(rgm_node)) == 0;
    return RGM_OK;
}

static rgm_status write_matrix(rgm_output *output)
{
    const uint64_t most_nodes = 1 << 20; /* The text would pass 2 TiB. */
    if (output->n > most_nodes) {
        return rgm_output_refuse(output, "an adjacency matrix", "more than 1048576 nodes");
    }
    rgm_output_rows rows;
    bool hides_direction = false;
    RGM_TRY(rgm_find_output_rows(output, RGM_OUT, &rows));
    RGM_TRY(output->directed ? find_symmetry(output, &rows, &hides_direction) : RGM_OK);
    bool repeats = rows.has_repeats;
    bool has_header = rgm_output_has_header(output);
    if (repeats || (hides_direction && !has_header)) {
        return rgm_output_refuse(output, "a plain adjacency matrix",
                                 repeats ? "repeated edges" : "the direction of a symmetric graph");
    }
    if (!has_header) {
        rgm_output_drop_names(output, "the matrix has no header");
    }
    RGM_TRY(rgm_output_require_ids(output));
    bool with_labels = has_header && output->n > 0 && (output->names || output->separator != ' ');
    if (!with_labels || hides_direction) {
        rgm_write_provenance(output, '#', "adjacency matrix");
    }
    if (with_labels) {
        output->separator = output->separator == ' ' ? ',' : output->separator;
        for (uint64_t node = 0; node < output->n; node++) {
            rgm_write_byte(output, output->separator);
            rgm_write_name_field(output, node);
        }
        rgm_write_byte(output, '\n');
    }
    return write_rows(output, &rows, with_labels);
}

const rgm_format_writer rgm_matrix_writer = {.begin = write_matrix};
