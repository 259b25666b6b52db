/* The small-world indices: sigma of Humphries and Gurney (2008), and omega of Telesford et al.
 * (2011). The second paper finds its lattice by a random search that keeps the degrees, which gives
 * `omega_degrees`. The lattice of `omega` is the plain ring, and has no search to depend on. */
#include "inference/lattice.h"
#include "inference/statistics.h"

#include <math.h>
#include <rgm/stats.h>

/* The columns of the ensemble: the definitions of clustering come first. */
static const char STATISTICS[] = "mean-clustering,transitivity,mean-distance";
enum {
    CLUSTERING_COUNT = 2,
    DISTANCE = 2,
    /* The clustering of a lattice varies less the more edges it has, so the lattices that are
     * averaged have about this many in all. */
    LATTICE_EDGES = 10000,
    MOST_LATTICES = 32
};

static rgm_status measure_clustering(rgm_context *context, const rgm_graph *lattice,
                                     double clustering[CLUSTERING_COUNT])
{
    RGM_TRY(rgm_mean_clustering(context, lattice, &clustering[0]));
    return rgm_transitivity(context, lattice, &clustering[1]);
}

static rgm_status measure_ring(rgm_context *context, const rgm_graph *graph,
                               double clustering[CLUSTERING_COUNT])
{
    RGM_OWNED(rgm_graph) lattice = NULL;
    RGM_TRY(rgm_ring_lattice(context, graph, &lattice));
    return measure_clustering(context, lattice, clustering);
}

static rgm_status measure_degree_lattices(rgm_context *context, const rgm_graph *graph,
                                          uint64_t edges, double mean[CLUSTERING_COUNT])
{
    uint64_t count = rgm_min(1 + LATTICE_EDGES / (edges + 1), MOST_LATTICES);
    mean[0] = mean[1] = 0;
    for (uint64_t i = 0; i < count; i++) {
        RGM_OWNED(rgm_graph) lattice = NULL;
        double clustering[CLUSTERING_COUNT];
        RGM_TRY(rgm_degree_lattice(context, graph, &lattice));
        RGM_TRY(measure_clustering(context, lattice, clustering));
        mean[0] += clustering[0] / (double)count;
        mean[1] += clustering[1] / (double)count;
    }
    return RGM_OK;
}

static double ratio(double a, double b)
{
    return b > 0 ? a / b : NAN;
}

static rgm_status put_indices(rgm_context *context, const rgm_graph *graph,
                              const rgm_formula *formula, const rgm_ensemble *ensemble,
                              rgm_result *result)
{
    double ring[CLUSTERING_COUNT];
    double searched[CLUSTERING_COUNT];
    RGM_TRY(measure_ring(context, graph, ring));
    RGM_TRY(measure_degree_lattices(context, graph, (uint64_t)ensemble->simple_edges, searched));
    double shortness = ratio(ensemble->scores[DISTANCE].mean, ensemble->scores[DISTANCE].observed);
    for (size_t j = 0; j < CLUSTERING_COUNT; j++) {
        const rgm_significance *clustering = &ensemble->scores[j];
        rgm_put_text(result, "small_world", "clustering", formula->names[j]);
        rgm_put_real(result, "small_world", "observed", clustering->observed);
        rgm_put_real(result, "small_world", "null", clustering->mean);
        rgm_put_real(result, "small_world", "lattice", ring[j]);
        rgm_put_real(result, "small_world", "sigma",
                     ratio(clustering->observed, clustering->mean) * shortness);
        rgm_put_real(result, "small_world", "omega",
                     shortness - ratio(clustering->observed, ring[j]));
        rgm_put_real(result, "small_world", "lattice_degrees", searched[j]);
        rgm_put_real(result, "small_world", "omega_degrees",
                     shortness - ratio(clustering->observed, searched[j]));
        if (clustering->mean == 0) {
            rgm_put_note(result, "No sample has a triangle, so sigma is undefined.");
        }
        if (ring[j] == 0) {
            rgm_put_note(result, "A ring this sparse has no triangle, so omega is undefined.");
        }
    }
    return RGM_OK;
}

rgm_status rgm_test_small_world(rgm_context *context, const rgm_graph *graph,
                                const rgm_test_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    if (graph->nodes->modes) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a two-mode graph has no triangles, and so no small-world indices; test "
                        "four-cycles and mean-distance");
    }
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_OWNED(rgm_formula) formula = NULL;
    RGM_ENSEMBLE(ensemble);
    RGM_TRY(rgm_test_formula(context, graph, STATISTICS, options, &formula, &ensemble, built));
    rgm_put_note(built,
                 "sigma = (C / C_null) / (L / L_null) and omega = L_null / L - C / "
                 "C_lattice, where C is the row's clustering and L is the mean distance. The "
                 "lattice of omega is the ring with as many nodes and edges. That of "
                 "omega_degrees keeps the degrees, as Telesford's does.");
    RGM_TRY(put_indices(context, graph, formula, &ensemble, built));
    return rgm_result_finish(&built, result);
}
