/* Connected trees and rings, which are drawn exactly, and what replaces searches elsewhere. */
#include "rewire/constraints/guard.h"

/* After the library's headers, whose parameters would shadow the suite's context. */
#include "rewire/classes.h"

enum {
    ARCS = RGM_DIRECTED
};

static const struct {
    unsigned n;
    uint32_t flags;
    size_t graphs;
    size_t edges;
    rgm_node ends[20];
} examples[] = {
    {6, 0, 12, 5, {5, 1, 5, 2, 5, 3, 1, 4, 2, 0}},
    {6, 0, 24, 5, {0, 1, 1, 2, 2, 3, 3, 4, 4, 5}},
    {6, 0, 60, 6, {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0}},
    {5, ARCS, 6, 4, {4, 1, 1, 2, 2, 3, 3, 0}},
    {5, ARCS | RGM_KEEP_TRIADS, 6, 4, {2, 0, 2, 1, 0, 3, 1, 4}},
    {5, ARCS, 3, 4, {0, 2, 1, 2, 2, 3, 4, 3}},
    {5, ARCS, 2, 4, {0, 1, 2, 1, 2, 3, 4, 3}},
    {5, ARCS, 24, 5, {0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
    {5, ARCS | RGM_KEEP_MUTUAL, 6, 8, {0, 1, 1, 0, 1, 2, 2, 1, 2, 3, 3, 2, 3, 4, 4, 3}},
};

TEST_EACH(trees_and_rings_are_exact_whatever_the_trials, RGM_COUNT_OF(examples))
{
    uint32_t flags = examples[_i].flags | RGM_KEEP_CONNECTED;
    RGM_OWNED(rgm_graph)
    graph = make_graph(examples[_i].n, flags & ARCS, examples[_i].ends, examples[_i].edges);
    RGM_OWNED(graph_law) law = law_of_class(graph, flags);
    ck_assert_uint_eq(graph_law_size(law), examples[_i].graphs);
    RGM_OWNED(rgm_model) by_default = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_rewiring(context, graph, flags, &by_default));
    OK(rgm_model_with_trials(context, by_default, 1, &model));
    assert_model_follows(law, model, examples[_i].graphs < 4 ? 20000 : 6000);
}

static bool is_tree(const rgm_node *ends, size_t edges)
{
    uint32_t reached = 1;
    for (size_t step = 0; step < edges * edges; step++) {
        uint32_t both = 1U << ends[step % edges * 2] | 1U << ends[step % edges * 2 + 1];
        reached |= reached & both ? both : 0;
    }
    return reached + 1 == 2U << edges;
}

/* Every order of the targets from arc `first` on. Each tree is met equally often. */
static void add_trees(graph_law *law, rgm_node *ends, size_t edges, size_t first)
{
    if (first == edges && is_tree(ends, edges)) {
        graph_law_add(law, ends, edges, 1);
    }
    for (size_t other = first; other < edges; other++) {
        rgm_exchange_words(ends, 2 * first + 1, 2 * other + 1);
        add_trees(law, ends, edges, first + 1);
        rgm_exchange_words(ends, 2 * first + 1, 2 * other + 1);
    }
}

/* The last leaf is a sink or a source. One tree has no other kind of leaf, one has a node with
 * several arcs each way, and one is a single arc from pointing outward. */
TEST_EACH(trees_with_arcs_both_ways_are_exact, 5)
{
    static const rgm_node trees[][14] = {{0, 1, 1, 2, 3, 2, 3, 4, 4, 5, 4, 6, 6, 7},
                                         {0, 1, 1, 2, 3, 2, 3, 4, 4, 5, 6, 4, 7, 6},
                                         {0, 1, 2, 1, 2, 3, 4, 3, 3, 5, 6, 5, 7, 6},
                                         {0, 3, 1, 3, 3, 2, 3, 4, 3, 5, 6, 5, 4, 7},
                                         {0, 1, 1, 2, 1, 3, 3, 4, 3, 5, 6, 5, 2, 7}};
    rgm_node ends[14];
    memcpy(ends, trees[_i], sizeof ends);
    RGM_OWNED(graph_law) law = graph_law_new(true);
    add_trees(law, ends, 7, 0);
    RGM_OWNED(rgm_graph) graph = make_graph(8, ARCS, ends, 7);
    RGM_OWNED(rgm_model) by_default = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_rewiring(context, graph, RGM_KEEP_CONNECTED, &by_default));
    OK(rgm_model_with_trials(context, by_default, 1, &model));
    assert_model_follows(law, model, 50000);
}

TEST_EACH(large_trees_and_rings_stay_connected_with_their_degrees, 3)
{
    static const char *const specs[] = {"tree n=100000", "watts-strogatz n=100000 k=2 p=0",
                                        "price n=100000 c=1 a=1"};
    RGM_OWNED(rgm_graph) sampled = sample_of(specs[_i]);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_simplify(context, sampled, &graph));
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) rewired = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    OK(rgm_model_rewiring(context, graph, RGM_KEEP_CONNECTED, &model));
    OK(rgm_model_sample_report(context, model, &rewired, &report));
    ck_assert_str_eq(rgm_result_text(report, NULL, "method", 0), "exact");
    assert_same_degrees(graph, rewired);
    uint64_t components;
    OK(rgm_components(context, rewired, &components, &(uint64_t){0}, NULL));
    ck_assert_uint_eq(components, 1);
}

/* Two long paths lead into node 0 and two lead out, so their lengths are a uniform composition. */
TEST(the_legs_of_a_directed_spider_have_uniform_lengths)
{
    enum {
        LEG = 100,
        INNER = 4 * (LEG - 1),
        SAMPLES = 4000,
        BINS = 12
    };
    rgm_node ends[8 * LEG];
    for (rgm_node node = 1; node <= 4 * LEG; node++) {
        ends[2 * node - 2 + node % 2] = node;
        ends[2 * node - 1 - node % 2] = node > 4 ? node - 4 : 0;
    }
    RGM_OWNED(rgm_graph) graph = make_graph(4 * LEG + 1, ARCS, ends, 4 * LEG);
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_rewiring(context, graph, RGM_KEEP_CONNECTED, &model));
    double counts[BINS] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        RGM_OWNED(rgm_graph) sample = NULL;
        OK(rgm_model_sample(context, model, &sample));
        rgm_node next[4 * LEG + 1];
        for (size_t arc = 0; arc < 4 * LEG; arc++) {
            next[sample->ends[2 * arc]] = sample->ends[2 * arc + 1];
        }
        size_t inner = 0;
        for (rgm_node node = next[4 * LEG]; node != 0; node = next[node]) {
            inner++;
        }
        counts[inner * BINS / (INNER + 1)]++;
    }
    double chances[BINS] = {0};
    for (size_t inner = 0; inner <= INNER; inner++) {
        double rest = (double)(INNER - inner);
        chances[inner * BINS / (INNER + 1)] +=
            3 * (rest + 1) * (rest + 2) / ((INNER + 1.0) * (INNER + 2) * (INNER + 3));
    }
    ck_assert_double_gt(chi_square_p(counts, chances, BINS), TEST_LEVEL);
}

/* A path or a random tree, with two more edges. The length is no whole number of batches. */
TEST_EACH(contraction_gives_the_run_that_searches_give, 2)
{
    enum {
        NODES = 2100
    };
    static rgm_node ends[2 * (NODES + 1)] = {3, 1500, 700, 2000};
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    for (rgm_node node = 1; node < NODES; node++) {
        ends[2 * node + 2] = node;
        ends[2 * node + 3] = _i ? (rgm_node)rgm_random_below(&stream, node) : node - 1;
    }
    RGM_OWNED(rgm_graph) graph = make_graph(NODES, 0, ends, NODES + 1);
    RGM_OWNED(rgm_chain) chain = NULL;
    RGM_OWNED(rgm_walker) walker = NULL;
    RGM_OWNED(rgm_graph) by_contraction = NULL;
    RGM_OWNED(rgm_graph) by_searches = NULL;
    rgm_mixing mixing;
    OK(rgm_chain_new(context, graph, RGM_KEEP_CONNECTED, &chain));
    OK(rgm_walker_new(context, chain, &walker));
    REQUIRE(chain->contracts);
    OK(rgm_context_set_seed(context, 1));
    OK(rgm_walker_sample(context, walker, 10001, &mixing, &by_contraction));
    ck_assert(mixing.accepted > 3000 && mixing.accepted < 9000);
    chain->contracts = false;
    OK(rgm_context_set_seed(context, 1));
    OK(rgm_walker_sample(context, walker, 10001, NULL, &by_searches));
    ck_assert_mem_eq(by_contraction->ends, by_searches->ends, by_searches->edges * RGM_EDGE_BYTES);
}

static rgm_graph *walk_far(void *walker)
{
    rgm_graph *graph;
    /* Mutual pairs move only by excursions in so small a graph. */
    uint64_t trials = ((rgm_walker *)walker)->chain->pairs > 0 ? 400 : 100;
    OK(rgm_walker_sample(context, walker, trials, NULL, &graph));
    return graph;
}

/* A tree with arcs both ways, a path with a chord, a 3-cycle with tails, and a tree with a mutual
 * pair. Graphs this small are not contracted unless the test asks for it. */
TEST_EACH(contracted_trials_on_arcs_are_uniform, 4)
{
    static const rgm_node ends[][10] = {{0, 1, 1, 2, 2, 3, 4, 2},
                                        {0, 1, 1, 2, 2, 3, 3, 4, 1, 3},
                                        {0, 1, 1, 2, 2, 0, 3, 0, 1, 4},
                                        {0, 1, 1, 0, 1, 2, 2, 3, 3, 4}};
    uint32_t flags = ARCS | RGM_KEEP_CONNECTED | (_i == 3 ? RGM_KEEP_MUTUAL : 0);
    RGM_OWNED(rgm_graph) graph = make_graph(5, ARCS, ends[_i], _i ? 5 : 4);
    RGM_OWNED(graph_law) law = law_of_class(graph, flags);
    RGM_OWNED(rgm_chain) chain = NULL;
    RGM_OWNED(rgm_walker) walker = NULL;
    OK(rgm_chain_new(context, graph, flags, &chain));
    chain->tree.kind = RGM_NO_TREE;
    chain->contracts = true;
    OK(rgm_walker_new(context, chain, &walker));
    assert_sampler_follows(law, walk_far, walker, graph_law_size(law) < 4 ? 20000 : 8000);
}

/* A path whose arcs point either way, with three chords that each close a 3-cycle, or with mutual
 * pairs in their place. */
TEST_EACH(large_directed_near_trees_mix_and_stay_connected, 2)
{
    enum {
        NODES = 2100,
        CHORDS = 3,
        EDGES = NODES - 1 + CHORDS
    };
    static rgm_node ends[2 * EDGES];
    for (rgm_node node = 1; node < NODES; node++) {
        bool is_reversed = node % 35 > 30;
        ends[2 * node - 2 + is_reversed] = node - 1;
        ends[2 * node - 1 - is_reversed] = node;
    }
    for (rgm_node chord = 0; chord < CHORDS; chord++) {
        ends[2 * (NODES - 1 + chord)] = 35 * chord + (_i ? 1 : 2);
        ends[2 * (NODES - 1 + chord) + 1] = 35 * chord;
    }
    RGM_OWNED(rgm_graph) graph = make_graph(NODES, ARCS, ends, EDGES);
    RGM_OWNED(rgm_chain) chain = NULL;
    RGM_OWNED(rgm_walker) walker = NULL;
    RGM_OWNED(rgm_graph) rewired = NULL;
    rgm_mixing mixing;
    OK(rgm_chain_new(context, graph, RGM_KEEP_CONNECTED | (_i ? RGM_KEEP_MUTUAL : 0), &chain));
    REQUIRE(chain->contracts);
    OK(rgm_walker_new(context, chain, &walker));
    OK(rgm_walker_sample(context, walker, 40 * EDGES, &mixing, &rewired));
    ck_assert(rgm_chain_mixed(chain, 40 * EDGES, &mixing, 1));
    assert_same_degrees(graph, rewired);
    uint64_t components;
    OK(rgm_components(context, rewired, &components, &(uint64_t){0}, NULL));
    ck_assert_uint_eq(components, 1);
}

/* Twelve hubs share 400 other nodes, and so have many triangles, of every class if directed. The
 * nodes are numbered far apart, so that the triangles are found by rows and not by a matrix. */
static rgm_graph *graph_with_hubs(uint32_t flags)
{
    enum {
        HUBS = 12,
        NODES = 412,
        APART = 20
    };
    static rgm_node ends[4 * HUBS * NODES];
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    size_t count = 0;
    for (rgm_node u = 0; u < NODES; u++) {
        for (rgm_node v = flags ? 0 : u; v < NODES; v++) {
            const double chances[] = {0.001, flags ? 0.08 : 0.16, 0.3};
            if (u != v && rgm_random_unit(&stream) < chances[(u < HUBS) + (v < HUBS)]) {
                ends[count++] = APART * u;
                ends[count++] = APART * v;
            }
        }
    }
    return make_graph((uint64_t)APART * NODES, flags, ends, count / 2);
}

TEST_EACH(counts_for_hubs_give_the_run_that_searches_give, 2)
{
    RGM_OWNED(rgm_graph) graph = graph_with_hubs(_i ? ARCS : 0);
    RGM_OWNED(rgm_chain) chain = NULL;
    RGM_OWNED(rgm_walker) walker = NULL;
    RGM_OWNED(rgm_graph) by_counts = NULL;
    RGM_OWNED(rgm_graph) by_searches = NULL;
    rgm_mixing mixing;
    OK(rgm_chain_new(context, graph, RGM_KEEP_TRIADS, &chain));
    OK(rgm_walker_new(context, chain, &walker));
    ck_assert_uint_ge(walker->guard->triangles.hubs.count, 10);
    OK(rgm_context_set_seed(context, 1));
    OK(rgm_walker_sample(context, walker, 100000, &mixing, &by_counts));
    ck_assert_double_gt(mixing.accepted, 500);
    walker->guard->triangles.hubs = (rgm_hub_pairs){.least_degree = UINT64_MAX};
    OK(rgm_context_set_seed(context, 1));
    OK(rgm_walker_sample(context, walker, 100000, NULL, &by_searches));
    ck_assert_mem_eq(by_counts->ends, by_searches->ends, graph->edges * RGM_EDGE_BYTES);
}
