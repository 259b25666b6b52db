/* The configuration model. With RGM_LOOPS | RGM_MULTI: node u has degrees[u] stubs, and the graph
 * is a uniform matching of all the stubs (Bollobas 1980). With RGM_DIRECTED, `degrees` are the
 * out-degrees, and out-stubs are matched with in-stubs. */
#include "core/arguments.h"
#include "model/model.h"
#include "random/shuffle.h"

enum {
    DEGREES,
    IN_DEGREES
};

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    bool directed = model->flags & RGM_DIRECTED;
    uint64_t count = (uint64_t)model->expected_edges;
    rgm_node *ends;
    RGM_TRY(rgm_edge_list_extend(context, edges, count, &ends));
    if (count == 0) {
        return RGM_OK;
    }
    if (directed) {
        rgm_list_stubs(model->arguments[DEGREES].integers, count, 2, ends);
        rgm_list_stubs(model->arguments[IN_DEGREES].integers, count, 2, ends + 1);
    } else {
        rgm_list_stubs(model->arguments[DEGREES].integers, 2 * count, 1, ends);
    }
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    return rgm_match_stubs(context, &stream, ends, count, directed);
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
    .construct = construct,
    .draw = draw,
};

static rgm_status sum_degrees(rgm_context *context, uint64_t n, const uint64_t *degrees,
                              uint64_t *sum)
{
    rgm_wide total = 0;
    for (uint64_t node = 0; node < n; node++) {
        total += degrees[node];
    }
    if (total > UINT64_C(1) << 53) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW, "the degrees sum to %g; the limit is 2^53",
                        (double)total);
    }
    *sum = (uint64_t)total;
    return RGM_OK;
}

static rgm_status count_edges(rgm_context *context, uint64_t n, const uint64_t *degrees,
                              const uint64_t *in_degrees, bool directed, uint64_t *edges)
{
    uint64_t stubs;
    uint64_t in_stubs;
    RGM_TRY(sum_degrees(context, n, degrees, &stubs));
    RGM_TRY(sum_degrees(context, directed ? n : 0, in_degrees, &in_stubs));
    if (directed && stubs != in_stubs) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the out-degrees sum to %" PRIu64 " and the in-degrees to %" PRIu64
                        "; the sums must be equal",
                        stubs, in_stubs);
    }
    if (!directed && stubs % 2 != 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the degrees sum to %" PRIu64 ", which is odd; each edge has two ends",
                        stubs);
    }
    *edges = directed ? stubs : stubs / 2;
    return RGM_OK;
}

rgm_status rgm_model_configuration(rgm_context *context, uint64_t n, const uint64_t *degrees,
                                   const uint64_t *in_degrees, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_check_node_count(context, n));
    RGM_TRY(rgm_check_loops_with_multi(context, &rgm_configuration_type, flags));
    bool directed = flags & RGM_DIRECTED;
    if (n > 0) {
        RGM_REQUIRE(context, degrees);
        if (directed != (in_degrees != NULL)) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "in-degrees must be given for a directed graph, and only for one");
        }
    }
    if (!(flags & RGM_MULTI)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "configuration needs the flags 'loops' and 'multi'");
    }
    uint64_t edges;
    RGM_TRY(count_edges(context, n, degrees, in_degrees, directed, &edges));
    rgm_argument arguments[] = {{.given = true, .integers = degrees, .length = n},
                                {.given = directed, .integers = in_degrees, .length = n}};
    RGM_TRY(rgm_model_new(context, &rgm_configuration_type, n, flags, arguments, model));
    (*model)->expected_edges = (double)edges;
    return RGM_OK;
}
