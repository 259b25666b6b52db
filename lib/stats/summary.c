/* All the statistics of a graph in one result. */
#include "graph/adjacency.h"
#include "stats/closure.h"
#include "stats/degrees.h"
#include "stats/distances.h"
#include "stats/triangles.h"

static rgm_status put_structure(rgm_context *context, const rgm_graph *graph, rgm_result *result)
{
    uint64_t components;
    uint64_t largest;
    RGM_TRY(rgm_components(context, graph, &components, &largest, NULL));
    rgm_put_integer(result, NULL, "components", components);
    rgm_put_integer(result, NULL, "largest_component", largest);

    rgm_clustering clustering;
    uint64_t four_cycles;
    double assortativity;
    RGM_TRY(rgm_measure_clustering(context, graph, &clustering));
    RGM_TRY(rgm_count_four_cycles(context, graph, &four_cycles));
    RGM_TRY(rgm_assortativity(context, graph, &assortativity));
    rgm_put_integer(result, NULL, "triangles", clustering.triangles);
    rgm_put_integer(result, NULL, "four_cycles", four_cycles);
    rgm_put_real(result, NULL, "transitivity", clustering.transitivity);
    rgm_put_real(result, NULL, "mean_clustering", clustering.mean_clustering);
    rgm_put_real(result, NULL, "assortativity", assortativity);
    return RGM_OK;
}

static rgm_status put_direction(rgm_context *context, const rgm_graph *graph, rgm_result *result)
{
    double reciprocity;
    double transitivity = NAN;
    RGM_TRY(rgm_reciprocity(context, graph, &reciprocity));
    if (graph->directed) {
        RGM_TRY(rgm_directed_transitivity(context, graph, &transitivity));
        rgm_put_note(result, "From mean_degree on, the figures ignore the arcs' direction, unless "
                             "their names start with directed_.");
    }
    rgm_put_real(result, NULL, "reciprocity", reciprocity);
    rgm_put_real(result, NULL, "directed_transitivity", transitivity);
    return RGM_OK;
}

static rgm_status put_attributes(rgm_context *context, const rgm_graph *graph, rgm_result *result)
{
    static const char *const columns[] = {"name", "of", "type"};
    for (size_t i = 0; i < RGM_COUNT_OF(columns); i++) {
        rgm_put_cells(result, "attributes", columns[i], RGM_TYPE_TEXT, NULL, 0);
    }
    for (uint32_t of = RGM_OF_NODES; of <= RGM_OF_EDGES; of++) {
        const rgm_attribute *const *attributes;
        uint64_t count;
        RGM_TRY(rgm_graph_attributes(context, graph, of, &attributes, &count));
        for (uint64_t i = 0; i < count; i++) {
            rgm_put_text(result, "attributes", "name", attributes[i]->name);
            rgm_put_text(result, "attributes", "of", of == RGM_OF_NODES ? "node" : "edge");
            rgm_put_text(result, "attributes", "type",
                         rgm_attribute_type_word(attributes[i]->type));
        }
    }
    return RGM_OK;
}

rgm_status rgm_stats(rgm_context *context, const rgm_graph *graph, const rgm_stats_options *options,
                     rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    rgm_stats_options chosen;
    RGM_TRY(rgm_read_stats_options(context, options, &chosen));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_graph_size(context, graph, built));
    rgm_put_boolean(built, NULL, "two_mode", graph->nodes->modes != NULL);
    rgm_put_boolean(built, NULL, "weighted", graph->weight != NULL);
    RGM_TRY(put_direction(context, graph, built));
    RGM_TRY(rgm_put_degrees(context, graph, !(chosen.flags & RGM_STATS_NO_DEGREE_TABLE), built));
    RGM_TRY(put_structure(context, graph, built));
    RGM_TRY(rgm_put_distances(context, graph, &chosen, built));
    RGM_TRY(put_attributes(context, graph, built));
    return rgm_result_finish(&built, result);
}
