/* Special functions and the classic laws. GSL's own abort, or lose all accuracy, on valid input.
 * These never fail: an argument outside the domain gives NaN. */
#ifndef RGM_NUMERIC_SPECIAL_H
#define RGM_NUMERIC_SPECIAL_H

#include "core/common.h"

/* For x > 0. */
double rgm_log_gamma(double x);

/* ln Gamma(x + step) - ln Gamma(x), accurate even when x dwarfs the step. x and x + step > 0. */
double rgm_log_gamma_ratio(double x, double step);

double rgm_log_beta(double a, double b);

/* ln C(n, k); minus infinity for k > n. */
double rgm_log_choose(uint64_t n, uint64_t k);

/* ln P(X = k), with no cancellation at any size (Loader 2000). */
double rgm_log_binomial_probability(uint64_t k, uint64_t trials, double p);
double rgm_log_poisson_probability(double k, double mean);

/* The regularised incomplete beta function I_x(a, b) and 1 - I_x(a, b), each to a relative error
 * of about 1e-10 or better. A binomial has P(X >= k) = rgm_beta_cdf(p, k, trials - k + 1). */
double rgm_beta_cdf(double x, double a, double b);
double rgm_beta_tail(double x, double a, double b);

/* The least x with I_x(a, b) >= probability. */
double rgm_beta_quantile(double probability, double a, double b);

/* The two-sided Clopper-Pearson interval for k <= trials successes, at a level such as 0.95. */
void rgm_clopper_pearson(uint64_t k, uint64_t trials, double level, double *low, double *high);

/* The regularised incomplete gamma functions P(a, x) and Q(a, x). A Poisson has
 * P(X >= k) = rgm_gamma_cdf(mean, k). */
double rgm_gamma_cdf(double x, double a);
double rgm_gamma_tail(double x, double a);
double rgm_chi_square_tail(double x, double freedom);

/* P(Z > z) for a standard normal Z, and the z with P(Z <= z) = probability. */
double rgm_normal_tail(double z);
double rgm_normal_quantile(double probability);

#endif
