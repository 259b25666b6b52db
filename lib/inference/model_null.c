#include "inference/model_null.h"

#include "core/advice.h"
#include "core/pace.h"
#include "inference/names.h"
#include "inference/nulls/words.h"
#include "inference/refit.h"
#include "model/kernels/fixed_degrees.h"
#include "registry/estimators.h"

#include <rgm/registry.h>
#include <string.h>

static rgm_status check_modes(rgm_context *context, const rgm_model *model, const rgm_null *null)
{
    const uint8_t *modes = null->nodes->modes;
    const uint8_t *own = model->nodes ? model->nodes->modes : NULL;
    if (modes && !(own && memcmp(modes, own, model->n) == 0)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph has two modes, which this %s model does not keep; the nulls "
                        "'degrees' and 'edges' do, and %s ignores them",
                        model->type->name, RGM_SWITCH(context, "one-mode"));
    }
    return RGM_OK;
}

/* A sample's node i is taken to be the graph's node i. That is wrong if the model tells its nodes
 * apart and has them in another order, so their names must agree. */
static rgm_status check_names(rgm_context *context, const rgm_model *model, const rgm_null *null)
{
    uint32_t telling = RGM_TRAIT_PER_NODE | RGM_TRAIT_UNIFORM_GIVEN_BLOCK_EDGES | RGM_TRAIT_CHAIN;
    bool tells_apart = model->order || model->type->traits & telling;
    if (!tells_apart || !model->nodes || model->nodes == null->nodes ||
        model->nodes->names.count == 0 || null->nodes->names.count == 0) {
        return RGM_OK;
    }
    RGM_FOR_POLLED (context, node, model->n) {
        char digits[RGM_REAL_TEXT_SIZE];
        const char *own = rgm_node_id(model->nodes, node, digits);
        const char *name = rgm_node_id(null->nodes, node, digits);
        if (strcmp(own, name) != 0) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "node %" PRIu64 " is '%.80s' in the model and '%.80s' in the graph; "
                            "they must have the same nodes in the same order",
                            node, own, name);
        }
    }
    return RGM_OK;
}

static rgm_status check_nodes(rgm_context *context, const rgm_model *model, const rgm_null *null)
{
    if (model->n != null->graph->n ||
        (model->flags & RGM_DIRECTED) != rgm_graph_flags(null->graph)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the model is %s on %" PRIu64 " nodes; it must be %s on %" PRIu64
                        ", as the graph is",
                        model->flags & RGM_DIRECTED ? "directed" : "undirected", model->n,
                        null->graph->directed ? "directed" : "undirected", null->graph->n);
    }
    RGM_TRY(check_modes(context, model, null));
    return check_names(context, model, null);
}

/* Whether a fit can err in some parameter. Whole numbers, such as the edges, are found exactly. */
static bool has_real_parameters(const rgm_model *model)
{
    for (size_t i = 0; i < rgm_parameter_count(model->type); i++) {
        rgm_kind kind = model->type->parameters[i].kind;
        if (model->arguments[i].given && (kind == RGM_KIND_REAL || kind == RGM_KIND_REALS)) {
            return true;
        }
    }
    return false;
}

/* A model that is uniform over a class of graphs with the observed one in it is better sampled by
 * rewiring that graph, which makes the test exact at any length of the chain. */
rgm_status rgm_take_null_model(rgm_context *context, const rgm_model *model, rgm_null *null)
{
    RGM_TRY(check_nodes(context, model, null));
    null->model = model;
    null->sampler = &rgm_model_sampler;
    null->approximate = model->fitted && has_real_parameters(model);
    bool holds = false;
    if (rgm_model_is_chain(model, &null->trials)) {
        RGM_TRY(rgm_model_chain_holds(context, model, null->graph, &holds));
    }
    if (holds) {
        null->sampler = &rgm_swap_sampler;
        null->chain_flags = model->flags & ~(uint32_t)RGM_DIRECTED;
        null->model = null->fit ? model : NULL;
        rgm_name_swap_null(null);
    }
    return RGM_OK;
}

/* A small geometric graph could have come from several spaces. Its samples must vary as much, or it
 * is rejected whenever the fit chose the wrong one. */
static rgm_status take_rivals(rgm_context *context, rgm_null *null)
{
    size_t count = null->fit ? rgm_result_row_count(null->fit, "spaces") : 0;
    if (count < 2) {
        return RGM_OK;
    }
    null->rivals = rgm_pool_zeroed(context, &null->memory, count, sizeof(rgm_model *));
    RGM_TRY(null->memory.status);
    null->rival_count = count;
    for (size_t i = 0; i < count; i++) {
        RGM_TRY(rgm_model_from_spec(context, rgm_result_text(null->fit, "spaces", "spec", i),
                                    &null->rivals[i]));
    }
    return RGM_OK;
}

bool rgm_may_have_found_blocks(const rgm_null *null)
{
    return null->node_classes && !null->fitting.partition && !null->fitting.partition_by;
}

static rgm_status condition_on_fit(rgm_context *context, rgm_null *null)
{
    uint32_t traits = null->model->type->traits;
    if (traits & RGM_TRAIT_UNIFORM_GIVEN_EDGES) {
        null->conditioned_on = "edges";
        null->sampler = &rgm_mixing_sampler;
    } else if (traits & RGM_TRAIT_UNIFORM_GIVEN_BLOCK_EDGES) {
        null->conditioned_on = "edges between blocks";
        null->sampler = &rgm_mixing_sampler;
        null->node_classes = rgm_result_column_data(null->fit, "partition", "block");
    } else if (traits & RGM_TRAIT_TILTED_GIVEN_BLOCK_DEGREES) {
        null->conditioned_on = "degrees and edges between blocks";
        null->sampler = &rgm_degree_block_sampler;
        null->node_classes = null->model->arguments[0].integers;
        return RGM_OK; /* The tilt is estimated, so the test stays approximate. */
    } else if (traits & RGM_TRAIT_UNIFORM_GIVEN_DEGREES) {
        null->conditioned_on = "degrees";
        null->sampler = &rgm_swap_sampler;
    } else if (traits & RGM_TRAIT_TILTED_GIVEN_DEGREES) {
        null->conditioned_on = "degrees";
        null->sampler = &rgm_chung_lu_sampler;
        return RGM_OK; /* The tilt is estimated, so the test stays approximate. */
    } else {
        null->refits = null->sampler == &rgm_model_sampler && !(traits & RGM_TRAIT_NO_REFIT) &&
                       rgm_refitted_count(null->model) > 0;
        return take_rivals(context, null);
    }
    null->approximate = rgm_may_have_found_blocks(null);
    return RGM_OK;
}

static rgm_status refuse_name(rgm_context *context, const rgm_null *null)
{
    char words[RGM_MESSAGE_SIZE] = "";
    rgm_list_null_words(null, words, sizeof words);
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "the null must be %s, a whole spec, or a model to fit: %s", words,
                    context->error);
}

rgm_status rgm_fit_null_model(rgm_context *context, const char *name, rgm_null *null)
{
    char spelled[RGM_NAME_SIZE];
    rgm_format(spelled, sizeof spelled, "%s", name);
    rgm_respell(spelled, '_', '-');
    const rgm_estimator *estimator;
    if (rgm_find_estimator(context, spelled, &estimator) != RGM_OK) {
        return refuse_name(context, null);
    }
    RGM_TRY(rgm_fit_quickly(context, spelled, null->graph, &null->fitting, &null->fit,
                            &null->owned_model));
    RGM_TRY(rgm_take_null_model(context, null->owned_model, null));
    return condition_on_fit(context, null);
}

/* Two fits of one graph differ at most by rounding, as when a model has been through a file. */
static bool has_same_vectors(const rgm_model *a, const rgm_model *b)
{
    bool same = true;
    for (size_t i = 0; same && i < rgm_parameter_count(a->type); i++) {
        const rgm_argument *x = &a->arguments[i];
        const rgm_argument *y = &b->arguments[i];
        same = x->length == y->length;
        for (size_t j = 0; same && a->type->parameters[i].kind == RGM_KIND_REALS && j < x->length;
             j++) {
            same = fabs(x->reals[j] - y->reals[j]) <= 1e-6 * fabs(x->reals[j]);
        }
    }
    return same;
}

rgm_status rgm_take_fitted_model(rgm_context *context, const rgm_model *model, rgm_null *null)
{
    RGM_TRY(rgm_take_null_model(context, model, null));
    if (!null->approximate || !(model->type->traits & RGM_TRAIT_PER_NODE)) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_model) own_fit = NULL;
    RGM_TRY(rgm_refit(context, null, null->graph, &own_fit));
    return own_fit && has_same_vectors(model, own_fit) ? condition_on_fit(context, null) : RGM_OK;
}

void rgm_put_fitted_notes(const rgm_null *null, rgm_result *result)
{
    const char *name = null->model->type->name;
    if (null->rival_count > 0) {
        rgm_put_note(result, "The fit cannot tell %zu spaces apart, so the samples come from all.",
                     null->rival_count);
    }
    if (null->conditioned_on) {
        rgm_put_note(
            result,
            "The %s model is simulated given the observed %s, which are all that its fit "
            "uses, so they are no evidence for it.%s",
            name, null->conditioned_on,
            !rgm_may_have_found_blocks(null)
                ? (null->approximate ? " Its weights are estimated, so p is approximate." : "")
            : null->fit ? " Its blocks were fitted to this graph, so p is approximate, and no "
                          "evidence for or against them."
                        : " If its blocks were fitted to this graph, p is approximate, and no "
                          "evidence for or against them.");
    } else if (null->refits) {
        rgm_put_note(result,
                     "The %s model was fitted to the graph, so each sample is fitted too, and its "
                     "values are corrected for the difference. The p-values are approximate.",
                     name);
    } else if (null->approximate) {
        rgm_put_note(result,
                     "The %s model came from a fit. If that was to this graph, the p-values are "
                     "approximate, and tend to be too large.",
                     name);
    }
}
