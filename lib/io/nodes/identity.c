#include "io/nodes/identity.h"

#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/node_list.h"
#include "io/table/node_table.h"

#include <stdlib.h>

static rgm_status fold(rgm_context *context, rgm_span id, rgm_names *room, rgm_span *key)
{
    room->count = room->size = 0;
    RGM_TRY(rgm_names_add(context, room, id.text, id.length));
    for (size_t i = 0; i < id.length; i++) {
        room->bytes[i] = rgm_lower_case(room->bytes[i]);
    }
    *key = rgm_name_at(room, 0);
    return RGM_OK;
}

rgm_status rgm_node_key(const rgm_reader *reader, rgm_span id, rgm_names *room, rgm_span *key)
{
    char digits[RGM_REAL_TEXT_SIZE];
    rgm_span plain = rgm_plain_id(id, digits);
    *key = id;
    return plain.text != id.text || rgm_reader_has(reader, RGM_INPUT_FOLD_CASE)
               ? fold(reader->context, plain, room, key)
               : RGM_OK;
}

rgm_status rgm_merge_nodes(rgm_reader *reader)
{
    rgm_context *context = reader->context;
    RGM_NAME_TABLE(first_keys);
    RGM_NAME_TABLE(second_keys);
    RGM_NAMES(room);
    RGM_POOL(pool);
    uint64_t n = reader->names.count;
    rgm_node *numbers = rgm_pool_array(context, &pool, n, sizeof *numbers);
    rgm_node *of_key = rgm_pool_array(context, &pool, 2 * n, sizeof *of_key);
    uint64_t *kept = rgm_pool_array(context, &pool, n, sizeof *kept);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (context, node, n) {
        bool is_second = reader->modes && reader->modes[node];
        rgm_name_table *keys = is_second ? &second_keys : &first_keys;
        size_t known = keys->names.count;
        rgm_span key;
        rgm_node index;
        RGM_TRY(rgm_node_key(reader, rgm_name_at(&reader->names, node), &room, &key));
        RGM_TRY(rgm_name_table_add(context, keys, key, &index));
        if (index == known) {
            of_key[2 * (size_t)index + is_second] = (rgm_node)count;
            kept[count++] = node;
        }
        numbers[node] = of_key[2 * (size_t)index + is_second];
    }
    if (count == n) {
        return RGM_OK;
    }
    RGM_TRY(rgm_reader_pick_nodes(reader, kept, count));
    return rgm_reader_renumber(reader, numbers);
}

/* Counts the names that differ from an earlier one only in case. Only a name with a capital can
 * have such a twin, so most large files cost one scan. */
static rgm_status note_case_twins(rgm_reader *reader)
{
    const rgm_names *names = &reader->names;
    bool has_capital = false;
    bool has_small = false;
    RGM_FOR_POLLED (reader->context, i, names->size) {
        has_capital |= names->bytes[i] >= 'A' && names->bytes[i] <= 'Z';
        has_small |= names->bytes[i] >= 'a' && names->bytes[i] <= 'z';
    }
    RGM_NAME_TABLE(seen);
    RGM_NAMES(room);
    size_t twins = 0;
    size_t example[2] = {0};
    RGM_FOR_POLLED (reader->context, node, has_capital && has_small ? names->count : 0) {
        rgm_span key;
        rgm_node first;
        RGM_TRY(fold(reader->context, rgm_name_at(names, node), &room, &key));
        RGM_TRY(rgm_name_table_add(reader->context, &seen, key, &first));
        if (first != node - twins && twins++ == 0) {
            example[0] = first;
            example[1] = node;
        }
    }
    if (twins > 0) {
        rgm_put_note(
            reader->report,
            "%zu name%s from another only in case, as '%.*s' and '%.*s' do. They "
            "are two nodes; %s makes them one.",
            twins, twins == 1 ? " differs" : "s differ", RGM_QUOTE(rgm_name_at(names, example[0])),
            RGM_QUOTE(rgm_name_at(names, example[1])), RGM_SWITCH(reader->context, "fold-case"));
    }
    return RGM_OK;
}

static rgm_status list_keys(const rgm_reader *reader, rgm_name_table *keys)
{
    RGM_NAMES(room);
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        char digits[RGM_DECIMAL_SIZE];
        rgm_span id = reader->names.count > 0
                          ? rgm_name_at(&reader->names, node)
                          : rgm_span_of_number(digits, node + reader->first_number);
        rgm_span key;
        rgm_node first;
        RGM_TRY(rgm_node_key(reader, id, &room, &key));
        RGM_TRY(rgm_name_table_add(reader->context, keys, key, &first));
        if (first != node) {
            return RGM_REFUSE(reader,
                              ": two nodes have the name '%.*s', so a node table cannot tell them "
                              "apart",
                              RGM_QUOTE(id));
        }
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

/* Gives the graph the nodes of `table`, among which it finds its own by `keys`. */
static rgm_status adopt_nodes(rgm_reader *reader, rgm_reader *table, const rgm_name_table *keys,
                              bool is_inferred)
{
    rgm_context *context = reader->context;
    RGM_POOL(pool);
    rgm_node *numbers = rgm_pool_array(context, &pool, reader->n, sizeof *numbers);
    uint64_t *old = rgm_pool_array(context, &pool, table->n, sizeof *old);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, table->n) {
        old[node] = RGM_NO_INDEX;
    }
    RGM_FOR_POLLED (context, node, reader->n) {
        rgm_span key = rgm_name_at(&keys->names, node);
        if (!rgm_name_table_find(&table->ids, key, &numbers[node])) {
            return RGM_REFUSE(table, " has no row for the node '%.*s' of %.200s", RGM_QUOTE(key),
                              reader->source.name);
        }
        old[numbers[node]] = node;
    }
    RGM_ATTRIBUTES(own);
    own = reader->node_attributes;
    reader->node_attributes = (rgm_attributes){0};
    RGM_TRY(rgm_attributes_pick(context, &own, old, table->n, &reader->node_attributes));
    RGM_TRY(rgm_attributes_put_all(context, &reader->node_attributes, &table->node_attributes));
    reader->n = table->n;
    reader->order_is_incidental = false;
    reader->first_number = 0;
    RGM_TRY(rgm_reader_renumber(reader, numbers));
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

static rgm_status apply_node_table(rgm_reader *reader, bool is_inferred)
{
    const rgm_input_options *given = &reader->options;
    rgm_input_options options = {sizeof options, given->flags & RGM_INPUT_FOLD_CASE,
                                 .name = given->nodes ? NULL : "the node table"};
    RGM_NAME_TABLE(keys);
    RGM_READER(table);
    RGM_TRY(rgm_reader_open(reader->context, given->nodes,
                            (rgm_span){given->nodes_bytes, given->nodes_size}, &options,
                            RGM_INPUT_FOLD_CASE, &table));
    RGM_TRY(list_keys(reader, &keys));
    RGM_TRY(rgm_read_node_table(&table, &keys));
    const char *note;
    for (size_t i = 0; (note = rgm_result_note(table.report, i)); i++) {
        rgm_put_note(reader->report, "%s", note);
    }
    return adopt_nodes(reader, &table, &keys, is_inferred);
}

/* NetworkX and igraph write no line for a node with no edge. Ids that start low and fill much of
 * their range are likely to be such numbers, while sparse ones are keys of some database. */
static void note_gaps(rgm_reader *reader)
{
    uint64_t first;
    uint64_t last;
    if (reader->names.count == 0 || reader->order_is_incidental ||
        !rgm_span_decimal(rgm_name_at(&reader->names, 0), &first) ||
        !rgm_span_decimal(rgm_name_at(&reader->names, reader->n - 1), &last) || last < first ||
        first >= 10) {
        return;
    }
    first = first > 0;
    if (last - first >= reader->n && last / 4 < reader->n) {
        rgm_put_note(reader->report,
                     "The ids are integers up to %" PRIu64 " with gaps: %" PRIu64 " of them have "
                     "no edge, and are not counted as nodes. If they are nodes, list all the ids "
                     "in a file, and give %s.",
                     last, last - first + 1 - reader->n,
                     RGM_OPTION(reader->context, "nodes", "FILE"));
    }
}

rgm_status rgm_settle_nodes(rgm_reader *reader)
{
    bool is_inferred = false;
    bool has_table = rgm_reader_has_node_table(reader);
    if (rgm_reader_has(reader, RGM_INPUT_FOLD_CASE)) {
        RGM_TRY(rgm_merge_nodes(reader));
    } else if (reader->lacks_node_list && !has_table) {
        RGM_TRY(note_case_twins(reader));
    }
    RGM_TRY(rgm_settle_modes(reader, &is_inferred));
    if (has_table) {
        RGM_TRY(apply_node_table(reader, is_inferred));
    } else if (reader->lacks_node_list && !reader->modes) {
        note_gaps(reader);
    }
    if (is_inferred && reader->modes) {
        rgm_put_note(reader->report,
                     "No source is a target, so the graph is read as two-mode; %s reads one mode.",
                     RGM_SWITCH(reader->context, "one-mode"));
    }
    return RGM_OK;
}
