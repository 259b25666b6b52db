/* Writing and then reading returns all that a format can hold, and what it cannot is said. */
#include "io/helpers.h"

#include <stdio.h>

static const char *const file_names[] = {"g.txt", "g.csv",    "g.tsv",     "g.adj",   "g.mtx",
                                         "g.net", "g.gml",    "g.graphml", "g.graph", "g.sif",
                                         "g.rgm", "g.txt.gz", "m.csv",     "g.gexf",  "g.dl"};

enum {
    MOST_NODES = 9,
    MOST_EDGES = 12,
    NAME_SIZE = 64,
    GRAPHS_PER_FORMAT = 1500
};

static uint32_t below(uint64_t bound)
{
    return (uint32_t)gsl_rng_uniform_int(context->rng, bound);
}

static void draw_name(char name[NAME_SIZE], bool is_tame)
{
    static const char *const pieces[] = {"a",     "B",     "7",    "\xc3\xa9", "\xf0\x9f\x99\x82",
                                         "-",     "0",     ".",    "=",        "@",
                                         "'",     ",",     ";",    "\"",       "&",
                                         "&amp;", "&#65;", "<",    "[",        "]",
                                         "\\",    "%",     "*",    "{",        "source",
                                         "NA",    "pp",    " ",    "#",        "\t",
                                         "\n",    "\r",    "\xff", "\x01"};
    const size_t wild = 7;
    name[0] = '\0';
    for (uint32_t count = below(4) + is_tame; count > 0; count--) {
        name = stpcpy(name, pieces[below(RGM_COUNT_OF(pieces) - (is_tame ? wild : 0))]);
    }
}

static rgm_graph *draw_graph(void)
{
    uint32_t n = below(MOST_NODES + 1);
    uint32_t edges = n > 0 ? below(below(MOST_EDGES) + 2) : 0;
    rgm_node ends[2 * MOST_EDGES];
    char texts[MOST_NODES][NAME_SIZE];
    const char *names[MOST_NODES];
    uint32_t style = below(3);
    for (uint32_t i = 0; i < 2 * edges; i++) {
        ends[i] = below(n);
    }
    for (uint32_t node = 0; node < n; node++) {
        draw_name(texts[node], style == 1);
        names[node] = texts[node];
    }
    rgm_graph *graph;
    OK(rgm_graph_new_named(context, n, ends, edges, style ? names : NULL, below(2), &graph));
    return graph;
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void name_of(const rgm_graph *graph, rgm_node node, bool by_name, char name[NAME_SIZE])
{
    if (by_name && graph->nodes->names.count > 0) {
        snprintf(name, NAME_SIZE, "%s", rgm_graph_node_name(graph, node));
    } else {
        snprintf(name, NAME_SIZE, "%" PRIu32, node);
    }
}

/* The edges and, if wanted, the nodes as sorted lines of names. */
static void canonical_form(const rgm_graph *graph, bool by_name, bool with_nodes, buffer *form)
{
    char lines[MOST_EDGES + MOST_NODES][2 * NAME_SIZE + 1];
    size_t count = 0;
    REQUIRE(graph->n <= MOST_NODES && graph->edges <= MOST_EDGES);
    for (; count < graph->edges; count++) {
        char ends[2][NAME_SIZE];
        name_of(graph, graph->ends[2 * count], by_name, ends[0]);
        name_of(graph, graph->ends[2 * count + 1], by_name, ends[1]);
        bool swap = !graph->directed && strcmp(ends[0], ends[1]) > 0;
        snprintf(lines[count], sizeof lines[count], "%s|%s", ends[swap], ends[!swap]);
    }
    for (rgm_node node = 0; with_nodes && node < graph->n; node++) {
        name_of(graph, node, by_name, lines[count++]);
    }
    qsort(lines, count, sizeof *lines, compare_lines);
    buffer_repeat(form, "~", 1);
    for (size_t i = 0; i < count; i++) {
        buffer_repeat(form, lines[i], 1);
        buffer_repeat(form, "~", 1);
    }
}

/* False if the format refused the graph. */
static bool survives(const rgm_graph *graph, const char *name)
{
    BUFFER(file);
    RGM_OWNED(rgm_result) report = NULL;
    rgm_output_options output = {sizeof output, .format = name[0] == 'm' ? "matrix" : NULL, name};
    rgm_status status =
        rgm_graph_write_sink(context, graph, &output, buffer_append, &file, &report);
    if (status != RGM_OK) {
        FAILS(status, RGM_ERROR_FORMAT, "cannot hold");
        return false;
    }
    RGM_OWNED(rgm_graph) again = NULL;
    rgm_input_options input = {sizeof input, .name = name};
    if (rgm_graph_read_memory(context, file.bytes, file.size, &input, &again, NULL) != RGM_OK) {
        ck_abort_msg("%s in\n%s", rgm_context_error(context), file.bytes);
    }
    BUFFER(before);
    BUFFER(after);
    bool with_nodes = !has_note(report, "isolated");
    canonical_form(graph, !has_note(report, "names are lost"), with_nodes, &before);
    canonical_form(again, true, with_nodes, &after);
    if (strcmp(before.bytes, after.bytes) != 0 ||
        (again->directed != graph->directed && !has_note(report, "that the graph is directed"))) {
        ck_abort_msg("%s became %s through\n%s", before.bytes, after.bytes, file.bytes);
    }
    return true;
}

TEST_EACH(random_graphs_survive, RGM_COUNT_OF(file_names))
{
    size_t written = 0;
    for (size_t i = 0; i < GRAPHS_PER_FORMAT; i++) {
        RGM_OWNED(rgm_graph) graph = draw_graph();
        written += survives(graph, file_names[_i]);
    }
    bool may_refuse = strstr("g.adj g.graph g.sif m.csv g.dl", file_names[_i]);
    ck_assert_uint_ge(written, may_refuse ? GRAPHS_PER_FORMAT / 5 : GRAPHS_PER_FORMAT);
}

static rgm_result *write_as(const rgm_graph *graph, const char *format, uint64_t flags,
                            buffer *file)
{
    rgm_result *report;
    rgm_output_options options = {sizeof options, .format = format, .flags = flags};
    OK(rgm_graph_write_sink(context, graph, &options, buffer_append, file, &report));
    return report;
}

TEST_EACH(ordinary_names_are_kept, 8)
{
    static const char *const formats[] = {"edges", "csv", "tsv",     "matrix",
                                          "pajek", "gml", "graphml", "sif"};
    static const char *const names[] = {"Zo\xc3\xab \"Z\" O'Neil, Jr.", "=1+2 & <b>"};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_new_named(context, 2, (rgm_node[]){0, 1}, 1, names, RGM_DIRECTED, &graph));
    BUFFER(file);
    RGM_OWNED(rgm_result) report = write_as(graph, formats[_i], 0, &file);
    bool is_for_spreadsheets = strstr("csv tsv matrix", formats[_i]);
    REQUIRE(has_note(report, "apostrophe") == is_for_spreadsheets);
    ck_assert_ptr_null(rgm_result_note(report, is_for_spreadsheets));
    expect_graph(&(read_case){file.bytes, "2: Zo\xc3\xab \"Z\" O'Neil, Jr.>=1+2 & <b>"});
}

TEST(formula_in_csv_stays_text)
{
    static const char *const names[] = {"=SUM(A1)", "-5", "@x", "'+y"};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_new_named(context, 4, (rgm_node[]){0, 1, 2, 3}, 2, names, 0, &graph));
    BUFFER(file);
    rgm_result_free(write_as(graph, "csv", RGM_OUTPUT_NO_HEADER, &file));
    ck_assert_str_eq(file.bytes, "\"'=SUM(A1)\",-5\n\"'@x\",\"''+y\"\n");
}

TEST(isolated_nodes_are_kept_or_counted)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(5, 0, 1, 3);
    BUFFER(with_header);
    BUFFER(bare);
    rgm_result_free(write_as(graph, "edges", 0, &with_header));
    expect_graph(&(read_case){with_header.bytes, "5: 1-3"});
    RGM_OWNED(rgm_result) report = write_as(graph, "edges", RGM_OUTPUT_NO_HEADER, &bare);
    ck_assert_str_eq(bare.bytes, "1 3\n");
    ck_assert(has_note(report, "loses 3 isolated nodes"));
}

TEST(metis_with_no_edges_gets_a_note)
{
    RGM_OWNED(rgm_graph) graph = make_graph(2, 0, NULL, 0);
    BUFFER(file);
    RGM_OWNED(rgm_result) report = write_as(graph, "metis", 0, &file);
    ck_assert_str_eq(file.bytes, "2 0\n\n\n");
    ck_assert(has_note(report, "no edges"));
}

TEST(numbers_of_every_length_are_written)
{
    rgm_node ends[64];
    char expected[64 * 11 + 1];
    char *at = expected;
    uint64_t power = 1;
    for (size_t i = 0; i < 64; i++) {
        ends[i] = i < 20 ? (rgm_node)(power - (i % 2 == 0)) : (UINT32_MAX - 1) >> (i % 32);
        power *= i % 2 == 1 && i < 19 ? 10 : 1;
        at += sprintf(at, "%" PRIu32 "%c", ends[i], i % 2 ? '\n' : ' ');
    }
    RGM_OWNED(rgm_graph) graph = make_graph(UINT32_MAX, 0, ends, 32);
    BUFFER(file);
    rgm_result_free(write_as(graph, "edges", RGM_OUTPUT_NO_HEADER, &file));
    ck_assert_str_eq(file.bytes, expected);
}

TEST_EACH(two_spellings_of_a_number_stay_two_nodes, 5)
{
    const char *name = (const char *[]){"g.txt", "g.csv", "g.sif", "g.adj", "g.graphml"}[_i];
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_new_named(context, 3, (const rgm_node[]){0, 1, 1, 2}, 2,
                           (const char *[]){"1", "2", "1.0"}, 0, &graph));
    BUFFER(file);
    rgm_output_options output = {sizeof output, .name = name};
    OK(rgm_graph_write_sink(context, graph, &output, buffer_append, &file, NULL));
    RGM_OWNED(rgm_graph) again = NULL;
    rgm_input_options input = {sizeof input, .name = name};
    OK(rgm_graph_read_memory(context, file.bytes, file.size, &input, &again, NULL));
    ck_assert_uint_eq(again->n, 3);
}

TEST(lossy_writes_are_refused)
{
    RGM_OWNED(rgm_graph) mutual = GRAPH(2, RGM_DIRECTED, 0, 1, 1, 0);
    RGM_OWNED(rgm_graph) repeated = GRAPH(2, 0, 0, 1, 1, 0);
    RGM_OWNED(rgm_graph) loop = GRAPH(1, 0, 0, 0);
    RGM_OWNED(rgm_graph) loops = GRAPH(1, 0, 0, 0, 0, 0);
    RGM_OWNED(rgm_graph) huge = GRAPH(UINT32_MAX, 0, 0, 1);
    const struct {
        const rgm_graph *graph;
        const char *format;
        const char *words;
    } cases[] = {{mutual, "metis", "directed"},    {repeated, "metis", "repeated"},
                 {loop, "metis", "loops"},         {mutual, "matrix", "direction"},
                 {repeated, "matrix", "repeated"}, {huge, "matrix", "more than"},
                 {repeated, "sif", "repeated"},    {loops, "matrix", "repeated"}};
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        BUFFER(file);
        rgm_output_options options = {sizeof options, .format = cases[i].format,
                                      .flags = RGM_OUTPUT_NO_HEADER};
        FAILS(rgm_graph_write_sink(context, cases[i].graph, &options, buffer_append, &file, NULL),
              RGM_ERROR_FORMAT, cases[i].words);
        ck_assert_uint_eq(file.size, 0);
    }
}

static void stream_part(const char *spec, const char *name, uint64_t part, uint64_t parts,
                        buffer *file)
{
    RGM_OWNED(rgm_context) seeded = rgm_context_new(1);
    RGM_OWNED(rgm_model) model = model_of(spec);
    rgm_output_options options = {sizeof options, .name = name, .spec = spec,
                                  .seed = 1,      .part = part, .parts = parts};
    rgm_edge_writer *writer;
    OK(rgm_edge_writer_new(seeded, rgm_model_node_count(model), rgm_model_flags(model), &options,
                           buffer_append, file, &writer));
    OK(rgm_model_stream(seeded, model, part, parts, rgm_edge_writer_add, writer));
    OK(rgm_edge_writer_finish(seeded, writer, NULL));
    rgm_edge_writer_free(writer);
}

TEST_EACH(joined_shards_are_the_whole_graph, 4)
{
    static const char *const names[] = {"g.txt", "g.txt.gz", "g.rgm", "g.rgm.gz"};
    const char *spec = "gnm n=300000 m=120000 directed";
    BUFFER(file);
    for (uint64_t part = 0; part < 3; part++) {
        stream_part(spec, names[_i], part, 3, &file);
    }
    RGM_OWNED(rgm_graph) whole = sample_of(spec);
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    OK(rgm_graph_read_memory(context, file.bytes, file.size, NULL, &graph, &report));
    REQUIRE(graph->n == whole->n && graph->edges == whole->edges && graph->directed);
    REQUIRE(memcmp(graph->ends, whole->ends, whole->edges * RGM_EDGE_BYTES) == 0);
    ck_assert_ptr_null(rgm_result_note(report, 0));
}

TEST_EACH(every_format_takes_a_stream, RGM_COUNT_OF(file_names))
{
    BUFFER(file);
    stream_part("gnm n=20 m=150", file_names[_i], 0, 1, &file);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, file.bytes, file.size, NULL, &graph, NULL));
    REQUIRE(graph->n == 20 && graph->edges == 150 && !graph->directed);
}

TEST(zeros_after_gzip_data_are_ignored)
{
    static const char zeros[300000];
    BUFFER(file);
    stream_part("gnm n=9 m=7", "g.txt.gz", 0, 1, &file);
    buffer_append(&file, zeros, sizeof zeros);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, file.bytes, file.size, NULL, &graph, NULL));
    REQUIRE(graph->n == 9 && graph->edges == 7);
    rgm_graph *none;
    buffer_repeat(&file, "\x1f\x8b no member", 1);
    FAILS(rgm_graph_read_memory(context, file.bytes, file.size, NULL, &none, NULL),
          RGM_ERROR_FORMAT, "damaged");
}

TEST_EACH(any_cut_or_flipped_byte_is_refused, 2)
{
    const size_t gzip_header = 10; /* Its time and flags are not checked. */
    BUFFER(file);
    stream_part("gnm n=9 m=7", _i ? "g.txt.gz" : "g.rgm", 0, 1, &file);
    for (size_t size = _i ? gzip_header : 4; size < file.size; size++) {
        rgm_graph *graph;
        FAILS(rgm_graph_read_memory(context, file.bytes, size, NULL, &graph, NULL),
              RGM_ERROR_FORMAT, "truncated");
        file.bytes[size] ^= 1;
        FAILS(rgm_graph_read_memory(context, file.bytes, file.size, NULL, &graph, NULL),
              RGM_ERROR_FORMAT, "the input");
        file.bytes[size] ^= 1;
    }
}

TEST_EACH(long_rows_and_long_names_survive, 3)
{
    enum {
        LEAVES = 1000
    };
    static const char *const formats[] = {"metis", "csv", "graphml"};
    static char texts[LEAVES + 1][128];
    const char *names[LEAVES + 1];
    rgm_node ends[2 * LEAVES] = {0};
    for (rgm_node node = 0; node <= LEAVES; node++) {
        snprintf(texts[node], sizeof texts[node], "&\"%0*u", (int)(node % 100), node);
        names[node] = texts[node];
    }
    for (rgm_node leaf = 1; leaf <= LEAVES; leaf++) {
        ends[2 * leaf - 1] = leaf;
    }
    RGM_OWNED(rgm_graph) star = NULL;
    RGM_OWNED(rgm_graph) again = NULL;
    BUFFER(file);
    OK(rgm_graph_new_named(context, LEAVES + 1, ends, LEAVES, names, 0, &star));
    rgm_result_free(write_as(star, formats[_i], 0, &file));
    rgm_input_options options = {sizeof options, .format = formats[_i]};
    OK(rgm_graph_read_memory(context, file.bytes, file.size, &options, &again, NULL));
    REQUIRE(again->edges == LEAVES && memcmp(again->ends, ends, sizeof ends) == 0);
    for (rgm_node node = 0; _i > 0 && node <= LEAVES; node++) {
        ck_assert_str_eq(rgm_graph_node_name(again, node), names[node]);
    }
}
