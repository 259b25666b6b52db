/* A fitted model keeps the graph's nodes: their numbers, names, modes and attributes. */
#include "fit/results.h"
#include "registry/estimators.h"

#include <rgm/registry.h>

enum {
    NODES = 120,
    SAMPLES = 400,
    SPEC_SIZE = 4096
};

static rgm_graph *with_integers(const rgm_graph *graph, const char *name, const int64_t *values)
{
    RGM_OWNED(rgm_attribute) attribute = NULL;
    OK(rgm_attribute_from_integers(context, name, values, graph->n, &attribute));
    rgm_annotations added = {sizeof added, .node_attributes = (const rgm_attribute *[]){attribute},
                             .node_attribute_count = 1};
    rgm_graph *annotated;
    OK(rgm_graph_annotate(context, graph, &added, &annotated));
    return annotated;
}

static const int64_t *integers_of(const rgm_graph *graph, const char *name)
{
    const rgm_attribute *attribute;
    OK(rgm_graph_attribute(context, graph, RGM_OF_NODES, name, &attribute));
    return rgm_attribute_integers(attribute);
}

static double edges_within(const rgm_graph *graph, const int64_t *blocks)
{
    double count = 0;
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        count += blocks[graph->ends[2 * edge]] == blocks[graph->ends[2 * edge + 1]];
    }
    return count;
}

static rgm_model *fitted_to(const char *name, const rgm_graph *graph,
                            const rgm_fit_options *options)
{
    RGM_OWNED(rgm_result) result = NULL;
    rgm_model *model;
    OK(rgm_fit(context, name, graph, options, &result, &model));
    REQUIRE(model);
    return model;
}

static double mean_edges_within(const rgm_model *model, const int64_t *blocks)
{
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        RGM_OWNED(rgm_graph) drawn = NULL;
        OK(rgm_model_sample(context, model, &drawn));
        sum += edges_within(drawn, blocks);
    }
    return sum / SAMPLES;
}

static int append(void *text, const char *bytes, size_t size)
{
    REQUIRE(strlen(text) + size < SPEC_SIZE);
    strncat(text, bytes, size);
    return 0;
}

static int keep_edges(void *edges, const rgm_node *ends, size_t count)
{
    rgm_node *place = NULL;
    OK(rgm_edge_list_extend(context, edges, count, &place));
    REQUIRE(place);
    memcpy(place, ends, count * RGM_EDGE_BYTES);
    return 0;
}

/* The model of its spec, streamed in parts, gives the model's own sample. */
static void assert_spec_says_all(const rgm_model *model)
{
    char spec[SPEC_SIZE] = "";
    RGM_OWNED(rgm_model) again = NULL;
    OK(rgm_model_write_spec(context, model, append, spec));
    OK(rgm_model_from_spec(context, spec, &again));
    RGM_EDGE_LIST(streamed);
    for (uint64_t part = 0; part < 2; part++) {
        RGM_OWNED(rgm_context) own = rgm_context_new(3);
        OK(rgm_model_stream(own, again, part, 2, keep_edges, &streamed));
    }
    RGM_OWNED(rgm_context) own = rgm_context_new(3);
    RGM_OWNED(rgm_graph) drawn = NULL;
    OK(rgm_model_sample(own, model, &drawn));
    ck_assert_uint_eq(streamed.count, drawn->edges);
    ck_assert_mem_eq(streamed.ends, drawn->ends, drawn->edges * RGM_EDGE_BYTES);
}

TEST(interleaved_blocks_keep_their_nodes)
{
    RGM_OWNED(rgm_graph) sorted = sample_of("block sizes=60,60 probabilities=0.3,0.02");
    int64_t teams[NODES];
    RGM_EDGE_LIST(edges);
    keep_edges(&edges, sorted->ends, sorted->edges);
    for (uint64_t end = 0; end < 2 * edges.count; end++) {
        edges.ends[end] = edges.ends[end] % 60 * 2 + edges.ends[end] / 60;
    }
    for (int node = 0; node < NODES; node++) {
        ck_assert_int_eq(integers_of(sorted, "block")[node], node / 60);
        teams[node] = node % 2 ? 7 : 9;
    }
    RGM_OWNED(rgm_graph) bare = make_graph(NODES, 0, edges.ends, edges.count);
    RGM_OWNED(rgm_graph) graph = with_integers(bare, "team", teams);
    RGM_OWNED(rgm_model) model = fitted_to("block", graph, OPTIONS(.partition_by = "team"));
    /* The fitted model expects exactly the observed number, whose variance is below its mean. */
    double observed = edges_within(graph, teams);
    NEAR(mean_edges_within(model, teams), observed, 6 * sqrt(observed / SAMPLES));
    assert_spec_says_all(model);

    RGM_OWNED(rgm_graph) drawn = NULL;
    OK(rgm_model_sample(context, model, &drawn));
    for (int node = 0; node < NODES; node++) {
        ck_assert_int_eq(integers_of(drawn, "team")[node], teams[node]);
        ck_assert_int_eq(integers_of(drawn, "block")[node], teams[node] == 9);
    }
    RGM_OWNED(rgm_graph) own_blocks = with_integers(graph, "block", teams);
    RGM_OWNED(rgm_model) keeping = fitted_to("block", own_blocks, OPTIONS(.partition_by = "team"));
    RGM_OWNED(rgm_graph) kept = NULL;
    OK(rgm_model_sample(context, keeping, &kept));
    ck_assert_mem_eq(integers_of(kept, "block"), teams, sizeof teams);
}

TEST(an_order_moves_the_pairs_and_lists_each_node_once)
{
    RGM_OWNED(rgm_model) model = NULL;
    FAILS(rgm_model_from_spec(context, "price n=3 c=1 a=1 order=0,1", &model), RGM_ERROR_ARGUMENT,
          "order has 2");
    FAILS(rgm_model_from_spec(context, "price n=3 c=1 a=1 order=0,1,1", &model), RGM_ERROR_ARGUMENT,
          "value 3 of order");
    FAILS(rgm_model_from_spec(context, "price n=3 c=1 a=1 order=0,3,1", &model), RGM_ERROR_ARGUMENT,
          "value 2 of order");
    RGM_OWNED(rgm_graph) graph = sample_of("block sizes=2,2 probabilities=1,0 order=3,1,0,2");
    ck_assert(graph->edges == 2 && edges_within(graph, (const int64_t[]){0, 1, 0, 1}) == 2);
}

TEST_EACH(nodes_with_times_arrive_at_their_own_times, 3)
{
    const char *names[] = {"price", "attachment", "barabasi-albert"};
    RGM_OWNED(rgm_graph) grown =
        sample_of(_i < 2 ? "price n=120 c=3 a=3" : "barabasi-albert n=120 m=3");
    int64_t years[NODES];
    for (int rank = 0; rank < NODES; rank++) {
        years[(rank * 7 + 5) % NODES] = 1900 + rank;
    }
    RGM_EDGE_LIST(edges);
    keep_edges(&edges, grown->ends, grown->edges);
    for (uint64_t end = 0; end < 2 * edges.count; end++) {
        edges.ends[end] = (edges.ends[end] * 7 + 5) % NODES;
    }
    RGM_OWNED(rgm_graph) bare = make_graph(NODES, rgm_graph_flags(grown), edges.ends, edges.count);
    RGM_OWNED(rgm_graph) graph = with_integers(bare, "year", years);
    RGM_OWNED(rgm_model) model = fitted_to(names[_i], graph, OPTIONS(.times_by = "year"));
    RGM_OWNED(rgm_graph) drawn = NULL;
    OK(rgm_model_sample(context, model, &drawn));
    int64_t to_earlier[NODES] = {0};
    for (uint64_t edge = 0; edge < drawn->edges; edge++) {
        const rgm_node *ends = drawn->ends + 2 * edge;
        to_earlier[ends[!drawn->directed && years[ends[0]] < years[ends[1]]]]++;
        REQUIRE(!drawn->directed || years[ends[0]] > years[ends[1]]);
    }
    for (int node = 0; node < NODES; node++) {
        ck_assert_int_eq(to_earlier[node], years[node] < 1903 ? years[node] - 1900 : 3);
    }
    assert_spec_says_all(model);
}

/* The nodes are listed class by class. A ring in that order would keep nearly every edge within. */
TEST(a_ring_of_unknown_order_knows_nothing_of_the_attributes)
{
    RGM_OWNED(rgm_graph) ring = sample_of("watts-strogatz n=120 k=4 p=0.1");
    int64_t classes[NODES];
    for (int node = 0; node < NODES; node++) {
        classes[node] = node / 60;
    }
    RGM_OWNED(rgm_graph) graph = with_integers(ring, "class", classes);
    RGM_OWNED(rgm_model) unordered = fitted_to("watts-strogatz", graph, NULL);
    RGM_OWNED(rgm_model) ordered = fitted_to("watts-strogatz", graph, ORDERED);
    NEAR(mean_edges_within(unordered, classes), 240 * 59.0 / 119, 6 * sqrt(60.0 / SAMPLES));
    ck_assert_double_gt(mean_edges_within(ordered, classes), 200);
}

TEST(every_fitted_model_has_the_graphs_nodes)
{
    RGM_OWNED(rgm_graph) bare = sample_of("barabasi-albert n=120 m=3");
    int64_t numbers[NODES];
    for (int node = 0; node < NODES; node++) {
        numbers[node] = node;
    }
    RGM_OWNED(rgm_graph) graph = with_integers(bare, "number", numbers);
    int fitted = 0;
    for (size_t i = 0; rgm_estimators[i]; i++) {
        RGM_OWNED(rgm_result) result = NULL;
        RGM_OWNED(rgm_model) model = NULL;
        RGM_OWNED(rgm_graph) drawn = NULL;
        if (rgm_fit(context, rgm_estimators[i]->name, graph, NULL, &result, &model) == RGM_OK &&
            model) {
            OK(rgm_model_sample(context, model, &drawn));
            ck_assert_mem_eq(integers_of(drawn, "number"), numbers, sizeof numbers);
            fitted++;
        }
    }
    ck_assert_int_ge(fitted, 8);
}

TEST(only_blocks_within_the_modes_fit_a_two_mode_graph)
{
    RGM_OWNED(rgm_graph) bare = GRAPH(5, 0, 0, 1, 2, 1, 2, 3, 4, 3);
    const uint8_t modes[] = {0, 1, 0, 1, 0};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_annotate(context, bare,
                          &(rgm_annotations){sizeof(rgm_annotations), .modes = modes}, &graph));
    rgm_result *none;
    const char *refused[] = {"gnp", "gnm", "configuration", "beta", "chung-lu", "barabasi-albert"};
    for (size_t i = 0; i < RGM_COUNT_OF(refused); i++) {
        FAILS(rgm_fit(context, refused[i], graph, NULL, &none, NULL), RGM_ERROR_ARGUMENT,
              "two-mode");
    }
    FAILS(rgm_fit(context, "gnp", bare,
                  OPTIONS(.pooled = (const rgm_graph *[]){graph}, .pooled_count = 1), &none, NULL),
          RGM_ERROR_ARGUMENT, "two modes");
    FAILS(rgm_fit(context, "block", graph,
                  OPTIONS(.partition = (const uint64_t[]){0, 0, 1, 2, 1}, .partition_count = 5),
                  &none, NULL),
          RGM_ERROR_ARGUMENT, "both modes");
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) drawn = NULL;
    OK(rgm_fit(context, "block", graph,
               OPTIONS(.partition = (const uint64_t[]){0, 1, 0, 1, 0}, .partition_count = 5),
               &result, &model));
    NEAR(parameter_of(result, "p[0,1]").value, 4.0 / 6, 1e-15);
    ck_assert(value_of(result, "free_parameters") == 1);
    OK(rgm_model_sample(context, model, &drawn));
    ck_assert_mem_eq(rgm_graph_modes(drawn), modes, sizeof modes);
    OK(rgm_check_modes(context, drawn));
}

TEST(a_bad_attribute_is_named)
{
    RGM_OWNED(rgm_graph) bare = GRAPH(3, 0, 0, 1, 1, 2);
    RGM_OWNED(rgm_graph) graph = with_integers(bare, "year", (const int64_t[]){1, RGM_MISSING, 3});
    rgm_result *none;
    FAILS(rgm_fit(context, "block", graph, OPTIONS(.partition_by = "age"), &none, NULL),
          RGM_ERROR_ARGUMENT, "year");
    FAILS(rgm_fit(context, "attachment", graph, OPTIONS(.times_by = "year"), &none, NULL),
          RGM_ERROR_DATA, "node '1'");
    FAILS(rgm_fit(context, "attachment", graph,
                  OPTIONS(.times_by = "year", .times = (const double[]){1, 2, 3}, .time_count = 3),
                  &none, NULL),
          RGM_ERROR_ARGUMENT, "not both");
}
