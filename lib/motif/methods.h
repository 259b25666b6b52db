/* The ways to count induced subgraphs. Each adds to `totals`, which has a zeroed entry for every
 * class. Totals are taken modulo 2^128, so they may dip below zero on the way. */
#ifndef RGM_MOTIF_METHODS_H
#define RGM_MOTIF_METHODS_H

#include "graph/oriented.h"
#include "motif/catalogue.h"

/* The joined pairs of a graph. The rows have links if the graph is directed. */
typedef struct {
    uint32_t n;
    rgm_adjacency rows;
    uint64_t pairs;
    uint64_t mutual_pairs;
    uint32_t longest_row;
    rgm_edge_counts edges;
} rgm_dyads;

static inline void rgm_dyads_clear(rgm_dyads *dyads)
{
    rgm_pool_clear(&dyads->rows.memory);
}

#define RGM_DYADS(name) __attribute__((cleanup(rgm_dyads_clear))) rgm_dyads name = {0}

rgm_status rgm_find_dyads(rgm_context *context, const rgm_graph *graph, rgm_dyads *dyads);

typedef struct {
    rgm_status (*count)(rgm_context *context, const rgm_catalogue *catalogue,
                        const rgm_dyads *dyads, rgm_wide *totals);
    /* On one thread. */
    rgm_status (*cost)(rgm_context *context, const rgm_catalogue *catalogue, const rgm_dyads *dyads,
                       double *nanoseconds);
} rgm_census_method;

extern const rgm_census_method rgm_three_node_method;
extern const rgm_census_method rgm_four_node_method;   /* Undirected. */
extern const rgm_census_method rgm_five_node_method;   /* Undirected. */
extern const rgm_census_method rgm_enumeration_method; /* For all the rest. */

/* For a small directed graph that is known to be simple. It needs no dyads. */
bool rgm_suits_triad_bits(const rgm_catalogue *catalogue, const rgm_graph *graph);
rgm_status rgm_count_triads_by_bits(rgm_context *context, const rgm_catalogue *catalogue,
                                    const rgm_graph *graph, rgm_wide *totals);

/* Fills catalogue->classes `counts` by the fastest method, and `edges` unless it is NULL. The graph
 * is directed if the catalogue is. It builds none of the rows that a graph keeps. */
rgm_status rgm_count_catalogued(rgm_context *context, const rgm_catalogue *catalogue,
                                const rgm_graph *graph, uint64_t *counts, rgm_edge_counts *edges);

/* Roughly how long that takes on one thread. */
rgm_status rgm_catalogued_cost(rgm_context *context, const rgm_catalogue *catalogue,
                               const rgm_graph *graph, double *nanoseconds);

/* Refuses a total of the class with this id that does not fit. */
rgm_status rgm_narrow_count(rgm_context *context, uint64_t id, rgm_wide total, uint64_t *count);

#define RGM_CENSUS_STAGE "counting subgraphs"

RGM_INLINE uint64_t rgm_pairs_among(uint64_t count)
{
    return count * (count - 1) / 2;
}

static inline rgm_wide rgm_triples_among(uint64_t count)
{
    return (rgm_wide)rgm_pairs_among(count) * (count - 2) / 3;
}

#endif
