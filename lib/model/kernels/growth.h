/* Linear preferential attachment: the kernel of Barabasi-Albert and Price.
 *
 * The first `seed_nodes` nodes are complete, each pointing at all before it. Every later node then
 * makes `picks` picks among the earlier nodes, with weight `base` plus the picks that they have
 * received. A model that uses this keeps an rgm_growth as its state. */
#ifndef RGM_MODEL_KERNELS_GROWTH_H
#define RGM_MODEL_KERNELS_GROWTH_H

#include "model/model.h"

typedef struct {
    uint64_t seed_nodes;
    uint64_t picks;
    double base;
    bool seed_counts; /* The seed's edges count as picks received. */
    bool distinct;    /* A node's picks differ. */
    bool immediate;   /* A pick changes the weights at once, and not after the node's last. */
} rgm_growth;

/* Gives `model` this law as its state, with its expected edges and blocks. */
rgm_status rgm_growth_prepare(rgm_context *context, rgm_growth law, rgm_model *model);

rgm_status rgm_growth_draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges);

#endif
