#include "registry/estimators.h"

#include "core/text.h"

#include <string.h>

extern const rgm_estimator rgm_gnp_estimator;
extern const rgm_estimator rgm_gnm_estimator;
extern const rgm_estimator rgm_watts_strogatz_estimator;
extern const rgm_estimator rgm_barabasi_albert_estimator;
extern const rgm_estimator rgm_price_estimator;
extern const rgm_estimator rgm_configuration_estimator;
extern const rgm_estimator rgm_chung_lu_estimator;
extern const rgm_estimator rgm_beta_estimator;
extern const rgm_estimator rgm_block_estimator;
extern const rgm_estimator rgm_degree_block_estimator;
extern const rgm_estimator rgm_newman_watts_estimator;
extern const rgm_estimator rgm_attachment_estimator;
extern const rgm_estimator rgm_regular_estimator;
extern const rgm_estimator rgm_geometric_estimator;
extern const rgm_estimator rgm_hyperbolic_estimator;
extern const rgm_estimator rgm_holme_kim_estimator;
extern const rgm_estimator rgm_tree_estimator;
extern const rgm_estimator rgm_two_mode_estimator;
extern const rgm_estimator rgm_two_mode_beta_estimator;
extern const rgm_estimator rgm_ergm_estimator;

const rgm_estimator *const rgm_estimators[] = {
    &rgm_gnp_estimator,
    &rgm_gnm_estimator,
    &rgm_watts_strogatz_estimator,
    &rgm_barabasi_albert_estimator,
    &rgm_price_estimator,
    &rgm_configuration_estimator,
    &rgm_chung_lu_estimator,
    &rgm_beta_estimator,
    &rgm_block_estimator,
    &rgm_degree_block_estimator,
    &rgm_newman_watts_estimator,
    &rgm_attachment_estimator,
    &rgm_regular_estimator,
    &rgm_geometric_estimator,
    &rgm_hyperbolic_estimator,
    &rgm_holme_kim_estimator,
    &rgm_tree_estimator,
    &rgm_two_mode_estimator,
    &rgm_two_mode_beta_estimator,
    &rgm_ergm_estimator,
    NULL,
};

rgm_status rgm_find_estimator(rgm_context *context, const char *name,
                              const rgm_estimator **estimator)
{
    char known[RGM_MESSAGE_SIZE] = "";
    for (size_t i = 0; (*estimator = rgm_estimators[i]); i++) {
        if (strcmp((*estimator)->name, name) == 0) {
            return RGM_OK;
        }
        rgm_append_to_list(known, sizeof known, (*estimator)->name);
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "no estimator for '%.80s'; the models that can be fitted are %s", name, known);
}

rgm_status rgm_fit(rgm_context *context, const char *name, const rgm_graph *graph,
                   const rgm_fit_options *options, rgm_result **result, rgm_model **fitted)
{
    if (fitted) {
        *fitted = NULL;
    }
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, name);
    RGM_REQUIRE(context, graph);
    const rgm_estimator *estimator;
    RGM_TRY(rgm_find_estimator(context, name, &estimator));
    RGM_TRY(rgm_run_estimator(context, estimator, graph, options, result, fitted));
    if (fitted && *fitted) {
        (*fitted)->fitted = true;
    }
    return RGM_OK;
}

rgm_status rgm_fit_quickly(rgm_context *context, const char *name, const rgm_graph *graph,
                           const rgm_fit_options *given, rgm_result **result, rgm_model **fitted)
{
    rgm_fit_options options = given ? *given : (rgm_fit_options){0};
    options.size = sizeof options;
    options.flags |= RGM_FIT_QUICK;
    RGM_TRY(rgm_fit(context, name, graph, &options, result, fitted));
    if (*fitted) {
        return RGM_OK;
    }
    /* An estimator that makes no model says why in its last note. */
    RGM_OWNED(rgm_result) unusable = RGM_TAKE(*result);
    size_t last = 0;
    while (rgm_result_note(unusable, last + 1)) {
        last++;
    }
    return RGM_FAIL(context, RGM_ERROR_DATA, "no %s model fits this graph. %s", name,
                    rgm_result_note(unusable, last));
}

void rgm_list_estimators(rgm_result *result)
{
    for (size_t i = 0; rgm_estimators[i]; i++) {
        rgm_put_text(result, "estimators", "name", rgm_estimators[i]->name);
        rgm_put_text(result, "estimators", "summary", rgm_estimators[i]->summary);
    }
}
