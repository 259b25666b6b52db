/* Rewiring of graphs of ordinary size, through the public calls. */
#include "graph/adjacency.h"
#include "model/kernels/fixed_degrees.h"
#include "rewire/chain/edge_set.h"
#include "rewire/classes.h"

#include <math.h>
#include <string.h>

static rgm_result *report_of(const rgm_graph *graph, uint32_t flags, uint64_t trials)
{
    RGM_OWNED(rgm_model) by_default = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) rewired = NULL;
    rgm_result *report;
    OK(rgm_model_rewiring(context, graph, flags, &by_default));
    OK(rgm_model_with_trials(context, by_default, trials, &model));
    OK(rgm_model_sample_report(context, model, &rewired, &report));
    assert_same_degrees(graph, rewired);
    return report;
}

static double reported(const rgm_graph *graph, uint32_t flags, uint64_t trials, const char *name)
{
    RGM_OWNED(rgm_result) report = report_of(graph, flags, trials);
    return rgm_result_real(report, NULL, name, 0);
}

static bool same_edges(const rgm_graph *a, const rgm_graph *b)
{
    return a->edges == b->edges && memcmp(a->ends, b->ends, a->edges * RGM_EDGE_BYTES) == 0;
}

TEST_EACH(a_graph_with_no_move_is_unchanged, 8)
{
    const rgm_node star[] = {2, 3, 2, 1, 2, 4, 2, 0};
    const uint64_t edges[] = {0, 1, 2, 4};
    RGM_OWNED(rgm_graph) graph = make_graph(5, _i % 2 ? RGM_DIRECTED : 0, star, edges[_i / 2]);
    RGM_OWNED(rgm_graph) rewired = NULL;
    OK(rgm_graph_rewire(context, graph, _i % 2 ? 0 : UINT64_MAX, RGM_KEEP_TRIADS, &rewired));
    ck_assert(same_edges(graph, rewired));
    assert_same_degrees(graph, rewired);
    ck_assert(reported(graph, 0, 0, "mixed") == 1);
}

TEST(a_ring_keeps_almost_no_edge)
{
    RGM_OWNED(rgm_graph) ring = sample_of("watts-strogatz n=10000 k=2 p=0");
    RGM_OWNED(rgm_graph) rewired = NULL;
    OK(rgm_graph_rewire(context, ring, 0, 0, &rewired));
    assert_same_degrees(ring, rewired);
    int in_place = 0;
    for (uint64_t i = 0; i < rewired->edges; i++) {
        int gap = abs((int)rewired->ends[2 * i] - (int)rewired->ends[2 * i + 1]);
        in_place += gap == 1 || gap == 9999;
    }
    ck_assert_int_le(in_place, 14); /* Poisson, with mean 2. */
}

/* A ring in which each node cites the next two, with some arcs returned and some moved. */
static rgm_graph *reciprocal_graph(rgm_node n)
{
    RGM_EDGE_LIST(edges);
    for (rgm_node u = 0; u < n; u++) {
        OK(rgm_edge_list_add(context, &edges, u, (u + 1) % n));
        OK(rgm_edge_list_add(context, &edges, u, u % 5 ? (u + 7 + u * u % 13) % n : (u + 2) % n));
        OK(u % 3 ? RGM_OK : rgm_edge_list_add(context, &edges, (u + 1) % n, u));
    }
    return make_graph(n, RGM_DIRECTED, edges.ends, edges.count);
}

static void assert_same_census(const rgm_graph *graph, const rgm_graph *rewired)
{
    RGM_OWNED(rgm_result) before = NULL;
    RGM_OWNED(rgm_result) after = NULL;
    OK(rgm_motif_census(context, graph, 3, NULL, &before));
    OK(rgm_motif_census(context, rewired, 3, NULL, &after));
    ck_assert_uint_gt(rgm_result_row_count(before, "motifs"), 1);
    for (size_t row = 0; row < rgm_result_row_count(before, "motifs"); row++) {
        ck_assert(rgm_result_real(before, "motifs", "observed", row) ==
                  rgm_result_real(after, "motifs", "observed", row));
    }
}

static void assert_same_neighbor_counts(const rgm_graph *graph, const rgm_graph *rewired)
{
    const rgm_adjacency *before;
    const rgm_adjacency *after;
    OK(rgm_graph_simple(context, graph, RGM_ALL, &before));
    OK(rgm_graph_simple(context, rewired, RGM_ALL, &after));
    ck_assert_mem_eq(before->offsets, after->offsets, (graph->n + 1) * sizeof(uint64_t));
}

/* Every set of flags, on matrices, tables and complements. */
TEST_EACH(rewiring_keeps_what_it_is_asked_to, 6 * 6)
{
    static const char *const specs[] = {"barabasi-albert n=100 m=2", "barabasi-albert n=2000 m=1",
                                        "gnp n=20 p=0.7", "gnp n=14 p=0.7 directed"};
    static const uint32_t kept[] = {0, RGM_KEEP_MUTUAL, RGM_KEEP_TRIADS};
    uint32_t flags = kept[_i % 3] | (_i / 3 % 2 ? RGM_KEEP_CONNECTED : 0);
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) rewired = NULL;
    graph = _i / 6 < 4 ? sample_of(specs[_i / 6]) : reciprocal_graph(_i / 6 == 4 ? 60 : 2000);
    OK(rgm_graph_rewire(context, graph, 20000, flags, &rewired));
    assert_same_degrees(graph, rewired);
    if (flags & (RGM_KEEP_MUTUAL | RGM_KEEP_TRIADS)) {
        assert_same_neighbor_counts(graph, rewired);
    }
    if (flags & RGM_KEEP_TRIADS) {
        assert_same_census(graph, rewired);
    }
    uint64_t components;
    uint64_t largest;
    OK(rgm_components(context, rewired, &components, &largest, NULL));
    ck_assert(components == 1 || !(flags & RGM_KEEP_CONNECTED));
    /* The census of a dense directed graph leaves hardly a move, and the report must say so. */
    RGM_OWNED(rgm_result) report = report_of(graph, flags, 20000);
    ck_assert(rgm_result_real(report, NULL, "overlap", 0) < 1 ||
              (flags & RGM_KEEP_TRIADS && rgm_result_real(report, NULL, "mixed", 0) == 0));
}

/* Enough isolated nodes turn rows of bits into rows of neighbours, and a matrix into a table. */
TEST_EACH(isolated_nodes_do_not_change_a_run, 3 * 4)
{
    static const uint32_t kept[] = {0, RGM_KEEP_MUTUAL, RGM_KEEP_TRIADS};
    uint32_t flags = kept[_i / 4];
    static const char *const specs[] = {"watts-strogatz n=300 k=4 p=0.3", "gnm n=12 m=20",
                                        "gnm n=12 m=30 directed"};
    RGM_OWNED(rgm_graph) graph = _i % 4 < 3 ? sample_of(specs[_i % 4]) : reciprocal_graph(60);
    RGM_OWNED(rgm_graph) padded = make_graph(20000, graph->directed, graph->ends, graph->edges);
    RGM_OWNED(rgm_context) one = rgm_context_new(3);
    RGM_OWNED(rgm_context) other = rgm_context_new(3);
    RGM_OWNED(rgm_graph) rewired = NULL;
    RGM_OWNED(rgm_graph) rewired_padded = NULL;
    OK(rgm_graph_rewire(one, graph, 200000, flags, &rewired));
    OK(rgm_graph_rewire(other, padded, 200000, flags, &rewired_padded));
    ck_assert(same_edges(rewired, rewired_padded) && !same_edges(graph, rewired));
    if (flags & RGM_KEEP_TRIADS) {
        assert_same_census(graph, rewired);
    }
}

TEST(names_are_kept_and_loops_and_repeats_are_left_out)
{
    const char *const names[] = {"a", "b", "c", "d"};
    const rgm_node ends[] = {0, 1, 1, 0, 2, 2, 2, 3};
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) rewired = NULL;
    RGM_OWNED(rgm_graph) simple = GRAPH(4, 0, 0, 1, 2, 3);
    OK(rgm_graph_new_named(context, 4, ends, 4, names, 0, &graph));
    OK(rgm_graph_rewire(context, graph, 0, 0, &rewired));
    assert_same_degrees(simple, rewired);
    ck_assert_str_eq(rgm_graph_node_name(rewired, 3), "d");
}

TEST_EACH(the_default_length_depends_only_on_what_is_kept, 2)
{
    uint32_t flags = _i ? RGM_KEEP_MUTUAL : 0;
    RGM_OWNED(rgm_graph) graph = reciprocal_graph(300);
    RGM_OWNED(rgm_graph) other = NULL;
    OK(rgm_graph_rewire(context, graph, 0, flags, &other));
    ck_assert(reported(graph, flags, 0, "trials") == reported(other, flags, 0, "trials"));
}

/* A hub that joins all others leaves two edges in 5,000 free to move. */
TEST(forced_edges_do_not_slow_the_chain)
{
    RGM_EDGE_LIST(edges);
    for (rgm_node leaf = 1; leaf <= 5000; leaf++) {
        OK(rgm_edge_list_add(context, &edges, 0, leaf));
    }
    OK(rgm_edge_list_append(context, &edges, (rgm_node[]){1, 2, 3, 4}, 2));
    RGM_OWNED(rgm_graph) graph = make_graph(5001, 0, edges.ends, edges.count);
    ck_assert_double_gt(reported(graph, 0, 0, "acceptance_rate"), 0.3);
    ck_assert(reported(graph, 0, 0, "mixed") == 1);
}

TEST(a_run_that_is_too_short_or_stuck_says_so)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=2000 m=3");
    ck_assert(reported(graph, 0, 0, "mixed") == 1);
    ck_assert_double_ge(reported(graph, 0, 0, "trials_per_edge"), 10);
    RGM_OWNED(rgm_result) report = report_of(graph, 0, graph->edges);
    ck_assert(rgm_result_real(report, NULL, "mixed", 0) == 0);
    ck_assert_double_eq_tol(rgm_result_real(report, NULL, "overlap", 0), exp(-2), 0.05);
    ck_assert_ptr_nonnull(strstr(rgm_result_note(report, 0), "did not mix"));

    /* The ring mixes at once, but no short path of moves takes the clique apart. */
    RGM_EDGE_LIST(edges);
    for (rgm_node u = 0; u < 300; u++) {
        OK(rgm_edge_list_add(context, &edges, 8 + u, 8 + (u + 1) % 300));
        OK(u < 64 && u / 8 < u % 8 ? rgm_edge_list_add(context, &edges, u / 8, u % 8) : RGM_OK);
    }
    RGM_OWNED(rgm_graph) clique = make_graph(308, 0, edges.ends, edges.count);
    ck_assert(reported(clique, RGM_KEEP_TRIADS, 0, "mixed") == 0);
}

TEST_EACH(a_seed_fixes_the_graph_on_every_instruction_set, 2)
{
    RGM_OWNED(rgm_graph) graph = reciprocal_graph(_i ? 3000 : 100);
    RGM_OWNED(rgm_graph) first = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    RGM_OWNED(rgm_context) reporting = rgm_context_new(7);
    OK(rgm_model_rewiring(context, graph, RGM_KEEP_MUTUAL, &model));
    OK(rgm_model_sample_report(reporting, model, &first, &report));
    for (rgm_isa isa = 0; isa <= context->isa; isa++) {
        RGM_OWNED(rgm_context) seeded = rgm_context_new(7);
        RGM_OWNED(rgm_graph) again = NULL;
        seeded->isa = isa;
        OK(rgm_graph_rewire(seeded, graph, 0, RGM_KEEP_MUTUAL, &again));
        ck_assert(same_edges(first, again));
    }
}

static bool holds(const rgm_model *model, const rgm_graph *graph)
{
    bool answer;
    OK(rgm_model_chain_holds(context, model, graph, &answer));
    return answer;
}

TEST(a_model_knows_its_own_graphs)
{
    RGM_OWNED(rgm_graph) ring = sample_of("watts-strogatz n=30 k=4 p=0");
    RGM_OWNED(rgm_graph) regular = sample_of("regular n=30 d=4");
    RGM_OWNED(rgm_graph) uneven = sample_of("gnm n=30 m=60");
    RGM_OWNED(rgm_model) by_spec = model_of("regular n=30 d=4");
    RGM_OWNED(rgm_model) stubs = model_of("configuration degrees=2,2 loops multi");
    RGM_OWNED(rgm_model) degrees = NULL;
    RGM_OWNED(rgm_model) triads = NULL;
    OK(rgm_model_rewiring(context, ring, 0, &degrees));
    OK(rgm_model_rewiring(context, ring, RGM_KEEP_TRIADS, &triads));
    ck_assert(holds(by_spec, ring) && holds(degrees, regular) && holds(triads, ring));
    ck_assert(!holds(by_spec, uneven) && !holds(triads, regular) && !holds(stubs, ring));
    uint64_t trials;
    ck_assert(rgm_model_is_chain(by_spec, &trials) && !rgm_model_is_chain(stubs, &trials));
}

static int cancel_later(void *calls, const char *stage, double fraction)
{
    REQUIRE(stage && fraction >= 0 && fraction <= 1);
    return ++*(int *)calls > 2;
}

TEST(rewiring_checks_its_arguments_and_can_be_cancelled)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(4, 0, 0, 1, 2, 3);
    RGM_OWNED(rgm_model) gnp = model_of("gnp n=5 p=0.5");
    rgm_graph *out;
    rgm_model *model;
    FAILS(rgm_graph_rewire(context, NULL, 0, 0, &out), RGM_ERROR_ARGUMENT, "graph is NULL");
    FAILS(rgm_graph_rewire(context, graph, 0, RGM_MULTI, &out), RGM_ERROR_ARGUMENT, "multi");
    FAILS(rgm_graph_rewire(context, graph, 0, RGM_DIRECTED, &out), RGM_ERROR_ARGUMENT,
          "undirected");
    FAILS(rgm_graph_rewire(context, graph, 0, RGM_KEEP_CONNECTED, &out), RGM_ERROR_DATA,
          "2 components");
    FAILS(rgm_model_with_trials(context, gnp, 5, &model), RGM_ERROR_ARGUMENT, "runs no chain");
    FAILS(rgm_model_sample_report(context, gnp, &out, NULL), RGM_ERROR_ARGUMENT, "report is NULL");
    int calls = 0;
    OK(rgm_context_set_progress(context, cancel_later, &calls));
    FAILS(rgm_graph_rewire(context, graph, UINT64_MAX, 0, &out), RGM_ERROR_CANCELLED, "");
    ck_assert_ptr_null(out);
}

/* With a third of its buckets, many buckets overflow. */
TEST_EACH(a_crowded_table_equals_a_matrix, 2)
{
    enum {
        SIDE = 40,
        CAPACITY = 100
    };
    RGM_POOL(pool);
    rgm_edge_set set;
    OK(rgm_edge_set_new(context, &pool, 1 << 12, 3 * CAPACITY, _i, &set));
    set.buckets = CAPACITY / 2;
    OK(rgm_edge_set_fill(context, &set, NULL, 0));
    bool present[SIDE][SIDE] = {0};
    for (int step = 0, count = 0; step < 200000; step++) {
        rgm_node u = (rgm_node)rgm_random_below(&context->stream, SIDE);
        rgm_node v = (rgm_node)(u + 1 + rgm_random_below(&context->stream, SIDE - 1)) % SIDE;
        bool *cell = _i || u < v ? &present[u][v] : &present[v][u];
        REQUIRE(rgm_edge_set_has(&set, u, v) == *cell);
        if (*cell || count < 3 * CAPACITY) {
            *cell = !*cell;
            count += *cell ? 1 : -1;
            rgm_edge_set_put(&set, u, v, *cell);
        }
    }
}

/* A key holds only part of an edge. These nodes differ in one bit, or are the last ones. */
TEST_EACH(a_table_tells_every_edge_apart, 2 * 4)
{
    static const uint64_t sizes[] = {2000, 65536, 65537, 3000000};
    uint64_t n = sizes[_i / 2];
    rgm_node nodes[64] = {0, (rgm_node)n - 1, (rgm_node)n - 2};
    size_t count = 3;
    for (rgm_node bit = 1; bit < n; bit *= 2) {
        nodes[count++] = bit;
    }
    RGM_POOL(pool);
    rgm_edge_set set;
    OK(rgm_edge_set_new(context, &pool, n, 1, _i % 2, &set));
    OK(rgm_edge_set_fill(context, &set, NULL, 0));
    for (size_t edge = 0; edge < count * count; edge++) {
        rgm_node u = nodes[edge / count];
        rgm_node v = nodes[edge % count];
        if (u == v) {
            continue;
        }
        rgm_edge_set_put(&set, u, v, true);
        for (size_t other = 0; other < count * count; other++) {
            rgm_node x = nodes[other / count];
            rgm_node y = nodes[other % count];
            bool is_same = (x == u && y == v) || (!set.directed && x == v && y == u);
            REQUIRE(x == y || rgm_edge_set_has(&set, x, y) == is_same);
        }
        rgm_edge_set_put(&set, u, v, false);
    }
}
