/* The uniform tree has no parameter but n. By Cayley's formula each tree has the probability
 * n^-(n-2), and each with a root n^-(n-1). Any other graph has none. */
#include "core/pace.h"
#include "fit/estimator.h"

#include <math.h>
#include <rgm/stats.h>

static rgm_status check_arcs_lead_away(rgm_context *context, const rgm_fitting *fitting)
{
    RGM_POOL(pool);
    uint64_t *degrees;
    RGM_TRY(rgm_simple_degrees(context, fitting->graph, RGM_IN, &pool, &degrees));
    RGM_FOR_POLLED (context, node, fitting->n) {
        if (degrees[node] > 1) {
            char digits[RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(
                context, RGM_ERROR_DATA,
                "%" PRIu64
                " arcs enter node '%.80s'; in a directed tree they all lead away from one root",
                degrees[node], rgm_node_id(fitting->graph->nodes, node, digits));
        }
    }
    return RGM_OK;
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t n = fitting->n;
    if (fitting->edges + 1 != n) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the graph has %" PRIu64 " nodes and %" PRIu64
                        " edges; a tree has one edge fewer than nodes",
                        n, fitting->edges);
    }
    uint64_t components;
    RGM_TRY(rgm_components(context, fitting->graph, &components, &(uint64_t){0}, NULL));
    if (components > 1) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the graph has %" PRIu64 " components; a tree has one", components);
    }
    if (fitting->flags) {
        RGM_TRY(check_arcs_lead_away(context, fitting));
    }
    rgm_put_method(fitting, "maximum likelihood: the model has no parameter but n");
    rgm_put_likelihood(fitting, ((fitting->flags ? 1 : 2) - (double)n) * log((double)n),
                       RGM_LABELLED_GRAPH, 0);
    rgm_put_whole_estimate(fitting, "n", n);
    return rgm_model_tree(context, n, fitting->flags, &fitting->model);
}

const rgm_estimator rgm_tree_estimator = {
    .name = "tree",
    .summary = "the likelihood, if the graph is a tree",
    .accepts = RGM_GIVEN_ANY_GRAPH,
    .fit = fit,
};
