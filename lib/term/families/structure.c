/* The statistics of lib/stats, as terms. Each has one value, under the term's name. They ignore
 * direction unless they say otherwise, and none has a change statistic. */
#include "stats/degrees.h"
#include "term/binding.h"
#include "term/survey.h"

#include <rgm/stats.h>

static rgm_status triangles(rgm_survey *survey, double *value)
{
    uint64_t count;
    RGM_TRY(rgm_count_triangles(survey->context, survey->graph, &count));
    *value = (double)count;
    return RGM_OK;
}

static rgm_status four_cycles(rgm_survey *survey, double *value)
{
    uint64_t count;
    RGM_TRY(rgm_count_four_cycles(survey->context, survey->graph, &count));
    *value = (double)count;
    return RGM_OK;
}

static rgm_status mean_distance(rgm_survey *survey, uint32_t direction, double *value)
{
    const rgm_distance_figures *figures;
    RGM_TRY(rgm_survey_distances(survey, direction, &figures));
    *value = figures->mean;
    return RGM_OK;
}

enum {
    TRIANGLES,
    FOUR_CYCLES,
    TRANSITIVITY,
    MEAN_CLUSTERING,
    MEAN_DISTANCE,
    ASSORTATIVITY,
    RECIPROCITY,
    LARGEST_COMPONENT,
    LARGEST_SHARE,
    COMPONENTS,
    DEGREE_SD,
    MAX_DEGREE
};

typedef struct {
    uint64_t count;
    uint64_t largest;
} components;

static rgm_status find_components(rgm_survey *survey, uint64_t variant, const void **found)
{
    (void)variant;
    components *self = rgm_pool_array(survey->context, &survey->memory, 1, sizeof *self);
    RGM_TRY(survey->memory.status);
    *found = self;
    return rgm_components(survey->context, survey->graph, &self->count, &self->largest, NULL);
}

static rgm_status measure_components(rgm_survey *survey, uint32_t which, double *value)
{
    const components *self;
    RGM_TRY(rgm_share_work(survey, find_components, 0, (void *)&self));
    *value = (double)(which == COMPONENTS ? self->count : self->largest);
    if (which == LARGEST_SHARE) {
        *value = survey->graph->n > 0 ? *value / (double)survey->graph->n : NAN;
    }
    return RGM_OK;
}

static rgm_status summarize_degrees(rgm_survey *survey, uint64_t variant, const void **found)
{
    (void)variant;
    rgm_degree_summary *self = rgm_pool_array(survey->context, &survey->memory, 1, sizeof *self);
    RGM_TRY(survey->memory.status);
    *found = self;
    return rgm_summarize_degrees(survey->context, survey->graph, RGM_ALL, self);
}

static rgm_status measure_degrees(rgm_survey *survey, uint32_t which, double *value)
{
    const rgm_degree_summary *degrees;
    RGM_TRY(rgm_share_work(survey, summarize_degrees, 0, (void *)&degrees));
    *value = which == DEGREE_SD ? degrees->sd : (double)degrees->largest;
    return RGM_OK;
}

static rgm_status measure(const rgm_term *term, rgm_survey *survey, double *value)
{
    uint32_t which = term->type->variant;
    switch (which) {
    case TRIANGLES:
        return triangles(survey, value);
    case FOUR_CYCLES:
        return four_cycles(survey, value);
    case TRANSITIVITY:
        return rgm_transitivity(survey->context, survey->graph, value);
    case MEAN_CLUSTERING:
        return rgm_mean_clustering(survey->context, survey->graph, value);
    case MEAN_DISTANCE:
        return mean_distance(survey, RGM_ALL, value);
    case ASSORTATIVITY:
        return rgm_assortativity(survey->context, survey->graph, value);
    case RECIPROCITY:
        return rgm_reciprocity(survey->context, survey->graph, value);
    case DEGREE_SD:
    case MAX_DEGREE:
        return measure_degrees(survey, which, value);
    default:
        return measure_components(survey, which, value);
    }
}

static rgm_status bind(rgm_binding *binding, rgm_term *term)
{
    term->measure = measure;
    rgm_name_value(binding, "%s", term->type->name);
    return binding->status;
}

const rgm_term_type rgm_structure_terms[] = {
    {"triangles", "", "the number of triangles", RGM_FOR_ALL, bind, TRIANGLES,
     .nearest = "triangle, though gwesp(0.5, fixed=TRUE) usually fits better", .is_default = true},
    {"four-cycles", "", "the number of cycles of four nodes, chords allowed", RGM_FOR_ALL, bind,
     FOUR_CYCLES, .nearest = "cycle(4)", .is_default = true},
    {"transitivity", "", "the share of two-edge paths that are closed", RGM_FOR_ALL, bind,
     TRANSITIVITY, .nearest = "gwesp(0.5, fixed=TRUE)", .is_default = true},
    {"mean-clustering", "", "the mean local clustering, with 0 below degree 2", RGM_FOR_ALL, bind,
     MEAN_CLUSTERING, .nearest = "gwesp(0.5, fixed=TRUE)", .is_default = true},
    {"mean-distance", "", "the mean distance over joined pairs", RGM_FOR_ALL, bind, MEAN_DISTANCE,
     .nearest = "gwdsp(0.5, fixed=TRUE)",
     .note = "In each graph, the mean distance is over the pairs that a path joins, with direction "
             "ignored.",
     .is_default = true},
    {"assortativity", "", "the correlation of degrees across edges", RGM_FOR_ALL, bind,
     ASSORTATIVITY, .nearest = "threetrail", .is_default = true},
    {"reciprocity", "", "the share of arcs that are returned", RGM_FOR_DIRECTED, bind, RECIPROCITY,
     .nearest = "mutual", .is_default = true},
    {"largest-component", "", "the number of nodes in the largest component", RGM_FOR_ALL, bind,
     LARGEST_COMPONENT, .nearest = "isolates", .is_default = true},
    {"largest-component-share", "", "the share of nodes in the largest component", RGM_FOR_ALL,
     bind, LARGEST_SHARE, .nearest = "isolates", .is_default = true},
    {"components", "", "the number of components", RGM_FOR_ALL, bind, COMPONENTS,
     .nearest = "isolates", .is_default = true},
    {"degree-sd", "", "the standard deviation of the degrees", RGM_FOR_ALL, bind, DEGREE_SD,
     .nearest = "kstar(2), or istar(2) and ostar(2)", .is_default = true},
    {"max-degree", "", "the greatest degree", RGM_FOR_ALL, bind, MAX_DEGREE,
     .nearest = "degrange, or idegrange and odegrange", .is_default = true},
    {0}};
