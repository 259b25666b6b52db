#include "model/laws/checks.h"

#include <math.h>

/* Every choice of parents in which all nodes reach the root. */
static void add_rooted_trees(graph_law *law, rgm_node n, rgm_node root)
{
    for (uint32_t code = 0; code < (uint32_t)pow(n, n - 1); code++) {
        rgm_node parents[8];
        rgm_node ends[16];
        size_t edges = 0;
        for (rgm_node node = 0, rest = code; node < n; node++) {
            parents[node] = node == root ? root : rest % n;
            if (node != root) {
                rest /= n;
                ends[2 * edges] = parents[node];
                ends[2 * edges++ + 1] = node;
            }
        }
        bool rooted = true;
        for (rgm_node node = 0; node < n; node++) {
            rgm_node ancestor = node;
            for (rgm_node climb = 0; climb < n; climb++) {
                ancestor = parents[ancestor];
            }
            rooted &= ancestor == root;
        }
        graph_law_add(law, ends, edges, rooted);
    }
}

TEST_EACH(tree_is_uniform, 2)
{
    bool directed = _i;
    rgm_node n = directed ? 4 : 5;
    RGM_OWNED(graph_law) law = graph_law_new(directed);
    for (rgm_node root = 0; root < n; root++) {
        add_rooted_trees(law, n, root);
    }
    ck_assert_uint_eq(graph_law_size(law), directed ? 64 : 125);
    RGM_OWNED(rgm_model) model = model_of(directed ? "tree n=4 directed" : "tree n=5");
    assert_model_follows(law, model, 40000);
}

TEST(large_tree_is_connected_and_has_its_leaves)
{
    enum {
        N = 100000
    };
    static bool reached[N];
    static uint64_t degrees[N];
    RGM_OWNED(rgm_model) model = model_of("tree n=100000");
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_sample(context, model, &graph));
    ck_assert_uint_eq(graph->edges, N - 1);
    reached[graph->ends[0]] = true;
    for (size_t i = 0; i < graph->edges; i++) {
        REQUIRE(reached[graph->ends[2 * i]] && !reached[graph->ends[2 * i + 1]]);
        reached[graph->ends[2 * i + 1]] = true;
    }
    OK(rgm_graph_degrees(context, graph, RGM_ALL, degrees));
    double leaves[2] = {0};
    for (size_t node = 0; node < N; node++) {
        leaves[node < N / 2] += degrees[node] == 1;
    }
    assert_total_plausible(leaves[0] + leaves[1], N, 1 / M_E, (M_E - 2) / (M_E * M_E));
    assert_total_plausible(leaves[0] - leaves[1], N, 0, (M_E - 1) / (M_E * M_E));
    assert_reproducible(model);
}

TEST_EACH(smallest_trees, 3)
{
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_tree(context, (uint64_t)_i, 0, &model));
    OK(rgm_model_sample(context, model, &graph));
    ck_assert_uint_eq(graph->n, (uint64_t)_i);
    ck_assert_uint_eq(graph->edges, _i == 2);
    ck_assert_double_eq(rgm_model_expected_edges(model), _i == 2);
}

TEST(tree_refuses_bad_arguments)
{
    rgm_model *model;
    FAILS(rgm_model_tree(context, UINT64_MAX, 0, &model), RGM_ERROR_ARGUMENT, "n is");
    FAILS(rgm_model_tree(context, 3, RGM_LOOPS, &model), RGM_ERROR_ARGUMENT, "loops");
    FAILS(rgm_model_tree(context, 3, 0, NULL), RGM_ERROR_ARGUMENT, "NULL");
}
