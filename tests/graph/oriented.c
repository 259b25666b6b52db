/* The oriented rows of a graph that takes several tasks, against its sorted adjacency. */
#include "graph/oriented.h"

#include "support/law.h"

static bool has_arc(const rgm_adjacency *rows, uint64_t source, rgm_node target)
{
    for (uint64_t i = 0; i < rgm_degree(rows, source); i++) {
        if (rgm_row(rows, source)[i] == target) {
            return true;
        }
    }
    return false;
}

/* Ends lie close together, so that self-loops, repeats and mutual pairs are all common. */
TEST_EACH(oriented_rows_hold_each_pair_once_with_its_link, 4)
{
    enum {
        N = 40000,
        EDGES = 400000
    };
    static rgm_node ends[2 * EDGES];
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    for (size_t i = 0; i < EDGES; i++) {
        ends[2 * i] = (rgm_node)rgm_random_below(&stream, i % 100 ? N : 2);
        ends[2 * i + 1] = (rgm_node)((ends[2 * i] + N - 9 + rgm_random_below(&stream, 19)) % N);
    }
    RGM_OWNED(rgm_graph) graph = make_graph(N, RGM_DIRECTED, ends, EDGES);
    const rgm_adjacency *simple[RGM_DIRECTION_COUNT];
    for (uint32_t direction = 0; direction < RGM_DIRECTION_COUNT; direction++) {
        OK(rgm_graph_simple(context, graph, direction, &simple[direction]));
    }
    bool with_links = _i % 2;
    rgm_adjacency rows = {0};
    OK(rgm_context_set_threads(context, _i < 2 ? 1 : 3));
    OK(rgm_orient(context, graph, with_links, &rows));
    ck_assert_uint_eq(2 * rows.offsets[N], simple[RGM_ALL]->offsets[N]);
    ck_assert_uint_eq(rows.loops, simple[RGM_OUT]->loops);
    for (rgm_node node = 0; node < N; node++) {
        REQUIRE(rows.whole_degrees[node] == rgm_degree(simple[RGM_ALL], node));
        REQUIRE(!with_links ||
                (rows.arc_degrees[2 * node] == rgm_degree(simple[RGM_OUT], node) &&
                 rows.arc_degrees[2 * node + 1] == rgm_degree(simple[RGM_IN], node)));
        for (uint64_t i = 0; i < rgm_degree(&rows, node); i++) {
            uint32_t entry = rgm_row(&rows, node)[i];
            rgm_node other = with_links ? rgm_dyad_node(entry) : entry;
            uint32_t link = has_arc(simple[RGM_OUT], node, other) * (uint32_t)RGM_LINK_OUT +
                            has_arc(simple[RGM_IN], node, other) * (uint32_t)RGM_LINK_IN;
            REQUIRE(link != 0 && (!with_links || link == rgm_dyad_link(entry)));
        }
    }
    rgm_pool_clear(&rows.memory);
}
