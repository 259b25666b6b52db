/* Turns a uniform matching of stubs into a uniform simple graph, or rejects it. */
#ifndef RGM_REWIRE_EXACT_SWITCHING_H
#define RGM_REWIRE_EXACT_SWITCHING_H

#include "graph/adjacency.h"
#include "rewire/degrees/graphical.h"

/* What the degrees say about every matching. */
typedef struct {
    double largest;
    double stubs;    /* Out-stubs, if directed. */
    double stars[2]; /* Ordered pairs of stubs at one node, for RGM_OUT and RGM_IN. */
    double paths;    /* Ways in and then out of a node. */
} rgm_stub_counts;

rgm_stub_counts rgm_count_stubs(const rgm_degrees *degrees);

/* `rows` are the matching's sorted out- and in-neighbours, or the same rows twice if it is
 * undirected. If *accepted, they are now those of the simple graph. */
rgm_status rgm_switch_to_simple(rgm_context *context, rgm_stream *stream,
                                const rgm_stub_counts *counts, rgm_adjacency *const rows[2],
                                bool *accepted);

#endif
