#include "io/helpers.h"

#include <stdio.h>

void buffer_clear(buffer *self)
{
    free(self->bytes);
    *self = (buffer){0};
}

static char *extend(buffer *self, size_t size)
{
    char *grown = realloc(self->bytes, self->size + size + 1);
    REQUIRE(grown);
    self->bytes = grown;
    self->size += size;
    grown[self->size] = '\0';
    return grown + self->size - size;
}

int buffer_append(void *self, const char *bytes, size_t size)
{
    memcpy(extend(self, size), bytes, size);
    return 0;
}

void buffer_repeat(buffer *self, const char *text, size_t times)
{
    char *at = extend(self, strlen(text) * times);
    for (size_t i = 0; i < times; i++) {
        at = stpcpy(at, text);
    }
}

const char *describe(const rgm_graph *graph)
{
    static char text[4096];
    FILE *stream = fmemopen(text, sizeof text, "w");
    fprintf(stream, "%" PRIu64 ":", graph->n);
    for (uint64_t end = 0; end < 2 * graph->edges; end++) {
        const char *name = rgm_graph_node_name(graph, graph->ends[end]);
        fputc(end % 2 == 0 ? ' ' : graph->directed ? '>' : '-', stream);
        if (name) {
            fputs(name, stream);
        } else {
            fprintf(stream, "%" PRIu32, graph->ends[end]);
        }
    }
    fclose(stream);
    return text;
}

rgm_status read_case_text(const read_case *given, rgm_graph **graph, rgm_result **report)
{
    rgm_input_options options = given->options;
    options.size = sizeof options;
    options.nodes_size = options.nodes_bytes ? strlen(options.nodes_bytes) : 0;
    OK(rgm_context_set_dialect(context, RGM_DIALECT_SHELL));
    return rgm_graph_read_memory(context, given->text, strlen(given->text), &options, graph,
                                 report);
}

void expect_graph(const read_case *given)
{
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) report = NULL;
    OK(read_case_text(given, &graph, &report));
    ck_assert_str_eq(describe(graph), given->expected);
    ck_assert_msg(!given->note || has_note(report, given->note), "no note with '%s'", given->note);
}

void expect_refusal(const read_case *given)
{
    rgm_graph *graph;
    rgm_result *report;
    FAILS(read_case_text(given, &graph, &report), RGM_ERROR_FORMAT, given->expected);
    REQUIRE(!graph && !report);
}

void put_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void get_file(const char *path, buffer *contents)
{
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    char piece[4096];
    buffer_append(contents, "", 0);
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;) {
        buffer_append(contents, piece, size);
    }
    fclose(file);
}
