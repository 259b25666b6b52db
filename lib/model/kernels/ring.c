#include "model/kernels/ring.h"

#include "core/arguments.h"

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
