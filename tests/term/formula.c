/* The syntax of formulas, and what bad ones are told. */
#include "support.h"

#include <string.h>

/* Groups b b b a c b, sizes 1.5 -2 4 1.5 0 1.5. A triangle with a tail of two, and an isolate. */
static rgm_graph *kite(uint32_t flags)
{
    return with_attributes(GRAPH(6, flags, 0, 1, 1, 2, 2, 0, 2, 3, 3, 4), false);
}

static const char *const spellings[][2] = {
    {"edges", "edges=5"},
    {" ~ edges,triangles\n+\tfour_cycles", "edges=5 triangles=1 four-cycles=0"},
    {"net ~ edges()", "edges=5"},
    {"triangles, mean_distance, triangles, mean-distance", "triangles=1 mean-distance=1.7"},
    {"nodematch(group) + nodematch(group)", "nodematch.group=3"},
    {"nodematch(diff=T, 'group')", "nodematch.group.a=0 nodematch.group.b=3 nodematch.group.c=0"},
    {"nodematch(~group, True, levels=c(\"c\", b))", "nodematch.group.c=0 nodematch.group.b=3"},
    {"nodefactor(`group`, levels=-(1:2))", "nodefactor.group.c=1"},
    {"nodefactor(group, levels=-c(1, 3))", "nodefactor.group.b=7"},
    {"nodefactor(group, levels=c(TRUE, FALSE, TRUE))", "nodefactor.group.a=2 nodefactor.group.c=1"},
    {"nodefactor(group, levels=NULL)",
     "nodefactor.group.a=2 nodefactor.group.b=7 nodefactor.group.c=1"},
    {"triadcensus(NULL)", "triadcensus.1=11 triadcensus.2=3 triadcensus.3=1"},
    {"nodefactor(size, levels=I(c(1.50, -2)))", "nodefactor.size.1.5=4 nodefactor.size.-2=2"},
    {"degree(c(3L, 2:1, 0e+0))", "degree3=1 degree2=3 degree1=1 degree0=1"},
    {"gwesp(log(1), fixed=TRUE)", "gwesp.fixed.0=3"},
    {"offset(edges) + offset(nodecov(size):nodematch(group))",
     "offset(edges)=5 offset(nodecov.size:nodematch.group)=7"},
    {"degree(1:2) + degree(2:3)", "degree1=1 degree2=3 degree2[2]=3 degree3=1"},
    {"nodematch(group) + nodematch(group, levels=1)",
     "nodematch(group)=3 nodematch(group, levels=1)=0"},
    {"distance(c(1:4, Inf)) + diameter",
     "distance1=5 distance2=3 distance3=2 distance4=0 distanceInf=5 diameter=3"}};

TEST_EACH(formulas_are_read_as_in_r, RGM_COUNT_OF(spellings))
{
    RGM_OWNED(rgm_graph) graph = kite(0);
    const char *values = values_of(graph, spellings[_i][0]);
    ck_assert_str_eq(values, spellings[_i][1]);
}

static const char *const faults[][2] = {
    {"", "at the end of the formula: expected the name of a term"},
    {"edges +", "at the end of the formula: expected the name"},
    {"edges triangle", "at character 7 of the formula, `triangle`: expected + or a comma"},
    {"edges + + triangle", "at character 9"},
    {"nodematch('\xC3\xA9') edges", "at character 16"},
    {"degree(1", "expected a comma or )"},
    {"nodematch('group)", "at character 11 of the formula, `'group)`: this quote is never closed"},
    {"degree(seq(1, 3))", "the only functions here are c(), I() and log()"},
    {"degree(1:a)", "a:b needs two whole numbers"},
    {"degree(0:1e9)", "a million items at most"},
    {"degree(((((((((((((((((((1)))))))))))))))))))", "nested too deeply"},
    {"edges*triangle", "write a*b as a + b + a:b"},
    {"offset(edges + triangle)", "offset() takes one term"},
    {"edges + gwsep(1)", "at character 9 of the formula, `gwsep(1)`: unknown term"},
    {"nodemach(group)", "(nodematch?); this graph's are triangles, four-cycles"},
    {"x", "gwnsp"},
    {"nodematch(Group)", "group, size"},
    {"nodematch", "the argument attr is missing from nodematch(attr, diff; levels, na.rm)"},
    {"nodematch(group, dif=TRUE)", "no argument 'dif' in nodematch("},
    {"nodefactor(group, base=2)", "levels=-2 for base=2"},
    {"nodemix(group, base=1)", "levels2=-2 for base=2"},
    {"nodematch(group, keep=2)", "write levels= for keep="},
    {"nodematch(group, diff=1)", "diff must be TRUE or FALSE"},
    {"nodematch(attr=group, attr=size)", "attr is given twice"},
    {"nodefactor(group, 2)", "name those after the semicolon"},
    {"edges(1)", "too many arguments for edges()"},
    {"nodefactor(group, levels=4)", "positions from 1 to 3"},
    {"nodefactor(group, levels=c(1, -2))", "or all negative"},
    {"nodefactor(group, levels=c(1, 1))", "the same one twice"},
    {"gwesp(fixed=FALSE, cutoff=c(2, 5))", "cutoff must be one number"},
    {"esp(c(1, 2, 1))", "d has 1 twice"},
    {"nodefactor(group, levels=d)", "'d', which is not among a, b, c"},
    {"nodefactor(group, levels=FALSE)", "no level of 'group' is left"},
    {"mutual", "mutual is a statistic of directed graphs, and this one is undirected"},
    {"idegree(1)", "write degree"},
    {"b1star(2)", "two-mode graphs, and this one has one mode; write kstar"},
    {"diff(size)", "write absdiff"},
    {"gwesp(0.5)", "write gwesp(0.5, fixed=TRUE)"},
    {"gwdegree(0.25)", "write gwdegree(0.25, fixed=TRUE)"},
    {"gwesp(fixed=TRUE)", "the argument decay is missing"},
    {"gwdegree(-1, fixed=TRUE)", "0 or more"},
    {"altkstar(2)", "write altkstar(2, fixed=TRUE)"},
    {"degree(1.5)", "d must hold whole numbers from 0 up"},
    {"cycle(2)", "whole numbers from 3 to 32"},
    {"degrange(3, 3)", "from must be below to"},
    {"triangle:edges", "only dyad-independent terms"}};

TEST_EACH(a_bad_formula_is_told_where_and_why, RGM_COUNT_OF(faults))
{
    RGM_OWNED(rgm_graph) graph = kite(0);
    REFUSED(graph, faults[_i][0], faults[_i][1]);
}

TEST(the_list_of_known_terms_is_not_cut_short)
{
    RGM_OWNED(rgm_result) registry = NULL;
    OK(rgm_registry(context, &registry));
    RGM_OWNED(rgm_graph) two_mode = with_attributes(GRAPH(4, 0, 0, 1), true);
    RGM_OWNED(rgm_graph) directed = kite(RGM_DIRECTED);
    for (int i = 0; i < 2; i++) {
        REFUSED(i ? two_mode : directed, "edges + nodemach('a rather long name', diff=TRUE)",
                "unknown");
        ck_assert_uint_lt(strlen(rgm_context_error(context)), RGM_MESSAGE_SIZE - 1);
    }
    ck_assert_uint_eq(rgm_result_row_count(registry, "statistics"), 12);
    ck_assert_uint_gt(rgm_result_row_count(registry, "terms"), 100);
}

TEST(an_ergm_is_told_the_nearest_term_with_a_change)
{
    RGM_OWNED(rgm_graph) graph = kite(RGM_DIRECTED);
    const char *const nearest[][2] = {{"edges + triangles", "the nearest that has is triangle"},
                                      {"reciprocity", "is mutual"},
                                      {"four-cycles", "is cycle(4)"},
                                      {"modularity(group)", "is nodematch"},
                                      {"assortativity(size)", "is absdiff"},
                                      {"cycle(9)", "from 2 to 8"}};
    for (size_t i = 0; i < RGM_COUNT_OF(nearest); i++) {
        OK(status_of(graph, nearest[i][0], 0));
        FAILS(status_of(graph, nearest[i][0], RGM_FORMULA_OF_ERGM), RGM_ERROR_ARGUMENT,
              nearest[i][1]);
    }
}

TEST(a_missing_value_or_a_word_names_its_node)
{
    RGM_OWNED(rgm_graph) bare = GRAPH(4, 0, 0, 1, 2, 3);
    RGM_OWNED(rgm_attribute) age = NULL;
    RGM_OWNED(rgm_attribute) sex = NULL;
    OK(rgm_attribute_from_reals(context, "age", (double[]){30, NAN, 40, NAN}, 4, &age));
    OK(rgm_attribute_from_text(context, "sex", (const char *[]){"F", "M", "F", "M"}, 4, &sex));
    rgm_annotations extra = {sizeof extra, .names = (const char *[]){"Ann", "Bob", "Cy", "Di"},
                             .node_attributes = (const rgm_attribute *[]){age, sex},
                             .node_attribute_count = 2, .modes_by = "sex"};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_annotate(context, bare, &extra, &graph));
    FAILS(status_of(graph, "nodecov(age)", 0), RGM_ERROR_DATA, "node 'Bob' has no value of 'age'");
    FAILS(status_of(graph, "b2cov(age)", 0), RGM_ERROR_DATA, "node 'Bob' has no value");
    FAILS(status_of(graph, "absdiff(sex)", 0), RGM_ERROR_DATA, "node 'Ann' has 'F'");
    REFUSED(graph, "b1factor(sex)", "write levels=TRUE");
    /* A term of one mode needs no values in the other, and a bare F may be a level. */
    const char *values =
        values_of(graph, "b1cov(age) + nodefactor(sex, levels=F) + sociality(nodes=Di)");
    ck_assert_str_eq(values, "b1cov.age=70 nodefactor.sex.F=2 sociality4=1");
}

TEST(terms_see_the_simple_graph_but_for_loops)
{
    const char *formula =
        "edges + nodematch(group) + nodecov(size) + triangle + threetrail + cycle(5) + "
        "transitiveties + triadcensus + isolates + modularity(group) + gwesp(1, TRUE)";
    for (uint32_t flags = 0; flags <= RGM_DIRECTED; flags++) {
        RGM_OWNED(rgm_graph) simple = kite(flags);
        RGM_OWNED(rgm_graph) messy = with_attributes(
            GRAPH(6, flags, 5, 5, 0, 1, 1, 2, 5, 5, 2, 0, 2, 3, 3, 4, 1, 2, 2, 2, 0, 1), false);
        char wanted[4096];
        rgm_format(wanted, sizeof wanted, "%s", values_of(simple, formula));
        const char *values = values_of(messy, formula);
        ck_assert_str_eq(values, wanted);
        ck_assert_double_eq(value_of(messy, "loops"), 2);
        ck_assert_double_eq(value_of(simple, "loops"), 0);
    }
}

TEST(directed_figures_follow_the_arcs)
{
    /* Of the two-paths 012, 021, 023 and 123, an arc closes the first two. */
    RGM_OWNED(rgm_graph) graph = GRAPH(4, RGM_DIRECTED, 0, 1, 0, 2, 1, 2, 2, 1, 2, 3);
    ck_assert_double_eq(value_of(graph, "twopath"), 4);
    ck_assert_double_eq(value_of(graph, "directed-transitivity"), 0.5);
    ck_assert_double_eq(value_of(graph, "directed-mean-distance"), 9 / 7.0);
    ck_assert_double_eq_tol(value_of(graph, "in-degree-sd"), sqrt(11) / 4, 1e-15);
    ck_assert_double_eq_tol(value_of(graph, "out-degree-sd"), sqrt(11) / 4, 1e-15);
    RGM_OWNED(rgm_graph) star = GRAPH(3, RGM_DIRECTED, 0, 1, 0, 2);
    ck_assert_double_nan(value_of(star, "directed-transitivity"));
    ck_assert_double_eq_tol(value_of(star, "out-degree-sd"), 2 * value_of(star, "in-degree-sd"),
                            1e-15);
}

TEST(a_level_that_is_left_out_does_not_count)
{
    RGM_OWNED(rgm_graph) graph = kite(0);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_stats_formula(context, graph, "kstar(1, group, levels=b)", &result));
    /* The edge from a to c would add 2 if those were one level. */
    ck_assert_double_eq(rgm_result_real(result, "statistics", "value", 0), 6);
    ck_assert_ptr_nonnull(strstr(rgm_result_note(result, 0), "statnet"));
}
