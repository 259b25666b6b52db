/* Counts every class of a catalogue, by the fastest method for its size. */
#include "motif/methods.h"
#include "core/pace.h"

enum {
    NANOSECONDS_PER_EDGE = 10 /* To build the dyads. */
};

static const rgm_census_method *method_for(const rgm_catalogue *catalogue)
{
    if (catalogue->size == 3) {
        return &rgm_three_node_method;
    }
    if (catalogue->directed || catalogue->size > 5) {
        return &rgm_enumeration_method;
    }
    return catalogue->size == 4 ? &rgm_four_node_method : &rgm_five_node_method;
}

rgm_status rgm_narrow_count(rgm_context *context, uint64_t id, rgm_wide total, uint64_t *count)
{
    if (total > UINT64_MAX) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW,
                        "the class with id %" PRIu64
                        " occurs about %.4g times; a count must be below 2^64",
                        id, (double)total);
    }
    *count = (uint64_t)total;
    return RGM_OK;
}

static rgm_status narrow(rgm_context *context, const rgm_catalogue *catalogue,
                         const rgm_wide *totals, uint64_t *counts)
{
    for (uint32_t index = 0; index < catalogue->classes; index++) {
        uint64_t id = totals[index] > UINT64_MAX ? rgm_class_id(catalogue, index) : 0;
        RGM_TRY(rgm_narrow_count(context, id, totals[index], &counts[index]));
    }
    return RGM_OK;
}

/* Each induced subgraph holds a copy of every proper subset of its edges too. */
static rgm_status add_subgraphs(rgm_context *context, const rgm_catalogue *catalogue,
                                const uint64_t *induced, rgm_wide *totals)
{
    for (uint32_t index = 0; index < catalogue->classes; index++) {
        if (induced[index] == 0) {
            continue;
        }
        uint32_t code = catalogue->codes[index];
        for (uint32_t subset = code; subset;) {
            subset = (subset - 1) & code;
            if (catalogue->class_of[subset] != RGM_UNLISTED) {
                totals[catalogue->class_of[subset]] += induced[index];
            }
        }
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}

static rgm_status count_induced(rgm_context *context, const rgm_catalogue *catalogue,
                                const rgm_graph *graph, rgm_wide *totals, rgm_edge_counts *edges)
{
    if (rgm_suits_triad_bits(catalogue, graph)) {
        *edges = (rgm_edge_counts){.edges = graph->edges};
        return rgm_count_triads_by_bits(context, catalogue, graph, totals);
    }
    RGM_DYADS(dyads);
    RGM_TRY(rgm_find_dyads(context, graph, &dyads));
    *edges = dyads.edges;
    if (graph->n < catalogue->size) {
        return RGM_OK;
    }
    return method_for(catalogue)->count(context, catalogue, &dyads, totals);
}

rgm_status rgm_count_catalogued(rgm_context *context, const rgm_catalogue *catalogue,
                                const rgm_graph *graph, uint64_t *counts, rgm_edge_counts *edges)
{
    RGM_POOL(pool);
    rgm_wide *totals = rgm_pool_zeroed(context, &pool, catalogue->classes, sizeof *totals);
    RGM_TRY(pool.status);
    rgm_edge_counts unwanted;
    RGM_TRY(count_induced(context, catalogue, graph, totals, edges ? edges : &unwanted));
    RGM_TRY(narrow(context, catalogue, totals, counts));
    if (catalogue->induced) {
        return RGM_OK;
    }
    RGM_TRY(add_subgraphs(context, catalogue, counts, totals));
    return narrow(context, catalogue, totals, counts);
}

rgm_status rgm_catalogued_cost(rgm_context *context, const rgm_catalogue *catalogue,
                               const rgm_graph *graph, double *nanoseconds)
{
    RGM_DYADS(dyads);
    RGM_TRY(rgm_find_dyads(context, graph, &dyads));
    RGM_TRY(method_for(catalogue)->cost(context, catalogue, &dyads, nanoseconds));
    *nanoseconds += NANOSECONDS_PER_EDGE * (double)(graph->edges + graph->n);
    return RGM_OK;
}
