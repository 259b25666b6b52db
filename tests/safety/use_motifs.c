/* Uses that count and list motifs. */
#include "uses.h"

rgm_status census(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    double seconds;
    uint32_t size = self->scenario->number;
    rgm_census_options options = {sizeof options, size == 4 ? RGM_CENSUS_NON_INDUCED : 0};
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_motif_census_seconds(self->context, graph, size, &options, &seconds));
    return absorb(self, rgm_motif_census(self->context, graph, size, &options, &result), &result);
}

rgm_status orbits(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_context *on = self->context;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(absorb(self, rgm_node_orbits(on, graph, 5, &result), &result));
    RGM_TRY(absorb(self, rgm_edge_orbits(on, graph, 4, &result), &result));
    RGM_TRY(absorb(self, rgm_triad_roles(on, graph, &result), &result));
    return absorb(self,
                  rgm_graphlet_distances(on, 2, (const rgm_graph *[]){graph, graph}, NULL, &result),
                  &result);
}

static int ignore_instance(void *user, const rgm_node *nodes, uint32_t size, const char *label)
{
    (void)user, (void)nodes, (void)size, (void)label;
    return 0;
}

/* A sampled test with both kinds of colour, and each form of listing. */
rgm_status colored_motifs(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) bare = NULL;
    RGM_OWNED(rgm_attribute) colors = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_graph_new(on, 6, (const rgm_node[]){0, 1, 0, 2, 1, 2, 2, 3, 4, 3, 5, 4}, 6,
                          RGM_DIRECTED, &bare));
    RGM_TRY(
        rgm_attribute_from_integers(on, "a", (const int64_t[]){1, 1, -1, 1, -1, 1}, 6, &colors));
    const rgm_attribute *both[] = {colors};
    rgm_annotations changes = {sizeof changes, .node_attributes = both, .node_attribute_count = 1,
                               .edge_attributes = both, .edge_attribute_count = 1};
    RGM_TRY(rgm_graph_annotate(on, bare, &changes, &graph));
    rgm_result *result;
    rgm_test_options testing = {sizeof testing, .samples = 3, .node_colors = "a",
                                .edge_colors = "a", .fraction = 0.9};
    RGM_TRY(absorb(self, rgm_test_motifs(on, graph, 4, &testing, &result), &result));
    rgm_census_options options = {sizeof options, RGM_CENSUS_NON_INDUCED, .edge_colors = "a"};
    RGM_TRY(absorb(self, rgm_motif_census(on, graph, 3, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_motif_instances(on, graph, 0, "I1", &options, 0, &result), &result));
    RGM_TRY(absorb(self,
                   rgm_motif_visit(on, graph, 0, "38", NULL, 0, ignore_instance, NULL, &result),
                   &result));
    return absorb(self,
                  rgm_motif_write_instances(on, graph, 4, "chain", NULL, 0, digest_bytes,
                                            &self->digest, &result),
                  &result);
}
