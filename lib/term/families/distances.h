/* The terms of distances.c. structure.c lists mean-distance, among the default statistics. */
#ifndef RGM_TERM_FAMILIES_DISTANCES_H
#define RGM_TERM_FAMILIES_DISTANCES_H

#include "term/binding.h"

/* The variant is RGM_ALL, or RGM_OUT to follow arcs. */
rgm_status rgm_bind_mean_distance(rgm_binding *binding, rgm_term *term);

#endif
