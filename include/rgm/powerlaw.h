/** @file
 * Power laws p(x) ~ x^-alpha from xmin up: exact draws, and the method of Clauset, Shalizi and
 * Newman (2009) for fitting and testing one.
 */
#ifndef RGM_POWERLAW_H
#define RGM_POWERLAW_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The bits of rgm_powerlaw_options::flags. */
enum rgm_powerlaw_flag {
    RGM_POWERLAW_CONTINUOUS = 1,   /**< A law on the real numbers, and not on the integers. */
    RGM_POWERLAW_NO_BOOTSTRAP = 2, /**< No goodness-of-fit test, and no resampling. */
    RGM_POWERLAW_NO_RIVALS = 4,    /**< No tests against other laws. */
    RGM_POWERLAW_CURVE = 8,        /**< Adds the table `curve`, for a plot. */
    /** `alpha` and its interval are NaN if the tail has no more than three distinct values. */
    RGM_POWERLAW_FOR_DISPLAY = 16
};

/** The options of a fit. Zero means the default in every field, and NULL means all defaults. */
typedef struct rgm_powerlaw_options {
    size_t size;      /**< `sizeof(rgm_powerlaw_options)`. */
    uint64_t flags;   /**< ::rgm_powerlaw_flag bits. */
    double xmin;      /**< Where the law starts. By default, the value that fits best. */
    double xmax;      /**< Where the law ends; larger values are left out. By default, nowhere. */
    uint64_t samples; /**< Resamples for the test, and as many for the interval. Default 1,000. */
} rgm_powerlaw_options;

/** Fits a power law to the tail of @p count finite @p values by exact maximum likelihood. The law
 * is discrete unless a flag, or a value that is not whole, makes it continuous.
 *
 * The named values are `law`, `method`, `n`, `xmin`, `xmax`, `alpha`, its 95% interval `alpha_low`
 * and `alpha_high`, `tail` (the number of values fitted), its `distinct_values`, `log_likelihood`,
 * `ks`, `samples`, the goodness-of-fit `p`, `xmin_low`, `xmin_high`, `support` and `verdict`. The
 * tables are:
 * - `rivals`: `name`, `ratio` (positive where the power law fits better), `p` and `log_ratio`;
 * - `rival_parameters`: `rival`, `name` and `estimate`;
 * - `curve`, on request: up to 200 values `x`, with the `observed` and the `fitted` share of all
 *   values that lie from x to xmax. `fitted` is NaN below xmin.
 *
 * Gives ::RGM_ERROR_DATA if the likelihood has no finite maximum. Takes O(count) time, and for each
 * resample time about linear in the number of distinct values. */
RGM_API rgm_status rgm_powerlaw_fit(rgm_context *context, const double *values, uint64_t count,
                                    const rgm_powerlaw_options *options, rgm_result **result);

/** As rgm_powerlaw_fit(), for the degrees in a ::rgm_direction of the simple graph under @p graph.
 * In a directed graph ::RGM_ALL ignores direction, so a mutual pair counts once. Adds the named
 * values `nodes`, `edges`, `directed`, `loops_dropped`, `repeats_merged` and `degrees`. */
RGM_API rgm_status rgm_powerlaw_fit_degrees(rgm_context *context, const rgm_graph *graph,
                                            uint32_t direction, const rgm_powerlaw_options *options,
                                            rgm_result **result);

/** Fills the caller's array of @p count @p values with independent draws from the exact law on
 * @p xmin to @p xmax, both included. An @p xmax of 0 or infinity is no bound, and then @p alpha
 * must be above 1. @p flags is 0 for whole numbers, or ::RGM_POWERLAW_CONTINUOUS.
 *
 * Gives ::RGM_ERROR_OVERFLOW if a draw passes the largest double. Takes O(count) time. */
RGM_API rgm_status rgm_powerlaw_sample(rgm_context *context, double alpha, double xmin, double xmax,
                                       uint32_t flags, uint64_t count, double *values);

RGM_END_DECLARATIONS

#endif
