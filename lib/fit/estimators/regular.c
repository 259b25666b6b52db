/* The random regular graph: only a graph's one degree gives it a positive likelihood. That is one
 * over the number of such graphs, which is known only asymptotically. */
#include "core/pace.h"
#include "fit/estimator.h"

#include <math.h>

/* Widens the range to hold the degrees in this direction. */
static rgm_status span_degrees(rgm_context *context, const rgm_fitting *fitting, uint32_t direction,
                               uint64_t *least, uint64_t *greatest)
{
    RGM_POOL(pool);
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(context, fitting->graph, direction, &pool, &degrees));
    RGM_FOR_POLLED (context, node, fitting->n) {
        *least = rgm_min(*least, degrees[node]);
        *greatest = rgm_max(*greatest, degrees[node]);
    }
    return RGM_OK;
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t least = fitting->n;
    uint64_t d = 0;
    RGM_TRY(span_degrees(context, fitting, RGM_OUT, &least, &d));
    if (fitting->flags) {
        RGM_TRY(span_degrees(context, fitting, RGM_IN, &least, &d));
    }
    if (least != d) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the %s run from %" PRIu64 " to %" PRIu64
                        "; in a regular graph they are all equal",
                        fitting->flags ? "in- and out-degrees" : "degrees", least, d);
    }
    rgm_put_method(fitting, "maximum likelihood: the observed degree");
    rgm_put_likelihood(fitting, NAN, NULL, 1);
    rgm_put_whole_estimate(fitting, "d", d);
    return rgm_model_regular(context, fitting->n, d, fitting->flags, &fitting->model);
}

const rgm_estimator rgm_regular_estimator = {
    .name = "regular",
    .summary = "d, if all the degrees are equal",
    .accepts = RGM_GIVEN_ANY_GRAPH,
    .fit = fit,
};
