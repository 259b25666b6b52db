#include "ergm/estimation/problem.h"

#include "core/advice.h"
#include "core/pace.h"
#include "term/node_match.h"

enum {
    MOST_WRITTEN_TERMS = 5 /* Of an equation in a message. */
};

void rgm_ergm_problem_clear(rgm_ergm_problem *problem)
{
    for (size_t i = 0; i < problem->network_count; i++) {
        rgm_ergm_space_free(problem->networks[i].space);
        rgm_edge_list_clear(&problem->networks[i].ties);
        rgm_graph_free(problem->networks[i].graph);
    }
    rgm_pool_clear(&problem->memory);
}

static rgm_status list_missing(rgm_context *context, const rgm_graph *graph,
                               const rgm_graph *missing, rgm_pool *pool, rgm_network *network)
{
    const rgm_ergm_space *space = network->space;
    if (space->constraints.keeps_edges || rgm_has_least_degree(&space->constraints)) {
        return RGM_FAIL(
            context, RGM_ERROR_ARGUMENT,
            "with missing pairs the degrees and the number of edges are unknown, so the "
            "only constraints are bd(maxout=, maxin=)");
    }
    RGM_POOL(scratch);
    rgm_node *nodes = rgm_pool_array(context, &scratch, missing->n, sizeof *nodes);
    RGM_TRY(scratch.status);
    RGM_TRY(rgm_match_nodes_by_name(context, graph, missing, "missing", nodes));
    /* An undirected pair that is missing from a directed graph is so both ways. */
    bool both = space->directed && !missing->directed;
    RGM_TRY(rgm_pair_list_open(context, pool, missing->edges * (both ? 2 : 1), space->directed,
                               &network->missing));
    RGM_FOR_POLLED (context, i, missing->edges) {
        const rgm_node *ends = missing->ends + 2 * i;
        bool turn = !rgm_is_forwards(space, nodes[ends[0]], nodes[ends[1]]);
        rgm_node tail = nodes[ends[turn]];
        rgm_node head = nodes[ends[!turn]];
        if (rgm_may_tie(space, tail, head)) {
            rgm_pair_list_add(&network->missing, tail, head);
            if (both) {
                rgm_pair_list_add(&network->missing, head, tail);
            }
        }
    }
    return RGM_OK;
}

static rgm_status drop_missing_ties(rgm_context *context, const rgm_graph *graph,
                                    rgm_network *network)
{
    rgm_edge_list *ties = &network->ties;
    size_t kept = 0;
    RGM_FOR_POLLED (context, i, ties->count) {
        if (!rgm_is_listed(&network->missing, ties->ends[2 * i], ties->ends[2 * i + 1])) {
            memmove(ties->ends + 2 * kept++, ties->ends + 2 * i, RGM_EDGE_BYTES);
        }
    }
    if (kept == ties->count) {
        network->graph = rgm_graph_share(graph);
        return RGM_OK;
    }
    ties->count = kept;
    RGM_EDGE_LIST(copy);
    RGM_TRY(rgm_edge_list_append(context, &copy, ties->ends, kept));
    return rgm_graph_adopt(context, graph->n, &copy, network->space->formula->nodes,
                           rgm_graph_flags(graph), &network->graph);
}

/* A level that one network lacks would shift the baseline of its factors, so it is refused. */
static rgm_status check_alike(rgm_context *context, const rgm_ergm_problem *problem, size_t index)
{
    const rgm_ergm_space *first = problem->networks[0].space;
    const rgm_ergm_space *space = problem->networks[index].space;
    if (space->directed != first->directed || !space->modes != !first->modes) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "graphs 1 and %zu differ in direction or in their number of modes",
                        index + 1);
    }
    for (size_t k = 0; k < rgm_max(space->count, first->count); k++) {
        const char *one = k < first->count ? first->coefficients[k].name : "nothing";
        const char *other = k < space->count ? space->coefficients[k].name : "nothing";
        if (strcmp(one, other) != 0) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "graph 1 has the statistic %.80s where graph %zu has %.80s; name the "
                            "levels that they share, as in levels=c(\"A\", \"B\")",
                            one, index + 1, other);
        }
    }
    return RGM_OK;
}

rgm_status rgm_ergm_problem_open(rgm_context *context, const char *formula, const char *constraints,
                                 const rgm_graph *first, const rgm_graph *const *others,
                                 uint64_t other_count, const rgm_graph *missing,
                                 rgm_ergm_problem *problem)
{
    rgm_pool *pool = &problem->memory;
    problem->networks =
        rgm_pool_zeroed(context, pool, rgm_max(other_count, other_count + 1), sizeof(rgm_network));
    RGM_TRY(pool->status);
    for (size_t i = 0; i <= other_count; i++) {
        const rgm_graph *graph = i == 0 ? first : others[i - 1];
        if (!graph) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "pooled[%zu] is NULL", i - 1);
        }
        rgm_network *network = &problem->networks[problem->network_count++];
        RGM_TRY(rgm_ergm_space_new(context, formula, constraints, graph, &network->space));
        RGM_TRY(check_alike(context, problem, i));
        RGM_TRY(rgm_ergm_ties(context, network->space, graph, &network->ties));
        if (i == 0 && missing) {
            RGM_TRY(list_missing(context, graph, missing, pool, network));
        }
        RGM_TRY(drop_missing_ties(context, graph, network));
        RGM_TRY(rgm_check_bounds(context, &network->space->constraints, network->graph));
        problem->ties += (double)network->ties.count;
        problem->observed_pairs += network->space->pairs - (double)network->missing.count;
    }
    problem->space = problem->networks[0].space;
    problem->count = problem->space->count;
    problem->coefficients = problem->space->coefficients;
    if (problem->observed_pairs == 0) {
        return RGM_FAIL(context, RGM_ERROR_DATA, "the graph has no observed pair of nodes to fit");
    }
    return RGM_OK;
}

rgm_status rgm_observed_statistics(rgm_context *context, const rgm_ergm_problem *problem,
                                   const double *coefficients, double *statistics)
{
    memset(statistics, 0, problem->count * sizeof *statistics);
    for (size_t i = 0; i < problem->network_count; i++) {
        const rgm_network *network = &problem->networks[i];
        RGM_POOL(pool);
        rgm_formula fixed = *network->space->formula;
        fixed.count = problem->count;
        RGM_TRY(rgm_ergm_fix_terms(context, network->space, coefficients, &pool, &fixed.terms));
        double *values = rgm_pool_array(context, &pool, fixed.count, sizeof *values);
        RGM_TRY(pool.status);
        RGM_TRY(rgm_formula_measure(context, &fixed, network->graph, values));
        for (size_t k = 0; k < problem->count; k++) {
            statistics[k] += values[k];
        }
    }
    return RGM_OK;
}

static rgm_status allocate(rgm_context *context, rgm_pool *pool, rgm_ergm_estimate *estimate)
{
    size_t size = estimate->size;
    estimate->values = rgm_pool_zeroed(context, pool, size, sizeof(double));
    estimate->standings = rgm_pool_zeroed(context, pool, size, sizeof(rgm_standing));
    estimate->held = rgm_pool_zeroed(context, pool, size, sizeof(bool));
    estimate->covariance = rgm_pool_zeroed(context, pool, (uint64_t)size * size, sizeof(double));
    estimate->mc_errors = rgm_pool_zeroed(context, pool, size, sizeof(double));
    return pool->status;
}

static rgm_status check_offset_count(rgm_context *context, const rgm_ergm_problem *problem,
                                     uint64_t given)
{
    char names[RGM_MESSAGE_SIZE / 2] = "";
    size_t needed = 0;
    for (size_t k = 0; k < problem->count; k++) {
        if (problem->coefficients[k].term->offset) {
            rgm_append_to_list(names, sizeof names, problem->coefficients[k].name);
            needed++;
        }
    }
    if (needed == 0 && given > 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "offsets were given, but the formula has none; write offset(term) for each "
                        "term whose coefficient is known");
    }
    if (needed != given) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%" PRIu64 " offsets were given, and the formula needs %zu, for %s; give "
                        "them as in %s",
                        given, needed, names, RGM_OPTION(context, "offsets", "-2"));
    }
    return RGM_OK;
}

rgm_status rgm_ergm_estimate_open(rgm_context *context, const rgm_ergm_problem *problem,
                                  const double *offsets, uint64_t offset_count, rgm_pool *pool,
                                  rgm_ergm_estimate *estimate)
{
    RGM_TRY(check_offset_count(context, problem, offset_count));
    *estimate = (rgm_ergm_estimate){
        .size = problem->count + 1, .log_likelihood = NAN, .log_likelihood_error = NAN};
    RGM_TRY(allocate(context, pool, estimate));
    for (size_t k = 0; k < problem->count; k++) {
        const rgm_coefficient *coefficient = &problem->coefficients[k];
        estimate->values[k] = coefficient->is_decay ? coefficient->term->decay : 0;
        if (coefficient->term->offset) {
            estimate->values[k] = *offsets++;
            estimate->standings[k] = RGM_GIVEN;
            estimate->held[k] = true;
        }
    }
    estimate->held[problem->count] = !problem->space->constraints.keeps_edges;
    return rgm_check_coefficients(context, problem->space, estimate->values);
}

rgm_status rgm_ergm_estimate_set(rgm_context *context, rgm_ergm_estimate *estimate,
                                 const rgm_ergm_estimate *from)
{
    size_t size = estimate->size;
    memcpy(estimate->values, from->values, size * sizeof(double));
    memcpy(estimate->standings, from->standings, size * sizeof(rgm_standing));
    memcpy(estimate->held, from->held, size * sizeof(bool));
    memcpy(estimate->mc_errors, from->mc_errors, size * sizeof(double));
    memcpy(estimate->repetition, from->repetition, sizeof from->repetition);
    estimate->log_likelihood = from->log_likelihood;
    estimate->log_likelihood_error = from->log_likelihood_error;
    return rgm_copy_polled(context, estimate->covariance, from->covariance,
                           size * size * sizeof(double));
}

rgm_status rgm_ergm_estimate_copy(rgm_context *context, const rgm_ergm_estimate *estimate,
                                  rgm_pool *pool, rgm_ergm_estimate *copy)
{
    copy->size = estimate->size;
    RGM_TRY(allocate(context, pool, copy));
    return rgm_ergm_estimate_set(context, copy, estimate);
}

void rgm_rescale_to_decay(rgm_ergm_estimate *estimate, size_t decay)
{
    double coefficient = estimate->values[decay - 1];
    for (size_t k = 0; k < estimate->size; k++) {
        estimate->covariance[decay * estimate->size + k] /= coefficient;
        estimate->covariance[k * estimate->size + decay] /= coefficient;
    }
    estimate->mc_errors[decay] /= fabs(coefficient);
}

static void write_equation(const rgm_ergm_problem *problem, size_t last, const double *weights,
                           char *text, size_t size)
{
    size_t used = rgm_format(text, size, "%s =", problem->coefficients[last].name);
    size_t written = 0;
    for (size_t k = 0; k < problem->count && used < size; k++) {
        if (weights[k] == 0) {
            continue;
        }
        if (written++ == MOST_WRITTEN_TERMS) {
            rgm_format(text + used, size - used, " and more");
            return;
        }
        const char *sign = weights[k] < 0 ? " -" : " +";
        char factor[RGM_REAL_TEXT_SIZE] = "";
        if (fabs(fabs(weights[k]) - 1) > 1e-4) {
            rgm_format(factor, sizeof factor, " %.4g", fabs(weights[k]));
        }
        used += rgm_format(text + used, size - used, "%s%s %s",
                           written == 1 && weights[k] > 0 ? "" : sign, factor,
                           problem->coefficients[k].name);
    }
}

void rgm_mark_combination(const rgm_ergm_problem *problem, size_t last, const double *weights,
                          rgm_standing standing, rgm_ergm_estimate *estimate)
{
    estimate->held[last] = true;
    for (size_t k = 0; k < problem->count; k++) {
        if (k == last || weights[k] != 0) {
            estimate->standings[k] = standing;
        }
    }
    if (standing == RGM_REPEATED && last < problem->count && !estimate->repetition[0]) {
        write_equation(problem, last, weights, estimate->repetition, sizeof estimate->repetition);
    }
}

rgm_status rgm_refuse_repetition(rgm_context *context, const rgm_ergm_problem *problem,
                                 const rgm_ergm_estimate *estimate)
{
    if (!estimate->repetition[0]) {
        return RGM_OK;
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "some terms repeat each other, so their coefficients cannot be told apart: "
                    "%sbut for a constant, %s. Leave out one of these, or one of its levels",
                    rgm_is_constrained(&problem->space->constraints) ? "under the constraints and "
                                                                     : "",
                    estimate->repetition);
}
