/* An argument that names another graph or a matrix on the same nodes. */
#ifndef RGM_TERM_PAIR_VALUES_H
#define RGM_TERM_PAIR_VALUES_H

#include "graph/pair_set.h"
#include "term/binding.h"

/* A finite number for each pair of the formula's nodes, in the formula's memory. */
typedef struct {
    const char *label; /* The graph's name, or the file's up to its first full stop. */
    bool directed;     /* As the formula is. */
    uint64_t count;    /* Of the pairs whose number is not 0. */
    rgm_node *ends;
    rgm_pair_set pairs;
    double *of_slot; /* By the slots of `pairs`, with 0 in an empty one. */
    double least;    /* The least of the numbers, or 0 if that is less. */
} rgm_pair_values;

/* The argument `name` is a graph that the context defines, or else a file. An edge's number is the
 * edge attribute that the argument `attribute_name` names, or else its weight, or else 1. */
rgm_status rgm_pair_values_argument(rgm_binding *binding, const char *name,
                                    const char *attribute_name, rgm_pair_values *values);

static inline double rgm_pair_value(const rgm_pair_values *values, rgm_node tail, rgm_node head)
{
    uint64_t *slot = rgm_pair_set_find(&values->pairs, rgm_pair_key(tail, head, values->directed));
    return values->of_slot[slot - values->pairs.slots];
}

#endif
