/* The chance that two uniform points of the unit cube or torus are close. */
#ifndef RGM_MODEL_THEORY_CLOSE_PAIR_H
#define RGM_MODEL_THEORY_CLOSE_PAIR_H

#include "core/common.h"

double rgm_ball_volume(uint32_t dimension, double r);

/* The probability of a distance of at most r. It is `exact` when a formula holds: for r up to 1 in
 * the cube, up to 1/2 in the torus, and from the diameter on. Otherwise it is a numerical integral,
 * which takes a few milliseconds. */
double rgm_close_pair_probability(uint32_t dimension, bool torus, double r, bool *exact);

#endif
