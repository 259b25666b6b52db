/** @file
 * Fits a model to a graph: estimates, intervals, and the fitted model.
 *
 * A fit is of the simple graph under the given one. Its result has these named values:
 * - `model`, and `method`, which starts with "maximum likelihood" only if it is that;
 * - `nodes`, `edges`, `directed`, `loops_dropped`, `repeats_merged`;
 * - `level`, of the intervals;
 * - `log_likelihood`, at the estimate, or NaN if it cannot be computed; `sample_space`, which names
 *   what it is the likelihood of (`labelled graph`, `history`, ...); and `free_parameters`.
 *   Likelihoods compare only within one sample space;
 * - `spec`, of the fitted model with long vectors cut short, or undefined if none was made.
 *
 * The table `parameters` has `name`, `estimate`, `low`, `high` and `state`. An integer parameter
 * has no interval. `state` is `interior`, `boundary`, `no maximum` or `undetermined`; in the last
 * two the estimate is NaN. The notes explain each state but the first, and say what was left out.
 * The manual's page on fitting lists what each estimator adds.
 */
#ifndef RGM_FIT_H
#define RGM_FIT_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The bits of rgm_fit_options::flags. */
enum rgm_fit_flag {
    /** The nodes' numbers are their order around the ring, or their order of arrival. */
    RGM_FIT_ORDERED = 1,
    /** Leaves out the intervals that are costly, and simulates only enough for the estimate. */
    RGM_FIT_QUICK = 2,
    /** With `times`; has no effect. An edge between nodes of one time always counts in the degrees
     * that later nodes see. */
    RGM_FIT_COUNT_TIES = 4,
    /** For `ergm`: the maximum pseudo-likelihood estimate, which needs no simulation. Its standard
     * errors are wrong unless pairs are independent. */
    RGM_FIT_PSEUDO = 8,
    /** For `ergm`: adds the table `probabilities`, with each pair's chance of a tie given the rest
     * of the graph. */
    RGM_FIT_PROBABILITIES = 16,
    /** For `ergm`: adds the table `trace`, with the statistics along the last chains. */
    RGM_FIT_TRACE = 32,
    /** For a block model with no partition: finds that of the shortest flat description, even where
     * the flat prior cannot resolve the blocks. */
    RGM_FIT_FLAT = 64,
    /** The same, for that of the shortest nested description, which often has more blocks. */
    RGM_FIT_NESTED = 128,
    /** For a block model with no partition: adds the probability of each node's block, from four
     * Markov chains of `samples` sweeps. */
    RGM_FIT_CERTAINTY = 256
};

/** The options of rgm_fit(). Zero means the default in every field, and NULL means all defaults.
 * An order, times, a partition or further graphs are refused by a model that cannot use them. */
typedef struct rgm_fit_options {
    size_t size;    /**< `sizeof(rgm_fit_options)`. */
    uint64_t flags; /**< ::rgm_fit_flag bits. */
    double level;   /**< Of the intervals: at least 0.5 and below 1. The default is 0.95. */
    /** In a fit by simulation, the graphs drawn at each trial value: from 8 to 1,000,000. The
     * default is 100, and falls to 16 as the graph grows. */
    uint64_t samples;
    const double *times;            /**< Each node's time of arrival: finite, with ties allowed. */
    uint64_t time_count;            /**< The length of `times`, which must be n. */
    const uint64_t *partition;      /**< Each node's block, as any numbers. */
    uint64_t partition_count;       /**< The length of `partition`, which must be n. */
    const rgm_graph *const *pooled; /**< For `gnp`, `ergm`: more graphs with the same parameters. */
    uint64_t pooled_count;          /**< The length of `pooled`. */
    /** For `ergm`: its terms, such as `edges + gwesp(0.25, fixed=TRUE)`. */
    const char *formula;
    /** For `ergm`: what every graph shares with this one. Any of `edges`, `degrees`, `odegrees`,
     * `idegrees` and `bd(minout=, maxout=, minin=, maxin=)`, joined by `+`. */
    const char *constraints;
    const double *offsets; /**< For `ergm`: the coefficients of the `offset()` terms, in order. */
    uint64_t offset_count; /**< The length of `offsets`. */
    /** For `ergm`: a graph whose edges are the pairs that were not observed in the first graph.
     * Its nodes are matched by name, or else by id. */
    const rgm_graph *missing;
    const char *times_by;     /**< In place of `times`, the name of a numeric node attribute. */
    const char *partition_by; /**< In place of `partition`, the name of a node attribute. */
} rgm_fit_options;

/** Fits the model called @p name to @p graph. The table `estimators` of rgm_registry() lists the
 * names. @p fitted may be NULL. Otherwise it receives the fitted model, or NULL if the estimates
 * name none, as when the likelihood has no maximum: the call then succeeds, and a note says why.
 * The fitted model's samples are on the graph's own nodes, with their names, modes and attributes.
 *
 * Fails with ::RGM_ERROR_ARGUMENT if the model does not apply to this kind of graph or these
 * options, and with ::RGM_ERROR_DATA if no parameters come near the graph. Takes about
 * O(n + edges) time. `geometric`, and `watts-strogatz`, `newman-watts` and `price` without an order
 * or times, draw up to some hundreds of graphs of the same size from the context's random stream.
 * They add the values `simulated_graphs` and, unless the fit is quick, `fits`. If that is false,
 * the model could not have made the graph, the interval is NaN, and a note says why.
 *
 * `block` and `degree-block` find their partition unless it is given, with up to 2,048 blocks, and
 * draw from the random stream to do so. They add `block_count`, `description_length` and
 * `nested_description_length` (in nats; the second is NaN in a quick fit), and the table
 * `partition`, with each `node` and its `block`. The fitted `degree-block` model takes a solver of
 * its own, so it is made, and `spec` is defined, only if @p fitted is not NULL. */
RGM_API rgm_status rgm_fit(rgm_context *context, const char *name, const rgm_graph *graph,
                           const rgm_fit_options *options, rgm_result **result, rgm_model **fitted);

RGM_END_DECLARATIONS

#endif
