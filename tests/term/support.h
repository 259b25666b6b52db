/* What the tests of terms share. All of these fail the test on an error. */
#ifndef RGM_TESTS_TERM_SUPPORT_H
#define RGM_TESTS_TERM_SUPPORT_H

#include "support/attributes.h"
#include "term/formula.h"

/* The formula's one value. */
double value_of(const rgm_graph *graph, const char *formula);

/* The formula's values as "name=value name=value", valid until the next call. */
const char *values_of(const rgm_graph *graph, const char *formula);

rgm_status status_of(const rgm_graph *graph, const char *formula, uint32_t flags);

/* The formula is refused, with `words` in the message. */
#define REFUSED(graph, formula, words)                                                             \
    FAILS(status_of(graph, formula, 0), RGM_ERROR_ARGUMENT, words)

/* Fills formula->count `change`s: see rgm_term_change. Every term must have a change statistic. */
void find_changes(const rgm_formula *formula, const struct rgm_toggle_graph *graph, rgm_node tail,
                  rgm_node head, bool present, double *change);

#endif
