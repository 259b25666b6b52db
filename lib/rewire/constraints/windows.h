/* Keeps a graph connected with one check for a whole *window* of trials, which is undone if the
 * graph ends it in pieces. Nearly all such pieces would be *islets*, components below a fixed size,
 * so a trial is refused at once if it cuts one off (Viger and Latapy 2005). The trials of a window
 * are then a reversible chain on the graphs with no islet, and the window is one on the connected
 * graphs.
 *
 * That holds only if the window's length and the size of an islet do not depend on the graph in
 * hand, so they are not adapted during a run, but planned from the degrees. */
#ifndef RGM_REWIRE_CONSTRAINTS_WINDOWS_H
#define RGM_REWIRE_CONSTRAINTS_WINDOWS_H

#include "rewire/chain.h"
#include "rewire/constraints/neighbors.h"

typedef struct {
    /* The fewest trials in a window of a long run. 0 if every trial is checked in full. */
    uint64_t length;
    rgm_islet_bounds islets; /* Zeros if they are too rare to look for. */
} rgm_window_plan;

rgm_status rgm_plan_windows(rgm_context *context, const rgm_chain *chain, rgm_window_plan *plan);

/* As rgm_walker_advance(), in one window. */
rgm_status rgm_make_window(rgm_context *context, rgm_walker *walker, uint64_t last,
                           uint64_t planned);

#endif
