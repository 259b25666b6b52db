#include "io/formats/provenance_write.h"

enum {
    HEADER_FORMAT = 1
};

void rgm_write_provenance(rgm_output *output, char mark, const char *title)
{
    const rgm_output_options *options = &output->options;
    rgm_writer *text = &output->text;
    if (!rgm_output_has_header(output)) {
        return;
    }
    rgm_write_format(text, "%c librgm %s\n%c format: %d\n%c version: %s\n", mark, title, mark,
                     HEADER_FORMAT, mark, rgm_version());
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
