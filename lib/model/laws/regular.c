/* The random regular graph: uniform over the simple graphs in which each of n nodes has degree d.
 * With RGM_DIRECTED, each has out-degree d and in-degree d. */
#include "core/pace.h"
#include "model/kernels/fixed_degrees.h"
#include "model/theory.h"

#include <math.h>
#include <rgm/rewire.h>

enum {
    FEWEST_NODES = 20 /* For the limits of the numbers of cycles. */
};

enum {
    N,
    D
};

static uint64_t edge_count(uint64_t n, uint64_t d, uint32_t flags)
{
    return n * d / (flags & RGM_DIRECTED ? 1 : 2);
}

static rgm_status degrees_of(rgm_context *context, const rgm_model *model, rgm_pool *pool,
                             rgm_degrees *degrees)
{
    uint64_t d = model->arguments[D].integer;
    uint64_t *all = rgm_pool_array(context, pool, model->n, sizeof *all);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, model->n) {
        all[node] = d;
    }
    *degrees = (rgm_degrees){model->n, all, all, model->flags & RGM_DIRECTED,
                             edge_count(model->n, d, model->flags)};
    return RGM_OK;
}

/* The cycles of length k are Poisson in the limit, with mean (d-1)^k / 2k (Bollobas 1980, Wormald
 * 1981), and from d = 3 the graph is almost surely connected. */
static double expected_triangles(double n, double d)
{
    double absent = n - 1 - d;
    if (absent >= d) {
        return pow(fmax(d - 1, 0), 3) / 6;
    }
    /* The degrees fix the sum of the triangles of a graph and its complement (Goodman 1959). */
    return n * (n - 1) * (n - 2) / 6 - n * d * absent / 2 - expected_triangles(n, absent);
}

static void put_cycles(double n, double d, rgm_result *result)
{
    double triangles = expected_triangles(n, d);
    if (d < 2) {
        rgm_put_figure(result, "triangles", RGM_EXACT, 0);
        rgm_put_figure(result, "four_cycles", RGM_EXACT, 0);
        return;
    }
    bool holds = n >= FEWEST_NODES || d >= n - 2;
    static const char needs[] = "20 nodes";
    rgm_put_limit(result, "triangles", triangles, holds, needs);
    rgm_put_limit(result, "four_cycles", pow(d - 1, 4) / 8, n >= FEWEST_NODES, needs);
    rgm_put_limit(result, "transitivity", 6 * triangles / (n * d * (d - 1)), holds, needs);
    rgm_put_limit(result, "mean_clustering", 6 * triangles / (n * d * (d - 1)), holds, needs);
}

static void put_undirected(double n, double d, rgm_result *result)
{
    put_cycles(n, d, result);
    rgm_exactness kind = d < 2 ? RGM_EXACT : RGM_ASYMPTOTIC;
    if (d != 2) {
        rgm_put_figure(result, "components", kind, d < 2 ? n / (d + 1) : 1);
        rgm_put_figure(result, "largest_component", kind, d < 2 ? d + 1 : n);
    }
    if (d > 2) {
        /* The ball of radius r leaves out a share exp(-d (d-1)^r / ((d-2) n)) of the nodes. In a
         * dense graph all but the d neighbours are two steps away. */
        double by_balls = (log(n * (d - 2) / d) - RGM_EULER) / log(d - 1) + 0.5;
        double by_pairs = 2 - d / (n - 1);
        rgm_put_figure(result, "mean_distance", kind,
                       d * d > 2 * n ? by_pairs : fmax(by_balls, by_pairs));
    }
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    (void)context;
    (void)options;
    uint64_t d = model->arguments[D].integer;
    double n = (double)model->n;
    rgm_put_fixed_degree(result, "degrees", RGM_EXACT, d);
    if (model->n > 1) {
        rgm_put_figure(result, "edge_probability", RGM_EXACT, (double)d / (n - 1));
    }
    if (model->flags & RGM_DIRECTED) {
        rgm_put_fixed_degree(result, "in_degrees", RGM_EXACT, d);
        if (d > 0) {
            rgm_put_limit(result, "reciprocity", (double)d / (n - 1), n >= FEWEST_NODES,
                          "20 nodes");
        }
    } else {
        put_undirected(n, (double)d, result);
    }
    return RGM_OK;
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_regular(context, arguments[N].integer, arguments[D].integer, flags, model);
}

const rgm_model_type rgm_regular_type = {
    .name = "regular",
    .summary = "uniform over the simple graphs in which every node has degree d",
    .example = "regular n=100 d=3",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"d", RGM_KIND_INTEGER, "each node's degree, or its out-degree and in-degree"}},
    .flags = RGM_DIRECTED,
    .traits = RGM_TRAIT_CHAIN | RGM_TRAIT_FIXED_DEGREES,
    .construct = construct,
    .draw = rgm_draw_fixed_degrees,
    .theory = theory,
};

rgm_status rgm_model_regular(rgm_context *context, uint64_t n, uint64_t d, uint32_t flags,
                             rgm_model **model)
{
    RGM_OUTPUT(context, model);
    rgm_argument arguments[] = {rgm_integer_argument(n), rgm_integer_argument(d)};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_regular_type, n, flags, arguments, &made));
    if (d >= n && n > 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "d is %" PRIu64 "; it must be below n = %" PRIu64, d, n);
    }
    if (n * d % 2 != 0 && !(flags & RGM_DIRECTED)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "n is %" PRIu64 " and d is %" PRIu64
                        "; one must be even, since each edge has two ends",
                        n, d);
    }
    RGM_TRY(rgm_set_fixed_degrees(context, made, edge_count(n, d, flags), degrees_of, NULL));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
