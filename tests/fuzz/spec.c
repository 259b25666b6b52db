/* Fuzzes the spec parser, and the models that it makes. A model is sampled, streamed and asked for
 * its closed forms, and the spec that it writes must make the same model again. */
#include <rgm/rgm.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_LIMIT = 8 << 20,
    TEXT_SIZE = 1 << 14
};

typedef struct {
    char bytes[TEXT_SIZE];
    size_t size;
} text;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(int condition)
{
    if (!condition) {
        abort();
    }
}

static int append(void *user, const char *bytes, size_t size)
{
    text *to = user;
    if (size >= TEXT_SIZE - to->size) {
        return 1;
    }
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    to->bytes[to->size] = '\0';
    return 0;
}

/* Quotes may split a prefix, so this looks past them. */
static int names_a_file(const char *spec)
{
    text bare = {0};
    for (; *spec; spec++) {
        append(&bare, spec, *spec != '"' && *spec != '\'');
    }
    return strchr(bare.bytes, '@') || strstr(bare.bytes, "graph");
}

static int cancel_second_report(void *reports, const char *stage, double fraction)
{
    require(stage && fraction >= 0 && fraction <= 1);
    return ++*(int *)reports > 1;
}

static rgm_context *impatient(rgm_context *context)
{
    static int reports;
    reports = 0;
    rgm_context_set_progress(context, cancel_second_report, &reports);
    return context;
}

static int check_edges(void *model, const rgm_node *ends, size_t edges)
{
    uint64_t n = rgm_model_node_count(model);
    uint32_t loops = rgm_model_flags(model) & RGM_LOOPS;
    for (size_t edge = 0; edge < edges; edge++, ends += 2) {
        require(ends[0] < n && ends[1] < n && (loops || ends[0] != ends[1]));
    }
    return 0;
}

static void check_outcome(const rgm_context *context, rgm_status status, const void *output)
{
    require(status == RGM_OK ? output != NULL : !output && *rgm_context_error(context) != '\0');
}

static void check_written_spec(rgm_context *context, const rgm_model *model)
{
    text spec = {0};
    if (rgm_model_write_spec(impatient(context), model, append, &spec) != RGM_OK) {
        return;
    }
    rgm_model *again;
    rgm_status status = rgm_model_from_spec(impatient(context), spec.bytes, &again);
    require(status != RGM_ERROR_ARGUMENT);
    require(!again || (rgm_model_node_count(again) == rgm_model_node_count(model) &&
                       rgm_model_flags(again) == rgm_model_flags(model) &&
                       rgm_model_expected_edges(again) == rgm_model_expected_edges(model)));
    rgm_model_free(again);
}

static void check_model(rgm_context *context, rgm_model *model)
{
    rgm_graph *graph;
    rgm_status status = rgm_model_sample(impatient(context), model, &graph);
    check_outcome(context, status, graph);
    check_edges(model, rgm_graph_edges(graph), rgm_graph_edge_count(graph));
    rgm_model_stream(impatient(context), model, 999, 1000, check_edges, model);
    rgm_theory_options options[] = {{sizeof *options},
                                    {sizeof *options, RGM_THEORY_PAIR, .target = 1},
                                    {sizeof *options, .graph = graph}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        rgm_result *theory;
        status = rgm_model_theory(impatient(context), model, &options[i], &theory);
        check_outcome(context, status, theory);
        rgm_result_free(theory);
    }
    rgm_graph_free(graph);
    check_written_spec(context, model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text spec = {0};
    if (size == 0 || append(&spec, (const char *)data, size) || names_a_file(spec.bytes)) {
        return 0;
    }
    rgm_context *context = rgm_context_new(1);
    rgm_context_set_threads(context, 1);
    rgm_context_set_memory_limit(context, MEMORY_LIMIT);
    rgm_model *model;
    rgm_status status = rgm_model_from_spec(impatient(context), spec.bytes, &model);
    check_outcome(context, status, model);
    if (model) {
        check_model(context, model);
    }
    rgm_model_free(model);
    rgm_context_free(context);
    return 0;
}
