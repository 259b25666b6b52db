/* The parts of the result of an ERGM's fit. */
#ifndef RGM_FIT_ERGM_REPORT_H
#define RGM_FIT_ERGM_REPORT_H

#include "ergm/estimation/fit.h"
#include "fit/estimator.h"

/* tables.c. Puts `parameters` and, if the fit converged, `covariance`. */
void rgm_put_coefficients(const rgm_fitting *fitting, const rgm_ergm_fit *fit);

/* Puts `moments` and `trace` from the last round's draws. */
rgm_status rgm_put_moments(rgm_context *context, const rgm_fitting *fitting, rgm_ergm_fit *fit);

/* Puts `probabilities`. */
rgm_status rgm_put_tie_probabilities(rgm_context *context, const rgm_fitting *fitting,
                                     const rgm_ergm_fit *fit);

/* notes.c. Explains each coefficient that is not an ordinary estimate, and then the outcome. */
void rgm_put_ergm_notes(rgm_context *context, const rgm_fitting *fitting, const rgm_ergm_fit *fit);

#endif
