/* The terms by name. */
#ifndef RGM_TERM_REGISTRY_H
#define RGM_TERM_REGISTRY_H

#include "core/result.h"
#include "term/term.h"

/* Each family is ended by a type whose name is NULL, and the list of them by NULL. */
extern const rgm_term_type *const rgm_term_families[];

/* One of RGM_FOR_DIRECTED, RGM_FOR_UNDIRECTED and RGM_FOR_TWO_MODES. */
uint32_t rgm_kind_of_graph(const rgm_graph *graph);

/* The built-in term of that name, or NULL. `name` may have `_` for `-`. */
const rgm_term_type *rgm_known_term(const char *name);

/* The same, but it refuses a term that does not suit the `kind` of graph, and
 * answers an unknown name with those that do. */
rgm_status rgm_find_term(rgm_context *context, const char *name, uint32_t kind,
                         const rgm_term_type **type);

/* Puts the tables `statistics` and `terms` of rgm_registry(). */
void rgm_list_terms(rgm_result *result);

#endif
