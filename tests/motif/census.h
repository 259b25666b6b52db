/* What the census tests share. */
#ifndef RGM_TESTS_MOTIF_CENSUS_H
#define RGM_TESTS_MOTIF_CENSUS_H

#include "support/suite.h"

#include <string.h>

typedef struct {
    bool directed;
    uint32_t size;
    uint32_t classes;
} census_kind;

static const census_kind kinds[] = {{false, 3, 2}, {false, 4, 6},  {false, 5, 21}, {false, 6, 112},
                                    {true, 3, 13}, {true, 4, 199}, {true, 5, 9364}};

static inline rgm_result *census_of(const rgm_graph *graph, uint32_t size, uint64_t flags)
{
    rgm_census_options options = {sizeof options, flags};
    rgm_result *result;
    OK(rgm_motif_census(context, graph, size, &options, &result));
    return result;
}

static inline const uint64_t *column_of(const rgm_result *result, const char *column)
{
    const uint64_t *cells = rgm_result_column_data(result, "motifs", column);
    REQUIRE(cells);
    return cells;
}

/* The row whose text `column` is `text`. */
static inline size_t row_with(const rgm_result *result, const char *column, const char *text)
{
    for (size_t row = 0;; row++) {
        REQUIRE(row < rgm_result_row_count(result, "motifs"));
        const char *cell = rgm_result_text(result, "motifs", column, row);
        if (cell && strcmp(cell, text) == 0) {
            return row;
        }
    }
}

static inline uint64_t observed(const rgm_result *result, const char *column, const char *text)
{
    return column_of(result, "observed")[row_with(result, column, text)];
}

static inline uint64_t total_observed(const rgm_result *result)
{
    uint64_t total = 0;
    for (size_t row = 0; row < rgm_result_row_count(result, "motifs"); row++) {
        total += column_of(result, "observed")[row];
    }
    return total;
}

static inline rgm_graph *star(uint32_t leaves, uint32_t flags)
{
    rgm_node *ends = calloc(leaves, RGM_EDGE_BYTES);
    REQUIRE(ends);
    for (uint32_t leaf = 1; leaf <= leaves; leaf++) {
        ends[2 * leaf - 1] = leaf;
    }
    rgm_graph *graph = make_graph(leaves + 1, flags, ends, leaves);
    free(ends);
    return graph;
}

/* Arcs with independent ends, so with loops and repeats. `skew` favours the first nodes. */
static inline rgm_graph *random_graph(uint32_t n, uint32_t edges, bool directed, bool skew)
{
    rgm_node *ends = calloc(edges, RGM_EDGE_BYTES);
    REQUIRE(ends);
    for (size_t end = 0; end < 2 * (size_t)edges; end++) {
        uint64_t bound = skew ? 1 + rgm_random_below(&context->stream, n) : n;
        ends[end] = (rgm_node)rgm_random_below(&context->stream, bound);
    }
    rgm_graph *graph = make_graph(n, directed ? RGM_DIRECTED : 0, ends, edges);
    free(ends);
    return graph;
}

#endif
