#include "ergm/estimation/matrix.h"

#include "core/pace.h"

#include <math.h>

/* A statistic is part of a combination if it gives this share of its standard deviation. */
static const double LEAST_PART = 1e-4;

rgm_status rgm_cholesky_open(rgm_context *context, rgm_pool *pool, size_t size,
                             rgm_cholesky *factor)
{
    *factor = (rgm_cholesky){.size = size};
    factor->lower = rgm_pool_array(context, pool, (uint64_t)size * size, sizeof(double));
    factor->pivots = rgm_pool_array(context, pool, size, sizeof(double));
    factor->kept = rgm_pool_array(context, pool, size, sizeof(bool));
    return pool->status;
}

rgm_status rgm_cholesky_factor(rgm_context *context, rgm_cholesky *factor, const double *matrix,
                               const bool *held, const double *floors, double tolerance)
{
    size_t size = factor->size;
    uint64_t spent = 0;
    for (size_t i = 0; i < size; i++) {
        double *row = factor->lower + i * size;
        for (size_t k = 0; k < i; k++) {
            const double *above = factor->lower + k * size;
            row[k] = factor->kept[k] && !held[i]
                         ? (matrix[i * size + k] - rgm_dot(k, row, above)) / above[k]
                         : 0;
        }
        double diagonal = matrix[i * size + i];
        factor->pivots[i] = diagonal - rgm_dot(i, row, row);
        factor->kept[i] =
            !held[i] && factor->pivots[i] > (floors ? floors[i] : 0) + tolerance * fabs(diagonal);
        row[i] = factor->kept[i] ? sqrt(factor->pivots[i]) : 1;
        if (!factor->kept[i]) {
            memset(row, 0, i * sizeof *row);
        }
        RGM_TRY(rgm_spend(context, &spent, i * i / 16));
    }
    return RGM_OK;
}

void rgm_cholesky_solve(const rgm_cholesky *factor, const double *right, double *solution)
{
    size_t size = factor->size;
    for (size_t i = 0; i < size; i++) {
        const double *row = factor->lower + i * size;
        solution[i] = factor->kept[i] ? (right[i] - rgm_dot(i, row, solution)) / row[i] : 0;
    }
    for (size_t i = size; i-- > 0;) {
        const double *row = factor->lower + i * size;
        solution[i] /= row[i];
        for (size_t k = 0; k < i; k++) {
            solution[k] -= row[k] * solution[i];
        }
    }
}

rgm_status rgm_cholesky_invert(rgm_context *context, const rgm_cholesky *factor, double *inverse)
{
    size_t size = factor->size;
    uint64_t spent = 0;
    for (size_t i = 0; i < size; i++) {
        double *row = memset(inverse + i * size, 0, size * sizeof *row);
        row[i] = 1;
        rgm_cholesky_solve(factor, row, row);
        RGM_TRY(rgm_spend(context, &spent, size * size / 16));
    }
    rgm_mirror(size, inverse);
    return RGM_OK;
}

void rgm_find_combination(const rgm_cholesky *factor, const double *matrix, size_t row,
                          double *weights)
{
    size_t size = factor->size;
    rgm_cholesky_solve(factor, matrix + row * size, weights);
    double whole = sqrt(fmax(matrix[row * size + row], 0));
    for (size_t k = 0; k < size; k++) {
        if (!(fabs(weights[k]) * sqrt(matrix[k * size + k]) > LEAST_PART * whole)) {
            weights[k] = 0;
        }
    }
}

void rgm_mirror(size_t size, double *matrix)
{
    for (size_t i = 0; i < size; i++) {
        for (size_t k = 0; k < i; k++) {
            matrix[k * size + i] = matrix[i * size + k];
        }
    }
}
