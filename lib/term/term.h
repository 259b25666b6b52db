/* What a term is. A term takes arguments, has one or more named values, and computes them for a
 * graph. It may also give their change when one edge is toggled, and can then be part of an ERGM.
 *
 * To add one, write its rgm_term_type in a file of families/, and list that file in registry.c. Its
 * `bind` reads the arguments and names the values through binding.h. Its `measure` shares work with
 * the other terms through survey.h. To use terms, see formula.h. */
#ifndef RGM_TERM_TERM_H
#define RGM_TERM_TERM_H

#include "core/memory.h"
#include "graph/graph.h"

typedef struct rgm_term rgm_term;
typedef struct rgm_binding rgm_binding;
typedef struct rgm_survey rgm_survey;
struct rgm_toggle_graph;

/* Fills the term's `values`, which start as 0, for the survey's graph. It gives NaN for a value
 * that is undefined. It is exact, and makes no use of the random stream, but for the formula's
 * `distance_sources`. */
typedef rgm_status rgm_term_measure(const rgm_term *term, rgm_survey *survey, double *values);

/* Adds to `change` the term's values with the edge from `tail` to `head`, less those without it.
 * `present` says whether the graph has that edge now; the answer is the same either way. The ends
 * differ. They come in either order if the graph is undirected, and are of different modes if it
 * has two. It may run on many threads at once. */
typedef void rgm_term_change(const rgm_term *term, const struct rgm_toggle_graph *graph,
                             rgm_node tail, rgm_node head, bool present, double *change);

/* Makes `fixed`, with its data in `pool`, from a curved term. It has two values: the geometrically
 * weighted sum under `decay`, and the derivative of that by the decay. */
typedef rgm_status rgm_term_at_decay(rgm_context *context, const rgm_term *term, double decay,
                                     rgm_pool *pool, rgm_term *fixed);

/* Which other edges the change at one edge depends on. */
typedef enum {
    RGM_ON_ANY_EDGE,
    RGM_ON_REVERSE_ARC, /* As for `mutual`: a model of such terms still factors by pair. */
    RGM_ON_NO_EDGE      /* The term is dyad-independent, and its `change` accepts a NULL graph. */
} rgm_dependence;

/* A term that is bound to a set of nodes. It does not change afterwards. */
struct rgm_term {
    const struct rgm_term_type *type;
    const char *text; /* As written, for messages. */
    size_t first;     /* The place of its first value among the formula's. */
    size_t count;     /* Of its values. */
    bool offset; /* Written as offset(...): an ERGM's fit does not estimate its coefficients. */

    /* The rest is set by the type's `bind`, and starts as 0 unless it says otherwise. */
    const void *data;
    /* If NULL, the values are the sum of the changes as the edges are added to the empty graph. */
    rgm_term_measure *measure;
    rgm_term_change *change; /* NULL if it has no change statistic. */
    rgm_dependence dependence;
    /* Its change is 0 unless the ends have a neighbour in common, in some direction, as for
     * `triangle`. An ERGM then proposes such pairs, and need not evaluate the term at others. */
    bool closes_triangles;

    /* Unless the term depends on any edge, its change is a function of the modes and the classes of
     * the two ends (and of the reverse arc), so that dyads can be counted by class. NULL puts all
     * nodes in one class. A continuous covariate has a class for each distinct value. */
    const uint32_t *node_class;
    uint64_t class_count; /* Starts as 1. */
    /* As for `edgecov`: at each of these pairs the change may be anything, and at others 0. Their
     * ends are side by side. An undirected pair is listed once. */
    const rgm_node *special_pairs;
    uint64_t special_pair_count;

    /* No graph takes any of the values outside these. They start as 0 and infinity. */
    double least;
    double most;

    /* A curved term has two coefficients, named `curve` and `curve`.decay. For any other term
     * `curve` is NULL. A curved term's values count the nodes or pairs with 1, 2, ... edges or
     * partners, as far as the argument `cutoff`. An ERGM uses `at_decay` instead, which has no
     * cutoff. */
    const char *curve;
    rgm_term_at_decay *at_decay;
    double decay; /* Of a geometrically weighted term. If it is curved, a value to start from. */

    const char *note;    /* A sentence that a reader of its values needs, or NULL. */
    const char *nearest; /* For messages: see rgm_term_type, whose value it starts as. */
    /* The default null of a test of this term, or NULL for the one that keeps the degrees. */
    const char *usual_null;
};

/* The graphs that a term suits. */
enum {
    RGM_FOR_DIRECTED = 1,
    RGM_FOR_UNDIRECTED = 2, /* With one mode. */
    RGM_FOR_TWO_MODES = 4,  /* Undirected. A directed two-mode graph is RGM_FOR_DIRECTED. */
    RGM_FOR_ONE_MODE = RGM_FOR_DIRECTED | RGM_FOR_UNDIRECTED,
    RGM_FOR_NO_DIRECTION = RGM_FOR_UNDIRECTED | RGM_FOR_TWO_MODES,
    RGM_FOR_ALL = RGM_FOR_ONE_MODE | RGM_FOR_TWO_MODES
};

typedef struct rgm_term_type {
    const char *name;
    /* The arguments' names in order, as in "attr, diff; levels", or "". Those after a semicolon
     * must be given by name, since statnet has other arguments at their positions. NULL makes
     * `name` an alias of the type before it in the list, and the other fields are then not
     * needed. */
    const char *arguments;
    const char *summary; /* NULL leaves it out of lists. */
    uint32_t suits;
    rgm_status (*bind)(rgm_binding *binding, rgm_term *term);
    uint32_t variant; /* Tells the members of a family apart. */
    /* What to write instead on a graph that it does not suit, or NULL. */
    const char *instead;
    /* For a term with no change statistic, the nearest that has one, or NULL. */
    const char *nearest;
    bool is_default; /* A test measures it when it is given no formula. */
} rgm_term_type;

/* The weight of a count of k under `decay`: e^decay (1 - (1 - e^-decay)^k), and 0 for k = 0. */
static inline double rgm_geometric_weight(double decay, uint64_t k)
{
    if (k == 0) {
        return 0;
    }
    double rest = exp(-decay);
    if (rest >= 1) {
        return (1 - pow(1 - rest, (double)k)) / rest;
    }
    /* This form keeps its digits when the decay is large, and the weight is nearly k. */
    return rest > 0 ? -expm1((double)k * log1p(-rest)) / rest : (double)k;
}

/* The derivative of that weight by the decay. */
static inline double rgm_geometric_slope(double decay, uint64_t k)
{
    if (k < 2) {
        return 0;
    }
    return rgm_geometric_weight(decay, k) - (double)k * pow(-expm1(-decay), (double)(k - 1));
}

#endif
