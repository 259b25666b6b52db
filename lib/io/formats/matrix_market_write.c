/* Writes Matrix Market's coordinate format. A symmetric matrix stores its lower triangle, and a
 * two-mode graph is a rectangular one. */
#include "io/format.h"
#include "io/formats/provenance_write.h"
#include "io/write/losses.h"

static rgm_status write_matrix_market(rgm_output *output)
{
    const rgm_graph *graph = output->graph;
    bool hides_direction;
    output->first_number = 1;
    rgm_drop_names(output, "Matrix Market holds none");
    RGM_TRY(rgm_keep_only_weights(output, "Matrix Market", rgm_is_finite_nonzero,
                                  "numbers other than 0"));
    RGM_TRY(rgm_require_forward_arcs(output));
    RGM_TRY(rgm_order_by_mode(output));
    rgm_note_new_numbers(output);
    RGM_TRY(rgm_output_hides_direction(output, &hides_direction));
    uint64_t rows = output->modes ? output->first_mode_size : graph->n;
    uint64_t columns = graph->n - output->first_mode_size;
    rgm_write_format(&output->text, "%%%%MatrixMarket matrix coordinate %s %s\n",
                     output->weight ? "real" : "pattern",
                     graph->directed || output->modes ? "general" : "symmetric");
    bool needs_header = hides_direction || (output->modes && (graph->directed || rows == columns));
    if (needs_header && !rgm_output_has_header(output)) {
        rgm_note_missing_header(output);
    }
    if (output->options.spec || needs_header) {
        rgm_write_matrix_header(output, '%', "graph");
    }
    rgm_write_format(&output->text, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", rows, columns,
                     graph->edges);
    rgm_edge_layout layout = {{.between = " ", .after = "\n", .first_number = 1},
                              output->modes ? RGM_FIRST_MODE_FIRST : RGM_GREATER_FIRST,
                              output->first_mode_size,
                              output->weight ? rgm_write_weight : NULL};
    rgm_write_edge_rows(output, &layout, graph->ends, graph->edges);
    return RGM_OK;
}

const rgm_format_writer rgm_matrix_market_writer = {.begin = write_matrix_market};
