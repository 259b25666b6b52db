/* A degree is a poor estimate of a weight, in two ways that matter here. Small degrees differ
 * mostly by chance, and taking them for weights would tilt a law that is in truth uniform. They are
 * shrunk by empirical Bayes, with the prior of Kiefer and Wolfowitz (1956) and a Poisson law that
 * is scaled to the degree's variance. And a hub's degree understates its weight once p is capped,
 * so the weights are solved for. */
#include "inference/nulls/chung_lu_tilt.h"

#include "core/pace.h"
#include "graph/adjacency.h"
#include "model/kernels/degree_classes.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* A larger degree is within a tenth of its expectation, and is not shrunk. */
    MOST_SHRUNK_DEGREE = 100,
    /* The prior lives on the points (k / 4)^2, which are half a standard deviation apart. */
    PRIOR_POINTS = 48,
    PRIOR_ROUNDS = 200,
    WEIGHT_ROUNDS = 50
};

/* The variance of the log of a graph's whole tilt, below which no statistic's mean can move by more
 * than a tenth of its sd. */
static const double NEGLIGIBLE_VARIANCE = 0.01;

/* No pair is taken to be more certain than this, so that the chain can still move. */
static const double LEAST_ABSENCE = 1e-3;

/* A degree's variance is taken to be at least this share of its mean, even if nearly all its pairs
 * are capped. */
static const double LEAST_DISPERSION = 0.05;

/* In standard errors: how far the variance of the degrees must pass that of equal weights. */
static const double CLEAR_SPREAD = 2.5;

typedef struct {
    rgm_degree_classes groups;
    double *expected;    /* Each class's expected degree. */
    double *dispersions; /* The variance of that degree, over its expectation. */
    double *weights;     /* Scaled so that x is the product of two. */
} side;

static double prior_point(size_t k)
{
    return (double)((k + 1) * (k + 1)) / 16;
}

/* One round of EM: replaces the prior by the mean of the nodes' posteriors. */
static void update_prior(const side *self, size_t classes, const double *likelihoods, double *prior)
{
    double next[PRIOR_POINTS] = {0};
    for (size_t i = 0; i < classes; i++) {
        const double *likelihood = likelihoods + i * PRIOR_POINTS;
        double total = 0;
        double moment = 0;
        for (size_t k = 0; k < PRIOR_POINTS; k++) {
            total += prior[k] * likelihood[k];
            moment += prior[k] * likelihood[k] * prior_point(k);
        }
        self->expected[i] = moment / total;
        double share = (double)self->groups.classes[i].nodes / total;
        for (size_t k = 0; k < PRIOR_POINTS; k++) {
            next[k] += share * prior[k] * likelihood[k];
        }
    }
    for (size_t k = 0; k < PRIOR_POINTS; k++) {
        prior[k] = next[k] + 1e-100; /* Subnormal numbers are slow. */
    }
}

/* If chance explains the spread of the degrees, gives all nodes their mean and returns true. The
 * prior would keep some spread, which hubs at the arcs' other ends magnify into a false tilt. */
static bool equalize_degrees(const side *self)
{
    double nodes = 0;
    double sum = 0;
    double squares = 0;
    double by_chance = 0;
    for (size_t i = 0; i < self->groups.count; i++) {
        double members = (double)self->groups.classes[i].nodes;
        double degree = (double)self->groups.classes[i].degree[0];
        nodes += members;
        sum += members * degree;
        squares += members * degree * degree;
        by_chance += members * degree * self->dispersions[i];
    }
    if (squares - sum * sum / nodes > by_chance * (1 + CLEAR_SPREAD * sqrt(2 / nodes))) {
        return false;
    }
    for (size_t i = 0; i < self->groups.count; i++) {
        self->expected[i] = sum / nodes;
    }
    return true;
}

static rgm_status shrink_degrees(rgm_context *context, rgm_pool *scratch, const side *self)
{
    if (equalize_degrees(self)) {
        return RGM_OK;
    }
    size_t count = self->groups.count;
    double *likelihoods = rgm_pool_array(context, scratch, 1 + MOST_SHRUNK_DEGREE,
                                         PRIOR_POINTS * sizeof *likelihoods);
    RGM_TRY(scratch->status);
    size_t shrunk = 0;
    for (size_t i = 0; i < count; i++) {
        double degree = (double)self->groups.classes[i].degree[0];
        double dispersion = self->dispersions[i];
        shrunk += degree <= MOST_SHRUNK_DEGREE;
        for (size_t k = 0; i < shrunk && k < PRIOR_POINTS; k++) {
            likelihoods[i * PRIOR_POINTS + k] =
                exp(fmax(-200, rgm_log_poisson_probability(degree / dispersion,
                                                           prior_point(k) / dispersion)));
        }
    }
    double prior[PRIOR_POINTS];
    for (size_t k = 0; k < PRIOR_POINTS; k++) {
        prior[k] = 1;
    }
    for (int round = 0; round < PRIOR_ROUNDS; round++) {
        update_prior(self, shrunk, likelihoods, prior);
    }
    return RGM_OK;
}

/* Starts the weights as if nothing were capped, with expected degrees that sum to `stubs`. */
static void start_weights(const side *self, double stubs)
{
    double sum = 0;
    for (size_t i = 0; i < self->groups.count; i++) {
        sum += (double)self->groups.classes[i].nodes * self->expected[i];
    }
    for (size_t i = 0; i < self->groups.count; i++) {
        self->expected[i] *= stubs / sum;
        self->weights[i] = self->expected[i] / sqrt(stubs);
    }
}

/* Moves each weight halfway, in ratio, to the one that gives its expected degree. */
static rgm_status improve_weights(rgm_context *context, const side *self, const side *other)
{
    uint64_t spent = 0;
    for (size_t i = 0; i < self->groups.count; i++) {
        double degree = 0;
        double variance = 0;
        for (size_t j = 0; j < other->groups.count; j++) {
            double partners = (double)(other->groups.classes[j].nodes - (self == other && i == j));
            double x = self->weights[i] * other->weights[j];
            double p = x < 1 ? x : 1;
            degree += partners * p;
            variance += partners * p * (1 - p);
        }
        self->weights[i] *= degree > 0 ? sqrt(self->expected[i] / degree) : 1;
        self->dispersions[i] = degree > 0 ? fmax(variance / degree, LEAST_DISPERSION) : 1;
        RGM_TRY(rgm_spend(context, &spent, other->groups.count));
    }
    return RGM_OK;
}

static rgm_status solve_weights(rgm_context *context, const side *out, const side *in, double stubs)
{
    start_weights(out, stubs);
    start_weights(in, stubs);
    for (int round = 0; round < WEIGHT_ROUNDS; round++) {
        RGM_TRY(improve_weights(context, out, in));
        RGM_TRY(improve_weights(context, in, out));
    }
    return RGM_OK;
}

/* The variance of the weight at the end of a random edge. */
static double weight_variance(const side *self, double stubs)
{
    double mean = 0;
    double square = 0;
    for (size_t i = 0; i < self->groups.count; i++) {
        const rgm_degree_class *group = &self->groups.classes[i];
        double share = (double)group->nodes * (double)group->degree[0] / stubs;
        mean += share * self->weights[i];
        square += share * self->weights[i] * self->weights[i];
    }
    return square - mean * mean;
}

/* The odds of an edge, over x. The true x is taken to be log-normal with this mean and `variance`
 * of its log, which rounds off the cap. */
static double tilt_at(double x, double variance)
{
    double sd = sqrt(variance);
    double p = x * rgm_normal_tail((log(x) + variance / 2) / sd) +
               rgm_normal_tail((variance / 2 - log(x)) / sd);
    return p / fmax(1 - p, LEAST_ABSENCE) / x;
}

static rgm_status tabulate(rgm_context *context, const side *out, const side *in, rgm_pool *pool,
                           rgm_tilt *tilt)
{
    tilt->in_classes = in->groups.count;
    float *logs = rgm_pool_array(context, pool, out->groups.count * in->groups.count, sizeof *logs);
    RGM_TRY(pool->status);
    for (size_t i = 0; i < out->groups.count; i++) {
        RGM_TRY(rgm_poll(context));
        for (size_t j = 0; j < in->groups.count; j++) {
            double variance = out->dispersions[i] / (out->expected[i] + 1) +
                              in->dispersions[j] / (in->expected[j] + 1);
            logs[i * in->groups.count + j] =
                (float)log(tilt_at(out->weights[i] * in->weights[j], variance));
        }
    }
    tilt->logs = logs;
    return RGM_OK;
}

static rgm_status find_side(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                            rgm_pool *scratch, uint32_t *class_of, side *self)
{
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(context, graph, direction, scratch, &degrees));
    RGM_TRY(rgm_group_by_degree(context, graph->n, degrees, degrees, scratch, &self->groups));
    RGM_TRY(rgm_find_degree_classes(context, &self->groups, graph->n, degrees, degrees, class_of));
    size_t count = self->groups.count;
    self->expected = rgm_pool_array(context, scratch, count, sizeof(double));
    self->dispersions = rgm_pool_array(context, scratch, count, sizeof(double));
    self->weights = rgm_pool_array(context, scratch, count, sizeof(double));
    RGM_TRY(scratch->status);
    for (size_t i = 0; i < count; i++) {
        self->expected[i] = (double)self->groups.classes[i].degree[0];
    }
    return RGM_OK;
}

rgm_status rgm_estimate_tilt(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                             rgm_tilt *tilt)
{
    *tilt = (rgm_tilt){0};
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    if (counts.edges < 2) {
        return RGM_OK;
    }
    double stubs = (double)counts.edges * (graph->directed ? 1 : 2);
    RGM_POOL(scratch);
    side sides[2];
    const side *out = &sides[RGM_OUT];
    const side *in = graph->directed ? &sides[RGM_IN] : out;
    for (uint32_t direction = 0; direction < (graph->directed ? 2U : 1U); direction++) {
        uint32_t *class_of = rgm_pool_array(context, pool, graph->n, sizeof *class_of);
        RGM_TRY(pool->status);
        RGM_TRY(find_side(context, graph, direction, &scratch, class_of, &sides[direction]));
        tilt->class_of[direction] = tilt->class_of[RGM_IN] = class_of;
    }
    /* The degrees as they stand tell how much a degree varies, which the shrinking needs. */
    RGM_TRY(solve_weights(context, out, in, stubs));
    RGM_TRY(shrink_degrees(context, &scratch, out));
    if (in != out) {
        RGM_TRY(shrink_degrees(context, &scratch, in));
    }
    RGM_TRY(solve_weights(context, out, in, stubs));
    double variance =
        (double)counts.edges * weight_variance(out, stubs) * weight_variance(in, stubs);
    return variance < NEGLIGIBLE_VARIANCE ? RGM_OK : tabulate(context, out, in, pool, tilt);
}
