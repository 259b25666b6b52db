/* The Markov chain on the simple graphs that keep, besides the degrees, something that depends on
 * attributes. A trial exchanges the nodes at two ends of edges, as in chain.h, but only within a
 * *group* of ends that are alike: at nodes of one class and mode, on edges of one type, and both
 * sources or both targets. A run of any length is reversible with respect to the uniform law. */
#ifndef RGM_REWIRE_GROUPED_H
#define RGM_REWIRE_GROUPED_H

#include "rewire/chain.h"

/* What is kept. The arrays and the name must outlive the chain. */
typedef struct {
    /* NULL, or each node's class, below 2^32. The edges between each two classes are kept. */
    const uint64_t *classes;
    /* NULL, or each node's rank, below 2^32. Every arc goes down in rank, as it must in the start.
     * It does not go with `classes`. */
    const uint64_t *ranks;
    /* NULL, or an edge attribute. The edges of each of its values keep all this by themselves. */
    const char *types;
    /* So do the mutual pairs, and the one-way arcs. */
    bool mutual;
} rgm_grouping;

/* A start graph and its groups. It is immutable, and threads may share it. */
typedef struct rgm_grouped_chain rgm_grouped_chain;

/* One thread's memory for runs of a chain. */
typedef struct rgm_grouped_walker rgm_grouped_walker;

/* Both live in `pool`. `simple` is a simple graph, and must outlive them. */
rgm_status rgm_grouped_chain_new(rgm_context *context, const rgm_graph *simple,
                                 const rgm_grouping *grouping, rgm_pool *pool,
                                 const rgm_grouped_chain **chain);
rgm_status rgm_grouped_walker_new(rgm_context *context, const rgm_grouped_chain *chain,
                                  rgm_pool *pool, rgm_grouped_walker **walker);

/* Whether the start is plainly the only graph. */
bool rgm_grouped_is_alone(const rgm_grouped_chain *chain);

/* These four are as their namesakes in chain.h. A sample has the attribute of the types. */
rgm_status rgm_grouped_default_trials(rgm_context *context, const rgm_grouped_chain *chain,
                                      uint64_t *trials);
rgm_status rgm_grouped_sample(rgm_context *context, rgm_grouped_walker *walker, uint64_t trials,
                              rgm_mixing *mixing, rgm_graph **graph);
bool rgm_grouped_mixed(const rgm_grouped_chain *chain, uint64_t trials, const rgm_mixing *mean,
                       uint64_t runs);
void rgm_put_grouped_mixing(rgm_result *result, const rgm_grouped_chain *chain, uint64_t trials,
                            const rgm_mixing *mean, uint64_t runs);

#endif
