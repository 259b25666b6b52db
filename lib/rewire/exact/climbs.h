/* In a rooted tree of arcs, a node *climbs* if the arc between it and its parent leaves it. This
 * draws which nodes climb, in a uniform tree with given degrees whose arcs point both ways. */
#ifndef RGM_REWIRE_EXACT_CLIMBS_H
#define RGM_REWIRE_EXACT_CLIMBS_H

#include "core/stream.h"
#include "rewire/degrees/graphical.h"

enum {
    RGM_CLIMB_STEPS = 40, /* On each side of the mode. */
    RGM_CLIMB_CELLS = 2 * RGM_CLIMB_STEPS + 2
};

/* A step function that bounds a density: see climbs.c. */
typedef struct {
    double edges[RGM_CLIMB_CELLS + 1];
    double heights[RGM_CLIMB_CELLS];
    double log_scale;
} rgm_climb_plan;

/* The degrees are a tree's. The root is a leaf that an arc enters, and some node has two arcs out.
 */
rgm_status rgm_plan_climbs(rgm_context *context, const rgm_degrees *degrees, rgm_climb_plan *plan);

/* Fills `climbs` for each node. `last` is one that climbs and has another arc out, drawn by its
 * number of those. */
rgm_status rgm_draw_climbs(rgm_context *context, rgm_stream *stream, const rgm_degrees *degrees,
                           const rgm_climb_plan *plan, bool *climbs, rgm_node *last);

#endif
