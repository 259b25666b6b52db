/* The fit of an exponential random graph model. ergm/estimation has the methods. */
#include "model/laws/ergm.h"
#include "core/advice.h"
#include "fit/ergm/report.h"

#include <rgm/ergm.h>

enum {
    BYTES_PER_PROBABILITY = 64 /* One row of the table `probabilities`, with two short names. */
};

static rgm_status check_probabilities(rgm_context *context, const rgm_ergm_problem *problem)
{
    if (problem->space->constraints.keeps_edges) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "under this constraint the other pairs decide each tie; leave out %s",
                        RGM_SWITCH(context, "probabilities"));
    }
    double pairs = problem->observed_pairs + (double)problem->networks[0].missing.count;
    return rgm_memory_require(context, pairs * BYTES_PER_PROBABILITY,
                              "the table of every pair's probability");
}

/* As in statnet, neither an offset nor an infinite coefficient counts as a parameter. */
static void put_summary(const rgm_fitting *fitting, const rgm_ergm_fit *fit)
{
    static const char *const methods[] = {"maximum likelihood", "maximum pseudo-likelihood",
                                          "maximum likelihood, by Monte Carlo"};
    const rgm_ergm_problem *problem = &fit->problem;
    const rgm_ergm_estimate *estimate = &fit->estimate;
    rgm_result *result = fitting->result;
    uint64_t parameters = 0;
    for (size_t k = 0; k < problem->count; k++) {
        parameters += !estimate->held[k];
    }
    bool pseudo = fit->method == RGM_PSEUDO_LIKELIHOOD;
    bool converged = fit->search.outcome == RGM_CONVERGED;
    double log_likelihood = pseudo || !converged ? NAN : estimate->log_likelihood;
    const char *sample_space =
        problem->networks[0].missing.count ? "observed pairs" : RGM_LABELLED_GRAPH;
    if (rgm_is_constrained(&problem->space->constraints)) {
        sample_space = "constrained graph, relative to the uniform law";
    }
    rgm_put_method(fitting, methods[fit->method]);
    rgm_put_likelihood(fitting, log_likelihood, sample_space, parameters);
    rgm_put_text(result, NULL, "formula", fitting->options.formula);
    rgm_put_boolean(result, NULL, "converged", converged);
    rgm_put_real(result, NULL, "log_likelihood_error",
                 isnan(log_likelihood) ? NAN : estimate->log_likelihood_error);
    rgm_put_real(result, NULL, "aic", 2 * (double)parameters - 2 * log_likelihood);
    rgm_put_real(result, NULL, "bic",
                 log(problem->observed_pairs) * (double)parameters - 2 * log_likelihood);
    if (pseudo) {
        rgm_put_real(result, NULL, "log_pseudo_likelihood",
                     converged ? estimate->log_likelihood : NAN);
    }
    rgm_put_integer(result, NULL, "observed_pairs",
                    (uint64_t)fmin(problem->observed_pairs, 0x1p63));
    if (fitting->options.missing) {
        rgm_put_integer(result, NULL, "missing_pairs", problem->networks[0].missing.count);
    }
    if (problem->network_count > 1) {
        rgm_put_integer(result, NULL, "graphs", problem->network_count);
    }
}

static rgm_status make_model_with(rgm_context *context, rgm_fitting *fitting,
                                  const rgm_ergm_fit *fit, uint64_t flags)
{
    rgm_ergm_options options = {sizeof options, flags, fitting->options.constraints};
    rgm_model_free(RGM_TAKE(fitting->model));
    RGM_TRY(rgm_model_ergm(context, fitting->options.formula, fit->estimate.values,
                           fit->problem.count, fit->problem.networks[0].graph, &options,
                           &fitting->model));
    if (fit->problem.networks[0].missing.count > 0) {
        rgm_remember_missing_pairs(fitting->model, fitting->options.missing);
    }
    return RGM_OK;
}

/* Makes the fitted model. Its chains start from the empty graph, which keeps the data out of its
 * spec. They start from the observed graph only if they would otherwise miss the graphs that the
 * fit saw. */
static rgm_status make_model(rgm_context *context, rgm_fitting *fitting, const rgm_ergm_fit *fit)
{
    const rgm_monte_carlo *search = &fit->search;
    bool from_graph = search->empty_stays;
    for (size_t k = 0; k < fit->problem.count; k++) {
        from_graph |= !rgm_is_independent(&fit->problem, k) && isinf(fit->estimate.values[k]);
    }
    rgm_status status =
        make_model_with(context, fitting, fit, from_graph ? RGM_ERGM_FROM_GRAPH : 0);
    bool astray =
        status == RGM_OK && fabs(fitting->model->expected_edges - search->first_ties.mean) >
                                1 + sqrt(search->first_ties.variance);
    if (fit->method == RGM_SIMULATED_LIKELIHOOD && !from_graph &&
        (astray || status == RGM_ERROR_DATA)) {
        status = make_model_with(context, fitting, fit, RGM_ERGM_FROM_GRAPH);
    }
    if (status == RGM_ERROR_DATA) {
        rgm_put_note(fitting->result, "The estimates name no model that can be sampled: %s.",
                     context->error);
        return RGM_OK;
    }
    return status;
}

static rgm_status report_simulation(rgm_context *context, rgm_fitting *fitting, rgm_ergm_fit *fit,
                                    double *effective_size)
{
    const rgm_simulation *simulation = &fit->simulation;
    if (!simulation->exploded) {
        *effective_size = rgm_simulated_size(simulation);
        RGM_TRY(rgm_put_moments(context, fitting, fit));
    }
    for (size_t i = 0; i < simulation->count; i++) {
        fitting->simulated +=
            simulation->series[i].chain_count * rgm_max(1, simulation->series[i].length);
    }
    if (fit->search.outcome == RGM_CONVERGED && !fitting->quick) {
        RGM_TRY(rgm_find_log_likelihood(context, fit));
    }
    return RGM_OK;
}

static rgm_status fit_ergm(rgm_context *context, rgm_fitting *fitting)
{
    const rgm_fit_options *options = &fitting->options;
    RGM_ERGM_FIT(fit);
    RGM_TRY(rgm_ergm_problem_open(context, options->formula, options->constraints, fitting->graph,
                                  options->pooled, options->pooled_count, options->missing,
                                  &fit.problem));
    if (options->flags & RGM_FIT_PROBABILITIES) {
        RGM_TRY(check_probabilities(context, &fit.problem));
    }
    RGM_TRY(rgm_ergm_estimate_open(context, &fit.problem, options->offsets, options->offset_count,
                                   &fit.memory, &fit.estimate));
    fit.wants_likelihood = !fitting->quick;
    RGM_TRY(rgm_estimate_ergm(context, &fit, options->flags & RGM_FIT_PSEUDO,
                              (double)options->samples));
    rgm_put_coefficients(fitting, &fit);
    double effective_size = NAN;
    if (fit.method == RGM_SIMULATED_LIKELIHOOD) {
        RGM_TRY(report_simulation(context, fitting, &fit, &effective_size));
    }
    put_summary(fitting, &fit);
    if (fit.method == RGM_SIMULATED_LIKELIHOOD) {
        rgm_put_integer(fitting->result, NULL, "rounds", fit.search.rounds);
        rgm_put_integer(fitting->result, NULL, "proposals",
                        (uint64_t)rgm_simulated_proposals(&fit.simulation));
        rgm_put_integer(fitting->result, NULL, "simulated_graphs", fitting->simulated);
        rgm_put_real(fitting->result, NULL, "effective_sample_size", effective_size);
    }
    rgm_put_ergm_notes(context, fitting, &fit);
    if (fit.search.outcome != RGM_CONVERGED) {
        return RGM_OK;
    }
    if (options->flags & RGM_FIT_PROBABILITIES) {
        RGM_TRY(rgm_put_tie_probabilities(context, fitting, &fit));
    }
    rgm_simulation_clear(&fit.simulation);
    return fitting->model_wanted ? make_model(context, fitting, &fit) : RGM_OK;
}

const rgm_estimator rgm_ergm_estimator = {
    .name = "ergm",
    .summary = "the coefficients of a formula, by exact or Monte Carlo maximum likelihood",
    .accepts = RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_TWO_MODES | RGM_GIVEN_POOLED | RGM_GIVEN_FORMULA |
               RGM_GIVEN_ERGM_OPTIONS,
    .needs = RGM_GIVEN_FORMULA,
    .fit = fit_ergm,
};
