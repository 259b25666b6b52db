/* Walker's alias method, which draws from a discrete law in constant time. */
#ifndef RGM_RANDOM_ALIAS_H
#define RGM_RANDOM_ALIAS_H

#include "core/memory.h"

typedef struct {
    uint64_t threshold;
    uint32_t outcomes[2]; /* Below the threshold, and from it on. */
} rgm_alias_column;

typedef struct {
    const rgm_alias_column *columns;
    uint64_t count; /* 0 if no weight is positive. */
    double total;   /* Of the weights. */
} rgm_alias;

rgm_status rgm_alias_build(rgm_context *context, rgm_pool *pool, const double *weights,
                           uint64_t count, rgm_alias *made);

/* Takes an integer below `bound` from the top of a random word, and leaves in it what is still
 * random. The bias is the product of the bounds taken from one word, over 2^64. */
RGM_INLINE uint64_t rgm_take_below(uint64_t *word, uint64_t bound)
{
    rgm_wide product = (rgm_wide)*word * bound;
    *word = (uint64_t)product;
    return (uint64_t)(product >> 64);
}

RGM_INLINE uint32_t rgm_alias_draw(const rgm_alias *alias, uint64_t word)
{
    const rgm_alias_column *column = &alias->columns[rgm_take_below(&word, alias->count)];
    return column->outcomes[word >= column->threshold];
}

#endif
