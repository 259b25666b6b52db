/* Uses that test a graph against nulls and models. */
#include "uses.h"

static int first_end(void *user, rgm_context *on, const rgm_graph *graph, double *values)
{
    (void)user, (void)on;
    values[0] = graph->ends[1];
    return 0;
}

rgm_status test(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = self->scenario->word,
                                .samples = self->scenario->number};
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(absorb(self, rgm_test_motifs(on, graph, 3, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_test_statistics(on, graph, NULL, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_test_small_world(on, graph, &options, &result), &result));
    return absorb(self,
                  rgm_test_callback(on, graph, 1, (const char *[]){"end"}, first_end, NULL,
                                    &options, &result),
                  &result);
}

rgm_status test_weights(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = self->scenario->word, .samples = 3};
    RGM_TRY(weighted_graph(self, &graph));
    RGM_TRY(absorb(self, rgm_node_table(on, graph, &result), &result));
    const char *formula = rgm_graph_modes(graph) ? "nodf, weighted-nodf, c-score"
                          : graph->directed      ? "degeneracy"
                                                 : "weighted-rich-club, onnela-clustering";
    return absorb(self, rgm_test_statistics(on, graph, formula, &options, &result), &result);
}

rgm_status sample_null(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) sample = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = self->scenario->word};
    RGM_TRY(weighted_graph(self, &graph));
    RGM_TRY(rgm_model_of_null(on, graph, &options, &model));
    return absorb(self, rgm_model_sample_report(on, model, &sample, &result), &result);
}

rgm_status project(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) backbone = NULL;
    rgm_result *result;
    rgm_project_options options = {sizeof options, .samples = self->scenario->number, .level = 0.9};
    RGM_TRY(weighted_graph(self, &graph));
    return absorb(self, rgm_project(self->context, graph, &options, &result, &backbone), &result);
}

static rgm_status compute_in_halves(void *user, rgm_context *on, rgm_batch *batch)
{
    (void)user;
    uint64_t count = rgm_batch_sample_count(batch);
    const void *records;
    RGM_TRY(rgm_batch_compute(on, batch, count / 2, count - count / 2, &records));
    RGM_TRY(rgm_batch_compute(on, batch, 0, count / 2, &records));
    return rgm_batch_merge(on, batch, 0, count / 2, records);
}

rgm_status compare(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    rgm_compare_options options = {sizeof options, .models = self->scenario->word, .samples = 19};
    RGM_TRY(given_graph(self, &graph));
    OK(rgm_context_set_engine(self->context, compute_in_halves, NULL));
    rgm_status status = rgm_compare(self->context, graph, &options, &result);
    OK(rgm_context_set_engine(self->context, NULL, NULL));
    return absorb(self, status, &result);
}

rgm_status sweep(performance *self)
{
    rgm_result *result;
    rgm_sweep_options options = {sizeof options, .samples = 2};
    return absorb(self,
                  rgm_sweep(self->context, self->scenario->spec, "p", (double[]){0.125, 0.5}, 2,
                            "triangles,transitivity", &options, &result),
                  &result);
}
