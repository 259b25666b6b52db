#include "io/write/losses.h"

#include "core/pace.h"

enum {
    LIST_SIZE = RGM_MESSAGE_SIZE / 4
};

__attribute__((format(RGM_FORMATS, 2, 0))) static void
note_loss(rgm_output *output, const char *format, va_list arguments)
{
    char text[RGM_MESSAGE_SIZE];
    rgm_format_list(text, sizeof text, format, arguments);
    rgm_put_note(output->report, "%s", text);
    if ((output->options.flags & RGM_OUTPUT_LOSSLESS) && output->text.status == RGM_OK) {
        output->text.status = RGM_FAIL(output->context, RGM_ERROR_FORMAT,
                                       "the file would not hold the whole graph. %s", text);
    }
}

void rgm_note_loss(rgm_output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    note_loss(output, format, arguments);
    va_end(arguments);
}

void rgm_note_node_loss(rgm_output *output, const char *format, ...)
{
    if (output->options.nodes_output) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    note_loss(output, format, arguments);
    va_end(arguments);
}

void rgm_note_new_numbers(rgm_output *output)
{
    if (output->places) {
        rgm_note_node_loss(output, "The nodes get new numbers, with the first mode's first.");
    }
}

void rgm_note_missing_header(rgm_output *output)
{
    rgm_note_loss(output, "With no header, the matrix does not say that %s.",
                  output->directed ? "its edges are arcs" : "it has two modes");
}

void rgm_drop_names(rgm_output *output, const char *reason)
{
    if (output->names) {
        rgm_note_node_loss(output, "The nodes' names are lost, and they go by number, because %s.",
                           reason);
    }
    output->names = NULL;
}

rgm_status rgm_require_ids(rgm_output *output, bool by_mode)
{
    bool are_ids;
    RGM_TRY(rgm_names_are_ids(output, by_mode, &are_ids));
    if (!are_ids) {
        rgm_drop_names(output, "some are empty or shared, which would merge nodes here");
    }
    return RGM_OK;
}

void rgm_drop_modes(rgm_output *output, const char *reason)
{
    if (output->modes) {
        rgm_note_node_loss(output, "The two modes are lost, because %s.", reason);
    }
    output->modes = NULL;
}

rgm_status rgm_require_forward_arcs(rgm_output *output)
{
    if (!output->modes || !output->directed) {
        return RGM_OK;
    }
    const rgm_graph *graph = output->graph;
    bool may_run_back = !graph;
    RGM_FOR_POLLED (output->context, i, graph ? graph->edges : 0) {
        may_run_back |= output->modes[graph->ends[2 * i]];
    }
    if (may_run_back) {
        rgm_drop_modes(output, "this format's arcs would all run from the first to the second");
    }
    return RGM_OK;
}

void rgm_keep_attributes(rgm_output *output, uint32_t of, rgm_attribute_test is_held,
                         const char *reason)
{
    rgm_attributes *list = of == RGM_OF_NODES ? &output->node_attributes : &output->edge_attributes;
    char lost[LIST_SIZE] = "";
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const rgm_attribute *attribute = list->items[i];
        if (is_held && is_held(output, attribute)) {
            list->items[kept++] = attribute;
            continue;
        }
        char quoted[RGM_LONGEST_QUOTATION + sizeof "''"];
        rgm_format(quoted, sizeof quoted, "'%.*s'", RGM_QUOTE(rgm_span_of(attribute->name)));
        rgm_append_to_list(lost, sizeof lost, quoted);
        if (of == RGM_OF_EDGES && attribute == output->weight) {
            output->weight = NULL;
        }
        rgm_attribute_free((rgm_attribute *)attribute);
    }
    bool is_one = list->count - kept == 1;
    if (kept < list->count) {
        (of == RGM_OF_NODES ? rgm_note_node_loss : rgm_note_loss)(
            output, "The %s attribute%s %s %s lost, because %s.",
            of == RGM_OF_NODES ? "node" : "edge", is_one ? "" : "s", lost, is_one ? "is" : "are",
            reason);
    }
    list->count = kept;
}

bool rgm_is_output_weight(const rgm_output *output, const rgm_attribute *attribute)
{
    return attribute == output->weight;
}

static bool is_not_weight(const rgm_output *output, const rgm_attribute *attribute)
{
    return attribute != output->weight;
}

rgm_status rgm_require_weights(rgm_output *output, const char *format, bool (*is_held)(double),
                               const char *needs)
{
    const rgm_attribute *weight = output->weight;
    if (!weight) {
        return RGM_OK;
    }
    bool are_held = true;
    RGM_FOR_POLLED (output->context, i, weight->length) {
        are_held &= is_held(weight->reals[i]);
    }
    if (!are_held) {
        char reason[LIST_SIZE];
        rgm_format(reason, sizeof reason, "%s needs weights that are %s", format, needs);
        rgm_keep_attributes(output, RGM_OF_EDGES, is_not_weight, reason);
    } else if (strcmp(weight->name, "weight") != 0) {
        rgm_note_loss(output, "The weights are kept, but not their name '%.*s'.",
                      RGM_QUOTE(rgm_span_of(weight->name)));
    }
    return RGM_OK;
}

rgm_status rgm_keep_only_weights(rgm_output *output, const char *format, bool (*is_held)(double),
                                 const char *needs)
{
    char reason[LIST_SIZE];
    rgm_format(reason, sizeof reason, "%s holds only the weights", format);
    rgm_keep_attributes(output, RGM_OF_NODES, NULL, reason);
    rgm_keep_attributes(output, RGM_OF_EDGES, rgm_is_output_weight, reason);
    RGM_TRY(rgm_require_weights(output, format, is_held, needs));
    bool are_ones = output->weight && output->weight->length > 0;
    RGM_FOR_POLLED (output->context, i, are_ones ? output->weight->length : 0) {
        are_ones &= output->weight->reals[i] == 1;
    }
    if (are_ones) {
        rgm_note_loss(output, "All the weights are 1, which in a matrix stands for no weights.");
        output->weight = NULL;
    }
    return RGM_OK;
}

bool rgm_is_finite(double value)
{
    return isfinite(value);
}

bool rgm_is_finite_nonzero(double value)
{
    return isfinite(value) && value != 0;
}
