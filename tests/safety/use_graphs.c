/* Uses that build, annotate and measure graphs. */
#include "uses.h"

#include <string.h>

rgm_status measure(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_graph *component;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    rgm_stats_options options = {sizeof options, .sources = self->scenario->number};
    RGM_TRY(absorb(self, rgm_stats(on, graph, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_degree_table(on, graph, &result), &result));
    RGM_TRY(absorb(self, rgm_distances(on, graph, &options, &result), &result));
    uint64_t diameter;
    RGM_TRY(rgm_diameter(on, graph, &diameter));
    digest_bytes(&self->digest, (const char *)&diameter, sizeof diameter);
    RGM_TRY(absorb(self, rgm_registry(on, &result), &result));
    return absorb_graph(self, rgm_graph_largest_component(on, graph, &component), &component);
}

/* The calls that give one statistic. The scenario's graph has ten nodes. */
rgm_status measure_singly(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(weighted_graph(self, &graph));
    struct {
        uint64_t counts[4], coreness[10];
        double means[5], of_nodes[4][10];
    } found;
    RGM_TRY(rgm_components(on, graph, &found.counts[0], &found.counts[1], NULL));
    RGM_TRY(rgm_count_triangles(on, graph, &found.counts[2]));
    RGM_TRY(rgm_count_four_cycles(on, graph, &found.counts[3]));
    RGM_TRY(rgm_coreness(on, graph, found.coreness));
    RGM_TRY(rgm_transitivity(on, graph, &found.means[0]));
    RGM_TRY(rgm_mean_clustering(on, graph, &found.means[1]));
    RGM_TRY(rgm_reciprocity(on, graph, &found.means[2]));
    RGM_TRY(rgm_assortativity(on, graph, &found.means[3]));
    RGM_TRY(rgm_mean_distance(on, graph, &found.means[4]));
    RGM_TRY(rgm_local_clustering(on, graph, found.of_nodes[0]));
    RGM_TRY(rgm_strengths(on, graph, RGM_ALL, found.of_nodes[1]));
    RGM_TRY(rgm_weighted_clustering(on, graph, RGM_BARRAT, found.of_nodes[2]));
    RGM_TRY(rgm_weighted_clustering(on, graph, RGM_ONNELA, found.of_nodes[3]));
    digest_bytes(&self->digest, (const char *)&found, sizeof found);
    return RGM_OK;
}

rgm_status look_up(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_context_set_dialect(on, RGM_DIALECT_C));
    RGM_TRY(rgm_context_set_notice(on, NULL, NULL));
    RGM_TRY(weighted_graph(self, &graph));
    const rgm_attribute *weights, *const *all;
    const uint64_t *offsets;
    const rgm_node *neighbors;
    uint64_t count;
    RGM_TRY(rgm_graph_attribute(on, graph, RGM_OF_EDGES, "w", &weights));
    RGM_TRY(rgm_graph_attributes(on, graph, RGM_OF_EDGES, &all, &count));
    REQUIRE(count == 1 && all[0] == weights);
    RGM_TRY(rgm_graph_adjacency(on, graph, RGM_ALL, &offsets, &neighbors));

    RGM_OWNED(rgm_result) result = NULL;
    const char *text;
    double mean;
    RGM_TRY(rgm_stats(on, graph, NULL, &result));
    RGM_TRY(rgm_result_set_text(on, result, "source", "here"));
    RGM_TRY(rgm_result_get_text(on, result, NULL, "source", 0, &text));
    RGM_TRY(rgm_result_get_integer(on, result, NULL, "edges", 0, &count));
    RGM_TRY(rgm_result_get_real(on, result, NULL, "mean_degree", 0, &mean));
    REQUIRE(strcmp(text, "here") == 0 && offsets[graph->n] == 2 * count && mean > 0);
    return RGM_OK;
}

rgm_status annotate(performance *self)
{
    static const rgm_node ends[] = {0, 1, 1, 0, 2, 1};
    static const char *const texts[] = {"a long first level", "a long first label", "b"};
    static const int64_t codes[] = {1, 0, 1};
    rgm_context *on = self->context;
    RGM_OWNED(rgm_attribute) text = NULL;
    RGM_OWNED(rgm_attribute) coded = NULL;
    RGM_OWNED(rgm_attribute) flag = NULL;
    RGM_TRY(rgm_attribute_from_text(on, "text", texts, 3, &text));
    RGM_TRY(rgm_attribute_from_codes(on, "coded", codes, 3, texts, 3, &coded));
    RGM_TRY(rgm_attribute_from_booleans(on, "flag", codes, 3, &flag));
    const rgm_attribute *const all[] = {text, coded, flag};
    rgm_annotations extra = {sizeof extra, 0, texts, all, 3, all, 3, "flag", .modes_by = "coded"};
    RGM_OWNED(rgm_graph) bare = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_graph *made;
    RGM_TRY(rgm_graph_new(on, 3, ends, 3, 0, &bare));
    RGM_TRY(rgm_graph_annotate(on, bare, &extra, &graph));
    RGM_TRY(absorb_graph(self, rgm_graph_simplify(on, graph, &made), &made));
    RGM_TRY(absorb_graph(self, rgm_graph_subgraph(on, graph, ends + 4, 2, &made), &made));
    RGM_TRY(
        absorb_graph(self, rgm_graph_edge_subgraph(on, graph, (uint64_t[]){2}, 1, &made), &made));
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) nodes = NULL;
    RGM_TRY(rgm_model_from_spec(on, "geometric n=9 r=0.3", &model));
    RGM_TRY(rgm_model_sample_nodes(on, model, &nodes));
    return absorb_graph(self, rgm_graph_annotate(on, nodes, NULL, &made), &made);
}

static void change_by_degree(void *user, const rgm_view *view, rgm_node tail, rgm_node head,
                             double *change)
{
    (void)user;
    change[0] =
        (double)(rgm_view_degree(view, RGM_OUT, tail) + rgm_view_degree(view, RGM_IN, head));
}

rgm_status use_terms(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_model_from_spec(on, self->scenario->spec, &model));
    rgm_term_definition own = {sizeof own, .change = change_by_degree};
    rgm_status status = rgm_define_term(on, "own", &own);
    status = status ? status : rgm_define_graph(on, "other", graph);
    if (status == RGM_OK) {
        status = absorb(self, rgm_stats_formula(on, graph, self->scenario->word, &result), &result);
    }
    rgm_undefine(on, "own");
    rgm_undefine(on, "other");
    RGM_TRY(status);
    rgm_goodness_options options = {sizeof options, .samples = 3, .missing = graph};
    return absorb(self, rgm_goodness(on, graph, model, &options, &result), &result);
}
