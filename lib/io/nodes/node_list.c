#include "io/nodes/node_list.h"

#include "core/advice.h"
#include "core/pace.h"
#include "core/text.h"
#include "io/nodes/identity.h"
#include "io/nodes/keyed_list.h"

#include <stdlib.h>

enum {
    /* If at most one id in so many is no integer, it may be a stray such as NA. */
    ODD_SHARE = 4,
    /* Lists with more names than this were not typed, so they are not searched for typing
     * errors. */
    MOST_TYPED_NAMES = 1 << 13,
    LONGEST_TYPED_NAME = 64
};

struct rgm_listed_id {
    uint64_t first_line;
    rgm_node node;
    bool is_declared;
};

rgm_status rgm_add_edge_by_ids(rgm_reader *reader, rgm_span source, rgm_span target,
                               rgm_edge_kind kind, rgm_span weight)
{
    rgm_node u;
    rgm_node v;
    rgm_name_table_prefetch(&reader->ids, target);
    RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, source, &u));
    RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, target, &v));
    return rgm_reader_add(reader, u, v, kind, weight);
}

/* Gives the nodes the order of `order`, whose values are indexes of ids, and the ids as names. */
static rgm_status adopt_order(rgm_reader *reader, const rgm_keyed_list *order, bool with_names)
{
    RGM_POOL(pool);
    rgm_node *numbers = rgm_pool_array(reader->context, &pool, order->count, sizeof *numbers);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (reader->context, node, order->count) {
        numbers[order->items[node].integer] = (rgm_node)node;
        if (with_names) {
            rgm_span id = rgm_name_at(&reader->ids.names, order->items[node].integer);
            RGM_TRY(rgm_names_add(reader->context, &reader->names, id.text, id.length));
        }
    }
    reader->n = order->count;
    return rgm_reader_renumber(reader, numbers);
}

/* A key that sorts as the integer does. */
static bool integer_key(rgm_span id, uint64_t *key)
{
    const uint64_t zero = UINT64_C(1) << 63;
    bool negative = rgm_span_opens_with(id, '-');
    uint64_t size;
    if (!rgm_parse_integer(id.text + negative, id.length - negative, &size) || size >= zero) {
        return false;
    }
    *key = negative ? zero - size : zero + size;
    return true;
}

rgm_span rgm_plain_id(rgm_span id, char digits[RGM_REAL_TEXT_SIZE])
{
    double value;
    if ((!memchr(id.text, '.', id.length) && !memchr(id.text, '+', id.length)) ||
        id.text[0] == '+' || !rgm_span_real(id, false, &value) || value != floor(value) ||
        fabs(value) >= 0x1p53) {
        return id;
    }
    rgm_format(digits, RGM_REAL_TEXT_SIZE, "%" PRId64, (int64_t)value);
    return rgm_span_of(digits);
}

static void note_two(rgm_reader *reader, const rgm_names *ids, size_t first, size_t second,
                     const char *things)
{
    rgm_put_note(reader->report, "Ids are names, so '%.*s' and '%.*s' are two %s.",
                 RGM_QUOTE(rgm_name_at(ids, first)), RGM_QUOTE(rgm_name_at(ids, second)), things);
}

/* Whole numbers are one id however they are written, as R writes 100000 as 1e+05 in one column and
 * in full in the next. Leading zeros make another id. */
static rgm_status adopt_integers(rgm_reader *reader, const rgm_keyed_list *order)
{
    const rgm_names *ids = &reader->ids.names;
    bool has_reals = false;
    bool has_twins = false;
    RGM_TRY(adopt_order(reader, order, false));
    RGM_FOR_POLLED (reader->context, i, order->count) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_span id = rgm_name_at(ids, order->items[i].integer);
        rgm_span plain = reader->provenance.is_ours ? id : rgm_plain_id(id, digits);
        if (plain.text != id.text && strstr(id.text, "E+") && plain.length > 11) {
            return RGM_REFUSE(reader, ": a spreadsheet has rounded the id '%.*s'; save it as text",
                              RGM_QUOTE(id));
        }
        has_reals |= plain.text != id.text;
        RGM_TRY(rgm_names_add(reader->context, &reader->names, plain.text, plain.length));
        if (i > 0 && !has_twins && order->items[i].key == order->items[i - 1].key &&
            !rgm_span_equal(plain, rgm_name_at(&reader->names, i - 1))) {
            note_two(reader, &reader->names, i - 1, i, "nodes");
            has_twins = true;
        }
    }
    return has_reals ? rgm_merge_nodes(reader) : RGM_OK;
}

/* A form of the name in which likely typing errors vanish. It drops case, blanks, no-break spaces,
 * full-width forms and a final full stop. A Latin letter with an accent becomes one mark, be it one
 * character or, as macOS writes it, two. */
static rgm_span fold_name(rgm_span name, char folded[LONGEST_TYPED_NAME])
{
    if (name.length > LONGEST_TYPED_NAME) {
        return name;
    }
    size_t length = 0;
    for (size_t i = 0; i < name.length; i++) {
        unsigned char byte = (unsigned char)name.text[i];
        if (byte == 0xc2 && name.text[i + 1] == '\xa0') {
            i++;
        } else if (byte >= 0xc3 && byte <= 0xc5) {
            folded[length++] = '~';
            i++;
        } else if (byte == 0xcc && length > 0) {
            folded[length - 1] = '~';
            i++;
        } else if (byte == 0xef && i + 2 < name.length &&
                   ((unsigned char)name.text[i + 1] | 1U) == 0xbd) {
            folded[length++] =
                rgm_lower_case((char)((name.text[i + 1] & 1) * 64 + (name.text[i + 2] & 63) + ' '));
            i += 2;
        } else if (name.text[i] != ' ' && (name.text[i] != '.' || i + 1 < name.length)) {
            folded[length++] = rgm_lower_case(name.text[i]);
        }
    }
    return (rgm_span){folded, length};
}

rgm_status rgm_note_near_twins(rgm_reader *reader, const rgm_names *ids, const char *things)
{
    RGM_NAME_TABLE(seen);
    for (size_t i = 0; ids->count <= MOST_TYPED_NAMES && i < ids->count; i++) {
        char folded[LONGEST_TYPED_NAME];
        rgm_node first;
        RGM_TRY(rgm_name_table_add(reader->context, &seen, fold_name(rgm_name_at(ids, i), folded),
                                   &first));
        if (first != i) {
            /* rgm_settle_nodes() counts the nodes that differ in case alone. */
            rgm_span other = rgm_name_at(ids, first);
            if (ids != &reader->ids.names || other.length != rgm_names_length(ids, i) ||
                !rgm_same_letters(other.text, rgm_names_text(ids, i), other.length)) {
                note_two(reader, ids, first, i, things);
            }
            break;
        }
    }
    return RGM_OK;
}

rgm_status rgm_number_by_ids(rgm_reader *reader)
{
    rgm_names *ids = &reader->ids.names;
    rgm_span odd = RGM_NO_SPAN;
    RGM_KEYED_LIST(order);
    uint64_t spent = 0;
    reader->lacks_node_list = true;
    for (size_t i = 0; i < ids->count && ODD_SHARE * (i - order.count) <= ids->count; i++) {
        rgm_entry item = {.integer = i};
        RGM_TRY(rgm_spend(reader->context, &spent, 1));
        if (integer_key(rgm_name_at(ids, i), &item.key)) {
            RGM_TRY(rgm_keyed_list_add(reader->context, &order, item));
        } else if (odd.length == 0) {
            odd = rgm_name_at(ids, i);
        }
    }
    if (order.count == ids->count) {
        RGM_TRY(rgm_keyed_list_sort(reader->context, &order));
        return adopt_integers(reader, &order);
    }
    if (rgm_reader_has(reader, RGM_INPUT_ORDERED) && !rgm_reader_has_node_table(reader)) {
        return RGM_FAIL(reader->context, RGM_ERROR_FORMAT,
                        "%.600s has no node list, so %s needs ids that are integers below "
                        "2^63, and '%.*s' is not one",
                        reader->source.name, RGM_SWITCH(reader->context, "ordered"),
                        RGM_QUOTE(odd));
    }
    if (ODD_SHARE * (ids->count - order.count) <= ids->count && !rgm_span_is_number(odd)) {
        rgm_put_note(reader->report, "Most ids are integers, but '%.*s' is read as a node too.",
                     RGM_QUOTE(odd));
    }
    RGM_TRY(rgm_note_near_twins(reader, ids, "nodes"));
    reader->order_is_incidental = true;
    reader->names = *ids;
    reader->n = ids->count;
    *ids = (rgm_names){0};
    return RGM_OK;
}

void rgm_node_list_clear(rgm_node_list *list)
{
    free(list->ids);
    rgm_names_clear(&list->labels);
}

rgm_status rgm_node_list_notice(rgm_reader *reader, rgm_node_list *list)
{
    size_t count = reader->ids.names.count;
    RGM_TRY(rgm_reserve(reader->context, &list->ids, &list->capacity, count, sizeof *list->ids));
    while (list->count < count) {
        list->ids[list->count++] = (struct rgm_listed_id){.first_line = reader->source.line};
    }
    return RGM_OK;
}

/* SIZE_MAX if the id is not in the style of the serial ones. */
static size_t serial_of(const rgm_node_list *list, const char *id)
{
    const size_t most_digits = 9;
    bool has_n = id[0] == 'n';
    const char *digits = id + has_n;
    size_t serial = 0;
    size_t length = 0;
    for (; length < most_digits && rgm_is_digit(digits[length]); length++) {
        serial = 10 * serial + (size_t)(digits[length] - '0');
    }
    bool is_plain = digits[length] == '\0' && (length == 1 || (length > 1 && digits[0] != '0'));
    return is_plain && has_n == list->serials_have_n ? serial : SIZE_MAX;
}

bool rgm_node_list_find_serial(const rgm_node_list *list, const char *id, rgm_node *index)
{
    size_t serial = serial_of(list, id);
    *index = (rgm_node)serial;
    return serial < list->serial_ids;
}

rgm_status rgm_node_list_declare(rgm_reader *reader, rgm_node_list *list, rgm_span id,
                                 rgm_span label)
{
    rgm_node index;
    RGM_TRY(rgm_name_table_add(reader->context, &reader->ids, id, &index));
    RGM_TRY(rgm_node_list_notice(reader, list));
    if (list->ids[index].is_declared) {
        return RGM_BROKEN(&reader->source, "two nodes have the id '%.*s'", RGM_QUOTE(id));
    }
    const char *kept = rgm_name_at(&reader->ids.names, index).text;
    list->serials_have_n |= index == 0 && kept[0] == 'n';
    list->serial_ids += index == list->serial_ids && serial_of(list, kept) == index;
    list->ids[index].is_declared = true;
    list->ids[index].node = (rgm_node)list->labels.count;
    label = label.text ? label : id;
    return rgm_names_add(reader->context, &list->labels, label.text, label.length);
}

rgm_status rgm_node_list_finish(rgm_reader *reader, rgm_node_list *list, bool use_labels)
{
    RGM_KEYED_LIST(order);
    RGM_FOR_POLLED (reader->context, i, list->count) {
        if (!list->ids[i].is_declared) {
            reader->source.line = list->ids[i].first_line;
            return RGM_BROKEN(&reader->source, "an edge ends at '%.*s', but no node has that id",
                              RGM_QUOTE(rgm_name_at(&reader->ids.names, i)));
        }
        RGM_TRY(rgm_keyed_list_add(reader->context, &order,
                                   (rgm_entry){list->ids[i].node, {.integer = i}}));
    }
    if (use_labels) {
        reader->names = list->labels;
        list->labels = (rgm_names){0};
    }
    RGM_TRY(rgm_keyed_list_sort(reader->context, &order));
    return adopt_order(reader, &order, !use_labels);
}
