/* Picks a census's method, and turns its totals into counts and a result. */
#include "motif/census.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "motif/graphlets/tallies.h"
#include "motif/methods.h"
#include "motif/walk/walk.h"
#include "numeric/sort.h"

#include <math.h>

enum {
    /* The wait that the advised fraction should give. */
    ADVISED_SECONDS = 30,
    /* If the censuses take less, a long wait is for the null's chains, which no fraction shortens.
     */
    LEAST_SECONDS_TO_SAVE = 2
};

static bool uses_catalogue(const rgm_census_kind *kind)
{
    return kind->catalogue && kind->fraction == 1;
}

static bool uses_orbits(const rgm_census_kind *kind)
{
    return kind->is_closed && kind->palette.modes && kind->fraction == 1 &&
           kind->format.size <= RGM_GRAPHLET_NODES;
}

/* An induced subgraph holds a copy of each connected subset of its arcs. */
static rgm_status add_subgraphs(rgm_context *context, rgm_shape_format format,
                                rgm_class_entry whole, rgm_class_table *copies)
{
    rgm_shape shape = rgm_shape_of(format, whole.class);
    uint32_t arcs = (uint32_t)__builtin_popcountll(whole.class.id) >> !format.directed;
    for (uint32_t subset = 1; whole.total != 0 && subset < 1U << arcs; subset++) {
        rgm_shape part = shape;
        uint32_t bit = 0;
        RGM_FOR_SHAPE_ARCS (format, &shape, from, to) {
            if (!(subset >> bit++ & 1)) {
                part.arcs[from][to] = 0;
                part.arcs[to][from] = format.directed ? part.arcs[to][from] : 0;
            }
        }
        if (rgm_shape_is_connected(format, &part)) {
            RGM_TRY(rgm_add_to_class(
                context, copies,
                (rgm_class_entry){rgm_classify(format, &part, NULL), whole.total}));
        }
    }
    return rgm_poll(context);
}

static rgm_status count_induced(rgm_context *context, const rgm_census_kind *kind,
                                const rgm_graph *graph, rgm_class_table *classes,
                                rgm_edge_counts *edges)
{
    if (uses_orbits(kind)) {
        RGM_TRY(rgm_count_two_mode(context, kind, graph, classes));
        return rgm_count_simple_edges(context, graph, edges);
    }
    RGM_POOL(pool);
    rgm_colored_graph colored;
    RGM_TRY(rgm_color_graph(context, &kind->palette, kind->format, graph, &pool, &colored));
    *edges = colored.edges;
    return rgm_walk_graph(context, kind->format, &colored, kind->fraction, classes);
}

static rgm_status fill_census(rgm_context *context, const rgm_census_kind *kind,
                              const rgm_class_table *table, rgm_census *census)
{
    uint32_t *order;
    RGM_TRY(rgm_order_classes(context, table, &census->memory, &order));
    rgm_class *classes = rgm_pool_array(context, &census->memory, table->count, sizeof *classes);
    census->counts = rgm_pool_array(context, &census->memory, table->count, sizeof *census->counts);
    census->errors = rgm_pool_array(context, &census->memory, table->count, sizeof *census->errors);
    RGM_TRY(census->memory.status);
    RGM_FOR_POLLED (context, i, table->count) {
        const rgm_class_entry *entry = &table->entries[order[i]];
        classes[i] = entry->class;
        census->errors[i] = rgm_standard_error(entry, kind->fraction);
        RGM_TRY(rgm_narrow_count(context, entry->class.id, entry->total, &census->counts[i]));
    }
    census->classes = classes;
    census->count = table->count;
    return RGM_OK;
}

rgm_status rgm_take_census(rgm_context *context, const rgm_census_kind *kind,
                           const rgm_graph *graph, rgm_census *census)
{
    if (uses_catalogue(kind)) {
        census->count = kind->listed_count;
        census->classes = kind->listed;
        census->counts = rgm_pool_array(context, &census->memory, census->count, sizeof(uint64_t));
        RGM_TRY(census->memory.status);
        return rgm_count_catalogued(context, kind->catalogue, graph, census->counts,
                                    &census->edges);
    }
    if (kind->palette.modes && graph != kind->graph) {
        RGM_TRY(rgm_check_modes(context, graph));
    }
    RGM_CLASS_TABLE(induced);
    RGM_CLASS_TABLE(copies);
    RGM_TRY(count_induced(context, kind, graph, &induced, &census->edges));
    rgm_class_table *table = kind->flags & RGM_CENSUS_NON_INDUCED ? &copies : &induced;
    for (size_t i = 0; table == &copies && i < induced.count; i++) {
        RGM_TRY(add_subgraphs(context, kind->format, induced.entries[i], &copies));
    }
    for (size_t i = 0; i < kind->listed_count; i++) {
        RGM_TRY(rgm_add_to_class(context, table, (rgm_class_entry){kind->listed[i]}));
    }
    return fill_census(context, kind, table, census);
}

static rgm_status estimate_walk(rgm_context *context, const rgm_census_kind *kind, double fraction,
                                double *nanoseconds)
{
    RGM_POOL(pool);
    rgm_colored_graph colored;
    RGM_TRY(rgm_color_graph(context, &kind->palette, kind->format, kind->graph, &pool, &colored));
    return rgm_walk_cost(context, kind->format, &colored, fraction, nanoseconds);
}

/* Roughly how long one census takes on one thread. */
static rgm_status estimate_cost(rgm_context *context, const rgm_census_kind *kind,
                                double *nanoseconds)
{
    if (uses_catalogue(kind)) {
        return rgm_catalogued_cost(context, kind->catalogue, kind->graph, nanoseconds);
    }
    if (!uses_orbits(kind)) {
        return estimate_walk(context, kind, kind->fraction, nanoseconds);
    }
    const rgm_adjacency *oriented;
    RGM_TRY(rgm_graph_oriented(context, kind->graph, &oriented));
    return rgm_tally_cost(context, oriented, kind->format.size, nanoseconds);
}

static double seconds_on_threads(const rgm_context *context, const rgm_graph *graph,
                                 double nanoseconds)
{
    return 1e-9 * nanoseconds / rgm_worker_count(context, graph->n, nanoseconds);
}

rgm_status rgm_foretell_censuses(rgm_plan *plan, const rgm_census_kind *kind, double censuses,
                                 char advice[RGM_ADVICE_SIZE])
{
    rgm_context *context = plan->context;
    /* The identities for three and four nodes are quicker than an estimate, or than a sample. */
    bool is_quick = kind->format.size + kind->format.directed <= 4 && !rgm_has_colors(kind);
    if (!context->notice || is_quick) {
        return RGM_OK;
    }
    double nanoseconds;
    RGM_TRY(estimate_cost(context, kind, &nanoseconds));
    double seconds = seconds_on_threads(context, kind->graph, censuses * nanoseconds);
    if (seconds < LEAST_SECONDS_TO_SAVE) {
        return RGM_OK;
    }
    double fraction = kind->fraction / 100;
    if (seconds > ADVISED_SECONDS) {
        RGM_TRY(estimate_walk(context, kind, 1, &nanoseconds));
        double whole = seconds_on_threads(context, kind->graph, censuses * nanoseconds);
        fraction = fmin(kind->fraction / 10, pow(10, floor(log10(ADVISED_SECONDS / whole))));
    }
    char value[RGM_REAL_TEXT_SIZE];
    rgm_format(value, sizeof value, "%g", fmax(fraction, RGM_LEAST_FRACTION));
    rgm_format(advice, RGM_ADVICE_SIZE,
               "Sampling is the way out: %s estimates the counts from that "
               "share of the subgraphs.",
               RGM_OPTION(context, "fraction", value));
    return rgm_plan_foretell(plan, seconds, advice);
}

void rgm_put_kind(rgm_result *result, const rgm_census_kind *kind, size_t classes)
{
    rgm_put_integer(result, NULL, "size", kind->format.size);
    rgm_put_boolean(result, NULL, "induced", !(kind->flags & RGM_CENSUS_NON_INDUCED));
    rgm_put_integer(result, NULL, "classes", classes);
    if (kind->shows_errors) {
        rgm_put_real(result, NULL, "fraction", kind->fraction);
    }
    rgm_put_cells(result, "motifs", "id", RGM_TYPE_INTEGER, NULL, 0);
}

void rgm_put_observed(rgm_result *result, const rgm_census_kind *kind, rgm_class class,
                      uint64_t count, double error)
{
    rgm_put_class(result, "motifs", kind, class);
    if (!kind->shows_errors) {
        rgm_put_integer(result, "motifs", "observed", count);
        return;
    }
    rgm_put_real(result, "motifs", "observed", (double)count / kind->fraction);
    rgm_put_real(result, "motifs", "observed_error", error);
}

static rgm_status show_commonest_first(rgm_context *context, const rgm_census *census,
                                       rgm_result *result)
{
    RGM_POOL(pool);
    rgm_entry *order = rgm_pool_array(context, &pool, 2 * census->count, sizeof *order);
    size_t *rows = rgm_pool_array(context, &pool, census->count, sizeof *rows);
    RGM_TRY(pool.status);
    size_t count = 0;
    RGM_FOR_POLLED (context, index, census->count) {
        order[count] = (rgm_entry){.key = ~census->counts[index], .integer = index};
        count += census->counts[index] > 0;
    }
    RGM_TRY(rgm_sort_entries(context, order, order + count, count));
    for (size_t i = 0; i < count; i++) {
        rows[i] = order[i].integer;
    }
    rgm_arrange_rows(result, "motifs", rows, count);
    return RGM_OK;
}

void rgm_put_census_notes(const rgm_context *context, rgm_result *result,
                          const rgm_census_kind *kind)
{
    rgm_put_palette(context, result, kind);
    if (kind->fraction < 1) {
        rgm_put_note(
            result,
            "The counts are estimates. Two standard errors cover about 95%% where the error "
            "is under a fifth of the count; a rarer class may be further off, or missed.");
    }
}

rgm_status rgm_put_census(rgm_context *context, const rgm_census_kind *kind, rgm_result *result)
{
    RGM_CENSUS(census);
    char advice[RGM_ADVICE_SIZE];
    RGM_PLAN(context, plan, RGM_CENSUS_STAGE, 1);
    RGM_TRY(rgm_foretell_censuses(&plan, kind, 1, advice));
    rgm_plan_step(&plan, 1);
    RGM_TRY(rgm_take_census(context, kind, kind->graph, &census));
    rgm_put_edge_counts(result, kind->graph, &census.edges);
    rgm_put_kind(result, kind, census.count);
    rgm_wide total = 0;
    uint64_t spent = 0;
    for (size_t i = 0; i < census.count; i++) {
        rgm_put_observed(result, kind, census.classes[i], census.counts[i],
                         census.errors ? census.errors[i] : 0);
        total += census.counts[i];
        RGM_TRY(rgm_spend(context, &spent, RGM_STEPS_PER_ROW));
    }
    RGM_FOR_POLLED (context, i, census.count) {
        rgm_put_real(result, "motifs", "concentration",
                     total ? (double)census.counts[i] / (double)total : NAN);
    }
    rgm_put_census_notes(context, result, kind);
    return show_commonest_first(context, &census, result);
}

rgm_status rgm_motif_census(rgm_context *context, const rgm_graph *graph, uint32_t size,
                            const rgm_census_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_CENSUS_KIND(kind);
    RGM_TRY(rgm_read_kind(context, graph, size, options, &kind));
    RGM_TRY(rgm_list_classes(context, &kind));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_census(context, &kind, built));
    return rgm_result_finish(&built, result);
}

rgm_status rgm_motif_census_seconds(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                    const rgm_census_options *options, double *seconds)
{
    RGM_OUTPUT(context, seconds);
    RGM_REQUIRE(context, graph);
    RGM_CENSUS_KIND(kind);
    RGM_TRY(rgm_read_kind(context, graph, size, options, &kind));
    RGM_TRY(rgm_list_classes(context, &kind));
    double nanoseconds;
    RGM_TRY(estimate_cost(context, &kind, &nanoseconds));
    *seconds = seconds_on_threads(context, graph, nanoseconds);
    return RGM_OK;
}
