#include "ergm_options.h"

#include <stdlib.h>
#include <string.h>

const tool_option ergm_options[] = {
    {"formula", OPTION_TEXT, "F", "ergm: its terms, such as 'edges + nodematch(Grade)'"},
    {"constraints", OPTION_TEXT, "C", "ergm: edges, degrees, odegrees, idegrees or bd(maxout=6)"},
    {"offsets", OPTION_TEXT, "A,B", "ergm: the coefficients of the offset() terms"},
    {"missing", OPTION_TEXT, "FILE", "ergm: a list of the pairs that were not observed"},
    {0}};

void ergm_data_clear(ergm_data *data)
{
    free(data->offsets);
    rgm_graph_free(data->missing);
}

static int read_offsets(invocation *call, ergm_data *data, rgm_fit_options *options)
{
    const char *text = option_text(call, "offsets");
    data->offsets = calloc(strlen(text) + 1, sizeof *data->offsets);
    if (!data->offsets) {
        return fail(call, "out of memory");
    }
    options->offsets = data->offsets;
    for (const char *next = text;;) {
        char *end;
        data->offsets[options->offset_count++] = strtod(next, &end);
        if (end == next || (*end != ',' && *end != '\0')) {
            return fail_usage(call, "--offsets is '%s'; it must be numbers joined by commas", text);
        }
        if (*end == '\0') {
            return 0;
        }
        next = end + 1;
    }
}

int read_ergm_options(invocation *call, const rgm_graph *graph, ergm_data *data,
                      rgm_fit_options *options)
{
    options->formula = option_text(call, "formula");
    options->constraints = option_text(call, "constraints");
    if (option_given(call, "missing")) {
        rgm_input_options input = {
            sizeof input, .flags = (rgm_graph_flags(graph) & RGM_DIRECTED ? RGM_INPUT_DIRECTED
                                                                          : RGM_INPUT_UNDIRECTED) |
                                   (option_given(call, "reverse") ? RGM_INPUT_REVERSE : 0U)};
        OWNED(rgm_result) notes = NULL;
        TRY_LIBRARY(call, rgm_graph_read(call->context, option_text(call, "missing"), &input,
                                         &data->missing, &notes));
        print_notes(call, notes);
        options->missing = data->missing;
    }
    return option_given(call, "offsets") ? read_offsets(call, data, options) : 0;
}
