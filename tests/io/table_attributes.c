/* Attributes, weights and modes from tables, and tables of nodes. */
#include "io/helpers.h"

#include <stdio.h>

static void print_attributes(FILE *stream, const rgm_graph *graph, const rgm_attributes *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const rgm_attribute *each = list->items[i];
        fprintf(stream, " %s%s:%c=", each == graph->weight ? "*" : "", each->name,
                rgm_attribute_type_word(each->type)[0]);
        for (uint64_t row = 0; row < each->length; row++) {
            char digits[RGM_REAL_TEXT_SIZE];
            const char *text = rgm_value_as_text(each, row, digits);
            fprintf(stream, "%s%s", row ? "|" : "", text ? text : "?");
        }
    }
}

/* The nodes, with ' after those of the second mode; their attributes; and those of the edges. Each
 * attribute has the first letter of its type, and the weight has a star. */
static const char *describe_annotations(const rgm_graph *graph)
{
    static char text[1024];
    FILE *stream = fmemopen(text, sizeof text, "w");
    for (uint64_t node = 0; node < graph->n; node++) {
        char digits[RGM_REAL_TEXT_SIZE];
        fprintf(stream, "%s%s%s", node ? "," : "", rgm_node_id(graph->nodes, node, digits),
                graph->nodes->modes && graph->nodes->modes[node] ? "'" : "");
    }
    print_attributes(stream, graph, &graph->nodes->attributes);
    fputs(" ;", stream);
    print_attributes(stream, graph, &graph->edge_attributes);
    fclose(stream);
    return text;
}

#define AB "from,to\na,b\n"
#define BANNER "%%MatrixMarket matrix coordinate "
#define K44 "a p\na q\na r\na s\nb p\nb q\nb r\nb s\nc p\nc q\nc r\nc s\nd p\nd q\nd r\nd s\n"

static const read_case annotated[] = {
    {"from,to,weight,sign,n,ok,zip\na,b,0.5,+,-3,TRUE,007\nb,c,,NA,NA,false,12\n",
     "a,b,c ; *weight:r=0.5|? sign:c=+|? n:i=-3|? ok:b=TRUE|FALSE zip:c=007|12"},
    {"from,to,x,y,z,big\na,b,1,none,\"NA\",12345678901234567890\nb,c,2.5,-,EU,1\n",
     "a,b,c ; x:r=1|2.5 y:c=none|- z:c=NA|EU big:c=12345678901234567890|1"},
    {"from;to;km;x;x\na;b;1,5;1;2\n", "a,b ; *km:r=1.5 x:i=1 x.5:i=2", {.weight = "km"}},
    {"from,to,w,cost\na,b,1,5\n", "a,b ; *cost:r=5 w:i=1", {.weight = "cost"}},
    {"1 2 3 100\n2 3 4 101\n", "1,2,3 ; *weight:r=3|4 column4:i=100|101"},
    {"1 2 1500000000\n2 3 1500000001\n", "1,2,3 ; column3:i=1500000000|1500000001"},
    {"1 2 3 x 7\n2 3 4 y 8\n3 4 5 \"y z\" 9\n4 5 6 x NA\n5 6 7 x 1 # why\n",
     "1,2,3,4,5,6 ; *weight:r=3|4|5|6|7 column4:c=x|y|y z|x|x column5:i=7|8|9|?|1"},
    {"from,to,k\n1,2,x\n2,3,y\n3,4,\n4,5,y z\r\n5,6,x\n", "1,2,3,4,5,6 ; k:c=x|y|?|y z|x"},
    {"a b 2\nb c\nc a 3\n", "a,b,c ; *weight:r=2|1|3"},
    {"a b {'weight': 2, 'k': 'x, y'}\nb c {}\n", "a,b,c ; *weight:r=2|? k:c=x, y|?"},
    {"from,to,w,k\na,b,1,x\nb,c,5,y\nc,d,7,z\n", "b,c,d ; *w:r=5|7 k:c=y|z", {.min_weight = 2}},
    {"from,to,w,k\na,b,1,x\nb,c,5,y\n",
     "b,c ;",
     {.flags = RGM_INPUT_NO_ATTRIBUTES, .min_weight = 2}},
    {"Source,Target,Type,k\na,b,Undirected,x\nb,c,Directed,y\n", "a,b,c ; k:c=x|y|x"},
    {",a,b\na,0,2.5\nb,2.5,0\n", "a,b ; *weight:r=2.5"},
    {",x,y\na,0,3\nb,0,0\nc,1,0\n", "a,b,c,x',y' ; *weight:r=3|1"},
    {BANNER "real general\n2 3 2\n1 3 0.5\n2 1 2\n", "1,2,3',4',5' ; *weight:r=0.5|2"},
    {BANNER "real general\n3 3 2\n2 3 5\n3 1 1\n", "2,3 ; *weight:r=5", {.min_weight = 2}},
    {"% bip unweighted\n1 1\n2 1\n", "L1,R1',L2 ;"},
    {"% bip unweighted\n1 1\n2 1\n", "L1,R1,L2 ;", {.flags = RGM_INPUT_ONE_MODE}},
    {K44, "a,p',q',r',s',b,c,d ;", .note = "read as two-mode"},
    {K44, "a,p,q,r,s,b,c,d ;", {.flags = RGM_INPUT_DIRECTED}},
    {"a p\na q\nb p\n", "a,p,q,b ;"},
    {"1 1\n1 2\n3 1\n", "1,3,1',2' ;", {.flags = RGM_INPUT_TWO_MODE}},
    {"Ab c\nC aB\n", "Ab,c ;", {.flags = RGM_INPUT_FOLD_CASE}},
    {"from,to,weight\n,,kg\na,b,5\n", "a,b ; *weight:r=5"},
    /* Tables of nodes. */
    {AB,
     "a,b,c,d x:c=1|2|3|4 kg ;",
     {.nodes_bytes = "id,x\na,1\nb,2\nc,3\nd,4 kg\n"},
     "'x' is read as text, since '4 kg'"},
    {AB, "c,b,a age:i=3|?|1 ;", {.nodes_bytes = "name,age\nc,3\nb,NA\na,1\n"}},
    {AB, "b,a sex:c=F|M ;", {.nodes_bytes = "People\n\nsex;ID\nF;b\nM;a\n;\n"}},
    {AB, "b,a ID:i=7|8 ;", {.nodes_bytes = "Name,ID\nb,7\na,8\n"}},
    {AB,
     "b,a k:c=x|y ;",
     {.nodes_bytes = "\"\",\"who\",\"k\"\n\"1\",\"b\",\"x\"\n\"2\",\"a\",\"y\"\n"}},
    {AB, "b,a column2:c=x|y ;", {.nodes_bytes = "b x\na y\n"}},
    {AB, "B,A ;", {.flags = RGM_INPUT_FOLD_CASE, .nodes_bytes = "B\nA\n"}},
    {AB, "c',b',a mode:i=2|2|1 ;", {.nodes_bytes = "id,mode\nc,2\nb,2\na,1\n"}},
    {AB, "c,b,a mode:i=2|1|1 ;", {.nodes_bytes = "id,mode\nc,2\nb,1\na,1\n"}},
    {"source,target,direction,type\na,b,Directed,x\n", "a,b ; type:c=x"},
    {"1 1\n2 1\n",
     "1',1,2 k:c=y|x|x ;",
     {.nodes_bytes = "id,k\n1,y\n1,x\n2,x\n", .two_mode_by = "k"}},
    {",a,b\na,0,1\nb,1,0\n",
     "a,b,b',a' mode:i=1|1|2|2 ;",
     {.flags = RGM_INPUT_TWO_MODE, .nodes_bytes = "id,mode\na,1\nb,1\nb,2\na,2\n"}},
    {"p,q\n1.0,2\n2.0,3\n3.0,1\n", "1,2,3 ;"},
    {"0 2\n", "0,1,2 ;", {.nodes_bytes = "0\n1\n2\n"}},
    {"1 100000\n", "100000,1 k:c=x|y ;", {.nodes_bytes = "id,k\n1e+05,x\n1,y\n"}},
    {"0,1\n", "0,1 name:c=x|y ;", {.nodes_bytes = "# index, name\n0,x\n1,y\n"}},
    {"a b 1\nb c 5\n", "c,b,a ; *weight:r=5", {.min_weight = 2, .nodes_bytes = "c\nb\na\n"}},
    {AB,
     "c',b',a kind:i=2|2|1 ;",
     {.nodes_bytes = "id,kind\nc,2\nb,2\na,1\n", .two_mode_by = "kind"}},
    {"*Vertices 2\n*Edges\n1 2\n", "2,1 k:c=x|y ;", {.nodes_bytes = "id,k\n2,x\n1,y\n"}},
};

TEST_EACH(table_gives_its_annotations, RGM_COUNT_OF(annotated))
{
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    OK(read_case_text(&annotated[_i], &graph, &report));
    ck_assert_str_eq(describe_annotations(graph), annotated[_i].expected);
    REQUIRE(!annotated[_i].note || has_note(report, annotated[_i].note));
}

TEST(edges_follow_their_nodes_into_the_table_order)
{
    expect_graph(&(read_case){
        "a b\nb c\n",
        "4: b>a c>b",
        {.flags = RGM_INPUT_DIRECTED | RGM_INPUT_REVERSE, .nodes_bytes = "id\nc\nz\na\nb\n"}});
}

static const read_case refused[] = {
    {AB, "has no row for the node 'b'", {.nodes_bytes = "id,k\na,1\nc,2\n"}},
    {AB, "line 4: the id 'a' is on line 2 too", {.nodes_bytes = "id,k\na,1\nb,2\na,3\n"}},
    {AB, "line 3: the node's id, in column 1, is empty", {.nodes_bytes = "id,k\na,1\n,2\nb,1\n"}},
    {AB, "line 3: this row has 3 fields", {.nodes_bytes = "id,k\na,x\nb,y,z\n"}},
    {AB, "line 4: the last row seems to hold totals", {.nodes_bytes = "id,k\na,1\nb,2\nTotal,3\n"}},
    {AB, "line 2: the node's id", {.nodes_bytes = "id,k\n-,kg\na,1\nb,2\n"}},
    {AB, "'people' may be a header or a node", {.nodes_bytes = "people\na\nb\n"}},
    {AB,
     "'c' has no edge to show its mode",
     {.flags = RGM_INPUT_TWO_MODE, .nodes_bytes = "a\nb\nc\n"}},
    {"from,to,k\na,b,1\n", "there is no column 'cost'", {.weight = "cost"}},
    {"from,to,k\na,b,x\n", "line 2: the weight 'x' is not a number", {.weight = "k"}},
};

TEST_EACH(bad_annotations_are_refused, RGM_COUNT_OF(refused))
{
    expect_refusal(&refused[_i]);
}

TEST(edge_within_a_mode_is_named)
{
    rgm_graph *graph;
    read_case given = {AB, NULL, {.nodes_bytes = "id,k\na,1\nb,1\nc,2\n", .two_mode_by = "k"}};
    FAILS(read_case_text(&given, &graph, NULL), RGM_ERROR_DATA, "joins 'a' and 'b'");
}

TEST(node_table_alone_is_a_graph_with_no_edges)
{
    const char *path = scratch_path("people.csv");
    put_file(path, "name,sex\nAnn,F\nBo,M\n");
    rgm_input_options options = {sizeof options, RGM_INPUT_DIRECTED};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_nodes(context, path, &options, &graph, NULL));
    REQUIRE(graph->directed && graph->edges == 0);
    ck_assert_str_eq(describe_annotations(graph), "Ann,Bo sex:c=F|M ;");
}

TEST(report_names_the_columns)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    OK(read_case_text(&(read_case){"id,to,from\n1,a,b\n"}, &graph, &report));
    ck_assert_str_eq(rgm_result_text(report, NULL, "source_column", 0), "from");
    ck_assert_str_eq(rgm_result_text(report, NULL, "target_column", 0), "to");
    ck_assert_ptr_null(rgm_result_text(report, NULL, "weight_column", 0));
}

TEST_EACH(weights_are_those_of_strtod, 3)
{
    enum {
        LINES = 20000
    };
    static double weights[LINES];
    BUFFER(text);
    for (int line = 0; line < LINES; line++) {
        char row[128];
        double value =
            (gsl_rng_uniform(context->rng) + gsl_rng_uniform(context->rng) / 0x1p32 - 0.3) *
            pow(10, line % 3 == 0 ? line % 61 - 30 : 0);
        int start = snprintf(row, sizeof row, "%d %d ", line, line + 1);
        snprintf(row + start, sizeof row - (size_t)start,
                 _i == 0   ? "%.*f\n"
                 : _i == 1 ? "%.*e\n"
                           : "%.*G\n",
                 line % 22, value);
        buffer_repeat(&text, row, 1);
        weights[line] = strtod(row + start, NULL);
    }
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    for (size_t line = 0; line < LINES; line++) {
        REQUIRE(graph->weight->reals[line] == weights[line]);
    }
}

/* The time of each contact comes first, and both people have ids of one range. */
TEST(ends_are_told_from_times_by_the_data)
{
    BUFFER(text);
    for (unsigned line = 0; line < 300; line++) {
        char row[64];
        unsigned i = (unsigned)gsl_rng_uniform_int(context->rng, 30);
        unsigned j = (i + 1 + (unsigned)gsl_rng_uniform_int(context->rng, 29)) % 30;
        snprintf(row, sizeof row, "%u\t%u\t%u\t%s\t%s\n", 140 + line / 3 * 20, 1100 + i, 1100 + j,
                 i % 2 ? "MED" : "PAT", j % 2 ? "MED" : "PAT");
        buffer_repeat(&text, row, 1);
    }
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    REQUIRE(graph->n == 30 && graph->edges == 300 && !graph->weight);
}
