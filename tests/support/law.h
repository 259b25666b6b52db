/* Tests of statistical claims. The whole suite rejects a true claim with probability at most 0.001:
 * it makes fewer than 10,000 comparisons, each at level TEST_LEVEL. */
#ifndef RGM_TESTS_LAW_H
#define RGM_TESTS_LAW_H

#include "support/suite.h"

#define TEST_LEVEL 1e-7
#define TEST_LEVEL_SD 5.33 /* The same, as standard deviations either side of a normal mean. */

/* Pearson's test of counts against probabilities. Rare cells are pooled with their neighbours. */
double chi_square_p(const double *counts, const double *probabilities, size_t cells);

/* An exact law on labelled graphs. The order of the edges does not matter, nor that of the two ends
 * of an undirected edge. */
typedef struct graph_law graph_law;
graph_law *graph_law_new(bool directed);
void graph_law_free(graph_law *law);
RGM_DEFINE_OWNED(graph_law)

/* Adds to the weight of a graph. Weights need not sum to 1. */
void graph_law_add(graph_law *law, const rgm_node *ends, size_t edges, double weight);
size_t graph_law_size(const graph_law *law);

/* Draws `samples` graphs. Fails if one is outside the law, or if chi-square rejects the law. It
 * also fails unless the same test rejects a sampler that is biased on purpose, by returning its
 * first graph again one time in twenty. */
typedef rgm_graph *(*graph_sampler)(void *user);
void assert_sampler_follows(graph_law *law, graph_sampler sampler, void *user, size_t samples);
void assert_model_follows(graph_law *law, const rgm_model *model, size_t samples);

/* The p-value alone, to show that a wrong law is rejected. 0 if a graph is outside the law. */
double model_law_p(graph_law *law, const rgm_model *model, size_t samples);

#endif
