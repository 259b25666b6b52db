/* Edge lists, between blanks or as CSV or TSV. table/edge_columns.c tells what the columns are. */
#include "core/advice.h"
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/declared.h"
#include "io/formats/provenance.h"
#include "io/nodes/identity.h"
#include "io/nodes/node_list.h"
#include "io/table/edge_rows.h"

/* Makes the attributes' columns, and reports the ends' and the weight's. */
static rgm_status name_columns(rgm_edge_rows *self, const rgm_sample *sample)
{
    static const char *const keys[] = {"source_column", "target_column", "weight_column"};
    rgm_reader *reader = self->reader;
    const rgm_edge_columns *columns = &self->columns;
    const size_t roles[] = {columns->ends[0], columns->ends[1], columns->weight};
    for (size_t i = 0; i < RGM_COUNT_OF(roles); i++) {
        char text[RGM_LONGEST_WEIGHT_NAME] = "";
        rgm_span name = rgm_header_name(self->header, roles[i]);
        if (name.length > 0) {
            rgm_format(text, sizeof text, "%s", name.text);
        } else if (roles[i] != RGM_NO_COLUMN) {
            rgm_format(text, sizeof text, "%zu", roles[i] + 1);
        }
        rgm_put_text(reader->report, NULL, keys[i], text[0] ? text : NULL);
    }
    if (columns->weight != RGM_NO_COLUMN) {
        rgm_span name = rgm_header_name(self->header, columns->weight);
        rgm_reader_name_weight(reader, name.length > 0 ? name : rgm_span_of("weight"));
        reader->weighted = true;
    }
    /* A table that lists every pair may need a further column to show which pairs are edges, so the
     * columns are read even if the caller wants no attributes. */
    reader->edge_cells.is_skipped &= reader->weighted || !self->header->is_row;
    for (size_t i = sample->first_column + self->header->has_index;
         i < columns->count && !reader->edge_cells.is_skipped; i++) {
        if (i != roles[0] && i != roles[1] && i != roles[2] && i != columns->type) {
            RGM_TRY(rgm_add_table_column(self->header, i, RGM_OF_EDGES, &self->cells[i]));
        }
    }
    return RGM_OK;
}

/* Refuses two kinds of table of integers that would be misread. The first row may be counts: "nodes
 * edges", as in programming contests, or Matrix Market's "nodes nodes edges". Or two kinds of id,
 * such as users' and films', may both be numbered from 1: their ranges then differ, while those of
 * one network's sources and targets agree. */
static rgm_status check_numbers(const rgm_edge_rows *self)
{
    rgm_reader *reader = self->reader;
    rgm_context *context = reader->context;
    const rgm_node *ends = reader->edges.ends;
    size_t others = reader->edges.count - 1;
    bool may_count = !self->header->is_row && !rgm_reader_has(reader, RGM_INPUT_NO_HEADER) &&
                     (ends[1] == others || (ends[0] == ends[1] && reader->weight_count > 0 &&
                                            reader->weights[0] == (double)others));
    bool may_differ = self->columns.may_be_two_kinds && others > RGM_MANY_ROWS &&
                      !rgm_reader_has(reader, RGM_INPUT_ONE_MODE | RGM_INPUT_TWO_MODE) &&
                      !rgm_reader_has_node_table(reader);
    uint64_t low[] = {UINT64_MAX, UINT64_MAX};
    uint64_t high[] = {0, 0};
    RGM_FOR_POLLED (context, i, may_count || may_differ ? 2 * others : 0) {
        low[i % 2] = rgm_min(low[i % 2], ends[2 + i]);
        high[i % 2] = rgm_max(high[i % 2], ends[2 + i]);
    }
    uint64_t top = rgm_max(high[0], high[1]);
    uint64_t lesser = rgm_min(high[0], high[1]);
    if (may_count && top <= ends[0]) {
        return rgm_ask_about_header(self->header);
    }
    return may_differ && (double)top > (others < 1000 ? 1.5 : 1.2) * (double)lesser &&
                   lesser >= rgm_max(low[0], low[1])
               ? rgm_unsure(self->header,
                            "the ends' ids reach %" PRIu64 " and %" PRIu64
                            ", so they may number two kinds of node; give %s or %s",
                            high[0], high[1], RGM_SWITCH(context, "two-mode"),
                            RGM_SWITCH(context, "one-mode"))
               : RGM_OK;
}

static rgm_status check_whole(const rgm_edge_rows *self)
{
    rgm_reader *reader = self->reader;
    rgm_context *context = reader->context;
    const rgm_provenance *known = &reader->provenance;
    RGM_TRY(rgm_check_last_line(reader));
    if (reader->records < known->promised_edges && !reader->options.columns) {
        return RGM_REFUSE(reader,
                          " seems to be cut: its comments promise %" PRIu64 " edges, but it has "
                          "%" PRIu64 ". To read those, give %s",
                          known->promised_edges, reader->records,
                          RGM_OPTION(context, "columns", "1,2"));
    }
    if (known->is_edge_list) {
        return RGM_OK;
    }
    if (self->total_line > 0 && !reader->options.columns) {
        reader->source.line = self->total_line;
        return RGM_BROKEN(
            &reader->source,
            "the last row seems to hold totals; remove it or, if it is an edge, give %s",
            RGM_OPTION(context, "columns", "1,2"));
    }
    return self->ends_are_ids && reader->edges.count > 3 ? check_numbers(self) : RGM_OK;
}

static rgm_status number_nodes(const rgm_edge_rows *self)
{
    rgm_reader *reader = self->reader;
    const rgm_provenance *known = &reader->provenance;
    reader->lacks_node_list = !known->has_nodes;
    if (self->ends_are_ids) {
        reader->n = known->has_nodes ? known->nodes : self->lines.bound;
        return known->has_nodes ? RGM_OK : rgm_reader_drop_isolated(reader);
    }
    RGM_TRY(rgm_number_by_ids(reader));
    if (known->is_two_mode) {
        RGM_TRY(rgm_reader_set_modes(reader, 0));
        RGM_FOR_POLLED (reader->context, node, reader->n) {
            reader->modes[node] = rgm_names_text(&reader->names, node)[0] == 'R';
        }
        rgm_put_note(reader->report, "The network has two modes: the first column's nodes are "
                                     "named L1, L2, ... and the second's R1, R2, ....");
    }
    return RGM_OK;
}

static rgm_status read_edge_table(rgm_reader *reader)
{
    RGM_SAMPLE(sample);
    rgm_header header = {0};
    RGM_POOL(pool);
    RGM_TRY(rgm_take_sample(reader, &sample));
    rgm_edge_rows self = {reader, &header, .ends_are_ids = true,
                          .lines = {sample.separator, .most_records = UINT64_MAX}};
    RGM_TRY(rgm_find_edge_columns(&sample, &header, &self.columns));
    self.cells =
        (rgm_cells **)rgm_pool_zeroed(reader->context, &pool, self.columns.count, sizeof(void *));
    RGM_TRY(pool.status);
    RGM_TRY(name_columns(&self, &sample));
    reader->is_edge_table = true;
    RGM_TRY(rgm_read_edge_rows(&self, &sample));
    RGM_TRY(check_whole(&self));
    rgm_note_shortfall(reader);
    if (self.lone_rows > 0) {
        rgm_put_note(reader->report, "Rows that lack an end (%" PRIu64 ") give a node but no edge.",
                     self.lone_rows);
    }
    if (self.marked_rows > 0) {
        rgm_put_note(reader->report,
                     "Rows that open with # or %% (%" PRIu64 ") are read as edges; a blank after "
                     "the mark makes a comment.",
                     self.marked_rows);
    }
    RGM_TRY(number_nodes(&self));
    return rgm_apply_declared_modes(reader);
}

const rgm_file_format rgm_edges_format = {.name = "edges",
                                          .aliases = "edge-list text",
                                          .extensions = "edges edgelist el ncol",
                                          .read = read_edge_table,
                                          .writer = &rgm_edges_writer};

const rgm_file_format rgm_csv_format = {.name = "csv",
                                        .aliases = "",
                                        .extensions = "csv",
                                        .read = read_edge_table,
                                        .writer = &rgm_csv_writer};

const rgm_file_format rgm_tsv_format = {.name = "tsv",
                                        .aliases = "",
                                        .extensions = "tsv tab",
                                        .read = read_edge_table,
                                        .writer = &rgm_tsv_writer};
