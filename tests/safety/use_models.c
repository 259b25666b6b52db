/* Uses that sample and fit models. */
#include "uses.h"

#include <string.h>

static rgm_status absorb_model(performance *self, rgm_status status, rgm_model **output)
{
    REQUIRE((status == RGM_OK) == (*output != NULL));
    RGM_OWNED(rgm_model) model = RGM_TAKE(*output);
    RGM_TRY(status);
    return rgm_model_write_spec(self->context, model, digest_bytes, &self->digest);
}

/* The typed constructors, which a spec does not pass through. */
rgm_status build_models(performance *self)
{
    static const uint64_t degrees[] = {2, 2, 1, 1}, blocks[] = {0, 1, 0, 1};
    static const double weights[] = {0.5, 0.25, 0.25, 0.5};
    static const double quadrants[] = {0.5, 0.25, 0.125, 0.125};
    rgm_context *on = self->context;
    rgm_spec_values values = {sizeof values, 0, (const double *[]){weights}, (uint64_t[]){4}, 1};
    rgm_model *model;
#define BUILD(constructor, ...)                                                                    \
    RGM_TRY(absorb_model(self, constructor(on, __VA_ARGS__, &model), &model))
    BUILD(rgm_model_gnp, 9, 0.5, 0);
    BUILD(rgm_model_watts_strogatz, 9, 2, 0.5, 0);
    BUILD(rgm_model_newman_watts, 9, 2, 0.5, 0);
    BUILD(rgm_model_barabasi_albert, 9, 2, 0);
    BUILD(rgm_model_price, 9, 2, 1, 0);
    BUILD(rgm_model_attachment, 9, 2, 0.5, 1, 0);
    BUILD(rgm_model_holme_kim, 9, 2, 0.5, 0);
    BUILD(rgm_model_configuration, 4, degrees, NULL, 0);
    BUILD(rgm_model_regular, 8, 3, 0);
    BUILD(rgm_model_chung_lu, 4, weights, NULL, 0);
    BUILD(rgm_model_beta, 4, weights, NULL, 0);
    BUILD(rgm_model_block, 2, degrees, weights, 0);
    BUILD(rgm_model_planted_partition, 2, degrees, 0.5, 0.25, 0);
    BUILD(rgm_model_degree_block, 4, blocks, weights, NULL, 2, weights, 0);
    BUILD(rgm_model_communities, 200, 8, 2.5, 1.5, 0.25, 0, 0, 0, 0);
    BUILD(rgm_model_geometric, 9, 0.25, 2, RGM_TORUS, 0);
    BUILD(rgm_model_hyperbolic, 20, 3, 3, 0, 0);
    BUILD(rgm_model_hyperbolic_by_radius, 20, 3, 4, 0, 0);
    BUILD(rgm_model_rmat, 4, 20, quadrants, 0);
    BUILD(rgm_model_tree, 9, 0);
    BUILD(rgm_model_two_mode, 3, 4, 0.5, 0);
    BUILD(rgm_model_two_mode_edges, 3, 4, 5, 0);
    BUILD(rgm_model_two_mode_degrees, 4, degrees, 4, degrees, 0);
    BUILD(rgm_model_two_mode_beta, 4, weights, 4, weights, 0);
    BUILD(rgm_model_from_vectors, "beta weights=$0", 1, values.vectors, values.lengths);
    BUILD(rgm_model_from_values, "beta weights=$0", &values);
#undef BUILD
    return rgm_check_graphical(on, 4, degrees, NULL, 0);
}

rgm_status sample(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_graph *graph;
    rgm_result *result;
    RGM_TRY(rgm_model_from_spec(on, self->scenario->spec, &model));
    RGM_TRY(rgm_model_write_spec(on, model, digest_bytes, &self->digest));
    RGM_TRY(absorb_graph(self, rgm_model_sample(on, model, &graph), &graph));
    RGM_TRY(rgm_model_stream(on, model, 1, 2, digest_edges, &self->digest));
    if (strcmp(model->type->name, "geometric") == 0) {
        RGM_TRY(absorb(self, rgm_model_points(on, model, &result), &result));
    }
    return absorb(self, rgm_model_theory(on, model, NULL, &result), &result);
}

rgm_status rewire(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) sampled = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_model) shorter = NULL;
    rgm_graph *made;
    rgm_result *result;
    uint64_t degrees[2][160];
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(
        absorb_graph(self, rgm_graph_rewire(on, graph, 0, self->scenario->number, &made), &made));
    RGM_TRY(rgm_model_rewiring(on, graph, self->scenario->number, &model));
    RGM_TRY(rgm_model_with_trials(on, model, 100, &shorter));
    RGM_TRY(absorb(self, rgm_model_sample_report(on, shorter, &sampled, &result), &result));
    RGM_TRY(rgm_graph_degrees(on, graph, RGM_OUT, degrees[0]));
    RGM_TRY(rgm_graph_degrees(on, graph, RGM_IN, degrees[1]));
    return absorb_graph(self,
                        rgm_graph_from_degrees(on, graph->n, degrees[0],
                                               graph->directed ? degrees[1] : NULL,
                                               rgm_graph_flags(graph), &made),
                        &made);
}

rgm_status fit(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_model) fitted = NULL;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    double times[64];
    uint64_t partition[64];
    for (uint64_t node = 0; node < 64; node++) {
        times[node] = (double)(partition[node] = node >> 3);
    }
    uint32_t number = self->scenario->number;
    rgm_fit_options options = {sizeof options, number % WITH_TIMES, .samples = 8};
    if (number & WITH_TIMES) {
        options.times = times, options.time_count = graph->n;
    }
    if (number & WITH_CERTAINTY) {
        options.flags |= RGM_FIT_CERTAINTY;
    }
    if (number & WITH_PARTITION) {
        options.partition = partition, options.partition_count = graph->n;
    }
    rgm_status status =
        rgm_fit(self->context, self->scenario->word, graph, &options, &result, &fitted);
    REQUIRE((status == RGM_OK) == (fitted != NULL));
    return absorb(self, status, &result);
}

/* The word is the formula. */
rgm_status fit_ergm(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) missing = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_result *result;
    rgm_graph *made;
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_graph_edge_subgraph(on, graph, (uint64_t[]){0, 3}, 2, &missing));
    uint32_t number = self->scenario->number;
    rgm_fit_options options = {sizeof options,
                               number % WITH_MISSING,
                               .samples = 8,
                               .pooled = (const rgm_graph *[]){graph},
                               .pooled_count = (number & WITH_MISSING) != 0,
                               .formula = self->scenario->word,
                               .constraints = number & WITH_DEGREES ? "degrees" : NULL,
                               .missing = number & WITH_MISSING ? missing : NULL};
    RGM_TRY(absorb(self, rgm_fit(on, "ergm", graph, &options, &result, NULL), &result));
    rgm_ergm_options sampling = {sizeof sampling, 0, options.constraints, 4, 2};
    RGM_TRY(rgm_model_ergm(on, "triangle", (double[]){0.125}, 1, graph, &sampling, &model));
    return absorb_graph(self, rgm_model_sample(on, model, &made), &made);
}

rgm_status power_law(performance *self)
{
    double values[60];
    rgm_result *result;
    rgm_powerlaw_options options = {sizeof options, self->scenario->number | RGM_POWERLAW_CURVE,
                                    .samples = 3};
    if (self->scenario->spec) {
        RGM_OWNED(rgm_graph) graph = NULL;
        RGM_TRY(given_graph(self, &graph));
        return absorb(self,
                      rgm_powerlaw_fit_degrees(self->context, graph, RGM_ALL, &options, &result),
                      &result);
    }
    RGM_TRY(rgm_powerlaw_sample(self->context, 2.2, 1, 0, self->scenario->number, 60, values));
    return absorb(self, rgm_powerlaw_fit(self->context, values, 60, &options, &result), &result);
}
