/* The exponential random graph model: a simple graph on given nodes has a probability in proportion
 * to exp(coefficients . statistics), if it meets the constraints. See ergm/sampler.h. */
#include "model/laws/ergm.h"

#include "core/arguments.h"
#include "ergm/sampler.h"

#include <rgm/ergm.h>

enum {
    FORMULA,
    COEFFICIENTS,
    NODE_COUNT,
    NODES,
    GRAPH,
    CONSTRAINTS,
    BURN_IN,
    SPACING,
    MISSING
};

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_ergm_sampler *sampler = blocks->model->state;
    if (blocks->report) {
        rgm_put_ergm_sampler(blocks->report, sampler);
    } else if (sampler->law && !sampler->mixed && blocks->model->arguments[SPACING].integer == 0) {
        /* A caller who asked for no report would not otherwise hear of it. */
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the chains of this ERGM did not mix in %" PRIu64 " sweeps, so it is "
                        "close to degenerate; to sample it all the same, give burn-in and spacing",
                        sampler->burn_in);
    }
    return rgm_ergm_sample(context, sampler, blocks->key, edges);
}

static void release(const void *state)
{
    rgm_ergm_sampler_free((rgm_ergm_sampler *)state);
}

/* The nodes, in the model's direction, with the ties that the chains start from. */
static rgm_status find_start(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                             rgm_graph **start)
{
    if (arguments[NODE_COUNT].given + arguments[NODES].given + arguments[GRAPH].given != 1) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "ergm needs one of n, nodes and graph");
    }
    const rgm_graph *graph = arguments[GRAPH].graph;
    if (graph && (flags & RGM_DIRECTED) && !graph->directed) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "the model is directed, but its graph is not");
    }
    if (graph) {
        *start = rgm_graph_share(graph);
        return RGM_OK;
    }
    const rgm_nodes *nodes = NULL;
    uint64_t n = arguments[NODE_COUNT].integer;
    if (arguments[NODES].given) {
        RGM_TRY(rgm_graph_nodes(context, arguments[NODES].graph, &nodes));
        n = arguments[NODES].graph->n;
    }
    RGM_TRY(rgm_check_node_count(context, n));
    RGM_EDGE_LIST(no_edges);
    return rgm_graph_adopt(context, n, &no_edges, nodes, flags & RGM_DIRECTED, start);
}

static rgm_status check_start(rgm_context *context, const rgm_argument *arguments,
                              const rgm_graph *start)
{
    rgm_constraints constraints;
    RGM_TRY(rgm_read_constraints(context, arguments[CONSTRAINTS].text, start, &constraints));
    if (!arguments[GRAPH].given &&
        (constraints.keeps_edges || rgm_has_least_degree(&constraints))) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "these constraints need a graph that meets them; give graph=FILE");
    }
    return RGM_OK;
}

extern const rgm_model_type rgm_ergm_type;

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_OWNED(rgm_graph) start = NULL;
    RGM_TRY(find_start(context, arguments, flags, &start));
    RGM_TRY(check_start(context, arguments, start));
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_ergm_type, start->n, flags | rgm_graph_flags(start),
                          arguments, &made));
    rgm_ergm_request request = {.formula = arguments[FORMULA].text,
                                .constraints = arguments[CONSTRAINTS].text,
                                .coefficients = arguments[COEFFICIENTS].reals,
                                .coefficient_count = arguments[COEFFICIENTS].length,
                                .graph = start,
                                .burn_in = arguments[BURN_IN].integer,
                                .spacing = arguments[SPACING].integer};
    rgm_ergm_sampler *sampler;
    RGM_TRY(rgm_ergm_sampler_new(context, &request, &sampler));
    made->state = sampler;
    made->formula = sampler->space->formula;
    made->nodes = rgm_nodes_share(sampler->space->formula->nodes);
    made->expected_edges = sampler->expected_ties;
    made->expected_edges_error = sampler->expected_ties_error;
    *model = RGM_TAKE(made);
    return RGM_OK;
}

const rgm_model_type rgm_ergm_type = {
    .name = "ergm",
    .summary = "exponential random graphs, from a formula and its coefficients",
    .example = "ergm formula='edges + gwesp(0.5, fixed=TRUE)' coefficients=-3.5,0.6 n=40",
    .parameters =
        {{"formula", RGM_KIND_TEXT, "its terms, as in statnet"},
         {"coefficients", RGM_KIND_REALS, "one for each statistic, and each free decay"},
         {"n", RGM_KIND_INTEGER, "the number of nodes, if they have no attributes", true},
         {"nodes", RGM_KIND_NODES, "or a table of nodes", true},
         {"graph", RGM_KIND_GRAPH, "or a graph, which the chains start from", true},
         {"constraints", RGM_KIND_TEXT, "edges, degrees, odegrees, idegrees or bd()", true},
         {"burn-in", RGM_KIND_INTEGER, "sweeps before any sample (default: measured)", true},
         {"spacing", RGM_KIND_INTEGER, "sweeps for each sample (default: measured)", true},
         {"missing", RGM_KIND_GRAPH, "the pairs that its fit did not observe, for gof", true}},
    .flags = RGM_DIRECTED,
    .traits = RGM_TRAIT_CHAIN | RGM_TRAIT_COSTLY_FIT,
    .construct = construct,
    .draw = draw,
    .release = release,
};

void rgm_remember_missing_pairs(rgm_model *model, const rgm_graph *missing)
{
    model->arguments[MISSING] = (rgm_argument){true, .graph = rgm_graph_share(missing)};
}

const rgm_graph *rgm_missing_pairs(const rgm_model *model)
{
    return model->type == &rgm_ergm_type ? model->arguments[MISSING].graph : NULL;
}

rgm_status rgm_model_ergm(rgm_context *context, const char *formula, const double *coefficients,
                          uint64_t count, const rgm_graph *graph, const rgm_ergm_options *options,
                          rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_REQUIRE(context, formula);
    RGM_REQUIRE(context, coefficients);
    RGM_REQUIRE(context, graph);
    rgm_ergm_options read;
    RGM_TRY(rgm_read_options(context, options, &read, sizeof read));
    RGM_TRY(rgm_check_bits(context, "options.flags", read.flags, RGM_ERGM_FROM_GRAPH));
    rgm_constraints constraints;
    RGM_TRY(rgm_read_constraints(context, read.constraints, graph, &constraints));
    bool from_graph = (read.flags & RGM_ERGM_FROM_GRAPH) || constraints.keeps_edges ||
                      rgm_has_least_degree(&constraints);
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {
        [FORMULA] = {true, .text = formula},
        [COEFFICIENTS] = {true, .reals = coefficients, .length = count},
        [CONSTRAINTS] = {read.constraints != NULL, .text = read.constraints},
        [BURN_IN] = {read.burn_in > 0, .integer = read.burn_in},
        [SPACING] = {read.spacing > 0, .integer = read.spacing}};
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
    if (from_graph || nodes->names.count || nodes->attributes.count || nodes->modes ||
        nodes->first_id) {
        arguments[from_graph ? GRAPH : NODES] = (rgm_argument){true, .graph = graph};
    } else {
        arguments[NODE_COUNT] = rgm_integer_argument(graph->n);
    }
    return construct(context, arguments, rgm_graph_flags(graph), model);
}
