/* Tests of a formula's values, and of the caller's own. */
#include "inference/statistics.h"

#include "core/advice.h"
#include "core/arguments.h"
#include "core/pace.h"
#include "core/text.h"
#include "stats/distances.h"

#include <math.h>
#include <string.h>

enum {
    /* Each becomes a column of the result, and columns are found by a linear search. */
    MOST_CALLBACK_VALUES = 10000,
    MOST_NAMES_NOTED = 6
};

static bool has_term(const rgm_formula *formula, const char *name)
{
    for (size_t i = 0; i < formula->term_count; i++) {
        if (strcmp(formula->terms[i].type->name, name) == 0) {
            return true;
        }
    }
    return false;
}

rgm_status rgm_bind_for_samples(rgm_context *context, const char *text, const rgm_graph *graph,
                                double edges, rgm_formula **formula)
{
    RGM_TRY(rgm_formula_bind(context, text, graph, 0, formula));
    if (has_term(*formula, "mean-distance") || has_term(*formula, "directed-mean-distance")) {
        (*formula)->distance_sources = rgm_sources_for_many_graphs(graph->n, (uint64_t)edges);
    }
    return RGM_OK;
}

void rgm_put_sampled_formula(rgm_result *result, const rgm_formula *formula)
{
    rgm_put_formula_notes(result, formula);
    if (formula->distance_sources > 0) {
        rgm_put_integer(result, NULL, "distance_sources", formula->distance_sources);
        rgm_put_note(result,
                     "Each mean distance, an observed one too, is estimated from %" PRIu64
                     " random sources.",
                     formula->distance_sources);
    }
}

static rgm_status measure_formula(rgm_context *worker, const void *shared, const rgm_graph *graph,
                                  double *values)
{
    return rgm_formula_measure(worker, shared, graph, values);
}

/* Gives the scale 1 to each term whose least value is -1, such as a correlation or a modularity. It
 * is a difference of numbers near 1, so its rounding errors do not shrink with it. */
static void find_scales(const void *shared, double *scales)
{
    const rgm_formula *formula = shared;
    for (const rgm_term *term = formula->terms; term < formula->terms + formula->term_count;
         term++) {
        for (size_t i = 0; i < term->count; i++) {
            scales[term->first + i] = term->least == -1;
        }
    }
}

rgm_measure rgm_measure_of(const rgm_formula *formula)
{
    return (rgm_measure){.columns = formula->count,
                         .run = measure_formula,
                         .shared = formula,
                         .find_scales = find_scales};
}

typedef enum {
    TESTED,
    UNDEFINED,
    UNCHANGED,
    SOMETIMES_UNDEFINED
} column_kind;

static column_kind kind_of(const rgm_significance *score, uint64_t samples)
{
    if (isnan(score->observed)) {
        return UNDEFINED;
    }
    if (score->samples < samples) {
        return SOMETIMES_UNDEFINED;
    }
    return rgm_is_unchanged(score) ? UNCHANGED : TESTED;
}

/* One note names all the columns of a kind, since a curve may have hundreds. */
static void note_columns(rgm_result *result, const char *const *names, const rgm_ensemble *ensemble,
                         column_kind kind, const char *remark)
{
    char list[RGM_MESSAGE_SIZE] = "";
    size_t count = 0;
    for (size_t j = 0; j < ensemble->measured.columns; j++) {
        if (kind_of(&ensemble->scores[j], ensemble->measured.samples) == kind &&
            count++ < MOST_NAMES_NOTED) {
            rgm_append_to_list(list, sizeof list, names[j]);
        }
    }
    if (count > MOST_NAMES_NOTED) {
        rgm_put_note(result, "%s: %s and %zu more.", remark, list, count - MOST_NAMES_NOTED);
    } else if (count > 0) {
        rgm_put_note(result, "%s: %s.", remark, list);
    }
}

static rgm_status test_measure(rgm_context *context, const rgm_null *null,
                               const rgm_measure *measure, const char *const *names,
                               rgm_ensemble *ensemble, rgm_result *result)
{
    RGM_TRY(rgm_ensemble_draw(context, null, measure, ensemble));
    rgm_put_ensemble(context, null, ensemble, result);
    rgm_put_scores(result, "statistics", names, ensemble);
    note_columns(result, names, ensemble, UNDEFINED,
                 "There is no p for what is undefined for this graph");
    note_columns(result, names, ensemble, UNCHANGED,
                 "The null cannot change these, or did so in no sample, and so does not test them");
    note_columns(
        result, names, ensemble, SOMETIMES_UNDEFINED,
        "A row leaves out the samples in which it is undefined, and `samples` counts the rest");
    for (size_t j = 0; null->flags & RGM_TEST_DISTRIBUTION && j < measure->columns; j++) {
        RGM_TRY(rgm_poll(context));
        rgm_put_distribution(result, names[j], ensemble, j, 0);
    }
    return RGM_OK;
}

/* The null that the terms ask for, or NULL. If they disagree, their order must not settle it. */
static rgm_status find_usual_null(rgm_context *context, const rgm_formula *formula,
                                  const rgm_test_options *options, const char **usual)
{
    rgm_test_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    *usual = NULL;
    const rgm_term *first = NULL;
    for (size_t i = 0; !chosen.null_name && !chosen.null_model && i < formula->term_count; i++) {
        const rgm_term *term = &formula->terms[i];
        if (first && term->usual_null && strcmp(*usual, term->usual_null) != 0) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "the usual null of %s is %s, and that of %s is %s; test them apart, or "
                            "choose one, as in %s",
                            first->type->name, *usual, term->type->name, term->usual_null,
                            RGM_OPTION(context, "null", *usual));
        }
        if (!first && term->usual_null) {
            first = term;
            *usual = term->usual_null;
        }
    }
    return RGM_OK;
}

rgm_status rgm_test_formula(rgm_context *context, const rgm_graph *graph, const char *text,
                            const rgm_test_options *options, rgm_formula **formula,
                            rgm_ensemble *ensemble, rgm_result *result)
{
    RGM_REQUIRE(context, graph);
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    RGM_TRY(rgm_bind_for_samples(context, text, graph, (double)counts.edges, formula));
    RGM_NULL(null);
    const char *usual;
    RGM_TRY(find_usual_null(context, *formula, options, &usual));
    RGM_TRY(rgm_null_choose(context, graph, options, 0, usual, &null));
    if (has_term(*formula, "loops") && !rgm_null_has_loops(&null)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "this null has no self-loops, so it cannot test their number; %s can",
                        RGM_OPTION(context, "null", "loops"));
    }
    rgm_measure measure = rgm_measure_of(*formula);
    RGM_TRY(test_measure(context, &null, &measure, (*formula)->names, ensemble, result));
    rgm_put_sampled_formula(result, *formula);
    return RGM_OK;
}

rgm_status rgm_test_statistics(rgm_context *context, const rgm_graph *graph, const char *statistics,
                               const rgm_test_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_OWNED(rgm_formula) formula = NULL;
    RGM_ENSEMBLE(ensemble);
    RGM_TRY(rgm_test_formula(context, graph, statistics, options, &formula, &ensemble, built));
    return rgm_result_finish(&built, result);
}

typedef struct {
    size_t count;
    rgm_statistic_callback callback;
    void *user;
    bool keeps_loops; /* The graphs are then passed as they are: simple, except for self-loops. */
} caller_statistic;

static rgm_status call_back(rgm_context *worker, const void *shared, const rgm_graph *graph,
                            double *values)
{
    const caller_statistic *statistic = shared;
    RGM_OWNED(rgm_graph) simple = NULL;
    if (!statistic->keeps_loops) {
        RGM_TRY(rgm_graph_simplify(worker, graph, &simple));
    }
    for (size_t j = 0; j < statistic->count; j++) {
        values[j] = NAN;
    }
    worker->error[0] = '\0';
    if (statistic->callback(statistic->user, worker, simple ? simple : graph, values) != 0) {
        return RGM_FAIL(worker, RGM_ERROR_CANCELLED,
                        "the statistic's callback stopped the test%s%s",
                        worker->error[0] ? ": " : "", worker->error);
    }
    return RGM_OK;
}

static rgm_status check_names(rgm_context *context, uint64_t count, const char *const *names)
{
    if (count < 1 || count > MOST_CALLBACK_VALUES) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "count is %" PRIu64 "; it must be from 1 to %d", count,
                        MOST_CALLBACK_VALUES);
    }
    for (size_t j = 0; j < count; j++) {
        RGM_TRY(rgm_poll(context));
        if (!names[j]) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "names[%zu] is NULL", j);
        }
        for (size_t i = 0; i < j; i++) {
            if (strcmp(names[i], names[j]) == 0) {
                return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                                "names[%zu] and names[%zu] are both '%.80s'; they must differ", i,
                                j, names[j]);
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_test_callback(rgm_context *context, const rgm_graph *graph, uint64_t count,
                             const char *const *names, rgm_statistic_callback callback, void *user,
                             const rgm_test_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_REQUIRE(context, names);
    RGM_REQUIRE(context, callback);
    RGM_TRY(check_names(context, count, names));
    RGM_NULL(null);
    RGM_TRY(rgm_null_choose(context, graph, options, RGM_TEST_THREAD_SAFE, NULL, &null));
    null.flags |= RGM_TEST_DISTRIBUTION;
    caller_statistic statistic = {count, callback, user, null.chain_flags & RGM_LOOPS};
    rgm_measure measure = {.columns = count,
                           .run = call_back,
                           .shared = &statistic,
                           .is_callback = true,
                           .on_calling_thread = !(null.flags & RGM_TEST_THREAD_SAFE)};
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_ENSEMBLE(ensemble);
    RGM_TRY(test_measure(context, &null, &measure, names, &ensemble, built));
    return rgm_result_finish(&built, result);
}
