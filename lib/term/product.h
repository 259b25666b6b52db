/* The interaction a:b of dyad-independent terms: the sum over the edges of the product of their
 * changes. It has a value for each two of theirs, and a's vary fastest. */
#ifndef RGM_TERM_PRODUCT_H
#define RGM_TERM_PRODUCT_H

#include "term/binding.h"

/* Replaces the term and the names of `first` by their products with those of `second`. */
rgm_status rgm_multiply_terms(rgm_binding *first, const rgm_binding *second);

#endif
