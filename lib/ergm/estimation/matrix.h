/* Solves with a covariance matrix that may be singular. Matrices are square, by rows. */
#ifndef RGM_ERGM_ESTIMATION_MATRIX_H
#define RGM_ERGM_ESTIMATION_MATRIX_H

#include "core/memory.h"

/* Cholesky's factor of the rows and columns that are `kept`. */
typedef struct {
    size_t size;
    double *lower;
    double *pivots; /* The variance of each statistic given the kept ones before it. */
    bool *kept;
} rgm_cholesky;

rgm_status rgm_cholesky_open(rgm_context *context, rgm_pool *pool, size_t size,
                             rgm_cholesky *factor);

/* Leaves out the rows that are `held`, and each whose pivot is at most `floors` (NULL for zeros)
 * plus `tolerance` times its diagonal. Of rows that repeat each other, the last is left out. */
rgm_status rgm_cholesky_factor(rgm_context *context, rgm_cholesky *factor, const double *matrix,
                               const bool *held, const double *floors, double tolerance);

/* The rows left out get 0. The two vectors may be the same. */
void rgm_cholesky_solve(const rgm_cholesky *factor, const double *right, double *solution);

rgm_status rgm_cholesky_invert(rgm_context *context, const rgm_cholesky *factor, double *inverse);

/* For a row that was left out: the weights with which the kept statistics add up to it. Those that
 * are only rounding are 0. */
void rgm_find_combination(const rgm_cholesky *factor, const double *matrix, size_t row,
                          double *weights);

static inline double rgm_dot(size_t size, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Copies the lower triangle to the upper. */
void rgm_mirror(size_t size, double *matrix);

#endif
