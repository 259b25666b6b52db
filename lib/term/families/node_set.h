/* The term of node_set.c that structure.c lists beside its form for the whole graph. */
#ifndef RGM_TERM_FAMILIES_NODE_SET_H
#define RGM_TERM_FAMILIES_NODE_SET_H

#include "term/binding.h"

rgm_status rgm_bind_largest_component_within(rgm_binding *binding, rgm_term *term);

#endif
