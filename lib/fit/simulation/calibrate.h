/* Estimates one parameter by simulation, where the likelihood is out of reach. The estimate is the
 * value whose graphs match the observed statistic on average, and the interval holds the values
 * under which that statistic is not extreme (Neyman 1937). */
#ifndef RGM_FIT_SIMULATION_CALIBRATE_H
#define RGM_FIT_SIMULATION_CALIBRATE_H

#include "fit/simulation/model_check.h"

typedef struct {
    double lowest, highest; /* The parameter's range. */
    double turn;            /* Up to here the statistic rises; beyond, it may fall back. */
    double start;           /* A rough estimate, and about two of its standard errors. */
    double step;
    rgm_status (*make_model)(rgm_context *context, const void *user, double value,
                             rgm_model **model);
    /* A statistic that tends to rise with the true parameter. It may be tuned to the `value` that
     * is on trial, and runs on several threads at once. */
    rgm_status (*measure)(rgm_context *context, const void *user, double value,
                          const rgm_graph *graph, double *statistic);
    const void *user;
    uint32_t checked_features; /* This and the next field are passed to rgm_model_check. */
    double tolerated_factor;
} rgm_calibration;

/* An estimate at an end of the range is RGM_BOUNDARY. The interval is NaN in a quick fit, and also,
 * with a note, if no value explains the statistic or the model fails rgm_check_model(). */
rgm_status rgm_calibrate(rgm_context *context, rgm_fitting *fitting,
                         const rgm_calibration *calibration, rgm_estimate *estimate);

#endif
