/* The two-mode beta model, also called the Rasch model or the bipartite configuration model (BiCM):
 * node i of the first mode joins node j of the second independently with odds x_i y_j. No other
 * two-mode law with the same expected degrees has as much entropy.
 *
 * It is the directed beta model in which only the first mode sends and only the second receives. */
#include "core/arguments.h"
#include "core/pace.h"
#include "model/kernels/weight_law.h"
#include "model/laws/two_mode.h"

#include <math.h>

enum {
    WEIGHTS,
    SECOND_WEIGHTS,
    ORDER
};

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    const rgm_argument *first = &arguments[WEIGHTS];
    const rgm_argument *second = &arguments[SECOND_WEIGHTS];
    RGM_TRY(rgm_model_two_mode_beta(context, first->length, first->reals, second->length,
                                    second->reals, flags, model));
    return rgm_order_modes(context, arguments[ORDER], first->length, model);
}

const rgm_model_type rgm_two_mode_beta_type = {
    .name = "two-mode-beta",
    .summary = "independent edges between two modes, with odds x_i y_j",
    .example = "two-mode-beta weights=2,1.5,1,0.5,0.3 second-weights=2,1,1,0.8,0.5,0.4,0.2",
    .parameters = {{"weights", RGM_KIND_REALS, "each first-mode node's factor x in the odds"},
                   {"second-weights", RGM_KIND_REALS, "each second-mode node's factor y"},
                   RGM_MODE_ORDER_PARAMETER},
    .traits = RGM_TRAIT_PER_NODE | RGM_TRAIT_UNIFORM_GIVEN_DEGREES,
    .construct = construct,
    .draw = rgm_draw_tiles,
    .theory = rgm_two_mode_beta_theory,
};

static rgm_status copy_weights(rgm_context *context, const char *name, const double *weights,
                               uint64_t count, double *copy)
{
    if (count > 0 && !weights) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s is NULL", name);
    }
    RGM_FOR_POLLED (context, i, count) {
        if (!(weights[i] >= 0 && isfinite(weights[i]))) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "%s[%" PRIu64 "] is %g; it must be finite, and 0 or more", name, i,
                            weights[i]);
        }
        copy[i] = weights[i];
    }
    return RGM_OK;
}

rgm_status rgm_model_two_mode_beta(rgm_context *context, uint64_t n1, const double *weights,
                                   uint64_t n2, const double *second_weights, uint32_t flags,
                                   rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_mode_sizes(context, n1, n2));
    RGM_TRY(rgm_check_graph_flags(context, rgm_two_mode_beta_type.name, flags, 0));
    RGM_POOL(pool);
    double *out = rgm_pool_zeroed(context, &pool, n1 + n2, sizeof *out);
    double *in = rgm_pool_zeroed(context, &pool, n1 + n2, sizeof *in);
    RGM_TRY(pool.status);
    RGM_TRY(copy_weights(context, "weights", weights, n1, out));
    RGM_TRY(copy_weights(context, "second-weights", second_weights, n2, in + n1));
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_beta(context, n1 + n2, out, in, RGM_DIRECTED, &made));
    made->type = &rgm_two_mode_beta_type;
    made->flags = 0;
    made->arguments[WEIGHTS].length = n1;
    made->arguments[SECOND_WEIGHTS].reals += n1;
    made->arguments[SECOND_WEIGHTS].length = n2;
    RGM_TRY(rgm_set_model_modes(context, made, n1));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
