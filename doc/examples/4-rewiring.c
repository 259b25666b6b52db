/* Rewires a graph of 5 nodes 10,000 times, and prints the share of each graph that comes out, its
 * arcs, and whether it is the original. */
#include "check.h"

enum {
    NODES = 5,
    ARCS = 6,
    SAMPLES = 10000,
    MOST_GRAPHS = 64
};

/* A bit for each possible arc. */
static uint32_t arc_set(const rgm_graph *graph)
{
    const rgm_node *ends = rgm_graph_edges(graph);
    uint32_t set = 0;
    for (size_t arc = 0; arc < ARCS; arc++) {
        set |= 1U << (ends[2 * arc] * NODES + ends[2 * arc + 1]);
    }
    return set;
}

static void print_row(uint32_t set, int count, int original)
{
    printf("%.4f\t", (double)count / SAMPLES);
    for (int bit = 0; bit < NODES * NODES; bit++) {
        if (set >> bit & 1) {
            printf("%d>%d%s", bit / NODES, bit % NODES, set >> bit > 1 ? " " : "\t");
        }
    }
    puts(original ? "original" : "other");
}

int main(void)
{
    static const rgm_node ends[2 * ARCS] = {0, 1, 0, 2, 0, 3, 1, 4, 2, 4, 3, 4};
    rgm_context *context = rgm_context_new(4);
    rgm_graph *original;
    rgm_model *rewiring;
    check(context, rgm_graph_new(context, NODES, ends, ARCS, RGM_DIRECTED, &original));
    check(context, rgm_model_rewiring(context, original, 0, &rewiring));

    uint32_t sets[MOST_GRAPHS] = {arc_set(original)};
    int counts[MOST_GRAPHS] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        rgm_graph *graph;
        check(context, rgm_model_sample(context, rewiring, &graph));
        int i = 0;
        while (i < MOST_GRAPHS - 1 && sets[i] && sets[i] != arc_set(graph)) {
            i++;
        }
        sets[i] = arc_set(graph);
        counts[i]++;
        rgm_graph_free(graph);
    }
    for (int i = 0; i < MOST_GRAPHS && sets[i]; i++) {
        print_row(sets[i], counts[i], i == 0);
    }
    rgm_model_free(rewiring);
    rgm_graph_free(original);
    rgm_context_free(context);
    return 0;
}
