/* The syntax of a formula, which is a small part of R's. It knows nothing of what terms there are,
 * so it also reads an ERGM's constraints, such as `~bd(maxout=6) + edges`. */
#ifndef RGM_TERM_PARSE_H
#define RGM_TERM_PARSE_H

#include "core/memory.h"

typedef enum {
    RGM_NUMBER_ITEM,
    RGM_BOOLEAN_ITEM,
    RGM_TEXT_ITEM /* Quoted or bare. */
} rgm_item_kind;

typedef struct {
    rgm_item_kind kind;
    double number;    /* A boolean is 0 or 1, and text is NaN. */
    const char *text; /* As written, without quotes. NULL for a number that was computed. */
} rgm_item;

/* As in R, every value is a list: c(), a:b and a lone item all give one, and NULL an empty one. */
typedef struct {
    const char *name; /* NULL if it is given by position. */
    rgm_item *items;
    size_t count;
    bool as_is; /* Within I(). */
    size_t start;
} rgm_call_argument;

typedef struct rgm_call {
    const char *name;
    rgm_call_argument *arguments;
    size_t argument_count;
    size_t start; /* Its bytes in the formula. */
    size_t end;
    bool offset;
    struct rgm_call *times; /* The next factor of a product, a:b. */
    struct rgm_call *next;  /* The next term of the sum. */
} rgm_call;

/* Where the product that starts with `call` ends in the formula. */
static inline size_t rgm_product_end(const rgm_call *call)
{
    while (call->times) {
        call = call->times;
    }
    return call->end;
}

/* Gives the first of one or more calls, in `memory`. */
rgm_status rgm_parse_formula(rgm_context *context, const char *text, rgm_pool *memory,
                             rgm_call **calls);

/* Puts, before the context's message, the place of byte `start` in the formula `text` and what
 * stands there, up to `end`. Returns `status`. */
rgm_status rgm_point_at(rgm_context *context, rgm_status status, const char *text, size_t start,
                        size_t end);

#endif
