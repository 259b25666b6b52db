/* Adjacency lists: each row is a node and then its neighbours, as NetworkX and Gephi write them, or
 * as a survey lists each person's nominations. */
#include "io/format.h"
#include "io/nodes/node_list.h"
#include "io/table/end_names.h"

/* Whether the first row is a header such as "id,friend1,friend2": text that no other row repeats,
 * and that either has numbered names or stands above numbers. */
static bool has_header(const rgm_reader *reader, const rgm_sample *sample)
{
    if (rgm_reader_has(reader, RGM_INPUT_HEADER | RGM_INPUT_NO_HEADER)) {
        return rgm_reader_has(reader, RGM_INPUT_HEADER);
    }
    rgm_span stem = rgm_without_number(rgm_cell(sample, 0, 1));
    return sample->rows > 1 && rgm_row_is_text(sample, 0) && !rgm_row_recurs(sample, 0, 0) &&
           (rgm_column_is_numeric(sample, 1, 0) ||
            (stem.length > 0 && rgm_span_equal(stem, rgm_without_number(rgm_cell(sample, 0, 2))) &&
             !rgm_span_equal(stem, rgm_without_number(rgm_cell(sample, 1, 1)))));
}

static rgm_status read_adjacency_list(rgm_reader *reader)
{
    RGM_SAMPLE(sample);
    RGM_TRY(rgm_take_sample(reader, &sample));
    if (sample.marked_count > 0 && sample.separator == ' ') {
        sample.marked_count = 0; /* NetworkX opens the file with its command line: "#run.py". */
    }
    RGM_TABLE(table, reader, sample.separator);
    RGM_TRY(rgm_start_table(&table, &sample, has_header(reader, &sample)));
    while (rgm_table_next(&table)) {
        rgm_node node;
        if (table.fields[0].length == 0) {
            return RGM_BROKEN(&reader->source, "the row has neighbours, but no node");
        }
        RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, table.fields[0], &node));
        for (size_t i = 1; i < table.width; i++) {
            rgm_span neighbor = table.fields[i];
            if (rgm_opens_dictionary(neighbor) || (i == 1 && rgm_span_opens_with(neighbor, '{'))) {
                return RGM_BROKEN(&reader->source, "this looks like NetworkX's multiline adjacency "
                                                   "list, which librgm does not read");
            }
            bool is_na =
                rgm_table_style(&table, i) == RGM_CELL_PLAIN && rgm_span_is(neighbor, "NA");
            if (neighbor.length > 0 && !is_na) {
                RGM_TRY(rgm_add_edge_by_ids(reader, table.fields[0], neighbor, RGM_UNSTATED,
                                            RGM_NO_SPAN));
            }
        }
    }
    RGM_TRY(table.status);
    return rgm_number_by_ids(reader);
}

const rgm_file_format rgm_adjacency_list_format = {
    .name = "adjacency-list", .aliases = "", .extensions = "adjlist", .read = read_adjacency_list};
