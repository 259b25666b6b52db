/* Barabasi-Albert: the number of edges gives m. A history also gives the exponent with which
 * attachment follows degree, and a test of the model's own exponent, 1. */
#include "fit/growth/history.h"
#include "fit/growth/weight_fit.h"

#include <math.h>

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t m;
    RGM_TRY(rgm_fit_picks_per_node(context, fitting, "m", &m));
    if (fitting->given & RGM_GIVEN_HISTORY) {
        rgm_weight_fit weights;
        RGM_TRY(rgm_fit_weights(context, fitting, m, RGM_FREE_EXPONENT, &weights));
        if (rgm_result_real(fitting->result, NULL, "linear_p", 0) < 1 - fitting->options.level) {
            rgm_put_note(fitting->result, "The history rejects exponent = 1, which the fitted "
                                          "model keeps. The model 'attachment' frees it.");
        }
    } else {
        rgm_put_method(fitting, "m from the number of edges");
        rgm_put_likelihood(fitting, NAN, NULL, 1);
        rgm_put_note(fitting->result, "The exponent of attachment needs the order of arrival.");
    }
    return rgm_model_barabasi_albert(context, fitting->n, m, 0, &fitting->model);
}

const rgm_estimator rgm_barabasi_albert_estimator = {
    .name = "barabasi-albert",
    .summary = "m; from a history, also the exponent and a test that it is 1",
    .accepts = RGM_GIVEN_UNDIRECTED | RGM_GIVEN_HISTORY,
    .has_places = true,
    .fit = fit,
};
