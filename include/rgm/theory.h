/** @file
 * A model's closed forms.
 */
#ifndef RGM_THEORY_H
#define RGM_THEORY_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Marks the fields of ::rgm_theory_options that are set. */
enum rgm_theory_flag {
    RGM_THEORY_PAIR = 1, /**< `source` and `target`. */
    RGM_THEORY_EDGES = 2 /**< `edges`. */
};

/** The options of rgm_model_theory(). Zero means the default in every field. */
typedef struct rgm_theory_options {
    size_t size;            /**< `sizeof(rgm_theory_options)`. */
    uint64_t flags;         /**< ::rgm_theory_flag bits. */
    rgm_node source;        /**< One of two nodes whose `edge_probability` is wanted. */
    rgm_node target;        /**< The other. */
    uint64_t edges;         /**< A count whose `probability_edges` is wanted. */
    const rgm_graph *graph; /**< A graph whose `probability_graph` is wanted. */
    /** The most rows in the table of a law, 40 by default. Given degrees are listed in full. */
    uint64_t rows;
} rgm_theory_options;

/** Gives what is known of @p model in closed form.
 *
 * Table `figures` has `name`, `value` and `kind`, which is "exact" or "asymptotic". A figure that
 * is named after a statistic is that statistic's expected value, except that `edges` and
 * `mean_degree` (`mean_out_degree`, if directed) count loops and repeats. An asymptotic figure is
 * right to within a quarter; where its formula would not be, it is NaN and a note says why. A
 * probability that may underflow comes with its natural logarithm, as `log_` and its name. Tables
 * `degrees` (out-degrees, if directed) and `in_degrees` have `degree`, `probability` and `kind`.
 *
 * Asking for a figure that the model lacks gives ::RGM_ERROR_DATA. */
RGM_API rgm_status rgm_model_theory(rgm_context *context, const rgm_model *model,
                                    const rgm_theory_options *options, rgm_result **result);

RGM_END_DECLARATIONS

#endif
