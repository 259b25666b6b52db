/* Are the power-law p-value and the interval for alpha honest? Fits many samples of known law.
 *
 *     study-powerlaw [DATA SETS [RESAMPLES]]
 *
 * It fails if, at level 0.001 over all comparisons, an interval covers less than 93% of the time or
 * the test rejects a true power law more often than 10%. */
#include "numeric/special.h"

#include <math.h>
#include <rgm/rgm.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_VALUES = 5000
};

typedef struct {
    double alpha, xmin, xmax;
    uint64_t tail, body; /* The body is uniform below xmin. */
    uint32_t flags;
    bool fixed;
} study_case;

static const study_case cases[] = {
    {2.5, 1, 0, 12, 0, 0, true},
    {4, 1, 0, 100, 0, 0, true},
    {2.5, 1, 0, 10, 0, RGM_POWERLAW_CONTINUOUS, true},
    {0.5, 1, 50, 100, 0, 0, true},
    {2.5, 1, 0, 50, 0, 0, false},
    {2.5, 1, 0, 2000, 0, 0, false},
    {1.5, 1, 0, 200, 0, 0, false},
    {2.5, 6, 0, 500, 1500, 0, false},
    {2, 4, 200, 300, 300, 0, false},
    {2.5, 1, 0, 50, 0, RGM_POWERLAW_CONTINUOUS, false},
    {2.5, 5, 0, 200, 200, RGM_POWERLAW_CONTINUOUS, false},
};

typedef struct {
    double fitted, covered, rejected, width, error;
} totals;

static bool fit_one(rgm_context *context, const study_case *law, uint64_t samples, totals *sums)
{
    static double values[MOST_VALUES];
    double body_end = law->flags ? law->xmin : law->xmin - 1;
    if (rgm_powerlaw_sample(context, law->alpha, law->xmin, law->xmax, law->flags, law->tail,
                            values) ||
        (law->body &&
         rgm_powerlaw_sample(context, 0, 1, body_end, law->flags, law->body, values + law->tail))) {
        return false;
    }
    rgm_powerlaw_options options = {sizeof options, law->flags | RGM_POWERLAW_NO_RIVALS,
                                    law->fixed ? law->xmin : 0, law->xmax, samples};
    rgm_result *fit;
    rgm_status status = rgm_powerlaw_fit(context, values, law->tail + law->body, &options, &fit);
    if (status == RGM_OK) {
        double low = rgm_result_real(fit, NULL, "alpha_low", 0);
        double high = rgm_result_real(fit, NULL, "alpha_high", 0);
        sums->fitted++;
        sums->covered += low <= law->alpha && law->alpha <= high;
        sums->rejected += rgm_result_real(fit, NULL, "p", 0) <= 0.1;
        sums->width += high - low;
        sums->error += pow(rgm_result_real(fit, NULL, "alpha", 0) - law->alpha, 2);
    }
    rgm_result_free(fit);
    return status == RGM_OK || status == RGM_ERROR_DATA;
}

static bool report(const study_case *law, const totals *sums)
{
    double n = sums->fitted;
    printf("| %s | %g | %g | %g | %" PRIu64 " + %" PRIu64 " | %s | %.3f | %.2f | %.3f |\n",
           law->flags ? "continuous" : "discrete", law->alpha, law->xmin,
           law->xmax > 0 ? law->xmax : INFINITY, law->tail, law->body,
           law->fixed ? "given" : "searched", sums->covered / n,
           sums->width / n / (3.92 * sqrt(sums->error / n)), sums->rejected / n);
    size_t comparisons = 2 * RGM_COUNT_OF(cases);
    double level = 0.001 / (double)comparisons;
    return !(rgm_beta_tail(0.93, sums->covered + 1, n - sums->covered) < level ||
             rgm_beta_cdf(0.1, sums->rejected, n - sums->rejected + 1) < level);
}

int main(int argc, char **argv)
{
    uint64_t sets = argc > 1 ? strtoull(argv[1], NULL, 10) : 1000;
    uint64_t samples = argc > 2 ? strtoull(argv[2], NULL, 10) : 199;
    rgm_context *context = rgm_context_new(1);
    bool passed = true;
    puts("| Law | alpha | xmin | xmax | Tail + body | xmin is | Coverage | Width | p ≤ 0.1 |\n"
         "|---|---|---|---|---|---|---|---|---|");
    for (const study_case *law = cases; law < cases + RGM_COUNT_OF(cases); law++) {
        totals sums = {0};
        for (uint64_t set = 0; set < sets; set++) {
            if (!fit_one(context, law, samples, &sums)) {
                fprintf(stderr, "%s\n", rgm_context_error(context));
                passed = false;
                break;
            }
        }
        passed = report(law, &sums) && passed;
    }
    rgm_context_free(context);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
