/* An ERGM without its coefficients: the nodes, the terms and the constraints.
 *
 * The law is P(y) proportional to exp(coefficients . statistics(y)) on the simple graphs that meet
 * the constraints. There is one statistic for each coefficient. A curved term has two of each: its
 * weighted sum, and for its decay the derivative of that sum, which has no part in the law. */
#ifndef RGM_ERGM_SPACE_H
#define RGM_ERGM_SPACE_H

#include "ergm/constraints.h"
#include "ergm/pair_list.h"
#include "graph/edge_list.h"
#include "term/formula.h"

#include <string.h>

/* One nonzero entry of a vector of statistics. */
typedef struct {
    double value;
    uint64_t index;
} rgm_part;

/* Nodes in sets, each within one mode. The first mode's sets come first. */
typedef struct {
    uint64_t count;
    uint32_t *of_node;
    uint64_t *starts; /* Where each set starts in `members`, and then n. */
    rgm_node *members;
} rgm_node_sets;

typedef struct {
    const char *name;
    const rgm_term *term; /* The formula's. */
    size_t value;         /* Its place among the formula's values, unless the term is curved. */
    bool is_decay;
} rgm_coefficient;

typedef struct {
    rgm_formula *formula;
    rgm_constraints constraints;
    uint64_t n;
    bool directed;
    const uint8_t *modes;
    double pairs; /* That may have a tie. They are ordered if the graph is directed. */

    size_t count; /* Of the coefficients. */
    rgm_coefficient *coefficients;
    rgm_term *terms; /* The formula's, with `first` and `count` in coefficients. */
    size_t term_count;
    rgm_dependence dependence; /* The widest of the terms'. */
    bool reads_reverse;        /* Whether some term depends on the reverse arc alone. */
    bool closes_triangles;     /* Whether some term does. */

    /* Nodes of one class are alike to every term that is not RGM_ON_ANY_EDGE, except at the special
     * pairs. A cell is a pair of classes. */
    rgm_node_sets classes;
    rgm_pair_list special;

    /* The classes if there are few enough for tables by cell, and otherwise coarser sets. */
    rgm_node_sets groups;
    /* NULL unless the groups are the classes. For each ordered cell, `width` parts of the change in
     * the dyad-independent statistics, padded with zeros at the index `count`. */
    const rgm_part *cell_parts;
    size_t width;

    rgm_pool memory;
} rgm_ergm_space;

void rgm_ergm_space_free(rgm_ergm_space *space);
RGM_DEFINE_OWNED(rgm_ergm_space)

/* Uses the nodes and the direction of `graph`, and does not keep it. `constraints` may be NULL. */
rgm_status rgm_ergm_space_new(rgm_context *context, const char *formula, const char *constraints,
                              const rgm_graph *graph, rgm_ergm_space **space);

/* classes.c. Sets the classes and the groups. */
rgm_status rgm_sort_into_classes(rgm_context *context, rgm_ergm_space *space);

/* Refuses NaN, and a decay that is negative or infinite. */
rgm_status rgm_check_coefficients(rgm_context *context, const rgm_ergm_space *space,
                                  const double *coefficients);

/* The space's terms in `pool`, with the curved ones fixed at the decays among `coefficients`. */
rgm_status rgm_ergm_fix_terms(rgm_context *context, const rgm_ergm_space *space,
                              const double *coefficients, rgm_pool *pool, rgm_term **terms);

/* The edges of the simple graph under `graph`. In a two-mode graph, tails are in the first mode. */
rgm_status rgm_ergm_ties(rgm_context *context, const rgm_ergm_space *space, const rgm_graph *graph,
                         rgm_edge_list *ties);

/* Adds to `change` that of the dyad-independent terms. With `by_class`, the pair stands for its
 * cell, and counts as not special. */
void rgm_add_independent(const rgm_ergm_space *space, rgm_node tail, rgm_node head, bool by_class,
                         double *change);

/* Adds that of the terms that depend on the reverse arc alone, with that arc absent or present.
 * `empty` has no ties, and is left so. */
rgm_status rgm_add_reciprocal(rgm_context *context, const rgm_ergm_space *space,
                              rgm_toggle_graph *empty, rgm_node tail, rgm_node head, bool reversed,
                              double *change);

/* coefficients . change, where 0 times infinity is 0, and a tie that is both forbidden and forced
 * is forbidden. It clears `change`. */
double rgm_take_log_odds(size_t count, const double *coefficients, double *change);

static inline bool rgm_may_tie(const rgm_ergm_space *space, rgm_node tail, rgm_node head)
{
    return tail != head && !(space->modes && space->modes[tail] == space->modes[head]);
}

/* An undirected pair is forwards in one order only: from the first mode, or from the lesser. */
static inline bool rgm_is_forwards(const rgm_ergm_space *space, rgm_node tail, rgm_node head)
{
    return space->directed || (space->modes ? !space->modes[tail] : tail < head);
}

/* A node's neighbours in either direction. One that is both counts twice. */
RGM_INLINE uint32_t rgm_whole_degree(const rgm_toggle_graph *graph, bool directed, rgm_node node)
{
    return rgm_toggle_degree(graph, RGM_SIDE_OUT, node) +
           (directed ? rgm_toggle_degree(graph, RGM_SIDE_IN, node) : 0);
}

static inline uint64_t rgm_set_size(const rgm_node_sets *sets, uint64_t set)
{
    return sets->starts[set + 1] - sets->starts[set];
}

/* Two nodes, of sets a and b, that differ if they can. */
static inline void rgm_cell_example(const rgm_node_sets *sets, uint64_t a, uint64_t b,
                                    rgm_node *tail, rgm_node *head)
{
    *tail = sets->members[sets->starts[a]];
    *head = sets->members[sets->starts[b + 1] - 1];
}

/* The unordered pairs between sets a and b that may have a tie. */
static inline uint64_t rgm_cell_size(const rgm_ergm_space *space, const rgm_node_sets *sets,
                                     uint64_t a, uint64_t b)
{
    rgm_node tail;
    rgm_node head;
    rgm_cell_example(sets, a, b, &tail, &head);
    if (!rgm_may_tie(space, tail, head)) {
        return 0;
    }
    return a == b ? rgm_pair_count(rgm_set_size(sets, a), 0)
                  : rgm_set_size(sets, a) * rgm_set_size(sets, b);
}

#endif
