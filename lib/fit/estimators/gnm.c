/* G(n,M): only the graph's own number of edges gives it a positive likelihood. */
#include "fit/estimator.h"
#include "numeric/special.h"

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t pairs = rgm_pair_count(fitting->n, fitting->flags);
    rgm_put_method(fitting, "maximum likelihood");
    rgm_put_likelihood(fitting, -rgm_log_choose(pairs, fitting->edges), RGM_LABELLED_GRAPH, 1);
    rgm_put_whole_estimate(fitting, "m", fitting->edges);
    return rgm_model_gnm(context, fitting->n, fitting->edges, fitting->flags, &fitting->model);
}

const rgm_estimator rgm_gnm_estimator = {
    .name = "gnm",
    .summary = "m, the number of edges",
    .accepts = RGM_GIVEN_ANY_GRAPH,
    .fit = fit,
};
