/* Drops self-loops, and merges repeated edges and their attributes. */
#include "graph/simplify.h"

#include "core/pace.h"
#include "graph/adjacency.h"
#include "graph/pair_set.h"
#include "numeric/sort.h"

#include <string.h>

static const char MIXED[] = "mixed";

rgm_status rgm_append_simple_edges(rgm_context *context, const rgm_graph *graph,
                                   rgm_edge_list *edges)
{
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    if (counts.edges == graph->edges) {
        return rgm_edge_list_append(context, edges, graph->ends, graph->edges);
    }
    const rgm_adjacency *simple;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &simple));
    RGM_TRY(rgm_edge_list_reserve(context, edges, counts.edges));
    uint64_t spent = 0;
    for (rgm_node u = 0; u < graph->n; u++) {
        RGM_TRY(rgm_spend(context, &spent, 1 + rgm_degree(simple, u)));
        for (uint64_t i = 0; i < rgm_degree(simple, u); i++) {
            rgm_node v = rgm_row(simple, u)[i];
            if (graph->directed || u < v) {
                RGM_TRY(rgm_edge_list_add(context, edges, u, v));
            }
        }
    }
    return RGM_OK;
}

/* The copies of one edge, which merge into one. The `integer` of each record is its index in the
 * graph's edges. */
typedef struct {
    const rgm_entry *records;
    uint64_t count;
} repeats;

static double total_weight(const rgm_graph *graph, repeats edge)
{
    const double *weights = graph->weight->reals;
    uint64_t first = edge.records[0].integer;
    uint64_t last = edge.records[edge.count - 1].integer;
    bool once_each_way = edge.count == 2 && graph->ends[2 * first] != graph->ends[2 * last];
    if (once_each_way && weights[first] == weights[last]) {
        return weights[first];
    }
    double total = 0;
    for (uint64_t i = 0; i < edge.count; i++) {
        total += weights[edge.records[i].integer];
    }
    return total;
}

static bool values_differ(const rgm_attribute *attribute, uint64_t a, uint64_t b)
{
    return attribute->type == RGM_ATTRIBUTE_REAL ? attribute->reals[a] != attribute->reals[b]
                                                 : attribute->integers[a] != attribute->integers[b];
}

/* A record whose value stands for all, or RGM_NO_INDEX if they disagree. A missing value does not
 * disagree with anything. */
static uint64_t agreed_record(const rgm_attribute *attribute, repeats edge)
{
    uint64_t agreed = edge.records[0].integer;
    for (uint64_t i = 1; i < edge.count; i++) {
        uint64_t other = edge.records[i].integer;
        if (rgm_value_is_missing(attribute, agreed)) {
            agreed = other;
        } else if (!rgm_value_is_missing(attribute, other) &&
                   values_differ(attribute, agreed, other)) {
            return RGM_NO_INDEX;
        }
    }
    return agreed;
}

static void merge_value(const rgm_graph *graph, const rgm_attribute *given, repeats edge,
                        rgm_attribute *merged, uint64_t index)
{
    if (given == graph->weight) {
        merged->reals[index] = total_weight(graph, edge);
        return;
    }
    uint64_t agreed = agreed_record(given, edge);
    if (given->type == RGM_ATTRIBUTE_REAL) {
        merged->reals[index] = agreed == RGM_NO_INDEX ? NAN : given->reals[agreed];
    } else if (agreed != RGM_NO_INDEX) {
        merged->integers[index] = given->integers[agreed];
    } else {
        /* The level MIXED follows the given ones. */
        merged->integers[index] =
            given->type == RGM_ATTRIBUTE_CATEGORY ? (int64_t)given->levels.count : RGM_MISSING;
    }
}

static rgm_status merge_attribute(rgm_context *context, const rgm_graph *graph,
                                  const rgm_attribute *given, repeats all, rgm_graph *simple)
{
    RGM_OWNED(rgm_attribute) merged = NULL;
    RGM_TRY(rgm_attribute_new(context, given->name, given->type, simple->edges, &merged));
    if (given->type == RGM_ATTRIBUTE_CATEGORY) {
        RGM_TRY(rgm_names_copy(context, &given->levels, &merged->levels));
        RGM_TRY(rgm_names_add(context, &merged->levels, MIXED, strlen(MIXED)));
    }
    uint64_t next = 0;
    RGM_FOR_POLLED (context, index, simple->edges) {
        repeats edge = {all.records + next, 0};
        for (; next < all.count && all.records[next].key == edge.records->key; next++) {
            edge.count++;
        }
        merge_value(graph, given, edge, merged, index);
    }
    RGM_TRY(rgm_attribute_sort_levels(context, merged));
    if (given == graph->weight) {
        simple->weight = merged;
    }
    return rgm_attributes_put(context, &simple->edge_attributes, merged);
}

/* Sorting the records by their pairs of nodes puts them in the order of the simple edges. */
static rgm_status merge_attributes(rgm_context *context, const rgm_graph *graph, rgm_graph *simple)
{
    RGM_POOL(pool);
    rgm_entry *records = rgm_pool_array(context, &pool, 2 * graph->edges, sizeof *records);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (context, edge, graph->edges) {
        const rgm_node *ends = graph->ends + 2 * edge;
        records[count] =
            (rgm_entry){rgm_pair_key(ends[0], ends[1], graph->directed), .integer = edge};
        count += ends[0] != ends[1];
    }
    RGM_TRY(rgm_sort_entries(context, records, records + count, count));
    for (size_t i = 0; i < graph->edge_attributes.count; i++) {
        RGM_TRY(merge_attribute(context, graph, graph->edge_attributes.items[i],
                                (repeats){records, count}, simple));
    }
    return RGM_OK;
}

rgm_status rgm_graph_simplify(rgm_context *context, const rgm_graph *graph, rgm_graph **simple)
{
    RGM_OUTPUT(context, simple);
    RGM_REQUIRE(context, graph);
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    if (counts.edges == graph->edges) {
        *simple = rgm_graph_share(graph);
        return RGM_OK;
    }
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_append_simple_edges(context, graph, &edges));
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(rgm_graph_adopt(context, graph->n, &edges, nodes, rgm_graph_flags(graph), &made));
    if (graph->edge_attributes.count > 0) {
        RGM_TRY(merge_attributes(context, graph, made));
    }
    *simple = RGM_TAKE(made);
    return RGM_OK;
}
