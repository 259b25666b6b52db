/* Attributes, the weight and the modes, and how nodes and edges keep them. */
#include "graph/levels.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

#define TEXTS(...) ((const char *const[]){__VA_ARGS__})

static rgm_attribute *category(const char *name, const char *const *texts, uint64_t count)
{
    rgm_attribute *made;
    OK(rgm_attribute_from_text(context, name, texts, count, &made));
    return made;
}

static rgm_attribute *reals(const char *name, const double *values, uint64_t count)
{
    rgm_attribute *made;
    OK(rgm_attribute_from_reals(context, name, values, count, &made));
    return made;
}

static rgm_attribute *integers(const char *name, const int64_t *values, uint64_t count)
{
    rgm_attribute *made;
    OK(rgm_attribute_from_integers(context, name, values, count, &made));
    return made;
}

/* Frees the attribute and the old graph, so each test also shows that the new one keeps them. */
static void add(rgm_graph **graph, uint32_t of, rgm_attribute *attribute, bool as_weight)
{
    const rgm_attribute *const list[] = {attribute};
    rgm_annotations extra = {sizeof extra,
                             .node_attributes = list,
                             .node_attribute_count = of == RGM_OF_NODES,
                             .edge_attributes = list,
                             .edge_attribute_count = of == RGM_OF_EDGES,
                             .weight = as_weight ? attribute->name : NULL};
    RGM_OWNED(rgm_graph) old = *graph;
    OK(rgm_graph_annotate(context, old, &extra, graph));
    ck_assert_ptr_eq(rgm_graph_edges(*graph), rgm_graph_edges(old));
    rgm_attribute_free(attribute);
}

/* `expected` has the values as text with blanks between, and ? for a missing one. */
static void assert_values(const rgm_graph *graph, uint32_t of, const char *name,
                          const char *expected)
{
    const rgm_attribute *attribute;
    OK(rgm_graph_attribute(context, graph, of, name, &attribute));
    char all[RGM_MESSAGE_SIZE] = "";
    for (uint64_t i = 0; i < attribute->length; i++) {
        char digits[RGM_REAL_TEXT_SIZE];
        const char *text = rgm_value_as_text(attribute, i, digits);
        rgm_format(all + strlen(all), sizeof all - strlen(all), "%s%s", i ? " " : "",
                   text ? text : "?");
    }
    ck_assert_str_eq(all, expected);
}

static int compare_texts(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

TEST(levels_are_the_distinct_texts_in_byte_order)
{
    enum {
        COUNT = 3000,
        LONGEST = 26
    };
    static char storage[COUNT][LONGEST + 1];
    static const char *texts[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        /* Mostly one letter, so that texts tie for many bytes. */
        for (size_t at = rgm_random_below(&context->stream, LONGEST + 1); at-- > 0;) {
            storage[i][at] = "aaaaaaaaaaaaaaaaaaaaaaZ\xC3"[rgm_random_below(&context->stream, 24)];
        }
        texts[i] = storage[i];
    }
    RGM_OWNED(rgm_attribute) made = category("a", texts, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        REQUIRE(strcmp(rgm_attribute_level(made, rgm_attribute_integers(made)[i]), texts[i]) == 0);
    }
    qsort((void *)texts, COUNT, sizeof *texts, compare_texts);
    int64_t level = 0;
    for (size_t i = 0; i < COUNT; i++) {
        level += i > 0 && strcmp(texts[i], texts[i - 1]) != 0;
        REQUIRE(strcmp(rgm_attribute_level(made, level), texts[i]) == 0);
    }
    ck_assert_int_eq((int64_t)rgm_attribute_level_count(made), level + 1);
}

TEST(codes_are_renumbered_and_checked)
{
    RGM_OWNED(rgm_attribute) made = NULL;
    int64_t codes[] = {3, RGM_MISSING, 0, 2};
    OK(rgm_attribute_from_codes(context, "a", codes, 4, TEXTS("z", "unused", "z", "b"), 4, &made));
    ck_assert_mem_eq(rgm_attribute_integers(made), ((int64_t[]){0, RGM_MISSING, 1, 1}),
                     sizeof codes);
    ck_assert_uint_eq(rgm_attribute_level_count(made), 2);
    ck_assert_ptr_null(rgm_attribute_level(made, RGM_MISSING));
    ck_assert_ptr_null(rgm_attribute_reals(made));
    rgm_attribute *refused;
    FAILS(rgm_attribute_from_codes(context, "a", codes, 4, TEXTS("x", "y", "z"), 3, &refused),
          RGM_ERROR_ARGUMENT, "value 0 of 'a' is 3");
    FAILS(rgm_attribute_from_booleans(context, "a", codes + 1, 3, &refused), RGM_ERROR_ARGUMENT,
          "value 2 of 'a' is 2");
    FAILS(rgm_attribute_from_integers(context, "", codes, 4, &refused), RGM_ERROR_ARGUMENT,
          "empty");
}

/* The path 0-1-2 and the edge 3-4. */
static rgm_graph *school(void)
{
    rgm_graph *graph = GRAPH(5, 0, 3, 4, 0, 1, 2, 1);
    add(&graph, RGM_OF_NODES, category("sex", TEXTS("M", "F", "M", "X", NULL), 5), false);
    add(&graph, RGM_OF_NODES, reals("age", (double[]){9, -1.5, 9, 0, -0.0}, 5), false);
    add(&graph, RGM_OF_EDGES, integers("calls", (int64_t[]){7, RGM_MISSING, 2}, 3), true);
    return graph;
}

TEST(a_weight_is_real_and_can_be_unmarked_or_dropped)
{
    RGM_OWNED(rgm_graph) graph = school();
    ck_assert_uint_eq(rgm_attribute_value_type(rgm_graph_weight(graph)), RGM_ATTRIBUTE_REAL);
    assert_values(graph, RGM_OF_EDGES, "calls", "7 ? 2");
    RGM_OWNED(rgm_graph) unmarked = NULL;
    rgm_annotations changes = {sizeof changes, RGM_DROP_WEIGHT | RGM_DROP_NODE_ATTRIBUTES};
    OK(rgm_graph_annotate(context, graph, &changes, &unmarked));
    ck_assert_ptr_null(rgm_graph_weight(unmarked));
    assert_values(unmarked, RGM_OF_EDGES, "calls", "7 ? 2");
    const rgm_attribute *found;
    FAILS(rgm_graph_attribute(context, unmarked, RGM_OF_NODES, "sex", &found), RGM_ERROR_ARGUMENT,
          "the nodes have none");
    FAILS(rgm_graph_attribute(context, graph, RGM_OF_NODES, "Sex", &found), RGM_ERROR_ARGUMENT,
          "the nodes have sex, age");
}

TEST(annotations_that_do_not_suit_the_graph_are_refused)
{
    RGM_OWNED(rgm_graph) graph = school();
    RGM_OWNED(rgm_attribute) signs = category("sign", TEXTS("+", "-", "+"), 3);
    const rgm_attribute *const list[] = {signs};
    rgm_graph *made;
    rgm_annotations changes = {sizeof changes, .node_attributes = list, .node_attribute_count = 1};
    FAILS(rgm_graph_annotate(context, graph, &changes, &made), RGM_ERROR_ARGUMENT, "the 5 nodes");
    changes = (rgm_annotations){sizeof changes, .edge_attributes = list, .edge_attribute_count = 1,
                                .weight = "sign"};
    FAILS(rgm_graph_annotate(context, graph, &changes, &made), RGM_ERROR_ARGUMENT, "a category");
    changes = (rgm_annotations){sizeof changes, .names = TEXTS("a", "b", "c", "d", "e"),
                                .modes = (uint8_t[]){0, 1, 1, 0, 1}};
    FAILS(rgm_graph_annotate(context, graph, &changes, &made), RGM_ERROR_DATA,
          "joins 'c' and 'b', which are both in the second mode");
    changes = (rgm_annotations){sizeof changes, .modes_by = "sex"};
    FAILS(rgm_graph_annotate(context, graph, &changes, &made), RGM_ERROR_DATA, "node '4' has no");
    changes.modes_by = "age";
    FAILS(rgm_graph_annotate(context, graph, &changes, &made), RGM_ERROR_DATA, "3 distinct values");
}

TEST(levels_of_numbers_are_in_order_of_value)
{
    RGM_OWNED(rgm_graph) graph = school();
    RGM_POOL(pool);
    rgm_levels levels;
    OK(rgm_node_levels(context, graph, "age", &pool, &levels));
    ck_assert_mem_eq(levels.of_node, ((uint32_t[]){2, 0, 2, 1, 1}), 5 * sizeof(uint32_t));
    add(&graph, RGM_OF_NODES, category("age", TEXTS("9", "8", "ten", "7", "7"), 5), false);
    double *numbers;
    FAILS(rgm_node_numbers(context, graph, "age", &pool, &numbers), RGM_ERROR_DATA,
          "node '2' has 'ten'");
}

TEST(nodes_and_edges_keep_their_identity_in_subgraphs)
{
    RGM_OWNED(rgm_graph) graph = school();
    RGM_OWNED(rgm_graph) component = NULL;
    RGM_OWNED(rgm_graph) two_mode = NULL;
    RGM_OWNED(rgm_graph) pair = NULL;
    OK(rgm_graph_largest_component(context, graph, &component));
    assert_values(component, RGM_OF_EDGES, "calls", "? 2");
    rgm_annotations by_sex = {sizeof by_sex, .modes_by = "sex"};
    OK(rgm_graph_annotate(context, component, &by_sex, &two_mode));
    OK(rgm_graph_subgraph(context, two_mode, (rgm_node[]){2, 1}, 2, &pair));
    size_t size;
    const char *names = rgm_graph_node_names(pair, &size);
    ck_assert_uint_eq(size, 4);
    ck_assert_mem_eq(names, ((char[]){'2', 0, '1', 0}), 4);
    ck_assert_mem_eq(rgm_graph_edges(pair), ((rgm_node[]){0, 1}), RGM_EDGE_BYTES);
    ck_assert_mem_eq(rgm_graph_modes(pair), ((uint8_t[]){1, 0}), 2);
    assert_values(pair, RGM_OF_NODES, "sex", "M F");
    ck_assert_double_eq(rgm_attribute_reals(rgm_graph_weight(pair))[0], 2);

    RGM_OWNED(rgm_graph) some = NULL;
    OK(rgm_graph_edge_subgraph(context, graph, (uint64_t[]){2, 0}, 2, &some));
    assert_values(some, RGM_OF_EDGES, "calls", "2 7");
    assert_values(some, RGM_OF_NODES, "sex", "M F M X ?");
    rgm_graph *refused;
    FAILS(rgm_graph_subgraph(context, graph, (rgm_node[]){1, 1}, 2, &refused), RGM_ERROR_ARGUMENT,
          "distinct");
    FAILS(rgm_graph_edge_subgraph(context, graph, (uint64_t[]){3}, 1, &refused), RGM_ERROR_ARGUMENT,
          "below 3");
}

TEST_EACH(repeats_merge_by_the_stated_rules, 2)
{
    RGM_OWNED(rgm_graph) graph =
        GRAPH(4, _i ? RGM_DIRECTED : 0, 2, 3, 2, 3, 1, 1, 0, 1, 1, 0, 2, 1, 1, 2);
    add(&graph, RGM_OF_EDGES, reals("w", (double[]){5, 5, 9, 3, 3, 1, 2}, 7), true);
    add(&graph, RGM_OF_EDGES, category("sign", TEXTS("+", "-", "0", NULL, "+", "-", "-"), 7),
        false);
    add(&graph, RGM_OF_EDGES, integers("year", (int64_t[]){1, 1, 1, 2, 3, 4, 4}, 7), false);
    add(&graph, RGM_OF_EDGES, reals("x", (double[]){0.5, 1, 1, 2, 2, NAN, 4}, 7), false);
    RGM_OWNED(rgm_graph) simple = NULL;
    OK(rgm_graph_simplify(context, graph, &simple));
    ck_assert_str_eq(rgm_attribute_name(rgm_graph_weight(simple)), "w");
    assert_values(simple, RGM_OF_EDGES, "w", _i ? "3 3 2 1 10" : "3 3 10");
    assert_values(simple, RGM_OF_EDGES, "sign", _i ? "? + - - mixed" : "+ - mixed");
    assert_values(simple, RGM_OF_EDGES, "year", _i ? "2 3 4 4 1" : "? 4 1");
    assert_values(simple, RGM_OF_EDGES, "x", _i ? "2 2 4 ? ?" : "2 4 ?");
}

TEST(rewired_nodes_keep_their_attributes)
{
    RGM_OWNED(rgm_graph) graph = school();
    RGM_OWNED(rgm_graph) rewired = NULL;
    OK(rgm_graph_rewire(context, graph, 0, 0, &rewired));
    assert_values(rewired, RGM_OF_NODES, "sex", "M F M X ?");
}

TEST(a_geometric_sample_holds_its_own_points)
{
    enum {
        N = 300
    };
    rgm_graph_free(sample_of("geometric n=300 r=0.1"));
    OK(rgm_context_set_seed(context, 5));
    RGM_OWNED(rgm_graph) graph = sample_of("geometric n=300 r=0.1");
    const rgm_attribute *x, *y;
    OK(rgm_graph_attribute(context, graph, RGM_OF_NODES, "x1", &x));
    OK(rgm_graph_attribute(context, graph, RGM_OF_NODES, "x2", &y));
    static bool joined[N][N];
    for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * graph->edges; edge += 2) {
        joined[edge[0]][edge[1]] = joined[edge[1]][edge[0]] = true;
    }
    for (size_t u = 0; u < N; u++) {
        for (size_t v = 0; v < u; v++) {
            double distance = hypot(x->reals[u] - x->reals[v], y->reals[u] - y->reals[v]);
            REQUIRE(joined[u][v] == (distance <= 0.1));
        }
    }
    RGM_OWNED(rgm_context) fresh = rgm_context_new(5);
    RGM_OWNED(rgm_model) model = model_of("geometric n=300 r=0.1");
    RGM_OWNED(rgm_graph) nodes = NULL;
    const rgm_attribute *again;
    OK(rgm_model_sample_nodes(fresh, model, &nodes));
    OK(rgm_graph_attribute(context, nodes, RGM_OF_NODES, "x2", &again));
    ck_assert_mem_eq(again->reals, y->reals, N * sizeof(double));
}
