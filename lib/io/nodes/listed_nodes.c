/* Gives a graph that was read the nodes of a node table. */
#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/identity.h"
#include "io/table/node_table.h"

#include <stdlib.h>

/* Lists the nodes' distinct keys, and sets each node's. Only nodes of two modes may share one. */
static rgm_status list_keys(const rgm_reader *reader, rgm_name_table *keys, rgm_node *key_of)
{
    RGM_NAMES(room);
    RGM_POOL(pool);
    uint8_t *modes_seen = rgm_pool_zeroed(reader->context, &pool, reader->n, sizeof *modes_seen);
    RGM_TRY(pool.status);
    const rgm_nodes ids = {reader->names, (uint32_t)reader->first_number};
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_span key;
        RGM_TRY(rgm_node_key(reader, rgm_span_of(rgm_node_id(&ids, node, digits)), &room, &key));
        RGM_TRY(rgm_name_table_add(reader->context, keys, key, &key_of[node]));
        uint8_t bit = reader->modes && reader->modes[node] ? 2 : 1;
        if (modes_seen[key_of[node]] & bit) {
            return RGM_REFUSE(reader,
                              ": two nodes have the name '%.*s', so a node table cannot tell them "
                              "apart",
                              RGM_QUOTE(key));
        }
        modes_seen[key_of[node]] |= bit;
    }
    return RGM_OK;
}

/* Sets the table's rows for an id in the first mode and in the second. Mostly they are one row. */
static rgm_status find_rows(const rgm_reader *reader, const rgm_reader *table, rgm_span key,
                            rgm_names *room, rgm_node rows[2])
{
    if (!rgm_name_table_find(&table->ids, key, &rows[0])) {
        return RGM_REFUSE(table, " has no row for the node '%.*s' of %.200s", RGM_QUOTE(key),
                          reader->source.name);
    }
    const rgm_attribute *mode =
        rgm_attributes_find(&table->node_attributes, rgm_mode_column(table));
    rgm_node second;
    rows[1] = rows[0];
    if (mode) {
        RGM_TRY(rgm_second_row_key(table, key, room, &key));
        if (rgm_name_table_find(&table->ids, key, &second)) {
            rows[rgm_value_as_real(mode, second) > rgm_value_as_real(mode, rows[0])] = second;
        }
    }
    return RGM_OK;
}

/* Renumbers the edges' ends as the table's rows, and sets old[row] to the node that was read for
 * that row, or RGM_NO_INDEX. Where an id has a row in each mode and the graph has no modes yet, a
 * source takes the row of the first mode. */
static rgm_status renumber(rgm_reader *reader, const rgm_reader *table, const rgm_name_table *keys,
                           const rgm_node *key_of, uint64_t *old)
{
    rgm_context *context = reader->context;
    RGM_NAMES(room);
    RGM_POOL(pool);
    rgm_node *numbers = rgm_pool_array(context, &pool, 2 * reader->n, sizeof *numbers);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, row, table->n) {
        old[row] = RGM_NO_INDEX;
    }
    RGM_FOR_POLLED (context, node, reader->n) {
        rgm_node *rows = numbers + 2 * node;
        rgm_span key = rgm_name_at(&keys->names, key_of[node]);
        RGM_TRY(find_rows(reader, table, key, &room, rows));
        if (reader->modes) {
            rows[!reader->modes[node]] = rows[reader->modes[node]];
            if (old[rows[0]] != RGM_NO_INDEX) {
                return RGM_REFUSE(table,
                                  " has one row for '%.*s', which is a node of each mode; give it "
                                  "two, with a column 'mode' of 1 and 2",
                                  RGM_QUOTE(key));
            }
        }
        old[rows[0]] = old[rows[1]] = node;
    }
    rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (context, end, 2 * reader->edges.count) {
        ends[end] = numbers[2 * (size_t)ends[end] + end % 2];
    }
    return RGM_OK;
}

/* A node that only the table has is in no mode, unless an attribute gives the modes. */
static rgm_status move_modes(rgm_reader *reader, const rgm_reader *table, const uint64_t *old,
                             bool is_inferred)
{
    RGM_POOL(pool);
    uint8_t *modes = rgm_pool_array(reader->context, &pool, table->n, sizeof *modes);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (reader->context, node, table->n) {
        if (old[node] != RGM_NO_INDEX) {
            modes[node] = reader->modes[old[node]];
            continue;
        }
        free(RGM_TAKE(reader->modes));
        char advice[RGM_ADVICE_SIZE];
        rgm_spell_option(reader->context, "two-mode-by", "ATTRIBUTE", advice);
        if (!is_inferred) {
            return RGM_REFUSE(table, ": '%.*s' has no edge to show its mode; give %s",
                              RGM_QUOTE(rgm_name_at(&table->names, node)), advice);
        }
        rgm_put_note(reader->report,
                     "No source is a target, but some nodes have no edge to show their mode, so "
                     "the graph has one mode; %s gives it two.",
                     advice);
        return RGM_OK;
    }
    RGM_TRY(rgm_reader_set_modes(reader, 0));
    return rgm_copy_polled(reader->context, reader->modes, modes, table->n);
}

static rgm_status adopt_nodes(rgm_reader *reader, rgm_reader *table, const uint64_t *old,
                              bool is_inferred)
{
    rgm_context *context = reader->context;
    RGM_ATTRIBUTES(own);
    own = reader->node_attributes;
    reader->node_attributes = (rgm_attributes){0};
    RGM_TRY(rgm_attributes_pick(context, &own, old, table->n, &reader->node_attributes));
    RGM_TRY(rgm_attributes_put_all(context, &reader->node_attributes, &table->node_attributes));
    reader->n = table->n;
    reader->order_is_incidental = false;
    reader->first_number = 0;
    bool has_own_modes;
    RGM_TRY(rgm_take_mode_column(reader, &has_own_modes));
    if (reader->modes && !has_own_modes) {
        RGM_TRY(move_modes(reader, table, old, is_inferred));
    }
    rgm_names_clear(&reader->names);
    reader->names = table->names;
    table->names = (rgm_names){0};
    return RGM_OK;
}

/* The number of nodes of a file that lists them in order but with no names, as a bare matrix does.
 * For any other file it is 0. */
static uint64_t count_unnamed(const rgm_reader *reader)
{
    return reader->names.count == 0 && !reader->lacks_node_list ? reader->n : 0;
}

/* Whether the table's rows are the unnamed nodes in order: its ids are all text, or, as in an atlas
 * of brain regions, count from 1 where the nodes count from 0. */
static rgm_status goes_by_position(const rgm_reader *reader, const rgm_reader *table, bool *goes)
{
    uint64_t unnamed = count_unnamed(reader);
    bool are_text = unnamed > 0;
    bool count_from_one = unnamed > 0 && table->n == unnamed && reader->first_number == 0;
    RGM_FOR_POLLED (reader->context, row, unnamed > 0 ? table->n : 0) {
        rgm_span id = rgm_name_at(&table->names, row);
        uint64_t number;
        are_text &= !rgm_span_is_number(id);
        count_from_one &= rgm_span_digits(id, &number) && number == row + 1;
    }
    if (are_text && table->n != unnamed) {
        return RGM_REFUSE(table,
                          " has %" PRIu64 " rows of nodes. The %" PRIu64 " nodes of %.200s have no "
                          "names, so it needs a row for each, in their order",
                          table->n, unnamed, reader->source.name);
    }
    *goes = are_text || count_from_one;
    return RGM_OK;
}

rgm_status rgm_apply_node_table(rgm_reader *reader, bool is_inferred)
{
    rgm_context *context = reader->context;
    const rgm_input_options *given = &reader->options;
    rgm_input_options options = {sizeof options, given->flags & RGM_INPUT_FOLD_CASE,
                                 .name = given->nodes ? NULL : "the node table",
                                 .two_mode_by = given->two_mode_by};
    RGM_NAME_TABLE(keys);
    RGM_READER(table);
    RGM_POOL(pool);
    RGM_TRY(rgm_reader_open(context, given->nodes,
                            (rgm_span){given->nodes_bytes, given->nodes_size}, &options,
                            RGM_INPUT_FOLD_CASE, &table));
    rgm_node *key_of = rgm_pool_array(context, &pool, reader->n, sizeof *key_of);
    RGM_TRY(pool.status);
    RGM_TRY(list_keys(reader, &keys, key_of));
    RGM_TRY(rgm_read_node_table(&table, &keys, count_unnamed(reader)));
    RGM_OWNED(rgm_result) notes = NULL;
    RGM_TRY(rgm_result_finish(&table.report, &notes));
    for (size_t i = 0; rgm_result_note(notes, i); i++) {
        rgm_put_note(reader->report, "%s", rgm_result_note(notes, i));
    }
    uint64_t *old = rgm_pool_array(context, &pool, table.n, sizeof *old);
    RGM_TRY(pool.status);
    bool by_position;
    RGM_TRY(goes_by_position(reader, &table, &by_position));
    if (by_position) {
        rgm_put_note(
            reader->report,
            "The nodes have no names, so they are the node table's rows in order, from '%.*s'.",
            RGM_QUOTE(rgm_name_at(&table.names, 0)));
        RGM_FOR_POLLED (context, node, table.n) {
            old[node] = node;
        }
    } else {
        RGM_TRY(renumber(reader, &table, &keys, key_of, old));
    }
    return adopt_nodes(reader, &table, old, is_inferred);
}
