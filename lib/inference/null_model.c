#include "inference/null_model.h"

#include "core/arguments.h"
#include "inference/names.h"
#include "model/kernels/fixed_degrees.h"
#include "registry/estimators.h"

#include <math.h>
#include <rgm/registry.h>

enum {
    DEFAULT_SAMPLES = 999
};

/* Counts of subgraphs go as a power of the density, so a null that is further off than this finds
 * motifs in any graph. */
static const double DENSITY_TOLERANCE = 0.05;

static const struct {
    const char *word;
    uint32_t flag;
} KEPT[] = {{"degrees", 0},
            {"mutual", RGM_KEEP_MUTUAL},
            {"triads", RGM_KEEP_TRIADS},
            {"connected", RGM_KEEP_CONNECTED}};

void rgm_null_clear(rgm_null *null)
{
    rgm_model_free(null->owned_model);
    rgm_result_free(null->fit);
    *null = (rgm_null){0};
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

static rgm_status observe(rgm_context *context, const rgm_graph *graph, rgm_null *null)
{
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    null->graph = graph;
    null->edges = counts.edges;
    return RGM_OK;
}

/* Whether `list` is made of the words in KEPT alone. */
static bool parse_kept(const char *list, uint32_t *flags)
{
    for (char word[RGM_NAME_SIZE]; rgm_next_name(&list, word);) {
        size_t i = 0;
        while (i < RGM_COUNT_OF(KEPT) && strcmp(word, KEPT[i].word) != 0) {
            i++;
        }
        if (i == RGM_COUNT_OF(KEPT)) {
            return false;
        }
        *flags |= KEPT[i].flag;
    }
    return true;
}

/* A model that is uniform over a class of graphs with the observed one in it is better sampled by
 * rewiring that graph, which makes the test exact at any length of the chain. */
static rgm_status take_model(rgm_context *context, const rgm_model *model, rgm_null *null)
{
    null->model = model;
    if (model->n != null->graph->n ||
        (model->flags & RGM_DIRECTED) != rgm_graph_flags(null->graph)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the null is %s on %" PRIu64 " nodes; it must be %s on %" PRIu64
                        ", as the graph is",
                        model->flags & RGM_DIRECTED ? "directed" : "undirected", model->n,
                        null->graph->directed ? "directed" : "undirected", null->graph->n);
    }
    if (rgm_model_is_chain(model, &null->trials)) {
        RGM_TRY(rgm_model_chain_holds(context, model, null->graph, &null->rewires));
        null->chain_flags = model->flags & ~(uint32_t)RGM_DIRECTED;
        null->model = null->rewires && !null->fit ? NULL : model;
    }
    return RGM_OK;
}

rgm_status rgm_null_fit(rgm_context *context, const rgm_graph *graph, const char *name,
                        rgm_null *null)
{
    RGM_TRY(observe(context, graph, null));
    RGM_TRY(rgm_fit_quickly(context, name, graph, &null->fit, &null->owned_model));
    return take_model(context, null->owned_model, null);
}

static rgm_status take_name(rgm_context *context, const char *text, rgm_null *null)
{
    if (parse_kept(text, &null->chain_flags)) {
        null->rewires = true;
        return RGM_OK;
    }
    if (strchr(text, '=')) {
        RGM_TRY(rgm_model_from_spec(context, text, &null->owned_model));
        return take_model(context, null->owned_model, null);
    }
    char name[RGM_NAME_SIZE];
    rgm_format(name, sizeof name, "%s", text);
    rgm_respell(name, '_', '-');
    const rgm_estimator *estimator;
    if (rgm_find_estimator(context, name, &estimator) != RGM_OK) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the null must be degrees, mutual, triads, connected, a whole spec, or a "
                        "model to fit: %s",
                        context->error);
    }
    return rgm_null_fit(context, null->graph, name, null);
}

bool rgm_null_has_density(const rgm_null *null, double edges)
{
    return fabs(edges - (double)null->edges) <= DENSITY_TOLERANCE * (double)null->edges;
}

static rgm_status check_density(rgm_context *context, const rgm_null *null)
{
    if (null->rewires || rgm_null_has_density(null, null->model->expected_edges)) {
        return RGM_OK;
    }
    return RGM_FAIL(context, RGM_ERROR_DATA,
                    "the %s%s null expects %.6g edges, but the graph has %" PRIu64
                    "; a null must be within %g%% of the graph's density, as 'degrees' and 'gnm' "
                    "always are",
                    null->fit ? "fitted " : "", null->model->type->name,
                    null->model->expected_edges, null->edges, 100 * DENSITY_TOLERANCE);
}

static rgm_status take_length(rgm_context *context, double trials_per_edge, rgm_null *null)
{
    double trials = ceil(trials_per_edge * (double)rgm_max(null->edges, 1));
    if (!(trials_per_edge > 0 && trials < 0x1p63)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "trials_per_edge is %g; it must be above 0, and give under 2^63 trials",
                        trials_per_edge);
    }
    if (!null->rewires) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "trials_per_edge is %g, but the %s null does not rewire the graph",
                        trials_per_edge, null->model->type->name);
    }
    null->trials = (uint64_t)trials;
    return RGM_OK;
}

rgm_status rgm_null_choose(rgm_context *context, const rgm_graph *graph,
                           const rgm_test_options *options, uint32_t allowed, rgm_null *null)
{
    rgm_test_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    RGM_TRY(rgm_check_bits(context, "flags", chosen.flags, allowed | RGM_TEST_DISTRIBUTION));
    RGM_TRY(rgm_settle_samples(context, DEFAULT_SAMPLES, &chosen.samples));
    if (chosen.null_name && chosen.null_model) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "set null_name or null_model, not both");
    }
    null->samples = chosen.samples;
    null->flags = chosen.flags;
    RGM_TRY(observe(context, graph, null));
    const char *usual = graph->directed ? "mutual" : "degrees";
    RGM_TRY(chosen.null_model
                ? take_model(context, chosen.null_model, null)
                : take_name(context, chosen.null_name ? chosen.null_name : usual, null));
    RGM_TRY(check_density(context, null));
    return chosen.trials_per_edge == 0 ? RGM_OK
                                       : take_length(context, chosen.trials_per_edge, null);
}

static void put_kept(rgm_result *result, uint32_t flags)
{
    char words[RGM_NAME_SIZE] = "";
    size_t length = 0;
    for (size_t i = 0; i < RGM_COUNT_OF(KEPT); i++) {
        if (flags ? flags & KEPT[i].flag : !KEPT[i].flag) {
            length += rgm_format(words + length, sizeof words - length, "%s%s", length ? "," : "",
                                 KEPT[i].word);
        }
    }
    rgm_put_text(result, NULL, "null", words);
}

rgm_status rgm_put_null(rgm_context *context, const rgm_null *null, rgm_result *result)
{
    RGM_TRY(rgm_put_graph_size(context, null->graph, result));
    if (null->model) {
        rgm_put_model(result, NULL, "null", null->model);
        rgm_put_real(result, NULL, "expected_edges", null->model->expected_edges);
        rgm_put_boolean(result, NULL, "approximate", null->model->fitted);
    } else {
        put_kept(result, null->chain_flags);
    }
    rgm_put_integer(result, NULL, "samples", null->samples);
    if (null->model && null->model->fitted) {
        rgm_put_note(result,
                     "The null was fitted, so the p-values are approximate. It "
                     "expects %.6g edges, and the graph has %" PRIu64 ".",
                     rgm_model_expected_edges(null->model), null->edges);
    }
    return RGM_OK;
}
