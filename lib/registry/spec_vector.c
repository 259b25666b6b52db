#include "registry/spec_vector.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "core/text.h"
#include "graph/adjacency.h"
#include "random/powerlaw.h"

#include <rgm/io.h>
#include <string.h>

static rgm_status parse_list(rgm_context *context, rgm_pool *pool, const char *name,
                             const char *text, rgm_argument *argument)
{
    uint64_t length = *text != '\0';
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++) {
        length++;
    }
    double *values = rgm_pool_array(context, pool, length, sizeof *values);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, i, length) {
        size_t size = strcspn(text, ",");
        if (!rgm_parse_real(text, size, &values[i])) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "value %" PRIu64 " of %s is '%.*s'; write numbers with commas between "
                            "them, @FILE, graph:FILE or powerlaw:N,ALPHA,LEAST",
                            i + 1, name, (int)rgm_min(size, 80), text);
        }
        text += size + (text[size] == ',');
    }
    *argument = (rgm_argument){.reals = values, .length = length};
    return RGM_OK;
}

static rgm_status take_bound(rgm_context *context, const char *name, const char *text,
                             const rgm_spec_values *bound, rgm_argument *argument)
{
    uint64_t index;
    if (!rgm_parse_integer(text + 1, strlen(text + 1), &index) || index >= bound->vector_count ||
        (!bound->vectors[index] && bound->lengths[index] > 0)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s is '%.80s', but no such vector is among the %" PRIu64 " passed", name,
                        text, bound->vector_count);
    }
    *argument = (rgm_argument){.reals = bound->vectors[index], .length = bound->lengths[index]};
    return RGM_OK;
}

static rgm_status read_column(rgm_context *context, rgm_pool *pool, const char *path,
                              rgm_argument *argument)
{
    RGM_OWNED(rgm_result) column = NULL;
    RGM_TRY(rgm_column_read(context, path, NULL, &column));
    argument->length = rgm_result_row_count(column, "values");
    argument->reals =
        rgm_pool_copy(context, pool, rgm_result_column_data(column, "values", "value"),
                      argument->length, sizeof(double));
    return pool->status;
}

static rgm_status read_degrees(rgm_context *context, rgm_pool *pool, const char *path,
                               uint32_t direction, rgm_argument *argument)
{
    rgm_input_options options = {.size = sizeof options,
                                 .flags = direction == RGM_ALL ? 0 : RGM_INPUT_DIRECTED};
    RGM_OWNED(rgm_graph) graph = NULL;
    const rgm_adjacency *simple;
    RGM_TRY(rgm_graph_read(context, path, &options, &graph, NULL));
    RGM_TRY(rgm_graph_simple(context, graph, direction, &simple));
    double *degrees = rgm_pool_array(context, pool, graph->n, sizeof *degrees);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, graph->n) {
        degrees[node] = (double)rgm_degree(simple, node);
    }
    *argument = (rgm_argument){.reals = degrees, .length = graph->n};
    return RGM_OK;
}

static rgm_status convert_to_integers(rgm_context *context, rgm_pool *pool, const char *name,
                                      rgm_argument *argument)
{
    uint64_t *integers = rgm_pool_array(context, pool, argument->length, sizeof *integers);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, i, argument->length) {
        double value = argument->reals[i];
        if (!(value >= 0 && value <= 0x1p53) || (double)(int64_t)value != value) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "value %" PRIu64 " of %s is %.15g; it must be a whole number from 0 to "
                            "2^53",
                            i + 1, name, value);
        }
        integers[i] = (uint64_t)(int64_t)value;
    }
    argument->integers = integers;
    return RGM_OK;
}

/* Degrees get an even sum; weights need none. */
static rgm_status draw_power_law(rgm_context *context, rgm_pool *pool,
                                 const rgm_parameter *parameter, const char *text,
                                 rgm_argument *argument)
{
    rgm_argument law = {0};
    RGM_TRY(parse_list(context, pool, parameter->name, text, &law));
    if (law.length != 3 && law.length != 4) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s is 'powerlaw:%.80s'; write powerlaw:N,ALPHA,LEAST or "
                        "powerlaw:N,ALPHA,LEAST,MOST",
                        parameter->name, text);
    }
    double alpha = law.reals[1];
    rgm_argument counts = {
        .reals = (double[]){law.reals[0], 0, law.reals[2], law.length == 4 ? law.reals[3] : 0},
        .length = 4};
    RGM_TRY(convert_to_integers(context, pool, "the power law", &counts));
    uint64_t n = counts.integers[0];
    RGM_TRY(rgm_check_node_count(context, n));
    uint64_t *degrees = rgm_pool_array(context, pool, n, sizeof *degrees);
    double *values = rgm_pool_array(context, pool, n, sizeof *values);
    RGM_TRY(pool->status);
    RGM_TRY(rgm_powerlaw_degrees(context, n, alpha, counts.integers[2], counts.integers[3],
                                 rgm_key_draw(context).low, parameter->kind == RGM_KIND_INTEGERS,
                                 degrees));
    RGM_FOR_POLLED (context, node, n) {
        values[node] = (double)degrees[node];
    }
    *argument = (rgm_argument){.reals = values, .length = n};
    return RGM_OK;
}

bool rgm_skip_prefix(const char **text, const char *prefix)
{
    bool matches = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += matches ? strlen(prefix) : 0;
    return matches;
}

static rgm_status read_reals(rgm_context *context, rgm_pool *pool, const rgm_parameter *parameter,
                             const char *text, const rgm_spec_values *bound, rgm_argument *argument)
{
    static const char *const graph_prefixes[] = {
        [RGM_OUT] = "graph-out:", [RGM_IN] = "graph-in:", [RGM_ALL] = "graph:"};
    for (uint32_t direction = 0; direction < RGM_COUNT_OF(graph_prefixes); direction++) {
        if (rgm_skip_prefix(&text, graph_prefixes[direction])) {
            return read_degrees(context, pool, text, direction, argument);
        }
    }
    if (rgm_skip_prefix(&text, "@")) {
        return read_column(context, pool, text, argument);
    }
    if (rgm_skip_prefix(&text, "powerlaw:")) {
        return draw_power_law(context, pool, parameter, text, argument);
    }
    if (*text == '$') {
        return take_bound(context, parameter->name, text, bound, argument);
    }
    return parse_list(context, pool, parameter->name, text, argument);
}

rgm_status rgm_parse_vector(rgm_context *context, rgm_pool *pool, const rgm_parameter *parameter,
                            const char *text, const rgm_spec_values *bound, rgm_argument *argument)
{
    RGM_TRY(read_reals(context, pool, parameter, text, bound, argument));
    if (parameter->kind == RGM_KIND_INTEGERS) {
        return convert_to_integers(context, pool, parameter->name, argument);
    }
    return RGM_OK;
}
