#include "support/attributes.h"

rgm_graph *with_attributes(rgm_graph *graph, bool two_modes)
{
    RGM_OWNED(rgm_graph) bare = graph;
    RGM_POOL(pool);
    const char **groups = rgm_pool_array(context, &pool, bare->n, sizeof *groups);
    double *sizes = rgm_pool_array(context, &pool, bare->n, sizeof *sizes);
    uint8_t *modes = rgm_pool_array(context, &pool, bare->n, sizeof *modes);
    OK(pool.status);
    for (uint64_t node = 0; node < bare->n; node++) {
        groups[node] = (const char *[]){"b", "b", "b", "a", "c", "b", "a"}[node % 7];
        sizes[node] = (const double[]){1.5, -2, 4, 1.5, 0}[node % 5];
        modes[node] = node % 2;
    }
    RGM_OWNED(rgm_attribute) group = NULL;
    RGM_OWNED(rgm_attribute) size = NULL;
    OK(rgm_attribute_from_text(context, "group", groups, bare->n, &group));
    OK(rgm_attribute_from_reals(context, "size", sizes, bare->n, &size));
    rgm_annotations extra = {sizeof extra,
                             .node_attributes = (const rgm_attribute *[]){group, size},
                             .node_attribute_count = 2, .modes = two_modes ? modes : NULL};
    rgm_graph *annotated;
    OK(rgm_graph_annotate(context, bare, &extra, &annotated));
    return annotated;
}
