/* Price (1976): node t cites min(t, c) distinct earlier nodes, one after another, each with
 * probability proportional to its in-degree before this step plus a, among those not yet picked.
 * With RGM_MULTI every node after the first makes c picks, repeats allowed, and the weights are
 * updated after each pick. Always directed, from citing to cited. */
#include "model/kernels/degree_urn.h"
#include "model/kernels/growth.h"
#include "model/order.h"
#include "model/theory/growth_theory.h"
#include "numeric/special.h"

#include <math.h>

enum {
    N,
    C,
    A,
    ORDER
};

/* With a near 0 the seed keeps nearly all the weight, so a node must draw about c ln c copies to
 * find c that differ. The urn sets a pick aside instead, and is the quicker from here. */
static bool needs_urn(const rgm_model *model)
{
    const double least_citations = 4;
    const double most_share = 0.02;
    double n = (double)model->n;
    double c = (double)model->arguments[C].integer;
    if (model->flags & RGM_MULTI || c < least_citations || n <= c + 1) {
        return false;
    }
    double share_outside_seed = model->arguments[A].real / c * (1 + rgm_log(n / c));
    return share_outside_seed < most_share;
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    if (!needs_urn(model)) {
        return rgm_growth_draw(context, blocks, edges);
    }
    RGM_POOL(pool);
    rgm_urn_law law = {.exponent = 1, .a = model->arguments[A].real};
    RGM_TRY(rgm_urn_law_prepare(context, &pool, (uint32_t)model->n, &law));
    return rgm_urn_draw(context, blocks, &law, model->arguments[C].integer, edges);
}

static double in_degree_probability(const void *user, uint64_t degree)
{
    const rgm_model *model = user;
    double a = model->arguments[A].real;
    double ratio = a / (double)model->arguments[C].integer;
    return exp(rgm_log_beta((double)degree + a, 2 + ratio) - rgm_log_beta(a, 1 + ratio));
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    uint64_t c = model->arguments[C].integer;
    rgm_put_figure(result, "tail_exponent", RGM_ASYMPTOTIC,
                   2 + model->arguments[A].real / (double)c);
    rgm_growth_law growth = {c, 1, model->arguments[A].real, .by_in_degree = true,
                             .from_one_node = model->flags & RGM_MULTI};
    rgm_put_growth_out_degrees(result, model->n, growth, options);
    bool use_limit;
    RGM_TRY(rgm_put_growth_degrees(context, model, growth, options, result, &use_limit));
    if (!use_limit) {
        return RGM_OK;
    }
    return rgm_put_degree_law(context, result, "in_degrees", RGM_ASYMPTOTIC, rgm_tail_law(0),
                              in_degree_probability, model, options);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_TRY(rgm_model_price(context, arguments[N].integer, arguments[C].integer, arguments[A].real,
                            flags, model));
    return rgm_model_take_order(context, arguments[ORDER], model);
}

const rgm_model_type rgm_price_type = {
    .name = "price",
    .summary = "citations in proportion to in-degree + a; always directed",
    .example = "price n=200 c=3 a=1",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"c", RGM_KIND_INTEGER, "the citations that each new node makes"},
                   {"a", RGM_KIND_REAL, "the weight of a node that is not yet cited"},
                   RGM_ORDER_PARAMETER("the nodes in order of arrival (default 0, 1, 2, ...)")},
    .flags = RGM_DIRECTED | RGM_MULTI,
    .traits = RGM_TRAIT_COSTLY_FIT,
    .construct = construct,
    .draw = draw,
    .theory = theory,
};

rgm_status rgm_model_price(rgm_context *context, uint64_t n, uint64_t c, double a, uint32_t flags,
                           rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (c == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "c is 0; it must be at least 1");
    }
    if (!(a > 0 && isfinite(a))) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "a is %g; it must be finite and above 0", a);
    }
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {rgm_integer_argument(n), rgm_integer_argument(c),
                                                   rgm_real_argument(a)};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_price_type, n, flags | RGM_DIRECTED, arguments, &made));
    bool multi = flags & RGM_MULTI;
    /* Without repeats, the first c+1 nodes have no choice: each cites all before it. */
    rgm_growth law = {.seed_nodes = multi ? 1 : rgm_min(c, n) + 1,
                      .picks = c,
                      .base = a,
                      .seed_counts = true,
                      .distinct = !multi,
                      .immediate = multi};
    RGM_TRY(rgm_growth_prepare(context, law, made));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
