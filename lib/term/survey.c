#include "term/survey.h"

#include "core/pace.h"
#include "graph/adjacency.h"
#include "term/toggle_graph.h"

#include <rgm/stats.h>

typedef struct rgm_finding {
    rgm_work *work;
    uint64_t variant;
    const void *found;
    struct rgm_finding *next;
} rgm_finding;

rgm_status rgm_share_work(rgm_survey *survey, rgm_work *work, uint64_t variant, void *found)
{
    rgm_finding *finding = survey->findings;
    while (finding && (finding->work != work || finding->variant != variant)) {
        finding = finding->next;
    }
    if (!finding) {
        finding = rgm_pool_array(survey->context, &survey->memory, 1, sizeof *finding);
        RGM_TRY(survey->memory.status);
        *finding = (rgm_finding){work, variant};
        RGM_TRY(work(survey, variant, &finding->found));
        finding->next = survey->findings;
        survey->findings = finding;
    }
    memcpy(found, (const void *)&finding->found, sizeof finding->found);
    return RGM_OK;
}

static rgm_status list_edges(rgm_survey *survey, uint64_t variant, const void **found)
{
    (void)variant;
    const rgm_graph *graph = survey->graph;
    rgm_simple_edges *edges = rgm_pool_array(survey->context, &survey->memory, 1, sizeof *edges);
    RGM_TRY(survey->memory.status);
    *edges = (rgm_simple_edges){graph->ends, graph->edges};
    *found = edges;
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(survey->context, graph, &counts));
    if (counts.edges == graph->edges) {
        return RGM_OK;
    }
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_simple(survey->context, graph, RGM_OUT, &rows));
    rgm_node *ends =
        rgm_pool_array(survey->context, &survey->memory, graph->edges, 2 * sizeof *ends);
    RGM_TRY(survey->memory.status);
    uint64_t count = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0; node < graph->n; node++) {
        const rgm_node *row = rgm_row(rows, node);
        for (uint64_t i = 0; i < rgm_degree(rows, node); i++) {
            if (graph->directed || node < row[i]) {
                ends[2 * count] = (rgm_node)node;
                ends[2 * count++ + 1] = row[i];
            }
        }
        RGM_TRY(rgm_spend(survey->context, &spent, 1 + rgm_degree(rows, node)));
    }
    *edges = (rgm_simple_edges){ends, count};
    return RGM_OK;
}

rgm_status rgm_survey_edges(rgm_survey *survey, const rgm_simple_edges **edges)
{
    return rgm_share_work(survey, list_edges, 0, (void *)edges);
}

static rgm_status find_degrees(rgm_survey *survey, uint64_t direction, const void **found)
{
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(survey->context, survey->graph, (uint32_t)direction, &survey->memory,
                               &degrees));
    *found = degrees;
    return RGM_OK;
}

rgm_status rgm_survey_degrees(rgm_survey *survey, uint32_t direction, const uint64_t **degrees)
{
    return rgm_share_work(survey, find_degrees, survey->graph->directed ? direction : RGM_ALL,
                          (void *)degrees);
}

static rgm_status count_triangles(rgm_survey *survey, uint64_t variant, const void **found)
{
    (void)variant;
    uint64_t *count = rgm_pool_array(survey->context, &survey->memory, 1, sizeof *count);
    RGM_TRY(survey->memory.status);
    *found = count;
    return rgm_count_triangles(survey->context, survey->graph, count);
}

rgm_status rgm_survey_triangles(rgm_survey *survey, double *count)
{
    const uint64_t *found;
    RGM_TRY(rgm_share_work(survey, count_triangles, 0, (void *)&found));
    *count = (double)*found;
    return RGM_OK;
}

rgm_status rgm_sum_changes(const rgm_term *term, rgm_survey *survey, double *values)
{
    rgm_context *context = survey->context;
    const rgm_simple_edges *edges;
    RGM_TRY(rgm_survey_edges(survey, &edges));
    const rgm_node *ends = edges->ends;
    if (term->dependence == RGM_ON_NO_EDGE) {
        RGM_FOR_POLLED (context, i, edges->count) {
            term->change(term, NULL, ends[2 * i], ends[2 * i + 1], false, values);
        }
        return RGM_OK;
    }
    const rgm_graph *graph = survey->graph;
    RGM_OWNED(rgm_toggle_graph) grown = NULL;
    RGM_TRY(rgm_toggle_graph_new(context, graph->n, graph->directed, survey->modes, &grown));
    for (uint64_t i = 0; i < edges->count; i++) {
        RGM_TRY(rgm_poll(context));
        term->change(term, grown, ends[2 * i], ends[2 * i + 1], false, values);
        RGM_TRY(rgm_toggle_add(context, grown, ends[2 * i], ends[2 * i + 1]));
    }
    return RGM_OK;
}

static rgm_status find_distances(rgm_survey *survey, uint64_t direction, const void **found)
{
    rgm_distance_figures *figures =
        rgm_pool_array(survey->context, &survey->memory, 1, sizeof *figures);
    RGM_TRY(survey->memory.status);
    *found = figures;
    rgm_stats_options options = {.size = sizeof options, .sources = survey->distance_sources};
    options.flags = (options.sources ? 0U : RGM_STATS_EXACT) |
                    (direction == RGM_OUT ? RGM_STATS_ALONG_ARCS : 0U);
    return rgm_measure_distances(survey->context, survey->graph, &options, figures);
}

rgm_status rgm_survey_distances(rgm_survey *survey, uint32_t direction,
                                const rgm_distance_figures **figures)
{
    return rgm_share_work(survey, find_distances, direction, (void *)figures);
}
