/* Checks that a seed gives one graph. */
#ifndef RGM_TESTS_REPEATABLE_H
#define RGM_TESTS_REPEATABLE_H

#include "support/suite.h"

/* The graph of a fixed seed, with kernels up to `isa`. The caller frees it. */
rgm_graph *sample_on(const rgm_model *model, uint32_t threads, rgm_isa isa);

void assert_same_edges(const rgm_graph *graph, const rgm_graph *expected);

/* The same edges on any threads, with any kernels, and from the parts in order. Gives their number.
 */
uint64_t assert_repeatable(const rgm_model *model);

#endif
