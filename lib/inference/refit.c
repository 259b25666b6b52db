#include "inference/refit.h"

#include "core/pace.h"
#include "numeric/sort.h"
#include "numeric/special.h"
#include "registry/estimators.h"

#include <math.h>

/* A slope within this many standard errors of 0 is taken to be 0. Moving counts by mere noise would
 * break their ties. */
static const double LEAST_SLOPE = 2.5;

static bool is_refitted(const rgm_model *model, size_t parameter)
{
    return model->type->parameters[parameter].kind == RGM_KIND_REAL &&
           model->arguments[parameter].given;
}

size_t rgm_refitted_count(const rgm_model *model)
{
    size_t count = 0;
    for (size_t i = 0; i < rgm_parameter_count(model->type); i++) {
        count += is_refitted(model, i);
    }
    return count;
}

rgm_status rgm_refit(rgm_context *context, const rgm_null *null, const rgm_graph *graph,
                     rgm_model **fitted)
{
    char earlier[RGM_MESSAGE_SIZE];
    rgm_format(earlier, sizeof earlier, "%s", context->error);
    const rgm_estimator *estimator;
    if (rgm_find_estimator(context, null->model->type->name, &estimator) == RGM_OK &&
        estimator->refit) {
        return estimator->refit(context, null->model, graph, fitted);
    }
    RGM_OWNED(rgm_result) fit = NULL;
    rgm_status status =
        rgm_fit_quickly(context, null->model->type->name, graph, &null->fitting, &fit, fitted);
    if (status == RGM_ERROR_DATA || status == RGM_ERROR_ARGUMENT) {
        rgm_set_error(context, "%s", earlier);
        return RGM_OK;
    }
    return status;
}

void rgm_parameter_gaps(const rgm_null *null, const rgm_model *fitted, double *gaps)
{
    for (size_t i = 0; i < rgm_parameter_count(null->model->type); i++) {
        if (is_refitted(null->model, i)) {
            *gaps++ = fitted ? fitted->arguments[i].real - null->model->arguments[i].real : NAN;
        }
    }
}

static double *cell(const rgm_measurements *measured, uint64_t sample, size_t place)
{
    return rgm_measured_row(measured, 1 + sample) + place;
}

/* Replaces the gaps at `place` by their normal scores, less that of a gap of 0. An estimate may
 * have a long tail, which would otherwise rule the regression. */
static rgm_status take_normal_scores(rgm_context *context, const rgm_measurements *measured,
                                     size_t place)
{
    RGM_POOL(pool);
    rgm_keyed *gaps = rgm_pool_array(context, &pool, 2 * (measured->samples + 1), sizeof *gaps);
    RGM_TRY(pool.status);
    double *origin = rgm_measured_row(measured, 0) + place;
    *origin = 0;
    size_t count = 0;
    RGM_FOR_POLLED (context, row, measured->samples + 1) {
        gaps[count] = (rgm_keyed){rgm_measured_row(measured, row)[place], row};
        count += isnan(gaps[count].key) ? 0U : 1U;
    }
    RGM_TRY(rgm_sort_keyed(context, gaps, gaps + count, count));
    size_t first = 0;
    size_t end = 0;
    RGM_FOR_POLLED (context, i, count) {
        first = i == end ? i : first;
        while (end < count && gaps[end].key == gaps[first].key) {
            end++;
        }
        rgm_measured_row(measured, gaps[i].index)[place] =
            rgm_normal_quantile((double)(first + end) / 2 / (double)count);
    }
    RGM_FOR_POLLED (context, sample, measured->samples) {
        *cell(measured, sample, place) -= *origin;
    }
    return RGM_OK;
}

/* The slope of the regression of the values at `y` on those at `x`, over the samples that have
 * both. */
static rgm_status find_slope(rgm_context *context, const rgm_measurements *measured, size_t x,
                             size_t y, double *slope)
{
    double count = 0;
    double mean_x = 0;
    double mean_y = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    RGM_FOR_POLLED (context, sample, measured->samples) {
        double gap_x = *cell(measured, sample, x) - mean_x;
        double gap_y = *cell(measured, sample, y) - mean_y;
        if (isfinite(gap_x) && isfinite(gap_y)) {
            double share = count / (count + 1);
            count++;
            mean_x += gap_x / count;
            mean_y += gap_y / count;
            xx += share * gap_x * gap_x;
            xy += share * gap_x * gap_y;
            yy += share * gap_y * gap_y;
        }
    }
    bool clear = xy * xy * (count - 2) > LEAST_SLOPE * LEAST_SLOPE * fabs(xx * yy - xy * xy);
    *slope = count > 3 && clear ? xy / xx : 0;
    return RGM_OK;
}

static rgm_status subtract(rgm_context *context, const rgm_measurements *measured, size_t x,
                           double slope, size_t y)
{
    RGM_FOR_POLLED (context, sample, slope == 0 ? 0 : measured->samples) {
        double change = slope * *cell(measured, sample, x);
        *cell(measured, sample, y) -= isnan(change) ? 0 : change;
    }
    return RGM_OK;
}

rgm_status rgm_correct_for_fit(rgm_context *context, const rgm_measurements *measured,
                               size_t offset, size_t parameters)
{
    size_t first_gap = offset + measured->columns;
    for (size_t x = first_gap; x < first_gap + parameters; x++) {
        RGM_TRY(take_normal_scores(context, measured, x));
        /* Only what the earlier parameters do not explain is left for this one. */
        for (size_t earlier = first_gap; earlier < x; earlier++) {
            double slope;
            RGM_TRY(find_slope(context, measured, earlier, x, &slope));
            RGM_TRY(subtract(context, measured, earlier, slope, x));
        }
        uint64_t spent = 0;
        for (size_t j = 0; j < measured->columns; j++) {
            double slope;
            RGM_TRY(rgm_spend(context, &spent, measured->samples));
            RGM_TRY(find_slope(context, measured, x, offset + j, &slope));
            RGM_TRY(subtract(context, measured, x, slope, j));
        }
    }
    return RGM_OK;
}
