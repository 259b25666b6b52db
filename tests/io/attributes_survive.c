/* Attributes, the weight and the modes survive each format that can hold them, and a format that
 * cannot says so. */
#include "io/helpers.h"

#include <float.h>
#include <stdio.h>

enum {
    MOST_NODES = 7,
    MOST_EDGES = 8,
    MOST_ATTRIBUTES = 3,
    TEXT_SIZE = 64,
    GRAPHS_PER_FORMAT = 400
};

/* What a graph may have. */
enum {
    NAMES = 1,
    NODE_ATTRIBUTES = 2,
    EDGE_ATTRIBUTES = 4,
    WEIGHT = 8,         /* Called "weight", with values above 1. */
    WHOLE_WEIGHTS = 16, /* A restriction. */
    ODD_WEIGHT = 32,    /* With any name and values. */
    MODES = 64,
    RELATION = 128,
    ARCS = 256,
    ISOLATED_NODES = 512,
    REPEATS = 1024, /* And self-loops. */
    BYTES = 2048,   /* Text that is not UTF-8, or has control characters. */
    ANY_TEXT = 4096,
    EVERYTHING = 8191 - WHOLE_WEIGHTS
};

typedef struct {
    const char *name;
    unsigned holds; /* No graph with only these may get a note or a refusal. */
} format_case;

#define TABLE (NAMES | ANY_TEXT | BYTES | WEIGHT | REPEATS)
#define MATRIX (WEIGHT | ISOLATED_NODES)

static const format_case formats[] = {
    {"g.gml", EVERYTHING},
    {"g.rgm", EVERYTHING},
    {"g.graphml", EVERYTHING - BYTES},
    {"g.gexf.gz", EVERYTHING - BYTES},
    {"g.txt", TABLE | EDGE_ATTRIBUTES | ODD_WEIGHT | ARCS},
    {"g.txt", TABLE | EDGE_ATTRIBUTES | MODES},
    {"g.txt", EVERYTHING - NAMES - NODE_ATTRIBUTES},
    {"g.csv", TABLE | ARCS | RELATION},
    {"g.tsv", TABLE | MODES | RELATION},
    {"g.adj", MATRIX | NAMES | ANY_TEXT | ARCS},
    {"g.adj", MATRIX | NAMES | ANY_TEXT | MODES},
    {"g.mtx", MATRIX | ARCS | REPEATS},
    {"g.net", TABLE | ISOLATED_NODES | MODES | ARCS},
    {"g.paj", TABLE | ISOLATED_NODES | MODES | ARCS},
    {"g.dl", MATRIX | NAMES | MODES},
    {"g.graph", MATRIX | WHOLE_WEIGHTS},
    {"g.sif", NAMES | ISOLATED_NODES | RELATION},
};

static uint32_t below(uint64_t bound)
{
    return (uint32_t)gsl_rng_uniform_int(context->rng, bound);
}

static bool draws(unsigned allowed, unsigned feature)
{
    return (allowed & feature) && below(3) > 0;
}

#define ONE_OF(array) (array)[below(RGM_COUNT_OF(array))]

static void draw_text(char text[TEXT_SIZE], unsigned allowed)
{
    static const char *const plain[] = {
        "a",    "B",         "label", "name", "weight", "type", "id",   "source",   "value", "NA",
        "TRUE", "bipartite", "7",     "0",    "1.5",    "data", "mode", "\xc3\xa9", "x y"};
    static const char *const odd[] = {" ",  "\t",  "\n", "\r", "\"",    "'", ",", ";",
                                      "#",  "%41", "=",  "&",  "&amp;", "<", "[", "]",
                                      "\\", "*",   "{",  "-",  "]]>",   ""};
    static const char *const bytes[] = {"\xff", "\x01", "\x7f"};
    text[0] = '\0';
    for (uint32_t count = 1 + below(3) / 2 * (1 + below(2)); count > 0; count--) {
        uint32_t kind = below(8);
        text = stpcpy(text, kind == 0 && (allowed & BYTES)     ? ONE_OF(bytes)
                            : kind < 4 && (allowed & ANY_TEXT) ? ONE_OF(odd)
                                                               : ONE_OF(plain));
    }
}

static double draw_real(void)
{
    static const double special[] = {
        0,      -0.0,    1,        2,         -3,  0.1, 1e-5, 1e22,
        5e-324, DBL_MAX, INFINITY, -INFINITY, NAN, NAN, 1e15, 123456789012345678.0};
    return below(2) ? ONE_OF(special)
                    : ldexp(gsl_rng_uniform(context->rng) - 0.5, (int)below(90) - 30) / 3;
}

static rgm_attribute *draw_attribute(const char *name, uint32_t type, uint64_t length,
                                     unsigned allowed)
{
    static const int64_t integers[] = {0, 1, 1, -1, 42, INT64_MAX, -INT64_MAX, RGM_MISSING};
    static const int64_t booleans[] = {0, 1, 0, 1, RGM_MISSING};
    rgm_attribute *made;
    OK(rgm_attribute_new(context, name, type, length, &made));
    for (uint64_t i = 0; i < length; i++) {
        char text[TEXT_SIZE];
        if (type == RGM_ATTRIBUTE_REAL) {
            made->reals[i] = draw_real();
        } else if (type == RGM_ATTRIBUTE_CATEGORY) {
            draw_text(text, allowed);
            OK(rgm_names_add(context, &made->levels, text, strlen(text)));
            made->integers[i] = below(5) ? (int64_t)i : RGM_MISSING;
        } else {
            made->integers[i] = type == RGM_ATTRIBUTE_INTEGER ? ONE_OF(integers) : ONE_OF(booleans);
        }
    }
    OK(rgm_attribute_sort_levels(context, made));
    return made;
}

static void put_attribute(rgm_attributes *list, rgm_attribute *attribute)
{
    OK(rgm_attributes_put(context, list, attribute));
    rgm_attribute_free(attribute);
}

static void draw_attributes(rgm_attributes *list, uint64_t length, unsigned allowed)
{
    for (uint32_t count = 1 + below(MOST_ATTRIBUTES); count > 0; count--) {
        char name[TEXT_SIZE];
        draw_text(name, allowed);
        put_attribute(list, draw_attribute(*name ? name : "x", 1 + below(4), length, allowed));
    }
}

static void draw_edge_attributes(rgm_attributes *list, uint64_t edges, unsigned allowed,
                                 rgm_annotations *extra)
{
    if (draws(allowed, EDGE_ATTRIBUTES)) {
        draw_attributes(list, edges, allowed);
    }
    if (draws(allowed, RELATION)) {
        static const char *const words[] = {"binds", "likes it", "pp"};
        const char *texts[MOST_NODES + MOST_EDGES];
        rgm_attribute *made;
        for (uint64_t i = 0; i < edges; i++) {
            texts[i] = ONE_OF(words);
        }
        OK(rgm_attribute_from_text(context, "relation", texts, edges, &made));
        put_attribute(list, made);
    }
    if (draws(allowed, WEIGHT)) {
        bool is_odd = draws(allowed, ODD_WEIGHT);
        char name[TEXT_SIZE];
        draw_text(name, allowed);
        rgm_attribute *made =
            draw_attribute(is_odd && *name ? name : "weight", RGM_ATTRIBUTE_REAL, edges, 0);
        for (uint64_t i = 0; !is_odd && i < edges; i++) {
            made->reals[i] = 2 + below(99) / (allowed & WHOLE_WEIGHTS ? 1.0 : 7.0);
        }
        extra->weight = made->name;
        put_attribute(list, made);
    }
}

/* Node 0 is in the first mode, and node 1 in the second. */
static uint64_t draw_edges(uint32_t n, const uint8_t *modes, unsigned allowed, rgm_node *ends)
{
    bool is_joined[MOST_NODES][MOST_NODES] = {{false}};
    uint64_t count = 0;
    uint32_t covered = draws(allowed, ISOLATED_NODES) ? 1 : n;
    for (uint32_t i = 0, tries = covered + below(MOST_EDGES); i < tries; i++) {
        rgm_node u = i < covered ? i : below(n);
        rgm_node v = i < covered ? (modes ? !modes[u] : (u + 1 < n ? u + 1 : 0)) : below(n);
        bool is_simple = u != v && !is_joined[u][v];
        if ((is_simple || (allowed & REPEATS)) && (!modes || modes[u] != modes[v])) {
            ends[2 * count] = u;
            ends[2 * count++ + 1] = v;
            is_joined[u][v] = true;
            is_joined[v][u] |= !(allowed & ARCS);
        }
    }
    return count;
}

static rgm_graph *draw_graph(unsigned allowed)
{
    uint32_t n = 2 + below(MOST_NODES - 1);
    uint8_t modes[MOST_NODES];
    char texts[MOST_NODES][TEXT_SIZE + 2];
    const char *names[MOST_NODES];
    rgm_annotations extra = {sizeof extra, .names = draws(allowed, NAMES) ? names : NULL,
                             .modes = draws(allowed, MODES) ? modes : NULL};
    allowed &= draws(allowed, ARCS) ? ~0U : ~(unsigned)ARCS;
    uint32_t in_mode[2] = {0};
    for (uint32_t node = 0; node < n; node++) {
        modes[node] = extra.modes ? (uint8_t)(node < 2 ? node : below(2)) : 0;
        draw_text(texts[node], allowed);
        /* The names differ within a mode, and are often shared between the two. */
        char *end = texts[node] + (below(2) ? strlen(texts[node]) : 0);
        snprintf(end, 2, "%c", 'p' + in_mode[modes[node]]++);
        names[node] = texts[node];
    }
    rgm_node ends[2 * (MOST_NODES + MOST_EDGES)];
    uint64_t edges = draw_edges(n, extra.modes, allowed, ends);
    RGM_OWNED(rgm_graph) bare = NULL;
    RGM_ATTRIBUTES(of_nodes);
    RGM_ATTRIBUTES(of_edges);
    OK(rgm_graph_new(context, n, ends, edges, allowed & ARCS ? RGM_DIRECTED : 0, &bare));
    if (draws(allowed, NODE_ATTRIBUTES)) {
        draw_attributes(&of_nodes, n, allowed);
    }
    draw_edge_attributes(&of_edges, edges, allowed, &extra);
    extra.node_attributes = of_nodes.items;
    extra.node_attribute_count = of_nodes.count;
    extra.edge_attributes = of_edges.items;
    extra.edge_attribute_count = of_edges.count;
    rgm_graph *graph;
    OK(rgm_graph_annotate(context, bare, &extra, &graph));
    return graph;
}

static void add_node(buffer *line, const rgm_graph *graph, rgm_node node)
{
    char number[TEXT_SIZE];
    snprintf(number, sizeof number, "%" PRIu32, node);
    buffer_repeat(line, graph->nodes->modes && graph->nodes->modes[node] ? "(2)" : "", 1);
    buffer_repeat(line, graph->nodes->names.count ? rgm_graph_node_name(graph, node) : number, 1);
    buffer_repeat(line, "|", 1);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(((const buffer *)a)->bytes, ((const buffer *)b)->bytes);
}

static void join_sorted(buffer *lines, size_t count, const char *between, buffer *all)
{
    qsort(lines, count, sizeof *lines, compare_lines);
    for (size_t i = 0; i < count; i++) {
        buffer_repeat(all, lines[i].bytes, 1);
        buffer_repeat(all, between, 1);
        buffer_clear(&lines[i]);
    }
}

/* Reals are in hexadecimal, so that nothing here depends on how the library writes them. */
static void add_values(buffer *line, const rgm_attributes *list, uint64_t index)
{
    buffer cells[MOST_ATTRIBUTES + 4] = {{0}};
    REQUIRE(list->count <= RGM_COUNT_OF(cells));
    for (size_t i = 0; i < list->count; i++) {
        const rgm_attribute *attribute = list->items[i];
        char text[4 * TEXT_SIZE];
        int length =
            snprintf(text, sizeof text, "%s:%" PRIu32 "=", attribute->name, attribute->type);
        char *at = text + length;
        if (rgm_value_is_missing(attribute, index)) {
            snprintf(at, TEXT_SIZE, "missing");
        } else if (attribute->type == RGM_ATTRIBUTE_REAL) {
            snprintf(at, TEXT_SIZE, "%a", attribute->reals[index]);
        } else if (attribute->type == RGM_ATTRIBUTE_CATEGORY) {
            snprintf(at, TEXT_SIZE, "'%s'",
                     rgm_attribute_level(attribute, attribute->integers[index]));
        } else {
            snprintf(at, TEXT_SIZE, "%" PRId64, attribute->integers[index]);
        }
        buffer_repeat(&cells[i], text, 1);
    }
    join_sorted(cells, list->count, "|", line);
}

/* Everything that a graph has, in an order that does not depend on the file. */
static void spell_out(const rgm_graph *graph, buffer *all)
{
    buffer lines[2 * MOST_NODES + MOST_EDGES] = {{0}};
    REQUIRE(graph->n + graph->edges <= RGM_COUNT_OF(lines));
    buffer_repeat(all, graph->directed ? "arcs" : "edges", 1);
    buffer_repeat(all, graph->nodes->modes ? ", two modes, weight " : ", weight ", 1);
    buffer_repeat(all, graph->weight ? graph->weight->name : "none", 1);
    buffer_repeat(all, "\n", 1);
    for (rgm_node node = 0; node < graph->n; node++) {
        buffer_repeat(&lines[node], "node ", 1);
        add_node(&lines[node], graph, node);
        add_values(&lines[node], &graph->nodes->attributes, node);
    }
    for (uint64_t i = 0; i < graph->edges; i++) {
        buffer ends[2] = {{0}};
        add_node(&ends[0], graph, graph->ends[2 * i]);
        add_node(&ends[1], graph, graph->ends[2 * i + 1]);
        buffer *line = &lines[graph->n + i];
        buffer_repeat(line, graph->directed ? ends[0].bytes : "", 1);
        join_sorted(ends, 2, "", line);
        add_values(line, &graph->edge_attributes, i);
    }
    join_sorted(lines, graph->n + graph->edges, "\n", all);
}

static void expect_same(const rgm_graph *graph, const rgm_graph *again, const char *file)
{
    BUFFER(before);
    BUFFER(after);
    spell_out(graph, &before);
    spell_out(again, &after);
    if (strcmp(before.bytes, after.bytes) != 0) {
        ck_abort_msg("%.1200s\nbecame\n%.1200s\nthrough\n%.1400s", before.bytes, after.bytes, file);
    }
}

static rgm_status write_to(const rgm_graph *graph, const char *name, uint64_t flags, buffer *file)
{
    rgm_output_options output = {sizeof output, flags, .name = name};
    return rgm_graph_write_sink(context, graph, &output, buffer_append, file, NULL);
}

static rgm_graph *read_from(const buffer *file, const char *name)
{
    rgm_graph *again;
    rgm_input_options input = {sizeof input, .name = name};
    if (rgm_graph_read_memory(context, file->bytes, file->size, &input, &again, NULL) != RGM_OK) {
        ck_abort_msg("%s in\n%.3000s", rgm_context_error(context), file->bytes);
    }
    return again;
}

TEST_EACH(what_a_format_holds_survives, RGM_COUNT_OF(formats))
{
    for (size_t i = 0; i < GRAPHS_PER_FORMAT; i++) {
        RGM_OWNED(rgm_graph) graph = draw_graph(formats[_i].holds);
        BUFFER(file);
        OK(write_to(graph, formats[_i].name, RGM_OUTPUT_LOSSLESS, &file));
        RGM_OWNED(rgm_graph) again = read_from(&file, formats[_i].name);
        expect_same(graph, again, file.bytes);
    }
}

/* Each graph has a random choice of features, which its format may or may not hold. */
TEST_EACH(nothing_is_lost_without_a_note, RGM_COUNT_OF(formats))
{
    size_t whole = 0;
    for (size_t i = 0; i < GRAPHS_PER_FORMAT; i++) {
        unsigned most_features = below(8192);
        most_features |= below(8192);
        unsigned allowed = (formats[_i].holds | 1U << below(13)) & most_features;
        RGM_OWNED(rgm_graph) graph = draw_graph(allowed | 1U << below(13));
        BUFFER(file);
        bool is_whole = write_to(graph, formats[_i].name, RGM_OUTPUT_LOSSLESS, &file) == RGM_OK;
        if (!is_whole) {
            buffer_clear(&file);
            rgm_status status = write_to(graph, formats[_i].name, 0, &file);
            if (status != RGM_OK) {
                FAILS(status, RGM_ERROR_FORMAT, "cannot hold");
                continue;
            }
        }
        RGM_OWNED(rgm_graph) again = read_from(&file, formats[_i].name);
        ck_assert_uint_eq(again->edges, graph->edges);
        if (is_whole) {
            expect_same(graph, again, file.bytes);
        }
        whole += is_whole;
    }
    ck_assert_uint_ge(whole, GRAPHS_PER_FORMAT / 4);
}

/* A node table's column `mode` gives the modes, and is an attribute too. */
static rgm_graph *with_mode_attribute(const rgm_graph *graph)
{
    int64_t modes[MOST_NODES] = {0};
    for (rgm_node node = 0; graph->nodes->modes && node < graph->n; node++) {
        modes[node] = 1 + graph->nodes->modes[node];
    }
    RGM_OWNED(rgm_attribute) mode = NULL;
    rgm_graph *made;
    OK(rgm_attribute_from_integers(context, "mode", modes, graph->n, &mode));
    rgm_annotations extra = {sizeof extra, .node_attributes = (const rgm_attribute *[]){mode},
                             .node_attribute_count = graph->nodes->modes != NULL};
    OK(rgm_graph_annotate(context, graph, &extra, &made));
    return made;
}

TEST_EACH(node_table_brings_back_what_an_edge_list_lacks, 3)
{
    static const char *const names[] = {"g.txt", "g.csv", "g.net"};
    char table[4096];
    size_t whole = 0;
    snprintf(table, sizeof table, "%s", scratch_path(_i == 1 ? "nodes.tsv" : "nodes.csv.gz"));
    for (size_t i = 0; i < GRAPHS_PER_FORMAT / 2; i++) {
        RGM_OWNED(rgm_graph) graph = draw_graph(TABLE | NODE_ATTRIBUTES | ISOLATED_NODES | MODES);
        RGM_OWNED(rgm_graph) again = NULL;
        BUFFER(file);
        rgm_output_options output = {sizeof output, RGM_OUTPUT_LOSSLESS, .name = names[_i],
                                     .nodes_output = table};
        rgm_input_options input = {sizeof input, .name = names[_i], .nodes = table};
        rgm_status status =
            rgm_graph_write_sink(context, graph, &output, buffer_append, &file, NULL);
        if (status != RGM_OK) {
            FAILS(status, RGM_ERROR_FORMAT, "would not hold");
            continue;
        }
        OK(rgm_graph_read_memory(context, file.bytes, file.size, &input, &again, NULL));
        RGM_OWNED(rgm_graph) expected = with_mode_attribute(graph);
        expect_same(expected, again, file.bytes);
        whole++;
    }
    ck_assert_uint_ge(whole, GRAPHS_PER_FORMAT / 4);
}

TEST(reals_are_written_as_printf_writes_them)
{
    for (size_t i = 0; i < 100000; i++) {
        double power = pow(i % 2 ? 2 : 10, (int)below(70) - 16);
        double value = i % 4 == 0   ? draw_real()
                       : i % 4 == 1 ? nextafter(power, below(3) * power)
                                    : round(1e6 * gsl_rng_uniform(context->rng)) / power;
        char expected[RGM_REAL_TEXT_SIZE];
        char text[RGM_REAL_TEXT_SIZE];
        for (int digits = 15; digits <= 17; digits++) {
            snprintf(expected, sizeof expected, "%.*g", digits, value);
            if (strtod(expected, NULL) == value) {
                break;
            }
        }
        if (strcmp(rgm_format_real(text, value), expected) != 0) {
            ck_abort_msg("%s is written as %s", expected, text);
        }
    }
}
