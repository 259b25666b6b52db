/* The nulls dyads, permute, weights and counts follow their enumerated laws. */
#include "graph/weights.h"
#include "inference/starts.h"
#include "inference/support.h"

#include <math.h>

enum {
    SAMPLES = 20000
};

static rgm_graph *weighted(rgm_graph *graph, const double *values, const uint8_t *modes)
{
    RGM_OWNED(rgm_graph) bare = graph;
    rgm_annotations changes = {sizeof changes, .modes = modes};
    OK(rgm_graph_annotate(context, bare, &changes, &graph));
    double *weights;
    OK(rgm_add_weight(context, graph, "weight", &weights));
    memcpy(weights, values, graph->edges * sizeof *weights);
    return graph;
}

/* An edge of weight w becomes w repeats, so that a law on graphs can tell the weights apart. */
static rgm_graph *draw(void *user)
{
    const rgm_null *null = user;
    RGM_OWNED(rgm_graph) sample = NULL;
    OK(rgm_null_draw_once(context, null, null->graph, &sample));
    RGM_EDGE_LIST(edges);
    for (uint64_t edge = 0; edge < sample->edges; edge++) {
        for (int i = 0; i < (sample->weight ? sample->weight->reals[edge] : 1); i++) {
            OK(rgm_edge_list_append(context, &edges, sample->ends + 2 * edge, 1));
        }
    }
    return make_graph(sample->n, rgm_graph_flags(sample), edges.ends, edges.count);
}

static void assert_null_follows(graph_law *law, const rgm_graph *graph, const char *name)
{
    RGM_NULL(null);
    OK(rgm_null_named(context, graph, name, &(rgm_fit_options){0}, 1, &null));
    assert_sampler_follows(law, draw, &null, SAMPLES);
}

TEST_EACH(dyads_is_uniform_given_the_dyad_census, 2)
{
    RGM_OWNED(rgm_graph) graph =
        weighted(GRAPH(4, RGM_DIRECTED, 0, 1, 1, 0, 2, 1, 2, 3), (double[]){1, 1, 1, 1},
                 _i ? (uint8_t[]){0, 1, 0, 1} : NULL);
    RGM_OWNED(graph_law) law = graph_law_new(true);
    for (uint32_t matrix = 0; matrix < 1 << 16; matrix++) {
        rgm_node ends[32];
        size_t arcs = 0;
        size_t returned = 0;
        bool allowed = true;
        for (rgm_node cell = 0; cell < 16; cell++) {
            if (matrix >> cell & 1) {
                rgm_node u = ends[2 * arcs] = cell / 4;
                rgm_node v = ends[2 * arcs++ + 1] = cell % 4;
                allowed &= _i ? (u ^ v) & 1 : u != v;
                returned += matrix >> (4 * v + u) & 1;
            }
        }
        if (allowed && arcs == 4 && returned == 2) {
            graph_law_add(law, ends, arcs, 1);
        }
    }
    ck_assert_uint_eq(graph_law_size(law), _i ? 4 * 3 * 4 : 6 * 10 * 4);
    assert_null_follows(law, graph, "dyads");
}

/* Returns whether the base-4 digits of `code` are a permutation of 0 to 3. */
static bool permutation_of(uint32_t code, rgm_node order[4])
{
    uint32_t seen = 0;
    for (size_t i = 0; i < 4; i++) {
        seen |= 1U << (order[i] = code >> 2 * i & 3);
    }
    return seen == 15;
}

/* Adds the graph whose edge i is repeated weights[i] times. */
static void add_weighted(graph_law *law, const rgm_node *ends, const double *weights, size_t edges,
                         double probability)
{
    RGM_EDGE_LIST(list);
    for (size_t edge = 0; edge < edges; edge++) {
        for (int i = 0; i < weights[edge]; i++) {
            OK(rgm_edge_list_append(context, &list, ends + 2 * edge, 1));
        }
    }
    graph_law_add(law, list.ends, list.count, probability);
}

TEST_EACH(permute_is_uniform_over_the_relabellings, 2)
{
    const double weights[] = {1, 2, 3};
    RGM_OWNED(rgm_graph) graph =
        weighted(GRAPH(4, 0, 0, 1, 1, 2, 2, 3), weights, _i ? (uint8_t[]){0, 1, 0, 1} : NULL);
    RGM_OWNED(graph_law) law = graph_law_new(false);
    for (uint32_t code = 0; code < 256; code++) {
        rgm_node to[4];
        if (permutation_of(code, to) && (!_i || (to[0] % 2 == 0 && to[2] % 2 == 0))) {
            add_weighted(law, (rgm_node[]){to[0], to[1], to[1], to[2], to[2], to[3]}, weights, 3,
                         1);
        }
    }
    ck_assert_uint_eq(graph_law_size(law), _i ? 4 : 24);
    assert_null_follows(law, graph, "permute");
}

TEST_EACH(weights_are_dealt_uniformly_on_fixed_or_rewired_edges, 2)
{
    static const rgm_node squares[3][8] = {
        {0, 1, 1, 2, 2, 3, 3, 0}, {0, 1, 1, 3, 3, 2, 2, 0}, {0, 2, 2, 1, 1, 3, 3, 0}};
    RGM_OWNED(rgm_graph) graph =
        weighted(make_graph(4, 0, squares[0], 4), (double[]){1, 2, 3, 4}, NULL);
    RGM_OWNED(graph_law) law = graph_law_new(false);
    for (uint32_t code = 0; code < 256; code++) {
        rgm_node order[4];
        for (int square = 0; square < (_i ? 3 : 1) && permutation_of(code, order); square++) {
            add_weighted(law, squares[square],
                         (double[]){order[0] + 1, order[1] + 1, order[2] + 1, order[3] + 1}, 4, 1);
        }
    }
    assert_null_follows(law, graph, _i ? "weights,degrees" : "weights");
}

/* The larger table has rows of more stubs than are drawn one by one. */
TEST_EACH(counts_follow_patefields_law, 2)
{
    static const rgm_node cells[] = {0, 2, 0, 3, 0, 4, 1, 2, 1, 3, 1, 4};
    const double *table = _i ? (double[]){23, 1, 2, 1, 2, 1} : (double[]){2, 1, 0, 0, 1, 2};
    RGM_OWNED(rgm_graph) graph =
        weighted(make_graph(5, 0, cells, 6), table, (uint8_t[]){0, 0, 1, 1, 1});
    RGM_OWNED(graph_law) law = graph_law_new(false);
    for (int a = 0; a < 5; a++) {
        for (int b = 0; b < 5; b++) {
            double other[6] = {0, 0, 0, a, b, table[3] + table[4] + table[5] - a - b};
            double probability = 1;
            for (size_t cell = 0; cell < 6; cell++) {
                other[cell] += cell < 3 ? table[cell] + table[cell + 3] - other[cell + 3] : 0;
                probability = other[cell] < 0 ? 0 : probability / tgamma(other[cell] + 1);
            }
            if (probability > 0) {
                add_weighted(law, cells, other, 6, probability);
            }
        }
    }
    assert_null_follows(law, graph, "counts");
}

static rgm_status choose(const rgm_graph *graph, const char *name)
{
    RGM_NULL(null);
    return rgm_null_named(context, graph, name, &(rgm_fit_options){0}, 1, &null);
}

TEST(a_null_that_does_not_suit_the_graph_is_refused)
{
    RGM_OWNED(rgm_graph) bare = GRAPH(3, 0, 0, 1, 1, 2);
    RGM_OWNED(rgm_graph) graph =
        weighted(GRAPH(3, 0, 0, 1, 1, 2), (double[]){1, 0.5}, (uint8_t[]){0, 1, 0});
    FAILS(choose(bare, "dyads"), RGM_ERROR_ARGUMENT, "needs a directed graph");
    FAILS(choose(bare, "degrees,weights"), RGM_ERROR_ARGUMENT, "needs weights");
    FAILS(choose(bare, "counts"), RGM_ERROR_ARGUMENT, "two-mode");
    FAILS(choose(graph, "counts"), RGM_ERROR_DATA, "whole weights");
    FAILS(choose(graph, "strengths,weights"), RGM_ERROR_ARGUMENT, "cannot be joined");
}

TEST(a_weighted_term_gets_a_null_with_weights)
{
    RGM_OWNED(rgm_graph) graph =
        weighted(GRAPH(4, 0, 0, 1, 2, 3), (double[]){1, 0.5}, (uint8_t[]){0, 1, 0, 1});
    RGM_OWNED(rgm_result) result = NULL;
    rgm_test_options options = {sizeof options, .null_name = "degrees"};
    FAILS(rgm_test_statistics(context, graph, "weighted-nodf", &options, &result),
          RGM_ERROR_ARGUMENT, "'degrees,weights'");
    OK(rgm_test_statistics(context, graph, "weighted-nodf", NULL, &result));
    ck_assert_str_eq(rgm_result_text(result, NULL, "null", 0), "degrees,weights");
}
