/* Trials that keep more than the degrees. */
#ifndef RGM_REWIRE_CONSTRAINTS_GUARD_H
#define RGM_REWIRE_CONSTRAINTS_GUARD_H

#include "core/pace.h"
#include "rewire/chain/walker.h"
#include "rewire/constraints/contraction.h"
#include "rewire/constraints/move_triangles.h"

/* How far a walker's graph is from its constraint. */
struct rgm_guard {
    rgm_neighbors neighbors;      /* Its rows are NULL unless a constraint needs them. */
    rgm_contraction *contraction; /* If not NULL, it replaces the searches for connectedness. */
    rgm_triangles triangles;
    int32_t *extra_mutual; /* Each node's mutual pairs, less those that it should have. */
    uint64_t nodes_off;    /* The nodes whose `extra_mutual` is not 0. */
    bool pairs_changed;
    uint64_t extra_components;
    /* With rows of bits, an excursion follows the number of triangles alone, which is quicker. */
    int64_t extra_triangles;
    bool triangles_changed;
    size_t proposals_left; /* How many of the walker's drawn trials have yet to be made. */

    uint32_t (*path)[2]; /* The places that an excursion has exchanged. */
    size_t path_capacity;
    rgm_node *unsorted;
    uint32_t *first_arc;
};

rgm_status rgm_guard_new(rgm_context *context, rgm_walker *walker);
void rgm_guard_clear(rgm_guard *guard);

/* Rebuilds the guard for a graph that was loaded into the walker. That graph must meet the
 * constraint. */
rgm_status rgm_guard_restart(rgm_context *context, rgm_walker *walker);

/* Rebuilds the rows of neighbours, after the links have been reordered. */
rgm_status rgm_guard_fill_rows(rgm_context *context, rgm_walker *walker);

RGM_INLINE rgm_status rgm_guard_between_moves(rgm_context *context, rgm_guard *guard)
{
    RGM_TRY(guard->neighbors.status);
    if (guard->neighbors.searched > 0) {
        RGM_TRY(rgm_neighbors_tend_tree(context, &guard->neighbors));
    }
    return rgm_spend(context, &guard->neighbors.work, 0);
}

/* Makes `count` ordinary trials, and refuses each that breaks a constraint. Within a window (see
 * windows.h) a trial may split the graph, so long as it cuts off no islet, which is a small
 * component. */
rgm_status rgm_guarded_trials(rgm_context *context, rgm_walker *walker, uint64_t count);

/* excursion.c. One trial, which may leave the constraint on its way. */
rgm_status rgm_make_excursion(rgm_context *context, rgm_walker *walker);

/* One trial in this many is an excursion; 0 if the chain needs none. */
uint64_t rgm_excursion_period(const rgm_chain *chain);

#endif
