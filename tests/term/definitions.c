/* The graphs and terms that a caller defines, and edgecov's files. */
#include "term/toggle_graph.h"

/* After that, whose parameters would otherwise shadow the tests' own `context`. */
#include "support.h"

#include <stdio.h>

/* The two-stars, and the triangles, through every call of a view. */
static void change_stars_and_triangles(void *user, const rgm_view *view, rgm_node tail,
                                       rgm_node head, double *change)
{
    (void)user;
    REQUIRE(!rgm_view_has_edge(view, tail, head) && !rgm_view_has_edge(view, tail, 1000));
    REQUIRE(rgm_view_neighbor(view, RGM_OUT, tail, rgm_view_degree(view, RGM_OUT, tail)) == tail);
    change[0] =
        (double)(rgm_view_degree(view, RGM_OUT, tail) + rgm_view_degree(view, RGM_IN, head));
    for (uint64_t i = 0; i < rgm_view_degree(view, RGM_IN, tail); i++) {
        change[1] += rgm_view_has_edge(view, head, rgm_view_neighbor(view, RGM_IN, tail, i));
    }
    for (uint64_t i = 0; i < rgm_view_degree(view, RGM_IN, head); i++) {
        REQUIRE(rgm_view_neighbor(view, RGM_IN, head, i) != tail);
    }
}

TEST_EACH(a_change_statistic_makes_a_term, 2)
{
    rgm_term_definition own = {sizeof own, .count = 2, .change = change_stars_and_triangles};
    OK(rgm_define_term(context, "own", &own));
    RGM_OWNED(rgm_graph) graph = sample_of(_i ? "gnm n=30 m=200 directed" : "gnm n=30 m=120");
    RGM_OWNED(rgm_formula) formula = NULL;
    OK(rgm_formula_bind(
        context, _i ? "own + istar(2) + ostar(2) + ctriple" : "own + edges + kstar(2) + triangle",
        graph, RGM_FORMULA_OF_ERGM, &formula));
    rgm_undefine(context, "own");
    REFUSED(graph, "own", "unknown term");
    ck_assert_str_eq(formula->names[1], "own.2");
    double values[5];
    OK(rgm_formula_measure(context, formula, graph, values));
    ck_assert(values[0] == _i * values[2] + values[3] && values[1] == values[4] && values[4] > 0);
    RGM_OWNED(rgm_toggle_graph) toggled = NULL;
    OK(rgm_toggle_graph_from(context, graph, &toggled));
    for (rgm_node tail = 0; tail < 30; tail++) {
        for (rgm_node head = 0; head < 30; head++) {
            if (tail != head) {
                find_changes(formula, toggled, tail, head, rgm_toggle_has(toggled, tail, head),
                             values);
                REQUIRE(values[0] == _i * values[2] + values[3] && values[1] == values[4]);
            }
        }
    }
}

static void change_span(void *user, const rgm_view *view, rgm_node tail, rgm_node head,
                        double *change)
{
    REQUIRE(!view);
    change[0] = *(double *)user * fabs((double)tail - head);
}

static int measure_size(void *user, rgm_context *own, const rgm_graph *graph, double *values)
{
    (void)own;
    values[0] = (double)rgm_graph_edge_count(graph);
    return user != NULL;
}

TEST(own_terms_join_any_formula)
{
    double scale = 0.5;
    rgm_term_definition span = {sizeof span, RGM_TERM_DYAD_INDEPENDENT, .change = change_span,
                                .user = &scale};
    rgm_term_definition size = {sizeof size, .count = 2, .names = (const char *[]){"m", "unset"},
                                .measure = measure_size};
    OK(rgm_define_term(context, "span", &span));
    OK(rgm_define_term(context, "size", &size));
    RGM_OWNED(rgm_graph) graph = with_attributes(GRAPH(6, 0, 0, 1, 0, 5, 5, 0, 2, 4), false);
    const char *values = values_of(graph, "span + size + span:nodematch(group)");
    ck_assert_str_eq(values, "span=4 m=3 unset=nan span:nodematch.group=3");
    FAILS(status_of(graph, "size", RGM_FORMULA_OF_ERGM), RGM_ERROR_ARGUMENT, "no change statistic");
    RGM_OWNED(rgm_result) test = NULL;
    rgm_test_options options = {sizeof options, .null_name = "gnm n=6 m=3", .samples = 2000};
    OK(rgm_test_statistics(context, graph, "span", &options, &test));
    /* Two of six nodes are 7/3 apart on average, and three edges have a sd of 1. */
    ck_assert_double_eq_tol(rgm_result_real(test, "statistics", "mean", 0), 3.5, 0.13);

    size.user = &scale;
    OK(rgm_define_term(context, "size", &size));
    rgm_result *result;
    FAILS(rgm_stats_formula(context, graph, "size", &result), RGM_ERROR_CANCELLED,
          "callback of size");
    FAILS(rgm_define_term(context, "edges", &span), RGM_ERROR_ARGUMENT, "the library has");
    FAILS(rgm_define_term(context, "a b", &span), RGM_ERROR_ARGUMENT, "must be a letter");
    span.change = NULL;
    FAILS(rgm_define_term(context, "span", &span), RGM_ERROR_ARGUMENT, "needs change");
}

static rgm_graph *named_path(uint32_t flags)
{
    rgm_graph *graph;
    OK(rgm_graph_new_named(context, 4, (const rgm_node[]){0, 1, 1, 2, 2, 3}, 3,
                           (const char *[]){"c", "b", "a", "d"}, flags, &graph));
    return graph;
}

static const char *edgecov_of(const char *name, const char *content, const char *more)
{
    static char formula[4200];
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(content, file) >= 0 && fclose(file) == 0);
    rgm_format(formula, sizeof formula, "edgecov('%s'%s)", path, more);
    return formula;
}

static const struct {
    uint32_t flags;
    const char *name;
    const char *content;
    const char *more;
    const char *values;
} covariates[] = {
    {0, "kin.edges.csv", "source,target\na,b\nd,c\n", "", "edgecov.kin=1"},
    {0, "w.csv", "source,target,weight\na,b,2.5\nb,a,2.5\nd,a,-10\n", "", "edgecov.w=-7.5"},
    {0, "w.csv", "source,target,weight,km\na,b,1,7\nd,a,1,20\n", ", km", "edgecov.km=27"},
    {0, "named.csv", ",a,b,c,d\na,0,1,2,4\nb,1,0,8,16\nc,2,8,0,32\nd,4,16,32,0\n", "",
     "edgecov.named=13"},
    {0, "bare.txt", "0 1 2 4\n1 0 8 16\n2 8 0 32\n4 16 32 0\n", "", "edgecov.bare=41"},
    {RGM_DIRECTED, "arcs.csv", "source,target\nc,b\na,b\n", "", "edgecov.arcs=1"},
    {RGM_DIRECTED, "both.net", "*Vertices 2\n1 a\n2 b\n*Edges\n1 2 3\n", "", "edgecov.both=3"},
    {RGM_DIRECTED, "m.txt", "0 1 2 4\n-1 0 8 16\n2 9 0 32\n4 16 5 0\n", "", "edgecov.m=41"}};

TEST_EACH(edgecov_reads_tables_and_matrices, RGM_COUNT_OF(covariates))
{
    RGM_OWNED(rgm_graph) graph = named_path(covariates[_i].flags);
    const char *values = values_of(
        graph, edgecov_of(covariates[_i].name, covariates[_i].content, covariates[_i].more));
    ck_assert_str_eq(values, covariates[_i].values);
}

TEST(edgecov_refuses_what_it_cannot_match)
{
    RGM_OWNED(rgm_graph) graph = named_path(0);
    FAILS(status_of(graph, edgecov_of("x.csv", "source,target\na,e\n", ""), 0), RGM_ERROR_DATA,
          "a node 'e', which is not in the graph");
    FAILS(status_of(graph, edgecov_of("x.txt", "0 1 2 4\n1 0 8 16\n2 9 0 32\n4 16 32 0\n", ""), 0),
          RGM_ERROR_DATA, "differently");
    FAILS(status_of(graph, edgecov_of("x.net", "*Vertices 2\n1 a\n2 b\n*Arcs\n1 2\n", ""), 0),
          RGM_ERROR_DATA, "not the same both ways");
    FAILS(status_of(graph, "edgecov(absent.csv)", 0), RGM_ERROR_IO, "absent.csv");
    RGM_OWNED(rgm_graph) small = GRAPH(3, 0, 0, 1);
    OK(rgm_define_graph(context, "small", small));
    FAILS(status_of(graph, "edgecov(small)", 0), RGM_ERROR_DATA, "3 nodes with no names");

    const char table[] = "c b\nb a\n";
    RGM_OWNED(rgm_graph) unordered = NULL;
    OK(rgm_graph_read_memory(context, table, sizeof table - 1, NULL, &unordered, NULL));
    FAILS(status_of(unordered, "edgecov(small)", 0), RGM_ERROR_DATA, "no stated order");

    RGM_OWNED(rgm_graph) reordered = NULL;
    OK(rgm_graph_new_named(context, 3, NULL, 0, (const char *[]){"2", "0", "1"}, 0, &reordered));
    FAILS(status_of(reordered, "edgecov(small)", 0), RGM_ERROR_DATA, "by those or by position");
}

TEST(edgecov_matches_a_rectangular_matrix_to_the_modes)
{
    RGM_OWNED(rgm_graph) graph = with_attributes(GRAPH(5, 0, 0, 1, 3, 4, 1, 2), true);
    RGM_OWNED(rgm_graph) other = NULL;
    const char matrix[] = "1 2\n4 8\n16 32\n";
    rgm_input_options options = {sizeof options, .format = "matrix"};
    OK(rgm_graph_read_memory(context, matrix, sizeof matrix - 1, &options, &other, NULL));
    OK(rgm_define_graph(context, "other", other));
    ck_assert_double_eq(value_of(graph, "edgecov(other)"), 37);
    ck_assert_double_eq(value_of(graph, edgecov_of("wide.matrix", "1 2\n4 8\n16 64\n", "")), 69);
    const char pajek[] = "*Vertices 5 3\n*Edges\n1 4 2\n3 5 7\n2 5 20\n";
    ck_assert_double_eq(value_of(graph, edgecov_of("wide.net", pajek, "")), 9);
}
