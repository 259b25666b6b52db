/* Holme-Kim: the number of edges gives m, and p is the value whose graphs have the observed mean
 * clustering. Unlike the transitivity, that hardly depends on how large the few hubs happen to be.
 */
#include "fit/growth/history.h"
#include "fit/simulation/calibrate.h"

#include <math.h>
#include <rgm/stats.h>

typedef struct {
    uint64_t n, m;
} size;

static rgm_status make_model(rgm_context *context, const void *user, double p, rgm_model **model)
{
    const size *fixed = user;
    return rgm_model_holme_kim(context, fixed->n, fixed->m, p, 0, model);
}

static rgm_status measure(rgm_context *context, const void *user, double p, const rgm_graph *graph,
                          double *statistic)
{
    (void)user, (void)p;
    return rgm_mean_clustering(context, graph, statistic);
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    size fixed = {fitting->n};
    RGM_TRY(rgm_fit_picks_per_node(context, fitting, "m", &fixed.m));
    rgm_put_method(fitting,
                   "simulated moments: m from the number of edges, and p from the clustering");
    rgm_put_likelihood(fitting, NAN, NULL, 2);
    if (fixed.m == 1 || fixed.m + 2 >= fixed.n) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "at m = %" PRIu64 " the model's graphs do not depend on p; fit "
                        "barabasi-albert",
                        fixed.m);
    }
    double clustering;
    RGM_TRY(rgm_mean_clustering(context, fitting->graph, &clustering));
    /* At p = 1 the clustering of a large graph is near 1.8 / m. */
    rgm_calibration calibration = {.highest = 1,
                                   .turn = 1,
                                   .start = fmin(clustering * (double)fixed.m / 1.6, 1),
                                   .step = 1 / sqrt((double)fixed.n),
                                   .make_model = make_model,
                                   .measure = measure,
                                   .user = &fixed,
                                   .checked_features = rgm_affordable_features(fitting)};
    rgm_estimate p;
    RGM_TRY(rgm_calibrate(context, fitting, &calibration, &p));
    rgm_put_bounded_estimate(fitting, "p", p);
    return make_model(context, &fixed, p.value, &fitting->model);
}

const rgm_estimator rgm_holme_kim_estimator = {
    .name = "holme-kim",
    .summary = "m, and p by simulation",
    .accepts = RGM_GIVEN_UNDIRECTED,
    .has_places = true,
    .fit = fit,
};
