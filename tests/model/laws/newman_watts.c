#include "model/laws/checks.h"

#include <gsl/gsl_randist.h>
#include <math.h>

typedef struct {
    rgm_node n, k;
    double p;
    uint32_t flags;
} ring;

static bool on_ring(const ring *r, rgm_node u, rgm_node v)
{
    uint64_t ahead = ((uint64_t)v + r->n - u) % r->n;
    return ahead <= r->k / 2 || (!(r->flags & RGM_DIRECTED) && r->n - ahead <= r->k / 2);
}

static bool may_join(const ring *r, const rgm_node *ends, size_t edges, rgm_node u, rgm_node v)
{
    bool joined = u == v;
    for (size_t i = 0; i < edges; i++) {
        joined |= ends[2 * i] == u && ends[2 * i + 1] == v;
        joined |= ends[2 * i] == v && ends[2 * i + 1] == u && !(r->flags & RGM_DIRECTED);
    }
    return r->flags & RGM_MULTI || !joined;
}

static void add_shortcuts(const ring *r, graph_law *law, rgm_node *ends, size_t edges,
                          unsigned shortcuts, double p)
{
    double choices = 0;
    for (rgm_node pair = 0; pair < r->n * r->n && shortcuts > 0; pair++) {
        choices += may_join(r, ends, edges, pair / r->n, pair % r->n);
    }
    if (choices == 0) {
        graph_law_add(law, ends, edges, p);
        return;
    }
    for (rgm_node pair = 0; pair < r->n * r->n; pair++) {
        if (may_join(r, ends, edges, pair / r->n, pair % r->n)) {
            ends[2 * edges] = pair / r->n;
            ends[2 * edges + 1] = pair % r->n;
            add_shortcuts(r, law, ends, edges + 1, shortcuts - 1, p / choices);
        }
    }
}

static const ring small_cases[] = {
    {5, 2, 0.4, 0},
    {6, 4, 0.15, 0}, /* Three free pairs, which often run out. */
    {4, 2, 0.4, RGM_DIRECTED},
    {3, 2, 0.5, RGM_LOOPS | RGM_MULTI},
    {3, 2, 0.5, RGM_DIRECTED | RGM_LOOPS | RGM_MULTI},
};

TEST_EACH(newman_watts_follows_its_law, RGM_COUNT_OF(small_cases))
{
    const ring *r = &small_cases[_i];
    rgm_node ends[64];
    unsigned edges = r->n * r->k / 2;
    for (rgm_node i = 0; i < edges; i++) {
        ends[2 * i] = i % r->n;
        ends[2 * i + 1] = (i + 1 + i / r->n) % r->n;
    }
    RGM_OWNED(graph_law) law = graph_law_new(r->flags & RGM_DIRECTED);
    double mean = edges;
    double room = r->flags & RGM_MULTI ? edges : (double)(rgm_pair_count(r->n, r->flags) - edges);
    for (unsigned shortcuts = 0; shortcuts <= edges; shortcuts++) {
        double p = gsl_ran_binomial_pdf(shortcuts, r->p, edges);
        add_shortcuts(r, law, ends, edges, shortcuts, p);
        mean += p * fmin(shortcuts, room);
    }
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_newman_watts(context, r->n, r->k, r->p, r->flags, &model));
    assert_model_follows(law, model, 50000);
    assert_close(rgm_model_expected_edges(model), mean, 1e-12);
}

static const ring large_cases[] = {
    {500, 100, 0.5, 0}, {301, 140, 0.9, 0}, {400, 120, 0.7, RGM_DIRECTED}, {3000, 10, 0.5, 0}};

TEST_EACH(shortcuts_are_binomial_and_uniform_over_many_blocks, RGM_COUNT_OF(large_cases))
{
    enum {
        SAMPLES = 100,
        CELLS = 50
    };
    const ring *r = &large_cases[_i];
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_newman_watts(context, r->n, r->k, r->p, r->flags, &model));
    double ring_edges = (double)r->n * r->k / 2;
    double observed[CELLS] = {0};
    double squares = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_model_sample(context, model, &graph));
        double shortcuts = 0;
        for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * graph->edges; edge += 2) {
            bool flip = !graph->directed && edge[0] > edge[1];
            bool shortcut = !on_ring(r, edge[0], edge[1]);
            shortcuts += shortcut;
            observed[(edge[!flip] + r->n - edge[flip]) % r->n * CELLS / r->n] += shortcut;
        }
        REQUIRE((double)graph->edges == ring_edges + shortcuts);
        squares += pow(shortcuts - ring_edges * r->p, 2) / (ring_edges * r->p * (1 - r->p));
        if (sample == 0) {
            assert_no_loops_or_repeats(graph);
        }
    }
    double expected[CELLS] = {0};
    for (rgm_node gap = 1; gap < r->n; gap++) {
        expected[gap * CELLS / r->n] +=
            on_ring(r, 0, gap) ? 0 : r->n - (r->flags & RGM_DIRECTED ? 0 : gap);
    }
    ck_assert_double_gt(chi_square_p(observed, expected, CELLS), TEST_LEVEL);
    assert_total_plausible(cbrt(squares / SAMPLES), 1, 1 - 2.0 / 9 / SAMPLES, 2.0 / 9 / SAMPLES);
}

TEST_EACH(newman_watts_is_reproducible, 2)
{
    RGM_OWNED(rgm_model) model = model_of(_i ? "newman-watts n=30000 k=6 p=0.7 loops multi"
                                             : "newman-watts n=30000 k=6 p=0.7");
    assert_reproducible(model);
}

TEST(newman_watts_at_its_limits)
{
    RGM_OWNED(rgm_graph) bare = sample_of("newman-watts n=10 k=6 p=0");
    RGM_OWNED(rgm_graph) doubled = sample_of("newman-watts n=100 k=6 p=1");
    RGM_OWNED(rgm_graph) complete = sample_of("newman-watts n=200 k=150 p=0.9");
    ck_assert_uint_eq(bare->edges, 30);
    ck_assert_uint_eq(doubled->edges, 600);
    ck_assert_uint_eq(complete->edges, 19900);
    assert_no_loops_or_repeats(complete);
    rgm_model *model;
    FAILS(rgm_model_newman_watts(context, 9, 3, 0.5, 0, &model), RGM_ERROR_ARGUMENT, "k is 3");
    FAILS(rgm_model_newman_watts(context, 4, 4, 0.5, 0, &model), RGM_ERROR_ARGUMENT, "k is 4");
    FAILS(rgm_model_newman_watts(context, 9, 2, NAN, 0, &model), RGM_ERROR_ARGUMENT, "p is nan");
    FAILS(rgm_model_newman_watts(context, 9, 2, 1, RGM_LOOPS, &model), RGM_ERROR_ARGUMENT, "multi");
}
