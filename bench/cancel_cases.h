/* The calls that cancel.c measures, and their inputs. */
#ifndef RGM_BENCH_CANCEL_CASES_H
#define RGM_BENCH_CANCEL_CASES_H

#include <gsl/gsl_rng.h>
#include <math.h>
#include <rgm/rgm.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 10 * 1000 * 1000,
    NAME_SIZE = 16
};

/* What the calls on one input share. */
typedef struct {
    const char *text; /* A spec, a file's name or an exponent. */
    rgm_model *model;
    rgm_graph *graph;
    double *values;
    rgm_result *column;
    uint64_t *blocks;
    void *scratch; /* Room for a call's array of outputs. */
    const char **names;
    char *bytes;
    size_t size;
} input;

/* Outputs are freed after the clock stops. */
typedef struct {
    rgm_context *context;
    const input *in;
    uint32_t number;
    const char *word;
    rgm_model *model;
    rgm_graph *graph;
    rgm_result *result;
} job;

typedef struct {
    const char *name;
    rgm_status (*run)(job *);
    uint32_t number; /* Two arguments, for the calls that take them. */
    const char *word;
} call;

typedef struct {
    const char *name;
    const char *text;
} source;

static void *must(void *pointer)
{
    if (!pointer) {
        fputs("cancel: could not make an input\n", stderr);
        exit(2);
    }
    return pointer;
}

static int drop_bytes(void *user, const char *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return 0;
}

static int drop_edges(void *user, const rgm_node *ends, size_t edges)
{
    (void)user, (void)ends, (void)edges;
    return 0;
}

static int keep_bytes(void *file, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) != size;
}

/* Defines a call, as an expression in `self`, `context`, `in` and `graph`. */
#define CALL(name, ...)                                                                            \
    static rgm_status name(job *self)                                                              \
    {                                                                                              \
        rgm_context *context = self->context;                                                      \
        const input *in = self->in;                                                                \
        __attribute__((unused)) const rgm_graph *graph = in->graph;                                \
        __attribute__((unused)) uint64_t n = rgm_graph_node_count(graph);                          \
        return __VA_ARGS__;                                                                        \
    }
#define OPTIONS(type, ...) (&(const type){.size = sizeof(type), __VA_ARGS__})

CALL(construct, rgm_model_from_vectors(context, in->text, 1, (const double *[]){in->values},
                                       (uint64_t[]){SIZE}, &self->model))
CALL(sample, rgm_model_sample_report(context, in->model, &self->graph, &self->result))
CALL(stream, rgm_model_stream(context, in->model, 2, 3, drop_edges, NULL))
CALL(write_spec, rgm_model_write_spec(context, in->model, drop_bytes, NULL))
CALL(points, rgm_model_points(context, in->model, &self->result))
CALL(theory, rgm_model_theory(context, in->model, OPTIONS(rgm_theory_options, .rows = self->number),
                              &self->result))
CALL(likelihood, rgm_model_theory(context, in->model, OPTIONS(rgm_theory_options, .graph = graph),
                                  &self->result))

static rgm_status copy_graph(job *self)
{
    const rgm_graph *graph = self->in->graph;
    return rgm_graph_new_named(self->context, rgm_graph_node_count(graph), rgm_graph_edges(graph),
                               rgm_graph_edge_count(graph), self->number ? self->in->names : NULL,
                               rgm_graph_flags(graph), &self->graph);
}

/* On a copy, because a graph keeps its adjacency. */
CALL(adjacency, copy_graph(self)
                    ?: rgm_graph_adjacency(context, self->graph, RGM_ALL, &(const uint64_t *){0},
                                           &(const rgm_node *){0}))
CALL(assortativity, copy_graph(self) ?: rgm_assortativity(context, self->graph, &(double){0}))
CALL(diameter, copy_graph(self) ?: rgm_diameter(context, self->graph, &(uint64_t){0}))
CALL(degrees, rgm_graph_degrees(context, graph, RGM_ALL, in->scratch))
CALL(components, rgm_components(context, graph, &(uint64_t){0}, &(uint64_t){0}, in->scratch))
CALL(largest, rgm_graph_largest_component(context, graph, &self->graph))
CALL(four_cycles, rgm_count_four_cycles(context, graph, &(uint64_t){0}))
CALL(clustering, rgm_local_clustering(context, graph, in->scratch))
CALL(distances, rgm_distances(context, graph, OPTIONS(rgm_stats_options, .sources = self->number),
                              &self->result))
CALL(stats, rgm_stats(context, graph, OPTIONS(rgm_stats_options, .sources = 2), &self->result))
CALL(census, rgm_motif_census(context, graph, self->number, NULL, &self->result))
CALL(orbits, rgm_node_orbits(context, graph, self->number, &self->result))
CALL(census_seconds, rgm_motif_census_seconds(context, graph, 5, NULL, &(double){0}))
CALL(rewire, rgm_graph_rewire(context, graph, SIZE / 10, self->number, &self->graph))
CALL(rewiring, rgm_model_rewiring(context, graph, self->number, &self->model))
CALL(from_degrees, rgm_graph_degrees(context, graph, RGM_ALL, in->scratch)
                       ?: rgm_graph_from_degrees(context, n, in->scratch,
                                                 rgm_graph_flags(graph) ? in->scratch : NULL,
                                                 rgm_graph_flags(graph), &self->graph))
CALL(fit, rgm_fit(context, self->word, graph, OPTIONS(rgm_fit_options, .flags = self->number),
                  &self->result, &self->model))
CALL(fit_times, rgm_fit(context, self->word, graph,
                        OPTIONS(rgm_fit_options, .times = in->values, .time_count = n),
                        &self->result, &self->model))
CALL(fit_blocks, rgm_fit(context, "block", graph,
                         OPTIONS(rgm_fit_options, .partition = in->blocks, .partition_count = n),
                         &self->result, &self->model))
CALL(fit_degrees, rgm_powerlaw_fit_degrees(context, graph, RGM_ALL, NULL, &self->result))

#define TEST OPTIONS(rgm_test_options, .null_name = self->word, .samples = 2, .trials_per_edge = .1)
CALL(test_motifs, rgm_test_motifs(context, graph, 3, TEST, &self->result))
CALL(test_statistics,
     rgm_test_statistics(context, graph, "degree-sd,components", TEST, &self->result))
CALL(small_world, rgm_test_small_world(context, graph, TEST, &self->result))
CALL(compare, rgm_compare(context, graph, NULL, &self->result))
CALL(many_samples, rgm_test_motifs(context, graph, rgm_graph_flags(graph) ? 5 : 4,
                                   OPTIONS(rgm_test_options, .null_name = self->word,
                                           .samples = self->number, .flags = RGM_TEST_DISTRIBUTION),
                                   &self->result))
CALL(sweep, rgm_sweep(context, "gnp n=5e6", "p", (double[]){1e-7, 1e-6}, 2, "components", NULL,
                      &self->result))

CALL(read_graph,
     rgm_graph_read_memory(context, in->bytes, in->size,
                           OPTIONS(rgm_input_options, .name = in->text), &self->graph, NULL))
CALL(write_graph,
     rgm_graph_write_sink(context, graph, OPTIONS(rgm_output_options, .name = in->text), drop_bytes,
                          NULL, NULL))

CALL(fit_values, rgm_powerlaw_fit(context, in->values, SIZE,
                                  OPTIONS(rgm_powerlaw_options, .flags = self->number, .samples = 1,
                                          .xmin = self->word ? 1 : 0),
                                  &self->result))
CALL(draw_values, rgm_powerlaw_sample(context, 1.5, 1, 0, self->number, SIZE, in->scratch))
CALL(read_column, rgm_column_read_memory(context, in->bytes, in->size, NULL, &self->result))
CALL(write_result, rgm_result_write(context, in->column, self->number, drop_bytes, NULL))

static const call MODEL_CALLS[] = {
    {"construct", construct},      {"sample", sample},         {"stream", stream},
    {"write-spec", write_spec},    {"points", points},         {"theory", theory},
    {"theory-rows", theory, SIZE}, {"likelihood", likelihood}, {0}};

static const source MODELS[] = {
    {"gnp", "gnp n=1e7 p=2e-7"},
    {"gnm", "gnm n=1e7 m=1e7"},
    {"gnm-dense", "gnm n=4500 m=1e7"},
    {"watts-strogatz", "watts-strogatz n=1e7 k=2 p=0.5"},
    {"watts-strogatz-dense", "watts-strogatz n=4500 k=4400 p=1"},
    {"newman-watts", "newman-watts n=1e7 k=2 p=0.5"},
    {"newman-watts-dense", "newman-watts n=4500 k=2200 p=1"},
    {"barabasi-albert", "barabasi-albert n=1e7 m=1"},
    {"barabasi-albert-dense", "barabasi-albert n=5000 m=3000"},
    {"price", "price n=1e7 c=1 a=1"},
    {"price-dense", "price n=5000 c=3000 a=0.001"},
    {"attachment", "attachment n=1e7 m=1 exponent=0.5 a=1"},
    {"attachment-dense", "attachment n=5000 m=3000 exponent=3 a=1"},
    {"configuration", "configuration degrees=powerlaw:1e7,2.5,1"},
    {"configuration-multi", "configuration degrees=powerlaw:1e7,2.5,1 loops multi"},
    {"regular", "regular n=1e7 d=3"},
    {"regular-directed", "regular n=1e7 d=1 directed"},
    {"regular-dense", "regular n=6000 d=3500"},
    {"chung-lu", "chung-lu weights=$0"},
    {"chung-lu-directed", "chung-lu weights=powerlaw:1e7,2.2,1 directed"},
    {"beta", "beta weights=powerlaw:4500,1.5,1"},
    {"block", "block sizes=powerlaw:1e7,4,1 probabilities=0.5,1e-7"},
    {"geometric", "geometric n=1e7 r=0.00025"},
    {"geometric-dense", "geometric n=5000 r=1"},
    {"geometric-wide", "geometric n=5000 r=6 dimension=256"},
    {"tree", "tree n=1e7 directed"},
    {0}};

static const call GRAPH_CALLS[] = {
    {"new", copy_graph, true},
    {"adjacency", adjacency},
    {"assortativity", assortativity},
    {"degrees", degrees},
    {"components", components},
    {"largest", largest},
    {"four-cycles", four_cycles},
    {"clustering", clustering},
    {"diameter", diameter},
    {"distances", distances},
    {"distances-many", distances, SIZE / 2},
    {"stats", stats},
    {"census-3", census, 3},
    {"census-4", census, 4},
    {"census-5", census, 5},
    {"orbits-4", orbits, 4},
    {"orbits-5", orbits, 5},
    {"census-seconds", census_seconds},
    {"rewire", rewire},
    {"rewire-mutual", rewire, RGM_KEEP_MUTUAL},
    {"rewire-triads", rewire, RGM_KEEP_TRIADS},
    {"rewire-connected", rewire, RGM_KEEP_CONNECTED},
    {"rewire-model", rewiring},
    {"rewire-from-degrees", from_degrees},
    {"fit-gnp", fit, 0, "gnp"},
    {"fit-configuration", fit, 0, "configuration"},
    {"fit-chung-lu", fit, 0, "chung-lu"},
    {"fit-beta", fit, 0, "beta"},
    {"fit-block", fit_blocks},
    {"fit-watts-strogatz", fit, 0, "watts-strogatz"},
    {"fit-watts-strogatz-ordered", fit, RGM_FIT_ORDERED, "watts-strogatz"},
    {"fit-newman-watts", fit, 0, "newman-watts"},
    {"fit-newman-watts-ordered", fit, RGM_FIT_ORDERED, "newman-watts"},
    {"fit-barabasi-albert", fit, RGM_FIT_ORDERED, "barabasi-albert"},
    {"fit-price", fit, 0, "price"},
    {"fit-price-times", fit_times, 0, "price"},
    {"fit-attachment-times", fit_times, 0, "attachment"},
    {"powerlaw-degrees", fit_degrees},
    {"test-motifs", test_motifs},
    {"test-statistics", test_statistics, 0, "gnm"},
    {"test-small-world", small_world},
    {"test-compare", compare},
    {0}};

static const source GRAPHS[] = {{"sparse", "gnm n=1e7 m=1e7"},
                                {"hubs", "barabasi-albert n=2e6 m=5"},
                                {"star", "block sizes=1,1e7 probabilities=0,1,1,0"},
                                {"ring", "watts-strogatz n=1e7 k=2 p=0"},
                                {"dense", "gnm n=5000 m=1e7"},
                                {"directed", "price n=5e6 c=2 a=1"},
                                {0}};

static const call SMALL_CALLS[] = {{"test-few-samples", many_samples, 9},
                                   {"test-many-chains", many_samples, SIZE / 20},
                                   {"test-many-samples", many_samples, SIZE / 20, "gnm"},
                                   {"test-sweep", sweep},
                                   {0}};
static const source SMALL[] = {
    {"small", "gnm n=8 m=12"}, {"small-directed", "gnm n=8 m=20 directed"}, {0}};

static const call FILE_CALLS[] = {{"read", read_graph}, {"write", write_graph}, {0}};
static const source FILES[] = {{"edges", "a.edges"},
                               {"gzip", "a.edges.gz"},
                               {"named", "named.edges"},
                               {"csv", "named.csv"},
                               {"matrix", "dense.matrix"},
                               {"mtx", "a.mtx"},
                               {"pajek", "named.net"},
                               {"gml", "named.gml"},
                               {"graphml", "named.graphml"},
                               {"metis", "a.metis"},
                               {"sif", "named.sif"},
                               {"binary", "named.binary"},
                               {0}};

static const call VALUE_CALLS[] = {
    {"powerlaw-fit", fit_values, RGM_POWERLAW_NO_RIVALS | RGM_POWERLAW_CURVE},
    {"powerlaw-fixed", fit_values, RGM_POWERLAW_NO_RIVALS, "xmin"},
    {"powerlaw-rivals", fit_values, RGM_POWERLAW_NO_BOOTSTRAP, "xmin"},
    {"powerlaw-draw", draw_values},
    {"read-column", read_column},
    {"write-text", write_result, RGM_LAYOUT_TEXT},
    {"write-json", write_result, RGM_LAYOUT_JSON},
    {0}};
static const source VALUES[] = {{"whole", "1.2"}, {"real", "2.5"}, {0}};

static void clear_input(input *in)
{
    rgm_model_free(in->model);
    rgm_graph_free(in->graph);
    rgm_result_free(in->column);
    free(in->values);
    free(in->blocks);
    free(in->scratch);
    free(in->names);
    free(in->bytes);
}

static void draw_input(rgm_context *context, input *in, double alpha)
{
    in->values = must(malloc(SIZE * sizeof *in->values));
    rgm_powerlaw_sample(context, alpha, 1, 0, alpha > 2 ? RGM_POWERLAW_CONTINUOUS : 0, SIZE,
                        in->values);
}

static void make_values(rgm_context *context, input *in)
{
    draw_input(context, in, strtod(in->text, NULL));
    in->scratch = must(malloc(SIZE * sizeof(double)));
    FILE *file = must(open_memstream(&in->bytes, &in->size));
    for (size_t i = 0; i < SIZE; i++) {
        fprintf(file, "%u\n", (unsigned)fmin(in->values[i], SIZE));
    }
    fclose(file);
    rgm_column_read_memory(context, in->bytes, in->size, NULL, &in->column);
}

static void make_model(rgm_context *context, input *in)
{
    draw_input(context, in, 2.5);
    job making = {.context = context, .in = in};
    construct(&making);
    in->model = must(making.model);
    rgm_model *short_chain;
    rgm_model_with_trials(context, in->model, SIZE / 10, &short_chain);
    rgm_model_sample(context, short_chain ? short_chain : in->model, &in->graph);
    rgm_model_free(short_chain);
}

/* Renumbers the nodes and reorders the edges, since a sampler's own order is the easiest case. */
static void make_graph(rgm_context *context, input *in)
{
    rgm_graph *tidy;
    rgm_model_from_spec(context, in->text, &in->model);
    rgm_model_sample(context, in->model, &tidy);
    uint64_t n = rgm_graph_node_count(must(tidy));
    uint64_t edges = rgm_graph_edge_count(tidy);
    const uint64_t prime = 2654435761;
    rgm_node *ends = must(malloc(2 * edges * sizeof *ends));
    for (uint64_t end = 0; end < 2 * edges; end++) {
        uint64_t node = rgm_graph_edges(tidy)[end / 2 * prime % edges * 2 + end % 2];
        ends[end] = (rgm_node)(node * prime % n);
    }
    rgm_graph_new(context, n, ends, edges, rgm_graph_flags(tidy), &in->graph);
    rgm_graph_free(tidy);
    free(ends);
    in->values = must(malloc(n * sizeof *in->values));
    in->blocks = must(malloc(n * sizeof *in->blocks));
    in->scratch = must(malloc(n * sizeof(double)));
    in->names = must(malloc(n * sizeof *in->names));
    in->bytes = must(malloc(n * NAME_SIZE));
    for (uint64_t node = 0; node < n; node++) {
        in->values[node * prime % n] = (double)node;
        in->blocks[node] = node % 1000;
        in->names[node] = in->bytes + node * NAME_SIZE;
        snprintf(in->bytes + node * NAME_SIZE, NAME_SIZE, "n%u", (unsigned)node);
    }
}

static void make_file(rgm_context *context, input *in)
{
    input made = {.text = strstr(in->text, "dense") ? "gnm n=5000 m=1e7" : "gnm n=5e6 m=1e7"};
    make_graph(context, &made);
    job copying = {.context = context, .in = &made, .number = strstr(in->text, "named") != NULL};
    copy_graph(&copying);
    in->graph = must(copying.graph);
    FILE *file = must(open_memstream(&in->bytes, &in->size));
    rgm_graph_write_sink(context, in->graph, OPTIONS(rgm_output_options, .name = in->text),
                         keep_bytes, file, NULL);
    fclose(file);
    clear_input(&made);
}

#endif
