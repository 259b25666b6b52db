/* The graphs and terms that a caller has named on a context, for its formulas. */
#ifndef RGM_TERM_DEFINITIONS_H
#define RGM_TERM_DEFINITIONS_H

#include "term/binding.h"

#include <rgm/terms.h>

typedef struct rgm_definition {
    const char *name;
    rgm_graph *graph; /* NULL for a term. */
    rgm_term_definition term;
    rgm_pool memory;
    struct rgm_definition *next;
} rgm_definition;

/* The definition of that name, or NULL. A task's context has those of the context that started
 * it. */
const rgm_definition *rgm_find_definition(const rgm_context *context, const char *name);

/* Binds binding->term to a copy of a term's definition. */
rgm_status rgm_bind_own_term(rgm_binding *binding, const rgm_definition *definition);

enum {
    RGM_MOST_OWN_CHANGES = 256 /* They are on the stack, since a change may not allocate. */
};

#endif
