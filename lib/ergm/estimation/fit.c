#include "ergm/estimation/fit.h"

#include "core/advice.h"
#include "ergm/estimation/logit.h"
#include "ergm/pairs.h"

enum {
    MOST_DECAY_STEPS = 100,
    PATH_SIZE = 200 /* The effective sample size that weigh_rival() makes room for. */
};

static const double DECAY_TOLERANCE = 1e-7;
/* Another mode with this log probability moves the means by a tenth of a deviation or more. */
static const double HARMFUL_RIVAL = -4;

void rgm_ergm_fit_clear(rgm_ergm_fit *fit)
{
    rgm_simulation_clear(&fit->simulation);
    rgm_choices_clear(&fit->choices);
    rgm_ergm_problem_clear(&fit->problem);
    rgm_pool_clear(&fit->memory);
}

/* Whether a sample of the pairs may have misled the standings: it has every tie, but may lack the
 * only pairs without one in which some statistic changes. */
static bool is_doubtful(const rgm_ergm_problem *problem, const rgm_choices *choices,
                        const rgm_ergm_estimate *estimate)
{
    for (size_t k = 0; choices->sampled && k < problem->count; k++) {
        bool counts = choices->kind != RGM_INDEPENDENT_TIES || rgm_is_independent(problem, k);
        if (counts && estimate->standings[k] != RGM_ESTIMATED &&
            estimate->standings[k] != RGM_GIVEN) {
            return true;
        }
    }
    return false;
}

/* Fits the regression to a sample of the pairs, which in most graphs is all of them. Otherwise that
 * fit is only the start of one to all pairs, unless `enough` says that a sample will do. `decays`
 * has the decays of the curved terms. */
static rgm_status regress(rgm_context *context, const rgm_ergm_problem *problem,
                          rgm_choice_kind kind, const double *decays, bool enough,
                          rgm_ergm_estimate *estimate)
{
    RGM_POOL(pool);
    rgm_ergm_estimate rough;
    RGM_TRY(rgm_ergm_estimate_copy(context, estimate, &pool, &rough));
    RGM_CHOICES(choices) = {problem, kind, decays, .rough = true};
    RGM_TRY(rgm_fit_choices(context, &choices, &rough, NULL));
    bool doubtful = is_doubtful(problem, &choices, &rough);
    if (!choices.sampled || (enough && !doubtful)) {
        return rgm_ergm_estimate_set(context, estimate, &rough);
    }
    if (!doubtful) {
        memcpy(estimate->values, rough.values, rough.size * sizeof *rough.values);
    }
    choices.rough = false;
    rgm_forget_choices(&choices);
    return rgm_fit_choices(context, &choices, estimate, NULL);
}

/* In a regression a decay's value is the coefficient of its statistic, which starts at 0. */
static void clear_decays(const rgm_ergm_problem *problem, bool hold, rgm_ergm_estimate *estimate)
{
    for (size_t k = 0; k < problem->count; k++) {
        if (problem->coefficients[k].is_decay) {
            estimate->values[k] = 0;
            estimate->held[k] |= hold;
        }
    }
}

/* Moves the decays in `start` by the regression's step, and returns the one that moved most. */
static size_t move_decays(const rgm_ergm_problem *problem, rgm_ergm_estimate *fitted,
                          rgm_ergm_estimate *start, double *most)
{
    size_t moved = 0;
    *most = 0;
    for (size_t k = 0; k < problem->count; k++) {
        if (!problem->coefficients[k].is_decay) {
            continue;
        }
        double step = fitted->held[k] ? 0 : fitted->values[k] / fitted->values[k - 1];
        double decay = fmax(0, start->values[k] + fmax(-0.5, fmin(step, 0.5)));
        if (start->values[k] == 0 && step < 0) {
            start->held[k] = true;
            start->standings[k] = RGM_AT_BOUND;
        }
        if (!(fabs(step) <= *most)) {
            *most = fabs(step);
            moved = k;
        }
        start->values[k] = fitted->values[k] = decay;
        if (!fitted->held[k]) {
            rgm_rescale_to_decay(fitted, k);
        }
    }
    return moved;
}

/* Maximises the pseudo-likelihood. The decays are found by the Gauss-Newton method: each regression
 * is linear in their changes. */
static rgm_status fit_pseudo(rgm_context *context, rgm_ergm_fit *fit)
{
    const rgm_ergm_problem *problem = &fit->problem;
    if (problem->space->constraints.keeps_edges) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "under this constraint no tie can change alone, so there is no "
                        "pseudo-likelihood; leave out %s",
                        RGM_SWITCH(context, "pseudo"));
    }
    rgm_ergm_estimate start;
    RGM_TRY(rgm_ergm_estimate_copy(context, &fit->estimate, &fit->memory, &start));
    for (int step = 0; step < MOST_DECAY_STEPS; step++) {
        RGM_TRY(rgm_ergm_estimate_set(context, &fit->estimate, &start));
        clear_decays(problem, false, &fit->estimate);
        RGM_TRY(
            regress(context, problem, RGM_TIES_GIVEN_REST, start.values, false, &fit->estimate));
        double most;
        fit->search.blamed = move_decays(problem, &fit->estimate, &start, &most);
        if (most < DECAY_TOLERANCE) {
            return rgm_refuse_repetition(context, problem, &fit->estimate);
        }
        if (start.values[fit->search.blamed] > RGM_MOST_DECAY) {
            break;
        }
    }
    fit->search.outcome = RGM_DECAY_DRIFTS;
    return RGM_OK;
}

/* Whether the likelihood can be maximised without simulation. A pair with just one arc missing
 * would need a sum over that arc's states, so such data are left to the chains. */
static bool is_exact(const rgm_ergm_problem *problem)
{
    const rgm_pair_list *missing = &problem->networks[0].missing;
    for (uint64_t i = 0; problem->space->reads_reverse && i < missing->count; i++) {
        if (!rgm_is_listed(missing, missing->ends[2 * i + 1], missing->ends[2 * i])) {
            return false;
        }
    }
    return rgm_factors_by_pair(problem->space);
}

/* Fits the dyad-independent terms alone. A coefficient that is infinite or undetermined there is so
 * in the whole model too, so its standing is copied. */
static rgm_status fit_independent(rgm_context *context, rgm_ergm_fit *fit)
{
    const rgm_ergm_problem *problem = &fit->problem;
    rgm_ergm_estimate *independent = &fit->independent;
    RGM_TRY(rgm_ergm_estimate_copy(context, &fit->estimate, &fit->memory, independent));
    RGM_TRY(
        regress(context, problem, RGM_INDEPENDENT_TIES, fit->estimate.values, true, independent));
    /* Under a constraint on the ties, what repeats their count is for the chains to find. */
    if (!problem->space->constraints.keeps_edges) {
        RGM_TRY(rgm_refuse_repetition(context, problem, independent));
    }
    for (size_t k = 0; k < problem->count; k++) {
        if (!rgm_is_independent(problem, k)) {
            independent->values[k] = 0;
        } else if (independent->standings[k] != RGM_REPEATED) {
            fit->estimate.values[k] = independent->values[k];
            fit->estimate.standings[k] = independent->standings[k];
            fit->estimate.held[k] = independent->held[k];
        }
    }
    return RGM_OK;
}

/* Makes a dyad-dependent coefficient infinite if its observed statistic is the least or the most
 * that its term allows. Bounds that the term does not know are found later, from the draws. */
static rgm_status find_bounds(rgm_context *context, rgm_ergm_fit *fit)
{
    const rgm_ergm_problem *problem = &fit->problem;
    rgm_ergm_estimate *estimate = &fit->estimate;
    double *observed = rgm_pool_array(context, &fit->memory, problem->count, sizeof *observed);
    RGM_TRY(fit->memory.status);
    RGM_TRY(rgm_observed_statistics(context, problem, estimate->values, observed));
    double networks = (double)problem->network_count;
    for (size_t k = 0; k < problem->count && problem->networks[0].missing.count == 0; k++) {
        const rgm_coefficient *coefficient = &problem->coefficients[k];
        bool least = observed[k] == networks * coefficient->term->least;
        if (estimate->held[k] || rgm_is_independent(problem, k)) {
            continue;
        }
        if (coefficient->is_decay) {
            estimate->held[k] = estimate->held[k - 1];
            estimate->standings[k] = estimate->held[k] ? RGM_CONSTANT : RGM_ESTIMATED;
        } else if (least || (networks == 1 && observed[k] == coefficient->term->most)) {
            estimate->held[k] = true;
            estimate->standings[k] = RGM_AT_BOUND;
            estimate->values[k] = least ? -INFINITY : INFINITY;
        }
    }
    return RGM_OK;
}

/* Decides whether a second mode of the model (the *rival*) outweighs the mode that holds the data.
 * search->rival compares it with the observed graph alone, and adding the log-likelihood compares
 * it with that graph's whole mode. The fit without dependence gives a lower bound on the
 * log-likelihood, which often settles the matter. Otherwise path sampling, on chains of its own,
 * gives the value. */
static rgm_status weigh_rival(rgm_context *context, rgm_ergm_fit *fit)
{
    rgm_monte_carlo *search = &fit->search;
    double least = fit->independent.log_likelihood;
    if (search->rival + least < HARMFUL_RIVAL && search->rival > HARMFUL_RIVAL &&
        !rgm_is_constrained(&fit->problem.space->constraints)) {
        RGM_SIMULATION(own);
        RGM_TRY(rgm_simulation_open(context, &fit->problem, PATH_SIZE, &own));
        search->simulation = &own;
        rgm_status status = rgm_find_log_likelihood(context, fit);
        search->simulation = &fit->simulation;
        RGM_TRY(status);
        least = fmax(least, fit->estimate.log_likelihood - 2 * fit->estimate.log_likelihood_error);
        fit->estimate.log_likelihood = NAN;
    }
    if (search->rival + least >= HARMFUL_RIVAL) {
        search->outcome = RGM_TWO_MODES;
    }
    return RGM_OK;
}

static rgm_status fit_by_simulation(rgm_context *context, rgm_ergm_fit *fit, double effective_size)
{
    const rgm_ergm_problem *problem = &fit->problem;
    RGM_TRY(fit_independent(context, fit));
    RGM_TRY(find_bounds(context, fit));
    double *scales = rgm_pool_array(context, &fit->memory, fit->estimate.size, sizeof *scales);
    RGM_TRY(rgm_ergm_estimate_copy(context, &fit->estimate, &fit->memory, &fit->pseudo));
    clear_decays(problem, true, &fit->pseudo);
    fit->choices = (rgm_choices){problem, RGM_TIES_GIVEN_REST, fit->estimate.values, .rough = true};
    RGM_TRY(rgm_fit_choices(context, &fit->choices, &fit->pseudo, scales));
    fit->search = (rgm_monte_carlo){
        problem,        &fit->independent,     &fit->pseudo,   &fit->choices,   scales,
        effective_size, fit->wants_likelihood, &fit->estimate, &fit->simulation};
    RGM_TRY(rgm_maximize_by_simulation(context, &fit->search));
    if (fit->search.outcome != RGM_CONVERGED) {
        return RGM_OK;
    }
    RGM_TRY(rgm_check_modes_of_law(context, &fit->search));
    return fit->search.rival > -INFINITY ? weigh_rival(context, fit) : RGM_OK;
}

rgm_status rgm_estimate_ergm(rgm_context *context, rgm_ergm_fit *fit, bool pseudo,
                             double effective_size)
{
    const rgm_ergm_problem *problem = &fit->problem;
    bool reciprocal = problem->space->reads_reverse;
    if (is_exact(problem) && !(pseudo && reciprocal)) {
        fit->method = RGM_EXACT_LIKELIHOOD;
        RGM_TRY(regress(context, problem, reciprocal ? RGM_WHOLE_PAIRS : RGM_INDEPENDENT_TIES,
                        fit->estimate.values, false, &fit->estimate));
        return rgm_refuse_repetition(context, problem, &fit->estimate);
    }
    fit->method = pseudo ? RGM_PSEUDO_LIKELIHOOD : RGM_SIMULATED_LIKELIHOOD;
    return pseudo ? fit_pseudo(context, fit) : fit_by_simulation(context, fit, effective_size);
}

rgm_status rgm_find_log_likelihood(rgm_context *context, rgm_ergm_fit *fit)
{
    const rgm_ergm_problem *problem = &fit->problem;
    double *start = fit->independent.values;
    if (rgm_is_constrained(&problem->space->constraints)) {
        memset(start, 0, problem->count * sizeof *start);
        fit->estimate.log_likelihood = 0;
    } else {
        RGM_CHOICES(choices) = {problem, RGM_INDEPENDENT_TIES, fit->estimate.values};
        RGM_TRY(
            rgm_log_likelihood_of_choices(context, &choices, start, &fit->estimate.log_likelihood));
    }
    return rgm_integrate_path(context, &fit->search, start);
}
