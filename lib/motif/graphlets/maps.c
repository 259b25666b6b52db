/* A graphlet that can be cut at a node or an edge has as many maps as the product of its parts',
 * summed over where the cut goes (Pinar, Seshadhri and Vishal 2017). Arrays here are indexed by
 * orbit: `own` has a node's maps in the small orbits, and `next` a neighbour's. So own[0] is the
 * degree, own[3] twice the triangles, and own[8] the closed walks of four edges. */
#include "motif/graphlets/maps.h"

#include "core/pace.h"
#include "core/parallel.h"

enum {
    NODES_PER_TASK = 512,
    NANOSECONDS_PER_EDGE = 10
};

/* An edge's tallies, as one end sees them. */
typedef struct {
    rgm_node neighbor;
    uint64_t triangles;
    uint64_t apex_degrees;
    uint64_t walks; /* Of three edges, between its ends. */
    uint64_t cliques;
    uint64_t beside_own;
    uint64_t beside_next;
} edge_view;

RGM_INLINE edge_view view_arc(const rgm_tallies *tallies, rgm_node node, uint64_t arc)
{
    const rgm_numbered_graph *graph = &tallies->graph;
    const rgm_edge_tally *edge = &tallies->edges[graph->edge_of[arc]];
    rgm_node neighbor = graph->rows.entries[arc];
    return (edge_view){neighbor,
                       edge->triangles,
                       edge->apex_degrees,
                       (uint64_t)edge->cycles + graph->degrees[node] + graph->degrees[neighbor] - 1,
                       edge->cliques,
                       edge->beside[node > neighbor],
                       edge->beside[node < neighbor]};
}

#define FOR_ARCS(arc, tallies, node)                                                               \
    for (uint64_t arc = (tallies)->graph.rows.offsets[node],                                       \
                  arc##_end = (tallies)->graph.rows.offsets[(node) + 1];                           \
         (arc) < arc##_end; (arc)++)

/* All the small orbits but 4 and 9, which need these at the neighbours. */
static void count_near_maps(const rgm_node_maps *maps, rgm_node node)
{
    const rgm_tallies *tallies = maps->tallies;
    uint64_t degree = tallies->graph.degrees[node];
    uint64_t own[RGM_SMALL_ORBITS + 1] = {degree, [2] = degree * degree};
    FOR_ARCS (arc, tallies, node) {
        edge_view edge = view_arc(tallies, node, arc);
        uint64_t next_degree = tallies->graph.degrees[edge.neighbor];
        own[1] += next_degree;
        own[3] += edge.triangles;
        own[6] += next_degree * next_degree;
        own[8] += edge.walks;
        own[10] += edge.triangles * next_degree;
        own[12] += edge.beside_next;
        own[13] += edge.triangles * edge.triangles;
        own[14] += 2 * edge.cliques;
    }
    own[5] = degree * own[1];
    own[7] = degree * own[2];
    own[11] = degree * own[3];
    memcpy(maps->small[node], own, sizeof own);
}

static void count_far_maps(const rgm_node_maps *maps, rgm_node node)
{
    uint64_t paths = 0;
    uint64_t paws = 0;
    FOR_ARCS (arc, maps->tallies, node) {
        const uint64_t *next = maps->small[maps->tallies->graph.rows.entries[arc]];
        paths += next[1];
        paws += next[3];
    }
    maps->small[node][4] = paths;
    maps->small[node][9] = paws;
}

/* One orbit of each graphlet of five nodes that no kernel counts. */
static void add_central_maps(const rgm_node_maps *maps, rgm_node node, rgm_wide *restrict counts)
{
    const uint64_t *own = maps->small[node];
    rgm_wide degree = own[0];
    counts[17] += (rgm_wide)own[1] * own[1];
    counts[21] += degree * own[5];
    counts[23] += degree * own[7];
    counts[26] += degree * own[10];
    counts[30] += (rgm_wide)own[1] * own[3];
    counts[33] += degree * own[11];
    counts[38] += degree * own[8];
    counts[42] += degree * own[13];
    counts[44] += (rgm_wide)own[3] * own[3];
    counts[47] += degree * own[12];
    counts[58] += degree * own[14];
    if (own[3] == 0) {
        return;
    }
    FOR_ARCS (arc, maps->tallies, node) {
        edge_view edge = view_arc(maps->tallies, node, arc);
        counts[53] += edge.triangles * edge.walks;
        counts[55] += edge.triangles * edge.triangles * edge.triangles;
        counts[61] += edge.triangles * edge.beside_own;
    }
}

/* The rest. The kernels leave out of orbits 36 and 51 the maps that fold the 4-cycle. */
static void add_outer_maps(const rgm_node_maps *maps, rgm_node node, rgm_wide *restrict counts)
{
    const uint64_t *own = maps->small[node];
    rgm_wide degree = own[0];
    counts[16] += degree * own[4];
    counts[20] += degree * own[6];
    counts[28] += degree * own[9];
    counts[36] += own[7] + own[4] - own[2];
    counts[51] += own[11] + own[9] - own[3];
    FOR_ARCS (arc, maps->tallies, node) {
        edge_view edge = view_arc(maps->tallies, node, arc);
        const uint64_t *next = maps->small[edge.neighbor];
        counts[15] += next[4];
        counts[18] += next[6];
        counts[19] += next[5];
        counts[22] += next[7];
        counts[24] += next[10];
        counts[27] += next[9];
        counts[31] += next[11];
        counts[35] += next[8];
        counts[37] += edge.walks * next[0];
        counts[39] += next[13];
        counts[45] += next[12];
        counts[56] += next[14];
        if (edge.triangles == 0) {
            continue;
        }
        counts[25] += edge.apex_degrees * next[0];
        counts[29] += edge.triangles * next[1];
        counts[32] += edge.triangles * next[2];
        counts[40] += edge.beside_next * next[0];
        counts[41] += edge.triangles * edge.triangles * next[0];
        counts[43] += edge.triangles * next[3];
        counts[48] += edge.triangles * edge.apex_degrees;
        counts[57] += 2 * edge.cliques * next[0];
        counts[60] += edge.triangles * edge.beside_next;
    }
}

typedef struct {
    const rgm_node_maps *maps;
    void (*count)(const rgm_node_maps *maps, rgm_node node);
} node_job;

static rgm_status count_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    const node_job *job = shared;
    const rgm_numbered_graph *graph = &job->maps->tallies->graph;
    uint64_t last = rgm_min((task + 1) * NODES_PER_TASK, graph->rows.n);
    uint64_t spent = 0;
    for (uint64_t node = task * NODES_PER_TASK; node < last; node++) {
        job->count(job->maps, (rgm_node)node);
        RGM_TRY(rgm_spend(worker, &spent, graph->degrees[node]));
    }
    return RGM_OK;
}

rgm_status rgm_node_maps_build(rgm_context *context, const rgm_tallies *tallies, rgm_pool *pool,
                               rgm_node_maps *maps)
{
    const rgm_ranked *rows = &tallies->graph.rows;
    *maps = (rgm_node_maps){tallies, rgm_pool_array(context, pool, rows->n, sizeof *maps->small)};
    RGM_TRY(pool->status);
    uint64_t tasks = rgm_divide_up(rows->n, NODES_PER_TASK);
    uint32_t workers = rgm_worker_count(context, tasks, NANOSECONDS_PER_EDGE * (double)rows->pairs);
    RGM_TRY(rgm_parallel_for(context, NULL, tasks, workers, count_nodes,
                             &(node_job){maps, count_near_maps}));
    return rgm_parallel_for(context, NULL, tasks, workers, count_nodes,
                            &(node_job){maps, count_far_maps});
}

/* Starts the counts of five nodes from what the kernels have tallied. */
static void copy_tallied(const rgm_tallies *tallies, rgm_node node, rgm_wide *counts)
{
    for (uint32_t orbit = RGM_SMALL_ORBITS; orbit < RGM_ORBITS; orbit++) {
        counts[orbit] = 0;
        for (uint32_t i = 0; tallies->talliers[0]->maps[orbit] && i < tallies->workers; i++) {
            counts[orbit] += tallies->talliers[i]->maps[orbit][node];
        }
    }
}

void rgm_maps_at_node(const rgm_node_maps *maps, rgm_node node, rgm_wide *counts)
{
    for (uint32_t orbit = 0; orbit < RGM_SMALL_ORBITS; orbit++) {
        counts[orbit] = maps->small[node][orbit];
    }
    counts[7] = counts[0] * counts[2];
    if (maps->tallies->request.size == 5) {
        copy_tallied(maps->tallies, node, counts);
        add_central_maps(maps, node, counts);
        add_outer_maps(maps, node, counts);
    }
}

rgm_status rgm_sum_maps(rgm_context *context, const rgm_node_maps *maps, rgm_wide *counts)
{
    /* Of each graphlet of five nodes, the orbit that a census counts. */
    static const uint8_t counted[] = {17, 21, 23, 26, 30, 33, 34, 38, 42, 44, 47,
                                      50, 53, 55, 58, 61, 63, 67, 68, 71, 72};
    const rgm_numbered_graph *graph = &maps->tallies->graph;
    memset(counts, 0, RGM_SMALL_ORBITS * sizeof *counts);
    copy_tallied(maps->tallies, 0, counts);
    uint64_t spent = 0;
    for (rgm_node node = 0; node < graph->rows.n; node++) {
        for (uint32_t orbit = 0; orbit < RGM_SMALL_ORBITS; orbit++) {
            counts[orbit] += maps->small[node][orbit];
        }
        add_central_maps(maps, node, counts);
        RGM_TRY(rgm_spend(context, &spent, RGM_SMALL_ORBITS + graph->degrees[node]));
    }
    /* Summed over the nodes, every orbit of a graphlet has all of its maps. */
    const rgm_graphlet *graphlet = rgm_graphlets + RGM_GRAPHLETS - RGM_COUNT_OF(counted);
    for (size_t i = 0; i < RGM_COUNT_OF(counted); i++, graphlet++) {
        for (uint32_t node = 0; node < RGM_GRAPHLET_NODES; node++) {
            counts[graphlet->orbits[node]] = counts[counted[i]];
        }
    }
    return RGM_OK;
}
