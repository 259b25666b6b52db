/** @file
 * Tests of a graph against a null model, the comparison of models, and sweeps of a parameter.
 *
 * All of these measure many random graphs. The samples run in parallel, and through the context's
 * engine if it has one; the result depends on neither.
 *
 * The result of every test has these named values:
 * - `nodes`, `edges`, `directed`, `loops_dropped`, `repeats_merged`: the simple graph that was
 *   tested;
 * - `null`: its words, such as `degrees`, or the spec of the model that was sampled;
 * - `samples`;
 * - for a chain null, `trials`, `trials_per_edge`, `mixed` and `starts`, and if it rewires,
 *   `acceptance_rate` and `overlap`. If `mixed` is false, whatever needs the null's mean is NaN;
 * - for a model, `expected_edges`; `conditioned_on`, if its samples share with the graph all that
 *   its fit used; and `approximate`, which is true if the p-values are so because it was fitted.
 *
 * Each row of its table has `name`, `observed`, the null's `mean` and `sd`, `z` and its Monte Carlo
 * error `z_error`, `p_over` and `p_under` (one-sided; the graph itself and ties count in both),
 * `p_adjusted` (two-sided, and adjusted for all the rows by Westfall and Young's step-down scheme)
 * and `q` (the false discovery rate).
 */
#ifndef RGM_NULL_H
#define RGM_NULL_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The bits of rgm_test_options::flags. A call refuses those that are not for it. */
enum rgm_test_flag {
    RGM_TEST_ALL_TRIADS = 1,  /**< rgm_test_motifs(): the same bit as ::RGM_CENSUS_ALL_TRIADS. */
    RGM_TEST_NON_INDUCED = 2, /**< rgm_test_motifs(): the same bit as ::RGM_CENSUS_NON_INDUCED. */
    /** Adds the table `distribution`: a row for each sample, and a column of reals for each row of
     * the test's table, under its name or, for a motif, its id in decimal. */
    RGM_TEST_DISTRIBUTION = 4,
    RGM_TEST_THREAD_SAFE = 8, /**< rgm_test_callback(): it may run on several threads at once. */
    /** rgm_test_motifs(): the census alone, in the shape of a test. No other field is read,
     * `samples` is 0, and `null` and all that depends on it are undefined. */
    RGM_TEST_NO_SAMPLES = 16
};

/** The options of a test. Zero means the default in every field, and NULL means all defaults. */
typedef struct rgm_test_options {
    size_t size;    /**< `sizeof(rgm_test_options)`. */
    uint64_t flags; /**< ::rgm_test_flag bits. */
    /** The null, as one of:
     * - words that say what the random graphs keep, with commas between: `degrees`, `mutual`,
     *   `triads`, `connected`, `loops`, `edges`, `dyads`, `joint-degrees`, `mixing(A)` and
     * `order(A)` for a node attribute A, `types(A)` and `shuffle(A)` for an edge attribute,
     * `permute`, `weights`, `strengths` and `counts`. doc/nulls.md gives the law of each;
     * - a model's name, such as `gnm`, which is then fitted to the graph;
     * - a whole spec, such as `gnp n=34 p=0.14`.
     *
     * The default is `degrees` for an undirected graph and `mutual` for a directed one. A weighted
     * term adds `weights` to that, a correlation has `permute`, and the term `loops` has `loops`. A
     * model must have the graph's nodes, direction and modes, and expect its edges to within 5%. */
    const char *null_name;
    const rgm_model *null_model; /**< The null as a model, in place of `null_name`. */
    /** Random graphs to draw. The default is 999; or 499 above 250,000 nodes and edges together,
     * and 199 above 500,000. */
    uint64_t samples;
    /** The length of a chain null's runs. The default is chosen for the graph's degrees. */
    double trials_per_edge;
    /** For a model that is fitted here, as in ::rgm_fit_options: each node's time of arrival. */
    const double *times;
    uint64_t time_count;       /**< The length of `times`, which must be n. */
    const uint64_t *partition; /**< For such a model, each node's block. */
    uint64_t partition_count;  /**< The length of `partition`, which must be n. */
    const char *times_by;      /**< In place of `times`, the name of a numeric node attribute. */
    const char *partition_by;  /**< In place of `partition`, the name of a node attribute. */
    /** For rgm_test_motifs(), as in ::rgm_census_options. The default null then has `mixing` of
     * this attribute too. */
    const char *node_colors;
    const char *edge_colors; /**< Likewise, with `types`. The null must give its edges colours. */
    const char *signs;       /**< Likewise. */
    double fraction;         /**< Likewise. One estimator measures the graph and the samples. */
} rgm_test_options;

/** Makes the @p model whose samples are the random graphs of a null for @p graph, as the tests
 * draw them: see rgm_model_sample() and rgm_model_sample_report(). Of the @p options, `samples` is
 * ignored. A sample has the graph's nodes, with their names and attributes, and the attributes of
 * edges that the null keeps, such as weights. A chain's sample is one run from @p graph. This model
 * has no spec. */
RGM_API rgm_status rgm_model_of_null(rgm_context *context, const rgm_graph *graph,
                                     const rgm_test_options *options, rgm_model **model);

/** Tests the count of every connected class of @p size nodes, as rgm_motif_census() counts them.
 * The table `motifs` also has `id`, `edges`, `concentration` (the class's share of all the observed
 * subgraphs), `profile` (z over the length of the vector of all z) and `ratio_profile` (the same
 * for (observed - mean) / (observed + mean + 4)). Takes one census and one random graph for each
 * sample. Where a census lists only the classes that occur, the test has those of the graph and of
 * any sample, and does not use the context's engine. */
RGM_API rgm_status rgm_test_motifs(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                   const rgm_test_options *options, rgm_result **result);

/** Tests the values of the formula @p statistics, such as `"triangles + nodematch(sex)"`, or the
 * default statistics for NULL. rgm_registry() lists the terms. In a large graph, mean distances
 * come from random sources, which the value `distance_sources` counts. The table is `statistics`. A
 * sample in which a statistic is undefined is left out of that row, and the column `samples` counts
 * the rest. */
RGM_API rgm_status rgm_test_statistics(rgm_context *context, const rgm_graph *graph,
                                       const char *statistics, const rgm_test_options *options,
                                       rgm_result **result);

/** Measures a simple @p graph into @p values, with NaN for one that is undefined. The graph is
 * valid until it returns, and it may make library calls on @p context, which belongs to this sample
 * alone. A non-zero return stops the test with ::RGM_ERROR_CANCELLED. */
typedef int (*rgm_statistic_callback)(void *user, rgm_context *context, const rgm_graph *graph,
                                      double *values);

/** As rgm_test_statistics(), for the @p count values that @p callback measures, under @p count
 * distinct @p names. It runs first on the graph itself, and always on the calling thread unless
 * ::RGM_TEST_THREAD_SAFE is set. The result always has the table `distribution`. */
RGM_API rgm_status rgm_test_callback(rgm_context *context, const rgm_graph *graph, uint64_t count,
                                     const char *const *names, rgm_statistic_callback callback,
                                     void *user, const rgm_test_options *options,
                                     rgm_result **result);

/** The small-world indices sigma = (C / C_null) / (L / L_null) and omega = L_null / L -
 * C / C_lattice. L is the mean distance over joined pairs, the null's figures are means over its
 * samples, the lattice is the ring with the graph's numbers of nodes and edges, and direction is
 * ignored. The table `small_world` has a row for each definition of C: `clustering`
 * (`mean-clustering` or `transitivity`), `observed`, `null`, `lattice`, `sigma`, `omega`, and for a
 * lattice with the graph's degrees, `lattice_degrees` and `omega_degrees`. The table `statistics`
 * tests the three statistics. */
RGM_API rgm_status rgm_test_small_world(rgm_context *context, const rgm_graph *graph,
                                        const rgm_test_options *options, rgm_result **result);

/** The options of rgm_compare(). Zero means the default in every field. */
typedef struct rgm_compare_options {
    size_t size;        /**< `sizeof(rgm_compare_options)`. */
    uint64_t flags;     /**< None is defined, so it must be 0. */
    const char *models; /**< Names with commas between. The default is all that can be fitted. */
    /** Graphs drawn from each model. The default is 199, and falls to 39 as the graph grows. */
    uint64_t samples;
    /** A model is rejected at or below this p, which is under 0.5. The default is 0.05. */
    double level;
    /** As in ::rgm_fit_options, for the models that can use it: each node's time of arrival. */
    const double *times;
    uint64_t time_count;       /**< The length of `times`, which must be n. */
    const uint64_t *partition; /**< For the models that can use it, each node's block. */
    uint64_t partition_count;  /**< The length of `partition`, which must be n. */
    const char *times_by;      /**< In place of `times`, the name of a numeric node attribute. */
    const char *partition_by;  /**< In place of `partition`, the name of a node attribute. */
    const char *formula;       /**< The terms of an ERGM to try too. */
} rgm_compare_options;

/** Fits each model that applies to @p graph, simulates it, and finds where the graph's degree
 * spread, clustering, mean distance and assortativity fall among the simulated ones. A directed
 * graph also has its reciprocity, and those features with direction.
 * - The named value `verdict` says in words which models fit, and what the `nearest` still misses.
 *   `graphlet_distance` is that of rgm_graphlet_distances(), from the graph to one of that model's.
 * - The table `models` has `model`, `spec` (as fitted), `p` (adjusted for all the features),
 *   `rejected`, `worst_feature`, `expected_edges`, `log_likelihood`, `free_parameters`, `aic`,
 *   `sample_space` and `aic_rank`. AIC ranks only the models of one sample space.
 * - The table `features` has `model` and the columns of a test. Where `conditioned_on` says so, a
 * model is simulated given the graph's edges or degrees.
 * - The table `skipped` has `model` and `reason`. */
RGM_API rgm_status rgm_compare(rgm_context *context, const rgm_graph *graph,
                               const rgm_compare_options *options, rgm_result **result);

/** The options of rgm_sweep(). Zero means the default in every field. */
typedef struct rgm_sweep_options {
    size_t size;      /**< `sizeof(rgm_sweep_options)`. */
    uint64_t flags;   /**< None is defined, so it must be 0. */
    uint64_t samples; /**< Graphs drawn at each value. The default is 20. */
} rgm_sweep_options;

/** Simulates @p spec, which leaves out @p parameter, at each of @p count @p values of it, and
 * measures @p statistics, named as for rgm_test_statistics(). The named values are `model`,
 * `parameter` and `samples`. The table `sweep` has a row for each value and statistic: `value`,
 * `statistic`, `mean`, `sd`, `theory` (the closed form of rgm_model_theory(), or NaN if there is
 * none) and `theory_kind` (`exact` or `asymptotic`). */
RGM_API rgm_status rgm_sweep(rgm_context *context, const char *spec, const char *parameter,
                             const double *values, uint64_t count, const char *statistics,
                             const rgm_sweep_options *options, rgm_result **result);

RGM_END_DECLARATIONS

#endif
