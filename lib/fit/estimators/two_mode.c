/* The two-mode graph with independent edges: p is the edges over the pairs between the modes. */
#include "core/pace.h"
#include "fit/estimator.h"

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t n2 = 0;
    RGM_FOR_POLLED (context, node, fitting->n) {
        n2 += fitting->graph->nodes->modes[node];
    }
    uint64_t n1 = fitting->n - n2;
    rgm_estimate p = rgm_estimate_share(fitting, fitting->edges, n1 * n2);
    rgm_put_method(fitting, "maximum likelihood, with a Clopper-Pearson interval");
    rgm_put_likelihood(fitting, rgm_share_log_likelihood(fitting->edges, n1 * n2),
                       RGM_LABELLED_GRAPH, 1);
    rgm_put_bounded_estimate(fitting, "p", p);
    RGM_TRY(rgm_model_two_mode(context, n1, n2, n1 * n2 > 0 ? p.value : 0, 0, &fitting->model));
    return rgm_order_fitted_modes(context, fitting);
}

const rgm_estimator rgm_two_mode_estimator = {
    .name = "two-mode",
    .summary = "p, among the pairs between the two modes",
    .accepts = RGM_GIVEN_UNDIRECTED | RGM_GIVEN_TWO_MODES,
    .needs = RGM_GIVEN_TWO_MODES,
    .fit = fit,
};
