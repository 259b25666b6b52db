/* Two-mode graphs and graphs with self-loops: every small one, by brute force. */
#include "rewire/chain.h"
#include "support/law.h"

#include <rgm/attributes.h>
#include <string.h>

enum {
    MOST_NODES = 7,
    MOST_PAIRS = 16,
    LARGEST_CLASS = 128,
    CONNECTED = RGM_KEEP_CONNECTED,
    ARCS = RGM_DIRECTED
};

typedef struct {
    unsigned n;
    uint32_t flags;
    uint32_t second_mode; /* A bit for each node; 0 for one mode. */
} family;

static const family families[] = {
    {3, RGM_LOOPS},
    {4, RGM_LOOPS},
    {5, RGM_LOOPS},
    {3, RGM_LOOPS | ARCS},
    {7, 0, 0x2a},
    {7, CONNECTED, 0x15},
    {6, RGM_KEEP_TRIADS, 0x15},
    {5, ARCS, 0x0a},
    {5, ARCS | RGM_KEEP_MUTUAL, 0x0a},
    {5, ARCS | RGM_KEEP_TRIADS | CONNECTED, 0x0a},
};

/* A graph is a mask of these pairs. */
typedef struct {
    family of;
    unsigned count;
    rgm_node ends[2 * MOST_PAIRS];
    uint32_t bit[MOST_NODES][MOST_NODES]; /* 0 for a pair that cannot be an edge. */
} pairs;

static pairs pairs_of(family of)
{
    pairs all = {of};
    for (rgm_node u = 0; u < of.n; u++) {
        for (rgm_node v = of.flags & ARCS ? 0 : u; v < of.n; v++) {
            if (!of.second_mode || (of.second_mode >> u ^ of.second_mode >> v) & 1) {
                all.ends[2 * all.count] = u;
                all.ends[2 * all.count + 1] = v;
                all.bit[u][v] = 1U << all.count++;
                all.bit[v][u] |= of.flags & ARCS ? 0 : all.bit[u][v];
            }
        }
    }
    return all;
}

static size_t ends_of(const pairs *all, uint32_t mask, rgm_node ends[2 * MOST_PAIRS])
{
    size_t edges = 0;
    for (; mask; mask &= mask - 1) {
        memcpy(ends + 2 * edges++, all->ends + 2 * __builtin_ctz(mask), RGM_EDGE_BYTES);
    }
    return edges;
}

static rgm_graph *graph_of(const pairs *all, uint32_t mask)
{
    rgm_node ends[2 * MOST_PAIRS];
    rgm_graph *graph = make_graph(all->of.n, all->of.flags & ARCS, ends, ends_of(all, mask, ends));
    if (!all->of.second_mode) {
        return graph;
    }
    uint8_t modes[MOST_NODES];
    for (unsigned node = 0; node < all->of.n; node++) {
        modes[node] = all->of.second_mode >> node & 1;
    }
    rgm_graph *two_mode;
    const rgm_annotations with_modes = {.size = sizeof with_modes, .modes = modes};
    OK(rgm_graph_annotate(context, graph, &with_modes, &two_mode));
    rgm_graph_free(graph);
    return two_mode;
}

/* Equal for two graphs if and only if they are in one class; UINT64_MAX for a graph in none. */
static uint64_t class_of(const pairs *all, uint32_t mask)
{
    unsigned n = all->of.n;
    bool keeps_mutual = all->of.flags & (RGM_KEEP_MUTUAL | RGM_KEEP_TRIADS);
    uint64_t key = 0;
    unsigned reached = 1;
    for (unsigned step = 0; step < n * n * n; step++) {
        unsigned u = step / n % n;
        unsigned v = step % n;
        bool out = mask & all->bit[u][v];
        bool in = mask & all->bit[v][u];
        reached |= (reached >> u & (out | in)) << v;
        if (step < n * n) {
            uint64_t twice = u == v && !(all->of.flags & ARCS) ? 2 : 1;
            key += twice * (out + 8U * in + 64U * (keeps_mutual && out && in)) << 9 * u;
        }
    }
    return all->of.flags & CONNECTED && reached + 1 != 1U << n ? UINT64_MAX : key;
}

typedef struct {
    uint32_t masks[LARGEST_CLASS];
    size_t count;
} class;

typedef struct {
    uint64_t key;
    uint64_t mask;
} member;

static int compare_members(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(member));
}

static void for_each_class(const pairs *all, void (*visit)(const pairs *, const class *))
{
    static member members[1 << MOST_PAIRS];
    uint32_t graphs = 1U << all->count;
    for (uint32_t mask = 0; mask < graphs; mask++) {
        members[mask] = (member){class_of(all, mask), mask};
    }
    qsort(members, graphs, sizeof *members, compare_members);
    class same = {0};
    for (uint32_t i = 0; i < graphs; i++) {
        if (members[i].key != UINT64_MAX) {
            REQUIRE(same.count < LARGEST_CLASS);
            same.masks[same.count++] = (uint32_t)members[i].mask;
            if (i + 1 == graphs || members[i + 1].key != members[i].key) {
                visit(all, &same);
                same.count = 0;
            }
        }
    }
}

static size_t index_in(const pairs *all, const class *same, const rgm_graph *graph)
{
    uint32_t mask = 0;
    REQUIRE(graph->n == all->of.n && graph->directed == (all->of.flags & ARCS));
    REQUIRE(!graph->nodes->modes == !all->of.second_mode);
    for (uint64_t i = 0; i < graph->edges; i++) {
        uint32_t bit = all->bit[graph->ends[2 * i]][graph->ends[2 * i + 1]];
        REQUIRE(bit != 0 && !(mask & bit));
        mask |= bit;
    }
    size_t index = 0;
    while (index < same->count && same->masks[index] != mask) {
        index++;
    }
    REQUIRE(index < same->count);
    return index;
}

static void reach_whole_class(const pairs *all, const class *same)
{
    RGM_OWNED(rgm_graph) start = graph_of(all, same->masks[0]);
    RGM_OWNED(rgm_chain) chain = NULL;
    RGM_OWNED(rgm_walker) walker = NULL;
    OK(rgm_chain_new(context, start, all->of.flags, &chain));
    OK(rgm_walker_new(context, chain, &walker));
    REQUIRE(!rgm_chain_is_alone(chain) || same->count == 1);
    if (all->of.flags == 0 || all->of.flags == (RGM_LOOPS | ARCS)) {
        REQUIRE(rgm_chain_is_alone(chain) == (same->count == 1));
    }
    bool seen[LARGEST_CLASS] = {0};
    for (size_t unseen = same->count, run = 0; unseen > 0; run++) {
        REQUIRE(run < 20000);
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_walker_sample(context, walker, 64, NULL, &graph));
        size_t index = index_in(all, same, graph);
        unseen -= !seen[index];
        seen[index] = true;
    }
}

TEST_EACH(chain_reaches_every_graph_with_modes_or_loops, RGM_COUNT_OF(families))
{
    pairs all = pairs_of(families[_i]);
    for_each_class(&all, reach_whole_class);
}

static class largest;

static void keep_largest(const pairs *all, const class *same)
{
    (void)all;
    largest = same->count > largest.count ? *same : largest;
}

/* Under `loop_weight`, each self-loop makes a graph that many times as likely. */
static graph_law *law_of(const pairs *all, const class *same, double loop_weight)
{
    graph_law *law = graph_law_new(all->of.flags & ARCS);
    for (size_t i = 0; i < same->count; i++) {
        rgm_node ends[2 * MOST_PAIRS];
        size_t edges = ends_of(all, same->masks[i], ends);
        double weight = 1;
        for (size_t edge = 0; edge < edges; edge++) {
            weight *= ends[2 * edge] == ends[2 * edge + 1] ? loop_weight : 1;
        }
        graph_law_add(law, ends, edges, weight);
    }
    return law;
}

TEST_EACH(rewiring_with_modes_or_loops_is_uniform, RGM_COUNT_OF(families))
{
    pairs all = pairs_of(families[_i]);
    largest.count = 0;
    for_each_class(&all, keep_largest);
    RGM_OWNED(rgm_graph) start = graph_of(&all, largest.masks[0]);
    RGM_OWNED(graph_law) law = law_of(&all, &largest, 1);
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_model) too_short = NULL;
    OK(rgm_model_rewiring(context, start, all.of.flags, &model));
    OK(rgm_model_with_trials(context, model, 1, &too_short));
    ck_assert_double_gt(model_law_p(law, model, 2000), TEST_LEVEL);
    if (start->edges >= start->n || all.of.flags != CONNECTED) { /* A tree takes no trials. */
        ck_assert_double_lt(model_law_p(law, too_short, 2000), TEST_LEVEL);
    }
    if (all.of.flags == RGM_LOOPS) {
        /* Swaps that took no care of self-loops would give the law of matched stubs. */
        RGM_OWNED(graph_law) of_stubs = law_of(&all, &largest, 0.5);
        ck_assert_double_lt(model_law_p(of_stubs, model, 2000), TEST_LEVEL);
    }
}

/* No swap leaves the complete graph, or its complement, which has a self-loop at every node. Of the
 * graphs with their degrees, nearly none is like them. */
TEST_EACH(self_loops_leave_the_graphs_that_no_swap_leaves, 2)
{
    enum {
        N = 1000
    };
    rgm_node ends[2 * N];
    for (size_t end = 0; end < RGM_COUNT_OF(ends); end++) {
        ends[end] = (rgm_node)(end / 2);
    }
    RGM_OWNED(rgm_graph) start = _i ? sample_of("gnp n=60 p=1") : make_graph(N, 0, ends, N);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_rewire(context, start, 0, RGM_LOOPS, &graph));
    uint64_t loops = 0;
    for (uint64_t i = 0; i < graph->edges; i++) {
        loops += graph->ends[2 * i] == graph->ends[2 * i + 1];
    }
    ck_assert_uint_eq(graph->edges, start->edges);
    /* A 2-regular graph has about Poisson(1) self-loops. */
    ck_assert_uint_le(_i ? graph->n - loops : loops, 10);
}

TEST(self_loops_go_with_no_other_constraint)
{
    pairs all = pairs_of((family){4, 0, 0x3});
    RGM_OWNED(rgm_graph) two_mode = graph_of(&all, 7);
    RGM_OWNED(rgm_graph) path = GRAPH(3, 0, 0, 1, 1, 2);
    rgm_graph *graph;
    ck_assert_int_eq(rgm_graph_rewire(context, two_mode, 0, RGM_LOOPS, &graph), RGM_ERROR_ARGUMENT);
    ck_assert_int_eq(rgm_graph_rewire(context, path, 0, RGM_LOOPS | CONNECTED, &graph),
                     RGM_ERROR_ARGUMENT);
}
