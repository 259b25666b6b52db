/* Picks nodes with weight degree^exponent + a, in time that does not grow with their number.
 *
 * The nodes stand in one array, grouped in bands of degrees whose weights are nearly equal. A pick
 * chooses a band by an upper bound on its mass, then a uniform member, and starts again in the few
 * cases that the bound overstated. Where a few hubs take nearly all the picks, a step is a race
 * among them instead. */
#ifndef RGM_MODEL_KERNELS_DEGREE_URN_H
#define RGM_MODEL_KERNELS_DEGREE_URN_H

#include "model/kernels/urn_law.h"
#include "model/model.h"

/* Draws the graph of the blocks' model. From the complete graph on m+1 nodes, each later node picks
 * m earlier ones, distinct unless RGM_MULTI. Their degrees then grow, and it joins them with the
 * law's first degree. With RGM_DIRECTED the degrees are in-degrees. */
rgm_status rgm_urn_draw(rgm_context *context, const rgm_blocks *blocks, const rgm_urn_law *law,
                        uint64_t m, rgm_edge_list *edges);

#endif
