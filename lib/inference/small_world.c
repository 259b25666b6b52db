/* The small-world indices: sigma of Humphries and Gurney (2008), and omega of Telesford et al.
 * (2011). The second paper finds its lattice by a random search that keeps the degrees. Here it is
 * the ring with the graph's nodes and edges, so that omega has no search to depend on. */
#include "graph/adjacency.h"
#include "inference/statistic_set.h"

#include <math.h>

/* The columns of the ensemble: the definitions of clustering come first. */
static const char STATISTICS[] = "mean-clustering,transitivity,mean-distance";
enum {
    CLUSTERING_COUNT = 2,
    DISTANCE = 2
};

/* Joins the nodes one step apart, then two, and so on. The last round is spread evenly. */
static rgm_status make_lattice(rgm_context *context, uint64_t n, uint64_t edges,
                               rgm_graph **lattice)
{
    RGM_EDGE_LIST(list);
    RGM_TRY(rgm_edge_list_reserve(context, &list, edges));
    for (uint64_t step = 1; list.count < edges; step++) {
        RGM_TRY(rgm_poll(context));
        uint64_t pairs = 2 * step == n ? step : n;
        uint64_t taken = rgm_min(pairs, edges - list.count);
        for (uint64_t i = 0; i < taken; i++) {
            uint64_t u = rgm_share_start(pairs, i, taken);
            RGM_TRY(rgm_edge_list_add(context, &list, (rgm_node)u, (rgm_node)((u + step) % n)));
        }
    }
    return rgm_graph_adopt(context, n, &list, NULL, 0, lattice);
}

static double ratio(double a, double b)
{
    return b > 0 ? a / b : NAN;
}

static rgm_status put_indices(rgm_context *context, const rgm_graph *graph,
                              const rgm_statistic_set *set, const rgm_ensemble *ensemble,
                              rgm_result *result)
{
    const rgm_adjacency *undirected;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &undirected));
    RGM_OWNED(rgm_graph) lattice = NULL;
    RGM_TRY(make_lattice(context, graph->n, undirected->offsets[graph->n] / 2, &lattice));
    double shortness = ratio(ensemble->scores[DISTANCE].mean, ensemble->scores[DISTANCE].observed);
    for (size_t j = 0; j < CLUSTERING_COUNT; j++) {
        const rgm_significance *clustering = &ensemble->scores[j];
        double of_lattice;
        RGM_TRY(set->statistics[j].compute(context, lattice, &of_lattice));
        rgm_put_text(result, "small_world", "clustering", set->names[j]);
        rgm_put_real(result, "small_world", "observed", clustering->observed);
        rgm_put_real(result, "small_world", "null", clustering->mean);
        rgm_put_real(result, "small_world", "lattice", of_lattice);
        rgm_put_real(result, "small_world", "sigma",
                     ratio(clustering->observed, clustering->mean) * shortness);
        rgm_put_real(result, "small_world", "omega",
                     shortness - ratio(clustering->observed, of_lattice));
        if (clustering->mean == 0) {
            rgm_put_note(result, "No sample has a triangle, so sigma is undefined.");
        }
        if (of_lattice == 0) {
            rgm_put_note(result, "A ring this sparse has no triangle, so omega is undefined.");
        }
    }
    return RGM_OK;
}

rgm_status rgm_test_small_world(rgm_context *context, const rgm_graph *graph,
                                const rgm_test_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_statistic_set set;
    RGM_ENSEMBLE(ensemble);
    RGM_TRY(rgm_test_named(context, graph, STATISTICS, options, &set, &ensemble, built));
    rgm_put_note(built, "sigma = (C / C_null) / (L / L_null) and omega = L_null / L - C / "
                        "C_lattice, where C is the row's clustering, L is the mean distance, and "
                        "the lattice is the ring with as many nodes and edges.");
    RGM_TRY(put_indices(context, graph, &set, &ensemble, built));
    return rgm_result_finish(&built, result);
}
