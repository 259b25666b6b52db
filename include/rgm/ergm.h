/** @file
 * Exponential random graph models (ERGMs). rgm_fit() fits one, under the name `ergm`.
 *
 * A simple graph that meets the constraints has a probability in proportion to
 * exp(coefficients . statistics), where a formula names the statistics as in statnet.
 * @code
 * rgm_model_ergm(context, "edges + nodematch(Grade) + gwesp(0.25, fixed=TRUE)",
 *                (const double[]){-6.2, 2, 1.4}, 3, school, NULL, &model);
 * rgm_model_sample(context, model, &graph);
 * @endcode
 */
#ifndef RGM_ERGM_H
#define RGM_ERGM_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The bits of rgm_ergm_options::flags. */
enum rgm_ergm_flag {
    /** The chains start from the graph's edges, and the model's spec holds them. Otherwise they
     * start from no edges, unless a constraint needs the graph. */
    RGM_ERGM_FROM_GRAPH = 1
};

/** The options of rgm_model_ergm(). Zero means the default in every field, and NULL all defaults.
 */
typedef struct rgm_ergm_options {
    size_t size;    /**< `sizeof(rgm_ergm_options)`. */
    uint64_t flags; /**< ::rgm_ergm_flag bits. */
    /** What every sample shares with the graph: any of `edges`, `degrees`, `odegrees`, `idegrees`,
     * `b1degrees`, `b2degrees` and `bd(minout=, maxout=, minin=, maxin=)`, joined by `+`. */
    const char *constraints;
    uint64_t burn_in; /**< The sweeps of each pilot chain. By default, until they settle. */
    uint64_t spacing; /**< The sweeps of each sample. By default, two autocorrelation times or
                         more. */
} rgm_ergm_options;

/** The ERGM of @p formula on the nodes of @p graph, in its direction. There are @p count
 * @p coefficients: one for each statistic, and for a curved term its own and its decay. An infinite
 * one forbids or forces ties.
 *
 * A model with no constraint whose terms are dyad-independent, `mutual` or `asymmetric` is sampled
 * exactly. For any other this call runs pilot chains, which takes as long as some dozens of
 * samples, and a sample is a further run from where one of them ended. rgm_model_sample_report()
 * then has `burn_in`, `spacing`, `autocorrelation_time` (all in sweeps), the pilot's
 * `effective_sample_size`, `acceptance_rate` and `mixed`. If the chains did not mix and no spacing
 * was given, rgm_model_sample() refuses with ::RGM_ERROR_DATA. So does this call if they run away
 * to a dense graph. */
RGM_API rgm_status rgm_model_ergm(rgm_context *context, const char *formula,
                                  const double *coefficients, uint64_t count,
                                  const rgm_graph *graph, const rgm_ergm_options *options,
                                  rgm_model **model);

RGM_END_DECLARATIONS

#endif
