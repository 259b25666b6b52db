/* Where observed values fall among simulated ones. */
#ifndef RGM_INFERENCE_SIGNIFICANCE_H
#define RGM_INFERENCE_SIGNIFICANCE_H

#include "core/memory.h"
#include "core/result.h"

/* Row 0 is the observed graph's and rows 1 to `samples` are the random graphs'. A value that is not
 * finite is undefined, and is left out of its column. */
typedef struct {
    uint64_t samples;
    size_t columns;
    size_t stride; /* From one row to the next, in values. */
    double *values;
    /* NULL, or for each column a size that its rounding errors scale with even if its values are
     * far smaller, such as 1 for a correlation. */
    const double *scales;
} rgm_measurements;

static inline double *rgm_measured_row(const rgm_measurements *measured, uint64_t row)
{
    return measured->values + row * measured->stride;
}

/* NaN wherever a figure is undefined. */
typedef struct {
    double observed;
    uint64_t samples; /* In which the value is defined. */
    double mean;
    double sd;
    double z;
    double z_error; /* Its Monte Carlo standard error. */
    double p_over;
    double p_under;
    double p_adjusted;
    double q;
} rgm_significance;

/* Fills one of `scores` for each column. If the rows are exchangeable, each p is valid at any
 * number of samples, and the adjusted ones hold the family-wise error. Values of equal rank in
 * different columns are ordered by their distance from the mean, in units of the column's sd, or of
 * `least_unit` if that is more. */
rgm_status rgm_score(rgm_context *context, const rgm_measurements *measured, double least_unit,
                     rgm_significance *scores);

/* Appends mean, sd, z, p_over, p_under and p_adjusted to `table`. */
void rgm_put_significance(rgm_result *result, const char *table, const rgm_significance *score);

/* Appends q and z_error. They end a row, so that a reader of TSV finds the others in their places.
 */
void rgm_put_error_rates(rgm_result *result, const char *table, const rgm_significance *score);

/* Whether every sample ties with the observed value. */
static inline bool rgm_is_unchanged(const rgm_significance *score)
{
    return score->p_over == 1 && score->p_under == 1;
}

/* The size of z. A value that differs from that of every sample has no z, and is furthest out. */
double rgm_distance_out(const rgm_significance *score);

#endif
