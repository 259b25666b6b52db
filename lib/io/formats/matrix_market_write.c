/* Writes Matrix Market. */
#include "io/format.h"
#include "io/formats/provenance_write.h"

enum {
    EDGES_PER_BATCH = 4096
};

static rgm_status write_matrix_market(rgm_output *output)
{
    static const rgm_edge_pattern pattern = {.between = " ", .after = "\n", .first_number = 1};
    const rgm_graph *graph = output->graph;
    rgm_output_drop_names(output, "Matrix Market holds none");
    rgm_write_format(&output->text, "%%%%MatrixMarket matrix coordinate pattern %s\n",
                     graph->directed ? "general" : "symmetric");
    if (output->options.spec) {
        rgm_write_provenance(output, '%', "graph");
    }
    rgm_write_format(&output->text, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", graph->n, graph->n,
                     graph->edges);
    for (uint64_t first = 0; first < graph->edges; first += EDGES_PER_BATCH) {
        rgm_node lower[2 * EDGES_PER_BATCH]; /* A symmetric matrix stores its lower triangle. */
        size_t count = rgm_min(EDGES_PER_BATCH, graph->edges - first);
        for (size_t i = 0; i < count; i++) {
            const rgm_node *edge = graph->ends + 2 * (first + i);
            bool swap = !graph->directed && edge[0] < edge[1];
            lower[2 * i] = edge[swap];
            lower[2 * i + 1] = edge[!swap];
        }
        rgm_write_edges(output, &pattern, lower, count);
    }
    return RGM_OK;
}

const rgm_format_writer rgm_matrix_market_writer = {.begin = write_matrix_market};
