#include "ergm/constraints.h"

#include "core/pace.h"
#include "graph/adjacency.h"
#include "term/parse.h"

/* An undirected graph has one degree, which the bounds of either side apply to. */
static rgm_status read_bound(rgm_context *context, const rgm_call *call, size_t place,
                             bool directed, rgm_constraints *constraints)
{
    static const char *const names[] = {"maxout", "maxin", "minout", "minin"};
    const char *name = call->arguments[place].name;
    size_t which = 0;
    while (which < RGM_COUNT_OF(names) && !(name && strcmp(name, names[which]) == 0)) {
        which++;
    }
    if (which == RGM_COUNT_OF(names)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "bd takes minout, maxout, minin and maxin by name, as in bd(maxout=6)");
    }
    double bound = call->arguments[place].count == 1 ? call->arguments[place].items[0].number : NAN;
    if (!(bound >= 0 && bound == floor(bound))) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s must be one whole number, 0 or more",
                        name);
    }
    uint32_t degree = (uint32_t)fmin(bound, UINT32_MAX);
    for (size_t side = 0; side < 2; side++) {
        if (directed && side != which % 2) {
            continue;
        }
        if (which < 2) {
            constraints->most[side] = (uint32_t)rgm_min(constraints->most[side], degree);
        } else {
            constraints->least[side] = (uint32_t)rgm_max(constraints->least[side], degree);
        }
    }
    constraints->bounded = true;
    return RGM_OK;
}

static rgm_status read_call(rgm_context *context, const rgm_call *call, const rgm_graph *graph,
                            rgm_constraints *constraints)
{
    bool directed = graph->directed;
    bool two_modes = !directed && graph->nodes->modes;
    const struct {
        const char *name;
        bool out, in, suits;
    } kinds[] = {{"edges", false, false, true},         {"degrees", true, true, true},
                 {"odegrees", true, false, directed},   {"idegrees", false, true, directed},
                 {"b1degrees", true, false, two_modes}, {"b2degrees", false, true, two_modes}};
    bool plain = !call->offset && !call->times;
    if (plain && strcmp(call->name, "bd") == 0) {
        for (size_t i = 0; i < call->argument_count; i++) {
            RGM_TRY(read_bound(context, call, i, directed, constraints));
        }
        return RGM_OK;
    }
    for (size_t i = 0; plain && call->argument_count == 0 && i < RGM_COUNT_OF(kinds); i++) {
        if (strcmp(call->name, kinds[i].name) != 0) {
            continue;
        }
        if (!kinds[i].suits) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "it needs %s graph; write degrees",
                            call->name[0] == 'b' ? "an undirected two-mode" : "a directed");
        }
        constraints->keeps_edges = true;
        constraints->keeps_degrees[RGM_SIDE_OUT] |= kinds[i].out;
        constraints->keeps_degrees[RGM_SIDE_IN] |= kinds[i].in;
        return RGM_OK;
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "the constraints are edges, degrees, odegrees, idegrees, b1degrees, b2degrees "
                    "and bd(minout=, maxout=, minin=, maxin=)");
}

rgm_status rgm_read_constraints(rgm_context *context, const char *text, const rgm_graph *graph,
                                rgm_constraints *constraints)
{
    *constraints = (rgm_constraints){.most = {UINT32_MAX, UINT32_MAX}};
    /* statnet writes no constraint as "~." */
    if (!text || text[strspn(text, "~. \t")] == '\0') {
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_call *calls;
    RGM_TRY(rgm_parse_formula(context, text, &pool, &calls));
    for (const rgm_call *call = calls; call; call = call->next) {
        rgm_status status = read_call(context, call, graph, constraints);
        if (status != RGM_OK) {
            return RGM_FAIL(context, status, "in the constraint '%.*s': %s",
                            (int)rgm_min(call->end - call->start, 80), text + call->start,
                            context->error);
        }
    }
    return RGM_OK;
}

rgm_status rgm_check_bounds(rgm_context *context, const rgm_constraints *constraints,
                            const rgm_graph *graph)
{
    for (int side = 0; constraints->bounded && side <= graph->directed; side++) {
        RGM_POOL(pool);
        uint64_t *degrees;
        RGM_TRY(rgm_simple_degrees(context, graph, side == RGM_SIDE_OUT ? RGM_OUT : RGM_IN, &pool,
                                   &degrees));
        const char *word = side == RGM_SIDE_OUT ? "out-degree" : "in-degree";
        RGM_FOR_POLLED (context, node, graph->n) {
            bool low = degrees[node] < constraints->least[side];
            if (low || degrees[node] > constraints->most[side]) {
                char digits[RGM_REAL_TEXT_SIZE];
                return RGM_FAIL(context, RGM_ERROR_DATA,
                                "node '%.80s' has %s %" PRIu64 ", but bd allows at %s %" PRIu32,
                                rgm_node_id(graph->nodes, node, digits),
                                graph->directed ? word : "degree", degrees[node],
                                low ? "least" : "most",
                                low ? constraints->least[side] : constraints->most[side]);
            }
        }
    }
    return RGM_OK;
}
