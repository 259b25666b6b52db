#include "inference/significance.h"

#include "support/law.h"

#include <math.h>
#include <string.h>

static void score(double *values, uint64_t samples, size_t columns, rgm_significance *scores)
{
    OK(rgm_score(context, &(rgm_measurements){samples, columns, columns, values}, 0, scores));
}

TEST(scores_match_a_sum_by_hand)
{
    rgm_significance got;
    score((double[]){5, 1, 2, 3, 5, 9}, 5, 1, &got);
    ck_assert_double_eq(got.observed, 5);
    ck_assert_double_eq(got.mean, 4);
    ck_assert_double_eq_tol(got.sd, sqrt(10), 1e-14);
    ck_assert_double_eq_tol(got.z, 1 / sqrt(10), 1e-14);
    ck_assert_double_eq(got.p_over, 3.0 / 6);
    ck_assert_double_eq(got.p_under, 5.0 / 6);
    ck_assert_double_eq(got.p_adjusted, 1);
}

TEST(a_constant_statistic_has_p_of_one_and_no_z)
{
    rgm_significance got;
    score((double[]){0.1 + 0.2, 0.3, 0.3, nextafter(0.3, 0)}, 3, 1, &got);
    ck_assert_double_eq(got.sd, 0);
    ck_assert_double_nan(got.z);
    ck_assert(got.p_over == 1 && got.p_under == 1 && got.p_adjusted == 1);
}

TEST(a_value_that_no_sample_has_is_significant_without_a_z)
{
    rgm_significance got;
    score((double[]){2, 0, 0, 0}, 3, 1, &got);
    ck_assert_double_nan(got.z);
    ck_assert(got.p_over == 0.25 && got.p_under == 1 && got.p_adjusted == 0.25);
}

TEST(undefined_values_are_left_out)
{
    rgm_significance got[3];
    score((double[]){9, NAN, 1, 1, 1, NAN, NAN, 2, NAN, 3, 6, NAN, INFINITY, 3, NAN}, 4, 3, got);
    ck_assert(got[0].samples == 2 && got[0].mean == 2 && got[0].p_over == 1.0 / 3);
    ck_assert_double_ge(got[0].p_adjusted, got[0].p_over);
    ck_assert(got[1].mean == 3 && isnan(got[1].z) && isnan(got[1].p_over));
    ck_assert_double_nan(got[1].p_adjusted);
    ck_assert(got[2].samples == 0 && isnan(got[2].mean) && isnan(got[2].sd));
    ck_assert(got[2].p_over == 1 && got[2].p_adjusted == 1);
}

enum {
    ROWS = 40,
    COLUMNS = 6
};

/* Counts of very different scales, with ties and with columns that depend on each other. */
static void draw_table(double table[ROWS][COLUMNS])
{
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t j = 0; j < COLUMNS; j++) {
            table[row][j] = floor(-log(rgm_random_unit(&context->stream)) * pow(4, (double)j) / 2);
        }
        table[row][2] = 7 - 3 * table[row][3];
    }
}

/* If each row takes its turn as the observed one, at most k of them may get a p of k / ROWS. */
TEST_EACH(p_values_are_exactly_valid_over_the_choice_of_the_observed_row, 20)
{
    double table[ROWS][COLUMNS];
    for (int i = 0; i <= _i; i++) {
        draw_table(table);
    }
    double least[ROWS];
    double over[ROWS];
    for (size_t turn = 0; turn < ROWS; turn++) {
        double turned[ROWS][COLUMNS];
        for (size_t row = 0; row < ROWS; row++) {
            memcpy(turned[row], table[(row + turn) % ROWS], sizeof turned[row]);
        }
        rgm_significance got[COLUMNS];
        rgm_measurements measured = {ROWS - 1, COLUMNS, COLUMNS, (double *)turned};
        OK(rgm_score(context, &measured, _i % 2, got));
        least[turn] = 1;
        over[turn] = got[_i % COLUMNS].p_over;
        for (size_t j = 0; j < COLUMNS; j++) {
            least[turn] = fmin(least[turn], got[j].p_adjusted);
        }
        REQUIRE(got[2].p_adjusted == got[3].p_adjusted);
    }
    for (size_t k = 1; k <= ROWS; k++) {
        size_t family_errors = 0;
        size_t errors = 0;
        for (size_t turn = 0; turn < ROWS; turn++) {
            family_errors += least[turn] <= (double)k / ROWS;
            errors += over[turn] <= (double)k / ROWS;
        }
        REQUIRE(family_errors <= k && errors <= k);
        REQUIRE(k != ROWS / 4 || family_errors >= k / 2);
    }
}

TEST(copies_of_a_column_cost_no_power)
{
    double table[ROWS][COLUMNS];
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t j = 0; j < COLUMNS; j++) {
            table[row][j] = (row ? (double)(row % 7) : 20) * (j % 2 ? 3 : -1);
        }
    }
    rgm_significance got[COLUMNS];
    score((double *)table, ROWS - 1, COLUMNS, got);
    for (size_t j = 0; j < COLUMNS; j++) {
        ck_assert_double_eq(got[j].p_adjusted, 1.0 / ROWS);
    }
}

/* A correlation of 0 is computed as a tiny number, whose sign depends on the order of its sum. */
TEST(rounding_errors_are_ties_on_the_scale_of_the_statistic)
{
    double values[] = {3e-17, 0.3 + 1e-13, -2e-17, 0.3, 1e-17, 0.3 - 1e-13, 0, 0.3};
    rgm_significance scores[2];
    OK(rgm_score(context, &(rgm_measurements){3, 2, 2, values, (double[]){1, 0}}, 0, scores));
    ck_assert(rgm_is_unchanged(&scores[0]) && rgm_is_unchanged(&scores[1]));
    ck_assert(scores[0].sd == 0 && scores[0].p_adjusted == 1);
    OK(rgm_score(context, &(rgm_measurements){3, 2, 2, values}, 0, scores));
    ck_assert_double_eq(scores[0].p_over, 0.25);
}
