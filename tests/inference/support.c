#include "support.h"

#include <stdio.h>
#include <string.h>

rgm_graph *real_network(const char *name, uint64_t flags)
{
    const char *path = shared_data(name);
    rgm_graph *graph = NULL;
    if (path) {
        rgm_input_options options = {.size = sizeof options, .flags = flags};
        OK(rgm_graph_read(context, path, &options, &graph, NULL));
    }
    return graph;
}

static int write_to(void *file, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) != size;
}

static char *take_json(rgm_result *result)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    OK(rgm_result_write(context, result, RGM_LAYOUT_JSON, write_to, file));
    fclose(file);
    rgm_result_free(result);
    return text;
}

void assert_same_and_free(rgm_result *first, rgm_result *second)
{
    char *expected = take_json(first);
    char *got = take_json(second);
    ck_assert_msg(strcmp(expected, got) == 0, "%.1500s\nis not\n%.1500s", got, expected);
    free(expected);
    free(got);
}
