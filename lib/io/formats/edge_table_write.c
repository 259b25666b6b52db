/* Writes edge lists, between blanks or as CSV or TSV. */
#include "io/format.h"
#include "io/formats/provenance_write.h"
#include "io/stream/field_text.h"

static rgm_status note_isolated_nodes(rgm_output *output)
{
    if (!output->graph || output->n / 64 > output->graph->edges) {
        rgm_put_note(output->report, "This file does not record the number of nodes, so any "
                                     "isolated ones are lost.");
        return RGM_OK;
    }
    RGM_POOL(pool);
    uint8_t *touched;
    RGM_TRY(rgm_output_mark_touched(output, &pool, &touched));
    uint64_t isolated = 0;
    for (uint64_t node = 0; node < output->n; node++) {
        isolated += !touched[node];
    }
    if (isolated > 0) {
        rgm_put_note(output->report, "This format loses %" PRIu64 " isolated node%s.", isolated,
                     isolated == 1 ? "" : "s");
    }
    return RGM_OK;
}

static rgm_status begin_table(rgm_output *output, char separator)
{
    output->separator = separator;
    RGM_TRY(rgm_output_require_ids(output));
    RGM_TRY(rgm_spell_names(output, rgm_write_name_field));
    bool has_header = rgm_output_has_header(output);
    if (separator == ' ') {
        rgm_write_provenance(output, '#', "edge list");
    } else if (has_header) {
        rgm_write_format(&output->text, "source%ctarget%ctype\n", separator, separator);
    }
    if (output->directed &&
        (!has_header || (separator != ' ' && output->graph && output->graph->edges == 0))) {
        rgm_put_note(output->report, "The file does not say that the graph is directed; read it "
                                     "with --directed.");
    }
    return has_header && separator == ' ' && !output->names ? RGM_OK : note_isolated_nodes(output);
}

static rgm_status begin_edges(rgm_output *output)
{
    return begin_table(output, ' ');
}

static rgm_status begin_csv(rgm_output *output)
{
    return begin_table(output, ',');
}

static rgm_status begin_tsv(rgm_output *output)
{
    return begin_table(output, '\t');
}

static void write_rows(rgm_output *output, const rgm_node *ends, size_t count)
{
    rgm_edge_pattern pattern = {.between = {output->separator}, .after = "\n"};
    if (output->separator != ' ' && rgm_output_has_header(output)) {
        const char *type = output->directed ? "Directed\n" : "Undirected\n";
        pattern.after[0] = output->separator;
        memcpy(pattern.after + 1, type, strlen(type) + 1);
    }
    rgm_write_edges(output, &pattern, ends, count);
}

const rgm_format_writer rgm_edges_writer = {.begin = begin_edges, .write_edges = write_rows};
const rgm_format_writer rgm_csv_writer = {.begin = begin_csv, .write_edges = write_rows};
const rgm_format_writer rgm_tsv_writer = {.begin = begin_tsv, .write_edges = write_rows};
