/* The two-mode beta model that expects a graph's degrees, for any degrees that a graph can have.
 *
 * Degrees often force some pairs, as with a full row or a nested part, and then the weights have no
 * maximum. But the probabilities have a limit: the matrix falls into a staircase of *steps*, with
 * ones on one side, zeros on the other, and a beta model of its own on each step. */
#ifndef RGM_FIT_WEIGHTS_TWO_MODE_CHANCES_H
#define RGM_FIT_WEIGHTS_TWO_MODE_CHANCES_H

#include "model/kernels/degree_classes.h"

#include <math.h>

typedef struct {
    uint64_t step;
    double weight; /* 0 for a node of the second mode that has no edge on its step. */
} rgm_stepped_weight;

typedef struct {
    rgm_stepped_weight *of_class[2]; /* For each mode's classes. */
    double log_likelihood;
} rgm_two_mode_chances;

/* `classes` has each mode's nodes by degree. The arrays come from `pool`. */
rgm_status rgm_fit_two_mode_chances(rgm_context *context, const rgm_degree_classes classes[2],
                                    rgm_pool *pool, rgm_two_mode_chances *chances);

/* The probability of an edge between a node of each of these classes. */
static inline double rgm_two_mode_chance(const rgm_two_mode_chances *chances, size_t first_class,
                                         size_t second_class)
{
    rgm_stepped_weight row = chances->of_class[0][first_class];
    rgm_stepped_weight column = chances->of_class[1][second_class];
    if (row.step != column.step) {
        return row.step < column.step;
    }
    double odds = row.weight * column.weight;
    return odds / (1 + odds);
}

#endif
