#include "inference/null_model.h"

#include "core/advice.h"
#include "core/arguments.h"
#include "core/parallel.h"
#include "inference/model_null.h"
#include "inference/nulls/weights.h"
#include "model/laws/ergm.h"

#include <math.h>
#include <rgm/registry.h>
#include <string.h>

enum {
    USUAL_SAMPLES = 999,
    /* In nodes and edges. Up to here the usual samples take at most a minute on one thread. */
    LARGE_GRAPH = 250000,
    NANOSECONDS_PER_GRAPH = 2000,
    NANOSECONDS_PER_EDGE = 50
};

/* The share by which a null's expected edges may differ from the graph's. Counts of subgraphs grow
 * as a power of the density, so a null that is further off finds motifs in any graph. */
static const double DENSITY_TOLERANCE = 0.05;
/* A model that found its expected edges by simulation may be off by this many standard errors
 * more. */
static const double DENSITY_ERRORS = 4;

void rgm_null_clear(rgm_null *null)
{
    rgm_chain_free(null->chain);
    rgm_model_free(null->owned_model);
    for (size_t i = 0; i < null->rival_count; i++) {
        rgm_model_free(null->rivals[i]);
    }
    rgm_result_free(null->fit);
    rgm_graph_free(null->owned_graph);
    rgm_graph_free(null->simple);
    rgm_pool_clear(&null->memory);
    *null = (rgm_null){0};
}

void rgm_runner_clear(rgm_runner *runner)
{
    rgm_walker_free(runner->walker);
    rgm_chain_free(runner->chain);
    rgm_pool_clear(&runner->memory);
    *runner = (rgm_runner){0};
}

rgm_status rgm_settle_samples(rgm_context *context, uint64_t usual, uint64_t *samples)
{
    if (*samples > UINT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "samples is %" PRIu64 "; it must be from 1 to 2^32-1", *samples);
    }
    *samples = *samples ? *samples : usual;
    return RGM_OK;
}

static rgm_status observe(rgm_context *context, const rgm_graph *graph, uint64_t samples,
                          rgm_null *null)
{
    null->graph = graph;
    null->samples = samples;
    RGM_TRY(rgm_graph_nodes(context, graph, &null->nodes));
    return rgm_count_simple_edges(context, graph, &null->counts);
}

/* The graph is tested as the samples are made: with at most one self-loop at a node. */
static rgm_status keep_loops(rgm_context *context, rgm_null *null)
{
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edges_to_rewire(context, null->graph, RGM_LOOPS, &edges));
    null->counts.repeats += null->counts.loops - (edges.count - null->counts.edges);
    null->counts.loops = 0;
    null->counts.edges = edges.count;
    RGM_TRY(rgm_graph_adopt(context, null->graph->n, &edges, null->nodes,
                            rgm_graph_flags(null->graph) | RGM_LOOPS, &null->owned_graph));
    null->graph = null->owned_graph;
    return RGM_OK;
}

/* Refuses an ERGM that was fitted with missing pairs. A test would count those pairs as empty in
 * the graph, while the samples could have ties there. */
static rgm_status refuse_missing_pairs(rgm_context *context, const rgm_model *model)
{
    if (rgm_missing_pairs(model)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "this ERGM was fitted with missing pairs, which a null cannot allow for; "
                        "its goodness of fit (gof) does, and takes any statistics, such as "
                        "triadcensus");
    }
    return RGM_OK;
}

static rgm_status take_name(rgm_context *context, const char *text, rgm_null *null)
{
    if (rgm_is_null_words(text)) {
        return rgm_take_null_words(context, text, null);
    }
    if (strchr(text, '=')) {
        RGM_TRY(rgm_model_from_spec(context, text, &null->owned_model));
        RGM_TRY(refuse_missing_pairs(context, null->owned_model));
        return rgm_take_null_model(context, null->owned_model, null);
    }
    return rgm_fit_null_model(context, text, null);
}

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    if (null->chain_flags & RGM_LOOPS) {
        RGM_TRY(keep_loops(context, null));
    }
    if (null->sampler->prepare) {
        RGM_TRY(null->sampler->prepare(context, null));
    }
    if (null->deals_weights) {
        null->is_single = false;
        RGM_TRY(rgm_take_weights(context, RGM_ANY_WEIGHTS, null));
    }
    return RGM_OK;
}

rgm_status rgm_null_named(rgm_context *context, const rgm_graph *graph, const char *name,
                          const rgm_fit_options *fitting, uint64_t samples, rgm_null *null)
{
    RGM_TRY(observe(context, graph, samples, null));
    null->fitting = *fitting;
    RGM_TRY(take_name(context, name, null));
    return prepare(context, null);
}

rgm_status rgm_null_of_model(rgm_context *context, const rgm_graph *graph, const rgm_model *model,
                             uint64_t samples, rgm_null *null)
{
    if (!graph) {
        *null = (rgm_null){.samples = samples, .sampler = &rgm_model_sampler, .model = model};
        return RGM_OK;
    }
    RGM_TRY(observe(context, graph, samples, null));
    RGM_TRY(rgm_take_null_model(context, model, null));
    return prepare(context, null);
}

double rgm_draw_bytes(const rgm_null *null)
{
    return rgm_sample_bytes(null->graph ? null->graph->n : null->model->n,
                            rgm_null_expected_edges(null));
}

double rgm_draw_nanoseconds(const rgm_null *null)
{
    double trial = null->chain ? rgm_chain_trial_nanoseconds(null->chain) : 0;
    return NANOSECONDS_PER_GRAPH + NANOSECONDS_PER_EDGE * rgm_null_expected_edges(null) +
           (double)null->trials * trial;
}

bool rgm_null_has_loops(const rgm_null *null)
{
    return (null->chain_flags | (null->model ? null->model->flags : 0)) & RGM_LOOPS;
}

bool rgm_null_has_density(const rgm_null *null, double edges)
{
    double own = (double)null->counts.edges;
    double doubt = null->model ? DENSITY_ERRORS * null->model->expected_edges_error : 0;
    return fabs(edges - own) <= DENSITY_TOLERANCE * own + doubt;
}

double rgm_null_expected_edges(const rgm_null *null)
{
    return null->conditioned_on || !null->model ? (double)null->counts.edges
                                                : null->model->expected_edges;
}

static rgm_status check_density(rgm_context *context, const rgm_null *null)
{
    double expected = rgm_null_expected_edges(null);
    double loops = rgm_null_has_loops(null) ? (double)null->counts.loops : 0;
    if (rgm_null_has_density(null, expected) || rgm_null_has_density(null, expected - loops)) {
        return RGM_OK;
    }
    return RGM_FAIL(context, RGM_ERROR_DATA,
                    "the %s%s null expects %.6g edges, but the graph has %" PRIu64
                    "; a null must be within %g%% of the graph's density, as 'degrees' and 'edges' "
                    "always are",
                    null->fit ? "fitted " : "", null->model->type->name, expected,
                    null->counts.edges, 100 * DENSITY_TOLERANCE);
}

static rgm_status take_length(rgm_context *context, double trials_per_edge, rgm_null *null)
{
    if (trials_per_edge == 0) {
        return RGM_OK;
    }
    double trials = ceil(trials_per_edge * (double)rgm_max(null->counts.edges, 1));
    if (!(trials_per_edge > 0 && trials < 0x1p63)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "trials_per_edge is %g; it must be above 0, and give under 2^63 trials",
                        trials_per_edge);
    }
    if (!null->sampler->is_chain) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "trials_per_edge is %g, but the %s null does not rewire the graph",
                        trials_per_edge, null->model ? null->model->type->name : null->words);
    }
    null->trials = (uint64_t)trials;
    return RGM_OK;
}

static rgm_status check_fitting_was_used(rgm_context *context, const rgm_null *null)
{
    const rgm_fit_options *fitting = &null->fitting;
    bool times = fitting->times || fitting->time_count || fitting->times_by;
    bool partition = fitting->partition || fitting->partition_count || fitting->partition_by;
    if ((times || partition) && !null->fit) {
        const char *name = times ? fitting->times_by : fitting->partition_by;
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s only for a null that is fitted, such as %s, or that names the "
                        "attribute, as '%s(%.80s)' does",
                        times ? "times are" : "a partition is",
                        RGM_OPTION(context, "null", times ? "attachment" : "block"),
                        times ? "order" : "mixing", name ? name : "ATTRIBUTE");
    }
    return RGM_OK;
}

static uint64_t default_samples(const rgm_graph *graph)
{
    uint64_t size = graph->n + graph->edges;
    return size <= LARGE_GRAPH ? USUAL_SAMPLES : size <= UINT64_C(2) * LARGE_GRAPH ? 499 : 199;
}

rgm_status rgm_null_choose(rgm_context *context, const rgm_graph *graph,
                           const rgm_test_options *options, uint32_t allowed, const char *usual,
                           rgm_null *null)
{
    rgm_test_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    RGM_TRY(rgm_check_bits(context, "flags", chosen.flags, allowed | RGM_TEST_DISTRIBUTION));
    null->fewer_samples = chosen.samples == 0 && default_samples(graph) < USUAL_SAMPLES;
    RGM_TRY(rgm_settle_samples(context, default_samples(graph), &chosen.samples));
    if (chosen.node_colors || chosen.edge_colors || chosen.signs || chosen.fraction != 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "colours, signs and a fraction are only for motifs");
    }
    if (chosen.null_name && chosen.null_model) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "set null_name or null_model, not both");
    }
    RGM_TRY(observe(context, graph, chosen.samples, null));
    null->flags = chosen.flags;
    null->fitting = RGM_FITTING_OF(chosen);
    if (chosen.null_model) {
        RGM_TRY(refuse_missing_pairs(context, chosen.null_model));
        RGM_TRY(rgm_take_fitted_model(context, chosen.null_model, null));
    } else {
        usual = usual ? usual : rgm_default_null(graph);
        RGM_TRY(take_name(context, chosen.null_name ? chosen.null_name : usual, null));
    }
    RGM_TRY(check_fitting_was_used(context, null));
    RGM_TRY(check_density(context, null));
    RGM_TRY(take_length(context, chosen.trials_per_edge, null));
    return prepare(context, null);
}

void rgm_put_null(const rgm_context *context, const rgm_null *null, rgm_result *result)
{
    rgm_put_edge_counts(result, null->graph, &null->counts);
    if (null->model) {
        rgm_put_model(result, NULL, "null", null->model);
        rgm_put_real(result, NULL, "expected_edges", rgm_null_expected_edges(null));
        rgm_put_boolean(result, NULL, "approximate", null->approximate);
        rgm_put_fitted_notes(null, result);
    } else {
        rgm_put_text(result, NULL, "null", null->words);
    }
    rgm_put_integer(result, NULL, "samples", null->samples);
    if (null->fewer_samples) {
        rgm_put_note(result, "The graph is large, so it gets %" PRIu64 " samples; %s draws more.",
                     null->samples, RGM_OPTION(context, "samples", "999"));
    }
    if (null->conditioned_on) {
        rgm_put_text(result, NULL, "conditioned_on", null->conditioned_on);
    }
    if (null->nodes->modes) {
        rgm_put_boolean(result, NULL, "two_mode", true);
    }
    if (null->counts.loops > 0 && !rgm_null_has_loops(null)) {
        rgm_put_note(result,
                     "The graph's self-loops (%" PRIu64 ") are left out, since this null has none. "
                     "%s keeps them.",
                     null->counts.loops, RGM_OPTION(context, "null", "loops"));
    }
}

/* Gives a sample the observed graph's nodes. Their attributes replace any that the model draws for
 * its own samples. */
static void give_nodes(rgm_graph *sample, const rgm_nodes *nodes)
{
    if (sample->hidden.model) {
        sample->hidden.release(sample->hidden.model);
        sample->hidden = (rgm_hidden_structure){0};
    }
    if (sample->nodes != nodes) {
        rgm_nodes_free(sample->nodes);
        sample->nodes = rgm_nodes_share(nodes);
    }
}

rgm_status rgm_null_draw(rgm_context *context, const rgm_null *null, const rgm_graph *from,
                         rgm_runner *runner, rgm_run_facts *facts, rgm_graph **graph)
{
    if (null->sampler->open && runner->from != from) {
        rgm_runner_clear(runner);
        runner->from = from;
        RGM_TRY(null->sampler->open(context, null, runner));
    }
    runner->from = from;
    *facts = (rgm_run_facts){0};
    RGM_OWNED(rgm_graph) sample = NULL;
    RGM_TRY(null->sampler->draw(context, null, runner, facts, &sample));
    if (null->deals_weights) {
        RGM_TRY(rgm_deal_weights(context, null, sample));
    }
    *graph = RGM_TAKE(sample);
    if (null->nodes) {
        give_nodes(*graph, null->nodes);
    }
    return RGM_OK;
}

rgm_status rgm_null_draw_once(rgm_context *context, const rgm_null *null, const rgm_graph *from,
                              rgm_graph **graph)
{
    __attribute__((cleanup(rgm_runner_clear))) rgm_runner runner = {0};
    rgm_run_facts facts;
    return rgm_null_draw(context, null, from, &runner, &facts, graph);
}
