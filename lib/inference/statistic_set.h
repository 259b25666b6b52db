/* Registered statistics, chosen by name, as a measure of an ensemble. */
#ifndef RGM_INFERENCE_STATISTIC_SET_H
#define RGM_INFERENCE_STATISTIC_SET_H

#include "inference/ensemble.h"
#include "registry/statistics.h"

enum {
    RGM_MOST_STATISTICS = 64
};

typedef struct {
    size_t count;
    rgm_statistic statistics[RGM_MOST_STATISTICS];
    const char *names[RGM_MOST_STATISTICS];
} rgm_statistic_set;

/* `names` has commas between them. NULL chooses all that apply to a graph of this direction. */
rgm_status rgm_choose_statistics(rgm_context *context, const char *names, bool directed,
                                 rgm_statistic_set *set);

/* The measure points at `set`. */
rgm_measure rgm_measure_of(const rgm_statistic_set *set);

/* Appends a row to `table` for each column of the ensemble: name, observed, and its significance.
 */
void rgm_put_scores(rgm_result *result, const char *table, const char *const *names,
                    const rgm_ensemble *ensemble);

/* Draws the ensemble, and puts all that a test of statistics reports. */
rgm_status rgm_test_measure(rgm_context *context, const rgm_null *null, const rgm_measure *measure,
                            const char *const *names, rgm_ensemble *ensemble, rgm_result *result);

/* The same for registered statistics, from a public call's arguments. It fills `set`. */
rgm_status rgm_test_named(rgm_context *context, const rgm_graph *graph, const char *names,
                          const rgm_test_options *options, rgm_statistic_set *set,
                          rgm_ensemble *ensemble, rgm_result *result);

/* Says over which pairs the mean distance is taken, if the set has it. */
void rgm_note_distances(rgm_result *result, const rgm_statistic_set *set);

#endif
