/* Tests of registered statistics, and of the caller's own. */
#include "core/pace.h"
#include "graph/adjacency.h"
#include "inference/statistic_set.h"

#include <math.h>
#include <string.h>

enum {
    /* Each becomes a column of the result, and columns are found by a linear search. */
    MOST_CALLBACK_VALUES = 10000
};

rgm_status rgm_test_statistics(rgm_context *context, const rgm_graph *graph, const char *statistics,
                               const rgm_test_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_statistic_set set;
    RGM_ENSEMBLE(ensemble);
    RGM_TRY(rgm_test_named(context, graph, statistics, options, &set, &ensemble, built));
    return rgm_result_finish(&built, result);
}

typedef struct {
    size_t count;
    rgm_statistic_callback callback;
    void *user;
} caller_statistic;

static rgm_status call_back(rgm_context *worker, const void *shared, const rgm_graph *graph,
                            double *values)
{
    const caller_statistic *statistic = shared;
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_graph_simplify(worker, graph, &simple));
    for (size_t j = 0; j < statistic->count; j++) {
        values[j] = NAN;
    }
    worker->error[0] = '\0';
    if (statistic->callback(statistic->user, worker, simple, values) != 0) {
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
    RGM_TRY(rgm_null_choose(context, graph, options, RGM_TEST_THREAD_SAFE, &null));
    null.flags |= RGM_TEST_DISTRIBUTION;
    caller_statistic statistic = {count, callback, user};
    rgm_measure measure = {.columns = count,
                           .run = call_back,
                           .shared = &statistic,
                           .on_calling_thread = !(null.flags & RGM_TEST_THREAD_SAFE)};
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_ENSEMBLE(ensemble);
    RGM_TRY(rgm_test_measure(context, &null, &measure, names, &ensemble, built));
    return rgm_result_finish(&built, result);
}
