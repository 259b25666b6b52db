#include "rewire/classes.h"
#include "rewire/degrees/graphical.h"

#include <string.h>

static size_t class_count;

static void check_class(const small_graphs *space, uint32_t flags, const uint32_t *masks,
                        size_t count)
{
    class_count++;
    RGM_POOL(pool);
    RGM_OWNED(rgm_graph) member = graph_of(space, masks[0]);
    RGM_OWNED(rgm_graph) made = NULL;
    rgm_degrees degrees;
    OK(rgm_degrees_count(context, &pool, space->n, member->ends, member->edges, flags, &degrees));
    OK(rgm_graph_from_degrees(context, space->n, degrees.out, flags ? degrees.in : NULL, flags,
                              &made));
    assert_same_degrees(member, made);

    uint32_t in_all = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        in_all &= masks[i];
    }
    rgm_forcing forcing;
    OK(rgm_find_forcing(context, &pool, &degrees, &forcing));
    for (size_t i = 0; i < space->pairs; i++) {
        bool forced = rgm_is_forced(&forcing, space->ends[2 * i], space->ends[2 * i + 1]);
        bool always = in_all >> i & 1;
        REQUIRE(space->directed || count == 1 ? forced == always : forced <= always);
    }
}

/* Every sequence that a graph has is accepted, and no more are accepted than that. */
TEST_EACH(graphicality_realisation_and_forced_edges_equal_enumeration, 2)
{
    uint32_t flags = _i ? RGM_DIRECTED : 0;
    for (unsigned n = 1; n <= (_i ? 4 : 6); n++) {
        small_graphs space = small_graphs_of(n, _i);
        class_count = 0;
        for_each_class(&space, flags, check_class);
        uint64_t digits[2 * MOST_SMALL_NODES] = {0};
        size_t accepted = 0;
        for (unsigned place = 0; place < n << _i;) {
            accepted += rgm_check_graphical(context, n, digits, _i ? digits + n : NULL, flags) == 0;
            for (place = 0; place < n << _i && ++digits[place] == n; place++) {
                digits[place] = 0;
            }
        }
        ck_assert_uint_eq(accepted, class_count);
    }
}

TEST_EACH(large_degree_sequences_are_realised, 4)
{
    static const char *const specs[] = {"barabasi-albert n=20000 m=3", "price n=20000 c=3 a=0.5",
                                        "gnp n=150 p=0.9", "gnp n=150 p=0.9 directed"};
    RGM_POOL(pool);
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
    RGM_OWNED(rgm_graph) made = NULL;
    rgm_degrees degrees;
    bool directed = graph->directed;
    OK(rgm_degrees_count(context, &pool, graph->n, graph->ends, graph->edges, directed, &degrees));
    OK(rgm_graph_from_degrees(context, graph->n, degrees.out, directed ? degrees.in : NULL,
                              directed, &made));
    assert_same_degrees(graph, made);
}

TEST_EACH(a_refusal_names_the_condition, 7)
{
    static const char *const cases[][2] = {
        {"degrees=1,2,3", "node 2 has degree 3"},
        {"degrees=1,1,1", "odd"},
        {"degrees=3,3,1,1", "Erdos-Gallai condition fails at k = 2"},
        {"degrees=2,0 in-degrees=0,2", "node 0 has out-degree 2"},
        {"degrees=1,1 in-degrees=0,2", "node 1 has in-degree 2"},
        {"degrees=1,1 in-degrees=1,0", "must be equal"},
        {"degrees=1,0 in-degrees=1,0", "Fulkerson-Chen-Anstee condition fails at k = 1"},
    };
    char spec[80] = "configuration ";
    strncat(spec, cases[_i][0], 60);
    rgm_model *model;
    FAILS(rgm_model_from_spec(context, spec, &model), RGM_ERROR_ARGUMENT, cases[_i][1]);
    ck_assert_ptr_nonnull(strstr(rgm_context_error(context), "No simple graph has these degrees"));
}

TEST(degree_calls_check_their_arguments)
{
    const uint64_t ones[] = {1, 1};
    const uint64_t huge[] = {UINT64_MAX, UINT64_MAX};
    rgm_graph *graph;
    rgm_model *model;
    ck_assert_int_eq(rgm_check_graphical(NULL, 2, ones, NULL, 0), RGM_ERROR_ARGUMENT);
    FAILS(rgm_check_graphical(context, 2, NULL, NULL, 0), RGM_ERROR_ARGUMENT, "degrees is NULL");
    FAILS(rgm_check_graphical(context, 2, ones, ones, 0), RGM_ERROR_ARGUMENT, "in-degrees");
    FAILS(rgm_check_graphical(context, 2, ones, NULL, RGM_MULTI), RGM_ERROR_ARGUMENT, "multi");
    FAILS(rgm_check_graphical(context, 2, huge, NULL, 0), RGM_ERROR_DATA, "node 0");
    FAILS(rgm_graph_from_degrees(context, UINT64_MAX, ones, NULL, 0, &graph), RGM_ERROR_ARGUMENT,
          "n is");
    FAILS(rgm_model_configuration(context, 2, huge, NULL, RGM_LOOPS | RGM_MULTI, &model),
          RGM_ERROR_OVERFLOW, "2^53");
    OK(rgm_graph_from_degrees(context, 0, NULL, NULL, RGM_DIRECTED, &graph));
    ck_assert_uint_eq(graph->n + graph->edges, 0);
    rgm_graph_free(graph);
}
