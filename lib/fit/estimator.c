/* Checks what a fit is given, and opens and closes its result. */
#include "fit/estimator.h"

#include "core/advice.h"
#include "core/arguments.h"
#include "core/pace.h"

#include <math.h>

enum {
    FEWEST_SAMPLES = 8,
    MOST_SAMPLES = 1000000,
    ERGM_FLAGS = RGM_FIT_PSEUDO | RGM_FIT_PROBABILITIES | RGM_FIT_TRACE,
    KNOWN_FLAGS =
        RGM_FIT_ORDERED | RGM_FIT_QUICK | RGM_FIT_COUNT_TIES | ERGM_FLAGS | RGM_BLOCK_FLAGS
};

static rgm_status check_per_node(rgm_context *context, const char *name, const void *values,
                                 uint64_t count, uint64_t n)
{
    if (values ? count != n : count != 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s has %" PRIu64 " values%s; it must have one for each of the %" PRIu64
                        " nodes",
                        name, count, values ? "" : " but is NULL", n);
    }
    return RGM_OK;
}

static rgm_status check_times(rgm_context *context, const rgm_fit_options *options, uint64_t n)
{
    RGM_TRY(check_per_node(context, "times", options->times, options->time_count, n));
    if (!options->times) {
        return options->flags & RGM_FIT_COUNT_TIES
                   ? RGM_FAIL(context, RGM_ERROR_ARGUMENT, "ties can be counted only with times")
                   : RGM_OK;
    }
    if (options->flags & RGM_FIT_ORDERED) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "give the order or the times, not both");
    }
    RGM_FOR_POLLED (context, node, n) {
        if (!isfinite(options->times[node])) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "times[%" PRIu64 "] is %g; it must be finite", node,
                            options->times[node]);
        }
    }
    return RGM_OK;
}

/* A block's label is its value if all are whole numbers from 0, and else its level's number. */
static rgm_status read_partition(rgm_context *context, rgm_pool *pool, rgm_fitting *fitting)
{
    rgm_levels *blocks = &fitting->blocks;
    RGM_TRY(rgm_node_levels(context, fitting->graph, fitting->options.partition_by, pool, blocks));
    uint64_t *labels = rgm_pool_array(context, pool, fitting->n, sizeof *labels);
    RGM_TRY(pool->status);
    const int64_t *values = blocks->attribute->integers;
    bool own_labels = blocks->attribute->type != RGM_ATTRIBUTE_REAL && blocks->count > 0 &&
                      values[blocks->example[0]] >= 0;
    RGM_FOR_POLLED (context, node, fitting->n) {
        labels[node] = own_labels ? (uint64_t)values[node] : blocks->of_node[node];
    }
    fitting->options.partition = labels;
    fitting->options.partition_count = fitting->n;
    return RGM_OK;
}

static rgm_status read_attributes(rgm_context *context, rgm_pool *pool, rgm_fitting *fitting)
{
    rgm_fit_options *options = &fitting->options;
    if ((options->times && options->times_by) || (options->partition && options->partition_by)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "give the %s as values or as an attribute, not both",
                        options->times && options->times_by ? "times" : "partition");
    }
    if (options->times_by) {
        double *times;
        RGM_TRY(rgm_node_numbers(context, fitting->graph, options->times_by, pool, &times));
        options->times = times;
        options->time_count = fitting->n;
    }
    return options->partition_by ? read_partition(context, pool, fitting) : RGM_OK;
}

static rgm_status read_options(rgm_context *context, const rgm_fit_options *given, rgm_pool *pool,
                               rgm_fitting *fitting)
{
    rgm_fit_options *options = &fitting->options;
    RGM_TRY(rgm_read_options(context, given, options, sizeof *options));
    RGM_TRY(rgm_check_bits(context, "options.flags", options->flags, KNOWN_FLAGS));
    options->level = options->level == 0 ? 0.95 : options->level;
    if (!(options->level >= 0.5 && options->level < 1)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "level is %g; it must be at least 0.5 and below 1", options->level);
    }
    if (options->samples &&
        (options->samples < FEWEST_SAMPLES || options->samples > MOST_SAMPLES)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "samples is %" PRIu64 "; it must be from %d to %d", options->samples,
                        FEWEST_SAMPLES, MOST_SAMPLES);
    }
    if (options->pooled_count > 0) {
        RGM_REQUIRE(context, options->pooled);
    }
    if (options->offset_count > 0) {
        RGM_REQUIRE(context, options->offsets);
    }
    RGM_TRY(read_attributes(context, pool, fitting));
    RGM_TRY(check_times(context, options, fitting->n));
    return check_per_node(context, "partition", options->partition, options->partition_count,
                          fitting->n);
}

rgm_status rgm_check_node_values(rgm_context *context, const rgm_graph *graph,
                                 const rgm_fit_options *options)
{
    RGM_POOL(pool);
    rgm_fitting fitting = {.graph = graph, .n = graph->n};
    return read_options(context, options, &pool, &fitting);
}

static uint32_t what_is_given(const rgm_graph *graph, const rgm_fit_options *options)
{
    bool for_ergm = options->constraints || options->offset_count || options->missing ||
                    (options->flags & ERGM_FLAGS);
    return (options->formula ? RGM_GIVEN_FORMULA : 0U) | (for_ergm ? RGM_GIVEN_ERGM_OPTIONS : 0U) |
           (graph->directed ? RGM_GIVEN_DIRECTED : RGM_GIVEN_UNDIRECTED) |
           (options->flags & RGM_FIT_ORDERED ? RGM_GIVEN_ORDER : 0U) |
           (options->times || options->times_by ? RGM_GIVEN_TIMES : 0U) |
           (options->partition || options->partition_by ? RGM_GIVEN_PARTITION : 0U) |
           (options->flags & RGM_BLOCK_FLAGS ? RGM_GIVEN_BLOCK_OPTIONS : 0U) |
           (options->pooled_count ? RGM_GIVEN_POOLED : 0U) |
           (graph->nodes->modes ? RGM_GIVEN_TWO_MODES : 0U);
}

bool rgm_estimator_applies(const rgm_estimator *estimator, const rgm_graph *graph,
                           const rgm_fit_options *options)
{
    uint32_t given = what_is_given(graph, options);
    return !(given & ~estimator->accepts) && (!estimator->needs || given & estimator->needs);
}

static rgm_status check_given(rgm_context *context, const rgm_estimator *estimator, uint32_t given)
{
    static const char *const words[] = {"an undirected graph", "a directed graph",
                                        "the nodes' order",    "the nodes' times",
                                        "a partition",         "several graphs",
                                        "a formula",           "the options of an ERGM",
                                        "a two-mode graph",    "the options of a block model"};
    uint32_t refused = given & ~estimator->accepts;
    if (refused & RGM_GIVEN_TWO_MODES) {
        return RGM_FAIL(
            context, RGM_ERROR_ARGUMENT,
            "a fit of %s cannot use a two-mode graph, since the model joins nodes of one "
            "mode too; 'two-mode', 'two-mode-beta' and 'block' keep the modes, and %s ignores them",
            estimator->name, RGM_SWITCH(context, "one-mode"));
    }
    if (refused & RGM_GIVEN_ANY_GRAPH) {
        return RGM_FAIL(
            context, RGM_ERROR_ARGUMENT, "a fit of %s cannot use %s; read it with %s",
            estimator->name, words[__builtin_ctz(refused)],
            RGM_SWITCH(context, refused & RGM_GIVEN_DIRECTED ? "undirected" : "directed"));
    }
    if (refused) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "a fit of %s cannot use %s", estimator->name,
                        words[__builtin_ctz(refused)]);
    }
    if (estimator->needs && !(given & estimator->needs)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "a fit of %s needs %s%s", estimator->name,
                        words[__builtin_ctz(estimator->needs)],
                        estimator->needs == RGM_GIVEN_HISTORY ? " or times" : "");
    }
    return RGM_OK;
}

/* Puts placeholders for the values that every fit has, so that they come in one order. The
 * estimator then replaces them. */
static rgm_status open_result(rgm_context *context, const char *model, rgm_fitting *fitting)
{
    rgm_result *result = fitting->result;
    rgm_put_text(result, NULL, "model", model);
    rgm_put_method(fitting, NULL);
    RGM_TRY(rgm_put_graph_size(context, fitting->graph, result));
    rgm_put_real(result, NULL, "level", fitting->options.level);
    rgm_put_likelihood(fitting, NAN, NULL, 0);
    rgm_put_text(result, NULL, "spec", NULL);
    rgm_put_cells(result, "parameters", "name", RGM_TYPE_TEXT, NULL, 0);
    rgm_put_cells(result, "parameters", "estimate", RGM_TYPE_REAL, NULL, 0);
    if (fitting->given & RGM_GIVEN_FORMULA) {
        return RGM_OK; /* An ERGM adds the other columns itself, in an order of its own. */
    }
    rgm_put_cells(result, "parameters", "low", RGM_TYPE_REAL, NULL, 0);
    rgm_put_cells(result, "parameters", "high", RGM_TYPE_REAL, NULL, 0);
    rgm_put_cells(result, "parameters", "state", RGM_TYPE_TEXT, NULL, 0);
    return RGM_OK;
}

static rgm_status give_nodes(rgm_context *context, const rgm_estimator *estimator,
                             const rgm_fitting *fitting, rgm_model *model)
{
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, fitting->graph, &nodes));
    if (!model->nodes) {
        model->nodes = rgm_nodes_share(nodes);
    }
    model->shuffled = estimator->has_places && !(fitting->given & RGM_GIVEN_HISTORY) &&
                      nodes->attributes.count > 0;
    return RGM_OK;
}

rgm_status rgm_run_estimator(rgm_context *context, const rgm_estimator *estimator,
                             const rgm_graph *graph, const rgm_fit_options *options,
                             rgm_result **result, rgm_model **fitted)
{
    rgm_fitting fitting = {
        .graph = graph, .n = graph->n, .flags = rgm_graph_flags(graph), .model_wanted = fitted};
    RGM_POOL(pool);
    RGM_TRY(read_options(context, options, &pool, &fitting));
    fitting.given = what_is_given(graph, &fitting.options);
    fitting.quick = fitting.options.flags & RGM_FIT_QUICK;
    RGM_TRY(check_given(context, estimator, fitting.given));
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    fitting.edges = counts.edges;

    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    fitting.result = built;
    RGM_TRY(open_result(context, estimator->name, &fitting));
    rgm_status status = estimator->fit(context, &fitting);
    if (status == RGM_OK) {
        status = rgm_order_fitted_nodes(context, &fitting, fitting.options.times);
    }
    RGM_OWNED(rgm_model) model = fitting.model;
    RGM_TRY(status);
    if (model) {
        rgm_put_model(built, NULL, "spec", model);
    }
    if (model && fitted) {
        RGM_TRY(give_nodes(context, estimator, &fitting, model));
    }
    RGM_TRY(rgm_result_finish(&built, result));
    if (fitted) {
        *fitted = RGM_TAKE(model);
    }
    return RGM_OK;
}
