/* The beta model, by maximum likelihood. Nodes of one degree share a weight, so the equations are
 * solved over the distinct degrees. In a directed graph only the products of a weight and an
 * in-weight matter, and the two are scaled to equal sums.
 *
 * A two-mode graph is fitted as its arcs from the first mode to the second. */
#include "core/pace.h"
#include "core/text.h"
#include "fit/weights/beta_solver.h"
#include "fit/weights/forced_pairs.h"
#include "fit/weights/observed_degrees.h"

#include <math.h>

enum {
    NAME_SIZE = 80
};

typedef struct {
    uint64_t *degrees[2];
    rgm_degree_classes groups;
    uint32_t sides;
    const uint8_t *modes;  /* NULL, or the side of each node: RGM_OUT is the first mode. */
    uint64_t isolated[2];  /* In each mode. */
    size_t *unknown_of[2]; /* By side and class; RGM_NO_MIRROR for a degree of 0. */
    rgm_beta_system system;
    bool forced;
    double weight_sum;
} problem;

static rgm_status list_unknowns(rgm_context *context, rgm_pool *pool, problem *task)
{
    rgm_beta_system *system = &task->system;
    uint64_t classes = task->groups.count;
    system->unknowns = rgm_pool_array(context, pool, 2 * classes, sizeof *system->unknowns);
    task->unknown_of[RGM_OUT] = rgm_pool_array(context, pool, classes, sizeof(size_t));
    task->unknown_of[RGM_IN] = rgm_pool_array(context, pool, classes, sizeof(size_t));
    RGM_TRY(pool->status);
    for (uint32_t side = 0; side < task->sides; side++) {
        system->first_in = system->count;
        for (uint64_t i = 0; i < classes; i++) {
            bool has_edges = task->groups.classes[i].degree[side] > 0;
            task->unknown_of[side][i] = has_edges ? system->count++ : RGM_NO_MIRROR;
        }
    }
    for (uint32_t side = 0; side < task->sides; side++) {
        for (uint64_t i = 0; i < classes; i++) {
            const rgm_degree_class *group = &task->groups.classes[i];
            if (group->degree[side] > 0) {
                system->unknowns[task->unknown_of[side][i]] =
                    (rgm_beta_unknown){.nodes = (double)group->nodes,
                                       .degree = (double)group->degree[side],
                                       .mirror = task->unknown_of[task->sides - 1 - side][i]};
            }
        }
    }
    return RGM_OK;
}

static void balance_sides(problem *task)
{
    rgm_beta_system *system = &task->system;
    double sums[2] = {0, 0};
    for (size_t i = 0; i < system->count; i++) {
        const rgm_beta_unknown *own = &system->unknowns[i];
        sums[i >= system->first_in] += own->nodes * exp(own->log_weight);
    }
    double shift = system->first_in > 0 ? log(sums[RGM_IN] / sums[RGM_OUT]) / 2 : 0;
    for (size_t i = 0; i < system->count; i++) {
        system->unknowns[i].log_weight += i < system->first_in ? shift : -shift;
    }
    task->weight_sum = sums[RGM_IN] * exp(-shift);
}

/* One end of Wilson's interval for the odds, with the correction for continuity. */
static double odds_limit(double successes, double trials, double signed_reach)
{
    double moved = successes + copysign(0.5, signed_reach);
    if (moved >= trials) {
        return INFINITY;
    }
    double squared = signed_reach * signed_reach;
    double spread = signed_reach * sqrt(moved * (trials - moved) / trials + squared / 4);
    return (moved + squared / 2 + spread) / (trials - moved + squared / 2 - spread);
}

/* A node's degree is nearly the binomial with its mean and variance, whose odds are in proportion
 * to the node's weight. */
static rgm_estimate estimate_weight(const rgm_fitting *fitting, const problem *task, size_t index,
                                    double reach)
{
    if (task->forced) {
        return (rgm_estimate){NAN, NAN, NAN, RGM_NO_MAXIMUM};
    }
    if (index == RGM_NO_MIRROR) {
        double log_tail = log((1 - fitting->options.level) / 2);
        double others = (double)fitting->n - 1;
        double high = others * expm1(-log_tail / others) / task->weight_sum;
        return (rgm_estimate){0, 0, isnan(high) ? INFINITY : high, RGM_BOUNDARY};
    }
    const rgm_beta_unknown *own = &task->system.unknowns[index];
    double share = fmax(1e-12, 1 - own->variance / own->degree);
    double weight = exp(own->log_weight);
    double scale = weight * (1 - share) / share;
    return (rgm_estimate){weight, scale * odds_limit(own->degree, own->degree / share, -reach),
                          scale * odds_limit(own->degree, own->degree / share, reach),
                          RGM_INTERIOR};
}

static rgm_status put_weights(rgm_context *context, const rgm_fitting *fitting, const problem *task,
                              uint32_t side, double *class_weights)
{
    double reach = rgm_interval_reach(fitting);
    for (uint64_t i = 0; i < task->groups.count; i++) {
        const uint64_t *degree = task->groups.classes[i].degree;
        char name[NAME_SIZE];
        if (task->modes && degree[side] == 0 && (degree[!side] > 0 || task->isolated[side] == 0)) {
            continue; /* No node of this mode is in the class. */
        }
        if (task->modes) {
            rgm_format(name, sizeof name, "%s[degree=%" PRIu64 "]",
                       side == RGM_OUT ? "weight" : "second-weight", degree[side]);
        } else if (fitting->flags) {
            rgm_format(name, sizeof name, "%s[out=%" PRIu64 ",in=%" PRIu64 "]",
                       side == RGM_OUT ? "weight" : "in-weight", degree[RGM_OUT], degree[RGM_IN]);
        } else {
            rgm_format(name, sizeof name, "weight[degree=%" PRIu64 "]", degree[RGM_OUT]);
        }
        rgm_estimate weight = estimate_weight(fitting, task, task->unknown_of[side][i], reach);
        rgm_put_estimate(fitting, name, weight);
        class_weights[i] = weight.value;
        if (weight.state == RGM_BOUNDARY) {
            rgm_put_note(fitting->result, "Some degrees are 0, so no maximum has every weight "
                                          "positive. Those nodes get the boundary weight, 0.");
        }
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}

/* Gathers each mode's weights at the front of its array. */
static rgm_status make_two_mode_model(rgm_context *context, rgm_fitting *fitting,
                                      const uint8_t *modes, double *const weights[2])
{
    uint64_t sizes[2] = {0};
    RGM_FOR_POLLED (context, node, fitting->n) {
        weights[modes[node]][sizes[modes[node]]++] = weights[modes[node]][node];
    }
    RGM_TRY(rgm_model_two_mode_beta(context, sizes[0], weights[0], sizes[1], weights[1], 0,
                                    &fitting->model));
    return rgm_order_fitted_modes(context, fitting);
}

static rgm_status report(rgm_context *context, rgm_fitting *fitting, const problem *task)
{
    RGM_POOL(pool);
    uint64_t n = fitting->n;
    uint32_t sides = task->sides;
    double *weights[2] = {NULL, NULL};
    double *class_weights[2];
    for (uint32_t side = 0; side < sides; side++) {
        class_weights[side] = rgm_pool_zeroed(context, &pool, task->groups.count, sizeof(double));
        weights[side] = rgm_pool_array(context, &pool, n, sizeof(double));
        RGM_TRY(pool.status);
        RGM_TRY(put_weights(context, fitting, task, side, class_weights[side]));
    }
    rgm_put_method(fitting, "maximum likelihood, over the distinct degrees");
    rgm_put_likelihood(fitting, task->forced ? NAN : task->system.log_likelihood,
                       task->forced ? NULL : RGM_LABELLED_GRAPH,
                       task->modes ? rgm_max(n, 1) - 1 : rgm_weight_count(fitting));
    if (task->forced) {
        rgm_put_note(fitting->result,
                     "The likelihood has no maximum: these degrees force some pair to be an edge, "
                     "or not to be one, which only infinite weights could match.");
        return RGM_OK;
    }
    uint32_t *class_of = rgm_pool_array(context, &pool, n, sizeof *class_of);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_find_degree_classes(context, &task->groups, n, task->degrees[RGM_OUT],
                                    task->degrees[RGM_IN], class_of));
    for (uint32_t side = 0; side < sides; side++) {
        RGM_FOR_POLLED (context, node, n) {
            weights[side][node] = class_weights[side][class_of[node]];
        }
    }
    if (task->modes) {
        return make_two_mode_model(context, fitting, task->modes, weights);
    }
    return rgm_model_beta(context, n, weights[RGM_OUT], weights[RGM_IN], fitting->flags,
                          &fitting->model);
}

static rgm_status direct_by_mode(rgm_context *context, uint64_t n, rgm_pool *pool, problem *task)
{
    const uint64_t *undirected = task->degrees[RGM_OUT];
    task->degrees[RGM_OUT] = rgm_pool_zeroed(context, pool, n, sizeof(uint64_t));
    task->degrees[RGM_IN] = rgm_pool_zeroed(context, pool, n, sizeof(uint64_t));
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, n) {
        task->degrees[task->modes[node]][node] = undirected[node];
        task->isolated[task->modes[node]] += undirected[node] == 0;
    }
    return RGM_OK;
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    RGM_POOL(pool);
    problem task = {.modes = fitting->graph->nodes->modes};
    task.sides = fitting->flags || task.modes ? 2 : 1;
    uint64_t **degrees = task.degrees;
    RGM_TRY(rgm_fit_both_degrees(context, fitting, &pool, degrees));
    if (task.modes) {
        RGM_TRY(direct_by_mode(context, fitting->n, &pool, &task));
    }
    RGM_TRY(rgm_group_by_degree(context, fitting->n, degrees[RGM_OUT], degrees[RGM_IN], &pool,
                                &task.groups));
    rgm_degrees observed = {fitting->n, degrees[RGM_OUT], degrees[RGM_IN], task.sides == 2,
                            fitting->edges};
    RGM_TRY(rgm_degrees_force_a_pair(context, &observed, &task.forced));
    RGM_TRY(list_unknowns(context, &pool, &task));
    if (!task.forced) {
        RGM_TRY(rgm_solve_beta(context, &task.system));
        balance_sides(&task);
    }
    return report(context, fitting, &task);
}

const rgm_estimator rgm_beta_estimator = {
    .name = "beta",
    .summary = "a weight for each degree, by maximum likelihood",
    .accepts = RGM_GIVEN_ANY_GRAPH,
    .fit = fit,
};

const rgm_estimator rgm_two_mode_beta_estimator = {
    .name = "two-mode-beta",
    .summary = "a weight for each degree in each mode, by maximum likelihood",
    .accepts = RGM_GIVEN_UNDIRECTED | RGM_GIVEN_TWO_MODES,
    .needs = RGM_GIVEN_TWO_MODES,
    .fit = fit,
};
