/* Features by which a graph is compared with a model's samples. They ignore the nodes' numbers, and
 * are scaled so that they depend little on the number of edges and are roughly normal. */
#ifndef RGM_FIT_SIMULATION_FEATURES_H
#define RGM_FIT_SIMULATION_FEATURES_H

#include "fit/estimator.h"

enum {
    RGM_DEGREE_VARIANCE, /* Of the in-degrees, in a directed graph. */
    RGM_OUT_DEGREE_VARIANCE,
    RGM_MUTUAL_PAIRS,
    RGM_TRANSITIVITY,
    RGM_FOUR_CYCLES,
    RGM_COMPONENTS,
    RGM_MEAN_DISTANCE,
    RGM_FEATURE_COUNT,
    RGM_ALL_FEATURES = (1 << RGM_FEATURE_COUNT) - 1
};

/* A feature that was not measured is all zeros. */
typedef struct {
    double plain; /* The figure that a user knows. */
    double value; /* On the scale on which it is compared. */
    /* The least standard deviation to assume. Samples can all agree on a count that is rarely above
     * 0, and a graph that differs from them by one is still no surprise. */
    double least_spread;
} rgm_feature;

typedef struct {
    rgm_feature of[RGM_FEATURE_COUNT];
    double edges;
} rgm_features;

/* How the observed features compare with those of some samples. */
typedef struct {
    double z[RGM_FEATURE_COUNT]; /* Positive where the observed one is the greater. */
    double spread[RGM_FEATURE_COUNT];
    double plain_mean[RGM_FEATURE_COUNT];
    double edges_variance; /* Of the samples. */
} rgm_comparison;

/* Such as "transitivity". */
const char *rgm_feature_name(size_t feature, bool directed);

/* Measures the features whose bits are in `wanted`. */
rgm_status rgm_measure_features(rgm_context *context, const rgm_graph *graph, uint32_t wanted,
                                rgm_features *features);

/* Draws `samples` graphs, at least 2, and adds them to the fit's `simulated_graphs`. */
rgm_status rgm_compare_features(rgm_context *context, rgm_fitting *fitting,
                                const rgm_features *observed, const rgm_model *model,
                                uint32_t wanted, uint64_t samples, rgm_comparison *comparison);

#endif
