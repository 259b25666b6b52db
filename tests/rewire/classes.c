#include "rewire/classes.h"

#include "graph/adjacency.h"
#include "rewire/degrees/graphical.h"

#include <string.h>

typedef bool matrix[MOST_SMALL_NODES][MOST_SMALL_NODES];

small_graphs small_graphs_of(unsigned n, bool directed)
{
    small_graphs space = {.n = n, .directed = directed};
    for (rgm_node u = 0; u < n; u++) {
        for (rgm_node v = 0; v < n; v++) {
            if (directed ? u != v : u < v) {
                space.ends[2 * space.pairs] = u;
                space.ends[2 * space.pairs + 1] = v;
                space.bit[u][v] = space.pairs++;
            } else {
                space.bit[u][v] = space.bit[v][u];
            }
        }
    }
    return space;
}

uint32_t mask_of(const small_graphs *space, const rgm_node *ends, uint64_t edges)
{
    uint32_t mask = 0;
    for (uint64_t i = 0; i < edges; i++) {
        uint32_t bit = 1U << space->bit[ends[2 * i]][ends[2 * i + 1]];
        REQUIRE(ends[2 * i] != ends[2 * i + 1] && !(mask & bit));
        mask |= bit;
    }
    return mask;
}

size_t ends_of(const small_graphs *space, uint32_t mask, rgm_node ends[MOST_SMALL_ENDS])
{
    size_t edges = 0;
    for (; mask; mask &= mask - 1) {
        memcpy(ends + 2 * edges++, space->ends + 2 * __builtin_ctz(mask), RGM_EDGE_BYTES);
    }
    return edges;
}

rgm_graph *graph_of(const small_graphs *space, uint32_t mask)
{
    rgm_node ends[MOST_SMALL_ENDS];
    return make_graph(space->n, space->directed, ends, ends_of(space, mask, ends));
}

/* The least code of a triple over its orderings, as a rank among the 16 such codes. */
static unsigned triad_class(matrix arc, unsigned a, unsigned b, unsigned c)
{
    static const unsigned orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    static const unsigned codes[] = {0,  2,  6,  10, 12,  14,  36,  38,
                                     46, 74, 78, 98, 102, 108, 110, 238};
    const unsigned nodes[] = {a, b, c};
    unsigned least = 511;
    for (size_t order = 0; order < RGM_COUNT_OF(orders); order++) {
        unsigned code = 0;
        for (unsigned i = 0; i < 9; i++) {
            code |= (unsigned)arc[nodes[orders[order][i / 3]]][nodes[orders[order][i % 3]]] << i;
        }
        least = code < least ? code : least;
    }
    unsigned rank = 0;
    while (rank < 15 && codes[rank] != least) {
        rank++;
    }
    REQUIRE(codes[rank] == least);
    return rank;
}

static bool is_connected(matrix arc, unsigned n)
{
    unsigned reached = 1;
    for (unsigned step = 0; step < n * n * n; step++) {
        unsigned u = step / n % n;
        unsigned v = step % n;
        reached |= (reached >> u & (arc[u][v] | arc[v][u])) << v;
    }
    return reached + 1 == 1U << n;
}

class_key class_of(const small_graphs *space, uint32_t mask, uint32_t flags)
{
    unsigned n = space->n;
    matrix arc = {0};
    for (unsigned i = 0; i < n * n; i++) {
        arc[i / n][i % n] = i / n != i % n && mask >> space->bit[i / n][i % n] & 1;
    }
    class_key key = {.disconnected = flags & RGM_KEEP_CONNECTED && !is_connected(arc, n)};
    bool mutual = flags & (RGM_KEEP_MUTUAL | RGM_KEEP_TRIADS);
    for (unsigned u = 0; u < n; u++) {
        key.degrees <<= 9;
        for (unsigned v = 0; v < n; v++) {
            key.degrees += arc[u][v] + 8U * arc[v][u] + 64U * (mutual && arc[u][v] && arc[v][u]);
            for (unsigned w = v + 1; flags & RGM_KEEP_TRIADS && u < v && w < n; w++) {
                unsigned kind = triad_class(arc, u, v, w);
                key.triads[kind / 8] += UINT64_C(1) << kind % 8 * 8;
            }
        }
    }
    return key;
}

typedef struct {
    class_key key;
    uint64_t mask;
} member;

static int compare_members(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(member));
}

void for_each_class(const small_graphs *space, uint32_t flags, class_visitor visit)
{
    uint32_t graphs = 1U << space->pairs;
    RGM_POOL(pool);
    member *members = rgm_pool_array(context, &pool, graphs, sizeof *members);
    uint32_t *masks = rgm_pool_array(context, &pool, graphs, sizeof *masks);
    REQUIRE(pool.status == RGM_OK);
    for (uint32_t mask = 0; mask < graphs; mask++) {
        members[mask] = (member){class_of(space, mask, flags), mask};
    }
    qsort(members, graphs, sizeof *members, compare_members);
    for (uint32_t first = 0, last = 0; first < graphs; first = last) {
        for (; last < graphs && !memcmp(&members[first], &members[last], sizeof(class_key));
             last++) {
            masks[last - first] = (uint32_t)members[last].mask;
        }
        if (!members[first].key.disconnected) {
            visit(space, flags, masks, last - first);
        }
    }
}

graph_law *law_of_class(const rgm_graph *graph, uint32_t flags)
{
    small_graphs space = small_graphs_of((unsigned)graph->n, graph->directed);
    uint32_t own = mask_of(&space, graph->ends, graph->edges);
    class_key wanted = class_of(&space, own, flags);
    uint64_t degrees = class_of(&space, own, 0).degrees;
    graph_law *law = graph_law_new(graph->directed);
    for (uint32_t mask = 0; mask < 1U << space.pairs; mask++) {
        if (__builtin_popcount(mask) == __builtin_popcount(own) &&
            class_of(&space, mask, 0).degrees == degrees) {
            class_key key = class_of(&space, mask, flags);
            rgm_node ends[MOST_SMALL_ENDS];
            if (memcmp(&key, &wanted, sizeof key) == 0) {
                graph_law_add(law, ends, ends_of(&space, mask, ends), 1);
            }
        }
    }
    return law;
}

void assert_same_degrees(const rgm_graph *original, const rgm_graph *graph)
{
    REQUIRE(graph->n == original->n && graph->directed == original->directed);
    REQUIRE(graph->edges == original->edges);
    /* A copy, since the graph itself claims to be simple. */
    RGM_OWNED(rgm_graph) copy = make_graph(graph->n, graph->directed, graph->ends, graph->edges);
    for (uint32_t direction = RGM_OUT; direction <= RGM_IN; direction++) {
        const rgm_adjacency *has;
        const rgm_adjacency *wants;
        OK(rgm_graph_simple(context, copy, direction, &has));
        OK(rgm_graph_simple(context, original, direction, &wants));
        REQUIRE(memcmp(has->offsets, wants->offsets, (graph->n + 1) * sizeof(uint64_t)) == 0);
    }
}

rgm_model *configuration_of(const rgm_graph *graph)
{
    RGM_POOL(pool);
    rgm_degrees degrees;
    rgm_model *model;
    bool directed = graph->directed;
    OK(rgm_degrees_count(context, &pool, graph->n, graph->ends, graph->edges, directed, &degrees));
    OK(rgm_model_configuration(context, graph->n, degrees.out, directed ? degrees.in : NULL,
                               directed, &model));
    return model;
}
