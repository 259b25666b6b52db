/* Matrix Market, Pajek, GML, GraphML, METIS and SIF. */
#include "io/helpers.h"

#define BANNER "%%MatrixMarket matrix coordinate "
#define ARRAY "%%MatrixMarket matrix array "
#define GRAPHML(inside) "<graphml>" inside "</graphml>"
#define TWO_NODES "<node id='a'/><node id='b'/>"

static const read_case files[] = {
    {BANNER "pattern general\n% x\n3 3 2\n1 2\n3 1\n", "3: 0>1 2>0"},
    {BANNER "real symmetric\n3 3 2\n2 1 0.5\n3 3 0\n", "3: 1-0"},
    {BANNER "real symmetric\n2 2 1\n2 1 1\n", "2: 1>0 0>1", {.flags = RGM_INPUT_DIRECTED}},
    {BANNER "integer general\n9 9 2\n1 2 1\n7 9 5\n", "2: 7>9", {.min_weight = 2}},
    {BANNER "pattern symmetric\n%4 4 2\n2 1\n3 2\n", "4: 1-0 2-1"},
    {BANNER "pattern general\n% 2 4 4\n2 1\n3 2\n", "4: 1>0 2>1"},
    {BANNER "pattern general\n% 9 9 9\n2 2 1\n2 1\n", "2: 1>0"},
    {ARRAY "real general\n%\n3 3\n0\n0\n0\n1.5\n0\n0\n0\n2\n0\n", "3: 0>1 1>2"},
    {ARRAY "integer symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", "2: 3-2", {.min_weight = 2}},
    {ARRAY "real skew-symmetric\n3 3\n-1\n0\n2\n", "3: 1-0 2-1"},
    {ARRAY "complex hermitian\n2 2\n0 0\n0 1\n0 0\n", "2: 1-0"},
    {"graph [ node [ id 0 label \"&Auml;&auml;&nbsp;&yuml;&auml &x;\" ] edge [ source 0 target 0 ] "
     "node [ id 1 ] ]",
     "2: \xc3\x84\xc3\xa4\xc2\xa0\xc3\xbf&auml &x;-\xc3\x84\xc3\xa4\xc2\xa0\xc3\xbf&auml &x;"},
    {GRAPHML("<graph>" TWO_NODES "<edge source='a' target='b'/></graph>"), "2: a-b",
     .note = "no valid edgedefault"},
    {"a xx b b\na xx b\na yy b\nb xx a\n", "2: a-b a-b b-a", {.format = "sif"}, "this file has 2"},
    {"*Vertices\tpp\tb\n", "2: *Vertices-b", {.name = "x.sif"}},
    {"a\tpp\tb\nb pp c\n", "3: a-b", {.format = "sif"}, "one node's name"},
    {"*Vertices 2\n*Arcs :1 \"a\"\n1 2 1 [1-2]\n*Arcs :2 \"b\"\n2 1 [3]\n", "2: 0>1 1>0",
     .note = "relations"},
    {"2 1 010 2\n1 1 2\n1 1 1\n", "2: 0-1", {.name = "x.mgraph"}},
    {BANNER "pattern general\n4000000000 4000000000 0\n", "4000000000:"},
    {"*Vertices 3\n2 \"b b\" 0.1\n1 a\n3\n*Arcs\n*Edges\n1 2\n2 3 2 c Red\n", "3: a-b b b b-3"},
    {"*vertices 3\n*arcslist\n1 2 -3\n*edgeslist\n2 3\n", "3: 0>1 0>2 1>2 2>1", .note = "mixes"},
    {"*Vertices 2\n*Matrix\n0 1\n0\n2\n", "2: 0>1 1>1"},
    {"*Vertices 3 1\n*Matrix\n1 1\n", "3: 0-1 0-2"},
    {"*Vertices 2\n*Arcs :1 \"likes\"\n1: 1 2 c Red\n", "2: 0>1"},
    {"*Vertices 1\n1 \"a\"\n", "1:", .note = "no *Arcs"},
    {"*Vertices 4000000000\n1 \"a\"\n*Edges\n1 2\n", "4000000000: 0-1", .note = "labels"},
    {"*Partition p\n*Vertices 9\n1\n*Network a\n*Vertices 2\n*Edges\n1 2\n*Network b\n*Vertices "
     "5\n",
     "2: 0-1", .note = "several"},
    {"*Vertices 3\n1 a\n2 b\n3 c\n*Arcs\n1 2\n2 3 4\n", "2: b>c", {.min_weight = 2}},
    {"graph[edge[source 7 target 5]node[id 5]node[id 7]]", "2: 7-5"},
    {"# x\nCreator \"a ] graph\"\ngraph\n[ directed 1 # y\nnode [ id 0 label "
     "\"&lt;&#xe9;&#66;&c;\" "
     "graphics [ id 9 a [ ] ] ] node [ id 1 name \"x\ny\" ] edge [ source 0 target 1 ] ]",
     "2: <\xc3\xa9\x42&c;>x\ny"},
    {"graph [ node [ id 0 ] node [ id 1 ] node [ id 2 ] edge [ source 0 target 1 value 1 ]"
     "edge [ source 1 target 2 weight 2.5e0 ] ] graph [ ]",
     "2: 1-2",
     {.min_weight = 2},
     "several"},
    {GRAPHML("<graph edgedefault='undirected'><edge source='b' target='a'/>" TWO_NODES
             "</graph><graph><node id='c'/></graph>"),
     "2: b-a", .note = "several"},
    {GRAPHML("<graph edgedefault='undirected'>" TWO_NODES "<edge source='a' target='b'/>"
             "<edge source='a' target='a' directed='true'/></graph>"),
     "2: a>b a>a b>a"},
    {GRAPHML(
         "<key id='k' for='node' attr.name='name'/><graph edgedefault='directed'><node id='n0'>"
         "<data key='k'>A&amp;B</data><graph><node id='n0::n1'><data key='g'><y:Shape>"
         "<y:NodeLabel>in<y:Model>x</y:Model></y:NodeLabel><node id='z'/></y:Shape></data></node>"
         "</graph></node><edge source='n0' target='n0::n1'/></graph>"),
     "2: A&B>in"},
    {GRAPHML("<key id='k' for='node' attr.name='label'/><graph><node id='a'><data key='k'>x</data>"
             "</node><edge source='a' target='a'/></graph>"),
     "1: a-a"},
    {GRAPHML("<key id='w' for='edge' attr.name='weight'><default>3</default></key><graph>" TWO_NODES
             "<edge source='a' target='b'><data key='w'> 1 </data></edge>"
             "<edge source='b' target='b'/></graph>"),
     "1: b-b",
     {.min_weight = 2}},
    {GRAPHML("<graph><node id='n0'/><node id='n1'/><node id='1'/><node id='n01'/><node id='n2'/>"
             "<edge source='n1' target='1'/><edge source='n01' target='n2'/></graph>"),
     "5: n1-1 n01-n2"},
    {GRAPHML("<graph><edge source='1' target='0'/><node id='0'/><node id='1'/><node id='2'/>"
             "<edge source='0' target='2'/></graph>"),
     "3: 1-0 0-2"},
    {"% x\n4 2\n2\n1 3\n2\n\n", "4: 0-1 1-2"},
    {"3 1 111 2\n1 5 5 2 9\n1 5 5 1 9\n1 5 5\n", "3: 0-1", {.name = "x.graph"}},
    {"4 6\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "4: 0-1 0-2 0-3 1-2 1-3 2-3"},
    {"4 3\n2  3\t4 \r\n1 \r\n 01\r\n1", "4: 0-1 0-2 0-3", {.format = "metis"}},
    {"a pp b c\nd\n", "4: a-b a-c", .note = "does not state a direction"},
    {"a a\tbinds to\tb b\n", "2: a a-b b", {.name = "x.SIF.gz"}},
};

TEST_EACH(file_gives_its_graph, RGM_COUNT_OF(files))
{
    expect_graph(&files[_i]);
}

static const read_case refused[] = {
    {"1 2\n", "banner is missing", {.format = "mtx"}},
    {"%%MatrixMarket vector array real general\n", "'vector array'"},
    {ARRAY "real general\n2 2\n0\n1\n1\n", "before the entry in row 2 and column 2"},
    {ARRAY "real general\n4000000000 4000000000\n0\n", "before the entry in row 2"},
    {ARRAY "real symmetric\n2 2\n0\n1\n1\n0\n", "line 6: there are more entries"},
    {ARRAY "real general\n2 2\n0 1\n1 0\n", "line 3: the entry '0 1'"},
    {ARRAY "real symmetric\n2 1\n0\n1\n", "2 by 1"},
    {BANNER "real skew-symmetric\n2 2 1\n2 1 -3\n", "no one weight", {.min_weight = 1}},
    {BANNER "complex general\n2 2 1\n2 1 0 3\n", "no one weight", {.min_weight = 1}},
    {BANNER "real odd\n", "the symmetry is 'odd'"},
    {BANNER "real general\n", "before the matrix's size"},
    {BANNER "real general\n2 2\n", "line 2: expected the numbers"},
    {BANNER "real general\n2 3 2\n1 1 1\n3 1 1\n", "the entry 3 1 is outside"},
    {BANNER "real general\n2 2 9999999999999999\n1 2 1\n", "after 1 of its 9999999999999999"},
    {BANNER "real general\n2 2 1\n1 2 1\n1 1 1\n", "line 4: there are more than the 1"},
    {BANNER "real general\n2 2 1\n0 2 1\n", "line 3: '0' is not a node's number, from 1 to 2"},
    {BANNER "pattern general\n3 3 4\n1 2\n2 3\n3 0\n1 3\n", "line 5: '0' is not a node's"},
    {BANNER "pattern general\n3 3 4\n1 2\n2 3\n4 1\n1 3\n", "line 5: '4' is not a node's"},
    {BANNER "pattern general\n3 3 2\n1 2\n2 3\n3 1\n1 3\n", "line 5: there are more than the 2"},
    {BANNER "pattern general\n2 2 1\n1 2\n", "has no weights", {.min_weight = 1}},
    {"*Vertices 4294967296\n", "from 0 to 4294967295"},
    {"*Vertices 2 3\n", "first mode"},
    {"*Vertices 3\n1 \"a\"\n", "truncated"},
    {"*Vertices 2\n1 \"a\n", "line 2: a quote is never closed"},
    {"*Vertices 2\n*Edges\n1\n", "line 3: a node's number is missing"},
    {"*Vertices 2\n*Edges\n1 2 Inf\n", "line 3: the weight 'Inf' is not a number"},
    {"*Vertices 2\n*Events\n", "'*Events' is not a section"},
    {"*Network x\n*Arcs\n", "before *Vertices"},
    {"*Partition x\n*Vertices 1\n1\n", "no network"},
    {"*Vertices 2\n*Matrix\n0 1\n", "after 2 of its 4"},
    {"*Vertices 1\n*Matrix\n0 1\n", "more than its 1"},
    {"*Vertices 1\n*Matrix\nx\n", "the entry 'x'"},
    {"graph [\nnode [ id 1 ]\n", "line 2: the file is truncated"},
    {"graph [\nnode [ label \"a ]\n]\n", "line 2: a quote is never closed"},
    {"graph [ node [ id 1 ]\nedge [ source 1 target 2 ]\n]", "line 2: an edge ends at '2'"},
    {"graph [ node [ id 1 ] node [ id 1 ] ]", "two nodes have the id '1'"},
    {"graph [ node [ id 1 id 2 ] ]", "comes twice"},
    {"graph [ node [ label \"a\" ] ]", "no id"},
    {"graph [ edge [ source 1 ] ]", "no target"},
    {"graph [ directed 2 ]", "0 or 1"},
    {"graph [ directed ]", "no value"},
    {"graph [ ] ]", "expected a key, not ']'"},
    {"a b\n", "not GML", {.name = "x.gml"}},
    {"<?xml version='1.0'?>\n<!DOCTYPE g [<!ENTITY a 'b'>]><graphml/>",
     "line 2: the file declares"},
    {"<graphml><graph>\n<node id='a'/>", "line 2: the XML is truncated"},
    {"<graphml><graph>\n</node>", "line 2: the XML is broken"},
    {"<!DOCTYPE html><html></html>", "the root <html>"},
    {GRAPHML(""), "no <graph>"},
    {GRAPHML("<graph><node/></graph>"), "has no id"},
    {GRAPHML("<graph><node id='n0'/>\n<edge source='n0' target='n1'/>\n</graph>"),
     "line 2: an edge ends at 'n1'"},
    {GRAPHML("<graph><node id='n0'/>\n\n<edge source='n0'/></graph>"),
     "line 3: an edge has no target"},
    {GRAPHML("<graph><node id='0'/>\n<node id='0'/></graph>"), "line 2: two nodes"},
    {GRAPHML("<graph><locator xlink:href='other.graphml'/></graph>"), "<locator>"},
    {"<!DOCTYPE graphml SYSTEM 'graphml.dtd'>" GRAPHML(
         "<key id='k' attr.name='name'/><graph><node id='0'><data "
         "key='k'>Zo&euml;</data></node></graph>"),
     "the entity 'euml' is unknown"},
    {GRAPHML("<graph><hyperedge/></graph>"), "hyperedge"},
    {GRAPHML("<graph>" TWO_NODES "\n<edge source='a' target='c'/>\n</graph>"),
     "line 2: an edge ends"},
    {"", "empty", {.format = "metis"}},
    {"2 1 7\n", "a METIS header", {.format = "metis"}},
    {"4000000000 1\n2\n1\n", "after 2 of its 4000000000 nodes", {.format = "metis"}},
    {"2 1\n2\n1\n1\n", "line 4: there are more lines", {.format = "metis"}},
    {"2 2\n2\n1\n", "promises 2 edges", {.format = "metis"}},
    {"3 1\n2\n3\n\n", "do not pair up", {.format = "metis"}},
    {"4 2\n3 4\n\n2\n1\n", "do not pair up", {.format = "metis"}},
    {"2 1 1\n2 5\n1 6\n", "do not pair up", {.format = "metis"}},
    {"3 2\n2 0 3\n1\n1\n", "line 2: '0' is not a node's", {.format = "metis"}},
    {"3 2\n2 4 3\n1\n1\n", "line 2: '4' is not a node's", {.format = "metis"}},
    {"2 1 1\n2\n", "no weight", {.format = "metis"}},
    {"2 0 10\n\n", "weights are missing", {.format = "metis"}},
    {"a pp\n", "'pp' has no target", {.format = "sif"}},
};

TEST_EACH(file_is_refused_with_the_cause, RGM_COUNT_OF(refused))
{
    expect_refusal(&refused[_i]);
}

static const read_case binary_files[] = {
    {"\xff\xfe\x61", "UTF-16"},
    {"PK\x03\x04", "workbook"},
    {"BZh91AY&SY", "bzip2"},
    {"MATLAB 5.0 MAT-file, Platform: GLNXA64", "a MATLAB file"},
    {"\xe2\x9b\xbe gt\x01", "graph-tool's format"},
};

TEST_EACH(binary_file_is_refused_by_name, RGM_COUNT_OF(binary_files))
{
    const char *start = binary_files[_i].text;
    rgm_graph *graph;
    FAILS(rgm_graph_read_memory(context, start, strlen(start) + 1, NULL, &graph, NULL),
          RGM_ERROR_FORMAT, binary_files[_i].expected);
}

TEST_EACH(deep_nesting_is_refused, 2)
{
    BUFFER(text);
    buffer_repeat(&text, _i ? "<graphml>" : "graph [ ", 1);
    buffer_repeat(&text, _i ? "<a>" : "a [ ", 2000);
    expect_refusal(&(read_case){text.bytes, "limit of 1000"});
}

TEST_EACH(token_longer_than_the_window_is_read, 3)
{
    static const char *const parts[][2] = {{"<graphml><graph><node id='", "'/></graph></graphml>"},
                                           {"graph [ node [ id 1 label \"", "\" ] ]"},
                                           {"*Vertices 1\n1 \"", "\"\n"}};
    BUFFER(text);
    buffer_repeat(&text, parts[_i][0], 1);
    buffer_repeat(&text, "abcdefghij", 100000);
    buffer_repeat(&text, parts[_i][1], 1);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, text.bytes, text.size, NULL, &graph, NULL));
    ck_assert_uint_eq(strlen(rgm_graph_node_name(graph, 0)), 1000000);
}

TEST(sif_with_a_late_tab_is_refused)
{
    BUFFER(text);
    buffer_repeat(&text, "a pp b\n", 20000);
    buffer_repeat(&text, "c d\tpp\te\n", 1);
    expect_refusal(&(read_case){text.bytes, "line 20001: this line has a tab"});
}

TEST(zero_byte_is_refused_with_its_line)
{
    rgm_graph *graph;
    FAILS(rgm_graph_read_memory(context, "1 2\r\n2 3\r3\0 4", 13, NULL, &graph, NULL),
          RGM_ERROR_FORMAT, "line 3: there is a zero byte");
}

TEST(endless_line_is_refused)
{
    rgm_graph *graph;
#if !defined(_WIN32)
    FAILS(rgm_graph_read(context, "/dev/zero", NULL, &graph, NULL), RGM_ERROR_FORMAT, "zero byte");
#endif
    size_t size = (size_t)257 << 20;
    char *text = malloc(size);
    REQUIRE(text);
    memset(text, 'a', size);
    FAILS(rgm_graph_read_memory(context, text, size, NULL, &graph, NULL), RGM_ERROR_FORMAT,
          "line 1: the line passes the limit of 256 MiB");
    free(text);
}
