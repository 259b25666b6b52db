/* Checks that the tests of several models share. */
#ifndef RGM_TESTS_MODEL_LAWS_CHECKS_H
#define RGM_TESTS_MODEL_LAWS_CHECKS_H

#include "support/law.h"

/* The law in which u joins v independently with probability matrix[u * n + v]. */
typedef struct {
    size_t n;
    uint32_t flags;
    double *matrix;
} pair_law;

static inline bool is_pair(const pair_law *law, size_t u, size_t v)
{
    return u == v ? law->flags & RGM_LOOPS : u < v || law->flags & RGM_DIRECTED;
}

/* Chi-square over every graph, for a law with few pairs. */
void assert_follows_enumeration(const pair_law *law, const rgm_model *model, size_t samples);

/* For a larger law: each pair's frequency, each node's degree, and the mean and variance of the
 * number of edges. No pair may come twice in a graph. */
void assert_pairs_follow(const pair_law *law, const rgm_model *model, size_t samples);

/* The model's expected edges and closed forms equal the sums over the law's pairs and triples. */
void assert_sums_match(const pair_law *law, const rgm_model *model, double tolerance);

/* As assert_repeatable(), for a model whose graphs must fill many blocks. */
void assert_reproducible(const rgm_model *model);

void assert_same_sample(const rgm_model *model, const rgm_model *other);

/* The edges as sorted 64-bit numbers, with the lesser end first if undirected. Free it. */
uint64_t *sorted_edges(const rgm_graph *graph);
void assert_no_loops_or_repeats(const rgm_graph *graph);

void assert_close(double got, double wanted, double tolerance);

/* `total`, of `samples` draws of this mean and variance, is no further out than chance allows. */
void assert_total_plausible(double total, double samples, double mean, double variance);

#endif
