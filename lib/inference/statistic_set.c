#include "inference/statistic_set.h"

#include "inference/names.h"

#include <math.h>

static bool has(const rgm_statistic_set *set, const char *name)
{
    for (size_t i = 0; i < set->count; i++) {
        if (strcmp(set->names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static void add(rgm_statistic_set *set, const rgm_statistic *statistic)
{
    if (!has(set, statistic->name) && set->count < RGM_MOST_STATISTICS) {
        set->names[set->count] = statistic->name;
        set->statistics[set->count++] = *statistic;
    }
}

rgm_status rgm_choose_statistics(rgm_context *context, const char *names, bool directed,
                                 rgm_statistic_set *set)
{
    set->count = 0;
    for (const rgm_statistic *each = rgm_statistics; !names && each->name; each++) {
        if (directed || !each->directed_only) {
            add(set, each);
        }
    }
    for (char name[RGM_NAME_SIZE]; rgm_next_name(&names, name);) {
        const rgm_statistic *statistic;
        RGM_TRY(rgm_find_statistic(context, name, strlen(name), &statistic));
        if (statistic->directed_only && !directed) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "%s is a statistic of directed graphs, and this one is undirected",
                            name);
        }
        add(set, statistic);
    }
    return RGM_OK;
}

static rgm_status compute_each(rgm_context *worker, const void *shared, const rgm_graph *graph,
                               double *values)
{
    const rgm_statistic_set *set = shared;
    for (size_t i = 0; i < set->count; i++) {
        RGM_TRY(set->statistics[i].compute(worker, graph, &values[i]));
    }
    return RGM_OK;
}

rgm_measure rgm_measure_of(const rgm_statistic_set *set)
{
    return (rgm_measure){.columns = set->count, .run = compute_each, .shared = set};
}

void rgm_put_scores(rgm_result *result, const char *table, const char *const *names,
                    const rgm_ensemble *ensemble)
{
    for (size_t j = 0; j < ensemble->measured.columns; j++) {
        rgm_put_text(result, table, "name", names[j]);
        rgm_put_real(result, table, "observed", ensemble->scores[j].observed);
        rgm_put_significance(result, table, &ensemble->scores[j]);
        rgm_put_integer(result, table, "samples", ensemble->scores[j].samples);
    }
}

rgm_status rgm_test_measure(rgm_context *context, const rgm_null *null, const rgm_measure *measure,
                            const char *const *names, rgm_ensemble *ensemble, rgm_result *result)
{
    RGM_TRY(rgm_ensemble_draw(context, null, measure, ensemble));
    RGM_TRY(rgm_put_ensemble(context, null, ensemble, result));
    rgm_put_scores(result, "statistics", names, ensemble);
    for (size_t j = 0; j < measure->columns; j++) {
        RGM_TRY(rgm_poll(context));
        const rgm_significance *score = &ensemble->scores[j];
        if (isnan(score->observed)) {
            rgm_put_note(result, "%.80s is undefined for this graph, so it has no p.", names[j]);
        } else if (score->samples < null->samples) {
            rgm_put_note(result, "%.80s is undefined in %" PRIu64 " samples, which it leaves out.",
                         names[j], null->samples - score->samples);
        }
        if (null->flags & RGM_TEST_DISTRIBUTION) {
            rgm_put_distribution(result, names[j], ensemble, j, 0);
        }
    }
    return RGM_OK;
}

rgm_status rgm_test_named(rgm_context *context, const rgm_graph *graph, const char *names,
                          const rgm_test_options *options, rgm_statistic_set *set,
                          rgm_ensemble *ensemble, rgm_result *result)
{
    RGM_REQUIRE(context, graph);
    RGM_TRY(rgm_choose_statistics(context, names, graph->directed, set));
    RGM_NULL(null);
    RGM_TRY(rgm_null_choose(context, graph, options, 0, &null));
    rgm_measure measure = rgm_measure_of(set);
    RGM_TRY(rgm_test_measure(context, &null, &measure, set->names, ensemble, result));
    rgm_note_distances(result, set);
    return RGM_OK;
}

void rgm_note_distances(rgm_result *result, const rgm_statistic_set *set)
{
    if (has(set, "mean-distance")) {
        rgm_put_note(result, "In each graph, the mean distance is over the pairs that a path "
                             "joins, with direction ignored.");
    }
}
