#include "io/reader.h"

#include "core/advice.h"
#include "core/arguments.h"
#include "core/pace.h"
#include "io/nodes/keyed_list.h"
#include "io/nodes/touched.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* With more node numbers than this for each end, sorting the ends beats a table of numbers. */
    SPARSE_RATIO = 8
};

static rgm_status check_options(rgm_context *context, rgm_input_options *options, uint64_t known)
{
    const uint64_t directions = RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED;
    const uint64_t headers = RGM_INPUT_HEADER | RGM_INPUT_NO_HEADER;
    const uint64_t modes = RGM_INPUT_TWO_MODE | RGM_INPUT_ONE_MODE;
    options->flags |= options->min_weight != 0 ? RGM_INPUT_MIN_WEIGHT : 0;
    RGM_TRY(rgm_check_bits(context, "options.flags", options->flags, known));
    if ((options->flags & directions) == directions || (options->flags & headers) == headers ||
        (options->flags & modes) == modes) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "options.flags is 0x%" PRIx64 ", which holds a flag and its opposite",
                        options->flags);
    }
    if (options->two_mode_by && (options->flags & RGM_INPUT_ONE_MODE)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "give %s or %s, not both",
                        RGM_OPTION(context, "two-mode-by", options->two_mode_by),
                        RGM_SWITCH(context, "one-mode"));
    }
    if (!isfinite(options->min_weight)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "options.min_weight is %g; it must be finite",
                        options->min_weight);
    }
    return RGM_OK;
}

rgm_status rgm_reader_open(rgm_context *context, const char *path, rgm_span memory,
                           const rgm_input_options *options, uint64_t known, rgm_reader *reader)
{
    reader->context = context;
    RGM_TRY(rgm_read_options(context, options, &reader->options, sizeof reader->options));
    RGM_TRY(check_options(context, &reader->options, known));
    bool skips = rgm_reader_has(reader, RGM_INPUT_NO_ATTRIBUTES);
    reader->node_cells.is_skipped = skips && !reader->options.two_mode_by;
    reader->edge_cells.is_skipped = skips && !rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT);
    reader->report = rgm_result_new(context);
    if (!reader->report) {
        return RGM_ERROR_MEMORY;
    }
    return rgm_source_open(context, path, memory, reader->options.name, &reader->source);
}

void rgm_provenance_clear(rgm_provenance *provenance)
{
    rgm_name_table_clear(&provenance->parts_seen);
    rgm_names_clear(&provenance->columns);
    rgm_names_clear(&provenance->modes);
    *provenance = (rgm_provenance){0};
}

void rgm_reader_clear(rgm_reader *reader)
{
    rgm_source_clear(&reader->source);
    rgm_result_free(reader->report);
    rgm_provenance_clear(&reader->provenance);
    rgm_names_clear(&reader->names);
    rgm_name_table_clear(&reader->ids);
    rgm_edge_list_clear(&reader->edges);
    rgm_cell_table_clear(&reader->node_cells);
    rgm_cell_table_clear(&reader->edge_cells);
    rgm_attributes_clear(&reader->node_attributes);
    rgm_attributes_clear(&reader->edge_attributes);
    free(reader->modes);
    free(reader->weights);
    free(reader->kind_of);
}

rgm_status rgm_reader_reserve_weights(rgm_reader *reader, size_t more)
{
    size_t count = reader->edges.count;
    if (count + more > reader->weight_capacity) {
        RGM_TRY(rgm_reserve(reader->context, &reader->weights, &reader->weight_capacity,
                            count + more, sizeof *reader->weights));
    }
    RGM_FOR_POLLED (reader->context, i, count - reader->weight_count) {
        reader->weights[reader->weight_count++] = 1;
    }
    return RGM_OK;
}

void rgm_reader_name_weight(rgm_reader *reader, rgm_span name)
{
    rgm_format(reader->weight_name, sizeof reader->weight_name, "%.*s", (int)name.length,
               name.text);
}

static rgm_status with_place(const rgm_reader *reader, rgm_status status)
{
    return status == RGM_ERROR_FORMAT ? RGM_BROKEN(&reader->source, "%s", reader->context->error)
                                      : status;
}

rgm_status rgm_reader_column(rgm_reader *reader, uint32_t of, rgm_span name, uint32_t type,
                             rgm_cells **cells)
{
    rgm_cell_table *table = rgm_reader_cells(reader, of);
    return with_place(reader, rgm_cell_table_column(reader->context, table, name, type, cells));
}

rgm_status rgm_reader_put(rgm_reader *reader, rgm_cells *cells, uint64_t index, rgm_span text,
                          rgm_cell_style style)
{
    return with_place(reader, rgm_cells_put(reader->context, cells, index, text, style));
}

rgm_status rgm_reader_set_modes(rgm_reader *reader, uint64_t first_count)
{
    free(reader->modes);
    reader->modes = rgm_allocate(reader->context, reader->n, sizeof *reader->modes);
    if (!reader->modes) {
        return RGM_ERROR_MEMORY;
    }
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        reader->modes[node] = node >= first_count;
    }
    return RGM_OK;
}

rgm_status rgm_reader_add_real(rgm_reader *reader, rgm_node source, rgm_node target,
                               rgm_edge_kind kind, double weight)
{
    reader->records++;
    reader->kinds |= kind;
    if (weight != 1) {
        RGM_TRY(rgm_reader_reserve_weights(reader, 1));
        reader->weights[reader->weight_count++] = weight;
    }
    if (kind != RGM_UNSTATED) {
        RGM_TRY(rgm_reserve(reader->context, &reader->kind_of, &reader->kind_capacity,
                            reader->edges.count + 1, sizeof *reader->kind_of));
        reader->kind_of[reader->edges.count] = (uint8_t)kind;
    }
    return rgm_edge_list_add(reader->context, &reader->edges, source, target);
}

rgm_status rgm_reader_add(rgm_reader *reader, rgm_node source, rgm_node target, rgm_edge_kind kind,
                          rgm_span weight)
{
    double value = 1;
    reader->weighted |= weight.length > 0;
    if (weight.length > 0 && !rgm_span_value(weight, reader->decimal_comma, &value)) {
        value = NAN;
        if (reader->provenance.is_ours && rgm_span_among(weight, "inf -inf")) {
            value = weight.text[0] == '-' ? -INFINITY : INFINITY;
        } else if ((!rgm_span_is_missing(weight) && !reader->edge_cells.is_skipped) ||
                   rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT)) {
            return RGM_BROKEN(&reader->source, "the weight '%.*s' is not a number",
                              RGM_QUOTE(weight));
        }
    }
    return rgm_reader_add_real(reader, source, target, kind, value);
}

rgm_status rgm_reader_set_count(rgm_reader *reader, rgm_span count)
{
    if (!rgm_span_digits(count, &reader->n) || reader->n > UINT32_MAX) {
        return RGM_BROKEN(&reader->source,
                          "the number of nodes is '%.*s'; it must be from 0 to %" PRIu32,
                          RGM_QUOTE(count), UINT32_MAX);
    }
    reader->first_number = 1;
    return RGM_OK;
}

rgm_status rgm_reader_node(rgm_reader *reader, rgm_span number, rgm_node *node)
{
    uint64_t value;
    bool valid = rgm_span_digits(number, &value) && value >= 1 && value <= reader->n;
    *node = (rgm_node)(value - 1);
    if (number.length == 0) {
        return RGM_BROKEN(&reader->source, "a node's number is missing");
    }
    return valid ? RGM_OK
                 : RGM_BROKEN(&reader->source, "'%.*s' is not a node's number, from 1 to %" PRIu64,
                              RGM_QUOTE(number), reader->n);
}

rgm_status rgm_reader_renumber(rgm_reader *reader, const rgm_node *numbers)
{
    rgm_node *ends = reader->edges.ends;
    RGM_FOR_POLLED (reader->context, i, 2 * reader->edges.count) {
        ends[i] = numbers[ends[i]];
    }
    return RGM_OK;
}

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) first = (a);                                                                 \
        (a) = (b);                                                                                 \
        (b) = first;                                                                               \
    } while (0)

rgm_status rgm_reader_pick_nodes(rgm_reader *reader, const uint64_t *old, uint64_t count)
{
    const rgm_nodes all = {.names = reader->names,
                           .first_id = (uint32_t)reader->first_number,
                           .modes = reader->modes,
                           .attributes = reader->node_attributes};
    RGM_OWNED(rgm_nodes) picked = NULL;
    RGM_TRY(rgm_nodes_pick(reader->context, &all, old, count, &picked));
    SWAP(reader->names, picked->names);
    SWAP(reader->modes, picked->modes);
    SWAP(reader->node_attributes, picked->attributes);
    reader->n = count;
    return RGM_OK;
}

static rgm_status drop_among_sparse_ends(rgm_reader *reader)
{
    rgm_context *context = reader->context;
    RGM_KEYED_LIST(ends);
    RGM_FOR_POLLED (context, i, 2 * reader->edges.count) {
        RGM_TRY(
            rgm_keyed_list_add(context, &ends, (rgm_entry){reader->edges.ends[i], {.integer = i}}));
    }
    RGM_TRY(rgm_keyed_list_sort(context, &ends));
    RGM_POOL(pool);
    uint64_t *kept = rgm_pool_array(context, &pool, ends.count, sizeof *kept);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (context, i, ends.count) {
        if (i == 0 || ends.items[i].key != ends.items[i - 1].key) {
            kept[count++] = ends.items[i].key;
        }
        reader->edges.ends[ends.items[i].integer] = (rgm_node)(count - 1);
    }
    return rgm_reader_pick_nodes(reader, kept, count);
}

rgm_status rgm_reader_drop_isolated(rgm_reader *reader)
{
    rgm_context *context = reader->context;
    if (reader->n / SPARSE_RATIO > 2 * reader->edges.count) {
        return drop_among_sparse_ends(reader);
    }
    RGM_POOL(pool);
    uint8_t *touched = rgm_pool_zeroed(context, &pool, reader->n, sizeof *touched);
    RGM_TRY(pool.status);
    bool all;
    RGM_TRY(rgm_mark_touched(context, reader->n, reader->edges.ends, reader->edges.count, touched,
                             &all));
    if (all) {
        return RGM_OK;
    }
    rgm_node *numbers = rgm_pool_array(context, &pool, reader->n, sizeof *numbers);
    uint64_t *kept = rgm_pool_array(context, &pool, reader->n, sizeof *kept);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (context, node, reader->n) {
        numbers[node] = (rgm_node)count;
        kept[count] = node;
        count += touched[node];
    }
    RGM_TRY(rgm_reader_pick_nodes(reader, kept, count));
    return rgm_reader_renumber(reader, numbers);
}

void rgm_note_spoilt_numbers(rgm_reader *reader, const rgm_attributes *list)
{
    const size_t most_levels = 8192;
    for (size_t i = 0; i < list->count; i++) {
        const rgm_names *levels = &list->items[i]->levels;
        size_t texts = 0;
        rgm_span text = RGM_NO_SPAN;
        for (size_t level = 0; levels->count <= most_levels && level < levels->count; level++) {
            rgm_span each = rgm_name_at(levels, level);
            if (!rgm_span_value(each, reader->decimal_comma, &(double){0})) {
                text = each;
                texts++;
            }
        }
        if (texts > 0 && 4 * texts <= levels->count) {
            rgm_put_note(reader->report,
                         "The column '%.80s' is read as text, since '%.*s' is no number.",
                         list->items[i]->name, RGM_QUOTE(text));
        }
    }
}
