/* Barabasi-Albert (1999): start from the complete graph on m nodes; node m joins them all. Each
 * later node picks m distinct earlier nodes, one after another, each with probability proportional
 * to its degree before this step, among those not yet picked. With RGM_MULTI the picks are
 * independent. For n <= m+1, the complete graph.
 *
 * The first m+1 nodes have degree m, as has each newcomer, so a degree is m plus the later picks
 * received. */
#include "model/kernels/growth.h"
#include "model/order.h"
#include "model/theory/growth_theory.h"

#include <math.h>

enum {
    N,
    M,
    ORDER
};

static double degree_probability(const void *user, uint64_t degree)
{
    double m = (double)((const rgm_model *)user)->arguments[M].integer;
    double k = (double)degree;
    return 2 * m * (m + 1) / (k * (k + 1) * (k + 2));
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    uint64_t picks = model->arguments[M].integer;
    if (model->n == 0 || model->n - 1 <= picks) {
        rgm_put_fixed_degree(result, "degrees", RGM_EXACT, rgm_max(model->n, 1) - 1);
        return RGM_OK;
    }
    double m = (double)picks;
    double log_n = log((double)model->n);
    rgm_put_figure(result, "tail_exponent", RGM_ASYMPTOTIC, 3);
    /* Bollobas and Riordan (2003) have ln n alone, which is too low by half at 1,000 nodes. Growth
     * starts from m nodes, and the constant is fitted to simulation. */
    double age = log_n - log(m) + (model->flags & RGM_MULTI ? 2.4 : 2.9);
    rgm_put_limit(result, "transitivity", (m - 1) / 8 * age * age / (double)model->n,
                  model->n >= 20 * picks, "20 m nodes");
    /* A tree's depth, or else Fronczak, Fronczak and Holyst (2004). */
    double spread = log(log_n * m / 2);
    rgm_put_limit(result, "mean_distance",
                  picks == 1 ? log_n : (log_n - log(m / 2) - 1 - RGM_EULER) / spread + 1.5,
                  model->n >= 20 * picks, "20 m nodes");
    bool use_limit;
    RGM_TRY(rgm_put_growth_degrees(context, model, (rgm_growth_law){picks, 1, 0, false}, options,
                                   result, &use_limit));
    if (!use_limit) {
        return RGM_OK;
    }
    return rgm_put_degree_law(context, result, "degrees", RGM_ASYMPTOTIC, rgm_tail_law(picks),
                              degree_probability, model, options);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_TRY(rgm_model_barabasi_albert(context, arguments[N].integer, arguments[M].integer, flags,
                                      model));
    return rgm_model_take_order(context, arguments[ORDER], model);
}

const rgm_model_type rgm_barabasi_albert_type = {
    .name = "barabasi-albert",
    .summary = "growth in which new nodes attach in proportion to degree",
    .example = "barabasi-albert n=200 m=3",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"m", RGM_KIND_INTEGER, "the edges that each new node brings"},
                   RGM_ORDER_PARAMETER("the nodes in order of arrival (default 0, 1, 2, ...)")},
    .flags = RGM_MULTI,
    .construct = construct,
    .draw = rgm_growth_draw,
    .theory = theory,
};

rgm_status rgm_model_barabasi_albert(rgm_context *context, uint64_t n, uint64_t m, uint32_t flags,
                                     rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (m == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "m is 0; it must be at least 1");
    }
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {rgm_integer_argument(n),
                                                   rgm_integer_argument(m)};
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
