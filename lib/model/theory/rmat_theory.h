/* The closed forms of R-MAT, which are all exact. */
#ifndef RGM_MODEL_THEORY_RMAT_THEORY_H
#define RGM_MODEL_THEORY_RMAT_THEORY_H

#include "model/theory.h"

/* The model's parameters. */
enum {
    RGM_RMAT_SCALE,
    RGM_RMAT_M,
    RGM_RMAT_PROBABILITIES
};

enum {
    RGM_RMAT_LARGEST_SCALE = 31
};

rgm_status rgm_rmat_theory(rgm_context *context, const rgm_model *model,
                           const rgm_theory_options *options, rgm_result *result);

#endif
