/* The configuration model: uniform over the simple graphs in which node u has degree degrees[u].
 * With RGM_LOOPS | RGM_MULTI, node u has that many stubs, and the graph is a uniform matching of
 * all the stubs (Bollobas 1980). With RGM_DIRECTED, `degrees` are the out-degrees, and out-stubs
 * are matched with in-stubs. */
#include "model/kernels/fixed_degrees.h"
#include "model/theory.h"

enum {
    DEGREES,
    IN_DEGREES
};

static rgm_status degrees_of(rgm_context *context, const rgm_model *model, rgm_pool *pool,
                             rgm_degrees *degrees)
{
    (void)context;
    (void)pool;
    bool directed = model->flags & RGM_DIRECTED;
    *degrees = (rgm_degrees){.n = model->n,
                             .out = model->arguments[DEGREES].integers,
                             .in = model->arguments[directed ? IN_DEGREES : DEGREES].integers,
                             .directed = directed,
                             .edges = (uint64_t)model->expected_edges};
    return RGM_OK;
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    const rgm_argument *in = &arguments[IN_DEGREES];
    if (in->given && in->length != arguments[DEGREES].length) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "in-degrees has %" PRIu64 " values; it must have %" PRIu64 ", like degrees",
                        in->length, arguments[DEGREES].length);
    }
    return rgm_model_configuration(context, arguments[DEGREES].length, arguments[DEGREES].integers,
                                   in->integers, flags | (in->given ? RGM_DIRECTED : 0), model);
}

const rgm_model_type rgm_configuration_type = {
    .name = "configuration",
    .summary = "uniform over the graphs with given degrees",
    .example = "configuration degrees=3,3,2,2,2,1,1",
    .parameters = {{"degrees", RGM_KIND_INTEGERS, "each node's degree, or out-degree"},
                   {"in-degrees", RGM_KIND_INTEGERS, "each node's in-degree, if directed", true}},
    .flags = RGM_DIRECTED | RGM_LOOPS | RGM_MULTI,
    .traits = RGM_TRAIT_CHAIN | RGM_TRAIT_FIXED_DEGREES | RGM_TRAIT_PER_NODE,
    .construct = construct,
    .draw = rgm_draw_fixed_degrees,
    .theory = rgm_configuration_theory,
};

rgm_status rgm_model_configuration(rgm_context *context, uint64_t n, const uint64_t *degrees,
                                   const uint64_t *in_degrees, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_loops_with_multi(context, &rgm_configuration_type, flags));
    rgm_degrees read;
    RGM_TRY(rgm_degrees_read(context, n, degrees, in_degrees, flags, &read));
    rgm_argument arguments[] = {{.given = true, .integers = degrees, .length = n},
                                {.given = read.directed, .integers = in_degrees, .length = n}};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_configuration_type, n, flags, arguments, &made));
    RGM_TRY(rgm_set_fixed_degrees(context, made, read.edges, degrees_of, NULL));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
