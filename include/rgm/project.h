/** @file
 * The projection of a two-mode graph: which pairs of one mode share more or fewer neighbours than
 * the degrees explain.
 */
#ifndef RGM_PROJECT_H
#define RGM_PROJECT_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The bits of rgm_project_options::flags. */
enum rgm_project_flag {
    /** The null is uniform over the graphs with both modes' degrees, and is simulated. Otherwise it
     * is the two-mode beta model, which has them on average, and the p-values are exact. */
    RGM_PROJECT_SIMULATE = 1
};

/** The options of rgm_project(). Zero means the default in every field. */
typedef struct rgm_project_options {
    size_t size;    /**< `sizeof(rgm_project_options)`. */
    uint64_t flags; /**< ::rgm_project_flag bits. */
    uint64_t mode;  /**< Whose pairs are tested: 1, the default, or 2. */
    /** Graphs to simulate, which implies ::RGM_PROJECT_SIMULATE. The default is enough for one pair
     * alone to be significant, as far as about a minute's work allows. */
    uint64_t samples;
    double level; /**< The false discovery rate that is significant. The default is 0.05. */
} rgm_project_options;

/** Tests every pair of nodes of one mode, in the simple graph under @p graph. Weights are ignored.
 *
 * The result has the values `mode`, `null`, `samples`, `level`, `pairs_tested`, `significant_over`
 * and `significant_under`. Its table `pairs` has `source` and `target` (names or ids), `shared`,
 * `expected`, the one-sided `p_over` and `p_under`, and `q`: the two-sided p-value, adjusted for
 * all the pairs by Benjamini and Hochberg. Beyond a million pairs it lists only the significant
 * ones.
 *
 * @p backbone may be NULL. Otherwise it receives a graph on the nodes of that mode, with an edge
 * for each significant pair. Its weight is `shared`, and it has the attributes `expected`, `q` and
 * `sign`, which is 1 for more than expected and -1 for fewer.
 *
 * Time follows the pairs plus the paths of two edges, once by formula and for each sample by
 * simulation. A mode of more than 65,536 nodes is refused. */
RGM_API rgm_status rgm_project(rgm_context *context, const rgm_graph *graph,
                               const rgm_project_options *options, rgm_result **result,
                               rgm_graph **backbone);

RGM_END_DECLARATIONS

#endif
