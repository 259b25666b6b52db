/* The law of a hyperbolic graph, and the integrals that give its degrees. */
#ifndef RGM_MODEL_THEORY_HYPERBOLIC_THEORY_H
#define RGM_MODEL_THEORY_HYPERBOLIC_THEORY_H

#include "model/theory.h"

typedef struct {
    double alpha, radius, temperature;
} rgm_hyperbolic_law;

/* The chance that a point is within r of the centre. */
double rgm_hyperbolic_mass(const rgm_hyperbolic_law *law, double r);

/* The chance that two points are joined, to about four digits. */
double rgm_hyperbolic_density(const rgm_context *context, const rgm_hyperbolic_law *law);

/* The radius from `least` to `most` that gives this density, or NaN if there is none. */
double rgm_hyperbolic_radius(const rgm_context *context, rgm_hyperbolic_law law, double density,
                             double least, double most);

rgm_status rgm_put_hyperbolic_theory(rgm_context *context, const rgm_hyperbolic_law *law,
                                     uint64_t n, const rgm_theory_options *options,
                                     rgm_result *result);

#endif
