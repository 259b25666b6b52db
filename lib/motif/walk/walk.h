/* The census of any size and colours, whole or sampled. */
#ifndef RGM_MOTIF_WALK_WALK_H
#define RGM_MOTIF_WALK_WALK_H

#include "motif/class_table.h"
#include "motif/palette.h"

/* Adds to `classes` those that occur among the subgraphs that it takes, each with the chance
 * `fraction`. If that is below 1 it draws a key. */
rgm_status rgm_walk_graph(rgm_context *context, rgm_shape_format format,
                          const rgm_colored_graph *graph, double fraction,
                          rgm_class_table *classes);

/* Roughly how long that takes on one thread. It draws nothing. */
rgm_status rgm_walk_cost(rgm_context *context, rgm_shape_format format,
                         const rgm_colored_graph *graph, double fraction, double *nanoseconds);

/* Of a class's total over the fraction, as an estimate of its count. */
double rgm_standard_error(const rgm_class_entry *entry, double fraction);

#endif
