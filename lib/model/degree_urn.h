/* Picks nodes with weight degree^exponent + a, in time that does not grow with their number.
 *
 * The nodes stand in one array, grouped in bands of degrees whose weights are nearly equal. A pick
 * chooses a band by an upper bound on its mass, then a uniform member, and starts again in the few
 * cases that the bound overstated. */
#ifndef RGM_MODEL_DEGREE_URN_H
#define RGM_MODEL_DEGREE_URN_H

#include "core/memory.h"

typedef struct {
    uint32_t last_degree;
    double least, most; /* Of the weights. */
    /* The chord from the first weight to the last, and how far from it any other may be. */
    double last, slope, bulge;
} rgm_degree_band;

/* What does not change from one sample to the next. */
typedef struct {
    double exponent;
    double a;
    uint32_t first_degree;
    uint32_t band_count;
    const rgm_degree_band *bands;
} rgm_urn_law;

/* The same on every CPU. `exponent` is from -10 to 10, and not negative if `degree` is 0. */
double rgm_urn_weight(const rgm_urn_law *law, uint32_t degree);

/* Cuts the degrees from law->first_degree to `last_degree` into bands, in `memory`. */
rgm_status rgm_urn_law_prepare(rgm_context *context, rgm_pool *memory, uint32_t last_degree,
                               rgm_urn_law *law);

typedef struct rgm_degree_urn rgm_degree_urn;

/* An empty urn in `pool`, for up to `n` nodes and `m` picks a step, or NULL if the pool fails. */
rgm_degree_urn *rgm_urn_new(rgm_context *context, rgm_pool *pool, const rgm_urn_law *law,
                            uint64_t n, uint64_t m);

/* Adds the next node. Its degree is at most that of any other. */
void rgm_urn_add(rgm_degree_urn *urn, uint32_t degree);

/* Takes `steps` steps. In each, the next node picks m others, distinct unless `repeats`; their
 * degrees then grow, and it is added with the law's first degree. Writes the edges at `ends`. */
void rgm_urn_grow(rgm_degree_urn *urn, rgm_stream *stream, uint64_t steps, bool repeats,
                  rgm_node *ends);

#endif
