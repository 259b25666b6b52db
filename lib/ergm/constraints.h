/* What all the graphs of an ERGM have in common, as in `~degrees` or `bd(maxout=6)`. */
#ifndef RGM_ERGM_CONSTRAINTS_H
#define RGM_ERGM_CONSTRAINTS_H

#include "term/toggle_graph.h"

/* The arrays are by side. In a two-mode graph the first mode's degrees count as out-degrees. */
typedef struct {
    bool keeps_edges; /* Set too if any degrees are kept. */
    bool keeps_degrees[2];
    bool bounded;
    uint32_t least[2];
    uint32_t most[2];
} rgm_constraints;

/* A NULL `text` constrains nothing. `graph` gives the direction and the modes. */
rgm_status rgm_read_constraints(rgm_context *context, const char *text, const rgm_graph *graph,
                                rgm_constraints *constraints);

static inline bool rgm_is_constrained(const rgm_constraints *constraints)
{
    return constraints->keeps_edges || constraints->bounded;
}

static inline bool rgm_has_least_degree(const rgm_constraints *constraints)
{
    return constraints->least[RGM_SIDE_OUT] > 0 || constraints->least[RGM_SIDE_IN] > 0;
}

/* Whether the degrees at both ends of a pair would be within their bounds with `change` added. */
RGM_INLINE bool rgm_within_bounds(const rgm_constraints *constraints, const rgm_toggle_graph *graph,
                                  rgm_node tail, rgm_node head, int change)
{
    int64_t out = (int64_t)rgm_toggle_degree(graph, RGM_SIDE_OUT, tail) + change;
    int64_t in = (int64_t)rgm_toggle_degree(graph, RGM_SIDE_IN, head) + change;
    return out >= constraints->least[RGM_SIDE_OUT] && out <= constraints->most[RGM_SIDE_OUT] &&
           in >= constraints->least[RGM_SIDE_IN] && in <= constraints->most[RGM_SIDE_IN];
}

/* Refuses a graph in which some degree is outside its bounds, and names the node. */
rgm_status rgm_check_bounds(rgm_context *context, const rgm_constraints *constraints,
                            const rgm_graph *graph);

#endif
