/* Weighted clustering, and the degeneracy: summaries of the values in rgm/node_stats.h. */
#include "core/pace.h"
#include "term/weighted.h"

#include <rgm/node_stats.h>

static rgm_status measure_clustering(const rgm_term *term, rgm_survey *survey, double *value)
{
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_survey_weighted(term, survey, RGM_NO_NEGATIVE_WEIGHTS, &simple));
    double *each = rgm_pool_array(survey->context, &survey->memory, simple->n, sizeof *each);
    RGM_TRY(survey->memory.status);
    RGM_TRY(rgm_weighted_clustering(survey->context, simple, term->type->variant, each));
    RGM_FOR_POLLED (survey->context, node, simple->n) {
        *value += each[node];
    }
    *value /= (double)simple->n;
    return RGM_OK;
}

static rgm_status bind_clustering(rgm_binding *binding, rgm_term *term)
{
    term->measure = measure_clustering;
    rgm_name_value(binding, "%s", term->type->name);
    return rgm_bind_weights(binding);
}

static rgm_status measure_degeneracy(const rgm_term *term, rgm_survey *survey, double *value)
{
    (void)term;
    uint64_t n = survey->graph->n;
    uint64_t *coreness = rgm_pool_array(survey->context, &survey->memory, n, sizeof *coreness);
    RGM_TRY(survey->memory.status);
    RGM_TRY(rgm_coreness(survey->context, survey->graph, coreness));
    uint64_t greatest = 0;
    RGM_FOR_POLLED (survey->context, node, n) {
        greatest = rgm_max(greatest, coreness[node]);
    }
    *value = (double)greatest;
    return RGM_OK;
}

static rgm_status bind_degeneracy(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    return rgm_bind_one_value(binding, measure_degeneracy, NULL);
}

const rgm_term_type rgm_cohesion_terms[] = {
    {"degeneracy", "", "the greatest k for which there is a k-core", RGM_FOR_ALL, bind_degeneracy},
    {"barrat-clustering", "", "the mean of Barrat's weighted clustering", RGM_FOR_UNDIRECTED,
     bind_clustering, RGM_BARRAT, .instead = "mean-clustering ignores weights and direction"},
    {"onnela-clustering", "", "the mean of Onnela's weighted clustering", RGM_FOR_UNDIRECTED,
     bind_clustering, RGM_ONNELA, .instead = "mean-clustering ignores weights and direction"},
    {0}};
