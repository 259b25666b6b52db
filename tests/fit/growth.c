/* The fits of barabasi-albert, price and attachment. */
#include "fit/growth/pick_likelihood.h"
#include "fit/results.h"
#include "numeric/solve.h"

enum {
    MOST_NODES = 1500,
    MOST_PICKS = 10
};

/* The probability of a set of picks in any order, by the first picks' subsets. */
static double probability_of_picks(const double *weights, size_t count, double total)
{
    static double reached[1 << MOST_PICKS];
    memset(reached, 0, sizeof(double) << count);
    reached[0] = 1;
    for (uint32_t done = 0; done + 1 < 1U << count; done++) {
        double left = total;
        for (size_t i = 0; i < count; i++) {
            left -= done >> i & 1 ? weights[i] : 0;
        }
        for (size_t i = 0; i < count; i++) {
            reached[done | 1U << i] += done >> i & 1 ? 0 : reached[done] * weights[i] / left;
        }
    }
    return reached[(1U << count) - 1];
}

/* Straight from the law, for a graph whose nodes after the seed make m picks. */
static double plain_log_likelihood(const rgm_graph *graph, size_t m, double exponent, double a)
{
    static double degrees[MOST_NODES];
    static double weights[MOST_NODES];
    const rgm_adjacency *adjacency;
    OK(rgm_graph_simple(context, graph, RGM_OUT, &adjacency));
    double sum = 0;
    for (size_t node = 0; node < graph->n; node++) {
        const rgm_node *row = rgm_row(adjacency, node);
        size_t count = rgm_min(node, m);
        double total = 0;
        double picked[MOST_PICKS];
        for (size_t earlier = 0; earlier < node; earlier++) {
            total += weights[earlier];
        }
        for (size_t i = 0; i < count; i++) {
            picked[i] = weights[row[i]];
            weights[row[i]] = pow(++degrees[row[i]], exponent) + a;
        }
        sum += node > m ? log(probability_of_picks(picked, count, total)) : 0;
        degrees[node] = graph->directed ? 0 : (double)count;
        weights[node] = pow(degrees[node], exponent) + a;
    }
    return sum;
}

TEST_EACH(the_exponent_and_its_limits_follow_the_plain_likelihood, 5)
{
    const char *const specs[] = {
        "barabasi-albert n=300 m=1", "barabasi-albert n=1500 m=3", "barabasi-albert n=400 m=9",
        "attachment n=200 m=9 exponent=1.8 a=0", "attachment n=300 m=4 exponent=-1 a=0"};
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
    RGM_OWNED(rgm_result) result = fit_of("barabasi-albert", graph, ORDERED);
    size_t m = (size_t)parameter_of(result, "m").value;
    rgm_estimate exponent = parameter_of(result, "exponent");
    double top = plain_log_likelihood(graph, m, exponent.value, 0);
    double linear = plain_log_likelihood(graph, m, 1, 0);
    NEAR(value_of(result, "log_likelihood"), top, 2e-3);
    NEAR(top - plain_log_likelihood(graph, m, exponent.low, 0), 1.9207, 0.02);
    NEAR(top - plain_log_likelihood(graph, m, exponent.high, 0), 1.9207, 0.02);
    NEAR(value_of(result, "linear_statistic"), 2 * (top - linear), 5e-3);
    NEAR(value_of(result, "linear_p"), erfc(sqrt(value_of(result, "linear_statistic") / 2)), 1e-9);
    ck_assert(has_note(result, "rejects exponent = 1") == (value_of(result, "linear_p") < 0.05));
}

TEST_EACH(attachment_and_price_find_the_top_of_the_plain_likelihood, 3)
{
    RGM_OWNED(rgm_graph) graph =
        sample_of(_i ? "price n=800 c=3 a=2" : "barabasi-albert n=800 m=3");
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, _i == 2 ? "price" : "attachment", graph, ORDERED, &result, &model));
    double exponent = _i == 2 ? 1 : parameter_of(result, "exponent").value;
    double a = parameter_of(result, "a").value;
    double top = plain_log_likelihood(graph, 3, exponent, a);
    NEAR(value_of(result, "log_likelihood"), top, 2e-3);
    for (int side = -1; side <= 1; side += 2) {
        ck_assert_double_lt(plain_log_likelihood(graph, 3, exponent, a + side * 0.02), top);
        ck_assert(_i == 2 || plain_log_likelihood(graph, 3, exponent + side * 0.002, a) < top);
    }
    NEAR(rgm_model_expected_edges(model), (double)graph->edges, 1e-9);
}

typedef struct {
    const rgm_graph *graph;
    double a;
} fixed_a;

static double plain_at_exponent(double exponent, void *user)
{
    const fixed_a *task = user;
    return plain_log_likelihood(task->graph, 3, exponent, task->a);
}

/* With a steep fall, all the useful values of a are within 1e-4 of 0. */
TEST_EACH(the_limits_of_a_follow_the_plain_profile_at_any_scale, 3)
{
    const double truths[][2] = {{1, 0.5}, {-6, 2e-5}, {1.4, -4}};
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_attachment(context, 1000, 3, truths[_i][0], truths[_i][1], 0, &model));
    OK(rgm_model_sample(context, model, &graph));
    RGM_OWNED(rgm_result) result = fit_of("attachment", graph, ORDERED);
    rgm_estimate exponent = parameter_of(result, "exponent");
    rgm_estimate a = parameter_of(result, "a");
    assert_close_to_truth(exponent, truths[_i][0]);
    double top = plain_log_likelihood(graph, 3, exponent.value, a.value);
    ck_assert_double_ge(top, plain_log_likelihood(graph, 3, truths[_i][0], truths[_i][1]));
    for (int side = 0; side < 2; side++) {
        double height;
        rgm_maximize(plain_at_exponent, &(fixed_a){graph, side ? a.high : a.low}, exponent.low,
                     exponent.high, 1e-4, &height);
        NEAR(top - height, 1.9207, 0.03);
    }
}

TEST(a_level_history_bounds_neither_side_of_the_exponent)
{
    RGM_OWNED(rgm_graph) graph = sample_of("attachment n=300 m=3 exponent=0 a=1");
    RGM_OWNED(rgm_result) result =
        fit_of("attachment", graph, OPTIONS(.flags = RGM_FIT_ORDERED, .level = 1 - 1e-7));
    rgm_estimate exponent = parameter_of(result, "exponent");
    ck_assert(exponent.low == -INFINITY && exponent.high == INFINITY);
    /* Exponent 0 gives equal weights with any a above -1. */
    ck_assert(parameter_of(result, "a").low < -0.99 && parameter_of(result, "a").high == INFINITY);
}

TEST_EACH(a_long_history_is_fitted_by_its_curvature, 2)
{
    RGM_OWNED(rgm_graph) graph =
        sample_of(_i ? "attachment n=100000 m=3 exponent=0.8 a=2"
                     : "attachment n=100000 m=3 exponent=0.8 a=2 directed");
    RGM_OWNED(rgm_result) result = fit_of("attachment", graph, ORDERED);
    assert_close_to_truth(parameter_of(result, "exponent"), 0.8);
    assert_close_to_truth(parameter_of(result, "a"), 2);
    ck_assert_double_lt(parameter_of(result, "a").high - parameter_of(result, "a").low,
                        _i ? 1 : 0.1);
}

/* The history of a sampled graph: in order, or in so many equal times. */
static rgm_history history_of(const char *spec, uint64_t time_count, rgm_pool *pool)
{
    RGM_OWNED(rgm_graph) graph = sample_of(spec);
    RGM_OWNED(rgm_result) notes = rgm_result_new(context);
    double *times = rgm_pool_array(context, pool, graph->n, sizeof *times);
    OK(pool->status);
    for (uint64_t node = 0; node < graph->n; node++) {
        times[node] = floor((double)(node * time_count) / (double)graph->n);
    }
    rgm_fitting fitting = {.graph = graph,
                           .options.times = time_count ? times : NULL,
                           .n = graph->n,
                           .edges = graph->edges,
                           .flags = rgm_graph_flags(graph),
                           .result = notes};
    uint64_t m;
    rgm_history history;
    OK(rgm_fit_picks_per_node(context, &fitting, "m", &m));
    OK(rgm_history_read(context, &fitting, m, pool, &history));
    return history;
}

static const char *const long_specs[] = {
    "attachment n=20000 m=5 exponent=0 a=1",
    "attachment n=60000 m=1 exponent=0.5 a=1 directed",
    "attachment n=6000 m=16 exponent=0.3 a=1",
    "barabasi-albert n=30000 m=3",
    "gnm n=20000 m=100000",
    "watts-strogatz n=20000 k=6 p=0.1",
    "block sizes=9000,40,9000 probabilities=0.0005,0.01,0,0.01,1,0.05,0,0.05,0.0002"};

TEST_EACH(segments_give_the_likelihood_of_their_steps, 3 * RGM_COUNT_OF(long_specs))
{
    static const double points[][2] = {{0, 1},   {0.3, 1}, {1, 0.01},  {1, 100},
                                       {3, 1e4}, {10, 1},  {10, 1e10}, {-2, 0.1}};
    RGM_POOL(pool);
    RGM_SEGMENTS(cut);
    rgm_pick_likelihood plain = {
        history_of(long_specs[_i / 3], (uint64_t[]){0, 12, 700}[_i % 3], &pool)};
    plain.table =
        rgm_pool_array(context, &pool, plain.history.greatest_degree + 1, sizeof *plain.table);
    OK(pool.status);
    OK(rgm_cut_history(context, &plain.history, &cut));
    ck_assert_uint_gt(cut.tally_count, 0);
    for (size_t i = 0; i < RGM_COUNT_OF(points) - plain.history.directed; i++) {
        double expected;
        OK(rgm_history_log_likelihood(context, &plain, points[i][0], points[i][1], &expected));
        for (int fall = 0; fall <= 1000; fall += 1000) {
            rgm_pick_likelihood quick = {plain.history, plain.table, &cut, expected + fall};
            double value;
            OK(rgm_history_log_likelihood(context, &quick, points[i][0], points[i][1], &value));
            NEAR(value, expected, 2e-4 * (double)cut.count * (1 + fall));
        }
    }
}

/* With equal weights every set of m among t nodes is as likely as any other. */
TEST_EACH(many_picks_of_equal_weight_have_the_binomial_likelihood, 3)
{
    uint32_t m = (uint32_t[]){7, 40, 300}[_i];
    char spec[64];
    snprintf(spec, sizeof spec, "barabasi-albert n=900 m=%u", m);
    RGM_POOL(pool);
    rgm_pick_likelihood likelihood = {history_of(spec, 0, &pool)};
    likelihood.table = rgm_pool_array(context, &pool, 901, sizeof *likelihood.table);
    OK(pool.status);
    double expected = 0;
    for (uint32_t t = m + 1; t < 900; t++) {
        expected -= lgamma(t + 1) - lgamma(m + 1) - lgamma(t - m + 1);
    }
    double value;
    OK(rgm_history_log_likelihood(context, &likelihood, 0, 2.5, &value));
    NEAR(value, expected, 3e-3);
}

TEST(a_long_level_history_leaves_the_weights_open)
{
    RGM_OWNED(rgm_graph) graph = sample_of("attachment n=20000 m=3 exponent=0 a=1 directed");
    RGM_OWNED(rgm_result) result =
        fit_of("price", graph, OPTIONS(.flags = RGM_FIT_ORDERED, .level = 1 - 1e-7));
    ck_assert(parameter_of(result, "a").low > 20 && parameter_of(result, "a").high == INFINITY);
}

TEST(times_see_the_degrees_from_before_their_own)
{
    const double times[] = {1, 1, 2, 2, 3, 3, 3, 3};
    RGM_OWNED(rgm_graph) graph =
        GRAPH(8, RGM_DIRECTED, 2, 0, 3, 0, 3, 2, 4, 0, 5, 0, 6, 1, 7, 3, 1, 7);
    RGM_OWNED(rgm_result) result = fit_of("price", graph, OPTIONS(.times = times, .time_count = 8));
    /* The second year's two picks are even. The tie counts, and the arc against time does not, so
     * the third year gives (2+a)^2 a^2 / (3+4a)^4, which is greatest at a = 3. */
    NEAR(parameter_of(result, "a").value, 3, 0.02);
    NEAR(value_of(result, "log_likelihood"), log(0.25 * 225 / 50625), 1e-6);
    ck_assert(value_of(result, "edges_within_a_time") == 1 && value_of(result, "picks") == 6);
    ck_assert(value_of(result, "edges_against_time") == 1);
}

TEST(distinct_times_are_an_order)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=100 m=2");
    rgm_node ends[2 * 197];
    double times[100];
    for (size_t i = 0; i < RGM_COUNT_OF(ends); i++) {
        ends[i] = graph->ends[i] * 37 % 100;
        times[ends[i]] = graph->ends[i] - 0.5;
    }
    RGM_OWNED(rgm_graph) renamed = make_graph(100, 0, ends, 197);
    RGM_OWNED(rgm_result) ordered = fit_of("barabasi-albert", graph, ORDERED);
    RGM_OWNED(rgm_result) timed =
        fit_of("barabasi-albert", renamed, OPTIONS(.times = times, .time_count = 100));
    NEAR(value_of(timed, "log_likelihood"), value_of(ordered, "log_likelihood"), 1e-6);
}

TEST_EACH(a_star_and_a_path_have_no_maximum, 4)
{
    rgm_node ends[2 * 29];
    for (rgm_node node = 1; node < 30; node++) {
        ends[2 * node - 2] = node;
        ends[2 * node - 1] = _i % 2 ? node - 1 : 0;
    }
    RGM_OWNED(rgm_graph) graph = make_graph(30, RGM_DIRECTED, ends, 29);
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, "price", graph, _i / 2 ? ORDERED : NULL, &result, &model));
    rgm_estimate a = parameter_of(result, "a");
    ck_assert(a.state == RGM_NO_MAXIMUM && isnan(a.value) && !model);
    ck_assert(has_note(result, _i % 2 ? "as a grows" : "as a falls"));

    RGM_OWNED(rgm_graph) edges = make_graph(30, 0, ends, 29);
    RGM_OWNED(rgm_result) undirected = fit_of("barabasi-albert", edges, ORDERED);
    rgm_estimate exponent = parameter_of(undirected, "exponent");
    ck_assert_int_eq(exponent.state, RGM_NO_MAXIMUM);
    ck_assert(_i % 2 ? exponent.low == -INFINITY : exponent.high == INFINITY);
}

TEST(growth_says_what_it_cannot_explain)
{
    RGM_OWNED(rgm_graph) late = GRAPH(6, 0, 1, 0, 3, 2, 3, 0, 4, 0, 5, 3);
    RGM_OWNED(rgm_result) result = fit_of("barabasi-albert", late, ORDERED);
    ck_assert(has_note(result, "no edge yet (1)") && value_of(result, "picks") == 3);
    ck_assert(has_note(result, "as given"));
    RGM_OWNED(rgm_graph) reversed = GRAPH(4, RGM_DIRECTED, 0, 1, 0, 2, 1, 3);
    RGM_OWNED(rgm_graph) empty = make_graph(4, 0, NULL, 0);
    rgm_result *none;
    FAILS(rgm_fit(context, "price", reversed, ORDERED, &none, NULL), RGM_ERROR_DATA, "reverse");
    FAILS(rgm_fit(context, "barabasi-albert", empty, NULL, &none, NULL), RGM_ERROR_DATA,
          "no edges");
}

TEST(a_snapshot_gives_m_at_any_density)
{
    for (uint64_t m = 1; m < 20; m++) {
        RGM_OWNED(rgm_model) model = NULL;
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_model_barabasi_albert(context, 20, m, 0, &model));
        OK(rgm_model_sample(context, model, &graph));
        RGM_OWNED(rgm_result) result = fit_of("barabasi-albert", graph, NULL);
        ck_assert(parameter_of(result, "m").value == (double)m && !has_note(result, "nearest"));
    }
}

TEST(a_snapshot_of_many_citations_is_corrected)
{
    RGM_OWNED(rgm_graph) graph = sample_of("price n=2000 c=10 a=1");
    RGM_OWNED(rgm_result) result = fit_of("price", graph, NULL);
    assert_close_to_truth(parameter_of(result, "a"), 1);
    ck_assert_double_lt(parameter_of(result, "a").high - parameter_of(result, "a").low, 0.3);
}

TEST(a_large_snapshot_takes_one_batch_of_graphs)
{
    RGM_OWNED(rgm_graph) graph = sample_of("price n=25000 c=5 a=1");
    RGM_OWNED(rgm_result) result = fit_of("price", graph, OPTIONS(.samples = 40));
    rgm_estimate a = parameter_of(result, "a");
    assert_close_to_truth(a, 1);
    ck_assert_double_lt(value_of(result, "simulated_graphs"), 80);
    /* The order of arrival adds little to the in-degrees. */
    RGM_OWNED(rgm_result) ordered = fit_of("price", graph, ORDERED);
    rgm_estimate known = parameter_of(ordered, "a");
    NEAR(log((a.high - a.low) / (known.high - known.low)), 0, 0.8);
}

TEST(a_history_with_no_choice_determines_nothing)
{
    RGM_OWNED(rgm_graph) complete = sample_of("gnp n=6 p=1");
    RGM_OWNED(rgm_result) fit = fit_of("attachment", complete, ORDERED);
    ck_assert_int_eq(parameter_of(fit, "exponent").state, RGM_UNDETERMINED);
    ck_assert_int_eq(parameter_of(fit, "a").state, RGM_UNDETERMINED);
    ck_assert(parameter_of(fit, "a").low == -INFINITY);
}

TEST(an_exponent_with_no_maximum_leaves_no_estimate_of_a)
{
    RGM_OWNED(rgm_graph) star = GRAPH(8, 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7);
    RGM_OWNED(rgm_result) fit = fit_of("attachment", star, ORDERED);
    ck_assert_int_eq(parameter_of(fit, "a").state, RGM_NO_MAXIMUM);
    ck_assert(isnan(parameter_of(fit, "a").value));
}
