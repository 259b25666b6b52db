/* Exact draws from a power law. */
#ifndef RGM_RANDOM_POWERLAW_H
#define RGM_RANDOM_POWERLAW_H

#include "core/context.h"
#include "numeric/zeta.h"

/* A law, with what its draws have in common. */
typedef struct {
    rgm_power_law law;
    double reach;      /* 1 - exp((1 - alpha) ln(end / xmin)). */
    double least_cell; /* The least ratio of a unit cell's integral to its integer's weight. */
} rgm_power_sampler;

rgm_power_sampler rgm_power_sampler_of(rgm_power_law law);

/* The ln(x / xmin) at which the continuous law's tail is exp(-depth). */
double rgm_power_quantile(const rgm_power_sampler *sampler, double depth);

/* One draw. It is infinite if it passes the largest double, but `log_value`, which may be NULL,
 * still receives its logarithm. */
double rgm_random_power(rgm_stream *stream, const rgm_power_sampler *sampler, double *log_value);

/* Checks the ends of a law, where 0 leaves one open. */
rgm_status rgm_check_power_range(rgm_context *context, double xmin, double xmax, bool discrete);

/* Checks a public call's context and array. */
rgm_status rgm_check_power_values(rgm_context *context, const double *values, uint64_t count);

/* Fills `degrees` with n draws that depend on `seed` alone. An xmax of 0 stands for n - 1. With
 * `even`, the law is conditioned on an even sum. */
rgm_status rgm_powerlaw_degrees(rgm_context *context, uint64_t n, double alpha, uint64_t xmin,
                                uint64_t xmax, uint64_t seed, bool even, uint64_t *degrees);

#endif
