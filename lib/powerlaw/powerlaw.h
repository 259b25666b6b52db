/* The parts of a power-law fit. All work on a tally of the distinct values, so their time does not
 * grow with the number of repeats. */
#ifndef RGM_POWERLAW_POWERLAW_H
#define RGM_POWERLAW_POWERLAW_H

#include "core/result.h"
#include "numeric/zeta.h"

/* A *level*: one distinct value. */
typedef struct {
    double value, log_value;
    double count;
    double at_least; /* The count of this level and all above it. */
    double log_sum;  /* Over those: the sum of ln(x / value). */
} rgm_level;

/* The values that a law could cover, in rising order. A zeroed struct is an empty tally. */
typedef struct {
    rgm_level *levels;
    size_t size, capacity;
    uint64_t not_positive, too_large; /* The values that are left out. */
    bool fractional;                  /* Whether any value is not whole. */
} rgm_value_tally;

typedef struct {
    double xmin; /* 0 to search for it. */
    double xmax; /* May be infinite. */
    bool discrete;
} rgm_tail_request;

typedef struct {
    rgm_power_law law; /* Its alpha is NaN if there is no finite maximum. */
    size_t first;      /* The tail's lowest level. */
    double count;
    double mean_log; /* The tail's mean of ln(x / xmin). */
    double mass;     /* rgm_power_mass() of the law. */
    double distance; /* Kolmogorov-Smirnov. */
} rgm_tail_fit;

/* tally.c */
void rgm_value_tally_clear(rgm_value_tally *tally);
#define RGM_TALLY(name) __attribute__((cleanup(rgm_value_tally_clear))) rgm_value_tally name = {0}
rgm_status rgm_tally_values(rgm_context *context, const double *values, uint64_t count, double xmax,
                            rgm_value_tally *tally);

/* Makes room for `more` calls of rgm_value_tally_append(). */
rgm_status rgm_value_tally_reserve(rgm_context *context, rgm_value_tally *tally, uint64_t more);

/* Adds `count` values, perhaps none, that are no less than any so far. */
static inline void rgm_value_tally_append(rgm_value_tally *tally, double value, double log_value,
                                          double count)
{
    rgm_level *next = tally->levels + tally->size;
    if (tally->size > 0 && next[-1].log_value == log_value && next[-1].value == value) {
        next[-1].count += count;
        return;
    }
    *next = (rgm_level){.value = value, .log_value = log_value, .count = count};
    tally->size += count > 0;
}

/* Fills in the levels' sums, after the last append. */
rgm_status rgm_value_tally_close(rgm_context *context, rgm_value_tally *tally);

/* xmin.c */
rgm_status rgm_fit_tail(rgm_context *context, const rgm_value_tally *tally,
                        rgm_tail_request request, rgm_tail_fit *fit);

/* The log-likelihood of the fit's tail at any exponent. */
double rgm_tail_likelihood(const rgm_tail_fit *fit, double alpha);

/* The ends of the 95% likelihood-ratio interval, which holds for an xmin that was fixed. */
void rgm_tail_interval(const rgm_tail_fit *fit, double interval[2]);

/* bootstrap.c. What is not computed is NaN. */
typedef struct {
    double p;
    double alpha[2], xmin[2];
    uint64_t unfitted; /* Resamples with no finite maximum. */
} rgm_tail_bootstrap;

rgm_status rgm_bootstrap_tail(rgm_context *context, const rgm_value_tally *tally,
                              rgm_tail_request request, const rgm_tail_fit *fit, uint64_t samples,
                              rgm_tail_bootstrap *bootstrap);

/* rivals.c */
enum {
    RGM_RIVAL_EXPONENTIAL,
    RGM_RIVAL_LOG_NORMAL,
    RGM_RIVAL_STRETCHED,
    RGM_RIVAL_CUTOFF,
    RGM_RIVAL_POISSON,
    RGM_RIVAL_COUNT
};

typedef struct {
    const char *name; /* NULL if the rival was not tried. */
    const char *prose;
    double log_ratio, ratio, p;
    const char *parameter_names[2];
    double parameters[2];
} rgm_rival_test;

rgm_status rgm_test_rivals(rgm_context *context, const rgm_value_tally *tally,
                           const rgm_tail_fit *fit, rgm_rival_test tests[RGM_RIVAL_COUNT]);

/* Whether the tail has at most three distinct values. Almost any falling law fits those, so the
 * exponent only restates the ratio of their counts. */
static inline bool rgm_tail_is_too_coarse(const rgm_value_tally *tally, const rgm_tail_fit *fit)
{
    return tally->size - fit->first <= 3;
}

/* verdict.c. Puts `support` and `verdict`. */
void rgm_put_tail_verdict(rgm_result *result, const rgm_value_tally *tally, const rgm_tail_fit *fit,
                          double p, const rgm_rival_test tests[RGM_RIVAL_COUNT]);

#endif
