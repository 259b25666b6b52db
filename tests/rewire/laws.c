/* Uniformity at default settings. */
#include "rewire/classes.h"

#include <string.h>

typedef struct {
    unsigned n;
    uint32_t flags;
    size_t graphs;
    size_t edges;
    rgm_node ends[20];
} example;

enum {
    MUTUAL = RGM_DIRECTED | RGM_KEEP_MUTUAL,
    UNCONSTRAINED_EXAMPLES = 6
};

static const example examples[] = {
    {5, RGM_DIRECTED, 7, 6, {0, 1, 0, 2, 0, 3, 1, 4, 2, 4, 3, 4}},
    {3, RGM_DIRECTED, 2, 3, {0, 1, 1, 2, 2, 0}},
    {4, RGM_DIRECTED, 2, 2, {0, 1, 2, 3}},
    {6, 0, 70, 6, {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0}},
    {5, 0, 7, 6, {0, 1, 0, 2, 0, 3, 1, 4, 2, 4, 3, 4}},
    {6, 0, 13, 7, {0, 1, 0, 2, 0, 3, 0, 4, 1, 2, 1, 5, 3, 4}},
    /* No swap that keeps the constraint leads from this path to the other. */
    {4, MUTUAL, 2, 3, {3, 0, 0, 1, 1, 2}},
    {5, RGM_DIRECTED | RGM_KEEP_CONNECTED, 6, 4, {0, 1, 1, 2, 2, 3, 3, 4}},
    {4, RGM_KEEP_CONNECTED, 2, 3, {0, 1, 1, 2, 2, 3}},
    {6, RGM_KEEP_TRIADS, 10, 6, {0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3}},
    {4, MUTUAL, 4, 6, {0, 1, 1, 0, 2, 3, 3, 2, 0, 2, 1, 3}},
};

static size_t samples_for(const graph_law *law)
{
    return graph_law_size(law) == 2 ? 20000 : 6000;
}

TEST_EACH(rewiring_is_uniform, RGM_COUNT_OF(examples))
{
    const example *given = &examples[_i];
    RGM_OWNED(rgm_graph)
    graph = make_graph(given->n, given->flags & RGM_DIRECTED, given->ends, given->edges);
    RGM_OWNED(graph_law) law = law_of_class(graph, given->flags);
    ck_assert_uint_eq(graph_law_size(law), given->graphs);
    RGM_OWNED(rgm_model) rewiring = NULL;
    OK(rgm_model_rewiring(context, graph, given->flags, &rewiring));
    if (_i < UNCONSTRAINED_EXAMPLES) {
        RGM_OWNED(rgm_model) configuration = configuration_of(graph);
        assert_model_follows(law, configuration, samples_for(law));
        assert_model_follows(law, rewiring, samples_for(law));
    } else {
        ck_assert_double_gt(model_law_p(law, rewiring, 1000), TEST_LEVEL);
    }
}

/* Node 0 feeds ten nodes that all feed node 11. In the other 90 graphs, 0 feeds 11 in place of i,
 * and j feeds i in place of 11. */
TEST(the_example_of_milo_is_uniform)
{
    rgm_node ends[40];
    for (rgm_node i = 0; i < 10; i++) {
        memcpy(ends + 4 * i, (rgm_node[]){0, i + 1, i + 1, 11}, 2 * RGM_EDGE_BYTES);
    }
    RGM_OWNED(graph_law) law = graph_law_new(true);
    graph_law_add(law, ends, 20, 1);
    for (rgm_node i = 0; i < 10; i++) {
        for (rgm_node j = 0; j < 10; j++) {
            rgm_node other[40];
            memcpy(other, ends, sizeof ends);
            other[4 * i + 1] = 11;
            other[4 * j + 3] = i + 1;
            if (i != j) {
                graph_law_add(law, other, 20, 1);
            }
        }
    }
    ck_assert_uint_eq(graph_law_size(law), 91);
    RGM_OWNED(rgm_graph) graph = make_graph(12, RGM_DIRECTED, ends, 20);
    RGM_OWNED(rgm_model) rewiring = NULL;
    RGM_OWNED(rgm_model) configuration = configuration_of(graph);
    OK(rgm_model_rewiring(context, graph, 0, &rewiring));
    assert_model_follows(law, rewiring, 3000);
    assert_model_follows(law, configuration, 3000);

    RGM_OWNED(rgm_model) too_short = NULL;
    OK(rgm_model_with_trials(context, rewiring, 3, &too_short));
    ck_assert_double_lt(model_law_p(law, too_short, 3000), TEST_LEVEL);
}

static rgm_graph *rewire_for_ten_trials(void *graph)
{
    rgm_graph *rewired;
    OK(rgm_graph_rewire(context, graph, 10, 0, &rewired));
    return rewired;
}

TEST(an_even_number_of_trials_does_not_return_two_arcs)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(4, RGM_DIRECTED, 0, 1, 2, 3);
    RGM_OWNED(graph_law) law = law_of_class(graph, 0);
    assert_sampler_follows(law, rewire_for_ten_trials, graph, 20000);
}

TEST_EACH(regular_graphs_are_uniform, 4)
{
    static const char *const specs[] = {"regular n=6 d=2", "regular n=6 d=3",
                                        "regular n=4 d=1 directed", "regular n=4 d=2 directed"};
    static const size_t graphs[] = {70, 70, 9, 9};
    RGM_OWNED(rgm_model) model = model_of(specs[_i]);
    RGM_OWNED(rgm_graph) one = sample_of(specs[_i]);
    RGM_OWNED(graph_law) law = law_of_class(one, 0);
    ck_assert_uint_eq(graph_law_size(law), graphs[_i]);
    assert_model_follows(law, model, 6000);
}

TEST(six_nodes_of_degree_two_are_two_triangles_one_time_in_seven)
{
    RGM_OWNED(rgm_model) model = model_of("regular n=6 d=2");
    double counts[2] = {0};
    for (int i = 0; i < 7000; i++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        uint64_t components;
        uint64_t largest;
        OK(rgm_model_sample(context, model, &graph));
        OK(rgm_components(context, graph, &components, &largest, NULL));
        counts[components - 1]++;
    }
    ck_assert_double_gt(chi_square_p(counts, (double[]){6.0 / 7, 1.0 / 7}, 2), TEST_LEVEL);
}
