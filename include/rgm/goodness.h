/** @file
 * Goodness of fit: do a model's graphs look like the observed one? The method is that of Hunter,
 * Goodreau and Handcock 2008, J. Am. Stat. Assoc. 103, 248, and serves any model.
 */
#ifndef RGM_GOODNESS_H
#define RGM_GOODNESS_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The options of rgm_goodness(). Zero means the default in every field, and NULL means all
 * defaults. */
typedef struct rgm_goodness_options {
    size_t size;    /**< `sizeof(rgm_goodness_options)`. */
    uint64_t flags; /**< None is defined, so it must be 0. */
    /** A formula, in which some bare names stand for a whole distribution: `degree`, `idegree`,
     * `odegree`, `b1degree`, `b2degree`, `esp`, `dsp`, `b1dsp`, `b2dsp` and `distance`. `model`
     * stands for an ERGM's own terms, or for `edges`. The default is the degrees, the shared
     * partners, the distances and `model`. */
    const char *statistics;
    uint64_t samples; /**< Graphs to draw. The default is 100. */
    /** Its edges are the pairs that were not observed, and its nodes are matched by name. They
     * count as having no edge, in the graph and in the model's graphs alike. The default is those
     * that an ERGM was fitted with. */
    const rgm_graph *missing;
} rgm_goodness_options;

/** Draws graphs from @p model as it stands, and finds where each statistic of @p graph falls among
 * theirs. The model must have the graph's nodes, direction and modes.
 *
 * The table `goodness` has a row for each value of a distribution, as far as any graph reaches, and
 * for each other statistic:
 * - `statistic`, and `value`: the degree, the number of partners or the distance. It is infinite
 *   for the pairs that no path joins, and NaN for a statistic that is not a distribution;
 * - `observed`, and the samples' `mean`;
 * - `low` and `high`, their 2.5% and 97.5% quantiles;
 * - `p`, which is two-sided: twice the lesser tail, with the graph itself and ties in it;
 * - `sd`, `lower_quartile`, `median` and `upper_quartile`.
 *
 * The named values are the graph's size, `model`, `samples`, and `outside`: the number of rows
 * whose observed value is not from `low` to `high`. The samples run in parallel, and the result
 * does not depend on the threads. */
RGM_API rgm_status rgm_goodness(rgm_context *context, const rgm_graph *graph,
                                const rgm_model *model, const rgm_goodness_options *options,
                                rgm_result **result);

RGM_END_DECLARATIONS

#endif
