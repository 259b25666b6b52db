/* The Markov chain on the simple graphs with given degrees. A run of any length is reversible with
 * respect to the uniform law on the graphs that the flags allow, which Besag and Clifford's test
 * needs: run once from the observed graph, make a second chain from the graph that this gives, and
 * give each thread a walker on it. A two-mode graph keeps its modes, and under RGM_LOOPS each node
 * may have one self-loop. */
#ifndef RGM_REWIRE_CHAIN_H
#define RGM_REWIRE_CHAIN_H

#include "core/result.h"
#include "rewire/degrees/graphical.h"

enum {
    RGM_CHAIN_FLAGS =
        RGM_DIRECTED | RGM_LOOPS | RGM_KEEP_MUTUAL | RGM_KEEP_TRIADS | RGM_KEEP_CONNECTED
};

/* A start graph and the rules of moving. It is immutable, and threads may share it. */
typedef struct rgm_chain rgm_chain;

/* One thread's memory for runs of a chain, which must outlive it. */
typedef struct rgm_walker rgm_walker;

/* What one run measured. The mean of each field over several runs has the same use. */
typedef struct {
    double accepted;     /* Trials that changed the graph. */
    double lost_halfway; /* Edges of the start that were absent after half of the trials. */
    double lost;         /* The same, at the end. */
    double stuck;        /* Edges that a mixed chain would have moved, and this run did not. */
} rgm_mixing;

/* Starts from a copy of the simple graph under `graph`, with one self-loop at each node that has
 * any under RGM_LOOPS. Checks the flags, and that the graph is connected if it has to stay so. */
rgm_status rgm_chain_new(rgm_context *context, const rgm_graph *graph, uint32_t flags,
                         rgm_chain **chain);
void rgm_chain_free(rgm_chain *chain);
RGM_DEFINE_OWNED(rgm_chain)

/* Makes the chain of the fixed realisation of `degrees`, laid out as `flags` would have
 * it, which keeps the degrees alone. */
rgm_status rgm_chain_of_degrees(rgm_context *context, const rgm_degrees *degrees, uint32_t flags,
                                rgm_chain **chain);

/* The steps of rgm_chain_new(). The last reads the direction from `flags`. */
rgm_status rgm_check_rewired_size(rgm_context *context, uint64_t edges);
rgm_status rgm_check_rewiring(rgm_context *context, const rgm_graph *graph, uint32_t flags);
rgm_status rgm_edges_to_rewire(rgm_context *context, const rgm_graph *graph, uint32_t flags,
                               rgm_edge_list *edges);
rgm_status rgm_chain_of_edges(rgm_context *context, uint64_t n, const rgm_nodes *nodes,
                              const rgm_node *ends, uint64_t edges, uint32_t flags,
                              rgm_chain **chain);

/* Whether the degrees show that the start is the only graph, so that every sample is the start. */
bool rgm_chain_is_alone(const rgm_chain *chain);

/* Whether a run of any length is an exact sample, as it is for connected trees and rings. */
bool rgm_chain_is_exact(const rgm_chain *chain);

/* The default length, which is at least 1. It depends only on what the chain keeps, and takes
 * nothing from the context's generator. */
rgm_status rgm_chain_default_trials(rgm_context *context, const rgm_chain *chain, uint64_t *trials);

/* About how long that takes, as a share of one run of the default length. */
double rgm_chain_pilot_share(const rgm_chain *chain);

/* About how long a trial takes, for rgm_worker_count(). */
double rgm_chain_trial_nanoseconds(const rgm_chain *chain);

rgm_status rgm_walker_new(rgm_context *context, const rgm_chain *chain, rgm_walker **walker);
void rgm_walker_free(rgm_walker *walker);
RGM_DEFINE_OWNED(rgm_walker)

/* Draws one key, runs `trials` trials from the chain's start, and appends the last graph's edges.
 * `mixing` may be NULL, and does not change the graph. */
rgm_status rgm_walker_run(rgm_context *context, rgm_walker *walker, uint64_t trials,
                          rgm_mixing *mixing, rgm_edge_list *edges);

/* The same, into a new graph on the start's nodes: their names, modes and attributes. */
rgm_status rgm_walker_sample(rgm_context *context, rgm_walker *walker, uint64_t trials,
                             rgm_mixing *mixing, rgm_graph **graph);

/* The verdict on `runs` runs of `trials` trials each, from the `mean` of their measurements. */
bool rgm_chain_mixed(const rgm_chain *chain, uint64_t trials, const rgm_mixing *mean,
                     uint64_t runs);

/* Puts the named values trials, trials_per_edge, acceptance_rate, overlap and mixed, and a note if
 * the chain did not mix. */
void rgm_put_mixing(rgm_result *result, const rgm_chain *chain, uint64_t trials,
                    const rgm_mixing *mean, uint64_t runs);

#endif
