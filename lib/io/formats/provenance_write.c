#include "io/formats/provenance_write.h"

#include "io/write/value_text.h"

/* Format 2 adds columns and modes. A file with neither has format 1, which older releases read. */
static void write_common_lines(rgm_output *output, char mark, const char *title, bool is_annotated)
{
    const rgm_output_options *options = &output->options;
    rgm_writer *text = &output->text;
    rgm_write_format(text, "%c librgm %s\n%c format: %d\n%c version: %s\n", mark, title, mark,
                     is_annotated ? 2 : 1, mark, rgm_version());
    if (options->spec) {
        rgm_write_format(text, "%c spec: ", mark);
        for (const char *at = options->spec; *at; at++) {
            rgm_write_byte(output, (unsigned char)*at < ' ' ? ' ' : *at);
        }
        rgm_write_byte(output, '\n');
    }
    if (options->flags & RGM_OUTPUT_SEED) {
        rgm_write_format(text, "%c seed: %" PRIu64 "\n", mark, options->seed);
    }
    if ((options->flags & RGM_OUTPUT_SEED) && options->sample > 0) {
        rgm_write_format(text, "%c sample: %" PRIu64 "\n", mark, options->sample);
    }
    if (options->parts > 1) {
        rgm_write_format(text, "%c part: %" PRIu64 "/%" PRIu64 "\n", mark, options->part,
                         options->parts);
    }
    if (!output->names) {
        rgm_write_format(text, "%c nodes: %" PRIu64 "\n", mark, output->n);
    }
    rgm_write_format(text, "%c direction: %s\n", mark,
                     output->directed ? "directed" : "undirected");
}

void rgm_write_provenance(rgm_output *output, char mark, const char *title)
{
    if (rgm_output_has_header(output)) {
        write_common_lines(output, mark, title, false);
    }
}

/* The lengths of the runs of nodes, which are in the first mode and in the second by turns. */
static void write_runs(rgm_output *output)
{
    uint8_t mode = 0;
    uint64_t start = 0;
    do {
        const uint8_t *next = memchr(output->modes + start, !mode, output->n - start);
        uint64_t end = next ? (uint64_t)(next - output->modes) : output->n;
        rgm_write_number(output, " ", end - start);
        start = end;
        mode = !mode;
    } while ((start < output->n || mode) && output->text.status == RGM_OK);
}

void rgm_write_edge_list_header(rgm_output *output)
{
    const rgm_attributes *columns = &output->edge_attributes;
    if (!rgm_output_has_header(output)) {
        return;
    }
    write_common_lines(output, '#', "edge list", columns->count > 0 || output->modes);
    for (size_t i = 0; i < columns->count; i++) {
        const rgm_attribute *column = columns->items[i];
        rgm_write_format(&output->text, "# column: %s ",
                         column == output->weight ? "weight"
                                                  : rgm_attribute_type_word(column->type));
        rgm_write_percent_encoded(output, rgm_span_of(column->name));
        rgm_write_byte(output, '\n');
    }
    if (output->modes) {
        rgm_write_text(&output->text, output->names ? "# modes: sources" : "# modes:");
        if (!output->names) {
            write_runs(output);
        }
        rgm_write_byte(output, '\n');
    }
}

void rgm_write_matrix_header(rgm_output *output, char mark, const char *title)
{
    if (!rgm_output_has_header(output)) {
        return;
    }
    write_common_lines(output, mark, title, output->modes);
    if (output->modes) {
        rgm_write_format(&output->text, "%c modes: %" PRIu64 " %" PRIu64 "\n", mark,
                         output->first_mode_size, output->n - output->first_mode_size);
    }
}
