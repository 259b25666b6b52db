/* Uniform matchings of stubs. */
#ifndef RGM_RANDOM_SHUFFLE_H
#define RGM_RANDOM_SHUFFLE_H

#include "core/context.h"

/* Writes node u `degrees[u]` times, for each u in order, to every `stride`-th place of `stubs`. The
 * degrees sum to `total`. */
rgm_status rgm_list_stubs(rgm_context *context, const uint64_t *degrees, uint64_t total,
                          size_t stride, rgm_node *stubs);

/* Makes `ends`, which holds 2 * edges stubs, a uniform matching of them. If `directed`, even places
 * hold out-stubs and odd places in-stubs, and they stay that way. */
rgm_status rgm_match_stubs(rgm_context *context, rgm_stream *stream, rgm_node *ends, uint64_t edges,
                           bool directed);

#endif
