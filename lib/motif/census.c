/* Picks a census's method, and turns its totals into counts and a result. */
#include "motif/census.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "motif/methods.h"
#include "numeric/sort.h"

#include <math.h>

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

static rgm_status narrow(rgm_context *context, const rgm_catalogue *catalogue,
                         const rgm_wide *totals, uint64_t *counts)
{
    for (uint32_t index = 0; index < catalogue->classes; index++) {
        if (totals[index] > UINT64_MAX) {
            return RGM_FAIL(context, RGM_ERROR_OVERFLOW,
                            "the class with id %" PRIu64
                            " occurs about %.4g times; a count must be below 2^64",
                            rgm_class_id(catalogue, index), (double)totals[index]);
        }
        counts[index] = (uint64_t)totals[index];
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

static rgm_status count_classes(rgm_context *context, const rgm_catalogue *catalogue,
                                const rgm_graph *graph, uint64_t *counts, rgm_edge_counts *edges)
{
    RGM_POOL(pool);
    RGM_DYADS(dyads);
    RGM_TRY(rgm_find_dyads(context, graph, &dyads));
    *edges = dyads.edges;
    rgm_wide *totals = rgm_pool_zeroed(context, &pool, catalogue->classes, sizeof *totals);
    RGM_TRY(pool.status);
    if (graph->n >= catalogue->size) {
        RGM_TRY(method_for(catalogue)->count(context, catalogue, &dyads, totals));
    }
    RGM_TRY(narrow(context, catalogue, totals, counts));
    if (catalogue->induced) {
        return RGM_OK;
    }
    RGM_TRY(add_subgraphs(context, catalogue, counts, totals));
    return narrow(context, catalogue, totals, counts);
}

rgm_status rgm_census_count(rgm_context *context, const rgm_catalogue *catalogue,
                            const rgm_graph *graph, uint64_t *counts)
{
    rgm_edge_counts edges;
    return count_classes(context, catalogue, graph, counts, &edges);
}

/* Roughly how long rgm_census_count() takes on one thread. */
static rgm_status estimate_cost(rgm_context *context, const rgm_catalogue *catalogue,
                                const rgm_graph *graph, double *nanoseconds)
{
    RGM_DYADS(dyads);
    RGM_TRY(rgm_find_dyads(context, graph, &dyads));
    RGM_TRY(method_for(catalogue)->cost(context, catalogue, &dyads, nanoseconds));
    *nanoseconds += NANOSECONDS_PER_EDGE * (double)(graph->edges + graph->n);
    return RGM_OK;
}

static void put_classes(rgm_result *result, const rgm_catalogue *catalogue, const uint64_t *counts)
{
    rgm_put_integer(result, NULL, "size", catalogue->size);
    rgm_put_boolean(result, NULL, "induced", catalogue->induced);
    rgm_put_integer(result, NULL, "classes", catalogue->classes);
    rgm_wide total = 0;
    for (uint32_t index = 0; index < catalogue->classes; index++) {
        rgm_put_class(result, "motifs", catalogue, index);
        total += counts[index];
    }
    rgm_put_cells(result, "motifs", "observed", RGM_TYPE_INTEGER, counts, catalogue->classes);
    for (uint32_t index = 0; index < catalogue->classes; index++) {
        rgm_put_real(result, "motifs", "concentration",
                     total ? (double)counts[index] / (double)total : NAN);
    }
}

static rgm_status show_commonest_first(rgm_context *context, size_t classes, const uint64_t *counts,
                                       rgm_result *result)
{
    RGM_POOL(pool);
    rgm_entry *order = rgm_pool_array(context, &pool, 2 * classes, sizeof *order);
    size_t *rows = rgm_pool_array(context, &pool, classes, sizeof *rows);
    RGM_TRY(pool.status);
    size_t count = 0;
    for (size_t index = 0; index < classes; index++) {
        order[count] = (rgm_entry){.key = ~counts[index], .integer = index};
        count += counts[index] > 0;
    }
    RGM_TRY(rgm_sort_entries(context, order, order + count, count));
    for (size_t i = 0; i < count; i++) {
        rows[i] = order[i].integer;
    }
    rgm_arrange_rows(result, "motifs", rows, count);
    return RGM_OK;
}

rgm_status rgm_put_census(rgm_context *context, const rgm_catalogue *catalogue,
                          const rgm_graph *graph, rgm_result *result)
{
    RGM_POOL(pool);
    uint64_t *counts = rgm_pool_array(context, &pool, catalogue->classes, sizeof *counts);
    RGM_TRY(pool.status);
    rgm_edge_counts edges;
    RGM_TRY(count_classes(context, catalogue, graph, counts, &edges));
    rgm_put_edge_counts(result, graph, &edges);
    put_classes(result, catalogue, counts);
    return show_commonest_first(context, catalogue->classes, counts, result);
}

rgm_status rgm_motif_census(rgm_context *context, const rgm_graph *graph, uint32_t size,
                            const rgm_census_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_OWNED(rgm_catalogue) catalogue = NULL;
    RGM_TRY(rgm_catalogue_new(context, graph->directed, size, options, &catalogue));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_census(context, catalogue, graph, built));
    return rgm_result_finish(&built, result);
}

rgm_status rgm_motif_census_seconds(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                    const rgm_census_options *options, double *seconds)
{
    RGM_OUTPUT(context, seconds);
    RGM_REQUIRE(context, graph);
    RGM_OWNED(rgm_catalogue) catalogue = NULL;
    RGM_TRY(rgm_catalogue_new(context, graph->directed, size, options, &catalogue));
    double nanoseconds;
    RGM_TRY(estimate_cost(context, catalogue, graph, &nanoseconds));
    *seconds = 1e-9 * nanoseconds / rgm_worker_count(context, graph->n, nanoseconds);
    return RGM_OK;
}
