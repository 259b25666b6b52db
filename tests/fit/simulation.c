/* Fits by simulation: the check of the model, Price's snapshots, and geometric graphs. */
#include "fit/growth/citations.h"
#include "fit/results.h"

static bool fits(const rgm_result *result)
{
    return rgm_result_integer(result, NULL, "fits", 0) == 1;
}

static rgm_graph *square_torus(rgm_node side, bool diagonals)
{
    RGM_EDGE_LIST(edges);
    for (rgm_node row = 0; row < side; row++) {
        for (rgm_node column = 0; column < side; column++) {
            rgm_node node = row * side + column;
            rgm_node below = (row + 1) % side * side;
            OK(rgm_edge_list_add(context, &edges, node, row * side + (column + 1) % side));
            OK(rgm_edge_list_add(context, &edges, node, below + column));
            if (diagonals) {
                OK(rgm_edge_list_add(context, &edges, node, below + (column + 1) % side));
            }
        }
    }
    return make_graph((uint64_t)side * side, 0, edges.ends, edges.count);
}

static void assert_no_fit(const char *model, const char *parameter, const rgm_graph *graph)
{
    RGM_OWNED(rgm_result) result = NULL;
    if (rgm_fit(context, model, graph, NULL, &result, NULL) != RGM_OK) {
        ck_assert_str_eq(model, "geometric");
        ck_assert_ptr_nonnull(strstr(rgm_context_error(context), "does not fit: the transitivity"));
        return;
    }
    rgm_estimate found = parameter_of(result, parameter);
    ck_assert_msg(isnan(found.low) && isnan(found.high), "%s has an interval", model);
    ck_assert(!fits(result) && has_note(result, "does not fit"));
}

TEST_EACH(no_ring_or_geometry_fits_another_kind_of_graph, 6)
{
    const char *specs[] = {"regular n=500 d=6", "barabasi-albert n=400 m=3",
                           "block sizes=100,100,100,100 probabilities=0.06,0.001",
                           "gnm n=400 m=1200"};
    RGM_OWNED(rgm_graph) graph = _i < 2 ? square_torus(20, _i) : sample_of(specs[_i - 2]);
    assert_no_fit("watts-strogatz", "p", graph);
    assert_no_fit("newman-watts", "p", graph);
    assert_no_fit("geometric", "r", graph);
}

TEST(the_rings_and_the_geometric_graph_do_not_fit_each_other)
{
    RGM_OWNED(rgm_graph) ring = sample_of("watts-strogatz n=1000 k=8 p=0.1");
    RGM_OWNED(rgm_graph) points = sample_of("geometric n=1000 r=0.05");
    assert_no_fit("geometric", "r", ring);
    assert_no_fit("newman-watts", "p", ring);
    assert_no_fit("watts-strogatz", "p", points);
}

TEST(price_does_not_fit_cycles_or_clustering)
{
    RGM_OWNED(rgm_graph) cyclic = sample_of("chung-lu directed weights=powerlaw:500,2.5,3");
    RGM_OWNED(rgm_graph) points = sample_of("geometric n=1000 r=0.05");
    RGM_EDGE_LIST(arcs);
    for (const rgm_node *ends = points->ends; ends < points->ends + 2 * points->edges; ends += 2) {
        OK(rgm_edge_list_add(context, &arcs, ends[ends[0] < ends[1]], ends[ends[0] > ends[1]]));
    }
    RGM_OWNED(rgm_graph) clustered = make_graph(1000, RGM_DIRECTED, arcs.ends, arcs.count);
    assert_no_fit("price", "a", cyclic);
    assert_no_fit("price", "a", clustered);
}

/* Node 2 cites node 0 with probability 3/4. Node 3 then draws two of three without replacement. */
TEST(given_out_degrees_follow_prices_law)
{
    const double law[2][3] = {{0.75 / 21, 0.75 * 10 / 21, 0.75 * 10 / 21},
                              {0.25 * 5 / 28, 0.25 * 5 / 28, 0.25 * 9 / 14}};
    const int samples = 40000;
    rgm_citations citations = {4, 4, (const uint32_t[]){0, 1, 1, 2}};
    double worst[2] = {0};
    for (int biased = 0; biased < 2; biased++) {
        RGM_OWNED(rgm_model) model = NULL;
        OK(rgm_model_citations(context, &citations, biased ? 0.7 : 0.5, &model));
        double counts[2][3] = {0};
        for (int i = 0; i < samples; i++) {
            RGM_OWNED(rgm_graph) graph = NULL;
            OK(rgm_model_sample(context, model, &graph));
            REQUIRE(graph->ends[5] != graph->ends[7]);
            counts[graph->ends[3]][3 - graph->ends[5] - graph->ends[7]]++;
        }
        for (int cell = 0; cell < 6; cell++) {
            double expected = samples * law[cell / 3][cell % 3];
            worst[biased] =
                fmax(worst[biased], fabs(counts[cell / 3][cell % 3] - expected) / sqrt(expected));
        }
    }
    ck_assert(worst[0] < 5.7 && worst[1] > 5.7);
}

TEST_EACH(geometric_finds_the_space_and_the_radius, 4)
{
    const struct {
        double r;
        uint64_t dimension;
        uint32_t space;
    } truth[] = {
        {0.05, 2, RGM_CUBE}, {0.05, 2, RGM_TORUS}, {0.13, 3, RGM_CUBE}, {0.22, 4, RGM_TORUS}};
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_geometric(context, 1500, truth[_i].r, truth[_i].dimension, truth[_i].space, 0,
                           &model));
    OK(rgm_model_sample(context, model, &graph));
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) fitted = NULL;
    OK(rgm_fit(context, "geometric", graph, NULL, &result, &fitted));
    ck_assert(fits(result) &&
              parameter_of(result, "dimension").value == (double)truth[_i].dimension);
    ck_assert(parameter_of(result, "torus").value == (truth[_i].space == RGM_TORUS));
    assert_close_to_truth(parameter_of(result, "r"), truth[_i].r);
    NEAR(rgm_model_expected_edges(fitted), (double)graph->edges, 1e-6);

    /* Its nodes are shuffled, since they have attributes, and still carry their own points. */
    RGM_OWNED(rgm_graph) drawn = NULL;
    const rgm_attribute *x;
    OK(rgm_model_sample(context, fitted, &drawn));
    OK(rgm_graph_attribute(context, drawn, RGM_OF_NODES, "x1", &x));
    for (const rgm_node *ends = drawn->ends; ends < drawn->ends + 2 * drawn->edges; ends += 2) {
        double gap = fabs(x->reals[ends[0]] - x->reals[ends[1]]);
        REQUIRE(fmin(gap, 1 - gap) <= parameter_of(result, "r").value);
    }
}

TEST(holme_kim_and_hyperbolic_fits_find_their_own_parameters_and_no_other_graph)
{
    static const struct {
        const char *spec, *model;
        double values[3];
    } truths[] = {{"holme-kim n=1000 m=3 p=0.6", "holme-kim", {3, 0.6}},
                  {"hyperbolic n=1000 exponent=3.5 mean-degree=6 temperature=0.3",
                   "hyperbolic",
                   {3.5, 6, 0.3}}};
    RGM_OWNED(rgm_graph) ring = sample_of("watts-strogatz n=300 k=6 p=0.02");
    for (size_t i = 0; i < RGM_COUNT_OF(truths); i++) {
        RGM_OWNED(rgm_graph) graph = sample_of(truths[i].spec);
        RGM_OWNED(rgm_result) result = NULL;
        rgm_fit_options options = {sizeof options, .level = 0.9999, .samples = 40};
        OK(rgm_fit(context, truths[i].model, graph, &options, &result, NULL));
        for (size_t row = i == 0; row < 2 + i; row++) {
            double truth = truths[i].values[row];
            double low = rgm_result_real(result, "parameters", "low", row);
            double high = rgm_result_real(result, "parameters", "high", row);
            ck_assert(low <= truth && truth <= high && high - low < 1.5 * truth);
        }
        assert_no_fit(truths[i].model, i == 0 ? "p" : "temperature", ring);
    }
}
