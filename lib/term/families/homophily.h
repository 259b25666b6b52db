/* The terms of homophily.c, which structure.c lists beside the assortativity of degrees. */
#ifndef RGM_TERM_FAMILIES_HOMOPHILY_H
#define RGM_TERM_FAMILIES_HOMOPHILY_H

#include "term/binding.h"

rgm_status rgm_bind_attribute_assortativity(rgm_binding *binding, rgm_term *term);
rgm_status rgm_bind_modularity(rgm_binding *binding, rgm_term *term);

#endif
