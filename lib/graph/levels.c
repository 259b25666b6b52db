#include "graph/levels.h"

#include "core/pace.h"
#include "numeric/sort.h"

rgm_status rgm_complete_attribute(rgm_context *context, const rgm_graph *graph, const char *name,
                                  const rgm_attribute **attribute)
{
    RGM_TRY(rgm_graph_attribute(context, graph, RGM_OF_NODES, name, attribute));
    RGM_FOR_POLLED (context, node, graph->n) {
        if (rgm_value_is_missing(*attribute, node)) {
            char digits[RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(context, RGM_ERROR_DATA,
                            "node '%.80s' has no value of '%.80s'; give it one, or leave it out",
                            rgm_node_id(graph->nodes, node, digits), name);
        }
    }
    return RGM_OK;
}

rgm_status rgm_complete_edge_attribute(rgm_context *context, const rgm_graph *simple,
                                       const char *name, const rgm_attribute **attribute)
{
    RGM_TRY(rgm_graph_attribute(context, simple, RGM_OF_EDGES, name, attribute));
    RGM_FOR_POLLED (context, edge, simple->edges) {
        if (rgm_value_is_missing(*attribute, edge)) {
            char digits[2][RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(context, RGM_ERROR_DATA,
                            "the edge from '%.80s' to '%.80s' has no value of '%.80s', or is "
                            "listed with several; give it one, or leave it out",
                            rgm_node_id(simple->nodes, simple->ends[2 * edge], digits[0]),
                            rgm_node_id(simple->nodes, simple->ends[2 * edge + 1], digits[1]),
                            name);
        }
    }
    return RGM_OK;
}

/* Names a node whose value made the column text, since a stray word is the usual cause. */
static rgm_status refuse_text(rgm_context *context, const rgm_graph *graph,
                              const rgm_attribute *attribute)
{
    RGM_FOR_POLLED (context, node, graph->n) {
        char digits[RGM_REAL_TEXT_SIZE];
        const char *text = rgm_attribute_level(attribute, attribute->integers[node]);
        double number;
        if (!rgm_parse_real(text, strlen(text), &number)) {
            return RGM_FAIL(context, RGM_ERROR_DATA,
                            "'%.80s' must hold numbers, but node '%.80s' has '%.80s'",
                            attribute->name, rgm_node_id(graph->nodes, node, digits), text);
        }
    }
    return RGM_FAIL(context, RGM_ERROR_DATA, "'%.80s' must hold numbers, but it is a category",
                    attribute->name);
}

rgm_status rgm_node_numbers(rgm_context *context, const rgm_graph *graph, const char *name,
                            rgm_pool *pool, double **numbers)
{
    const rgm_attribute *attribute;
    RGM_TRY(rgm_complete_attribute(context, graph, name, &attribute));
    if (attribute->type == RGM_ATTRIBUTE_CATEGORY) {
        return refuse_text(context, graph, attribute);
    }
    *numbers = rgm_pool_array(context, pool, graph->n, sizeof **numbers);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, graph->n) {
        (*numbers)[node] = rgm_value_as_real(attribute, node);
        if (isinf((*numbers)[node])) {
            char digits[RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(context, RGM_ERROR_DATA, "node '%.80s' has an infinite '%.80s'",
                            rgm_node_id(graph->nodes, node, digits), name);
        }
    }
    return RGM_OK;
}

/* An unsigned number that is in the same order as the value. */
static uint64_t sort_key(const rgm_attribute *attribute, uint64_t index)
{
    const uint64_t sign = UINT64_C(1) << 63;
    if (attribute->type != RGM_ATTRIBUTE_REAL) {
        return (uint64_t)attribute->integers[index] ^ sign;
    }
    union {
        double real;
        uint64_t bits;
    } value = {.real = attribute->reals[index] + 0.0 /* Turns -0 into 0. */};
    return value.bits & sign ? ~value.bits : value.bits | sign;
}

/* For keys from `least` to `least` + `range`. */
static rgm_status rank_by_table(rgm_context *context, uint64_t *keys, uint64_t count,
                                uint64_t least, uint64_t range, uint64_t *distinct)
{
    RGM_POOL(scratch);
    uint64_t *ranks = rgm_pool_zeroed(context, &scratch, range + 1, sizeof *ranks);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, i, count) {
        ranks[keys[i] - least] = 1;
    }
    uint64_t seen = 0;
    RGM_FOR_POLLED (context, i, range + 1) {
        seen += ranks[i];
        ranks[i] = seen - 1;
    }
    RGM_FOR_POLLED (context, i, count) {
        keys[i] = ranks[keys[i] - least];
    }
    *distinct = seen;
    return RGM_OK;
}

rgm_status rgm_rank_keys(rgm_context *context, uint64_t *keys, uint64_t count, uint64_t *distinct)
{
    uint64_t least = UINT64_MAX;
    uint64_t greatest = 0;
    RGM_FOR_POLLED (context, i, count) {
        least = rgm_min(least, keys[i]);
        greatest = rgm_max(greatest, keys[i]);
    }
    if (greatest - least < count) { /* As for categories and codes, which then need no sort. */
        return rank_by_table(context, keys, count, least, greatest - least, distinct);
    }
    RGM_POOL(scratch);
    rgm_entry *entries = rgm_pool_array(context, &scratch, 2 * count, sizeof *entries);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, i, count) {
        entries[i] = (rgm_entry){keys[i], .integer = i};
    }
    RGM_TRY(rgm_sort_entries(context, entries, entries + count, count));
    *distinct = 0;
    RGM_FOR_POLLED (context, i, count) {
        *distinct += i == 0 || entries[i].key != entries[i - 1].key;
        keys[entries[i].integer] = *distinct - 1;
    }
    return RGM_OK;
}

rgm_status rgm_number_values(rgm_context *context, const rgm_attribute *attribute,
                             uint64_t *numbers, uint64_t *distinct)
{
    RGM_FOR_POLLED (context, i, attribute->length) {
        numbers[i] = sort_key(attribute, i);
    }
    return rgm_rank_keys(context, numbers, attribute->length, distinct);
}

rgm_status rgm_node_levels(rgm_context *context, const rgm_graph *graph, const char *name,
                           rgm_pool *pool, rgm_levels *levels)
{
    *levels = (rgm_levels){0};
    RGM_TRY(rgm_complete_attribute(context, graph, name, &levels->attribute));
    uint64_t n = graph->n;
    levels->of_node = rgm_pool_array(context, pool, n, sizeof *levels->of_node);
    levels->example = rgm_pool_array(context, pool, n, sizeof *levels->example);
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    uint64_t *numbers = rgm_pool_array(context, &scratch, n, sizeof *numbers);
    RGM_TRY(scratch.status);
    RGM_TRY(rgm_number_values(context, levels->attribute, numbers, &levels->count));
    RGM_FOR_POLLED (context, i, n) {
        uint64_t node = n - 1 - i; /* So that each level's example is its first node. */
        levels->of_node[node] = (uint32_t)numbers[node];
        levels->example[numbers[node]] = (rgm_node)node;
    }
    return RGM_OK;
}
