/* The tables are from SciPy. */
#include "numeric/special.h"

#include "numeric/zeta.h"
#include "support/suite.h"

#include <math.h>

#define NEAR(got, wanted, relative)                                                                \
    ck_assert_double_eq_tol(got, wanted, (relative)*fabs((double)(wanted)))

static const double betas[][5] = {
    {0.3, 2, 5, 0.579825, 0.420175},
    {0.001, 0.5, 0.5, 0.0201350416333775, 0.979864958366622},
    {0.9, 0.01, 3, 0.999996343461104, 3.65653889579597e-06},
    {0.5, 1000, 1100, 0.98548301825653, 0.0145169817434704},
    {0.2, 40, 3, 6.13307585973454e-26, 1},
    {6e-18, 5, 1e+18, 0.714943499683369, 0.285056500316631},
    {0.5002, 10000000.0, 10000000.0, 0.963180868902135, 0.036819131097874},
    {0.25, 1000000.0, 3000000.0, 0.500076776480679, 0.499923223519318},
    {0.2485, 1e6, 3e6, 1.9984585524438e-12, 0.999999999998001},
};

TEST_EACH(incomplete_beta_and_its_inverse, RGM_COUNT_OF(betas))
{
    const double *row = betas[_i];
    NEAR(rgm_beta_cdf(row[0], row[1], row[2]), row[3], 1e-9);
    NEAR(rgm_beta_tail(row[0], row[1], row[2]), row[4], 1e-9);
    NEAR(rgm_beta_quantile(row[3], row[1], row[2]), row[0], 1e-9);
}

static const double gammas[][4] = {
    {0.1, 0.5, 0.345279153981423, 0.654720846018577},
    {3, 3, 0.576809918873157, 0.423190081126844},
    {200, 2.5, 1, 2.96664465908284e-84},
    {900, 1000, 0.000549902265711782, 0.999450097734288},
    {1001000, 1000000.0, 0.84134478636834, 0.15865521363166},
    {1000000.0, 1000000.0, 0.500132980760873, 0.499867019239127},
};

TEST_EACH(incomplete_gamma, RGM_COUNT_OF(gammas))
{
    const double *row = gammas[_i];
    NEAR(rgm_gamma_cdf(row[0], row[1]), row[2], 1e-9);
    NEAR(rgm_chi_square_tail(2 * row[0], 2 * row[1]), row[3], 1e-9);
}

TEST(clopper_pearson_meets_its_limits_at_huge_sizes)
{
    double low;
    double high;
    rgm_clopper_pearson(UINT64_C(1) << 62, UINT64_C(1) << 63, 0.95, &low, &high);
    NEAR(high - low, rgm_normal_quantile(0.975) / sqrt(0x1p63), 1e-6);
    rgm_clopper_pearson(0, UINT64_C(1) << 63, 0.95, &low, &high);
    ck_assert(low == 0);
    NEAR(high, -log(0.025) / 0x1p63, 1e-12);
    rgm_clopper_pearson(10, 10, 0.95, &low, &high);
    NEAR(low, pow(0.025, 0.1), 1e-12);
    ck_assert(high == 1);
}

TEST(logarithms_keep_their_digits)
{
    NEAR(rgm_log_choose(10, 3), log(120), 1e-14);
    NEAR(rgm_log_choose(1000, 500), 689.4672615678512, 1e-14);
    NEAR(rgm_log_choose(UINT64_MAX, UINT64_MAX - 2), 127 * M_LN2, 1e-14);
    NEAR(rgm_log_gamma_ratio(1e18, 2), 2 * log(1e18), 1e-14);
    NEAR(rgm_log_binomial_probability(3, 10, 0.2), log(120 * pow(0.2, 3) * pow(0.8, 7)), 1e-13);
    NEAR(rgm_log_binomial_probability(0, 10, 0.2), 10 * log(0.8), 1e-14);
    NEAR(rgm_log_binomial_probability(UINT64_C(1) << 62, UINT64_C(1) << 63, 0.5),
         -log(M_PI * 0x1p62) / 2, 1e-14);
    NEAR(rgm_log_poisson_probability(3, 2), log(8. / 6) - 2, 1e-13);
    NEAR(rgm_normal_tail(10), 7.619853024160527e-24, 1e-12);
}

TEST(arguments_out_of_range_never_abort)
{
    ck_assert(rgm_log_choose(3, 4) == -INFINITY && rgm_log_choose(3, 3) == 0);
    ck_assert(rgm_log_binomial_probability(1, 4, 0) == -INFINITY);
    ck_assert(isnan(rgm_log_binomial_probability(1, 4, 2)));
    ck_assert(isnan(rgm_log_poisson_probability(-1, 2)));
    ck_assert(isnan(rgm_beta_cdf(0.5, 0, 1)) && isnan(rgm_beta_quantile(NAN, 1, 1)));
    ck_assert(isnan(rgm_gamma_cdf(1, INFINITY)) && isnan(rgm_normal_quantile(2)));
    ck_assert(rgm_beta_cdf(2, 1, 1) == 1 && rgm_beta_quantile(0, 1, 1) == 0);
    ck_assert(rgm_gamma_tail(INFINITY, 1) == 0 && rgm_gamma_tail(0, 1) == 1);
}

static const double zetas[][3] = {
    {2, 1, 1.644934066848227},    {1.001, 1, 1000.577288476012},
    {2.5, 3, 0.8558611855441044}, {1.5, 1000000.0, 2.000000500000125},
    {40, 2, 0.5000000452193183},  {30, 100, 0.0397323463880809},
    {3.2, 11, 0.502197284314255},
};

TEST_EACH(scaled_hurwitz_zeta, RGM_COUNT_OF(zetas))
{
    rgm_power_law law = rgm_power_law_of(zetas[_i][0], zetas[_i][1], INFINITY, true);
    NEAR(rgm_power_mass(&law), zetas[_i][2], 1e-13);
}

static const double ranges[][3] = {{103, 1000, 9000}, {1, 1, 500}, {1.01, 2, 90},
                                   {-3, 2, 400},      {0, 5, 7},   {2.5, 1, 3000}};

TEST_EACH(power_moments_equal_plain_sums, RGM_COUNT_OF(ranges))
{
    rgm_power_law law = rgm_power_law_of(ranges[_i][0], ranges[_i][1], ranges[_i][2], true);
    rgm_moments plain = {0};
    for (int k = (int)law.xmax; k >= law.xmin; k--) {
        double t = log(k / law.xmin);
        double term = exp(-law.alpha * t) / law.xmin;
        plain =
            (rgm_moments){plain.mass + term, plain.first + term * t, plain.second + term * t * t};
    }
    rgm_moments sums = rgm_power_moments(&law);
    NEAR(sums.mass, plain.mass, 1e-12);
    NEAR(sums.first, plain.first, 1e-11);
    NEAR(sums.second, plain.second, 1e-10);
}
