/* Nonlinear preferential attachment. Start from the complete graph on m+1 nodes. Each later node
 * picks m distinct earlier nodes, one after another, each with probability proportional to
 * degree^exponent + a, by the degrees before this step, among those not yet picked. With RGM_MULTI
 * the picks are independent. With RGM_DIRECTED every arc goes from the later node to the earlier,
 * the degree is the in-degree, and 0^0 is 1. For n <= m+1, the complete graph. */
#include "core/text.h"
#include "model/kernels/degree_urn.h"
#include "model/order.h"
#include "model/theory/growth_theory.h"
#include "numeric/solve.h"

#include <math.h>

/* With these, the sum of all the weights is finite. */
#define LARGEST_EXPONENT 10.0
#define LARGEST_A 1e100

enum {
    N,
    M,
    EXPONENT,
    A,
    ORDER
};

enum {
    SUMMED_DEGREES = 1 << 14
};

static uint64_t seed_nodes(const rgm_model *model)
{
    return rgm_min(model->n, model->arguments[M].integer + 1);
}

static uint64_t edge_count(const rgm_model *model)
{
    uint64_t seeds = seed_nodes(model);
    return rgm_pair_count(seeds, 0) + (model->n - seeds) * model->arguments[M].integer;
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    return rgm_urn_draw(context, blocks, model->state, model->arguments[M].integer, edges);
}

/* If the mean weight tends to `mean`, this share of the nodes that reach a degree of this weight
 * go past it (Krapivsky and Redner 2001). */
static double share_passing(const rgm_model *model, double mean, uint64_t degree)
{
    double rate = (double)model->arguments[M].integer *
                  rgm_urn_weight(model->state, (uint32_t)rgm_min(degree, UINT32_MAX));
    return rate / (mean + rate);
}

/* Zero at the mean weight with which a node gains m edges on average. Past the summed degrees the
 * weight is taken as linear, for which the rest of the sum has a closed form. */
static double excess_gain(double mean, void *user)
{
    const rgm_model *model = user;
    const rgm_urn_law *law = model->state;
    double m = (double)model->arguments[M].integer;
    double gain = 0;
    double passing = 1;
    uint32_t degree = law->first_degree;
    uint64_t last = rgm_min((uint64_t)degree + SUMMED_DEGREES, UINT32_MAX - 1);
    for (; degree < last && passing > 0x1p-60; degree++) {
        passing *= share_passing(model, mean, degree);
        gain += passing;
    }
    double weight = rgm_urn_weight(law, degree);
    double slope = rgm_urn_weight(law, degree + 1) - weight;
    return mean > m * slope ? gain + passing * m * weight / (mean - m * slope) - m : INFINITY;
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    const rgm_urn_law *law = model->state;
    uint64_t m = model->arguments[M].integer;
    bool directed = model->flags & RGM_DIRECTED;
    const char *table = directed ? "in_degrees" : "degrees";
    rgm_growth_law growth = {m, law->exponent, law->a, .by_in_degree = directed};
    if (directed) {
        rgm_put_growth_out_degrees(result, model->n, growth, options);
    }
    bool use_limit;
    RGM_TRY(rgm_put_growth_degrees(context, model, growth, options, result, &use_limit));
    rgm_put_text(result, NULL, "regime",
                 law->exponent > 1   ? "superlinear"
                 : law->exponent < 1 ? "sublinear"
                                     : "linear");
    if (law->exponent > 1) { /* A few hubs take nearly every edge. */
        if (use_limit) {
            rgm_put_fixed_degree(result, table, RGM_ASYMPTOTIC, law->first_degree);
        }
        return RGM_OK;
    }
    /* The weight is concave or falling, so its mean is at most one of these. */
    double most = fmax(rgm_urn_weight(law, law->first_degree),
                       rgm_urn_weight(law, (uint32_t)rgm_min(law->first_degree + m, UINT32_MAX)));
    double mean = most;
    if (law->exponent == 1) {
        rgm_put_figure(result, "tail_exponent", RGM_ASYMPTOTIC, 1 + mean / (double)m);
    } else {
        mean = rgm_find_root(excess_gain, (void *)model, most * 1e-9, most * 2, most * 1e-13);
    }
    rgm_put_limit(result, "mean_weight", mean, model->n >= 20 * m, "20 m nodes");
    double reaching = 1;
    for (uint64_t row = 0; use_limit && row < options->rows; row++) {
        RGM_TRY(rgm_poll(context));
        double passing = share_passing(model, mean, law->first_degree + row);
        rgm_put_degree_row(result, table, RGM_ASYMPTOTIC, law->first_degree + row,
                           reaching * (1 - passing));
        reaching *= passing;
    }
    return RGM_OK;
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_TRY(rgm_model_attachment(context, arguments[N].integer, arguments[M].integer,
                                 arguments[EXPONENT].real, arguments[A].real, flags, model));
    return rgm_model_take_order(context, arguments[ORDER], model);
}

const rgm_model_type rgm_attachment_type = {
    .name = "attachment",
    .summary = "growth by attachment with weight degree^exponent + a",
    .example = "attachment n=100 m=2 exponent=0.5 a=1",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"m", RGM_KIND_INTEGER, "edges that each new node brings"},
                   {"exponent", RGM_KIND_REAL, "power of the degree in a node's weight"},
                   {"a", RGM_KIND_REAL, "added to every weight (default 0)", .optional = true},
                   RGM_ORDER_PARAMETER("the nodes in order of arrival (default 0, 1, 2, ...)")},
    .flags = RGM_DIRECTED | RGM_MULTI,
    .construct = construct,
    .draw = draw,
    .theory = theory,
};

static rgm_status check_weights(rgm_context *context, const rgm_urn_law *law)
{
    char exponent[RGM_REAL_TEXT_SIZE];
    char a[RGM_REAL_TEXT_SIZE];
    rgm_format_real(exponent, law->exponent);
    rgm_format_real(a, law->a);
    double least_exponent = law->first_degree > 0 ? -LARGEST_EXPONENT : 0;
    if (!(law->exponent >= least_exponent && law->exponent <= LARGEST_EXPONENT)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "exponent is %s; it must be from %g to %g%s",
                        exponent, least_exponent, LARGEST_EXPONENT,
                        least_exponent < 0 ? "" : " in a directed graph");
    }
    if (law->exponent < 0 && !(law->a >= 0 && law->a <= LARGEST_A)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a is %s; with a negative exponent it must be from 0 to %g", a, LARGEST_A);
    }
    if (!(rgm_urn_weight(law, law->first_degree) >= 1 / LARGEST_A && law->a <= LARGEST_A)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a is %s; it must be at most %g, and give a new node a positive weight "
                        "%" PRIu32 "^%s + a",
                        a, LARGEST_A, law->first_degree, exponent);
    }
    return RGM_OK;
}

rgm_status rgm_model_attachment(rgm_context *context, uint64_t n, uint64_t m, double exponent,
                                double a, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {rgm_integer_argument(n), rgm_integer_argument(m),
                                                   rgm_real_argument(exponent),
                                                   rgm_real_argument(a)};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_attachment_type, n, flags, arguments, &made));
    uint64_t largest_m = flags & RGM_MULTI ? UINT32_MAX / rgm_max(n, 1) : UINT32_MAX;
    if (m < 1 || m > largest_m) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "m is %" PRIu64 "; it must be from 1 to %" PRIu64, m, largest_m);
    }
    rgm_urn_law *law = rgm_pool_array(context, &made->memory, 1, sizeof *law);
    RGM_TRY(made->memory.status);
    *law = (rgm_urn_law){exponent, a, .first_degree = flags & RGM_DIRECTED ? 0 : (uint32_t)m};
    RGM_TRY(check_weights(context, law));
    uint64_t last_degree = flags & RGM_MULTI ? n * m : n;
    RGM_TRY(rgm_urn_law_prepare(context, &made->memory, (uint32_t)last_degree, law));
    made->state = law;
    made->expected_edges = (double)edge_count(made);
    *model = RGM_TAKE(made);
    return RGM_OK;
}
