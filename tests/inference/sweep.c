#include "support.h"

#include <math.h>

static double cell(const rgm_result *result, const char *column, size_t row)
{
    return rgm_result_real(result, "sweep", column, row);
}

TEST(a_sweep_lays_theory_over_simulation)
{
    RGM_OWNED(rgm_result) result = NULL;
    const double values[] = {0, 0.1, 0.25};
    rgm_sweep_options options = {sizeof options, .samples = 400};
    OK(rgm_sweep(context, "gnp n=30", "p", values, 3, "triangles,assortativity", &options,
                 &result));
    ck_assert_uint_eq(rgm_result_row_count(result, "sweep"), 6);
    for (size_t i = 0; i < 3; i++) {
        double triangles = 4060 * pow(values[i], 3);
        ck_assert_double_eq(cell(result, "value", 2 * i + 1), values[i]);
        ck_assert_double_eq_tol(cell(result, "theory", 2 * i), triangles, 1e-9);
        ck_assert_double_eq_tol(cell(result, "mean", 2 * i), triangles,
                                1e-9 + TEST_LEVEL_SD * cell(result, "sd", 2 * i) / 20);
    }
    ck_assert_str_eq(rgm_result_text(result, "sweep", "theory_kind", 2), "exact");
    ck_assert(isnan(cell(result, "mean", 1)) && has_note(result, "assortativity is undefined"));
    ck_assert(isnan(cell(result, "theory", 3)) &&
              !rgm_result_text(result, "sweep", "theory_kind", 3));
}

TEST(a_sweep_takes_whole_parameters_and_finds_hyphenated_figures)
{
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_sweep(context, "gnm n=2000", "m", (double[]){2000}, 1, "largest-component", NULL,
                 &result));
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "samples", 0), 20);
    ck_assert_double_eq_tol(cell(result, "theory", 0), 0.7968 * 2000, 2);
    ck_assert_double_eq_tol(cell(result, "mean", 0), 0.7968 * 2000, 30);
}

TEST(a_sweep_refuses_what_the_model_does)
{
    rgm_result *result;
    const double values[] = {0.5, 1.5};
    FAILS(rgm_sweep(context, "gnp n=9", "p", values, 2, NULL, NULL, &result), RGM_ERROR_ARGUMENT,
          "p is 1.5");
    FAILS(rgm_sweep(context, "gnm n=9", "m", values, 1, NULL, NULL, &result), RGM_ERROR_ARGUMENT,
          "whole number");
    FAILS(rgm_sweep(context, "gnp n=9 p=1", "p", values, 1, NULL, NULL, &result),
          RGM_ERROR_ARGUMENT, "given twice");
    FAILS(rgm_sweep(context, "gnp n=9", "p", values, 0, NULL, NULL, &result), RGM_ERROR_ARGUMENT,
          "count is 0");
    FAILS(rgm_sweep(context, "gnp n=9", "p", NULL, 1, NULL, NULL, &result), RGM_ERROR_ARGUMENT,
          "values is NULL");
    ck_assert_ptr_null(result);
}
