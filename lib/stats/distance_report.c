/* The options of the calls that measure distances, and their figures as a result. */
#include "core/arguments.h"
#include "core/text.h"
#include "graph/graph.h"
#include "stats/distances.h"

enum {
    NAME_SIZE = 64
};

static const char DIRECTED_PREFIX[] = "directed_";

rgm_status rgm_read_stats_options(rgm_context *context, const rgm_stats_options *given,
                                  rgm_stats_options *options)
{
    RGM_TRY(rgm_read_options(context, given, options, sizeof *options));
    RGM_TRY(rgm_check_bits(context, "flags", options->flags,
                           RGM_STATS_EXACT | RGM_STATS_NO_DEGREE_TABLE | RGM_STATS_ALONG_ARCS));
    if (options->sources == 1) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "sources is 1; it must be at least 2, or 0 for the default");
    }
    if (options->sources > 0 && options->flags & RGM_STATS_EXACT) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "sources is %" PRIu64 "; it must be 0 for exact distances",
                        options->sources);
    }
    return RGM_OK;
}

static void put_figures(rgm_result *result, const char *prefix, const rgm_distance_figures *figures,
                        uint64_t pairs)
{
    char name[NAME_SIZE];
#define NAMED(word) (rgm_format(name, sizeof name, "%s" word, prefix), name)
    rgm_put_real(result, NULL, NAMED("mean_distance"), figures->mean);
    rgm_put_integer(result, NULL, NAMED("diameter"), figures->diameter);
    rgm_put_integer(result, NULL, NAMED("joined_pairs"), pairs);
    rgm_put_boolean(result, NULL, NAMED("distances_estimated"), figures->sources > 0);
    rgm_put_real(result, NULL, NAMED("mean_distance_error"), figures->error);
    rgm_put_integer(result, NULL, NAMED("distance_sources"), figures->sources);
#undef NAMED
}

/* Puts the values and notes of rgm_distances(). With `under_both_names`, the values are also put
 * under DIRECTED_PREFIX. */
static rgm_status put_distances(rgm_context *context, const rgm_graph *graph,
                                const rgm_stats_options *options, const char *prefix,
                                bool under_both_names, rgm_result *result)
{
    rgm_distance_figures figures;
    RGM_TRY(rgm_measure_distances(context, graph, options, &figures));
    bool along_arcs = options->flags & RGM_STATS_ALONG_ARCS && graph->directed;
    uint64_t pairs = along_arcs ? figures.pairs : figures.pairs / 2;
    uint64_t all_pairs = rgm_pair_count(graph->n, along_arcs ? RGM_DIRECTED : 0);
    put_figures(result, prefix, &figures, pairs);
    if (under_both_names) {
        put_figures(result, DIRECTED_PREFIX, &figures, pairs);
    }
    if (pairs < all_pairs && along_arcs) {
        rgm_put_note(result,
                     "Distances along arcs are over the ordered pairs that a directed path joins: "
                     "%s%" PRIu64 " of %" PRIu64 ".",
                     figures.sources > 0 ? "about " : "", pairs, all_pairs);
    } else if (pairs < all_pairs) {
        rgm_put_note(result,
                     "The graph is not connected, so distances are over joined pairs: %" PRIu64
                     " of %" PRIu64 ".",
                     pairs, all_pairs);
    }
    if (figures.sources > 0) {
        rgm_put_note(result,
                     "The mean distance%s is an estimate from %" PRIu64 " random sources, with "
                     "standard error %.2g, and the diameter is a lower bound.",
                     along_arcs ? " along arcs" : "", figures.sources, figures.error);
    }
    return RGM_OK;
}

rgm_status rgm_put_distances(rgm_context *context, const rgm_graph *graph,
                             const rgm_stats_options *options, rgm_result *result)
{
    rgm_stats_options chosen = *options;
    chosen.flags &= ~(uint64_t)RGM_STATS_ALONG_ARCS;
    RGM_TRY(put_distances(context, graph, &chosen, "", !graph->directed, result));
    if (!graph->directed) {
        return RGM_OK;
    }
    chosen.flags |= RGM_STATS_ALONG_ARCS;
    return put_distances(context, graph, &chosen, DIRECTED_PREFIX, false, result);
}

rgm_status rgm_distances(rgm_context *context, const rgm_graph *graph,
                         const rgm_stats_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    rgm_stats_options chosen;
    RGM_TRY(rgm_read_stats_options(context, options, &chosen));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(put_distances(context, graph, &chosen, "", false, built));
    return rgm_result_finish(&built, result);
}

rgm_status rgm_mean_distance(rgm_context *context, const rgm_graph *graph, double *mean)
{
    RGM_OUTPUT(context, mean);
    const rgm_stats_options exact = {.flags = RGM_STATS_EXACT};
    rgm_distance_figures figures;
    RGM_TRY(rgm_measure_distances(context, graph, &exact, &figures));
    *mean = figures.mean;
    return RGM_OK;
}
