/* The statistics of lib/stats, as terms. Each has one value, under the term's name. They ignore
 * direction unless they say otherwise, and none has a change statistic. */
#include "core/pace.h"
#include "stats/closure.h"
#include "stats/cyclic_core.h"
#include "stats/degrees.h"
#include "term/families/distances.h"
#include "term/families/homophily.h"
#include "term/families/node_set.h"
#include "term/survey.h"

#include <rgm/stats.h>

static rgm_status four_cycles(rgm_survey *survey, double *value)
{
    uint64_t count;
    RGM_TRY(rgm_count_four_cycles(survey->context, survey->graph, &count));
    *value = (double)count;
    return RGM_OK;
}

static rgm_status cyclic_core(rgm_survey *survey, double *value)
{
    uint64_t count;
    RGM_TRY(rgm_count_cyclic_core(survey->context, survey->graph, &count));
    *value = (double)count;
    return RGM_OK;
}

/* A node with several self-loops counts once, as repeated edges do. */
static rgm_status loops(rgm_survey *survey, double *value)
{
    const rgm_graph *graph = survey->graph;
    if (graph->known_simple) {
        return RGM_OK;
    }
    bool *has_loop = rgm_pool_touched(survey->context, &survey->memory, graph->n, sizeof *has_loop);
    RGM_TRY(survey->memory.status);
    RGM_FOR_POLLED (survey->context, i, graph->edges) {
        rgm_node node = graph->ends[2 * i];
        if (node == graph->ends[2 * i + 1] && !has_loop[node]) {
            has_loop[node] = true;
            ++*value;
        }
    }
    return RGM_OK;
}

enum {
    TRIANGLES,
    FOUR_CYCLES,
    TRANSITIVITY,
    MEAN_CLUSTERING,
    ASSORTATIVITY,
    RECIPROCITY,
    LARGEST_COMPONENT,
    LARGEST_SHARE,
    COMPONENTS,
    DEGREE_SD,
    MAX_DEGREE,
    IN_DEGREE_SD,
    OUT_DEGREE_SD,
    DIRECTED_TRANSITIVITY,
    CYCLIC_CORE,
    LOOPS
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

static rgm_status summarize_degrees(rgm_survey *survey, uint64_t direction, const void **found)
{
    rgm_degree_summary *self = rgm_pool_array(survey->context, &survey->memory, 1, sizeof *self);
    RGM_TRY(survey->memory.status);
    *found = self;
    return rgm_summarize_degrees(survey->context, survey->graph, (uint32_t)direction, self);
}

static rgm_status measure_degrees(rgm_survey *survey, uint32_t which, double *value)
{
    const rgm_degree_summary *degrees;
    uint32_t direction = which == IN_DEGREE_SD ? RGM_IN : RGM_ALL;
    RGM_TRY(rgm_share_work(survey, summarize_degrees, which == OUT_DEGREE_SD ? RGM_OUT : direction,
                           (void *)&degrees));
    *value = which == MAX_DEGREE ? (double)degrees->largest : degrees->sd;
    return RGM_OK;
}

static rgm_status measure(const rgm_term *term, rgm_survey *survey, double *value)
{
    uint32_t which = term->type->variant;
    switch (which) {
    case TRIANGLES:
        return rgm_survey_triangles(survey, value);
    case FOUR_CYCLES:
        return four_cycles(survey, value);
    case TRANSITIVITY:
        return rgm_transitivity(survey->context, survey->graph, value);
    case MEAN_CLUSTERING:
        return rgm_mean_clustering(survey->context, survey->graph, value);
    case ASSORTATIVITY:
        return rgm_assortativity(survey->context, survey->graph, value);
    case RECIPROCITY:
        return rgm_reciprocity(survey->context, survey->graph, value);
    case DIRECTED_TRANSITIVITY:
        return rgm_directed_transitivity(survey->context, survey->graph, value);
    case CYCLIC_CORE:
        return cyclic_core(survey, value);
    case LOOPS:
        return loops(survey, value);
    case DEGREE_SD:
    case IN_DEGREE_SD:
    case OUT_DEGREE_SD:
    case MAX_DEGREE:
        return measure_degrees(survey, which, value);
    default:
        return measure_components(survey, which, value);
    }
}

static rgm_status bind(rgm_binding *binding, rgm_term *term)
{
    if (rgm_given(binding, "attr") || rgm_given(binding, "categorical")) {
        return rgm_bind_attribute_assortativity(binding, term);
    }
    if (rgm_given(binding, "within")) {
        return rgm_bind_largest_component_within(binding, term);
    }
    term->least = term->type->variant == ASSORTATIVITY ? -1 : 0;
    term->usual_null = term->type->variant == LOOPS ? "loops" : NULL;
    return rgm_bind_one_value(binding, measure, NULL);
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
    {"mean-distance", "", "the mean distance over joined pairs", RGM_FOR_ALL,
     rgm_bind_mean_distance, RGM_ALL, .nearest = "gwdsp(0.5, fixed=TRUE)", .is_default = true},
    {"assortativity", "attr, categorical",
     "the correlation of degrees, or an attribute, across edges", RGM_FOR_ALL, bind, ASSORTATIVITY,
     .nearest = "threetrail", .is_default = true},
    {"reciprocity", "", "the share of arcs that are returned", RGM_FOR_DIRECTED, bind, RECIPROCITY,
     .nearest = "mutual", .is_default = true},
    {"largest-component", "within",
     "the number of nodes in the largest component, of all or of a set", RGM_FOR_ALL, bind,
     LARGEST_COMPONENT, .nearest = "isolates", .is_default = true},
    {"largest-component-share", "", "the share of nodes in the largest component", RGM_FOR_ALL,
     bind, LARGEST_SHARE, .nearest = "isolates", .is_default = true},
    {"components", "", "the number of components", RGM_FOR_ALL, bind, COMPONENTS,
     .nearest = "isolates", .is_default = true},
    {"degree-sd", "", "the standard deviation of the degrees", RGM_FOR_ALL, bind, DEGREE_SD,
     .nearest = "kstar(2), or istar(2) and ostar(2)", .is_default = true},
    {"max-degree", "", "the greatest degree", RGM_FOR_ALL, bind, MAX_DEGREE,
     .nearest = "degrange, or idegrange and odegrange", .is_default = true},
    {"in-degree-sd", "", "the standard deviation of the in-degrees", RGM_FOR_DIRECTED, bind,
     IN_DEGREE_SD, "write degree-sd", "istar(2)"},
    {"out-degree-sd", "", "the standard deviation of the out-degrees", RGM_FOR_DIRECTED, bind,
     OUT_DEGREE_SD, "write degree-sd", "ostar(2)"},
    {"directed-transitivity", "", "the share of paths i to j to k that an arc from i to k closes",
     RGM_FOR_DIRECTED, bind, DIRECTED_TRANSITIVITY, "write transitivity", "gwesp(0.5, fixed=TRUE)"},
    {"cyclic-core", "", "the nodes on directed cycles, or on paths between them", RGM_FOR_DIRECTED,
     bind, CYCLIC_CORE, "write degeneracy", "ctriple"},
    {"loops", "", "the number of nodes with a self-loop", RGM_FOR_ALL, bind, LOOPS},
    {"modularity", "attr", "the share of edges within levels, less that expected from the degrees",
     RGM_FOR_ALL, rgm_bind_modularity},
    {0}};
