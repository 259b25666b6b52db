/* The configuration model: only the graph's own degrees give it a positive likelihood. That is one
 * over the number of simple graphs with those degrees, which no known method counts in time. */
#include "fit/weights/observed_degrees.h"

#include <math.h>

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    RGM_POOL(pool);
    uint64_t *degrees[2];
    rgm_degree_classes groups;
    RGM_TRY(rgm_fit_both_degrees(context, fitting, &pool, degrees));
    RGM_TRY(rgm_group_by_degree(context, fitting->n, degrees[RGM_OUT], degrees[RGM_IN], &pool,
                                &groups));
    rgm_put_method(fitting, "maximum likelihood: the observed degrees");
    rgm_put_likelihood(fitting, NAN, NULL, rgm_weight_count(fitting));
    rgm_put_degree_classes(fitting, &groups);
    rgm_put_note(fitting->result, "The likelihood is one over the number of simple graphs with "
                                  "these degrees, which is not computed.");
    if (!fitting->model_wanted) {
        return RGM_OK;
    }
    return rgm_model_configuration(context, fitting->n, degrees[RGM_OUT],
                                   fitting->flags ? degrees[RGM_IN] : NULL, fitting->flags,
                                   &fitting->model);
}

const rgm_estimator rgm_configuration_estimator = {
    .name = "configuration",
    .summary = "the degrees",
    .accepts = RGM_GIVEN_ANY_GRAPH,
    .fit = fit,
};
