/* Which node takes each place in a law that tells its nodes apart, such as the first to arrive or
 * the members of the first block. Without an order, node i takes place i. */
#ifndef RGM_MODEL_ORDER_H
#define RGM_MODEL_ORDER_H

#include "model/model.h"

/* The parameter, for a model's list. `meaning` says what the order is of. */
#define RGM_ORDER_PARAMETER(meaning)                                                               \
    {                                                                                              \
        "order", RGM_KIND_INTEGERS, meaning, .optional = true                                      \
    }

/* Gives a model that was just made its parameter `order`, if that is given: every node once.
 * On failure it frees *model and sets it to NULL. */
rgm_status rgm_model_take_order(rgm_context *context, rgm_argument order, rgm_model **model);

/* The node at each place in the sample that `key` stands for, or NULL if node i takes place i. */
rgm_status rgm_sample_order(rgm_context *context, const rgm_model *model, rgm_key key,
                            rgm_pool *pool, const rgm_node **order);

/* Replaces the places at the ends of `edges` by their nodes. A NULL `order` changes nothing. */
rgm_status rgm_apply_order(rgm_context *context, const rgm_node *order, rgm_edge_list *edges);

/* The model's reveal(), with each value moved from its place to its node. */
rgm_status rgm_reveal_in_order(rgm_context *context, const rgm_model *model, rgm_key key,
                               rgm_attributes *attributes);

/* For a reveal(): puts the attribute `block`, unless the nodes of a fitted model have it already.
 * Block r is members[starts[r]] to members[starts[r + 1] - 1]. NULL members are 0, 1, 2, ... */
rgm_status rgm_reveal_blocks(rgm_context *context, const rgm_model *model, const rgm_node *starts,
                             const rgm_node *members, rgm_attributes *attributes);

/* The place of `node` in the model's fixed order. Takes O(n) time. */
rgm_node rgm_place_of(const rgm_model *model, rgm_node node);

#endif
