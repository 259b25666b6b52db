#include "io/nodes/identity.h"

#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/node_list.h"

rgm_status rgm_fold_case(rgm_context *context, rgm_span id, rgm_names *room, rgm_span *key)
{
    rgm_names_reset(room);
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
               ? rgm_fold_case(reader->context, plain, room, key)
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

/* Notes the names that differ from an earlier one only in case. There are none unless the names
 * have both capitals and small letters, so most large files cost one scan. */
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
        RGM_TRY(rgm_fold_case(reader->context, rgm_name_at(names, node), &room, &key));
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

/* Notes gaps in integer ids, which may be isolated nodes: NetworkX and igraph write no line for a
 * node with no edge. Ids that start low and fill much of their range are likely to be node numbers,
 * while sparse ones are keys of some database. */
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
                     "The ids are integers up to %" PRIu64 " with gaps. Those with no edge "
                     "(%" PRIu64 ") are not counted as nodes. If they are nodes, list all the ids "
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
    } else if (reader->lacks_node_list && reader->order_is_incidental && !has_table) {
        RGM_TRY(note_case_twins(reader));
    }
    RGM_TRY(rgm_settle_modes(reader, &is_inferred));
    if (has_table) {
        RGM_TRY(rgm_apply_node_table(reader, is_inferred));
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
