/* G(n,p): p is the edges over the pairs, both summed over the pooled graphs. The interval is
 * Clopper and Pearson's, since Wald's covers as little as 60% of the time in sparse graphs. */
#include "core/advice.h"
#include "fit/estimator.h"

static rgm_status add_graph(rgm_context *context, const rgm_fitting *fitting, uint64_t index,
                            uint64_t *edges, uint64_t *pairs)
{
    const rgm_graph *graph = fitting->options.pooled[index];
    if (!graph) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "pooled[%" PRIu64 "] is NULL", index);
    }
    if (rgm_graph_flags(graph) != fitting->flags) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "graph %" PRIu64 " is %sdirected, unlike the first; pooled graphs must be "
                        "of one kind",
                        index + 2, graph->directed ? "" : "un");
    }
    if (graph->nodes->modes) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a fit of gnp cannot use graph %" PRIu64
                        ", which has two modes; %s ignores them",
                        index + 2, RGM_SWITCH(context, "one-mode"));
    }
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    if (__builtin_add_overflow(*pairs, rgm_pair_count(graph->n, fitting->flags), pairs)) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW, "the graphs have 2^64 pairs or more");
    }
    *edges += counts.edges;
    if (counts.loops || counts.repeats) {
        rgm_put_note(fitting->result, "The further graphs' loops and repeats were left out.");
    }
    return rgm_poll(context);
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    uint64_t edges = fitting->edges;
    uint64_t pairs = rgm_pair_count(fitting->n, fitting->flags);
    for (uint64_t i = 0; i < fitting->options.pooled_count; i++) {
        RGM_TRY(add_graph(context, fitting, i, &edges, &pairs));
    }
    bool pooled = fitting->given & RGM_GIVEN_POOLED;
    if (pooled) {
        rgm_put_integer(fitting->result, NULL, "graphs", fitting->options.pooled_count + 1);
        rgm_put_integer(fitting->result, NULL, "pooled_edges", edges);
        rgm_put_integer(fitting->result, NULL, "pooled_pairs", pairs);
    }
    rgm_estimate p = rgm_estimate_share(fitting, edges, pairs);
    rgm_put_method(fitting, "maximum likelihood, with a Clopper-Pearson interval");
    rgm_put_likelihood(fitting, rgm_share_log_likelihood(edges, pairs),
                       pooled ? "labelled graphs" : RGM_LABELLED_GRAPH, 1);
    rgm_put_bounded_estimate(fitting, "p", p);
    return rgm_model_gnp(context, fitting->n, pairs ? p.value : 0, fitting->flags, &fitting->model);
}

const rgm_estimator rgm_gnp_estimator = {
    .name = "gnp",
    .summary = "p, from one graph or several",
    .accepts = RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_POOLED,
    .fit = fit,
};
