#include "io/table/absent_ties.h"

#include "core/advice.h"
#include "core/pace.h"
#include "io/nodes/keyed_list.h"

/* The same for both directions of a pair, unless `is_ordered`. */
static uint64_t pair_of(const rgm_reader *reader, uint64_t edge, bool is_ordered)
{
    const rgm_node *ends = reader->edges.ends + 2 * edge;
    bool swaps = !is_ordered && ends[0] > ends[1];
    return rgm_entry_key(ends[swaps], ends[!swaps]);
}

/* Whether the rows hold every pair of their nodes, or every source with every target. */
static rgm_status lists_every_pair(const rgm_reader *reader, bool *lists_all)
{
    rgm_context *context = reader->context;
    const rgm_node *ends = reader->edges.ends;
    RGM_POOL(pool);
    uint8_t *sides = rgm_pool_zeroed(context, &pool, reader->n, sizeof *sides);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, end, 2 * reader->edges.count) {
        sides[ends[end]] |= 1 + end % 2;
    }
    uint64_t counts[4] = {0};
    RGM_FOR_POLLED (context, node, reader->n) {
        counts[sides[node]]++;
    }
    uint64_t n = reader->n - counts[0];
    bool is_crossed = counts[3] == 0 && counts[1] > 1 && counts[2] > 1;
    uint64_t wanted = is_crossed ? counts[1] * counts[2] : n * (n - 1) / 2;
    *lists_all = false;
    if (n < 3 || wanted > reader->edges.count) {
        return RGM_OK;
    }
    RGM_KEYED_LIST(pairs);
    RGM_FOR_POLLED (context, edge, reader->edges.count) {
        if (ends[2 * edge] != ends[2 * edge + 1]) {
            RGM_TRY(rgm_keyed_list_add(context, &pairs, (rgm_entry){pair_of(reader, edge, false)}));
        }
    }
    RGM_TRY(rgm_keyed_list_sort(context, &pairs));
    uint64_t distinct = 0;
    RGM_FOR_POLLED (context, i, pairs.count) {
        distinct += i == 0 || pairs.items[i].key != pairs.items[i - 1].key;
    }
    *lists_all = distinct == wanted;
    return RGM_OK;
}

static bool is_absent(const rgm_attribute *tie, uint64_t edge)
{
    double value = rgm_value_as_real(tie, edge);
    return value == 0 || isnan(value);
}

rgm_status rgm_count_zeros(rgm_context *context, const rgm_attribute *numbers, uint64_t *zeros)
{
    /* An integer or a real is 0 if all its bits are, apart from the sign of -0.0. */
    uint64_t bits = numbers && numbers->type == RGM_ATTRIBUTE_REAL ? INT64_MAX : UINT64_MAX;
    uint64_t count = 0;
    RGM_FOR_POLLED (context, i, numbers ? numbers->length : 0) {
        count += ((uint64_t)numbers->integers[i] & bits) == 0;
    }
    *zeros = count;
    return RGM_OK;
}

/* Lists the attributes that could tell a tie from none: the weight, or else any that holds a 0. */
static rgm_status find_ties(const rgm_reader *reader, const rgm_attribute **tie,
                            char names[RGM_MESSAGE_SIZE / 4])
{
    const rgm_attribute *weight =
        rgm_attributes_find(&reader->edge_attributes, reader->weight_name);
    for (size_t i = 0; i < reader->edge_attributes.count; i++) {
        const rgm_attribute *each = reader->edge_attributes.items[i];
        bool may_be_tie = weight ? each == weight : each->type != RGM_ATTRIBUTE_CATEGORY;
        uint64_t zeros = 0;
        RGM_TRY(rgm_count_zeros(reader->context, may_be_tie ? each : NULL, &zeros));
        if (zeros > 0) {
            *tie = *tie ? *tie : each;
            rgm_append_to_list(names, RGM_MESSAGE_SIZE / 4, each->name);
        }
    }
    return RGM_OK;
}

static rgm_status drop_zeros(rgm_reader *reader)
{
    rgm_context *context = reader->context;
    const rgm_attribute *tie = NULL;
    char names[RGM_MESSAGE_SIZE / 4] = "";
    bool lists_all = false;
    RGM_TRY(find_ties(reader, &tie, names));
    if (tie) {
        RGM_TRY(lists_every_pair(reader, &lists_all));
    }
    if (!lists_all) {
        return RGM_OK;
    }
    if (!reader->weighted && reader->edge_attributes.count > 1) {
        return RGM_REFUSE(reader,
                          " lists every pair, so a 0 is no edge; say which column is the tie (%s), "
                          "as in %s",
                          names, RGM_OPTION(context, "weight", tie->name));
    }
    RGM_POOL(pool);
    uint64_t *kept = rgm_pool_array(context, &pool, tie->length, sizeof *kept);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (context, edge, tie->length) {
        kept[count] = edge;
        count += !is_absent(tie, edge);
    }
    rgm_put_note(reader->report,
                 "The table lists every pair, so the rows whose '%.80s' is 0 or missing "
                 "(%" PRIu64 ") are no edges.",
                 tie->name, tie->length - count);
    return rgm_reader_keep_edges(reader, kept, count);
}

/* Keeps the last addition of each pair that was added more often than it was removed. */
static rgm_status replay_changes(rgm_reader *reader, const rgm_attribute *change)
{
    rgm_context *context = reader->context;
    RGM_KEYED_LIST(rows);
    RGM_FOR_POLLED (context, edge, change->length) {
        rgm_entry row = {pair_of(reader, edge, reader->kinds == RGM_ARCS), {.integer = edge}};
        RGM_TRY(rgm_keyed_list_add(context, &rows, row));
    }
    RGM_TRY(rgm_keyed_list_sort(context, &rows));
    RGM_POOL(pool);
    uint64_t *kept = rgm_pool_zeroed(context, &pool, rows.count, sizeof *kept);
    RGM_TRY(pool.status);
    double balance = 0;
    uint64_t added = 0;
    RGM_FOR_POLLED (context, i, rows.count) {
        double step = rgm_value_as_real(change, rows.items[i].integer);
        balance += step;
        added = step > 0 ? rows.items[i].integer : added;
        if (i + 1 == rows.count || rows.items[i + 1].key != rows.items[i].key) {
            kept[added] |= balance > 0;
            balance = 0;
        }
    }
    uint64_t count = 0;
    RGM_FOR_POLLED (context, edge, rows.count) {
        if (kept[edge]) {
            kept[count++] = edge;
        }
    }
    rgm_put_note(reader->report,
                 "The file adds and removes edges over time; the graph has the %" PRIu64
                 " that remain at the end.",
                 count);
    return rgm_reader_keep_edges(reader, kept, count);
}

rgm_status rgm_drop_absent_ties(rgm_reader *reader)
{
    const rgm_attribute *weight =
        rgm_attributes_find(&reader->edge_attributes, reader->weight_name);
    if (reader->provenance.is_dynamic && weight) {
        return replay_changes(reader, weight);
    }
    /* A list that says what it is, as our own and Gephi's do, has only edges. */
    return reader->provenance.is_edge_list || reader->kind_of || reader->names_modes
               ? RGM_OK
               : drop_zeros(reader);
}
