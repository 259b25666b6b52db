/* Columns of numbers, and a value for each node. */
#include "io/helpers.h"

#include <stdio.h>

/* As "a=1 b=2.5", or "1 2.5" with no labels. */
static const char *describe_values(const rgm_result *result)
{
    static char text[256];
    FILE *stream = fmemopen(text, sizeof text, "w");
    for (size_t row = 0; row < rgm_result_row_count(result, "values"); row++) {
        const char *label = rgm_result_text(result, "values", "label", row);
        fprintf(stream, "%s%s%s%.16g", row ? " " : "", label ? label : "", label ? "=" : "",
                rgm_result_real(result, "values", "value", row));
    }
    fclose(stream);
    return text;
}

static rgm_status read_values(const read_case *given, rgm_result **result)
{
    rgm_input_options options = given->options;
    options.size = sizeof options;
    OK(rgm_context_set_dialect(context, RGM_DIALECT_SHELL));
    return rgm_column_read_memory(context, given->text, strlen(given->text), &options, result);
}

static const read_case columns[] = {
    {"1.5\n3\n\n# x\n-6e2 # y\n0.1", "1.5 3 -600 0.1", {.columns = "1"}},
    {"\xef\xbb\xbf 1\r2\r", "1 2"},
    {"7", "7"},
    {"3 2 2 1\n", "3 2 2 1"},
    {"3,2,2,1\n", "3 2 2 1"},
    {"Degrees in 2020\ndegree\n3\n2\n", "3 2"},
    {"node degree\n3\n2\n", "3 2"},
    {"2020\n3\n", "3", {.flags = RGM_INPUT_HEADER}},
    {"\"\",\"x\"\n\"1\",5\n\"2\",6\n", "1=5 2=6"},
    {",0\n0,5\n1,6\n", "0=5 1=6"},
    {"the 14086\nof 6414\n", "the=14086 of=6414"},
    {"size;city\n1,5;New York\n2;Oslo\n", "New York=1.5 Oslo=2"},
    {"id,degree\n7,1\n8,2\n", "7=1 8=2"},
    {"a,B,c\n1,2,3\n4,5,6\n", "2 5", {.columns = "b"}},
    {"1 2 3\n4 5 6\n", "1=3 4=6", {.columns = "1,3"}},
    {"% x\n*Vertices 2\n1978\n1979\n", "1978 1979"},
    {"*Network n\n*Vertices 2\n1 a\n*Vector v\n*Vertices 2\n0.5\n1\n*Vector w\n", "0.5 1"},
};

TEST_EACH(column_gives_its_values, RGM_COUNT_OF(columns))
{
    RGM_OWNED(rgm_result) result = NULL;
    OK(read_values(&columns[_i], &result));
    ck_assert_str_eq(describe_values(result), columns[_i].expected);
}

static const read_case refused[] = {
    {"", "no numbers"},
    {"degree\n", "no numbers"},
    {"1\nx\n", "line 2: 'x' is not a finite number"},
    {"nan\n1\n", "line 1: 'nan'"},
    {"name,size\na,about 3\nb,2\n", "line 2"},
    {"size\nn/a\n2\n", "line 2: 'n/a'"},
    {"a,NA\nb,2\n", "line 1: 'NA'"},
    {"a,1\nb,2\nTotal,3\n", "total of the others"},
    {"degree\nabout 3\n2\n", "line 2: this row is no number"},
    {"degree\n\xef\xbc\x93\n2\n", "line 2"},
    {"degree\n3\n\"\"\n2\n", "line 3: the value is missing"},
    {"a,1\nb,2\nGrand Total:,3\n", "total of the others"},
    {"1\n1e999\n", "line 2"},
    {"a,1\nb,\n", "line 2: the value is missing"},
    {"1,5\n2,5\n", "2 columns of numbers; choose one with --columns"},
    {"12\n13\n1,234\n", "line 3: '1,234'"},
    {"12\n13\n1 234\n", "line 3: this row has 2 fields"},
    {"x\n1,234\n12\n", "line 2"},
    {"a\n1\n", "no column 'b'", {.columns = "b"}},
    {"*Vertices 3\n1\n", "1 values for 3 vertices"},
    {"*Network n\n*Vertices 1\n", "no partition or vector"},
};

TEST_EACH(column_is_refused_with_the_cause, RGM_COUNT_OF(refused))
{
    rgm_result *result;
    FAILS(read_values(&refused[_i], &result), RGM_ERROR_FORMAT, refused[_i].expected);
    ck_assert_ptr_null(result);
}

TEST(short_decimals_round_as_strtod_does)
{
    for (int i = 0; i < 2000; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.*f", i % 12, 1000 * gsl_rng_uniform(context->rng));
        RGM_OWNED(rgm_result) result = NULL;
        OK(read_values(&(read_case){text}, &result));
        REQUIRE(rgm_result_real(result, "values", "value", 0) == strtod(text, NULL));
    }
}

static const struct {
    const char *graph;
    const char *values;
    const char *expected;
    bool is_refused;
} node_values[] = {
    {"10 20\n", "5\n6\n", "5 6"},
    {"a b\n", "5\n6\n", "the nodes have no order", true},
    {"a b\n", ",year\n0,5\n1,6\n", "the nodes have no order", true},
    {"1 100000\n", "1e+05 5\n1 6\n", "6 5"},
    {"*Vertices 2\n*Edges\n", "0 4\n2 5\n1 6\n", "6 5"},
    {"*Vertices 2\n*Edges\n", "1 5\n0 6\n", "6 5"},
    {"*Vertices 2\n1 a\n2 a\n*Edges\n", "a 5\nb 6\n", "two nodes have the name 'a'", true},
    {"a b\n", "node,year\nb,5\nc,7\na,6\n", "6 5"},
    {"7 9\n", ",year\n0,5\n1,6\n", "5 6"},
    {"0 1\n", "1 5\n0 6\n", "6 5"},
    {"10 20\n", "20 5\n10 6\n", "6 5"},
    {"*Vertices 2\n*Edges\n", "2 5\n1 6\n", "6 5"},
    {"a b\n", "5\n", "1 values with no labels, but the graph has 2 nodes", true},
    {"a b\n", "a 5\nc 6\n", "no row has the label 'b'", true},
    {"a b\n", "a 5\na 6\n", "two rows have the label 'a'", true},
};

TEST_EACH(values_follow_the_nodes, RGM_COUNT_OF(node_values))
{
    const char *text = node_values[_i].graph;
    const char *path = scratch_path("values");
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) result = NULL;
    put_file(path, node_values[_i].values);
    OK(rgm_graph_read_memory(context, text, strlen(text), NULL, &graph, NULL));
    rgm_status status = rgm_column_read_for_nodes(context, path, graph, NULL, &result);
    if (node_values[_i].is_refused) {
        FAILS(status, RGM_ERROR_FORMAT, node_values[_i].expected);
    } else {
        OK(status);
        ck_assert_str_eq(describe_values(result), node_values[_i].expected);
    }
}

#define ABC "*Vertices 3\n1 a\n2 b\n3 c\n*Edges\n1 2\n2 3\n"
#define NUMBERED "0 1\n1 2\n"

static const struct {
    const char *graph;
    const char *values;
    const char *expected; /* Each node's category, or else its number. Or words of the refusal. */
    bool is_refused;
    const char *columns;
} categories[] = {
    {ABC, "red\nblue\nred\n", "red|blue|red|"},
    {ABC, "colour\nred\nblue\nred\n", "red|blue|red|"},
    {ABC, "Mr. Hi\nOfficer\nMr. Hi\n", "Mr. Hi|Officer|Mr. Hi|"},
    {ABC, "Group 1\nGroup 2\nGroup 1\n", "Group 1|Group 2|Group 1|"},
    {ABC, "b\na\nb\n", "b|a|b|"},
    {ABC, "1\nother\n1\n", "1|other|1|"},
    {ABC, "c red\nz green\na Mr. Hi\nb red\n", "Mr. Hi|red|red|"},
    {ABC, "node club\nc red\na Mr. Hi\nb red\n", "Mr. Hi|red|red|"},
    {ABC, "Clubs, 1977\nwho,where\nc,\"x, y\"\na,NA\nb,2\n", "NA|2|x, y|"},
    {ABC, "side;who\na;c\na;b\nb;a\n", "b|a|a|"},
    {ABC, "node year club\na 1990 x\nb 1991 y\nc 1992 x\n", "x|y|x|"},
    {ABC, "node,town,Club\na,p,x\nb,p,y\nc,q,x\n", "x|y|x|"},
    {ABC, "node,town,Club\na,p,x\nb,p,y\nc,q,x\n", "p|p|q|", false, "node,town"},
    {ABC, ",side\n0,x\n1,y\n2,x\n", "x|y|x|"},
    {ABC, "\"x\"\n\"1\" \"p\"\n\"2\" \"q\"\n\"3\" \"p\"\n", "p|q|p|"},
    {NUMBERED, "2 x\n0 y\n1 x\n", "y|x|x|"},
    {NUMBERED, "id,club\n3,x\n1,y\n2,x\n", "y|x|x|"},
    {NUMBERED, "2 7\n0 1\n1 1\n", "1|1|7|"},
    {ABC, "Title\nblock\n5\n5\n9\n", "5|5|9|"},
    {ABC, "node,block\nc,5\na,5\nb,9\n", "5|9|5|"},
    {ABC, "*Vertices 3\n2\n1\n2\n", "2|1|2|"},
    {ABC, "block\nred\nblue\n", "2 values with no labels", true},
    {ABC, "red\nblue\nred\nblue\n", "4 values with no labels", true},
    {ABC, "a,red\nb,\nc,red\n", "line 2: the value is missing", true},
    {ABC, "a,red\nb,blue\n", "no row has the label 'c'", true},
    {ABC, "x red\ny blue\nz red\n", "no two rows are alike", true},
    {ABC, "member\na\nb\nc\n", "no two rows are alike", true},
    {ABC, "node,club\nx,red\ny,blue\nz,red\n", "no column holds the names", true},
    {ABC, "a,p,x\nb,p,y\nc,q,x\n", "several columns besides", true},
    {ABC, "name,age,sex\na,12,F\nb,13,M\nc,12,F\n", "several columns besides", true},
    {ABC, "name,age,sex\na,12,F\nb,13,M\nc,12,F\n", "F|M|F|", false, "name,sex"},
    {ABC, "name,age,block\na,12,4\nb,13,4\nc,12,7\n", "4|4|7|"},
    {"a b\nb c\n", "red\nblue\nred\n", "the nodes have no order", true},
};

TEST_EACH(categories_follow_the_nodes, RGM_COUNT_OF(categories))
{
    const char *text = categories[_i].graph;
    const char *path = scratch_path("categories");
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) result = NULL;
    put_file(path, categories[_i].values);
    OK(rgm_graph_read_memory(context, text, strlen(text), NULL, &graph, NULL));
    rgm_input_options options = {sizeof options, RGM_INPUT_CATEGORIES,
                                 .columns = categories[_i].columns};
    rgm_status status = rgm_column_read_for_nodes(context, path, graph, &options, &result);
    if (categories[_i].is_refused) {
        FAILS(status, RGM_ERROR_FORMAT, categories[_i].expected);
        return;
    }
    OK(status);
    char found[256];
    char *at = found;
    for (size_t node = 0; node < graph->n; node++) {
        size_t number = (size_t)rgm_result_real(result, "values", "value", node);
        const char *name = rgm_result_text(result, "categories", "name", number);
        at += name ? sprintf(at, "%s|", name) : sprintf(at, "%zu|", number);
    }
    ck_assert_str_eq(found, categories[_i].expected);
}

TEST(categories_that_differ_by_a_slip_get_a_note)
{
    const char *path = scratch_path("categories");
    RGM_OWNED(rgm_graph) graph = GRAPH(3, 0, 0, 1);
    RGM_OWNED(rgm_result) result = NULL;
    put_file(path, "red\nRed\nred\n");
    rgm_input_options options = {sizeof options, RGM_INPUT_CATEGORIES};
    OK(rgm_column_read_for_nodes(context, path, graph, &options, &result));
    ck_assert(has_note(result, "'red' and 'Red' are two categories"));
}

TEST(real_columns_have_their_lengths)
{
    static const struct {
        const char *name;
        size_t rows;
        double first;
    } files[] = {{"powerlaw/words.txt", 18855, 14086},
                 {"powerlaw/surnames.txt", 2753, 12435.5},
                 {"citation/SciMetPY.clu", 3084, 1978}};
    for (size_t i = 0; i < RGM_COUNT_OF(files); i++) {
        const char *path = shared_data(files[i].name);
        if (!path) {
            return;
        }
        RGM_OWNED(rgm_result) result = NULL;
        OK(rgm_column_read(context, path, NULL, &result));
        ck_assert_uint_eq(rgm_result_row_count(result, "values"), files[i].rows);
        REQUIRE(rgm_result_real(result, "values", "value", 0) == files[i].first);
    }
}
