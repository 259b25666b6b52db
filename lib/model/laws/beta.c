/* The beta model: each pair i, j is an edge independently with odds x_i x_j, where x are the
 * weights. No other law with the same expected degrees has as much entropy (Park and Newman 2004).
 * With RGM_DIRECTED, arc i to j has odds x_i y_j, where y are the in-weights. There are no loops.
 *
 * Nodes of nearly equal weight form a class, and each two classes a tile: see tiles.h. */
#include "model/kernels/weight_law.h"

#include <float.h>

static double probability(double source, double target, double sum)
{
    (void)sum;
    double odds = source * target;
    return odds <= DBL_MAX ? odds / (1 + odds) : 1;
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    return rgm_put_weight_theory(context, model, true, options, result);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_TRY(rgm_check_weight_lengths(context, arguments));
    return rgm_model_beta(context, arguments[0].length, arguments[0].reals, arguments[1].reals,
                          flags, model);
}

const rgm_model_type rgm_beta_type = {
    .name = "beta",
    .summary = "independent edges with odds x_i x_j",
    .example = "beta weights=2,1.5,1,1,0.8,0.6,0.5,0.5,0.4,0.3,0.3,0.2",
    .parameters = {{"weights", RGM_KIND_REALS, "each node's factor x in the odds"},
                   {"in-weights", RGM_KIND_REALS,
                    "if directed, the factors of targets (default: the same)", .optional = true}},
    .flags = RGM_DIRECTED,
    .traits = RGM_TRAIT_PER_NODE | RGM_TRAIT_UNIFORM_GIVEN_DEGREES,
    .construct = construct,
    .draw = rgm_draw_tiles,
    .theory = theory,
};

rgm_status rgm_model_beta(rgm_context *context, uint64_t n, const double *weights,
                          const double *in_weights, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_weight_model_new(context, &rgm_beta_type, probability, n, weights, in_weights,
                                 flags, &made));
    RGM_TRY(rgm_sum_smooth_link(context, made, &made->expected_edges));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
