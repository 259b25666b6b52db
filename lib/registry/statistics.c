#include "registry/statistics.h"

#include "core/text.h"
#include "graph/graph.h"
#include "stats/degrees.h"

#include <math.h>
#include <rgm/stats.h>
#include <string.h>

static rgm_status triangles(rgm_context *context, const rgm_graph *graph, double *value)
{
    uint64_t count;
    RGM_TRY(rgm_count_triangles(context, graph, &count));
    *value = (double)count;
    return RGM_OK;
}

static rgm_status four_cycles(rgm_context *context, const rgm_graph *graph, double *value)
{
    uint64_t count;
    RGM_TRY(rgm_count_four_cycles(context, graph, &count));
    *value = (double)count;
    return RGM_OK;
}

static rgm_status components(rgm_context *context, const rgm_graph *graph, double *value)
{
    uint64_t count;
    uint64_t largest;
    RGM_TRY(rgm_components(context, graph, &count, &largest, NULL));
    *value = (double)count;
    return RGM_OK;
}

static rgm_status largest_component(rgm_context *context, const rgm_graph *graph, double *value)
{
    uint64_t count;
    uint64_t largest;
    RGM_TRY(rgm_components(context, graph, &count, &largest, NULL));
    *value = (double)largest;
    return RGM_OK;
}

static rgm_status largest_share(rgm_context *context, const rgm_graph *graph, double *value)
{
    RGM_TRY(largest_component(context, graph, value));
    *value = graph->n > 0 ? *value / (double)graph->n : NAN;
    return RGM_OK;
}

static rgm_status degree_sd(rgm_context *context, const rgm_graph *graph, double *value)
{
    rgm_degree_summary degrees;
    RGM_TRY(rgm_summarize_degrees(context, graph, RGM_ALL, &degrees));
    *value = degrees.sd;
    return RGM_OK;
}

static rgm_status max_degree(rgm_context *context, const rgm_graph *graph, double *value)
{
    rgm_degree_summary degrees;
    RGM_TRY(rgm_summarize_degrees(context, graph, RGM_ALL, &degrees));
    *value = (double)degrees.largest;
    return RGM_OK;
}

const rgm_statistic rgm_statistics[] = {
    {"triangles", "the number of triangles", triangles},
    {"four-cycles", "the number of cycles of four nodes, chords allowed", four_cycles},
    {"transitivity", "the share of two-edge paths that are closed", rgm_transitivity},
    {"mean-clustering", "the mean local clustering, with 0 below degree 2", rgm_mean_clustering},
    {"mean-distance", "the mean distance over joined pairs", rgm_mean_distance},
    {"assortativity", "the correlation of degrees across edges", rgm_assortativity},
    {"reciprocity", "the share of arcs that are returned", rgm_reciprocity, .directed_only = true},
    {"largest-component", "the number of nodes in the largest component", largest_component},
    {"largest-component-share", "the share of nodes in the largest component", largest_share},
    {"components", "the number of components", components},
    {"degree-sd", "the standard deviation of the degrees", degree_sd},
    {"max-degree", "the greatest degree", max_degree},
    {0}};

static bool spells(const char *name, size_t length, const char *known)
{
    if (length != strlen(known)) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if ((name[i] == '_' ? '-' : name[i]) != known[i]) {
            return false;
        }
    }
    return true;
}

rgm_status rgm_find_statistic(rgm_context *context, const char *name, size_t length,
                              const rgm_statistic **statistic)
{
    for (*statistic = rgm_statistics; (*statistic)->name; ++*statistic) {
        if (spells(name, length, (*statistic)->name)) {
            return RGM_OK;
        }
    }
    *statistic = NULL;
    char known[RGM_MESSAGE_SIZE] = "";
    for (size_t i = 0; rgm_statistics[i].name; i++) {
        rgm_append_to_list(known, sizeof known, rgm_statistics[i].name);
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "unknown statistic '%.*s'; the statistics are %s",
                    (int)rgm_min(length, 80), name, known);
}

void rgm_list_statistics(rgm_result *result)
{
    for (size_t i = 0; rgm_statistics[i].name; i++) {
        rgm_put_text(result, "statistics", "name", rgm_statistics[i].name);
        rgm_put_text(result, "statistics", "summary", rgm_statistics[i].summary);
    }
}
