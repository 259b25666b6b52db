/* Node attributes for the tests of formulas. */
#ifndef RGM_TESTS_ATTRIBUTES_H
#define RGM_TESTS_ATTRIBUTES_H

#include "support/suite.h"

/* The same graph with the node attributes `group` (a, b or c) and `size` (reals that repeat). With
 * `two_modes`, the odd nodes are the second mode. It frees `graph`. */
rgm_graph *with_attributes(rgm_graph *graph, bool two_modes);

#endif
