/* A few samples clear most features of a graph that the model made. Only those that are still in
 * doubt get more samples, and then the other models. */
#include "fit/simulation/model_check.h"

#include <math.h>

enum {
    /* The samples of each full round fall from the most to the fewest as the graph grows. The first
     * round has a quarter as many. */
    MOST_SAMPLES = 32,
    FEWEST_SAMPLES = 8,
    EDGES_PER_ROUND = 2000000,
    /* Beyond this the other features are sharp enough, and the 4-cycles take most of the time. */
    MOST_EDGES_FOR_FOUR_CYCLES = 100000
};

/* In standard deviations. Each false alarm costs the interval coverage, and the features have
 * longer tails than the normal law, so a misfit must be far out. */
static const double DOUBTFUL = 3;
static const double EXTREME = 5;

uint32_t rgm_affordable_features(const rgm_fitting *fitting)
{
    return RGM_ALL_FEATURES &
           ~(fitting->edges > MOST_EDGES_FOR_FOUR_CYCLES ? 1U << RGM_FOUR_CYCLES : 0);
}

/* `suspects` has a bit for each feature that may not fit. Returns those whose z-score is still
 * beyond `limit`, on the same side as in `before`. */
static uint32_t still_suspect(const rgm_model_check *check, const rgm_features *observed,
                              const rgm_comparison *before, const rgm_comparison *now,
                              uint32_t suspects, double limit)
{
    for (size_t feature = 0; feature < RGM_FEATURE_COUNT; feature++) {
        double own = observed->of[feature].plain;
        double usual = now->plain_mean[feature];
        if (fabs(now->z[feature]) < limit || now->z[feature] * before->z[feature] < 0 ||
            fmax(own, usual) < check->tolerated_factor * fmin(own, usual)) {
            suspects &= ~(1U << feature);
        }
    }
    return suspects;
}

static void reject(rgm_fitting *fitting, const rgm_features *observed, const rgm_comparison *found,
                   uint32_t suspects, rgm_estimate *estimate)
{
    size_t worst = (size_t)__builtin_ctz(suspects);
    for (size_t feature = worst; feature < RGM_FEATURE_COUNT; feature++) {
        if (suspects >> feature & 1 && fabs(found->z[feature]) > fabs(found->z[worst])) {
            worst = feature;
        }
    }
    rgm_reject_model(fitting, estimate,
                     "The graph's %s is %.4g, and about %.4g in the fitted model's graphs",
                     rgm_feature_name(worst, fitting->flags), observed->of[worst].plain,
                     found->plain_mean[worst]);
}

rgm_status rgm_check_model(rgm_context *context, rgm_fitting *fitting, const rgm_model_check *check,
                           rgm_estimate *estimate)
{
    if (fitting->quick || isnan(estimate->low)) {
        return RGM_OK;
    }
    uint64_t samples = rgm_max(
        FEWEST_SAMPLES, rgm_min(MOST_SAMPLES, EDGES_PER_ROUND / (fitting->edges + fitting->n)));
    uint32_t suspects = check->features;
    rgm_features observed;
    rgm_comparison at_estimate;
    RGM_PLAN(context, plan, "checking the fitted model", 1 + (double)samples / 4);
    rgm_plan_step(&plan, 1);
    RGM_TRY(rgm_measure_features(context, fitting->graph, suspects, &observed));
    for (size_t round = 0; round <= check->model_count && suspects; round++) {
        RGM_OWNED(rgm_model) model = NULL;
        rgm_comparison found;
        uint64_t count = round > 0 ? samples : samples / 4;
        plan.total += round == 2 ? (double)((check->model_count - 1) * samples) : 0;
        rgm_plan_search_step(&plan, (double)count);
        RGM_TRY(check->make_model(context, check->user, round > 0 ? round - 1 : 0, &model));
        RGM_TRY(rgm_compare_features(context, fitting, &observed, model, suspects, count, &found));
        if (round <= 1) {
            at_estimate = found;
        }
        suspects = still_suspect(check, &observed, &at_estimate, &found, suspects,
                                 round > 0 ? EXTREME : DOUBTFUL);
    }
    rgm_put_boolean(fitting->result, NULL, "fits", true);
    if (suspects) {
        reject(fitting, &observed, &at_estimate, suspects, estimate);
    }
    return RGM_OK;
}
