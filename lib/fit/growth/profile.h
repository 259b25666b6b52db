/* Maximises a log-likelihood in one or two coordinates, and finds their intervals. */
#ifndef RGM_FIT_GROWTH_PROFILE_H
#define RGM_FIT_GROWTH_PROFILE_H

#include "fit/estimator.h"

enum {
    RGM_MOST_COORDINATES = 2
};

typedef struct {
    size_t dimension;
    double lowest[RGM_MOST_COORDINATES], highest[RGM_MOST_COORDINATES];
    double scale; /* About a standard error, in any coordinate. */
    double reach; /* Of the intervals, in standard errors; 0 for none. */
    /* Gives minus infinity where the point is impossible. Raising a coordinate must lead away from
     * such points. */
    rgm_status (*evaluate)(rgm_context *context, void *user, const double *point, double *value);
    /* If not NULL, this function of the point is estimated in place of the second coordinate, with
     * which it rises. It may jump where the first is 0. */
    double (*derive)(void *user, const double *point);
    void *user;
} rgm_surface;

/* A value or limit that is not inside the range is the range's end. A derived limit there is
 * infinite. */
typedef struct {
    rgm_estimate coordinates[RGM_MOST_COORDINATES];
    double log_likelihood;
    double correlation; /* Of the two estimates; set only by rgm_climb_parabola(). */
} rgm_summit;

/* Both of these searches start from the values in *summit. This one gives profile likelihood-ratio
 * intervals. */
rgm_status rgm_profile_surface(rgm_context *context, const rgm_surface *surface,
                               rgm_summit *summit);

/* Newton's method with intervals from the curvature, in a tenth of the evaluations. It changes
 * *summit, and sets *found, only if the surface is so sharp a parabola that the two agree. */
rgm_status rgm_climb_parabola(rgm_context *context, const rgm_surface *surface, rgm_summit *summit,
                              bool *found);

#endif
