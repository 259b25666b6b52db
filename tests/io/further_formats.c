/* GEXF, DL, graph6 and sparse6, and the attributes that other programs write. */
#include "io/helpers.h"

#include <stdio.h>

#define GEXF(graph, inside) "<gexf version='1.2'><graph " graph ">" inside "</graph></gexf>"
#define NODES "<nodes><node id='0' label='a'/><node id='1' label='b'/></nodes>"
#define EDGES(inside) "<edges>" inside "</edges>"
#define PAIR "<edge source='0' target='1'/>"

static const read_case files[] = {
    {GEXF("defaultedgetype='directed'", NODES EDGES(PAIR)), "2: a>b"},
    {"<?xml version='1.0'?><!-- <graphml> -->" GEXF("", NODES EDGES(PAIR)), "2: a-b"},
    {GEXF("defaultedgetype='undirected'",
          NODES EDGES(PAIR "<edge source='1' target='1' type='directed'/>")),
     "2: a>b b>b b>a", .note = "mixes"},
    {GEXF("", "<nodes><node id='p'><nodes><node id='q'/></nodes></node></nodes>" EDGES(
                  "<edge source='q' target='p'/>")),
     "2: q-p"},
    {GEXF("mode='dynamic'", NODES EDGES("<edge source='0' target='1' start='2' end='3'/>")),
     "2: a-b", .note = "changes over time"},
    {GEXF("", NODES EDGES(PAIR "<edge source='1' target='1' weight='2.5'/>")),
     "1: b-b",
     {.min_weight = 2}},

    {"dl n=3 format=fullmatrix data:\n0 1 0\n1 0 1\n0 1 0\n", "3: 0-1 1-2"},
    {"DL N = 3\nlabels:\nAnn Lee,Bo,Cy\ndata:\n0 1 0 0 0\n1 0 0 0\n", "3: Ann Lee>Bo Bo>Cy"},
    {"dl n 2\nlabels embedded\ndata:\nb a\na 1 0\nb 0 0\n", "2: a>b"},
    {"dl n=3 format=lowerhalf diagonal=absent data:\n1\n0 1\n", "3: 1-0 2-1"},
    {"dl n=3 format=upperhalf data:\n0 0 1\n0 0\n1\n", "3: 0-2 2-2"},
    {"dl n=4 format=edgelist1\nlabels embedded:\ndata:\na b 2\n\"c d\" a\nb a 0\n", "4: a>b c d>a"},
    {"dl n=3 format=nodelist1 data:\n1 2 3\n2 1\n3 1\n", "3: 0-1 0-2"},
    {"dl n=3 format=nodelist1b data:\n2 2 3\n0\n1 2\n", "3: 0>1 0>2 2>1"},
    {"dl nr=2 nc=3\nrow labels:\na b\ncol labels:\nx y z\ndata:\n1 0 1\n0 1 0\n", "5: a-x a-z b-y"},
    {"dl nr=2 nc=2 format=edgelist2 data:\n1 1\n2 1\n", "4: 0-2 1-2"},
    {"dl n=2 nm=2\nmatrix labels:\nlikes helps\ndata:\n0 1 0 0\n0 0 1 0\n", "2: 0>1 1>0",
     .note = "2 matrices (likes, helps)"},
    {"dl n=2 nm=2\nmatrix labels:\nlikes helps\ndata:\n0 1 0 0\n0 0 1 0\n",
     "2: 1>0",
     {.columns = "helps"}},
    {"dl n=2 data:\n0 1e38\n1 0\n", "2: 1>0", .note = "missing entries"},
    {"dl x\nx y\n", "3: dl-x x-y"},

    /* The three examples of McKay's formats.txt. */
    {"DQc\n", "5: 0-2 1-3 0-4 3-4"},
    {":Fa@x^\n", "7: 0-1 0-2 1-2 5-6"},
    {"&DI?AO?\n", "5: 0>2 0>4 3>1 3>4"},
    {">>graph6<<A_\nA?\n", "2: 0-1", .note = "only the first"},
    {":~~B~~~~~\n", "4294967295:"},
};

TEST_EACH(further_format_gives_its_graph, RGM_COUNT_OF(files))
{
    expect_graph(&files[_i]);
}

static const read_case refused[] = {
    {"<gexf><graph>" NODES "<edges>", "line 1"},
    {GEXF("", NODES EDGES("<edge source='0' target='7'/>")), "'7'"},
    {GEXF("", NODES EDGES("<edge source='0'/>")), "target"},
    {"<!DOCTYPE gexf [<!ENTITY a 'b'>]>" GEXF("", NODES), "entity"},
    {"dl n=2 data:\n0 1\n1\n", "ends within its data"},
    {"dl n=2 data:\n0 1\n1 0 1\n", "more entries"},
    {"dl n=2000000000 data:\n0 1\n", "ends within its data"},
    {"dl n=9999999999 data:\n", "a size is"},
    {"dl n=1 nm=99999 data:\n", "nm passes the limit"},
    {"dl n=2 format=blockmatrix data:\n", "'blockmatrix' is not read"},
    {"dl n=2 format=edgelist1 data:\n1 3\n", "from 1 to 2"},
    {"dl n=2 format=edgelist1 labels embedded data:\na b\nb c\n", "one label more"},
    {"dl n=3 labels:\na,b\ndata:\n", "2 labels for 3 rows"},
    {"dl n=2\n", "before 'data:'"},
    {"dl n=1 data:\n0\n", "no matrix 'x'", {.columns = "x"}},
    {"DQ\n", "truncated", {.format = "graph6"}},
    {"DQd\n", "bits after the matrix", {.format = "graph6"}},
    {":~~~~~~~~\n", "passes the limit", {.format = "sparse6"}},
    {":Dw???\n", "beyond the last node", {.name = "g.s6"}},
};

TEST_EACH(further_format_is_refused_with_the_cause, RGM_COUNT_OF(refused))
{
    expect_refusal(&refused[_i]);
}

static void list_attributes(const rgm_attributes *list, const rgm_attribute *weight, buffer *all)
{
    for (size_t i = 0; i < list->count; i++) {
        const rgm_attribute *attribute = list->items[i];
        char text[256];
        snprintf(text, sizeof text, "%s%s %s:", weight && attribute == weight ? "*" : "",
                 attribute->name, rgm_attribute_type_word(attribute->type));
        buffer_repeat(all, text, 1);
        for (uint64_t index = 0; index < attribute->length; index++) {
            const char *value = rgm_value_as_text(attribute, index, text);
            buffer_repeat(all, " ", 1);
            buffer_repeat(all, value ? value : "NA", 1);
        }
        buffer_repeat(all, "; ", 1);
    }
}

/* As "01; sex category: F M; | *w real: 2; ", for the modes, the nodes' attributes and the edges'.
 */
static void expect_attributes(const rgm_graph *graph, const char *expected)
{
    BUFFER(all);
    for (uint64_t node = 0; graph->nodes->modes && node < graph->n; node++) {
        buffer_repeat(&all, graph->nodes->modes[node] ? "1" : "0", 1);
    }
    buffer_repeat(&all, graph->nodes->modes ? "; " : "", 1);
    list_attributes(&graph->nodes->attributes, NULL, &all);
    buffer_repeat(&all, "| ", 1);
    list_attributes(&graph->edge_attributes, graph->weight, &all);
    ck_assert_str_eq(all.bytes, expected);
}

static const read_case annotated[] = {
    {GEXF("", "<attributes class='node'><attribute id='0' title='age' type='integer'>"
              "<default>7</default></attribute></attributes><nodes><node id='0'><attvalues>"
              "<attvalue for='0' value='30'/></attvalues></node><node id='1'/></nodes>" EDGES(
                  PAIR "<edge source='1' target='0' weight='0.5'/>")),
     "age integer: 30 7; | *weight real: 1 0.5; "},
    {"<graphml><key id='k' for='node' attr.name='zip' attr.type='string'/><key id='w' for='edge' "
     "attr.name='weight' attr.type='int'/><graph><node id='a'><data key='k'>01</data></node>"
     "<node id='b'/><edge source='a' target='b'><data key='w'>3</data></edge></graph></graphml>",
     "zip category: 01 NA; | *weight real: 3; "},
    {"graph [ node [ id 0 bipartite 1 ] node [ id 1 bipartite 0 x 1.5 ] "
     "edge [ source 0 target 1 value 2 kind \"7\" ] ]",
     "10; bipartite integer: 1 0; x real: NA 1.5; | *value real: 2; kind category: 7; "},
    {"*Network n\n*Vertices 3 1\n*Edges\n1 2 4\n1 3\n*Partition club\n*Vertices 3\n1\n2\n2\n"
     "*Vector size\n*Vertices 3\n0.5\n1\n2\n",
     "011; club integer: 1 2 2; size real: 0.5 1 2; | *weight real: 4 1; "},
    {"*Vertices 3\n*Edges\n1 2 NaN\n2 3 2\n", "| *weight real: NA 2; "},
    {"2 1 111\n5 6 2 9\n7 8 1 9\n",
     "size integer: 5 7; weight integer: 6 8; | *weight real: 9; ",
     {.format = "metis"}},
    {"a pp b\nb pd c\n", "| relation category: pp pd; "},
    {"dl n=2 nm=2 format=el1\nmatrix labels:\nx y\ndata:\n1 2 3\n!\n2 1 4\n",
     "| *weight real: 3 4; relation category: x y; "},
};

TEST_EACH(attributes_of_other_programs_are_read, RGM_COUNT_OF(annotated))
{
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&annotated[_i], &graph, NULL));
    expect_attributes(graph, annotated[_i].expected);
}

TEST(any_cut_or_changed_byte_of_version_2_is_refused)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    BUFFER(file);
    rgm_output_options output = {sizeof output, .format = "binary"};
    rgm_input_options input = {sizeof input, .format = "binary"};
    OK(read_case_text(&annotated[2], &graph, NULL));
    OK(rgm_graph_write_sink(context, graph, &output, buffer_append, &file, NULL));
    ck_assert_int_eq(file.bytes[8], 2);
    for (size_t at = 0; at < file.size; at++) {
        rgm_graph *again;
        FAILS(rgm_graph_read_memory(context, file.bytes, at, &input, &again, NULL),
              RGM_ERROR_FORMAT, "");
        file.bytes[at] ^= 4;
        FAILS(rgm_graph_read_memory(context, file.bytes, file.size, &input, &again, NULL),
              RGM_ERROR_FORMAT, "");
        file.bytes[at] ^= 4;
    }
}
