/* Censuses of public networks, against the figures in expected.tsv. */
#include "census.h"

#include <stdio.h>

typedef struct {
    char file[128];
    rgm_graph *graph;
    rgm_result *censuses[2]; /* Of sizes 3 and 4. */
} network;

static void clear(network *loaded)
{
    rgm_graph_free(loaded->graph);
    rgm_result_free(loaded->censuses[0]);
    rgm_result_free(loaded->censuses[1]);
    *loaded = (network){0};
}

/* A file's name may end in "#value>=W", the least weight to keep. */
static void load(network *loaded, char *file, bool directed)
{
    clear(loaded);
    snprintf(loaded->file, sizeof loaded->file, "%s", file);
    rgm_input_options options = {.size = sizeof options,
                                 .flags = directed ? RGM_INPUT_DIRECTED : RGM_INPUT_UNDIRECTED};
    char *filter = strstr(file, "#value>=");
    if (filter) {
        options.min_weight = strtod(filter + strlen("#value>="), NULL);
        *filter = '\0';
    }
    OK(rgm_graph_read(context, shared_data(file), &options, &loaded->graph, NULL));
}

typedef struct {
    const char *quantity;
    uint32_t size;
    const char *column;
    const char *text;
} figure;

static figure figure_for(const char *quantity, bool directed)
{
    static const figure figures[] = {{"ffl_induced", 3, "name", "feed-forward loop"},
                                     {"bifan_induced", 4, "name", "bi-fan"},
                                     {"biparallel_induced", 4, "name", "bi-parallel"},
                                     {"cycle4_induced", 4, "name", "4-cycle"}};
    for (size_t i = 0; i < RGM_COUNT_OF(figures); i++) {
        if (strcmp(quantity, figures[i].quantity) == 0) {
            return figures[i];
        }
    }
    if (strncmp(quantity, "triad_", strlen("triad_")) == 0) {
        return (figure){quantity, 3, "triad", quantity + strlen("triad_")};
    }
    bool triangles = !directed && strcmp(quantity, "triangles") == 0;
    return triangles ? (figure){quantity, 3, "name", "triangle"} : (figure){0};
}

TEST(real_networks_give_the_expected_counts)
{
    const char *path = shared_data("expected.tsv");
    if (!path) {
        return;
    }
    FILE *table = fopen(path, "r");
    REQUIRE(table);
    network loaded = {0};
    char file[sizeof loaded.file];
    char directed[16];
    char quantity[64];
    char value[64];
    size_t compared = 0;
    while (fscanf(table, "%127s %15s %63s %63s", file, directed, quantity, value) == 4) {
        figure wanted = figure_for(quantity, directed[0] == '1');
        if (!wanted.quantity) {
            continue;
        }
        if (strcmp(file, loaded.file) != 0) {
            load(&loaded, file, directed[0] == '1');
        }
        rgm_result **census = &loaded.censuses[wanted.size - 3];
        *census = *census ? *census : census_of(loaded.graph, wanted.size, 0);
        uint64_t count = observed(*census, wanted.column, wanted.text);
        ck_assert_msg(count == strtoull(value, NULL, 10), "%s: %s is %" PRIu64 ", not %s",
                      loaded.file, quantity, count, value);
        compared++;
    }
    ck_assert_uint_ge(compared, 250);
    clear(&loaded);
    fclose(table);
}
