#include "term/weighted.h"

rgm_status rgm_bind_weights(rgm_binding *binding)
{
    const char *instead = binding->term->type->instead;
    if (!binding->graph->weight) {
        return rgm_refuse(binding, "it needs weights, and the graph has none%s%s",
                          instead ? "; " : "", instead ? instead : "");
    }
    binding->term->usual_null = binding->graph->directed ? "mutual,weights" : "degrees,weights";
    return binding->status;
}

rgm_status rgm_survey_weighted(const rgm_term *term, rgm_survey *survey, rgm_weight_rule rule,
                               rgm_graph **simple)
{
    if (!survey->graph->weight) {
        return RGM_FAIL(survey->context, RGM_ERROR_ARGUMENT,
                        "%s needs weights, which these random graphs lack; the nulls that have "
                        "them are weights, 'degrees,weights', strengths, counts and permute",
                        term->type->name);
    }
    return rgm_weighted_simple(survey->context, survey->graph, term->type->name, rule, simple);
}
