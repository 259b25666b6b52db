#include "model/kernels/weight_law.h"

static double pair_probability(const rgm_tiling *tiling, rgm_node source, rgm_node target)
{
    const rgm_weight_law *law = (const rgm_weight_law *)tiling;
    return law->link(law->out.weights[source], law->in.weights[target], law->out.sum);
}

static rgm_status lay_tiles(rgm_context *context, rgm_model *model, rgm_weight_law *law)
{
    bool directed = model->flags & RGM_DIRECTED;
    RGM_TILER(tiler);
    for (size_t r = 0; r < law->out.count; r++) {
        RGM_TRY(rgm_poll(context));
        const rgm_weight_class *row = &law->out.classes[r];
        for (size_t s = directed ? 0 : r; s < law->in.count; s++) {
            const rgm_weight_class *column = &law->in.classes[s];
            rgm_tile tile = {.rows = {row->first, row->count},
                             .columns = {column->first, column->count},
                             .diagonal = !directed && r == s,
                             .least = law->link(row->least, column->least, law->out.sum),
                             .most = law->link(row->most, column->most, law->out.sum)};
            RGM_TRY(rgm_tiler_add(context, &tiler, &tile));
        }
    }
    law->tiling = (rgm_tiling){.row_nodes = law->out.nodes,
                               .column_nodes = law->in.nodes,
                               .probability = pair_probability};
    return rgm_tiler_finish(context, &tiler, &law->tiling, model);
}

static rgm_status classify(rgm_context *context, rgm_model *model, size_t parameter,
                           const double *weights, rgm_weight_classes *classes)
{
    RGM_TRY(rgm_classify_weights(context, &model->memory, model->type->parameters[parameter].name,
                                 model->n, weights, classes));
    model->arguments[parameter] =
        (rgm_argument){.given = true, .reals = classes->weights, .length = model->n};
    return RGM_OK;
}

rgm_status rgm_weight_model_new(rgm_context *context, const rgm_model_type *type, rgm_link link,
                                uint64_t n, const double *weights, const double *in_weights,
                                uint32_t flags, rgm_model **model)
{
    if (n > 0) {
        RGM_REQUIRE(context, weights);
    }
    if (in_weights && !(flags & RGM_DIRECTED)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s takes in-weights only if it is directed",
                        type->name);
    }
    /* The weights are left out here, since they are copied as they are classified. */
    const rgm_argument arguments[2] = {{0}};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, type, n, flags, arguments, &made));
    rgm_weight_law *law = rgm_pool_array(context, &made->memory, 1, sizeof *law);
    RGM_TRY(made->memory.status);
    law->link = link;
    RGM_TRY(classify(context, made, 0, weights, &law->out));
    law->in = law->out;
    if (in_weights) {
        RGM_TRY(classify(context, made, 1, in_weights, &law->in));
    }
    RGM_TRY(lay_tiles(context, made, law));
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_check_weight_lengths(rgm_context *context, const rgm_argument *arguments)
{
    if (arguments[1].given && arguments[1].length != arguments[0].length) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "in-weights has %" PRIu64 " values; it must have %" PRIu64
                        ", as weights has",
                        arguments[1].length, arguments[0].length);
    }
    return RGM_OK;
}
