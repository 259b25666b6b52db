/* Closed forms of the block model. Degrees leave out self-loops. */
#include "model/laws/block.h"
#include "model/order.h"
#include "model/theory/node_kinds.h"

#include <math.h>

static double size_of(const rgm_partition *law, size_t group)
{
    return law->starts[group + 1] - law->starts[group];
}

static rgm_status find_kinds(rgm_context *context, const rgm_partition *law, bool in,
                             rgm_node_kinds all)
{
    for (size_t r = 0; r < law->groups; r++) {
        RGM_TRY(rgm_poll(context));
        rgm_node_kind kind = {.nodes = size_of(law, r)};
        if (law->planted) {
            rgm_add_partners(&kind, fmax(kind.nodes - 1, 0), law->probabilities[0]);
            rgm_add_partners(&kind, law->starts[law->groups] - kind.nodes, law->probabilities[1]);
        }
        for (size_t s = 0; s < law->groups && !law->planted; s++) {
            rgm_add_partners(&kind, fmax(size_of(law, s) - (r == s), 0),
                             rgm_group_probability(law, in ? s : r, in ? r : s));
        }
        all.kinds[r] = kind;
    }
    return RGM_OK;
}

static double planted_triangles(const rgm_partition *law)
{
    double within = law->probabilities[0];
    double between = law->probabilities[1];
    double triangles = 0;
    double pairs_apart = 0; /* Among the groups so far. */
    for (size_t r = 0; r < law->groups; r++) {
        double size = size_of(law, r);
        double others = law->starts[law->groups] - size;
        triangles += size * (size - 1) / 2 * within *
                         ((size - 2) / 3 * within * within + others * between * between) +
                     size * pairs_apart * between * between * between;
        pairs_apart += size * law->starts[r];
    }
    return triangles;
}

static double kind_probability(const void *law, size_t r, size_t s)
{
    return rgm_group_probability(law, r, s);
}

rgm_status rgm_block_theory(rgm_context *context, const rgm_model *model,
                            const rgm_theory_options *options, rgm_result *result)
{
    const rgm_partition *law = model->state;
    bool directed = model->flags & RGM_DIRECTED;
    RGM_POOL(pool);
    rgm_node_kinds all = {rgm_pool_array(context, &pool, law->groups, sizeof *all.kinds),
                          law->groups};
    RGM_TRY(pool.status);
    RGM_TRY(find_kinds(context, law, false, all));
    rgm_node_kind edges = {.variance = rgm_sum_kinds(all).variance / (directed ? 1 : 2)};
    for (size_t r = 0; r < law->groups && model->flags & RGM_LOOPS; r++) {
        rgm_add_partners(&edges, size_of(law, r), rgm_group_probability(law, r, r));
    }
    rgm_put_figure(result, "edges_sd", RGM_EXACT, sqrt(edges.variance));
    if (options->flags & RGM_THEORY_PAIR) {
        rgm_put_figure(result, "edge_probability", RGM_EXACT,
                       law->tiling.probability(&law->tiling, rgm_place_of(model, options->source),
                                               rgm_place_of(model, options->target)));
    }
    RGM_TRY(rgm_put_degree_mixture(context, result, "degrees", all, options));
    if (directed) {
        RGM_TRY(find_kinds(context, law, true, all));
        return rgm_put_degree_mixture(context, result, "in_degrees", all, options);
    }
    double triangles;
    if (law->planted) {
        triangles = planted_triangles(law);
    } else {
        RGM_TRY(rgm_expected_triangles(context, all, kind_probability, law, &triangles));
    }
    rgm_put_clustering(result, RGM_EXACT, all, triangles);
    return RGM_OK;
}
