#include "model/kernels/ring.h"

#include "core/arguments.h"
#include "model/theory.h"

#include <math.h>

rgm_status rgm_ring_model_new(rgm_context *context, const rgm_model_type *type, uint64_t n,
                              uint64_t k, double p, uint32_t flags, rgm_model **model)
{
    RGM_TRY(rgm_check_node_count(context, n));
    if (k % 2 != 0 || k >= n) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "k is %" PRIu64 "; it is each node's ring neighbours in all (k/2 on each "
                        "side), so it must be even and below n = %" PRIu64,
                        k, n);
    }
    RGM_TRY(rgm_check_probability(context, "p", p));
    RGM_TRY(rgm_check_loops_with_multi(context, type, flags));
    rgm_argument arguments[] = {rgm_integer_argument(n), rgm_integer_argument(k),
                                rgm_real_argument(p)};
    return rgm_model_new(context, type, n, flags, arguments, model);
}

RGM_KERNEL(void, write_run, (u, v, count, ends), rgm_node u, rgm_node v, size_t count,
           rgm_node *ends)
{
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = u++;
        ends[2 * i + 1] = v++;
    }
}

void rgm_write_ring(const rgm_context *context, uint64_t n, uint64_t first, uint64_t count,
                    rgm_node *ends)
{
    for (uint64_t edge = first; edge < first + count;) {
        uint64_t u = edge % n;
        uint64_t v = (u + edge / n + 1) % n;
        uint64_t until_a_wrap = rgm_min(n - rgm_max(u, v), first + count - edge);
        write_run[context->isa]((rgm_node)u, (rgm_node)v, until_a_wrap, ends + 2 * (edge - first));
        edge += until_a_wrap;
    }
}

/* Of a ring with p shortcuts for each edge. */
static void put_mean_distance(rgm_result *result, uint64_t n, uint64_t k, double p)
{
    double reach = (double)k / 2;
    if (p == 0 && k > 0) {
        /* k nodes lie at each distance, and the rest at one more. */
        double shells = floor((double)(n - 1) / (double)k);
        double rest = (double)(n - 1) - shells * (double)k;
        rgm_put_figure(result, "mean_distance", RGM_EXACT,
                       (shells + 1) * (reach * shells + rest) / (double)(n - 1));
    } else if (k > 2 && (double)k * (double)k * p <= 0.1) {
        /* Newman, Moore and Watts (2000), which holds while shortcuts are many steps apart. */
        double shortcuts = (double)n * reach * p;
        rgm_put_figure(result, "mean_distance", RGM_ASYMPTOTIC,
                       (double)n / reach * atanh(sqrt(shortcuts / (shortcuts + 2))) /
                           (2 * sqrt(shortcuts * (shortcuts + 2))));
    }
}

void rgm_put_small_world(rgm_result *result, const rgm_model *model, double kept,
                         double neighbor_pairs)
{
    double reach = (double)rgm_ring_k(model) / 2;
    double triangles_per_node = reach * (reach - 1) / 2 * kept;
    rgm_put_figure(result, "triangles", RGM_ASYMPTOTIC, (double)model->n * triangles_per_node);
    rgm_put_figure(result, "transitivity", RGM_ASYMPTOTIC, 6 * triangles_per_node / neighbor_pairs);
    put_mean_distance(result, model->n, rgm_ring_k(model), rgm_ring_p(model));
}
