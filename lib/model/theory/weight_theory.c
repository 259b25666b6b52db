/* The closed forms that the Chung-Lu and beta models share. Sums over the nodes are taken over a
 * summary of their weights, so they cost O(n) and not O(n^2). */
#include "core/pace.h"
#include "model/kernels/weight_law.h"
#include "model/theory/node_kinds.h"

#include <math.h>

typedef struct {
    const rgm_model *model;
    const rgm_weight_law *law;
    bool symmetric; /* Each node has one weight. */
    rgm_weight_summary out, in;
} summaries;

static rgm_status summarise(rgm_context *context, rgm_pool *pool, const rgm_model *model,
                            summaries *made)
{
    const rgm_weight_law *law = model->state;
    *made = (summaries){model, law, law->in.weights == law->out.weights};
    RGM_TRY(rgm_summarise_weights(context, pool, &law->out, &made->out));
    made->in = made->out;
    return made->symmetric ? RGM_OK : rgm_summarise_weights(context, pool, &law->in, &made->in);
}

/* Makes one kind of node for each weight in `own`, and a last one for the `zeros` nodes of weight
 * 0. Unless the weights are symmetric, these count a node as a partner of itself. */
static rgm_status find_kinds(rgm_context *context, rgm_pool *pool, const summaries *all,
                             rgm_weight_summary own, rgm_weight_summary partners, uint64_t zeros,
                             rgm_node_kinds *found)
{
    const rgm_weight_law *law = all->law;
    *found = (rgm_node_kinds){rgm_pool_zeroed(context, pool, own.count + 1, sizeof(rgm_node_kind)),
                              own.count + 1};
    RGM_TRY(pool->status);
    found->kinds[own.count].nodes = (double)zeros;
    for (size_t r = 0; r < own.count; r++) {
        RGM_TRY(rgm_poll(context));
        double weight = own.points[r].weight;
        rgm_node_kind kind = {.nodes = own.points[r].nodes};
        rgm_add_partners(&kind, all->symmetric ? -1 : 0, law->link(weight, weight, law->out.sum));
        for (size_t s = 0; s < partners.count; s++) {
            rgm_add_partners(&kind, partners.points[s].nodes,
                             law->link(weight, partners.points[s].weight, law->out.sum));
        }
        found->kinds[r] = kind;
    }
    return RGM_OK;
}

static uint64_t zeros_of(const rgm_model *model, const rgm_weight_classes *side)
{
    const rgm_weight_class *end = side->classes + side->count;
    return model->n - (side->count > 0 ? end[-1].first + end[-1].count : 0);
}

/* Gives the kinds of source, and the mean and variance of the number of edges. */
static rgm_status sum_edges(rgm_context *context, rgm_pool *pool, const summaries *all,
                            rgm_node_kinds *sources, rgm_node_kind *edges)
{
    const rgm_weight_law *law = all->law;
    uint64_t zeros = zeros_of(all->model, &law->out);
    RGM_TRY(find_kinds(context, pool, all, all->out, all->in, zeros, sources));
    rgm_node_kind loops = {0};
    RGM_FOR_POLLED (context, node, all->symmetric ? 0 : all->model->n) {
        rgm_add_partners(&loops, 1,
                         law->link(law->out.weights[node], law->in.weights[node], law->out.sum));
    }
    double orders = all->model->flags & RGM_DIRECTED ? 1 : 2;
    *edges = rgm_sum_kinds(*sources);
    edges->mean = fmax(edges->mean - loops.mean, 0) / orders;
    edges->variance = fmax(edges->variance - loops.variance, 0) / orders;
    return RGM_OK;
}

rgm_status rgm_sum_smooth_link(rgm_context *context, const rgm_model *model, double *expected_edges)
{
    RGM_POOL(pool);
    summaries all;
    RGM_TRY(summarise(context, &pool, model, &all));
    rgm_node_kinds sources;
    rgm_node_kind edges;
    RGM_TRY(sum_edges(context, &pool, &all, &sources, &edges));
    *expected_edges = edges.mean;
    return RGM_OK;
}

static double point_probability(const void *user, size_t r, size_t s)
{
    const summaries *all = user;
    return all->law->link(all->out.points[r].weight, all->out.points[s].weight, all->law->out.sum);
}

/* A degree's probability is no smooth function of a large weight, so here each class stands for its
 * own nodes. */
static rgm_status put_degrees(rgm_context *context, const summaries *all, bool in,
                              const rgm_theory_options *options, rgm_result *result)
{
    const rgm_weight_classes *side = in ? &all->law->in : &all->law->out;
    RGM_POOL(pool);
    rgm_weight_summary own = {rgm_pool_array(context, &pool, side->count, sizeof *own.points),
                              side->count};
    RGM_TRY(pool.status);
    for (size_t i = 0; i < side->count; i++) {
        const rgm_weight_class *class = &side->classes[i];
        own.points[i] =
            (rgm_weight_point){fmin(class->sum / class->count, class->most), class->count};
    }
    rgm_node_kinds kinds;
    RGM_TRY(find_kinds(context, &pool, all, own, in ? all->out : all->in,
                       zeros_of(all->model, side), &kinds));
    return rgm_put_degree_mixture(context, result, in ? "in_degrees" : "degrees", kinds, options);
}

rgm_status rgm_put_weight_theory(rgm_context *context, const rgm_model *model, bool smooth,
                                 const rgm_theory_options *options, rgm_result *result)
{
    RGM_POOL(pool);
    summaries all;
    RGM_TRY(summarise(context, &pool, model, &all));
    bool exact = smooth || !(all.out.interpolated || all.in.interpolated);
    rgm_exactness exactness = exact ? RGM_EXACT : RGM_ASYMPTOTIC;
    rgm_node_kinds sources;
    rgm_node_kind edges;
    RGM_TRY(sum_edges(context, &pool, &all, &sources, &edges));
    rgm_put_figure(result, "edges_sd", exactness, sqrt(edges.variance));
    if (options->flags & RGM_THEORY_PAIR) {
        const rgm_tiling *tiling = &all.law->tiling;
        rgm_put_figure(result, "edge_probability", RGM_EXACT,
                       tiling->probability(tiling, options->source, options->target));
    }
    RGM_TRY(put_degrees(context, &all, false, options, result));
    if (model->flags & RGM_DIRECTED) {
        return put_degrees(context, &all, true, options, result);
    }
    double triangles;
    RGM_TRY(rgm_expected_triangles(context, (rgm_node_kinds){sources.kinds, all.out.count},
                                   point_probability, &all, &triangles));
    rgm_put_clustering(result, exactness, sources, triangles);
    return RGM_OK;
}
