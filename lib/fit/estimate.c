/* The small steps that estimators share, and how they report. */
#include "core/pace.h"
#include "core/text.h"
#include "fit/estimator.h"
#include "model/order.h"
#include "numeric/sort.h"
#include "numeric/special.h"

#include <math.h>

void rgm_put_method(const rgm_fitting *fitting, const char *method)
{
    rgm_put_text(fitting->result, NULL, "method", method);
}

void rgm_put_likelihood(const rgm_fitting *fitting, double log_likelihood, const char *sample_space,
                        uint64_t free_parameters)
{
    /* Adding 0 turns -0 into 0. */
    rgm_put_real(fitting->result, NULL, "log_likelihood", log_likelihood + 0.0);
    rgm_put_text(fitting->result, NULL, "sample_space", sample_space);
    rgm_put_integer(fitting->result, NULL, "free_parameters", free_parameters);
}

void rgm_put_estimate(const rgm_fitting *fitting, const char *name, rgm_estimate estimate)
{
    static const char *const states[] = {"interior", "boundary", "no maximum", "undetermined"};
    bool exists = estimate.state == RGM_INTERIOR || estimate.state == RGM_BOUNDARY;
    rgm_put_text(fitting->result, "parameters", "name", name);
    rgm_put_real(fitting->result, "parameters", "estimate", exists ? estimate.value : NAN);
    rgm_put_real(fitting->result, "parameters", "low", estimate.low);
    rgm_put_real(fitting->result, "parameters", "high", estimate.high);
    rgm_put_text(fitting->result, "parameters", "state", states[estimate.state]);
}

void rgm_put_whole_estimate(const rgm_fitting *fitting, const char *name, uint64_t value)
{
    rgm_put_estimate(fitting, name, (rgm_estimate){(double)value, NAN, NAN, RGM_INTERIOR});
}

void rgm_put_bounded_estimate(const rgm_fitting *fitting, const char *name, rgm_estimate estimate)
{
    rgm_put_estimate(fitting, name, estimate);
    if (estimate.state == RGM_BOUNDARY) {
        rgm_put_note(fitting->result, "The estimate %s = %g is on the boundary of its range.", name,
                     estimate.value);
    } else if (estimate.state == RGM_UNDETERMINED) {
        rgm_put_note(fitting->result, "Every %s gives this same graph, so %s is undetermined.",
                     name, name);
    }
}

void rgm_note_nearest(const rgm_fitting *fitting, const char *name, uint64_t value, uint64_t edges)
{
    if (edges != fitting->edges) {
        rgm_put_note(fitting->result,
                     "The model cannot give exactly this graph's edges (%" PRIu64 "). The nearest "
                     "%s is %" PRIu64 ", which gives %" PRIu64 ".",
                     fitting->edges, name, value, edges);
    }
}

void rgm_count_simulated(rgm_fitting *fitting, uint64_t graphs)
{
    fitting->simulated += graphs;
    rgm_put_integer(fitting->result, NULL, "simulated_graphs", fitting->simulated);
}

void rgm_reject_model(const rgm_fitting *fitting, rgm_estimate *estimate, const char *reason, ...)
{
    char text[RGM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, reason);
    rgm_format_list(text, sizeof text, reason, arguments);
    va_end(arguments);
    estimate->low = estimate->high = NAN;
    rgm_put_boolean(fitting->result, NULL, "fits", false);
    rgm_put_note(fitting->result, "%s, so the model does not fit and the interval is empty.", text);
}

rgm_estimate rgm_estimate_share(const rgm_fitting *fitting, uint64_t successes, uint64_t trials)
{
    if (trials == 0) {
        return (rgm_estimate){NAN, 0, 1, RGM_UNDETERMINED};
    }
    rgm_estimate share = {.value = (double)successes / (double)trials};
    share.state = successes == 0 || successes == trials ? RGM_BOUNDARY : RGM_INTERIOR;
    rgm_clopper_pearson(successes, trials, fitting->options.level, &share.low, &share.high);
    return share;
}

double rgm_share_log_likelihood(uint64_t successes, uint64_t trials)
{
    uint64_t fewer = rgm_min(successes, trials - successes);
    if (fewer == 0) {
        return 0;
    }
    double share = (double)fewer / (double)trials;
    return (double)fewer * log(share) + (double)(trials - fewer) * log1p(-share);
}

rgm_status rgm_order_fitted_nodes(rgm_context *context, rgm_fitting *fitting, const double *keys)
{
    uint64_t n = fitting->n;
    bool in_order = true;
    RGM_FOR_POLLED (context, node, keys && fitting->model ? n : 0) {
        in_order &= node == 0 || keys[node - 1] <= keys[node];
    }
    if (in_order) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_keyed *sorted = rgm_pool_array(context, &pool, 2 * n, sizeof *sorted);
    uint64_t *order = rgm_pool_array(context, &pool, n, sizeof *order);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, n) {
        sorted[node] = (rgm_keyed){keys[node] + 0.0 /* Adding 0 turns -0 into 0. */, node};
    }
    RGM_TRY(rgm_sort_keyed(context, sorted, sorted + n, n));
    RGM_FOR_POLLED (context, place, n) {
        order[place] = sorted[place].index;
    }
    return rgm_model_take_order(
        context, (rgm_argument){.given = true, .integers = order, .length = n}, &fitting->model);
}

rgm_status rgm_order_fitted_modes(rgm_context *context, rgm_fitting *fitting)
{
    RGM_POOL(pool);
    double *keys = rgm_pool_array(context, &pool, fitting->n, sizeof *keys);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, fitting->n) {
        keys[node] = fitting->graph->nodes->modes[node];
    }
    rgm_nodes_free(
        RGM_TAKE(fitting->model->nodes)); /* The fitted model gets the graph's nodes instead. */
    return rgm_order_fitted_nodes(context, fitting, keys);
}

void rgm_plan_search_step(rgm_plan *plan, double weight)
{
    rgm_plan_step(plan, weight);
    if (plan->done + weight > plan->total) {
        plan->total = 1.25 * (plan->done + weight);
    }
}

double rgm_interval_reach(const rgm_fitting *fitting)
{
    return -rgm_normal_quantile((1 - fitting->options.level) / 2);
}
