/* The closed forms that G(n,p) and G(n,M) share. */
#ifndef RGM_MODEL_THEORY_ERDOS_RENYI_H
#define RGM_MODEL_THEORY_ERDOS_RENYI_H

#include "model/theory.h"

/* Both laws treat all pairs alike, so every exact figure follows from one function. */
typedef struct {
    double p; /* That a given pair is an edge. */
    bool independent;
    /* ln P(exactly `edges` of `pairs` given pairs are edges). */
    double (*log_probability_among)(const rgm_model *model, uint64_t pairs, uint64_t edges);
} rgm_erdos_renyi;

rgm_status rgm_put_erdos_renyi(rgm_context *context, const rgm_model *model,
                               const rgm_erdos_renyi *law, const rgm_theory_options *options,
                               rgm_result *result);

#endif
