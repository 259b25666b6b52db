/* The laws that a power law is tested against, each cut down to the same range. */
#ifndef RGM_POWERLAW_FAMILIES_H
#define RGM_POWERLAW_FAMILIES_H

#include "powerlaw/powerlaw.h"

/* A *rival*: one member of a family, in coordinates that suit any data. `slope` is of order 1 near
 * the maximum of the likelihood. `bend` is 0 where the family becomes a power law, and far from
 * there it is the logarithm of a curvature, so one search covers everything from that limit to the
 * narrowest law. */
typedef struct {
    const rgm_tail_fit *fit;
    double mean_excess; /* The mean of x - xmin in the tail. */
    double top;         /* ln(x / xmin) for the largest. */
    double slope, bend;

    /* Intermediate values that prepare() fills. Each family gives them its own meaning. */
    double origin, unit, linear, curve, log_total;
    double parameters[2]; /* The textbook parameters, or NaN in a limit that has none. */
} rgm_rival;

typedef struct {
    const char *name;
    const char *prose;
    const char *parameter_names[2]; /* A family with one parameter has no bend. */
    /* Whether ln p is linear in x and ln x, but for a fixed term, so that their means suffice. */
    bool by_means;
    void (*prepare)(rgm_rival *rival);
    /* `excess` is x - xmin, and t is ln(x / xmin). */
    double (*log_probability)(const rgm_rival *rival, double excess, double t);
} rgm_rival_family;

extern const rgm_rival_family rgm_rival_families[RGM_RIVAL_COUNT];

#endif
