/** @file
 * Terms and formulas: one language for statistics, null tests, sweeps, ERGMs and goodness of fit.
 *
 * A term takes arguments, and has one or more named values. A formula joins terms with `+` or a
 * comma, and is written as in R's statnet: `edges + nodematch("Grade", diff=TRUE) + degree(1:3)`.
 * The manual's page on terms lists them, as does the table `terms` of rgm_registry().
 *
 * `edgecov(FILE)` reads a file, so a formula can read any file that the process can.
 */
#ifndef RGM_TERMS_H
#define RGM_TERMS_H

#include <rgm/base.h>
#include <rgm/null.h>

RGM_BEGIN_DECLARATIONS

/** Computes the terms of @p formula for the simple graph under @p graph, exactly. The result has
 * the values `nodes`, `edges`, `directed`, `loops_dropped` and `repeats_merged`, and the table
 * `statistics`: `name` and `value`, which is NaN where it is undefined. A NULL @p formula gives the
 * default statistics of rgm_test_statistics(). */
RGM_API rgm_status rgm_stats_formula(rgm_context *context, const rgm_graph *graph,
                                     const char *formula, rgm_result **result);

/** Lets the formulas that are given to @p context write @p name for @p graph, as in
 * `edgecov(name)`, in place of a file's name. The context keeps the graph, so the caller may free
 * it. Its nodes are matched to those of the formula by name if it has names, and else by position.
 * This replaces any definition of @p name. */
RGM_API rgm_status rgm_define_graph(rgm_context *context, const char *name, const rgm_graph *graph);

/** A simple graph, as a change statistic sees it: without the edge that is being toggled. */
typedef struct rgm_view rgm_view;

/** Whether there is an edge from @p tail to @p head. 0 for a node that is not in the graph. */
RGM_API uint32_t rgm_view_has_edge(const rgm_view *view, rgm_node tail, rgm_node head);

/** The degree of @p node in the @p direction ::RGM_IN, or else its out-degree. An undirected graph
 * ignores the direction. 0 for a node that is not in the graph. */
RGM_API uint64_t rgm_view_degree(const rgm_view *view, uint32_t direction, rgm_node node);

/** Neighbour number @p index of @p node, in no order. It is @p node itself unless @p index is below
 * rgm_view_degree(). */
RGM_API rgm_node rgm_view_neighbor(const rgm_view *view, uint32_t direction, rgm_node node,
                                   uint64_t index);

/** Fills @p change, which starts as zeros, with how much each of a term's values rises when the
 * edge from @p tail to @p head is added to @p view. If the graph is undirected, the ends come in
 * either order. The changes must be finite, and those of one function of the graph. */
typedef void (*rgm_change_callback)(void *user, const rgm_view *view, rgm_node tail, rgm_node head,
                                    double *change);

/** The bits of rgm_term_definition::flags. */
enum rgm_term_flag {
    /** The change does not depend on the other edges, so it gets a NULL view. An ERGM of such terms
     * is fitted and sampled exactly. */
    RGM_TERM_DYAD_INDEPENDENT = 1
};

/** A term of the caller's own. It needs `measure`, `change` or both, and they may run on several
 * threads at once. They and `user` must outlive any model whose formula has the term. */
typedef struct rgm_term_definition {
    size_t size;    /**< `sizeof(rgm_term_definition)`. */
    uint64_t flags; /**< ::rgm_term_flag bits. */
    /** The number of its values. The default is 1. With `change`, the most is 256. */
    uint64_t count;
    /** A name for each value. The default is the term's own, with `.1`, `.2` and so on if there
     * are several. */
    const char *const *names;
    /** Computes the values for a whole graph. Without it they are 0 for a graph with no edges, and
     * the sum of the changes for another. */
    rgm_statistic_callback measure;
    rgm_change_callback change; /**< An ERGM needs this. */
    void *user;                 /**< Passed to both. */
} rgm_term_definition;

/** Adds a term with no arguments to the formulas that are given to @p context. @p name is a letter
 * and then letters, digits, `.` or `_`, and is not that of one of the library's terms. This
 * replaces any definition of it. */
RGM_API rgm_status rgm_define_term(rgm_context *context, const char *name,
                                   const rgm_term_definition *definition);

/** Forgets the graph or term of that @p name, if there is one. */
RGM_API void rgm_undefine(rgm_context *context, const char *name);

RGM_END_DECLARATIONS

#endif
