/* Shared partners beside a hub, whose row is searched and not read. */
#include "support.h"

#include <stdio.h>

enum {
    NODES = 150,
    MOST_PARTNERS = 3
};

/* Node 0 is joined to five in six of the others, in either direction or both, among sparse ties. */
static rgm_graph *graph_with_hub(bool directed, bool arcs[NODES][NODES])
{
    RGM_OWNED(rgm_graph) sparse = sample_of("gnm n=150 m=200 directed");
    for (uint64_t edge = 0; edge < sparse->edges; edge++) {
        arcs[sparse->ends[2 * edge]][sparse->ends[2 * edge + 1]] = true;
    }
    for (size_t node = 1; node < NODES; node++) {
        arcs[0][node] = node % 6 > 1;
        arcs[node][0] = node % 6 > 0 && node % 6 < 5;
    }
    static rgm_node ends[2 * NODES * NODES];
    uint64_t edges = 0;
    for (rgm_node u = 0; u < NODES; u++) {
        for (rgm_node v = 0; v < NODES; v++) {
            arcs[u][v] |= !directed && arcs[v][u];
            ends[2 * edges] = u, ends[2 * edges + 1] = v;
            edges += arcs[u][v] && (directed || u < v);
        }
    }
    return make_graph(NODES, directed ? RGM_DIRECTED : 0, ends, edges);
}

TEST_EACH(shared_partners_beside_a_hub_equal_brute_force, 3)
{
    static const char *const types[] = {"", ", type=OTP", ", type=OSP"};
    bool arcs[NODES][NODES] = {0};
    RGM_OWNED(rgm_graph) graph = graph_with_hub(_i > 0, arcs);
    double expected[NODES] = {0};
    for (size_t u = 0; u < NODES; u++) {
        for (size_t v = 0; v < (_i > 0 ? NODES : u); v++) {
            size_t partners = 0;
            for (size_t k = 0; k < NODES; k++) {
                partners += arcs[u][k] && (_i == 2 ? arcs[v][k] : arcs[k][v]);
            }
            expected[partners] += u != v;
        }
    }
    ck_assert_double_gt(expected[2], 0);
    for (int partners = 0; partners <= MOST_PARTNERS; partners++) {
        char formula[32];
        snprintf(formula, sizeof formula, "dsp(%d%s)", partners, types[_i]);
        ck_assert_double_eq(value_of(graph, formula), expected[partners]);
    }
}
