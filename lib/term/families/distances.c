/* The terms of shortest paths: their mean, their greatest, and the pairs at each distance. */
#include "term/families/distances.h"

#include "stats/distances.h"
#include "term/survey.h"

static rgm_status measure_mean(const rgm_term *term, rgm_survey *survey, double *value)
{
    const rgm_distance_figures *figures;
    RGM_TRY(rgm_survey_distances(survey, term->type->variant, &figures));
    *value = figures->mean;
    return RGM_OK;
}

rgm_status rgm_bind_mean_distance(rgm_binding *binding, rgm_term *term)
{
    term->measure = measure_mean;
    term->note = "In each graph, the mean distance is over the pairs that a path joins, with "
                 "direction ignored.";
    if (term->type->variant == RGM_OUT) {
        term->note = "In each graph, the directed mean distance is over the ordered pairs that a "
                     "path along arcs joins.";
    }
    rgm_name_value(binding, "%s", term->type->name);
    return binding->status;
}

static rgm_status measure_diameter(const rgm_term *term, rgm_survey *survey, double *value)
{
    (void)term;
    uint64_t diameter;
    RGM_TRY(rgm_diameter(survey->context, survey->graph, &diameter));
    *value = (double)diameter;
    return RGM_OK;
}

static rgm_status bind_diameter(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    return rgm_bind_one_value(binding, measure_diameter, NULL);
}

typedef struct {
    uint64_t *counts;
    uint64_t longest;
} histogram;

static rgm_status find_histogram(rgm_survey *survey, uint64_t variant, const void **found)
{
    (void)variant;
    histogram *self = rgm_pool_array(survey->context, &survey->memory, 1, sizeof *self);
    RGM_TRY(survey->memory.status);
    *found = self;
    return rgm_distance_counts(survey->context, survey->graph,
                               survey->graph->directed ? RGM_OUT : RGM_ALL, &survey->memory,
                               &self->counts, &self->longest);
}

static rgm_status measure_pairs(const rgm_term *term, rgm_survey *survey, double *values)
{
    const uint64_t *distances = term->data;
    const histogram *self;
    RGM_TRY(rgm_share_work(survey, find_histogram, 0, (void *)&self));
    uint64_t unjoined = rgm_pair_count(survey->graph->n, RGM_DIRECTED);
    for (uint64_t distance = 1; distance <= self->longest; distance++) {
        unjoined -= self->counts[distance];
    }
    for (size_t i = 0; i < term->count; i++) {
        uint64_t ordered = distances[i] <= self->longest ? self->counts[distances[i]] : 0;
        ordered = distances[i] == UINT64_MAX ? unjoined : ordered;
        values[i] = (double)(survey->graph->directed ? ordered : ordered / 2);
    }
    return RGM_OK;
}

static rgm_status bind_pairs(rgm_binding *binding, rgm_term *term)
{
    rgm_counts distances = rgm_counts_argument(binding, "d", 1, UINT64_MAX);
    for (size_t i = 0; i < distances.count; i++) {
        rgm_name_value(
            binding, "distance%s",
            distances.items[i] == UINT64_MAX ? "Inf" : RGM_NUMBER_TEXT((double)distances.items[i]));
    }
    term->data = distances.items;
    term->measure = measure_pairs;
    return binding->status;
}

const rgm_term_type rgm_distance_terms[] = {
    {"directed-mean-distance", "", "the mean distance along arcs, over joined ordered pairs",
     RGM_FOR_DIRECTED, rgm_bind_mean_distance, RGM_OUT, "write mean-distance",
     "gwdsp(0.5, fixed=TRUE)"},
    {"diameter", "", "the greatest distance between joined nodes", RGM_FOR_ALL, bind_diameter},
    {"distance", "d", "the pairs at each distance d, along any arcs; Inf is for no path",
     RGM_FOR_ALL, bind_pairs, .nearest = "dsp"},
    {0}};
