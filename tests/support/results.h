/* Reads results. */
#ifndef RGM_TESTS_RESULTS_H
#define RGM_TESTS_RESULTS_H

#include "support/suite.h"

/* Whether some note holds `words`. */
bool has_note(const rgm_result *result, const char *words);

/* A figure of rgm_model_theory(). These fail the test if it is absent. */
size_t row_of_figure(const rgm_result *theory, const char *name);
double figure_of(const rgm_result *theory, const char *name);

#endif
