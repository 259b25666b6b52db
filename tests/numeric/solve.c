#include "numeric/solve.h"

#include "support/suite.h"

#include <math.h>

/* NaN below 0, and it counts its calls. */
static double log_less_one(double x, void *calls)
{
    ++*(int *)calls;
    return log(x) - 1;
}

static double hill(double x, void *calls)
{
    ++*(int *)calls;
    return x > 100 ? NAN : log(x) - x / 3;
}

TEST(roots_are_found_quickly_past_values_that_are_not_finite)
{
    int calls = 0;
    ck_assert_double_eq_tol(rgm_find_root(log_less_one, &calls, 0, 10, 0), M_E, 1e-14);
    ck_assert_int_lt(calls, 16);
    ck_assert_double_eq_tol(rgm_find_root(log_less_one, &calls, -50, 10, 0), M_E, 1e-14);
    ck_assert(isnan(rgm_find_root(log_less_one, &calls, 3, 10, 0)));
    ck_assert(isnan(rgm_find_root(log_less_one, &calls, -5, 2, 0)));
}

TEST(maxima_are_found_inside_and_at_the_ends)
{
    int calls = 0;
    double top;
    ck_assert_double_eq_tol(rgm_maximize(hill, &calls, 0, 10, 0, &top), 3, 1e-6);
    ck_assert_double_eq_tol(top, log(3) - 1, 1e-13);
    ck_assert_int_lt(calls, 25);
    ck_assert_double_eq_tol(rgm_maximize(hill, &calls, -900, 200, 0, NULL), 3, 1e-6);
    ck_assert(rgm_maximize(hill, &calls, 4, 10, 0, NULL) == 4);
    ck_assert(rgm_maximize(hill, &calls, -1, 2, 0, NULL) == 2);
}
