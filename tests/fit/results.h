/* Reads the results of fits. */
#ifndef RGM_TESTS_FIT_RESULTS_H
#define RGM_TESTS_FIT_RESULTS_H

#include "fit/estimator.h"
#include "support/results.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

#define OPTIONS(...) (&(rgm_fit_options){.size = sizeof(rgm_fit_options), __VA_ARGS__})
#define ORDERED OPTIONS(.flags = RGM_FIT_ORDERED)
#define NEAR(value, expected, tolerance) ck_assert_double_eq_tol(value, expected, tolerance)

static inline rgm_result *fit_of(const char *name, const rgm_graph *graph,
                                 const rgm_fit_options *options)
{
    rgm_result *result;
    OK(rgm_fit(context, name, graph, options, &result, NULL));
    return result;
}

static inline double value_of(const rgm_result *result, const char *name)
{
    return rgm_result_real(result, NULL, name, 0);
}

static inline rgm_estimate parameter_of(const rgm_result *result, const char *name)
{
    static const char *const states[] = {"interior", "boundary", "no maximum", "undetermined"};
    size_t row = 0;
    for (;; row++) {
        REQUIRE(row < rgm_result_row_count(result, "parameters"));
        if (strcmp(rgm_result_text(result, "parameters", "name", row), name) == 0) {
            break;
        }
    }
    rgm_estimate found = {rgm_result_real(result, "parameters", "estimate", row),
                          rgm_result_real(result, "parameters", "low", row),
                          rgm_result_real(result, "parameters", "high", row)};
    while (strcmp(rgm_result_text(result, "parameters", "state", row), states[found.state]) != 0) {
        found.state++;
        REQUIRE(found.state < RGM_COUNT_OF(states));
    }
    return found;
}

/* The truth is within the 95% interval stretched threefold, which is 5.9 standard errors. */
static inline void assert_close_to_truth(rgm_estimate found, double truth)
{
    ck_assert_int_eq(found.state, RGM_INTERIOR);
    ck_assert_double_le(found.value - 3 * (found.value - found.low), truth);
    ck_assert_double_ge(found.value + 3 * (found.high - found.value), truth);
}

#endif
