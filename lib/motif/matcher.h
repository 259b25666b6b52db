/* Finds each copy of one shape once. */
#ifndef RGM_MOTIF_MATCHER_H
#define RGM_MOTIF_MATCHER_H

#include "motif/kind.h"

/* `ranks` are the copy's nodes, in the order of the shape's. Setting *stop ends the search. */
typedef rgm_status rgm_match_sink(void *shared, const rgm_node *ranks, bool *stop);

/* One step of the search, which places one node of the shape. */
typedef struct {
    uint32_t node;
    uint32_t degree;
    uint32_t above;                    /* The earlier steps whose nodes must have lesser ranks. */
    uint8_t links[RGM_MOTIF_MAX_SIZE]; /* From the node of each earlier step, without colours. */
} rgm_match_step;

typedef struct {
    rgm_context *context;
    const rgm_colored_graph *graph;
    rgm_shape_format format;
    bool induced;
    double chance; /* With which each step but the first is taken. */
    rgm_match_step steps[RGM_MOTIF_MAX_SIZE];
    rgm_node ranks[RGM_MOTIF_MAX_SIZE]; /* By the shape's nodes. */
    rgm_stream stream;
    uint64_t spent;
    bool stopped;
} rgm_matcher;

/* For the connected class with this id, whatever the colours. */
rgm_matcher rgm_plan_match(rgm_context *context, const rgm_census_kind *kind,
                           const rgm_colored_graph *graph, uint64_t id);

/* Passes each copy to `sink`, with the chance that is the kind's fraction. */
rgm_status rgm_match_all(rgm_matcher *self, rgm_match_sink *sink, void *shared);

/* Estimates the copies that it would pass, and the seconds that finding them would take. */
rgm_status rgm_match_cost(rgm_matcher *self, double *copies, double *seconds);

/* The link from one rank to another, with its colours, or 0. */
uint32_t rgm_link_between(const rgm_colored_graph *graph, rgm_shape_format format, rgm_node from,
                          rgm_node to);

#endif
