/* Barabasi-Albert (1999): start from the complete graph on m nodes; node m joins them all. Each
 * later node picks m distinct earlier nodes, one after another, each with probability proportional
 * to its degree before this step, among those not yet picked. With RGM_MULTI the picks are
 * independent. For n <= m+1, the complete graph.
 *
 * The first m+1 nodes have degree m, as has each newcomer, so a degree is m plus the later picks
 * received. */
#include "model/growth.h"

enum {
    N,
    M
};

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_barabasi_albert(context, arguments[N].integer, arguments[M].integer, flags,
                                     model);
}

const rgm_model_type rgm_barabasi_albert_type = {
    .name = "barabasi-albert",
    .summary = "growth in which new nodes attach in proportion to degree",
    .example = "barabasi-albert n=200 m=3",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"m", RGM_KIND_INTEGER, "the edges that each new node brings"}},
    .flags = RGM_MULTI,
    .construct = construct,
    .draw = rgm_growth_draw,
};

rgm_status rgm_model_barabasi_albert(rgm_context *context, uint64_t n, uint64_t m, uint32_t flags,
                                     rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (m == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "m is 0; it must be at least 1");
    }
    rgm_argument arguments[] = {rgm_integer_argument(n), rgm_integer_argument(m)};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_barabasi_albert_type, n, flags, arguments, &made));
    rgm_growth law = {.seed_nodes = rgm_min(m, n) + 1,
                      .picks = m,
                      .base = (double)m,
                      .distinct = !(flags & RGM_MULTI)};
    RGM_TRY(rgm_growth_prepare(context, law, made));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
