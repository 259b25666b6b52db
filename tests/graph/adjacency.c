/* Adjacency against a comparison sort of the arcs. */
#include "graph/adjacency.h"
#include "support/callbacks.h"
#include "support/suite.h"

#include <pthread.h>
#include <string.h>

static int compare_arcs(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void assert_rows(const rgm_graph *graph, uint32_t direction, bool simple,
                        const uint64_t *offsets, const rgm_node *neighbors)
{
    uint64_t *arcs = malloc((2 * graph->edges + 1) * sizeof *arcs);
    size_t count = 0;
    for (uint64_t end = 0; end < 2 * graph->edges; end++) {
        bool wanted = !graph->directed || direction == RGM_ALL || end % 2 == direction;
        if (wanted && !(simple && graph->ends[end] == graph->ends[end ^ 1])) {
            arcs[count++] = (uint64_t)graph->ends[end] << 32 | graph->ends[end ^ 1];
        }
    }
    qsort(arcs, count, sizeof *arcs, compare_arcs);
    uint64_t at = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(simple && i > 0 && arcs[i] == arcs[i - 1])) {
            REQUIRE(offsets[arcs[i] >> 32] <= at && at < offsets[(arcs[i] >> 32) + 1]);
            REQUIRE(neighbors[at++] == (rgm_node)arcs[i]);
        }
    }
    REQUIRE(offsets[0] == 0 && offsets[graph->n] == at);
    for (uint64_t node = 0; node < graph->n; node++) {
        REQUIRE(offsets[node] <= offsets[node + 1]);
    }
    free(arcs);
}

static void assert_adjacency(uint64_t n, const rgm_node *ends, uint64_t edges)
{
    RGM_OWNED(rgm_graph) graph = make_graph(n, RGM_DIRECTED, ends, edges);
    for (uint32_t direction = 0; direction < RGM_DIRECTION_COUNT; direction++) {
        const uint64_t *offsets;
        const rgm_node *neighbors;
        OK(rgm_graph_adjacency(context, graph, direction, &offsets, &neighbors));
        assert_rows(graph, direction, false, offsets, neighbors);
        const rgm_adjacency *simple;
        OK(rgm_graph_simple(context, graph, direction, &simple));
        assert_rows(graph, direction, true, simple->offsets, simple->neighbors);
    }
}

TEST(every_short_edge_array_gives_sorted_rows)
{
    for (uint64_t edges = 0, arrays = 1; edges <= 4; edges++, arrays *= 9) {
        for (uint64_t code = 0; code < arrays; code++) {
            rgm_node ends[8];
            for (uint64_t end = 0, rest = code; end < 2 * edges; end++, rest /= 3) {
                ends[end] = (rgm_node)(rest % 3);
            }
            assert_adjacency(3, ends, edges);
        }
    }
    assert_adjacency(0, NULL, 0);
    assert_adjacency(1, (const rgm_node[]){0, 0}, 1);
}

static const struct {
    uint64_t n, edges;
    bool hub;
} shapes[] = {{2, 50},
              {64, 100},
              {65, 3000},
              {300, 90000},
              {2049, 100},
              {5000, 9000},
              {70000, 90000, true},
              {5000000, 3000},
              {(1 << 21) + 1, 50, true}};

TEST_EACH(random_edges_give_sorted_rows, RGM_COUNT_OF(shapes))
{
    uint64_t edges = shapes[_i].edges;
    rgm_node *ends = malloc(edges * RGM_EDGE_BYTES);
    for (uint64_t end = 0; end < 2 * edges; end++) {
        bool at_hub = shapes[_i].hub && end % 2 && end % 10 != 1;
        ends[end] = (rgm_node)(at_hub ? 7 : rgm_random_below(&context->stream, shapes[_i].n));
    }
    context->isa = (rgm_isa)rgm_min(context->isa, (uint64_t)_i % RGM_ISA_COUNT);
    OK(rgm_context_set_threads(context, 3));
    assert_adjacency(shapes[_i].n, ends, edges);
    free(ends);
}

/* The places are the seams between the chunks in which order is checked. */
TEST_EACH(one_edge_out_of_order_is_noticed, 4)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=100 m=4200");
    rgm_node *pair = graph->ends + 2 * (size_t)(const int[]){0, 2047, 4095, 4198}[_i];
    assert_adjacency(graph->n, graph->ends, graph->edges);
    rgm_node swapped[] = {pair[2], pair[3], pair[0], pair[1]};
    memcpy(pair, swapped, sizeof swapped);
    assert_adjacency(graph->n, graph->ends, graph->edges);
}

TEST(a_huge_hub_has_its_leaves_in_order)
{
    const rgm_node leaves = 1200000;
    rgm_node *ends = calloc(leaves, RGM_EDGE_BYTES);
    for (uint64_t i = 0; i < leaves; i++) {
        ends[2 * i] = (rgm_node)(1 + i * 7919 % leaves);
    }
    RGM_OWNED(rgm_graph) star = make_graph(leaves + 1, 0, ends, leaves);
    free(ends);
    const rgm_adjacency *rows;
    OK(rgm_graph_simple(context, star, RGM_OUT, &rows));
    for (rgm_node leaf = 1; leaf <= leaves; leaf++) {
        REQUIRE(rgm_row(rows, 0)[leaf - 1] == leaf);
        REQUIRE(rgm_degree(rows, leaf) == 1 && rgm_row(rows, leaf)[0] == 0);
    }
}

TEST(loops_and_repeats_are_counted)
{
    for (uint32_t flags = 0; flags <= RGM_DIRECTED; flags++) {
        RGM_OWNED(rgm_graph) graph = GRAPH(4, flags, 0, 1, 1, 0, 0, 1, 2, 2, 2, 2, 1, 2);
        rgm_edge_counts counts;
        OK(rgm_count_simple_edges(context, graph, &counts));
        ck_assert_uint_eq(counts.edges, flags ? 3 : 2);
        ck_assert_uint_eq(counts.loops, 2);
        ck_assert_uint_eq(counts.repeats, flags ? 1 : 2);
    }
}

TEST(a_failed_build_leaves_the_graph_usable)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=3000 m=4");
    const uint64_t *offsets;
    const rgm_node *neighbors;
    FAILS(rgm_graph_adjacency(context, graph, 3, &offsets, &neighbors), RGM_ERROR_ARGUMENT,
          "direction is 3");
    FAILS(rgm_graph_adjacency(context, NULL, 0, &offsets, &neighbors), RGM_ERROR_ARGUMENT, "graph");
    OK(rgm_context_set_memory_limit(context, 30000));
    FAILS(rgm_graph_adjacency(context, graph, 0, &offsets, &neighbors), RGM_ERROR_MEMORY, "limit");
    OK(rgm_context_set_memory_limit(context, 0));
    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    FAILS(rgm_graph_adjacency(context, graph, 0, &offsets, &neighbors), RGM_ERROR_CANCELLED, "");
    ck_assert(!offsets && !neighbors);
    OK(rgm_context_set_progress(context, NULL, NULL));
    OK(rgm_graph_adjacency(context, graph, 0, &offsets, &neighbors));
    assert_rows(graph, RGM_ALL, false, offsets, neighbors);
}

static void *build_rows(void *graph)
{
    RGM_OWNED(rgm_context) own = rgm_context_new(0);
    const rgm_adjacency *rows = NULL;
    rgm_graph_simple(own, graph, RGM_ALL, &rows);
    return (void *)rows;
}

TEST(threads_that_share_a_graph_get_one_adjacency)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=20000 m=4 multi");
    pthread_t threads[4];
    for (size_t i = 0; i < RGM_COUNT_OF(threads); i++) {
        REQUIRE(pthread_create(&threads[i], NULL, build_rows, graph) == 0);
    }
    const rgm_adjacency *rows = build_rows(graph);
    for (size_t i = 0; i < RGM_COUNT_OF(threads); i++) {
        void *theirs;
        REQUIRE(pthread_join(threads[i], &theirs) == 0 && theirs == rows);
    }
    assert_rows(graph, RGM_ALL, true, rows->offsets, rows->neighbors);
}
