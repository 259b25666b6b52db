/* The fits of watts-strogatz and newman-watts. */
#include "fit/results.h"
#include "fit/rings/off_ring.h"
#include "fit/rings/ring_shape.h"

enum {
    MOST_EDGES = 300
};

/* The chain's own law of X, step by step. */
static void run_chain(uint64_t edges, uint64_t free_pairs, double p, double *law)
{
    memset(law, 0, (MOST_EDGES + 1) * sizeof *law);
    law[0] = 1;
    for (uint64_t step = 0; step < edges; step++) {
        for (uint64_t x = rgm_min(step, free_pairs - 1) + 1; x-- > 0;) {
            double moved = law[x] * p * (1 - (double)x / (double)free_pairs);
            law[x + 1] += moved;
            law[x] -= moved;
        }
    }
}

TEST_EACH(the_off_ring_likelihood_and_limits_are_the_chains, 4)
{
    const rgm_off_ring cases[] = {{300, 135, 90}, {40, 150, 10}, {200, 4750, 2}, {10, 35, 6}};
    rgm_off_ring counts = cases[_i];
    double law[MOST_EDGES + 1];
    rgm_estimate p = rgm_off_ring_estimate(&counts, 0.95);
    const double limits[] = {p.low, p.high};
    for (int side = 0; side < 2; side++) {
        run_chain(counts.edges, counts.free_pairs, limits[side], law);
        double tail = 0;
        for (uint64_t x = 0; x <= rgm_min(counts.edges, counts.free_pairs); x++) {
            tail += (side ? x <= counts.off_ring : x >= counts.off_ring) ? law[x] : 0;
            rgm_off_ring other = {counts.edges, counts.free_pairs, x};
            REQUIRE(law[x] < 1e-200 ||
                    fabs(rgm_off_ring_log_likelihood(&other, limits[side]) - log(law[x])) < 0.01);
        }
        ck_assert_msg(limits[side] == 1 ? tail >= 0.025 : fabs(tail - 0.025) < 0.0003,
                      "the tail at %g is %g", limits[side], tail);
    }
    double share = (double)counts.off_ring / (double)counts.edges;
    double density = (double)counts.edges / (double)counts.free_pairs;
    NEAR(p.value, -log1p(-density * share) / density, 0.01);
}

TEST(with_no_vacancies_to_speak_of_the_limits_are_binomial)
{
    rgm_off_ring counts = {10000000, UINT64_C(1) << 60, 3000000};
    rgm_estimate p = rgm_off_ring_estimate(&counts, 0.95);
    double margin = 1.959964 * sqrt(0.3 * 0.7 / 1e7);
    NEAR(p.low, 0.3 - margin, margin / 200);
    NEAR(p.high, 0.3 + margin, margin / 200);
}

TEST(the_rings_shape_is_that_of_the_sampled_ring)
{
    for (uint64_t n = 3; n < 16; n++) {
        for (uint64_t k = 2; k < n; k += 2) {
            RGM_OWNED(rgm_model) model = NULL;
            RGM_OWNED(rgm_graph) graph = NULL;
            rgm_ring_shape shape;
            OK(rgm_model_watts_strogatz(context, n, k, 0, 0, &model));
            OK(rgm_model_sample(context, model, &graph));
            OK(rgm_measure_shape(context, graph, &shape));
            REQUIRE(fabs(shape.signed_triangles - rgm_shape_of_ring(n, k).signed_triangles) < 1e-9);
        }
    }
}

TEST_EACH(an_untouched_ring_is_on_the_boundary, 4)
{
    RGM_OWNED(rgm_graph) graph = sample_of("watts-strogatz n=50 k=6 p=0");
    RGM_OWNED(rgm_result) result =
        fit_of(_i / 2 ? "newman-watts" : "watts-strogatz", graph, _i % 2 ? ORDERED : NULL);
    rgm_estimate p = parameter_of(result, "p");
    ck_assert(parameter_of(result, "k").value == 6 && has_note(result, "boundary"));
    ck_assert(p.value == 0 && p.low == 0 && p.state == RGM_BOUNDARY);
    NEAR(p.high, 1 - pow(0.025, 1.0 / 150), _i == 0 ? 0.02 : 1e-3);
}

TEST_EACH(rings_recover_their_parameters, 8)
{
    const char *const specs[] = {
        "watts-strogatz n=600 k=8 p=0.4", "watts-strogatz n=600 k=8 p=0.4 directed",
        "newman-watts n=600 k=8 p=0.4", "newman-watts n=600 k=8 p=0.4 directed"};
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i / 2]);
    RGM_OWNED(rgm_result) result =
        fit_of(_i / 4 ? "newman-watts" : "watts-strogatz", graph, _i % 2 ? ORDERED : NULL);
    rgm_estimate p = parameter_of(result, "p");
    ck_assert(parameter_of(result, "k").value == 8 && p.high - p.low < 0.08);
    assert_close_to_truth(p, 0.4);
}

TEST(a_graph_that_is_no_small_world_gets_no_interval)
{
    RGM_OWNED(rgm_graph) hubs = sample_of("barabasi-albert n=200 m=1");
    RGM_OWNED(rgm_result) result = fit_of("watts-strogatz", hubs, NULL);
    rgm_estimate p = parameter_of(result, "p");
    ck_assert(p.value == 1 && isnan(p.low) && isnan(p.high));
    ck_assert(has_note(result, "interval is empty") &&
              has_note(result, "nearest k is 2, which gives 200"));

    RGM_OWNED(rgm_graph) clustered = sample_of("chung-lu weights=powerlaw:3000,2.5,3");
    RGM_OWNED(rgm_result) spread = fit_of("watts-strogatz", clustered, NULL);
    ck_assert(isnan(parameter_of(spread, "p").low) && has_note(spread, "does not fit"));

    RGM_OWNED(rgm_graph) shuffled = sample_of("gnm n=100 m=1500");
    RGM_OWNED(rgm_graph) far = sample_of("block sizes=40,40 probabilities=0,1,1,0");
    RGM_OWNED(rgm_result) ordered = fit_of("watts-strogatz", far, ORDERED);
    ck_assert(isnan(parameter_of(ordered, "p").low) && has_note(ordered, "not be in ring order"));
    RGM_OWNED(rgm_result) broken = fit_of("newman-watts", shuffled, ORDERED);
    ck_assert(has_note(broken, "are missing") && isnan(value_of(broken, "log_likelihood")));
}

TEST(a_complete_ring_does_not_determine_p)
{
    RGM_OWNED(rgm_graph) graph = sample_of("gnp n=5 p=1");
    RGM_OWNED(rgm_result) result = fit_of("watts-strogatz", graph, NULL);
    ck_assert_int_eq(parameter_of(result, "p").state, RGM_UNDETERMINED);
}

TEST(newman_watts_has_the_labelled_graphs_likelihood)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(6, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0, 0, 3, 1, 5);
    RGM_OWNED(rgm_result) result = fit_of("newman-watts", graph, ORDERED);
    NEAR(parameter_of(result, "p").value, 1.0 / 3, 1e-15);
    NEAR(value_of(result, "log_likelihood"), log(15 * pow(1.0 / 3, 2) * pow(2.0 / 3, 4) / 36),
         1e-12);
}
