#include "random/powerlaw.h"
#include "support/law.h"

#include <math.h>
#include <string.h>

enum {
    DRAWS = 100000,
    CELLS = 600
};

static double values[DRAWS];

/* alpha, xmin and xmax. */
static const double laws[][3] = {{2.5, 1, 0}, {1.3, 2, 0}, {8, 3, 0},   {1, 1, 500},
                                 {-2, 1, 12}, {3, 300, 0}, {-1, 1, 400}};

static double discrete_p(const double *law, double alpha)
{
    double counts[CELLS + 1] = {0};
    double shares[CELLS + 1] = {0};
    double end = law[2] > 0 ? law[2] : 1e5;
    double total = shares[CELLS] = law[2] > 0 ? 0 : pow(end + 0.5, 1 - alpha) / (alpha - 1);
    for (int k = (int)end; k >= law[1]; k--) {
        shares[(int)fmin(CELLS, k - law[1])] += pow(k, -alpha);
        total += pow(k, -alpha);
    }
    for (int cell = 0; cell <= CELLS; cell++) {
        shares[cell] /= total;
    }
    for (int i = 0; i < DRAWS; i++) {
        REQUIRE(values[i] >= law[1] && values[i] == floor(values[i]));
        REQUIRE(law[2] == 0 || values[i] <= law[2]);
        counts[(int)fmin(CELLS, values[i] - law[1])]++;
    }
    return chi_square_p(counts, shares, (size_t)fmin(CELLS, end - law[1]) + 1);
}

TEST_EACH(discrete_draws_follow_the_law, RGM_COUNT_OF(laws))
{
    const double *law = laws[_i];
    OK(rgm_powerlaw_sample(context, law[0], law[1], law[2], 0, DRAWS, values));
    ck_assert_double_gt(discrete_p(law, law[0]), TEST_LEVEL);
    ck_assert_double_lt(discrete_p(law, law[0] + 0.3), TEST_LEVEL);

    /* The same law with no table, where rejection does all the work. */
    rgm_power_sampler sampler = rgm_power_sampler_of(
        rgm_power_law_of(law[0], law[1], law[2] > 0 ? law[2] : INFINITY, true));
    for (int i = 0; i < DRAWS; i++) {
        values[i] = rgm_random_power(&context->stream, &sampler, NULL);
    }
    ck_assert_double_gt(discrete_p(law, law[0]), TEST_LEVEL);
}

TEST(continuous_draws_keep_within_the_bound)
{
    OK(rgm_powerlaw_sample(context, 2, 1, 2, RGM_POWERLAW_CONTINUOUS, DRAWS, values));
    double counts[10] = {0};
    double shares[10];
    double below_median = 0;
    for (int i = 0; i < DRAWS; i++) {
        REQUIRE(values[i] >= 1 && values[i] <= 2);
        below_median += values[i] < 4. / 3;
        shares[i % 10] = 0.1;
        counts[(int)fmin(9, 20 * (1 - 1 / values[i]))]++;
    }
    ck_assert_double_eq_tol(below_median, DRAWS / 2., TEST_LEVEL_SD * sqrt(DRAWS) / 2);
    ck_assert_double_gt(chi_square_p(counts, shares, 10), TEST_LEVEL);
}

TEST(degrees_depend_on_their_seed_alone)
{
    uint64_t first[101];
    uint64_t again[101];
    for (uint64_t seed = 0; seed < 20; seed++) {
        OK(rgm_powerlaw_degrees(context, 101, 1.5, 2, 0, seed, true, first));
        ck_assert(seed == 0 || memcmp(first, again, sizeof first) != 0);
        OK(rgm_powerlaw_degrees(context, 101, 1.5, 2, 0, seed, true, again));
        ck_assert_mem_eq(first, again, sizeof first);
        uint64_t sum = 0;
        for (int node = 0; node < 101; node++) {
            REQUIRE(first[node] >= 2 && first[node] <= 100);
            sum += first[node];
        }
        ck_assert_uint_eq(sum % 2, 0);
    }
    FAILS(rgm_powerlaw_degrees(context, 101, 2, 3, 3, 1, true, first), RGM_ERROR_ARGUMENT, "even");
    FAILS(rgm_powerlaw_degrees(context, 5, 2, 5, 0, 1, true, first), RGM_ERROR_ARGUMENT,
          "xmin is 5");
}

TEST(impossible_laws_are_refused)
{
    FAILS(rgm_powerlaw_sample(context, 1, 1, 0, 0, 1, values), RGM_ERROR_ARGUMENT, "alpha is 1");
    FAILS(rgm_powerlaw_sample(context, NAN, 1, 9, 0, 1, values), RGM_ERROR_ARGUMENT, "alpha");
    FAILS(rgm_powerlaw_sample(context, 2, 0, 0, 0, 1, values), RGM_ERROR_ARGUMENT, "xmin is 0");
    FAILS(rgm_powerlaw_sample(context, 2, NAN, 0, 0, 1, values), RGM_ERROR_ARGUMENT, "xmin");
    FAILS(rgm_powerlaw_sample(context, 2, 1.5, 0, 0, 1, values), RGM_ERROR_ARGUMENT, "whole");
    FAILS(rgm_powerlaw_sample(context, 2, 3, 2, 0, 1, values), RGM_ERROR_ARGUMENT, "xmax is 2");
    FAILS(rgm_powerlaw_sample(context, 2, 1, 0, 2, 1, values), RGM_ERROR_ARGUMENT, "flags");
    FAILS(rgm_powerlaw_sample(context, 2, 1, 0, 0, 1, NULL), RGM_ERROR_ARGUMENT, "values");
    FAILS(rgm_powerlaw_sample(context, 2, 1, 0, 0, UINT64_MAX, values), RGM_ERROR_ARGUMENT,
          "count");
    FAILS(rgm_powerlaw_sample(context, 1.0001, 1, 0, 0, 99, values), RGM_ERROR_OVERFLOW, "largest");
    OK(rgm_powerlaw_sample(context, 1e300, 3, 0, 0, 99, values));
    ck_assert(values[98] == 3);
    OK(rgm_powerlaw_sample(context, 2, 1, 0, 0, 0, NULL));
}
