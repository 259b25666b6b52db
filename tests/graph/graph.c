/* The graph handle, and the containers that it is built from. */
#include "graph/pair_set.h"
#include "support/suite.h"

#include <string.h>

TEST(a_graph_copies_its_edges_and_names)
{
    rgm_node ends[] = {0, 1, 2, 2, 0, 1};
    char name[] = "b, \"quoted\"";
    const char *names[] = {"", name, "c"};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_new_named(context, 3, ends, 3, names, RGM_DIRECTED, &graph));
    ends[0] = 2;
    name[0] = 'x';
    ck_assert_uint_eq(rgm_graph_node_count(graph), 3);
    ck_assert_uint_eq(rgm_graph_edge_count(graph), 3);
    ck_assert_uint_eq(rgm_graph_flags(graph), RGM_DIRECTED);
    ck_assert_mem_eq(rgm_graph_edges(graph), ((rgm_node[]){0, 1, 2, 2, 0, 1}), sizeof ends);
    ck_assert_str_eq(rgm_graph_node_name(graph, 0), "");
    ck_assert_str_eq(rgm_graph_node_name(graph, 1), "b, \"quoted\"");
    ck_assert_ptr_null(rgm_graph_node_name(graph, 3));

    RGM_NAMES(copy);
    OK(rgm_names_copy(context, &graph->nodes->names, &copy));
    ck_assert_str_eq(rgm_names_text(&copy, 2), "c");
    ck_assert_uint_eq(rgm_names_length(&copy, 0), 0);
    ck_assert_uint_eq(rgm_names_length(&copy, 2), 1);
}

TEST(a_graph_may_be_empty_or_absent)
{
    RGM_OWNED(rgm_graph) graph = make_graph(UINT32_MAX, 0, NULL, 0);
    ck_assert_ptr_nonnull(rgm_graph_edges(graph));
    ck_assert_ptr_null(rgm_graph_node_name(graph, 0));
    ck_assert(!rgm_graph_node_count(NULL) && !rgm_graph_edge_count(NULL) && !rgm_graph_flags(NULL));
    ck_assert(!rgm_graph_edges(NULL) && !rgm_graph_node_name(NULL, 0));
    RGM_OWNED(rgm_graph) empty = make_graph(0, 0, NULL, 0);
    OK(rgm_graph_degrees(context, empty, RGM_ALL, NULL));
}

TEST(bad_graphs_are_refused)
{
    const rgm_node ends[] = {0, 1, 1, 2};
    rgm_graph *graph;
    FAILS(rgm_graph_new(context, 2, ends, 2, 0, &graph), RGM_ERROR_ARGUMENT,
          "edge 1 ends at node 2");
    ck_assert_ptr_null(graph);
    FAILS(rgm_graph_new(context, 3, NULL, 2, 0, &graph), RGM_ERROR_ARGUMENT, "ends is NULL");
    FAILS(rgm_graph_new(context, 3, ends, 2, RGM_LOOPS, &graph), RGM_ERROR_ARGUMENT, "loops");
    FAILS(rgm_graph_new(context, UINT64_C(1) << 32, ends, 2, 0, &graph), RGM_ERROR_ARGUMENT,
          "4294967296");
    FAILS(rgm_graph_new(context, 3, ends, UINT64_MAX, 0, &graph), RGM_ERROR_MEMORY, "limit");
    FAILS(rgm_graph_new_named(context, 2, ends, 1, (const char *[]){"a", NULL}, 0, &graph),
          RGM_ERROR_ARGUMENT, "names[1]");
}

TEST(degrees_keep_loops_and_repeats)
{
    static const uint64_t wanted[][3] = {{2, 0, 1}, {0, 2, 1}, {2, 2, 2}};
    RGM_OWNED(rgm_graph) directed = GRAPH(3, RGM_DIRECTED, 0, 1, 2, 2, 0, 1);
    RGM_OWNED(rgm_graph) undirected = GRAPH(3, 0, 0, 1, 2, 2, 0, 1);
    uint64_t degrees[3];
    for (uint32_t direction = 0; direction < RGM_DIRECTION_COUNT; direction++) {
        OK(rgm_graph_degrees(context, directed, direction, degrees));
        ck_assert_mem_eq(degrees, wanted[direction], sizeof degrees);
        OK(rgm_graph_degrees(context, undirected, direction, degrees));
        ck_assert_mem_eq(degrees, wanted[RGM_ALL], sizeof degrees);
    }
    FAILS(rgm_graph_degrees(context, directed, 0, NULL), RGM_ERROR_ARGUMENT, "degrees is NULL");
}

TEST(an_edge_list_grows_and_survives_a_refusal)
{
    RGM_EDGE_LIST(list);
    OK(rgm_edge_list_append(context, &list, NULL, 0));
    for (rgm_node i = 0; i < 1000; i += 2) {
        OK(rgm_edge_list_add(context, &list, 2 * i, 2 * i + 1));
        OK(rgm_edge_list_append(context, &list, (rgm_node[]){2 * i + 2, 2 * i + 3}, 1));
    }
    FAILS(rgm_edge_list_reserve(context, &list, UINT64_MAX), RGM_ERROR_MEMORY, "limit");
    ck_assert_uint_eq(list.count, 1000);
    for (rgm_node end = 0; end < 2000; end++) {
        REQUIRE(list.ends[end] == end);
    }
}

TEST_EACH(a_full_pair_set_knows_its_pairs, 2)
{
    bool directed = _i;
    RGM_POOL(pool);
    rgm_pair_set set =
        rgm_pair_set_new(context, &pool, rgm_pair_count(40, RGM_LOOPS | (uint32_t)_i));
    OK(pool.status);
    for (rgm_node u = 0; u < 40; u++) {
        for (rgm_node v = 0; v < 40; v++) {
            uint64_t key = rgm_pair_key(u, v, directed);
            uint64_t *slot = rgm_pair_set_find(&set, key);
            REQUIRE(*slot == (directed || u <= v ? 0 : key));
            *slot = key;
            REQUIRE(rgm_pair_set_find(&set, key) == slot);
            REQUIRE(*rgm_pair_set_find(&set, rgm_pair_key(u, v + 40, directed)) == 0);
        }
    }
}
