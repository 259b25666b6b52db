/* If a pair of nodes gets a Poisson number of edges with mean x, and those are merged, it is linked
 * with probability 1 - exp(-x). These sum that over many pairs whose means are products of weights.
 * Where the means are small, a power series in the weights' moments spares a visit to each. */
#ifndef RGM_MODEL_KERNELS_MERGED_LINKS_H
#define RGM_MODEL_KERNELS_MERGED_LINKS_H

#include "core/memory.h"

enum {
    RGM_MOST_MOMENTS = 48
};

typedef struct {
    const double *weights;
    const double *nodes; /* How many have each weight. NULL for one each. */
    size_t count;
    double most;
    double reach; /* The greatest mean for which the moments are enough. */
    uint32_t moment_count;
    double moments[RGM_MOST_MOMENTS]; /* Of weight / most, from the first on. */
} rgm_weight_set;

/* The expected links, and their derivative by the logarithm of the rate. */
typedef struct {
    double links, slope;
} rgm_links;

/* The set refers to its arrays. It is quickest if no weight of it is ever multiplied by more than
 * `most_rate`. A large set that may need visits is first summarised, into `pool`. */
rgm_status rgm_weight_set_init(rgm_context *context, rgm_pool *pool, const double *weights,
                               const double *nodes, size_t count, double most_rate,
                               rgm_weight_set *set);

/* Over the set's nodes, with means of `rate` times their weights. */
rgm_links rgm_links_to(const rgm_weight_set *set, double rate);

/* Over all pairs of a node from each set, with means of `rate` times both weights. */
rgm_links rgm_links_between(const rgm_weight_set *one, const rgm_weight_set *other, double rate);

static inline void rgm_add_links(rgm_links *sum, double times, rgm_links more)
{
    sum->links += times * more.links;
    sum->slope += times * more.slope;
}

/* By how much Newton's method would multiply the rate to get `target` links. They are concave in
 * the rate, so from below it never overshoots. */
static inline double rgm_newton_factor(rgm_links now, double target)
{
    return 1 + (target - now.links) / now.slope;
}

#endif
