/* Connected rewiring by windows of trials. */
#include "rewire/chain/walker.h"
#include "rewire/classes.h"

#include <math.h>

typedef struct {
    rgm_chain *chain;
    rgm_walker *walker;
    uint64_t trials;
} run;

static void run_clear(run *self)
{
    rgm_walker_free(self->walker);
    rgm_chain_free(self->chain);
}

#define RUN(name) __attribute__((cleanup(run_clear))) run name

static run run_of(const rgm_graph *graph, uint32_t flags, const rgm_window_plan *plan,
                  uint64_t trials)
{
    run made = {.trials = trials};
    OK(rgm_chain_new(context, graph, flags | RGM_KEEP_CONNECTED, &made.chain));
    REQUIRE(made.chain->flags & RGM_KEEP_CONNECTED);
    /* Trees and rings split most often, so they test windows best, and must not be drawn exactly.
     */
    made.chain->tree.kind = RGM_NO_TREE;
    if (plan) {
        made.chain->windows = *plan;
    }
    OK(rgm_walker_new(context, made.chain, &made.walker));
    return made;
}

static rgm_graph *sample_run(void *user)
{
    const run *self = user;
    rgm_graph *graph;
    OK(rgm_walker_sample(context, self->walker, self->trials, NULL, &graph));
    return graph;
}

static const struct {
    unsigned n;
    uint32_t flags;
    size_t graphs;
    size_t edges;
    rgm_node ends[14];
    rgm_window_plan plan;
} examples[] = {
    {6, 0, 12, 5, {0, 1, 0, 2, 0, 3, 1, 4, 2, 5}, {2}},
    {6, 0, 24, 5, {0, 1, 1, 2, 2, 3, 3, 4, 4, 5}, {5, {3, 3}}},
    {5, RGM_DIRECTED, 6, 4, {0, 1, 1, 2, 2, 3, 3, 4}, {4}},
    {5,
     RGM_DIRECTED | RGM_KEEP_MUTUAL,
     2,
     7,
     {0, 1, 1, 0, 1, 2, 2, 1, 2, 3, 3, 2, 3, 4},
     {2, {3, 3}}},
};

TEST_EACH(windows_are_uniform, RGM_COUNT_OF(examples))
{
    uint32_t flags = examples[_i].flags | RGM_KEEP_CONNECTED;
    RGM_OWNED(rgm_graph)
    graph = make_graph(examples[_i].n, flags & RGM_DIRECTED, examples[_i].ends, examples[_i].edges);
    RGM_OWNED(graph_law) law = law_of_class(graph, flags);
    ck_assert_uint_eq(graph_law_size(law), examples[_i].graphs);
    RUN(self) = run_of(graph, flags, &examples[_i].plan, 201);
    assert_sampler_follows(law, sample_run, &self, examples[_i].graphs == 2 ? 20000 : 6000);
}

/* Of the 20 trees with these degrees, 8 join the two nodes of degree 2. Windows fail about twice as
 * often from one shape as from the other, which a second attempt must not turn into a bias. */
TEST(failed_windows_favour_no_shape)
{
    RGM_OWNED(rgm_graph) tree = GRAPH(7, 0, 0, 1, 0, 2, 0, 3, 0, 4, 1, 5, 2, 6);
    RUN(self) = run_of(tree, 0, &(rgm_window_plan){5}, 100);
    double counts[2] = {0};
    for (int i = 0; i < 40000; i++) {
        RGM_OWNED(rgm_graph) graph = sample_run(&self);
        bool joined = false;
        for (uint64_t edge = 0; edge < graph->edges; edge++) {
            joined |= graph->ends[2 * edge] * graph->ends[2 * edge + 1] == 2;
        }
        counts[joined]++;
    }
    ck_assert_double_gt(chi_square_p(counts, (double[]){0.6, 0.4}, 2), TEST_LEVEL);
}

static rgm_graph *giant_of(const char *spec)
{
    RGM_OWNED(rgm_graph) graph = sample_of(spec);
    rgm_graph *giant;
    OK(rgm_graph_largest_component(context, graph, &giant));
    return giant;
}

static double acceptance_of(const run *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_mixing mixing;
    uint64_t components;
    uint64_t largest;
    OK(rgm_walker_sample(context, self->walker, self->trials, &mixing, &graph));
    OK(rgm_components(context, graph, &components, &largest, NULL));
    REQUIRE(components == 1);
    return mixing.accepted / (double)self->trials;
}

static const struct {
    const char *spec;
    uint32_t flags;
    bool has_islets;
} planned[] = {
    {"regular n=400 d=3"},
    {"barabasi-albert n=400 m=2"},
    {"gnm n=1000 m=1500", 0, true},
    {"chung-lu weights=powerlaw:2000,2.3,1", 0, true},
    {"gnm n=1000 m=1500 directed", 0, true},
    {"gnm n=150 m=3000 directed", RGM_KEEP_MUTUAL},
};

/* With too small an islet, a quarter of the windows or more would be lost. */
TEST_EACH(planned_windows_lose_few_moves, RGM_COUNT_OF(planned))
{
    RGM_OWNED(rgm_graph) graph = giant_of(planned[_i].spec);
    RUN(windowed) = run_of(graph, planned[_i].flags, NULL, 300 * graph->edges);
    RUN(checked) = run_of(graph, planned[_i].flags, &(rgm_window_plan){0}, 50 * graph->edges);
    rgm_window_plan plan = windowed.chain->windows;
    ck_assert(plan.length > 0 && (plan.islets.ends > 0) == planned[_i].has_islets);
    ck_assert_double_gt(acceptance_of(&windowed), 0.85 * acceptance_of(&checked));

    RGM_OWNED(rgm_graph) other = sample_run(&checked);
    RUN(from_other) = run_of(other, planned[_i].flags, NULL, 1);
    ck_assert_mem_eq(&from_other.chain->windows, &plan, sizeof plan);
}

TEST_EACH(a_graph_that_splits_everywhere_has_no_windows, 2)
{
    RGM_OWNED(rgm_graph) graph = sample_of(_i ? "tree n=1000" : "watts-strogatz n=1000 k=2 p=0");
    RUN(self) = run_of(graph, 0, NULL, 1);
    ck_assert_uint_eq(self.chain->windows.length, 0);
}

/* Of the swaps of two edges of a ring that do not touch, one cuts it in two and one does not. */
TEST_EACH(half_of_the_swaps_keep_a_ring_or_a_path_whole, 2)
{
    RGM_OWNED(rgm_graph) ring = sample_of("watts-strogatz n=300 k=2 p=0");
    RGM_OWNED(rgm_graph) graph = make_graph(300, 0, ring->ends, ring->edges - (uint64_t)_i);
    RUN(self) = run_of(graph, 0, NULL, 40000);
    double m = (double)graph->edges;
    double apart = m * (m - 1) - 2 * (m - _i);
    ck_assert_double_eq_tol(acceptance_of(&self), apart / (2 * m * m),
                            TEST_LEVEL_SD * 0.5 / sqrt(40000));
}

/* Every window cuts leaves off this graph. */
TEST(a_wrong_plan_does_not_stop_the_chain)
{
    RGM_OWNED(rgm_graph) graph = giant_of("gnm n=2000 m=2400");
    RUN(windowed) = run_of(graph, 0, &(rgm_window_plan){graph->edges}, 20 * graph->edges);
    RUN(checked) = run_of(graph, 0, &(rgm_window_plan){0}, 20 * graph->edges);
    ck_assert_double_eq_tol(acceptance_of(&windowed), acceptance_of(&checked), 0.03);
}

TEST_EACH(islets_are_the_small_components, 2)
{
    enum {
        NODES = 600
    };
    RGM_OWNED(rgm_graph) graph =
        sample_of(_i ? "regular n=600 d=1 directed" : "gnm n=600 m=330 directed");
    RGM_POOL(pool);
    rgm_degrees degrees;
    rgm_neighbors neighbors;
    rgm_node labels[NODES];
    OK(rgm_components(context, graph, &(uint64_t){0}, &(uint64_t){0}, labels));
    OK(rgm_degrees_count(context, &pool, NODES, graph->ends, graph->edges, true, &degrees));
    rgm_neighbors_new(context, &pool, &degrees, &neighbors);
    OK(rgm_neighbors_fill(context, &neighbors, graph->ends));
    uint64_t ends[NODES] = {0};
    uint64_t largest[NODES] = {0};
    for (rgm_node node = 0; node < NODES; node++) {
        ends[labels[node]] += rgm_total_degree(&degrees, node);
        largest[labels[node]] = rgm_max(largest[labels[node]], rgm_total_degree(&degrees, node));
    }
    for (uint32_t i = 0; i < 40 * 8; i++) {
        rgm_islet_bounds bounds = {i / 8 * (i < 300 ? 1 : 20), i % 8};
        for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * graph->edges; edge += 2) {
            rgm_node label = labels[edge[0]];
            REQUIRE(rgm_neighbors_on_islet(&neighbors, edge[0], edge[1], bounds) ==
                    (ends[label] < bounds.ends && largest[label] < bounds.degree));
        }
    }
}
