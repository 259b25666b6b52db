/* The ERGMs that factor by pair: those with no constraint, whose terms read at most the reverse
 * arc. They are sampled exactly, in time that follows the ties and the pairs of classes. */
#ifndef RGM_ERGM_PAIRS_H
#define RGM_ERGM_PAIRS_H

#include "ergm/space.h"

static inline bool rgm_factors_by_pair(const rgm_ergm_space *space)
{
    return space->dependence != RGM_ON_ANY_EDGE && !rgm_is_constrained(&space->constraints);
}

/* With a stream, it appends a sample to `ties`. Without, it sets `expected` to the mean number. */
rgm_status rgm_sample_pairs(rgm_context *context, const rgm_ergm_space *space,
                            const double *coefficients, rgm_stream *stream, rgm_edge_list *ties,
                            double *expected);

#endif
