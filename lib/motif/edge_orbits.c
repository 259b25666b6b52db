/* Each edge's counts in the orbits of the graphlets on three and four nodes. */
#include "core/pace.h"
#include "motif/graphlets/maps.h"
#include "motif/methods.h"
#include "motif/orbits.h"

#include <rgm/orbits.h>

/* In ORCA's order. */
enum {
    SHORT_PATH,
    TRIANGLE,
    PATH_END,
    PATH_MIDDLE,
    STAR,
    CYCLE,
    PAW_TAIL,
    PAW_FAR_SIDE,
    PAW_NEAR_SIDE,
    DIAMOND_RIM,
    DIAMOND_CHORD,
    CLIQUE,
    EDGE_ORBITS
};

/* Each other node of a subgraph is next to both ends (an apex), to one, or to neither. */
static void count_on_edge(const rgm_edge_tally *edge, const uint64_t *first, const uint64_t *second,
                          uint64_t *counts)
{
    uint64_t apexes = edge->triangles;
    uint64_t only_first = first[0] - 1 - apexes;
    uint64_t only_second = second[0] - 1 - apexes;
    uint64_t cliques = edge->cliques;
    uint64_t rims = (uint64_t)edge->beside[0] + edge->beside[1] - 2 * apexes - 4 * cliques;
    uint64_t cycles = edge->cycles - rims - 2 * cliques;
    uint64_t tails = (first[3] + second[3]) / 2 - 2 * apexes - rims - 2 * cliques;
    /* The edges that leave the nodes next to one end alone, other than to that end. */
    uint64_t onward = first[1] + second[1] - first[0] - second[0] -
                      2 * (uint64_t)edge->apex_degrees - only_first - only_second;
    counts[SHORT_PATH] = only_first + only_second;
    counts[TRIANGLE] = apexes;
    counts[PATH_END] = onward - rims - 2 * cycles - 2 * tails;
    counts[PATH_MIDDLE] = only_first * only_second - cycles;
    counts[STAR] = rgm_pairs_among(only_first) + rgm_pairs_among(only_second) - tails;
    counts[CYCLE] = cycles;
    counts[PAW_TAIL] = tails;
    counts[PAW_FAR_SIDE] = edge->apex_degrees - 2 * apexes - rims - 2 * cliques;
    counts[PAW_NEAR_SIDE] = apexes * (only_first + only_second) - rims;
    counts[DIAMOND_RIM] = rims;
    counts[DIAMOND_CHORD] = rgm_pairs_among(apexes) - cliques;
    counts[CLIQUE] = cliques;
}

/* Fills a row for each pair that is joined, when the graph first lists it. */
static rgm_status count_on_edges(rgm_context *context, const rgm_graph *graph,
                                 const rgm_adjacency *oriented, rgm_node *ends,
                                 uint64_t *const *columns)
{
    RGM_POOL(pool);
    rgm_tallies tallies;
    rgm_node_maps maps;
    RGM_TRY(rgm_tally_graph(context, oriented, (rgm_tally_request){4, true}, &pool, &tallies));
    RGM_TRY(rgm_node_maps_build(context, &tallies, &pool, &maps));
    uint64_t pairs = tallies.graph.rows.pairs;
    bool *listed = rgm_pool_touched(context, &pool, pairs, sizeof *listed);
    RGM_TRY(pool.status);
    uint64_t row = 0;
    RGM_FOR_POLLED (context, i, graph->edges) {
        rgm_node source = tallies.graph.rows.ranks[graph->ends[2 * i]];
        rgm_node target = tallies.graph.rows.ranks[graph->ends[2 * i + 1]];
        if (source == target) {
            continue;
        }
        uint32_t edge = rgm_find_edge(&tallies.graph, source, target);
        if (listed[edge]) {
            continue;
        }
        listed[edge] = true;
        uint64_t own[EDGE_ORBITS];
        count_on_edge(&tallies.edges[edge], maps.small[source], maps.small[target], own);
        for (size_t orbit = 0; orbit < EDGE_ORBITS && columns[orbit]; orbit++) {
            columns[orbit][row] = own[orbit];
        }
        memcpy(ends + 2 * row++, graph->ends + 2 * i, RGM_EDGE_BYTES);
    }
    return RGM_OK;
}

rgm_status rgm_edge_orbits(rgm_context *context, const rgm_graph *graph, uint32_t size,
                           rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    if (size < 3 || size > 4) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "size is %" PRIu32 "; it must be 3 or 4 for the orbits of edges", size);
    }
    const rgm_adjacency *oriented;
    RGM_TRY(rgm_graph_oriented(context, graph, &oriented));
    uint64_t pairs = oriented->offsets[graph->n];
    RGM_POOL(pool);
    rgm_node *ends = rgm_pool_array(context, &pool, pairs, RGM_EDGE_BYTES);
    RGM_TRY(pool.status);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    uint64_t *columns[EDGE_ORBITS] = {0};
    rgm_put_cells(built, "orbits", "source", RGM_TYPE_TEXT, NULL, 0);
    rgm_put_cells(built, "orbits", "target", RGM_TYPE_TEXT, NULL, 0);
    RGM_TRY(rgm_put_orbit_columns(context, 'e', size == 3 ? TRIANGLE + 1 : EDGE_ORBITS, pairs,
                                  built, columns));
    RGM_TRY(count_on_edges(context, graph, oriented, ends, columns));
    RGM_TRY(rgm_put_node_names(context, graph, ends, 2, pairs, built, "orbits", "source"));
    RGM_TRY(rgm_put_node_names(context, graph, ends + 1, 2, pairs, built, "orbits", "target"));
    RGM_TRY(rgm_put_orbit_heading(context, graph, size, built));
    return rgm_result_finish(&built, result);
}
