#include "random/binomial.h"
#include "model/theory.h"
#include "numeric/special.h"
#include "support/law.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <math.h>

enum {
    DRAWS = 200000,
    CELLS = 256
};

/* Cells of a quarter of a standard deviation, and the variance and the tail beyond them, which is
 * where GSL's own sampler goes wrong. The normal law stands in for one with a mean above 1e7. */
static void assert_normal(const double *scores)
{
    double counts[40] = {0};
    double probabilities[40];
    double squares = 0;
    for (int i = 0; i < DRAWS; i++) {
        REQUIRE(fabs(scores[i]) < 7.3);
        counts[(int)fmin(fmax(scores[i] * 4 + 20, 0), 39)]++;
        squares += scores[i] * scores[i];
    }
    for (int cell = 0; cell < 40; cell++) {
        probabilities[cell] = (cell == 39 ? 1 : gsl_cdf_ugaussian_P((cell - 19) / 4.0)) -
                              (cell == 0 ? 0 : gsl_cdf_ugaussian_P((cell - 20) / 4.0));
    }
    ck_assert_double_gt(chi_square_p(counts, probabilities, 40), TEST_LEVEL);
    ck_assert_double_eq_tol(squares / DRAWS, 1, TEST_LEVEL_SD * sqrt(2.0 / DRAWS));
}

static const struct {
    uint64_t trials;
    double p;
} wide[] = {{200000000, 0.5},       {4000000000, 0.5},         {UINT32_MAX - 1, 0.5},
            {1000000000000, 0.999}, {UINT64_C(1) << 63, 1e-6}, {UINT64_MAX, 1e-10}},
  narrow[] = {{10, 0.3},          {100, 0.9},      {1 << 20, 1e-4},
              {UINT32_MAX, 1e-8}, {1 << 21, 5e-5}, {UINT64_C(1) << 63, 1e-19}};

TEST_EACH(wide_binomials_have_the_right_variance_and_tails, RGM_COUNT_OF(wide))
{
    static double scores[DRAWS];
    double mean = (double)wide[_i].trials * wide[_i].p;
    for (int i = 0; i < DRAWS; i++) {
        double draw = (double)rgm_random_binomial(&context->stream, wide[_i].trials, wide[_i].p);
        scores[i] = (draw - mean) / sqrt(mean * (1 - wide[_i].p));
    }
    assert_normal(scores);
}

TEST_EACH(narrow_binomials_follow_their_law, RGM_COUNT_OF(narrow))
{
    double counts[CELLS] = {0};
    double probabilities[CELLS];
    double n = (double)narrow[_i].trials;
    double p = narrow[_i].p;
    probabilities[0] = exp(n * log1p(-p));
    for (int k = 1; k < CELLS; k++) {
        probabilities[k] = probabilities[k - 1] * fmax(n - k + 1, 0) / k * p / (1 - p);
    }
    for (int i = 0; i < DRAWS; i++) {
        uint64_t draw = rgm_random_binomial(&context->stream, narrow[_i].trials, p);
        REQUIRE(draw < CELLS);
        counts[draw]++;
    }
    ck_assert_double_gt(chi_square_p(counts, probabilities, CELLS), TEST_LEVEL);
}

TEST(binomial_ends_are_exact)
{
    ck_assert_uint_eq(rgm_random_binomial(&context->stream, UINT64_MAX, 1), UINT64_MAX);
    ck_assert_uint_eq(rgm_random_binomial(&context->stream, UINT64_MAX, 0), 0);
    ck_assert_uint_eq(rgm_random_binomial(&context->stream, 5, NAN), 0);
}

TEST_EACH(hypergeometrics_follow_their_law, 4)
{
    static const unsigned cases[][3] = {
        {5, 7, 4}, {200, 300, 250}, {240, 90, 300}, {200, 9000, 4000}};
    const unsigned *sizes = cases[_i];
    double counts[CELLS] = {0};
    double probabilities[CELLS];
    for (unsigned k = 0; k < CELLS; k++) {
        probabilities[k] = gsl_ran_hypergeometric_pdf(k, sizes[0], sizes[1], sizes[2]);
        ck_assert_double_eq_tol(
            exp(rgm_log_hypergeometric(k, sizes[0], sizes[0] + sizes[1], sizes[2])),
            probabilities[k], 1e-10);
    }
    for (int i = 0; i < DRAWS; i++) {
        counts[rgm_random_hypergeometric(&context->stream, sizes[0], sizes[1], sizes[2])]++;
    }
    ck_assert_double_gt(chi_square_p(counts, probabilities, CELLS), TEST_LEVEL);
}

TEST(a_wide_hypergeometric_has_the_right_variance_and_tails)
{
    static double scores[DRAWS];
    const uint64_t third = 1000000000000;
    for (int i = 0; i < DRAWS; i++) {
        double draw = (double)rgm_random_hypergeometric(&context->stream, third, 2 * third, third);
        scores[i] = (draw - (double)third / 3) / sqrt((double)third * 2 / 9 * 2 / 3);
    }
    assert_normal(scores);
}
