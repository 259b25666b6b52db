/* The conclusion of a comparison of models, in words. */
#ifndef RGM_INFERENCE_VERDICT_H
#define RGM_INFERENCE_VERDICT_H

#include "core/result.h"

/* Puts `verdict`, from the `level`, `nearest` and the tables that the result already has. */
void rgm_put_verdict(rgm_result *result);

#endif
