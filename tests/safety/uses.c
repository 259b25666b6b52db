#include "uses.h"

rgm_status absorb(performance *self, rgm_status status, rgm_result **output)
{
    REQUIRE((status == RGM_OK) == (*output != NULL));
    RGM_OWNED(rgm_result) result = RGM_TAKE(*output);
    RGM_TRY(status);
    return rgm_result_write(self->context, result, RGM_LAYOUT_JSON, digest_bytes, &self->digest);
}

rgm_status absorb_graph(performance *self, rgm_status status, rgm_graph **output)
{
    REQUIRE((status == RGM_OK) == (*output != NULL));
    RGM_OWNED(rgm_graph) graph = RGM_TAKE(*output);
    RGM_TRY(status);
    digest_graph(&self->digest, graph);
    return RGM_OK;
}

rgm_status given_graph(performance *self, rgm_graph **graph)
{
    static const char *const names[] = {"a", "b c", "=d", "e\"", "f,", "<g>", "h", "i", "j", "k"};
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) sampled = NULL;
    RGM_TRY(rgm_model_from_spec(self->context, self->scenario->spec, &model));
    RGM_TRY(rgm_model_sample(self->context, model, &sampled));
    RGM_OWNED(rgm_graph) named = NULL;
    RGM_TRY(rgm_graph_new_named(self->context, sampled->n, sampled->ends, sampled->edges,
                                sampled->n <= RGM_COUNT_OF(names) ? names : NULL,
                                rgm_graph_flags(sampled), &named));
    rgm_annotations modes = {sizeof modes, .modes = rgm_graph_modes(sampled)};
    return rgm_graph_annotate(self->context, named, &modes, graph);
}

rgm_status weighted_graph(performance *self, rgm_graph **graph)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) bare = NULL;
    RGM_OWNED(rgm_attribute) weights = NULL;
    RGM_TRY(given_graph(self, &bare));
    double values[64];
    for (size_t edge = 0; edge < RGM_COUNT_OF(values); edge++) {
        values[edge] = (double)(1 + edge % 4);
    }
    RGM_TRY(rgm_attribute_from_reals(on, "w", values, bare->edges, &weights));
    rgm_annotations extra = {sizeof extra, .edge_attributes = (const rgm_attribute *[]){weights},
                             .edge_attribute_count = 1, .weight = "w"};
    return rgm_graph_annotate(on, bare, &extra, graph);
}
