#include "scenarios.h"

#include <string.h>

/* Takes the result of a call that has just returned `status`. */
static rgm_status absorb(performance *self, rgm_status status, rgm_result **output)
{
    REQUIRE((status == RGM_OK) == (*output != NULL));
    RGM_OWNED(rgm_result) result = RGM_TAKE(*output);
    RGM_TRY(status);
    return rgm_result_write(self->context, result, RGM_LAYOUT_JSON, digest_bytes, &self->digest);
}

static rgm_status absorb_graph(performance *self, rgm_status status, rgm_graph **output)
{
    REQUIRE((status == RGM_OK) == (*output != NULL));
    RGM_OWNED(rgm_graph) graph = RGM_TAKE(*output);
    RGM_TRY(status);
    digest_graph(&self->digest, graph);
    return RGM_OK;
}

/* The scenario's graph as a user would pass it in, with names if it is small. */
static rgm_status given_graph(performance *self, rgm_graph **graph)
{
    static const char *const names[] = {"a", "b c", "=d", "e\"", "f,", "<g>", "h", "i", "j", "k"};
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) sampled = NULL;
    RGM_TRY(rgm_model_from_spec(self->context, self->scenario->spec, &model));
    RGM_TRY(rgm_model_sample(self->context, model, &sampled));
    RGM_OWNED(rgm_graph) named = NULL;
    RGM_TRY(rgm_graph_new_named(self->context, sampled->n, sampled->ends, sampled->edges,
                                sampled->n <= RGM_COUNT_OF(names) ? names : NULL,
                                rgm_graph_flags(sampled), &named));
    rgm_annotations modes = {sizeof modes, .modes = rgm_graph_modes(sampled)};
    return rgm_graph_annotate(self->context, named, &modes, graph);
}

static rgm_status sample(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_graph *graph;
    rgm_result *result;
    RGM_TRY(rgm_model_from_spec(on, self->scenario->spec, &model));
    RGM_TRY(rgm_model_write_spec(on, model, digest_bytes, &self->digest));
    RGM_TRY(absorb_graph(self, rgm_model_sample(on, model, &graph), &graph));
    RGM_TRY(rgm_model_stream(on, model, 1, 2, digest_edges, &self->digest));
    if (strcmp(model->type->name, "geometric") == 0) {
        RGM_TRY(absorb(self, rgm_model_points(on, model, &result), &result));
    }
    return absorb(self, rgm_model_theory(on, model, NULL, &result), &result);
}

static rgm_status measure(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_graph *component;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    rgm_stats_options options = {sizeof options, .sources = self->scenario->number};
    RGM_TRY(absorb(self, rgm_stats(on, graph, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_degree_table(on, graph, &result), &result));
    RGM_TRY(absorb(self, rgm_distances(on, graph, &options, &result), &result));
    uint64_t diameter;
    RGM_TRY(rgm_diameter(on, graph, &diameter));
    digest_bytes(&self->digest, (const char *)&diameter, sizeof diameter);
    RGM_TRY(absorb(self, rgm_registry(on, &result), &result));
    return absorb_graph(self, rgm_graph_largest_component(on, graph, &component), &component);
}

static rgm_status annotate(performance *self)
{
    static const rgm_node ends[] = {0, 1, 1, 0, 2, 1};
    static const char *const texts[] = {"a long first level", "a long first label", "b"};
    static const int64_t codes[] = {1, 0, 1};
    rgm_context *on = self->context;
    RGM_OWNED(rgm_attribute) text = NULL;
    RGM_OWNED(rgm_attribute) coded = NULL;
    RGM_OWNED(rgm_attribute) flag = NULL;
    RGM_TRY(rgm_attribute_from_text(on, "text", texts, 3, &text));
    RGM_TRY(rgm_attribute_from_codes(on, "coded", codes, 3, texts, 3, &coded));
    RGM_TRY(rgm_attribute_from_booleans(on, "flag", codes, 3, &flag));
    const rgm_attribute *const all[] = {text, coded, flag};
    rgm_annotations extra = {sizeof extra, 0, texts, all, 3, all, 3, "flag", .modes_by = "coded"};
    RGM_OWNED(rgm_graph) bare = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_graph *made;
    RGM_TRY(rgm_graph_new(on, 3, ends, 3, 0, &bare));
    RGM_TRY(rgm_graph_annotate(on, bare, &extra, &graph));
    RGM_TRY(absorb_graph(self, rgm_graph_simplify(on, graph, &made), &made));
    RGM_TRY(absorb_graph(self, rgm_graph_subgraph(on, graph, ends + 4, 2, &made), &made));
    RGM_TRY(
        absorb_graph(self, rgm_graph_edge_subgraph(on, graph, (uint64_t[]){2}, 1, &made), &made));
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) nodes = NULL;
    RGM_TRY(rgm_model_from_spec(on, "geometric n=9 r=0.3", &model));
    RGM_TRY(rgm_model_sample_nodes(on, model, &nodes));
    return absorb_graph(self, rgm_graph_annotate(on, nodes, NULL, &made), &made);
}

/* A data frame on its way to the reader. */
static rgm_status frame(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_attribute) texts = NULL;
    RGM_OWNED(rgm_attribute) reals = NULL;
    RGM_TRY(rgm_attribute_from_text(on, "a", (const char *[]){"x\"", NULL}, 2, &texts));
    RGM_TRY(rgm_attribute_from_reals(on, "b", (const double[]){-1, 0.5}, 2, &reals));
    return rgm_frame_write(on, 2, (const rgm_attribute *[]){texts, reals},
                           (const char *[]){"", "b"}, digest_bytes, &self->digest);
}

static rgm_status census(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    double seconds;
    uint32_t size = self->scenario->number;
    rgm_census_options options = {sizeof options, size == 4 ? RGM_CENSUS_NON_INDUCED : 0};
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_motif_census_seconds(self->context, graph, size, &options, &seconds));
    return absorb(self, rgm_motif_census(self->context, graph, size, &options, &result), &result);
}

static rgm_status orbits(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_context *on = self->context;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(absorb(self, rgm_node_orbits(on, graph, 5, &result), &result));
    RGM_TRY(absorb(self, rgm_edge_orbits(on, graph, 4, &result), &result));
    RGM_TRY(absorb(self, rgm_triad_roles(on, graph, &result), &result));
    return absorb(self,
                  rgm_graphlet_distances(on, 2, (const rgm_graph *[]){graph, graph}, NULL, &result),
                  &result);
}

static int ignore_instance(void *user, const rgm_node *nodes, uint32_t size, const char *label)
{
    (void)user, (void)nodes, (void)size, (void)label;
    return 0;
}

/* A sampled test with both kinds of colour, and each form of listing. */
static rgm_status colored_motifs(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) bare = NULL;
    RGM_OWNED(rgm_attribute) colors = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_graph_new(on, 6, (const rgm_node[]){0, 1, 0, 2, 1, 2, 2, 3, 4, 3, 5, 4}, 6,
                          RGM_DIRECTED, &bare));
    RGM_TRY(
        rgm_attribute_from_integers(on, "a", (const int64_t[]){1, 1, -1, 1, -1, 1}, 6, &colors));
    const rgm_attribute *both[] = {colors};
    rgm_annotations changes = {sizeof changes, .node_attributes = both, .node_attribute_count = 1,
                               .edge_attributes = both, .edge_attribute_count = 1};
    RGM_TRY(rgm_graph_annotate(on, bare, &changes, &graph));
    rgm_result *result;
    rgm_test_options testing = {sizeof testing, .samples = 3, .node_colors = "a",
                                .edge_colors = "a", .fraction = 0.9};
    RGM_TRY(absorb(self, rgm_test_motifs(on, graph, 4, &testing, &result), &result));
    rgm_census_options options = {sizeof options, RGM_CENSUS_NON_INDUCED, .edge_colors = "a"};
    RGM_TRY(absorb(self, rgm_motif_census(on, graph, 3, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_motif_instances(on, graph, 0, "I1", &options, 0, &result), &result));
    RGM_TRY(absorb(self,
                   rgm_motif_visit(on, graph, 0, "38", NULL, 0, ignore_instance, NULL, &result),
                   &result));
    return absorb(self,
                  rgm_motif_write_instances(on, graph, 4, "chain", NULL, 0, digest_bytes,
                                            &self->digest, &result),
                  &result);
}

static rgm_status rewire(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) sampled = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_model) shorter = NULL;
    rgm_graph *made;
    rgm_result *result;
    uint64_t degrees[2][160];
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(
        absorb_graph(self, rgm_graph_rewire(on, graph, 0, self->scenario->number, &made), &made));
    RGM_TRY(rgm_model_rewiring(on, graph, self->scenario->number, &model));
    RGM_TRY(rgm_model_with_trials(on, model, 100, &shorter));
    RGM_TRY(absorb(self, rgm_model_sample_report(on, shorter, &sampled, &result), &result));
    RGM_TRY(rgm_graph_degrees(on, graph, RGM_OUT, degrees[0]));
    RGM_TRY(rgm_graph_degrees(on, graph, RGM_IN, degrees[1]));
    return absorb_graph(self,
                        rgm_graph_from_degrees(on, graph->n, degrees[0],
                                               graph->directed ? degrees[1] : NULL,
                                               rgm_graph_flags(graph), &made),
                        &made);
}

enum {
    WITH_TIMES = 1 << 8,
    WITH_PARTITION = 1 << 9,
    WITH_CERTAINTY = 1 << 10
};

static rgm_status fit(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_model) fitted = NULL;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    double times[64];
    uint64_t partition[64];
    for (uint64_t node = 0; node < 64; node++) {
        times[node] = (double)(partition[node] = node >> 3);
    }
    uint32_t number = self->scenario->number;
    rgm_fit_options options = {sizeof options, number & RGM_FIT_ORDERED, .samples = 8};
    if (number & WITH_TIMES) {
        options.times = times, options.time_count = graph->n;
    }
    if (number & WITH_CERTAINTY) {
        options.flags |= RGM_FIT_CERTAINTY;
    }
    if (number & WITH_PARTITION) {
        options.partition = partition, options.partition_count = graph->n;
    }
    rgm_status status =
        rgm_fit(self->context, self->scenario->word, graph, &options, &result, &fitted);
    REQUIRE((status == RGM_OK) == (fitted != NULL));
    return absorb(self, status, &result);
}

enum {
    WITH_MISSING = 1 << 8,
    WITH_DEGREES = 1 << 9
};

/* The word is the formula. */
static rgm_status fit_ergm(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) missing = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_result *result;
    rgm_graph *made;
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_graph_edge_subgraph(on, graph, (uint64_t[]){0, 3}, 2, &missing));
    uint32_t number = self->scenario->number;
    rgm_fit_options options = {sizeof options,
                               number % WITH_MISSING,
                               .samples = 8,
                               .pooled = (const rgm_graph *[]){graph},
                               .pooled_count = (number & WITH_MISSING) != 0,
                               .formula = self->scenario->word,
                               .constraints = number & WITH_DEGREES ? "degrees" : NULL,
                               .missing = number & WITH_MISSING ? missing : NULL};
    RGM_TRY(absorb(self, rgm_fit(on, "ergm", graph, &options, &result, NULL), &result));
    rgm_ergm_options sampling = {sizeof sampling, 0, options.constraints, 4, 2};
    RGM_TRY(rgm_model_ergm(on, "triangle", (double[]){0.125}, 1, graph, &sampling, &model));
    return absorb_graph(self, rgm_model_sample(on, model, &made), &made);
}

static rgm_status power_law(performance *self)
{
    double values[60];
    rgm_result *result;
    rgm_powerlaw_options options = {sizeof options, self->scenario->number | RGM_POWERLAW_CURVE,
                                    .samples = 3};
    if (self->scenario->spec) {
        RGM_OWNED(rgm_graph) graph = NULL;
        RGM_TRY(given_graph(self, &graph));
        return absorb(self,
                      rgm_powerlaw_fit_degrees(self->context, graph, RGM_ALL, &options, &result),
                      &result);
    }
    RGM_TRY(rgm_powerlaw_sample(self->context, 2.2, 1, 0, self->scenario->number, 60, values));
    return absorb(self, rgm_powerlaw_fit(self->context, values, 60, &options, &result), &result);
}

static int first_end(void *user, rgm_context *on, const rgm_graph *graph, double *values)
{
    (void)user, (void)on;
    values[0] = graph->ends[1];
    return 0;
}

static rgm_status test(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = self->scenario->word,
                                .samples = self->scenario->number};
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(absorb(self, rgm_test_motifs(on, graph, 3, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_test_statistics(on, graph, NULL, &options, &result), &result));
    RGM_TRY(absorb(self, rgm_test_small_world(on, graph, &options, &result), &result));
    return absorb(self,
                  rgm_test_callback(on, graph, 1, (const char *[]){"end"}, first_end, NULL,
                                    &options, &result),
                  &result);
}

static void change_by_degree(void *user, const rgm_view *view, rgm_node tail, rgm_node head,
                             double *change)
{
    (void)user;
    change[0] =
        (double)(rgm_view_degree(view, RGM_OUT, tail) + rgm_view_degree(view, RGM_IN, head));
}

static rgm_status use_terms(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_result *result;
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_model_from_spec(on, self->scenario->spec, &model));
    rgm_term_definition own = {sizeof own, .change = change_by_degree};
    rgm_status status = rgm_define_term(on, "own", &own);
    status = status ? status : rgm_define_graph(on, "other", graph);
    if (status == RGM_OK) {
        status = absorb(self, rgm_stats_formula(on, graph, self->scenario->word, &result), &result);
    }
    rgm_undefine(on, "own");
    rgm_undefine(on, "other");
    RGM_TRY(status);
    rgm_goodness_options options = {sizeof options, .samples = 3, .missing = graph};
    return absorb(self, rgm_goodness(on, graph, model, &options, &result), &result);
}

/* The scenario's graph, with small whole weights. */
static rgm_status weighted_graph(performance *self, rgm_graph **graph)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) bare = NULL;
    RGM_OWNED(rgm_attribute) weights = NULL;
    RGM_TRY(given_graph(self, &bare));
    double values[64];
    for (size_t edge = 0; edge < RGM_COUNT_OF(values); edge++) {
        values[edge] = (double)(1 + edge % 4);
    }
    RGM_TRY(rgm_attribute_from_reals(on, "w", values, bare->edges, &weights));
    rgm_annotations extra = {sizeof extra, .edge_attributes = (const rgm_attribute *[]){weights},
                             .edge_attribute_count = 1, .weight = "w"};
    return rgm_graph_annotate(on, bare, &extra, graph);
}

static rgm_status test_weights(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = self->scenario->word, .samples = 3};
    RGM_TRY(weighted_graph(self, &graph));
    RGM_TRY(absorb(self, rgm_node_table(on, graph, &result), &result));
    const char *formula = rgm_graph_modes(graph) ? "nodf, weighted-nodf, c-score"
                          : graph->directed      ? "degeneracy"
                                                 : "weighted-rich-club, onnela-clustering";
    return absorb(self, rgm_test_statistics(on, graph, formula, &options, &result), &result);
}

static rgm_status sample_null(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) sample = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_result *result;
    rgm_test_options options = {sizeof options, .null_name = self->scenario->word};
    RGM_TRY(weighted_graph(self, &graph));
    RGM_TRY(rgm_model_of_null(on, graph, &options, &model));
    return absorb(self, rgm_model_sample_report(on, model, &sample, &result), &result);
}

static rgm_status project(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) backbone = NULL;
    rgm_result *result;
    rgm_project_options options = {sizeof options, .samples = self->scenario->number, .level = 0.9};
    RGM_TRY(weighted_graph(self, &graph));
    return absorb(self, rgm_project(self->context, graph, &options, &result, &backbone), &result);
}

static rgm_status compute_in_halves(void *user, rgm_context *on, rgm_batch *batch)
{
    (void)user;
    uint64_t count = rgm_batch_sample_count(batch);
    const void *records;
    RGM_TRY(rgm_batch_compute(on, batch, count / 2, count - count / 2, &records));
    RGM_TRY(rgm_batch_compute(on, batch, 0, count / 2, &records));
    return rgm_batch_merge(on, batch, 0, count / 2, records);
}

static rgm_status compare(performance *self)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    rgm_result *result;
    rgm_compare_options options = {sizeof options, .models = self->scenario->word, .samples = 19};
    RGM_TRY(given_graph(self, &graph));
    OK(rgm_context_set_engine(self->context, compute_in_halves, NULL));
    rgm_status status = rgm_compare(self->context, graph, &options, &result);
    OK(rgm_context_set_engine(self->context, NULL, NULL));
    return absorb(self, status, &result);
}

static rgm_status sweep(performance *self)
{
    rgm_result *result;
    rgm_sweep_options options = {sizeof options, .samples = 2};
    return absorb(self,
                  rgm_sweep(self->context, self->scenario->spec, "p", (double[]){0.125, 0.5}, 2,
                            "triangles,transitivity", &options, &result),
                  &result);
}

static rgm_status round_trip(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) again = NULL;
    rgm_result *report;
    rgm_output_options output = {sizeof output, .format = self->scenario->word,
                                 .flags = self->scenario->number};
    rgm_input_options input = {sizeof input, .format = self->scenario->word, .name = "the file"};
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_graph_write_sink(on, graph, &output, digest_bytes, &self->digest, NULL));
    RGM_TRY(absorb(self, rgm_graph_write(on, graph, self->path, &output, &report), &report));
    RGM_TRY(absorb(self, rgm_graph_read(on, self->path, &input, &again, &report), &report));
    digest_graph(&self->digest, again);
    return RGM_OK;
}

static rgm_status write_sample(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_graph *graph;
    rgm_output_options output = {sizeof output, self->scenario->number, self->scenario->word};
    rgm_input_options input = {sizeof input, .name = "the file"};
    RGM_TRY(rgm_model_from_spec(on, self->scenario->spec, &model));
    RGM_OWNED(rgm_result) losses = NULL;
    RGM_TRY(rgm_model_write(on, model, self->path, &output, &losses));
    RGM_TRY(rgm_result_add_note(on, losses, "A note of the caller's."));
    RGM_TRY(rgm_result_write(on, losses, RGM_LAYOUT_JSON, digest_bytes, &self->digest));
    RGM_TRY(absorb_graph(self, rgm_graph_read(on, self->path, &input, &graph, NULL), &graph));
    output.nodes_output = self->path;
    return rgm_model_write_sink(on, model, &output, digest_bytes, &self->digest, NULL);
}

RGM_DEFINE_OWNED(rgm_file)
RGM_DEFINE_OWNED(rgm_edge_writer)

static rgm_status stream_to_sink(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_edge_writer) writer = NULL;
    rgm_output_options output = {sizeof output, .format = self->scenario->word};
    rgm_result *report;
    RGM_TRY(rgm_edge_writer_new(on, 4, 0, &output, digest_bytes, &self->digest, &writer));
    rgm_edge_writer_add(writer, (rgm_node[]){0, 1, 1, 2}, 2);
    return absorb(self, rgm_edge_writer_finish(on, writer, &report), &report);
}

static rgm_status read_tables(performance *self)
{
    static const char nodes[] = "id,k\nb,x\nA,y\nc,NA\nd,y\n";
    static const char *const tables[] = {"p,q,w,k\na,b,0,x\nA,c,1,y\nb,c,2,007\n",
                                         ",a,b\na,0,0.3\nb,0.30000001,0\n", "a b {'weight': 2}\n"};
    rgm_input_options options = {sizeof options, RGM_INPUT_FOLD_CASE, .nodes_bytes = nodes,
                                 .nodes_size = strlen(nodes)};
    for (size_t i = 0; i < RGM_COUNT_OF(tables); i++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        rgm_result *report;
        RGM_TRY(absorb(self,
                       rgm_graph_read_memory(self->context, tables[i], strlen(tables[i]), &options,
                                             &graph, &report),
                       &report));
        digest_graph(&self->digest, graph);
    }
    return RGM_OK;
}

static rgm_status read_text(performance *self)
{
    static const char edges[] = "from,to,weight\nb,a,0.5\na,c,2.5\nc,b,1.5\n";
    static const char values[] = "node,value\nc,1.5\nb,3\na,6.25\n";
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_file) file = NULL;
    rgm_result *result;
    rgm_input_options heavy = {sizeof heavy, .min_weight = 1.25};
    rgm_input_options named = {sizeof named, .name = "the file"};
    RGM_TRY(rgm_graph_read_memory(on, edges, strlen(edges), &heavy, &graph, NULL));
    digest_graph(&self->digest, graph);
    RGM_TRY(read_tables(self));
    RGM_TRY(
        absorb(self, rgm_column_read_memory(on, values, strlen(values), NULL, &result), &result));
    RGM_TRY(rgm_file_open(on, self->path, &file));
    rgm_file_write(file, values, strlen(values));
    RGM_TRY(rgm_file_commit(on, file));
    RGM_OWNED(rgm_graph) people = NULL;
    RGM_TRY(rgm_graph_read_nodes(on, self->path, &named, &people, NULL));
    digest_graph(&self->digest, people);
    RGM_TRY(absorb(self, rgm_column_read(on, self->path, &named, &result), &result));
    return absorb(self, rgm_column_read_for_nodes(on, self->path, graph, &named, &result), &result);
}

#define SMALL "gnm n=10 m=22"
#define SMALL_DIRECTED "gnm n=10 m=30 directed"

const scenario scenarios[] = {
    {sample, "gnp n=30 p=0.25"},
    {sample, "gnm n=3000 m=250000 directed"},
    {sample, "watts-strogatz n=300 k=4 p=0.25"},
    {sample, "watts-strogatz n=20 k=8 p=0.5"},
    {sample, "barabasi-albert n=50 m=2"},
    {sample, "price n=2000 c=3 a=1.5 multi"},
    {sample, "configuration degrees=powerlaw:40,2.5,1 loops multi"},
    {sample, "configuration degrees=5,5,4,3,3,2,2,2"},
    {sample, "configuration degrees=3,3,2,1,1 in-degrees=1,2,2,2,3 directed"},
    {sample, "regular n=30 d=3"},
    {sample, "regular n=20 d=8"},
    {sample, "chung-lu weights=powerlaw:50,2.1,2"},
    {sample, "beta weights=2,1,0.5,0.5 in-weights=1,1,2,0.25 directed"},
    {sample, "degree-block blocks=0,1,0,1 weights=1,2,3,4 edges=50,2,2,3"},
    {sample, "communities n=600 mean-degree=30 exponent=2 size-exponent=1 mixing=0.3"},
    {sample, "block sizes=600,400 probabilities=0.5,0.25,0.25,0.5"},
    {sample, "newman-watts n=40 k=4 p=0.25"},
    {sample, "attachment n=40 m=2 exponent=0.5"},
    {sample, "geometric n=60 r=0.25"},
    {sample, "two-mode n1=2 n2=3 m=3 order=4,1,0,2,3"},
    {sample, "two-mode degrees=2,2,1 second-degrees=2,1,1,1"},
    {sample, "hyperbolic n=60 exponent=2.5 mean-degree=4"},
    {sample, "hyperbolic n=60 exponent=2.5 radius=6 temperature=1e-7"},
    {sample, "holme-kim n=40 m=3 p=0.5"},
    {sample, "rmat scale=9 m=3000"},
    {sample, "tree n=20"},
    {measure, SMALL_DIRECTED},
    {measure, "price n=3000 c=2 a=1 multi"},
    {measure, "gnm n=20000 m=100000", NULL, 64},
    {frame, "a frame"},
    {census, SMALL, NULL, 3},
    {census, "barabasi-albert n=5000 m=4", NULL, 4},
    {census, SMALL, NULL, 6},
    {census, SMALL, NULL, 5},
    {census, "gnm n=14 m=22 directed", NULL, 7},
    {census, "two-mode n1=6 n2=8 m=20", NULL, 4},
    {orbits, SMALL_DIRECTED},
    {colored_motifs},
    {census, "gnm n=5000 m=40000 directed", NULL, 3},
    {census, SMALL_DIRECTED, NULL, 4},
    {rewire, SMALL, NULL, RGM_KEEP_CONNECTED},
    {rewire, "barabasi-albert n=150 m=2", NULL, RGM_KEEP_CONNECTED},
    {rewire, SMALL_DIRECTED, NULL, RGM_KEEP_MUTUAL},
    {rewire, "gnm n=8 m=12 directed", NULL, RGM_KEEP_TRIADS},
    {fit, SMALL, "gnp"},
    {fit, SMALL, "gnm"},
    {fit, SMALL_DIRECTED, "configuration"},
    {fit, "watts-strogatz n=40 k=4 p=0.25", "watts-strogatz", RGM_FIT_ORDERED},
    {fit, "watts-strogatz n=40 k=4 p=0.25", "watts-strogatz"},
    {fit, "barabasi-albert n=40 m=2", "barabasi-albert", RGM_FIT_ORDERED},
    {fit, "price n=60 c=2 a=1", "price", WITH_TIMES},
    {fit, "price n=60 c=2 a=1", "price"},
    {fit, "attachment n=40 m=2 exponent=1 a=2 directed multi", "price"},
    {fit, "geometric n=30 r=0.3", "geometric"},
    {fit, "holme-kim n=20 m=2 p=0.5", "holme-kim", RGM_FIT_QUICK},
    {fit, "hyperbolic n=20 exponent=3 radius=3", "hyperbolic", RGM_FIT_QUICK},
    {fit, "tree n=10 directed", "tree"},
    {fit, "two-mode n1=2 n2=3 p=0.5 order=4,1,0,2,3", "two-mode"},
    {fit, "two-mode degrees=2,2,2 second-degrees=2,2,1,1", "two-mode-beta"},
    {fit, "regular n=10 d=2", "regular"},
    {fit, SMALL, "chung-lu"},
    {fit, "gnm n=20 m=150 directed", "beta"},
    {fit, "gnm n=20 m=60", "block", WITH_PARTITION},
    {fit, "block sizes=8,8,8 probabilities=1,0.02", "degree-block", WITH_CERTAINTY},
    {fit, "newman-watts n=40 k=4 p=0.25", "newman-watts", RGM_FIT_ORDERED},
    {fit, "attachment n=60 m=2 exponent=1 a=1", "attachment", RGM_FIT_ORDERED},
    {fit_ergm, SMALL, "edges + triangle", WITH_MISSING | RGM_FIT_TRACE | RGM_FIT_QUICK},
    {fit_ergm, SMALL, "triangle", WITH_DEGREES | RGM_FIT_QUICK},
    {fit_ergm, "gnm n=6 m=6", "edges + concurrent"},
    {fit_ergm, SMALL, "edges + gwesp", RGM_FIT_PSEUDO},
    {fit_ergm, SMALL_DIRECTED, "edges + mutual", RGM_FIT_PROBABILITIES},
    {sample, "ergm formula='edges + mutual' coefficients=-1,1 n=9 directed"},
    {annotate},
    {power_law},
    {power_law, NULL, NULL, RGM_POWERLAW_CONTINUOUS},
    {power_law, "barabasi-albert n=100 m=2"},
    {test, SMALL_DIRECTED, NULL, 3},
    {test, "gnm n=100 m=400", "gnm", 40},
    {compare, SMALL, "gnp,configuration,barabasi-albert"},
    {test_weights, SMALL, "degrees,weights"},
    {test_weights, SMALL, "strengths"},
    {test_weights, SMALL_DIRECTED, "mutual,types(w)"},
    {sample_null, SMALL, "joint-degrees,weights"},
    {sample_null, "two-mode n1=5 n2=12 m=28", "degrees"},
    {sample_null, "tree n=12", "connected"},
    {test_weights, SMALL, "permute"},
    {test_weights, SMALL, "shuffle(w)"},
    {test_weights, SMALL_DIRECTED, "dyads"},
    {test_weights, "two-mode n1=5 n2=6 m=14", "counts"},
    {project, "two-mode n1=5 n2=6 m=14"},
    {project, "two-mode n1=5 n2=6 m=14", NULL, 9},
    {sweep, "gnp n=12"},
    {use_terms, SMALL, "own + edgecov(other) + degree(1:3) + gwesp(1, fixed=TRUE) + cycle(5)"},
    {use_terms, SMALL_DIRECTED,
     "sender(nodes=-1):edges + triadcensus + dsp(0:2, OSP) + threetrail"},
    {round_trip, SMALL, "edges"},
    {round_trip, "gnm n=20000 m=150000", "edges"},
    {round_trip, SMALL_DIRECTED, "csv", RGM_OUTPUT_GZIP},
    {round_trip, SMALL, "tsv"},
    {round_trip, SMALL, "matrix"},
    {round_trip, SMALL, "mtx"},
    {round_trip, SMALL, "pajek"},
    {round_trip, SMALL, "gml"},
    {round_trip, SMALL, "graphml"},
    {round_trip, SMALL, "gexf"},
    {round_trip, SMALL_DIRECTED, "dl"},
    {round_trip, SMALL, "metis"},
    {round_trip, SMALL_DIRECTED, "sif"},
    {round_trip, SMALL, "binary"},
    {write_sample, "geometric n=9 r=0.5", "graphml"},
    {write_sample, "geometric n=9 r=0.5", "gml"},
    {write_sample, "block sizes=4,3 probabilities=0.5,0.25,0.25,0.5", "gexf"},
    {write_sample, "block sizes=4,3 probabilities=0.5,0.25,0.25,0.5", "binary",
     RGM_OUTPUT_LOSSLESS},
    {write_sample, "two-mode n1=2 n2=3 m=3", "edges"},
    {write_sample, "two-mode n1=2 n2=2 m=3", "mtx"},
    {stream_to_sink, NULL, "edges"},
    {stream_to_sink, NULL, "metis"},
    {read_text},
};

const size_t scenario_count = RGM_COUNT_OF(scenarios);

rgm_status perform(rgm_context *on, const scenario *chosen, const char *path, uint64_t *digest)
{
    rgm_context_use_substream(on, (rgm_key){.low = 1}, 0);
    performance self = {on, chosen, path, EMPTY_DIGEST};
    rgm_status status = chosen->run(&self);
    *digest = self.digest;
    return status;
}
