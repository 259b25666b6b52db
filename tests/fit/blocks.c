/* Block models that find their own partition. */
#include "fit/results.h"
#include "support/callbacks.h"

#include <stdio.h>

enum {
    MOST_BLOCKS = 64
};

static const int64_t *integers_of(const rgm_graph *graph, const char *name)
{
    const rgm_attribute *attribute;
    OK(rgm_graph_attribute(context, graph, RGM_OF_NODES, name, &attribute));
    return rgm_attribute_integers(attribute);
}

/* The share of the nodes that are with the majority of their fitted block. */
static double purity(const rgm_result *fit, const int64_t *truth, uint64_t n)
{
    const uint64_t *found = rgm_result_column_data(fit, "partition", "block");
    uint32_t shared[MOST_BLOCKS][MOST_BLOCKS] = {{0}};
    uint32_t most[MOST_BLOCKS] = {0};
    double pure = 0;
    for (uint64_t node = 0; node < n; node++) {
        REQUIRE(found[node] < MOST_BLOCKS && truth[node] < MOST_BLOCKS);
        if (++shared[found[node]][truth[node]] > most[found[node]]) {
            most[found[node]]++;
            pure++;
        }
    }
    return pure / (double)n;
}

static const struct {
    const char *model, *spec;
    double blocks;
    bool two_modes;
} planted[] = {
    {"degree-block", "block sizes=60,40,80,50 probabilities=0.3,0.02", 4},
    {"block", "block sizes=60,40,80,50 probabilities=0.3,0.02", 4},
    {"degree-block", "block sizes=60,60,60 probabilities=0.01,0.3", 3},
    {"block", "block sizes=30,150 probabilities=0.6,0.15,0.15,0.01", 2},
    /* Only the arcs' directions tell these blocks apart. */
    {"degree-block", "block sizes=50,50,50 probabilities=.1,.2,0,0,.1,.2,.2,0,.1 directed", 3},
    {"block", "block sizes=50,50,50 probabilities=.1,.2,0,0,.1,.2,.2,0,.1 directed", 3},
    {"degree-block",
     "communities n=400 mean-degree=24 exponent=2.5 size-exponent=1 mixing=0.15 min-size=50 "
     "max-size=50",
     8},
    {"degree-block",
     "block sizes=30,30,50,50 probabilities=0,0,.4,.03,0,0,.03,.4,.4,.03,0,0,.03,.4,0,0", 4, true},
};

static rgm_graph *with_modes(const rgm_graph *graph, uint64_t first_mode)
{
    int64_t modes[200];
    for (uint64_t node = 0; node < graph->n; node++) {
        modes[node] = node >= first_mode;
    }
    RGM_OWNED(rgm_attribute) mode = NULL;
    OK(rgm_attribute_from_integers(context, "side", modes, graph->n, &mode));
    rgm_annotations added = {sizeof added, .node_attributes = (const rgm_attribute *[]){mode},
                             .node_attribute_count = 1, .modes_by = "side"};
    rgm_graph *annotated;
    OK(rgm_graph_annotate(context, graph, &added, &annotated));
    return annotated;
}

TEST_EACH(planted_blocks_of_any_kind_are_found, RGM_COUNT_OF(planted))
{
    RGM_OWNED(rgm_graph) drawn = sample_of(planted[_i].spec);
    RGM_OWNED(rgm_graph)
    graph = planted[_i].two_modes ? with_modes(drawn, 60) : rgm_graph_share(drawn);
    RGM_OWNED(rgm_result) fit = fit_of(planted[_i].model, graph, NULL);
    RGM_OWNED(rgm_result) truth =
        fit_of(planted[_i].model, graph, OPTIONS(.partition_by = "block"));
    ck_assert_double_eq(value_of(fit, "block_count"), planted[_i].blocks);
    ck_assert_double_ge(purity(fit, integers_of(graph, "block"), graph->n), 0.98);
    ck_assert_double_le(value_of(fit, "description_length"),
                        value_of(truth, "description_length") + 0.1);
    ck_assert(has_note(fit, "too confident") && !has_note(truth, "too confident"));
}

TEST(a_graph_with_no_structure_gets_one_block)
{
    static const char *const specs[] = {"gnp n=300 p=0.02",
                                        "gnp n=60 p=0.7",
                                        "gnp n=200 p=0.02 directed",
                                        "gnp n=9 p=0",
                                        "gnp n=1 p=0",
                                        "gnp n=7 p=1",
                                        "two-mode n1=80 n2=120 p=0.05",
                                        "configuration degrees=powerlaw:400,2.5,2,25"};
    for (size_t i = 0; i < RGM_COUNT_OF(specs); i++) {
        RGM_OWNED(rgm_graph) graph = sample_of(specs[i]);
        /* Without the degrees, hubs are a structure. */
        for (int plain = 0; plain < (i + 1 < RGM_COUNT_OF(specs) ? 2 : 1); plain++) {
            RGM_OWNED(rgm_result) fit = fit_of(plain ? "block" : "degree-block", graph, NULL);
            ck_assert_msg(value_of(fit, "block_count") == (graph->nodes->modes ? 2 : 1), "%s",
                          specs[i]);
            NEAR(value_of(fit, "description_length"), value_of(fit, "one_block_length"), 1e-9);
        }
    }
}

TEST(the_nested_prior_resolves_what_the_flat_one_cannot)
{
    char spec[400] = "block probabilities=1,0.0005 sizes=10";
    for (int i = 1; i < 48; i++) {
        snprintf(spec + strlen(spec), 4, ",10");
    }
    RGM_OWNED(rgm_graph) graph = sample_of(spec);
    RGM_OWNED(rgm_result) fit = fit_of("degree-block", graph, NULL);
    RGM_OWNED(rgm_result) flat = fit_of("degree-block", graph, OPTIONS(.flags = RGM_FIT_FLAT));
    ck_assert_double_eq(value_of(fit, "block_count"), 48);
    ck_assert_double_eq(purity(fit, integers_of(graph, "block"), graph->n), 1);
    ck_assert_str_eq(rgm_result_text(fit, NULL, "chosen_by", 0), "nested length");
    ck_assert_double_lt(value_of(flat, "block_count"), 40);
    ck_assert_double_lt(value_of(flat, "description_length"), value_of(fit, "description_length"));
    ck_assert_double_gt(value_of(flat, "nested_description_length"),
                        value_of(fit, "nested_description_length"));
    /* Both lengths depend on the partition alone. */
    RGM_OWNED(rgm_result) given = fit_of("degree-block", graph, OPTIONS(.partition_by = "block"));
    NEAR(value_of(given, "nested_description_length"), value_of(fit, "nested_description_length"),
         1e-9);
}

/* The medians of five seeds of graph-tool 2.98's minimize_blockmodel_dl. */
static const struct {
    const char *file;
    double length;
} rivals[] = {{"newman/karate.gml", 222.891},    {"newman/dolphins.gml", 544.535},
              {"newman/football.gml", 1787.364}, {"newman/polbooks.gml", 1353.07},
              {"formats/lesmis.graph", 707.07},  {"snap/email-Eu-core.txt", 46409}};

TEST_EACH(real_networks_are_described_as_briefly_as_by_graph_tool, RGM_COUNT_OF(rivals))
{
    const char *path = shared_data(rivals[_i].file);
    if (!path) {
        return;
    }
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_input_options reading = {sizeof reading, RGM_INPUT_UNDIRECTED};
    OK(rgm_graph_read(context, path, &reading, &graph, NULL));
    int as_short = 0;
    for (int run = 0; run < 5 && as_short < 3; run++) {
        RGM_OWNED(rgm_result) fit = fit_of("degree-block", graph, NULL);
        as_short += value_of(fit, "description_length") <= rivals[_i].length;
        if (strstr(path, "football")) {
            NEAR(value_of(fit, "block_count"), 10, 1.5);
            ck_assert_double_ge(purity(fit, integers_of(graph, "value"), graph->n), 0.85);
        }
    }
    ck_assert_int_eq(as_short, 3);
}

TEST(blocks_are_the_same_on_any_threads_and_instruction_set)
{
    RGM_OWNED(rgm_graph)
    graph = sample_of("communities n=400 mean-degree=10 exponent=2.5 size-exponent=1 mixing=0.35");
    rgm_result *fits[2];
    for (uint32_t i = 0; i < 2; i++) {
        OK(rgm_context_set_seed(context, 5));
        OK(rgm_context_set_threads(context, 1 + 2 * i));
        context->isa = i ? RGM_ISA_BASELINE : context->isa;
        fits[i] = fit_of("degree-block", graph,
                         OPTIONS(.flags = RGM_FIT_NESTED | RGM_FIT_CERTAINTY, .samples = 10));
    }
    ck_assert_double_gt(value_of(fits[0], "block_count"), 2);
    for (int i = 0; i < 2; i++) {
        const char *column = i ? "block" : "probability";
        ck_assert_mem_eq(rgm_result_column_data(fits[0], "partition", column),
                         rgm_result_column_data(fits[1], "partition", column), 8 * graph->n);
    }
    rgm_result_free(fits[0]);
    rgm_result_free(fits[1]);
}

/* Dense blocks, in which taking the counts as the rates would lose a quarter of the edges. */
TEST_EACH(the_fitted_model_expects_each_nodes_own_degree, 2)
{
    RGM_OWNED(rgm_graph)
    graph =
        sample_of(_i ? "block sizes=12,14 probabilities=0.7,0.1,0.02,0.8 directed"
                     : "block sizes=12,14 probabilities=0.8,0.05 order=25,0,24,1,23,2,22,3,21,4,"
                       "20,5,19,6,18,7,17,8,16,9,15,10,14,11,13,12");
    RGM_OWNED(rgm_result) fit = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, "degree-block", graph, NULL, &fit, &model));
    ck_assert_double_eq(value_of(fit, "block_count"), 2);
    double gaps[2][26] = {{0}};
    for (uint64_t end = 0; end < 2 * graph->edges; end++) {
        gaps[_i ? end % 2 : 0][graph->ends[end]]++;
    }
    for (rgm_node u = 0; u < 26; u++) {
        for (rgm_node v = 0; v < 26; v++) {
            if (u != v) {
                RGM_OWNED(rgm_result) theory = NULL;
                rgm_theory_options pair = {sizeof pair, RGM_THEORY_PAIR, .source = u, .target = v};
                OK(rgm_model_theory(context, model, &pair, &theory));
                gaps[0][u] -= figure_of(theory, "edge_probability");
                gaps[1][v] -= _i ? figure_of(theory, "edge_probability") : 0;
            }
        }
    }
    for (size_t i = 0; i < 52; i++) {
        NEAR(gaps[i % 2][i / 2], 0, 0.03);
    }
}

TEST(a_search_for_blocks_refuses_what_it_cannot_do)
{
    RGM_OWNED(rgm_graph) graph = sample_of("block sizes=300,300 probabilities=0.1,0.01");
    rgm_result *none;
    FAILS(rgm_fit(context, "block", graph, OPTIONS(.flags = RGM_FIT_FLAT | RGM_FIT_NESTED), &none,
                  NULL),
          RGM_ERROR_ARGUMENT, "not both");
    FAILS(rgm_fit(context, "degree-block", graph,
                  OPTIONS(.flags = RGM_FIT_CERTAINTY, .partition_by = "block"), &none, NULL),
          RGM_ERROR_ARGUMENT, "this one was given");
    FAILS(rgm_fit(context, "gnp", graph, OPTIONS(.flags = RGM_FIT_NESTED), &none, NULL),
          RGM_ERROR_ARGUMENT, "options of a block model");
    OK(rgm_context_set_memory_limit(context, 50000));
    FAILS(rgm_fit(context, "degree-block", graph, NULL, &none, NULL), RGM_ERROR_MEMORY, "limit");
    OK(rgm_context_set_memory_limit(context, 0));
    rgm_context_set_progress(context, cancel_at_once, NULL);
    FAILS(rgm_fit(context, "degree-block", graph, NULL, &none, NULL), RGM_ERROR_CANCELLED, "");
}
