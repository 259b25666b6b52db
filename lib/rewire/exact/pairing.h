/* Exactly uniform simple graphs, for degrees that are all small or all nearly n. */
#ifndef RGM_REWIRE_EXACT_PAIRING_H
#define RGM_REWIRE_EXACT_PAIRING_H

#include "rewire/degrees/graphical.h"

/* Appends a uniform matching of the stubs, with its loops and repeats. */
rgm_status rgm_pair_stubs(rgm_context *context, rgm_stream *stream, const rgm_degrees *degrees,
                          rgm_edge_list *edges);

/* Appends a uniform simple graph with these graphical degrees and sets *sampled, unless that would
 * take too many attempts. Either way it draws one key. */
rgm_status rgm_sample_exactly(rgm_context *context, const rgm_degrees *degrees,
                              rgm_edge_list *edges, bool *sampled);

#endif
