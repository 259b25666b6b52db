#include "core/pace.h"
#include "fit/ergm/report.h"
#include "numeric/special.h"

enum {
    /* A trace has at most this many rows for each chain. */
    MOST_TRACED = 1000
};

static bool has_error(const rgm_ergm_fit *fit, size_t k)
{
    return fit->search.outcome == RGM_CONVERGED && fit->estimate.standings[k] == RGM_ESTIMATED;
}

static double covariance_of(const rgm_ergm_fit *fit, size_t i, size_t k)
{
    const rgm_ergm_estimate *estimate = &fit->estimate;
    double simulated = i == k ? estimate->mc_errors[k] * estimate->mc_errors[k] : 0;
    return has_error(fit, i) && has_error(fit, k)
               ? estimate->covariance[i * estimate->size + k] + simulated
               : NAN;
}

static void put_coefficient(const rgm_fitting *fitting, const rgm_ergm_fit *fit, size_t k)
{
    static const char *const states[] = {
        [RGM_ESTIMATED] = "interior",    [RGM_GIVEN] = "fixed",
        [RGM_AT_BOUND] = "boundary",     [RGM_UNBOUNDED] = "no maximum",
        [RGM_CONSTANT] = "undetermined", [RGM_REPEATED] = "undetermined"};
    rgm_standing standing = fit->estimate.standings[k];
    bool failed = standing == RGM_ESTIMATED && !has_error(fit, k);
    bool known = has_error(fit, k) || standing == RGM_GIVEN || standing == RGM_AT_BOUND;
    double value = known ? fit->estimate.values[k] : NAN;
    double error = sqrt(covariance_of(fit, k, k));
    double reach = rgm_interval_reach(fitting) * error;
    double low = value - reach;
    rgm_result *result = fitting->result;
    rgm_put_text(result, "parameters", "name", fit->problem.coefficients[k].name);
    rgm_put_real(result, "parameters", "estimate", value);
    rgm_put_real(result, "parameters", "se", error);
    rgm_put_real(result, "parameters", "mc_error",
                 has_error(fit, k) ? fit->estimate.mc_errors[k] : NAN);
    rgm_put_real(result, "parameters", "low",
                 fit->problem.coefficients[k].is_decay && low < 0 ? 0 : low);
    rgm_put_real(result, "parameters", "high", value + reach);
    rgm_put_real(result, "parameters", "p", 2 * rgm_normal_tail(fabs(value) / error));
    rgm_put_text(result, "parameters", "state", failed ? "not converged" : states[standing]);
}

void rgm_put_coefficients(const rgm_fitting *fitting, const rgm_ergm_fit *fit)
{
    const rgm_ergm_problem *problem = &fit->problem;
    for (size_t k = 0; k < problem->count; k++) {
        put_coefficient(fitting, fit, k);
    }
    for (size_t i = 0; i < problem->count && fit->search.outcome == RGM_CONVERGED; i++) {
        for (size_t k = i; has_error(fit, i) && k < problem->count; k++) {
            if (has_error(fit, k)) {
                rgm_put_text(fitting->result, "covariance", "first", problem->coefficients[i].name);
                rgm_put_text(fitting->result, "covariance", "second",
                             problem->coefficients[k].name);
                rgm_put_real(fitting->result, "covariance", "value", covariance_of(fit, i, k));
            }
        }
    }
    rgm_arrange_rows(fitting->result, "covariance", NULL, 0);
}

/* The index of draw number `place`, among `length` that are spread evenly over the series after its
 * burn-in. */
static size_t traced_place(const rgm_series *series, size_t place, size_t length)
{
    return series->burn_in + rgm_share_start(series->length - series->burn_in, place, length);
}

/* The networks' chains are independent, so their draws at one place add up to a draw of the whole.
 */
static rgm_status put_trace(rgm_context *context, rgm_result *result, const rgm_ergm_fit *fit)
{
    const rgm_ergm_problem *problem = &fit->problem;
    const rgm_simulation *simulation = &fit->simulation;
    const rgm_series *first = simulation->series;
    size_t length = MOST_TRACED;
    for (size_t i = 0; i < simulation->count; i++) {
        length = rgm_min(length, first[i].length - first[i].burn_in);
    }
    for (size_t row = 0; row < first->chain_count * length; row++) {
        size_t chain = row / length;
        size_t place = row % length;
        rgm_put_integer(result, "trace", "chain", chain + 1);
        rgm_put_integer(result, "trace", "sweeps",
                        (traced_place(first, place, length) + 1) * first->spacing);
        for (size_t k = 0; k < problem->count; k++) {
            double sum = 0;
            for (size_t i = 0; i < simulation->count; i++) {
                double value =
                    rgm_series_draw(&first[i], chain, traced_place(&first[i], place, length))[k];
                sum += rgm_is_conditional(simulation, i) ? -value : value;
            }
            rgm_put_real(result, "trace", problem->coefficients[k].name, sum);
        }
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}

rgm_status rgm_put_moments(rgm_context *context, const rgm_fitting *fitting, rgm_ergm_fit *fit)
{
    const rgm_ergm_problem *problem = &fit->problem;
    rgm_simulation *simulation = &fit->simulation;
    rgm_result *result = fitting->result;
    RGM_POOL(pool);
    double *observed = rgm_pool_array(context, &pool, problem->count, sizeof *observed);
    RGM_TRY(pool.status);
    RGM_TRY(
        rgm_observed_statistics(context, problem, simulation->series->law->coefficients, observed));
    RGM_TRY(rgm_weigh_draws(context, simulation, NULL));
    for (size_t k = 0; k < problem->count; k++) {
        double sd = sqrt(simulation->spread[k * simulation->size + k]);
        double effective = INFINITY;
        for (size_t i = 0; i < simulation->count; i++) {
            const rgm_series *series = &simulation->series[i];
            effective = fmin(effective, (double)rgm_series_size(series) /
                                            rgm_summarize_statistic(series, k).time);
            observed[k] +=
                rgm_is_conditional(simulation, i) ? simulation->means[i * simulation->size + k] : 0;
        }
        bool varies = sd > 1e-7 * fit->search.scales[k];
        rgm_put_text(result, "moments", "name", problem->coefficients[k].name);
        rgm_put_real(result, "moments", "observed", observed[k]);
        rgm_put_real(result, "moments", "mean", observed[k] - simulation->gaps[k]);
        rgm_put_real(result, "moments", "sd", varies ? sd : 0);
        rgm_put_real(result, "moments", "gap", varies ? -simulation->gaps[k] / sd : NAN);
        rgm_put_real(result, "moments", "effective_size", varies ? effective : NAN);
    }
    return fitting->options.flags & RGM_FIT_TRACE ? put_trace(context, result, fit) : RGM_OK;
}

static void put_probability(rgm_result *result, const rgm_network *network, rgm_ergm_chain *chain,
                            const rgm_ergm_law *law, rgm_node tail, rgm_node head)
{
    const rgm_nodes *nodes = network->space->formula->nodes;
    char digits[RGM_REAL_TEXT_SIZE];
    rgm_put_text(result, "probabilities", "source", rgm_node_id(nodes, tail, digits));
    rgm_put_text(result, "probabilities", "target", rgm_node_id(nodes, head, digits));
    rgm_put_real(result, "probabilities", "tie",
                 rgm_is_listed(&network->missing, tail, head)
                     ? NAN
                     : rgm_toggle_has(chain->graph, tail, head));
    rgm_put_real(result, "probabilities", "probability",
                 rgm_tie_probability(chain, law, tail, head));
}

static rgm_status put_probabilities_of(rgm_context *context, rgm_result *result,
                                       const rgm_ergm_fit *fit, size_t index)
{
    const rgm_network *network = &fit->problem.networks[index];
    const rgm_ergm_space *space = network->space;
    RGM_OWNED(rgm_ergm_law) law = NULL;
    RGM_OWNED(rgm_ergm_chain) chain = NULL;
    RGM_TRY(rgm_ergm_law_new(context, space, fit->estimate.values, NULL, 0, &law));
    RGM_TRY(rgm_ergm_chain_new(context, space, (rgm_key){0}, 0, &chain));
    RGM_TRY(rgm_ergm_chain_start(context, chain, &network->ties, true));
    uint64_t spent = 0;
    for (uint64_t pair = 0; pair < space->n * space->n; pair++) {
        rgm_node tail = (rgm_node)(pair / space->n);
        rgm_node head = (rgm_node)(pair % space->n);
        if (rgm_may_tie(space, tail, head) && rgm_is_forwards(space, tail, head)) {
            if (fit->problem.network_count > 1) {
                rgm_put_integer(result, "probabilities", "graph", index + 1);
            }
            put_probability(result, network, chain, law, tail, head);
        }
        RGM_TRY(rgm_spend(context, &spent, 16));
    }
    return RGM_OK;
}

rgm_status rgm_put_tie_probabilities(rgm_context *context, const rgm_fitting *fitting,
                                     const rgm_ergm_fit *fit)
{
    for (size_t i = 0; i < fit->problem.network_count; i++) {
        RGM_TRY(put_probabilities_of(context, fitting->result, fit, i));
    }
    return RGM_OK;
}
