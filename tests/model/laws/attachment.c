#include "model/kernels/growth_choice.h"
#include "model/kernels/urn_law.h"
#include "model/laws/checks.h"

#include <math.h>

typedef struct {
    rgm_node n, m;
    double exponent, a;
    uint32_t flags;
} growth;

static rgm_model *model_for(const growth *g)
{
    rgm_model *model;
    OK(rgm_model_attachment(context, g->n, g->m, g->exponent, g->a, g->flags, &model));
    return model;
}

static double weight_at(const growth *g, const rgm_node *ends, size_t edges, rgm_node node)
{
    double degree = 0;
    for (size_t i = 0; i < edges; i++) {
        degree += (ends[2 * i] == node && !(g->flags & RGM_DIRECTED)) + (ends[2 * i + 1] == node);
    }
    return pow(degree, g->exponent) + g->a;
}

static void add_histories(const growth *g, graph_law *law, rgm_node *ends, size_t edges, double p)
{
    size_t seed_edges = rgm_pair_count(g->m + 1, 0);
    rgm_node node = g->m + 1 + (rgm_node)(edges - seed_edges) / g->m;
    if (node == g->n) {
        graph_law_add(law, ends, edges, p);
        return;
    }
    size_t before_step = edges - (edges - seed_edges) % g->m;
    double weights[8];
    double total = 0;
    for (rgm_node target = 0; target < node; target++) {
        weights[target] = weight_at(g, ends, before_step, target);
        for (size_t i = before_step; i < edges && !(g->flags & RGM_MULTI); i++) {
            weights[target] *= ends[2 * i + 1] != target;
        }
        total += weights[target];
    }
    for (rgm_node target = 0; target < node; target++) {
        if (weights[target] > 0) {
            ends[2 * edges] = node;
            ends[2 * edges + 1] = target;
            add_histories(g, law, ends, edges + 1, p * weights[target] / total);
        }
    }
}

static const growth small_cases[] = {
    {6, 1, 1.5, 0, 0},
    {6, 2, 0.3, 1, 0}, /* Degrees 2 and 3 share a band. */
    {6, 2, 3, -7.5, 0},
    {5, 2, -2, 0.01, 0},
    {5, 2, 1.5, 0.5, RGM_MULTI},
    {5, 2, 0.5, 0.7, RGM_DIRECTED},
    {5, 3, 2, 1, RGM_DIRECTED | RGM_MULTI},
    {5, 1, 0, 0, RGM_DIRECTED},
};

TEST_EACH(attachment_follows_its_law, RGM_COUNT_OF(small_cases))
{
    const growth *g = &small_cases[_i];
    rgm_node ends[64] = {0};
    size_t edges = 0;
    for (rgm_node later = 1; later <= g->m; later++) {
        for (rgm_node earlier = 0; earlier < later; earlier++, edges++) {
            ends[2 * edges] = later;
            ends[2 * edges + 1] = earlier;
        }
    }
    RGM_OWNED(graph_law) law = graph_law_new(g->flags & RGM_DIRECTED);
    add_histories(g, law, ends, edges, 1);
    RGM_OWNED(rgm_model) model = model_for(g);
    assert_model_follows(law, model, 40000);
}

enum {
    HISTORY_NODES = 500,
    QUANTILES = 20
};

/* Places each pick, at random within its node's weight, on a line of all the eligible weights in
 * order of arrival. Under the law these places are independent and uniform. */
static void count_quantiles(const growth *g, const rgm_graph *graph, double *counts)
{
    double degrees[HISTORY_NODES] = {0};
    double weights[HISTORY_NODES] = {0};
    for (size_t i = 0, step_start = 0; i < graph->edges; i++) {
        rgm_node node = graph->ends[2 * i];
        rgm_node target = graph->ends[2 * i + 1];
        for (; graph->ends[2 * step_start] != node; step_start++) {
            for (size_t end = g->flags & RGM_DIRECTED; end < 2; end++) {
                degrees[graph->ends[2 * step_start + end]]++;
            }
            for (size_t end = 0; end < 2; end++) {
                rgm_node changed = graph->ends[2 * step_start + end];
                weights[changed] = pow(degrees[changed], g->exponent) + g->a;
            }
        }
        if (node > g->m) {
            double total = 0;
            double place = 0;
            for (rgm_node other = 0; other < node; other++) {
                place = other == target ? total : place;
                total += weights[other];
            }
            REQUIRE(target < node && weights[target] > 0);
            place += weights[target] * rgm_random_unit(&context->stream);
            counts[rgm_min((uint64_t)(QUANTILES * place / total), QUANTILES - 1)]++;
            weights[target] *= !!(g->flags & RGM_MULTI);
        }
    }
}

static const growth long_cases[] = {
    /* In these four, hubs take most picks, so the steps are races. */
    {HISTORY_NODES, 6, 1.7, 0, 0},
    {HISTORY_NODES, 5, 10, -1, 0},
    {HISTORY_NODES, 12, 1.4, 2, RGM_DIRECTED},
    {HISTORY_NODES, 128, 4, 0, 0},

    {HISTORY_NODES, 1, 1.5, 1, 0},
    {HISTORY_NODES, 1, 0.5, 0.1, RGM_DIRECTED},
    {HISTORY_NODES, 3, 0.4, 2, 0},
    {HISTORY_NODES, 5, 1.2, 0, 0},
    {HISTORY_NODES, 4, 10, 0, 0},
    {HISTORY_NODES, 2, -0.5, 0, 0},
    {HISTORY_NODES, 6, 1, -3, RGM_MULTI},
    {HISTORY_NODES, 40, 0.8, 1, 0},
    {HISTORY_NODES, 3, 1, 1, RGM_DIRECTED},
    {HISTORY_NODES, 9, 1.1, 9, RGM_DIRECTED | RGM_MULTI},
};

static double history_p(const growth *g, const rgm_model *model)
{
    double counts[QUANTILES] = {0};
    double even[QUANTILES];
    for (size_t i = 0; i < QUANTILES; i++) {
        even[i] = 1;
    }
    for (size_t picks = 0; picks < 150000; picks += g->n * g->m) {
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_model_sample(context, model, &graph));
        REQUIRE((double)graph->edges == rgm_model_expected_edges(model));
        count_quantiles(g, graph, counts);
    }
    return chi_square_p(counts, even, QUANTILES);
}

TEST_EACH(every_pick_of_a_long_history_follows_the_weights, RGM_COUNT_OF(long_cases))
{
    RGM_OWNED(rgm_model) model = model_for(&long_cases[_i]);
    ck_assert_double_gt(history_p(&long_cases[_i], model), TEST_LEVEL);
}

static const struct {
    const char *spec;
    growth law;
} linear_cases[] = {
    {"barabasi-albert n=500 m=40", {HISTORY_NODES, 40, 1, 0, 0}},
    {"price n=500 c=10 a=1", {HISTORY_NODES, 10, 1, 1, RGM_DIRECTED}},
    {"price n=500 c=3 a=0.01", {HISTORY_NODES, 3, 1, 0.01, RGM_DIRECTED}},
    /* These take the urn. */
    {"price n=500 c=20 a=0.09", {HISTORY_NODES, 20, 1, 0.09, RGM_DIRECTED}},
    {"price n=500 c=8 a=1e-300", {HISTORY_NODES, 8, 1, 1e-300, RGM_DIRECTED}},
    {"price n=500 c=150 a=1", {HISTORY_NODES, 150, 1, 1, RGM_DIRECTED}},
};

TEST_EACH(the_linear_models_follow_the_same_weights, RGM_COUNT_OF(linear_cases))
{
    RGM_OWNED(rgm_model) model = model_of(linear_cases[_i].spec);
    growth law = linear_cases[_i].law;
    ck_assert_double_gt(history_p(&law, model), TEST_LEVEL);
    law.a += law.m;
    ck_assert_double_lt(history_p(&law, model), TEST_LEVEL);
}

/* Words on both sides of a border between two kinds or two indices, where a draft may go wrong. */
TEST(a_drafted_choice_holds_whatever_bits_follow)
{
    rgm_stream *stream = &context->stream;
    int sure = 0;
    for (int round = 0; round < 200000; round++) {
        uint64_t nodes = 1 + (rgm_random_word(stream) >> (32 + round % 32));
        uint64_t picks = 1 + (rgm_random_word(stream) >> (17 + round % 47));
        rgm_choices among = {(double)nodes, (double)picks,
                             (double)picks * (1.001 + 3 * rgm_random_unit(stream))};
        uint64_t kind = (uint64_t)ldexp(among.picks / among.weight, RGM_KIND_BITS) +
                        rgm_random_below(stream, 7) - 3;
        uint64_t bound = rgm_random_below(stream, 2) ? picks : nodes;
        rgm_wide border = ((rgm_wide)rgm_random_below(stream, bound) << RGM_INDEX_BITS) / bound;
        uint64_t index = (uint64_t)border + rgm_random_below(stream, 7) - 3;
        uint64_t word = kind << RGM_INDEX_BITS | index << RGM_KIND_BITS >> RGM_KIND_BITS;
        rgm_growth_choice draft = rgm_draft_choice(among, word);
        for (uint64_t extreme = 0; extreme < 2 && !draft.doubtful; extreme++) {
            rgm_growth_choice settled = rgm_settle_choice(among, word, -extreme, stream);
            REQUIRE(settled.copies == draft.copies && settled.index == draft.index);
        }
        sure += !draft.doubtful;
    }
    ck_assert_int_gt(sure, 100000);
}

TEST(urn_weights_equal_the_power)
{
    for (int step = -27; step <= 27; step++) {
        rgm_urn_law law = {.exponent = 0.37 * step};
        for (uint64_t degree = 1; degree <= UINT32_MAX; degree = 3 * degree + 1) {
            assert_close(rgm_urn_weight(&law, (uint32_t)degree), pow((double)degree, law.exponent),
                         1e-14);
        }
    }
}

TEST(attachment_is_reproducible)
{
    RGM_OWNED(rgm_model) model = model_of("attachment n=10000 m=7 exponent=1.5");
    assert_reproducible(model);
}

TEST(attachment_with_few_nodes_is_complete)
{
    RGM_OWNED(rgm_graph) complete = sample_of("attachment n=5 m=4294967295 exponent=2");
    ck_assert_uint_eq(complete->edges, 10);
    assert_no_loops_or_repeats(complete);
    RGM_OWNED(rgm_graph) empty = sample_of("attachment n=0 m=2 exponent=2 a=1 directed");
    ck_assert_uint_eq(empty->n + empty->edges, 0);
}

TEST(attachment_takes_the_widest_weights)
{
    RGM_OWNED(rgm_model) model = model_of("attachment n=4294967295 m=1 exponent=10 a=-0.999999");
    ck_assert_double_eq(rgm_model_expected_edges(model), 4294967294.0);
}

TEST(attachment_refuses_bad_arguments)
{
    static const struct {
        growth g;
        const char *words;
    } cases[] = {
        {{9, 0, 1, 0, 0}, "m is 0"},
        {{1U << 31, 2, 1, 0, RGM_MULTI}, "from 1 to 1"},
        {{9, 2, NAN, 0, 0}, "exponent is nan"},
        {{9, 2, 11, 0, 0}, "from -10 to 10"},
        {{9, 2, -1, 1, RGM_DIRECTED}, "from 0 to 10 in a directed"},
        {{9, 2, -1, -0.1, 0}, "negative exponent"},
        {{9, 3, 1, -3, 0}, "positive weight 3^1 + a"},
        {{9, 2, 1, 0, RGM_DIRECTED}, "positive weight"},
        {{9, 2, 1, INFINITY, 0}, "a is inf"},
        {{9, 2, 1, 0, RGM_LOOPS}, "loops"},
    };
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        const growth *g = &cases[i].g;
        rgm_model *model;
        FAILS(rgm_model_attachment(context, g->n, g->m, g->exponent, g->a, g->flags, &model),
              RGM_ERROR_ARGUMENT, cases[i].words);
    }
}
