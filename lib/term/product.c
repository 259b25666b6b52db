#include "term/product.h"

#include "core/pace.h"
#include "graph/levels.h"

enum {
    /* A change may not allocate, so the factors' changes are on the stack. */
    MOST_FACTOR_VALUES = 256,
    MOST_FACTORS = 4
};

typedef struct {
    rgm_term factors[2];
    unsigned depth;
} product;

static void change_product(const rgm_term *term, const struct rgm_toggle_graph *graph,
                           rgm_node tail, rgm_node head, bool present, double *change)
{
    const rgm_term *factors = ((const product *)term->data)->factors;
    double changes[2][MOST_FACTOR_VALUES];
    for (int i = 0; i < 2; i++) {
        memset(changes[i], 0, factors[i].count * sizeof(double));
        factors[i].change(&factors[i], graph, tail, head, present, changes[i]);
    }
    for (size_t j = 0; j < factors[1].count; j++) {
        for (size_t i = 0; i < factors[0].count; i++) {
            *change++ += changes[0][i] * changes[1][j];
        }
    }
}

/* Two nodes are in one class of the product if they share a class in both factors. */
static rgm_status cross_classes(rgm_binding *binding, const rgm_term *a, const rgm_term *b)
{
    rgm_context *context = binding->context;
    uint64_t n = binding->graph->n;
    uint32_t *classes = rgm_term_memory(binding, n, sizeof *classes);
    RGM_TRY(binding->status);
    RGM_POOL(scratch);
    uint64_t *keys = rgm_pool_array(context, &scratch, n, sizeof *keys);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, node, n) {
        uint64_t high = a->node_class ? a->node_class[node] : 0;
        keys[node] = high << 32 | (b->node_class ? b->node_class[node] : 0);
    }
    uint64_t distinct;
    RGM_TRY(rgm_rank_keys(context, keys, n, &distinct));
    RGM_FOR_POLLED (context, node, n) {
        classes[node] = (uint32_t)keys[node];
    }
    binding->term->node_class = classes;
    binding->term->class_count = rgm_max(distinct, 1);
    return RGM_OK;
}

rgm_status rgm_multiply_terms(rgm_binding *first, const rgm_binding *second)
{
    rgm_term *term = first->term;
    product *self = rgm_term_memory(first, 1, sizeof *self);
    RGM_TRY(first->status);
    *self = (product){{*term, *second->term}, 2};
    const rgm_term *a = &self->factors[0];
    const rgm_term *b = &self->factors[1];
    if (a->dependence != RGM_ON_NO_EDGE || b->dependence != RGM_ON_NO_EDGE) {
        return rgm_refuse(first, "a:b multiplies only dyad-independent terms, such as nodematch");
    }
    if (a->change == change_product) {
        self->depth = ((const product *)a->data)->depth + 1;
    }
    if (rgm_max(a->count, b->count) > MOST_FACTOR_VALUES || self->depth > MOST_FACTORS) {
        return rgm_refuse(first, "a product may have %d factors of %d values at most", MOST_FACTORS,
                          MOST_FACTOR_VALUES);
    }
    /* A term with special pairs has no change at the others, so either list covers the product. */
    const rgm_term *special = a->special_pairs ? a : b;
    *term = (rgm_term){.type = a->type,
                       .data = self,
                       .change = change_product,
                       .dependence = RGM_ON_NO_EDGE,
                       .special_pairs = special->special_pairs,
                       .special_pair_count = special->special_pair_count,
                       .least = a->least >= 0 && b->least >= 0 ? 0 : -INFINITY,
                       .most = INFINITY};
    RGM_NAMES(names);
    names = first->names;
    first->names = (rgm_names){0};
    for (size_t j = 0; j < b->count; j++) {
        for (size_t i = 0; i < a->count; i++) {
            rgm_name_value(first, "%s:%s", rgm_names_text(&names, i),
                           rgm_names_text(&second->names, j));
        }
    }
    return cross_classes(first, a, b);
}
