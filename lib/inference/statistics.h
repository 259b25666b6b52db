/* A formula's values as the measure of an ensemble, and the test of them. */
#ifndef RGM_INFERENCE_STATISTICS_H
#define RGM_INFERENCE_STATISTICS_H

#include "inference/ensemble.h"
#include "term/formula.h"

/* Binds `text` to be measured on many graphs with these nodes and about `edges` edges. If
 * they are large, distances come from sampled sources. */
rgm_status rgm_bind_for_samples(rgm_context *context, const char *text, const rgm_graph *graph,
                                double edges, rgm_formula **formula);

/* Puts the formula's notes, and `distance_sources` if it samples them. */
void rgm_put_sampled_formula(rgm_result *result, const rgm_formula *formula);

/* The measure of a formula's values. It borrows `formula`. */
rgm_measure rgm_measure_of(const rgm_formula *formula);

/* Puts all that rgm_test_statistics() reports, and leaves its formula and its ensemble. */
rgm_status rgm_test_formula(rgm_context *context, const rgm_graph *graph, const char *text,
                            const rgm_test_options *options, rgm_formula **formula,
                            rgm_ensemble *ensemble, rgm_result *result);

#endif
