/* One thread's walk through the connected sets of nodes, for any size and colours. Like the search
 * in search.c, which has a cell for every pattern and so only serves catalogues, it is Wernicke's
 * ESU (2006) stopped two nodes early. */
#ifndef RGM_MOTIF_WALK_WALKER_H
#define RGM_MOTIF_WALK_WALKER_H

#include "motif/palette.h"
#include "motif/walk/tally.h"

/* What all the threads share. A *stem* is a connected set that lacks its last two nodes, whose
 * completions are counted in bulk. */
typedef struct {
    rgm_shape_format format;
    const rgm_colored_graph *graph;
    uint32_t depth;  /* The nodes of a stem. */
    double fraction; /* The chance that a stem is taken, and so each of its subgraphs. */
    uint64_t seed;
    uint32_t tasks;
    double shared_stems; /* All tasks enter a branch that seems to have more stems than this. */
} rgm_walk;

typedef struct {
    rgm_node from;
    rgm_node to;
    uint32_t link;
} rgm_stacked_edge;

/* The candidates that have one signature. */
typedef struct {
    uint32_t signature;
    uint32_t holders;
} rgm_group;

typedef struct {
    const rgm_walk *walk;
    rgm_walk_tally tally;
    uint32_t task;
    rgm_node root;
    double branching; /* About how many candidates each new member brings. */

    uint32_t *signatures; /* Each node's code, and above it its links from the members. */
    bool *stacked;
    rgm_node *candidates;
    uint32_t top;
    uint32_t *first_edges; /* Of each place in the stack, and of the top. */
    rgm_stacked_edge *edges;
    uint32_t *holders; /* By signature. All 0 between stems. */
    rgm_group *groups;
} rgm_set_walker;

/* Fills a zeroed struct. Its arrays are in `pool`, and the caller clears its tally. */
rgm_status rgm_set_walker_start(rgm_context *context, const rgm_walk *walk, rgm_pool *pool,
                                rgm_set_walker *self);

/* A guess from degrees at the stems whose greatest node is `root`. */
double rgm_guess_stems(const rgm_walk *walk, rgm_node root);

/* Tallies the sets whose greatest node is `root`: all of them, or if it is `shared` those that fall
 * to self->task. After a failure the walker is of no further use. */
rgm_status rgm_walk_root(rgm_context *context, rgm_set_walker *self, rgm_node root, bool shared);

/* An unbiased estimate of the steps that `root` takes, from one random branch (Knuth 1975). */
rgm_status rgm_probe_root(rgm_context *context, rgm_set_walker *self, rgm_node root,
                          rgm_stream *stream, double *steps);

#endif
