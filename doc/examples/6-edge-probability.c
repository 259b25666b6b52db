/* Matches the stubs of a graph's degrees at random, and counts how often its best-connected node is
 * joined to each other node. Prints the other's degree, that share, the exact probability, and the
 * expected number of edges, k_i k_j / (2m - 1), which is often mistaken for it. */
#include "check.h"

#include <inttypes.h>
#include <string.h>

enum {
    SAMPLES = 20000,
    MOST_NODES = 1000
};

static double figure(const rgm_result *theory, const char *name)
{
    size_t row = 0;
    while (row < rgm_result_row_count(theory, "figures") &&
           strcmp(rgm_result_text(theory, "figures", "name", row), name) != 0) {
        row++;
    }
    return rgm_result_real(theory, "figures", "value", row);
}

static void count_neighbors(rgm_context *context, const rgm_model *model, rgm_node hub, int *joined)
{
    rgm_graph *graph;
    const uint64_t *offsets;
    const rgm_node *neighbors;
    check(context, rgm_model_sample(context, model, &graph));
    check(context, rgm_graph_adjacency(context, graph, RGM_ALL, &offsets, &neighbors));
    for (uint64_t at = offsets[hub]; at < offsets[hub + 1]; at++) {
        joined[neighbors[at]] += at == offsets[hub] || neighbors[at] != neighbors[at - 1];
    }
    rgm_graph_free(graph);
}

static void compare(rgm_context *context, uint64_t n, const uint64_t *degrees)
{
    rgm_node hub = 0;
    for (rgm_node node = 0; node < n; node++) {
        hub = degrees[node] > degrees[hub] ? node : hub;
    }
    rgm_model *model;
    check(context,
          rgm_model_configuration(context, n, degrees, NULL, RGM_LOOPS | RGM_MULTI, &model));
    int joined[MOST_NODES] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        count_neighbors(context, model, hub, joined);
    }
    for (rgm_node node = 0; node < n; node++) {
        if (node == hub) {
            continue;
        }
        rgm_theory_options pair = {sizeof pair, RGM_THEORY_PAIR, .source = hub, .target = node};
        rgm_result *theory;
        check(context, rgm_model_theory(context, model, &pair, &theory));
        printf("%" PRIu64 "\t%.5f\t%.5f\t%.5f\n", degrees[node], (double)joined[node] / SAMPLES,
               figure(theory, "edge_probability"), figure(theory, "edges_between"));
        rgm_result_free(theory);
    }
    rgm_model_free(model);
}

int main(int argc, char **argv)
{
    rgm_context *context = rgm_context_new(6);
    rgm_graph *graph;
    check(context, rgm_graph_read(context, argc > 1 ? argv[1] : "-", NULL, &graph, NULL));
    uint64_t n = rgm_graph_node_count(graph);
    if (n > MOST_NODES) {
        fprintf(stderr, "This example takes up to %d nodes.\n", MOST_NODES);
        return EXIT_FAILURE;
    }
    uint64_t degrees[MOST_NODES];
    check(context, rgm_graph_degrees(context, graph, RGM_ALL, degrees));
    compare(context, n, degrees);
    rgm_graph_free(graph);
    rgm_context_free(context);
    return 0;
}
