#include "registry/spec_graph.h"

#include "core/pace.h"
#include "registry/spec_vector.h"

#include <rgm/io.h>
#include <string.h>

static rgm_status take_bound(rgm_context *context, const char *name, const char *number,
                             const rgm_spec_values *bound, rgm_graph **graph)
{
    uint64_t index;
    if (!rgm_parse_integer(number, strlen(number), &index) || index >= bound->graph_count ||
        !bound->graphs[index]) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s is '$%.80s', but no such graph is among the %" PRIu64 " passed", name,
                        number, bound->graph_count);
    }
    *graph = rgm_graph_share(bound->graphs[index]);
    return RGM_OK;
}

static int digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static rgm_status read_hexadecimal(rgm_context *context, const char *name, const char *digits,
                                   rgm_graph **graph)
{
    size_t length = strspn(digits, "0123456789abcdef");
    if (digits[length] || length % 2) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the data of %s are cut or damaged after %zu hexadecimal digits", name,
                        length);
    }
    RGM_POOL(pool);
    uint8_t *bytes = rgm_pool_array(context, &pool, length / 2, 1);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, i, length / 2) {
        bytes[i] = (uint8_t)(digit_value(digits[2 * i]) << 4 | digit_value(digits[2 * i + 1]));
    }
    rgm_input_options options = {sizeof options, .name = name};
    return rgm_graph_read_memory(context, bytes, length / 2, &options, graph, NULL);
}

rgm_status rgm_parse_graph(rgm_context *context, const rgm_parameter *parameter, const char *text,
                           const rgm_spec_values *bound, rgm_graph **graph)
{
    if (rgm_skip_prefix(&text, "$")) {
        return take_bound(context, parameter->name, text, bound, graph);
    }
    if (rgm_skip_prefix(&text, "data:")) {
        return read_hexadecimal(context, parameter->name, text, graph);
    }
    if (!rgm_skip_prefix(&text, "graph:") && parameter->kind == RGM_KIND_NODES) {
        return rgm_graph_read_nodes(context, text, NULL, graph, NULL);
    }
    return rgm_graph_read(context, text, NULL, graph, NULL);
}
