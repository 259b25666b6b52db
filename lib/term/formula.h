/* A formula: terms joined by + or a comma, and written as in statnet. It is bound once to a graph's
 * nodes and direction. It then measures any graph on those nodes, from any number of threads, with
 * the attributes that the nodes had when it was bound. */
#ifndef RGM_TERM_FORMULA_H
#define RGM_TERM_FORMULA_H

#include "core/memory.h"
#include "core/result.h"
#include "term/term.h"

typedef struct rgm_formula {
    rgm_term *terms;
    size_t term_count;
    const char **names; /* Of all the terms' values, in order. They are distinct. */
    size_t count;

    uint64_t n;
    bool directed;
    const rgm_nodes *nodes; /* A share of the graph's. */
    const uint8_t *modes;   /* Of an undirected two-mode graph, and otherwise NULL. */
    /* If not 0, distances are estimated from this many random sources, on the stream of the context
     * that measures. Whoever bound the formula may set it. */
    uint64_t distance_sources;
    rgm_pool memory;
} rgm_formula;

void rgm_formula_free(rgm_formula *formula);
RGM_DEFINE_OWNED(rgm_formula)

enum {
    /* Refuses a term with no change statistic. Keeps a term that is written twice, which is
     * otherwise measured once. */
    RGM_FORMULA_OF_ERGM = 1
};

/* A NULL `text` gives the default statistics that suit the graph. The formula does not keep `text`
 * or `graph`. Only a term that chooses its default from the edges, as rich-club does, reads
 * them. */
rgm_status rgm_formula_bind(rgm_context *context, const char *text, const rgm_graph *graph,
                            uint32_t flags, rgm_formula **formula);

/* Fills formula->count `values` for a graph with the formula's number of nodes and direction. */
rgm_status rgm_formula_measure(rgm_context *context, const rgm_formula *formula,
                               const rgm_graph *graph, double *values);

/* Adds the notes that a reader of its values needs, such as which pairs a distance is over. */
void rgm_put_formula_notes(rgm_result *result, const rgm_formula *formula);

#endif
