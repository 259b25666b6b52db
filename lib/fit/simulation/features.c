#include "fit/simulation/features.h"

#include "core/parallel.h"
#include "fit/weights/observed_degrees.h"
#include "random/replicate.h"

#include <math.h>
#include <rgm/stats.h>

enum {
    /* The sources from which a mean distance is estimated. So few leave an error, but the samples
     * have it too, so it costs power and raises no false alarm. */
    DISTANCE_SOURCES = 16,
    NANOSECONDS_PER_EDGE = 100
};

static const double LEAST_DISTANCE_SPREAD = 0.01;

const char *rgm_feature_name(size_t feature, bool directed)
{
    static const char *const names[] = {"variance of the degrees",
                                        "variance of the out-degrees",
                                        "number of mutual pairs",
                                        "transitivity",
                                        "number of 4-cycles",
                                        "number of components",
                                        "mean distance"};
    return feature == RGM_DEGREE_VARIANCE && directed ? "variance of the in-degrees"
                                                      : names[feature];
}

/* The square root of a Poisson count has the standard deviation 1/2, whatever its mean. */
static rgm_feature of_count(double plain, double count, double per)
{
    per = fmax(1, per);
    return (rgm_feature){plain, sqrt(count / per), 0.5 / sqrt(per)};
}

typedef struct {
    double ends, paths; /* Paths of two edges. */
    rgm_feature variance;
} degree_features;

static rgm_status measure_degrees(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                  degree_features *found)
{
    rgm_degree_sums total;
    RGM_TRY(rgm_sum_simple_degrees(context, graph, direction, &total));
    double ends = (double)total.ends;
    double n = (double)graph->n;
    double variance = fmax(0, (double)total.squares / n - pow(ends / n, 2));
    *found = (degree_features){ends, (double)(total.squares - total.ends) / 2,
                               of_count(variance, variance * n / 2, ends / 2)};
    return RGM_OK;
}

static rgm_status measure_directions(rgm_context *context, const rgm_graph *graph,
                                     rgm_features *features)
{
    degree_features in;
    degree_features out;
    RGM_TRY(measure_degrees(context, graph, RGM_IN, &in));
    RGM_TRY(measure_degrees(context, graph, RGM_OUT, &out));
    double mutual = out.ends - features->edges;
    features->of[RGM_DEGREE_VARIANCE] = in.variance;
    features->of[RGM_OUT_DEGREE_VARIANCE] = out.variance;
    features->of[RGM_MUTUAL_PAIRS] = of_count(mutual, mutual, 1);
    return RGM_OK;
}

rgm_status rgm_measure_features(rgm_context *context, const rgm_graph *graph, uint32_t wanted,
                                rgm_features *features)
{
    degree_features all;
    RGM_TRY(measure_degrees(context, graph, RGM_ALL, &all));
    *features = (rgm_features){.of[RGM_DEGREE_VARIANCE] = all.variance, .edges = all.ends / 2};
    if (graph->directed) {
        RGM_TRY(measure_directions(context, graph, features));
    }
    uint64_t count;
    if (wanted & 1U << RGM_TRANSITIVITY) {
        RGM_TRY(rgm_count_triangles(context, graph, &count));
        features->of[RGM_TRANSITIVITY] =
            of_count(3 * (double)count / fmax(1, all.paths), (double)count, all.paths / 3);
    }
    if (wanted & 1U << RGM_FOUR_CYCLES) {
        RGM_TRY(rgm_count_four_cycles(context, graph, &count));
        features->of[RGM_FOUR_CYCLES] = of_count((double)count, (double)count, 1);
    }
    if (wanted & 1U << RGM_COMPONENTS) {
        RGM_TRY(rgm_components(context, graph, &count, &(uint64_t){0}, NULL));
        features->of[RGM_COMPONENTS] = of_count((double)count, (double)count - 1, 1);
    }
    if (wanted & 1U << RGM_MEAN_DISTANCE) {
        RGM_OWNED(rgm_result) distances = NULL;
        rgm_stats_options options = {sizeof options, .sources = DISTANCE_SOURCES};
        RGM_TRY(rgm_distances(context, graph, &options, &distances));
        double mean = fmax(1, rgm_result_real(distances, NULL, "mean_distance", 0));
        features->of[RGM_MEAN_DISTANCE] = (rgm_feature){mean, log(mean), LEAST_DISTANCE_SPREAD};
    }
    return RGM_OK;
}

typedef struct {
    const rgm_model *model;
    uint32_t wanted;
} sampling;

static rgm_status measure_sample(rgm_context *worker, void *shared, uint64_t index, void *record)
{
    (void)index;
    const sampling *task = shared;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_model_sample(worker, task->model, &graph));
    return rgm_measure_features(worker, graph, task->wanted, record);
}

static void compare_feature(const rgm_features *observed, const rgm_features *drawn,
                            uint64_t samples, size_t feature, rgm_comparison *comparison)
{
    double count = (double)samples;
    double mean = 0;
    double squares = 0;
    for (uint64_t i = 0; i < samples; i++) {
        mean += drawn[i].of[feature].value / count;
        comparison->plain_mean[feature] += drawn[i].of[feature].plain / count;
    }
    for (uint64_t i = 0; i < samples; i++) {
        squares += pow(drawn[i].of[feature].value - mean, 2);
    }
    rgm_feature own = observed->of[feature];
    double spread = fmax(sqrt(squares / (count - 1)), own.least_spread) * sqrt(1 + 1 / count);
    comparison->spread[feature] = spread;
    comparison->z[feature] = spread > 0 ? (own.value - mean) / spread : 0;
}

rgm_status rgm_compare_features(rgm_context *context, rgm_fitting *fitting,
                                const rgm_features *observed, const rgm_model *model,
                                uint32_t wanted, uint64_t samples, rgm_comparison *comparison)
{
    RGM_POOL(pool);
    rgm_features *drawn = rgm_pool_array(context, &pool, samples, sizeof *drawn);
    RGM_TRY(pool.status);
    double nanoseconds =
        NANOSECONDS_PER_EDGE * (double)samples * (double)(fitting->edges + fitting->n);
    rgm_replicates replicates = {
        .stage = "comparing the graph with the model",
        .count = samples,
        .record_size = sizeof *drawn,
        .workers = rgm_worker_count_within(context, samples, nanoseconds,
                                           rgm_sample_bytes(fitting->n, (double)fitting->edges)),
        .run = measure_sample,
        .shared = &(sampling){model, wanted}};
    RGM_TRY(rgm_replicates_run(context, &replicates, drawn));
    rgm_count_simulated(fitting, samples);
    *comparison = (rgm_comparison){0};
    for (size_t feature = 0; feature < RGM_FEATURE_COUNT; feature++) {
        if (wanted >> feature & 1) {
            compare_feature(observed, drawn, samples, feature, comparison);
        }
    }
    for (uint64_t i = 0; i < samples; i++) {
        comparison->edges_variance +=
            pow(drawn[i].edges - model->expected_edges, 2) / (double)samples;
    }
    return RGM_OK;
}
