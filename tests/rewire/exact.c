/* Switchings work only in graphs too large to enumerate, so these tests compare laws of features.
 */
#include "graph/rows.h"
#include "rewire/classes.h"
#include "rewire/exact/pairing.h"
#include "rewire/exact/switching.h"
#include "support/results.h"

#include <math.h>
#include <string.h>

enum {
    NODES = 40,
    FEATURES = 3
};

typedef struct {
    double count;
    double sums[FEATURES];
    double squares[FEATURES];
} moments;

/* Closed walks of two and of three steps, which switchings make less often than other edges; and
 * the edges among the first nodes, which have the larger degrees. */
static void add_features(const rgm_adjacency *rows, moments *seen)
{
    uint64_t masks[NODES] = {0};
    uint64_t into[NODES] = {0};
    for (rgm_node u = 0; u < rows->n; u++) {
        for (uint64_t i = 0; i < rgm_degree(rows, u); i++) {
            rgm_node v = rgm_row(rows, u)[i];
            REQUIRE(u != v && !(masks[u] >> v & 1));
            masks[u] |= UINT64_C(1) << v;
            into[v] |= UINT64_C(1) << u;
        }
    }
    double features[FEATURES] = {0};
    for (rgm_node u = 0; u < rows->n; u++) {
        features[0] += __builtin_popcountll(masks[u] & into[u]);
        features[2] += u < rows->n / 2 ? __builtin_popcountll(masks[u] << (64 - rows->n / 2)) : 0;
        for (uint64_t i = 0; i < rgm_degree(rows, u); i++) {
            features[1] += __builtin_popcountll(masks[rgm_row(rows, u)[i]] & into[u]);
        }
    }
    seen->count++;
    for (size_t i = 0; i < FEATURES; i++) {
        seen->sums[i] += features[i];
        seen->squares[i] += features[i] * features[i];
    }
}

static void draw_matching(const rgm_degrees *degrees, rgm_stream *stream, moments seen[2])
{
    RGM_EDGE_LIST(edges);
    OK(rgm_pair_stubs(context, stream, degrees, &edges));
    const rgm_graph matching = {
        .n = degrees->n, .edges = edges.count, .ends = edges.ends, .directed = degrees->directed};
    rgm_adjacency out = {0};
    rgm_adjacency in = {0};
    OK(rgm_build_rows(context, &matching, degrees->directed ? RGM_OUT : RGM_ALL, &out));
    OK(degrees->directed ? rgm_build_rows(context, &matching, RGM_IN, &in) : RGM_OK);
    rgm_node before[3 * NODES];
    size_t bytes = out.offsets[out.n] * sizeof *before;
    memcpy(before, out.neighbors, bytes);
    rgm_stub_counts counts = rgm_count_stubs(degrees);
    rgm_adjacency *const rows[] = {&out, degrees->directed ? &in : &out};
    bool accepted;
    OK(rgm_switch_to_simple(context, stream, &counts, rows, &accepted));
    if (accepted) {
        add_features(&out, &seen[memcmp(before, out.neighbors, bytes) != 0]);
    }
    rgm_pool_clear(&out.memory);
    rgm_pool_clear(&in.memory);
}

/* A matching that is simple as it stands is uniform beyond doubt. The backward rejections matter
 * most in the first two cases. */
TEST_EACH(switched_matchings_have_the_law_of_simple_ones, 5)
{
    static const struct {
        uint64_t n, first_half, second_half;
        bool directed;
    } cases[] = {
        {8, 1, 1, true}, {12, 2, 2, false}, {40, 3, 2, false}, {20, 2, 2, true}, {24, 2, 1, true}};
    uint64_t n = cases[_i].n;
    uint64_t each[NODES];
    for (uint64_t node = 0; node < n; node++) {
        each[node] = node < n / 2 ? cases[_i].first_half : cases[_i].second_half;
    }
    rgm_degrees degrees;
    bool directed = cases[_i].directed;
    OK(rgm_degrees_read(context, n, each, directed ? each : NULL, directed, &degrees));
    moments seen[2] = {0};
    for (int i = 0; i < 150000; i++) {
        draw_matching(&degrees, &context->stream, seen);
    }
    ck_assert_double_gt(seen[1].count, 3000);
    for (size_t i = 0; i < FEATURES; i++) {
        double mean = seen[0].sums[i] / seen[0].count;
        double variance = seen[0].squares[i] / seen[0].count - mean * mean;
        double error = sqrt(variance * (1 / seen[0].count + 1 / seen[1].count));
        ck_assert_double_le(fabs(seen[1].sums[i] / seen[1].count - mean), TEST_LEVEL_SD * error);
    }
}

TEST_EACH(any_graphical_degrees_are_sampled, 12)
{
    static const char *const cases[][2] = {
        {"regular n=3000 d=10", "exact"},
        {"regular n=3000 d=8 directed", "exact"},
        {"regular n=300 d=295", "exact"},
        {"regular n=200 d=196 directed", "exact"},
        {"regular n=12 d=11", "exact"},
        {"regular n=5 d=0", "exact"},
        {"regular n=100 d=50", "chain"},
        {"gnp n=3000 p=0.002", "exact"},
        {"gnp n=100 p=0.8", "chain"},
        {"gnp n=60 p=0.7 directed", "chain"},
        {"barabasi-albert n=3000 m=3", "chain"},
        {"price n=3000 c=3 a=1", "chain"},
    };
    RGM_OWNED(rgm_graph) original = sample_of(cases[_i][0]);
    RGM_OWNED(rgm_model) model = configuration_of(original);
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    OK(rgm_model_sample_report(context, model, &graph, &report));
    assert_same_degrees(original, graph);
    ck_assert_str_eq(rgm_result_text(report, NULL, "method", 0), cases[_i][1]);
    ck_assert(rgm_result_real(report, NULL, "mixed", 0) != 0);
}

TEST(regular_checks_its_arguments)
{
    rgm_model *model;
    FAILS(rgm_model_regular(context, 5, 5, 0, &model), RGM_ERROR_ARGUMENT, "below n = 5");
    FAILS(rgm_model_regular(context, 5, 3, 0, &model), RGM_ERROR_ARGUMENT, "must be even");
    FAILS(rgm_model_regular(context, 6, 3, RGM_LOOPS, &model), RGM_ERROR_ARGUMENT, "loops");
    RGM_OWNED(rgm_graph) empty = sample_of("regular n=0 d=0");
    RGM_OWNED(rgm_graph) odd = sample_of("regular n=5 d=3 directed");
    ck_assert_uint_eq(empty->edges, 0);
    ck_assert_uint_eq(odd->edges, 15);
    RGM_OWNED(rgm_model) vast = model_of("regular n=4000000000 d=2000000000");
    rgm_graph *graph;
    FAILS(rgm_model_sample(context, vast, &graph), RGM_ERROR_MEMORY, "needs");
}

static double figure(const char *spec, const char *name)
{
    RGM_OWNED(rgm_model) model = model_of(spec);
    RGM_OWNED(rgm_result) theory = NULL;
    OK(rgm_model_theory(context, model, NULL, &theory));
    return figure_of(theory, name);
}

TEST(closed_forms_of_regular_graphs_match_simulation)
{
    const char *spec = "regular n=1000 d=4";
    const int samples = 300;
    double triangles = 0;
    double four_cycles = 0;
    double distance = 0;
    for (int i = 0; i < samples; i++) {
        RGM_OWNED(rgm_graph) graph = sample_of(spec);
        uint64_t count;
        OK(rgm_count_triangles(context, graph, &count));
        triangles += (double)count / samples;
        OK(rgm_count_four_cycles(context, graph, &count));
        four_cycles += (double)count / samples;
        OK(i == 0 ? rgm_mean_distance(context, graph, &distance) : RGM_OK);
    }
    ck_assert_double_eq_tol(figure(spec, "triangles"), triangles,
                            TEST_LEVEL_SD * sqrt(triangles / samples));
    ck_assert_double_eq_tol(figure(spec, "four_cycles"), four_cycles,
                            TEST_LEVEL_SD * sqrt(four_cycles / samples));
    ck_assert_double_eq_tol(figure(spec, "mean_distance"), distance, 0.05);
    ck_assert_double_eq(figure("regular n=10 d=1", "components"), 5);
    ck_assert_double_eq(figure("regular n=9 d=2 directed", "edge_probability"), 0.25);
}
