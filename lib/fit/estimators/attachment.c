/* Nonlinear attachment: the number of edges gives m, and the history gives the exponent and a
 * together. Each one's interval allows for the other. */
#include "fit/growth/history.h"
#include "fit/growth/weight_fit.h"

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t m;
    rgm_weight_fit weights;
    RGM_TRY(rgm_fit_picks_per_node(context, fitting, "m", &m));
    RGM_TRY(rgm_fit_weights(context, fitting, m, RGM_FREE_EXPONENT | RGM_FREE_A, &weights));
    if (!weights.exists) {
        return RGM_OK;
    }
    rgm_status status = rgm_model_attachment(context, fitting->n, m, weights.exponent, weights.a,
                                             fitting->flags, &fitting->model);
    if (status != RGM_ERROR_ARGUMENT) {
        return status;
    }
    /* The weights are positive at the degrees that occurred, but the model needs them all. */
    rgm_put_note(fitting->result, "The estimates name no model: %s.", context->error);
    return RGM_OK;
}

const rgm_estimator rgm_attachment_estimator = {
    .name = "attachment",
    .summary = "m, the exponent and a, from a history",
    .accepts = RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_HISTORY,
    .needs = RGM_GIVEN_HISTORY,
    .fit = fit,
};
