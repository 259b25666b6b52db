/* What the two-mode models share. The first mode takes the first places: see order.h. */
#ifndef RGM_MODEL_LAWS_TWO_MODE_H
#define RGM_MODEL_LAWS_TWO_MODE_H

#include "model/order.h"
#include "model/theory.h"

/* The parameters of `two-mode`. A model has those of one of its three laws. */
enum {
    RGM_TWO_MODE_N1,
    RGM_TWO_MODE_N2,
    RGM_TWO_MODE_P,
    RGM_TWO_MODE_M,
    RGM_TWO_MODE_DEGREES,
    RGM_TWO_MODE_SECOND_DEGREES,
    RGM_TWO_MODE_ORDER
};

#define RGM_MODE_ORDER_PARAMETER                                                                   \
    RGM_ORDER_PARAMETER("the first mode's nodes, then the second's (default 0, 1, 2, ...)")

/* Refuses sizes whose sum is more nodes than a graph can have. */
rgm_status rgm_check_mode_sizes(rgm_context *context, uint64_t n1, uint64_t n2);

/* Gives a new model the nodes of which the first n1, in its order, are the first mode. */
rgm_status rgm_set_model_modes(rgm_context *context, rgm_model *model, uint64_t n1);

/* rgm_model_take_order(), after which the modes are set again. */
rgm_status rgm_order_modes(rgm_context *context, rgm_argument order, uint64_t n1,
                           rgm_model **model);

rgm_status rgm_two_mode_theory(rgm_context *context, const rgm_model *model,
                               const rgm_theory_options *options, rgm_result *result);
rgm_status rgm_two_mode_degrees_theory(rgm_context *context, const rgm_model *model,
                                       const rgm_theory_options *options, rgm_result *result);
rgm_status rgm_two_mode_beta_theory(rgm_context *context, const rgm_model *model,
                                    const rgm_theory_options *options, rgm_result *result);

#endif
