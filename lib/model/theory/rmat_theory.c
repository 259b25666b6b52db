/* A node's chances depend only on how many of its bits are 1, so each figure is a short sum. */
#include "model/theory/rmat_theory.h"

#include "numeric/special.h"

#include <math.h>

typedef struct {
    uint64_t scale, m;
    double quadrants[4];
    double low; /* The chance that a bit of the end in question is 0. */
} law;

static double per_node(const law *self, double of_zero, double of_one, uint64_t ones)
{
    return pow(of_zero, (double)(self->scale - ones)) * pow(of_one, (double)ones);
}

static double share_of_nodes(const law *self, uint64_t ones)
{
    return exp(rgm_log_binomial_probability(ones, self->scale, 0.5));
}

static double degree_probability(const void *user, uint64_t degree)
{
    const law *self = user;
    double sum = 0;
    for (uint64_t ones = 0; ones <= self->scale; ones++) {
        double p = per_node(self, self->low, 1 - self->low, ones);
        sum += share_of_nodes(self, ones) * exp(rgm_log_binomial_probability(degree, self->m, p));
    }
    return sum;
}

/* A node is isolated if its only arcs are self-loops. */
static double isolated_share(const law *self)
{
    const double *q = self->quadrants;
    double sum = 0;
    for (uint64_t ones = 0; ones <= self->scale; ones++) {
        double touches = per_node(self, q[0] + q[1], q[2] + q[3], ones) +
                         per_node(self, q[0] + q[2], q[1] + q[3], ones) -
                         2 * per_node(self, q[0], q[3], ones);
        sum += share_of_nodes(self, ones) *
               exp(rgm_log_binomial_probability(0, self->m, fmin(fmax(touches, 0), 1)));
    }
    return sum;
}

static double arc_probability(const law *self, rgm_node source, rgm_node target)
{
    double p = 1;
    for (uint64_t bit = 0; bit < self->scale; bit++) {
        p *= self->quadrants[2 * (source >> bit & 1) + (target >> bit & 1)];
    }
    return -expm1(rgm_log_binomial_probability(0, self->m, p));
}

rgm_status rgm_rmat_theory(rgm_context *context, const rgm_model *model,
                           const rgm_theory_options *options, rgm_result *result)
{
    law self = {model->arguments[RGM_RMAT_SCALE].integer, model->arguments[RGM_RMAT_M].integer};
    const double *given = model->arguments[RGM_RMAT_PROBABILITIES].reals;
    double *q = self.quadrants;
    for (size_t i = 0; i < 4; i++) {
        q[i] = given[i] / (given[0] + given[1] + given[2] + given[3]);
    }
    rgm_put_figure(result, "self_loops", RGM_EXACT,
                   (double)self.m * pow(q[0] + q[3], (double)self.scale));
    rgm_put_figure(result, "isolated_nodes", RGM_EXACT, (double)model->n * isolated_share(&self));
    if (options->flags & RGM_THEORY_PAIR) {
        rgm_put_figure(result, "edge_probability", RGM_EXACT,
                       arc_probability(&self, options->source, options->target));
    }
    rgm_degree_law range = {0, self.m};
    self.low = fmin(q[0] + q[1], 1);
    RGM_TRY(rgm_put_degree_law(context, result, "degrees", RGM_EXACT, range, degree_probability,
                               &self, options));
    self.low = fmin(q[0] + q[2], 1);
    return rgm_put_degree_law(context, result, "in_degrees", RGM_EXACT, range, degree_probability,
                              &self, options);
}
