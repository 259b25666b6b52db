#include "io/reader.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "io/nodes/keyed_list.h"
#include "io/nodes/touched.h"

#include <math.h>
#include <stdlib.h>

enum {
    ENDS_PER_POLL = 1 << 18,
    /* With more node numbers than this for each end, sorting the ends beats a table of numbers. */
    SPARSE_RATIO = 8
};

static rgm_status check_options(rgm_context *context, rgm_input_options *options, uint64_t known)
{
    const uint64_t directions = RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED;
    const uint64_t headers = RGM_INPUT_HEADER | RGM_INPUT_NO_HEADER;
    options->flags |= options->min_weight != 0 ? RGM_INPUT_MIN_WEIGHT : 0;
    RGM_TRY(rgm_check_bits(context, "options.flags", options->flags, known));
    if ((options->flags & directions) == directions || (options->flags & headers) == headers) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "options.flags is 0x%" PRIx64 ", which holds a flag and its opposite",
                        options->flags);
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
    reader->report = rgm_result_new(context);
    if (!reader->report) {
        return RGM_ERROR_MEMORY;
    }
    return rgm_source_open(context, path, memory, reader->options.name, &reader->source);
}

void rgm_reader_clear(rgm_reader *reader)
{
    rgm_source_clear(&reader->source);
    rgm_result_free(reader->report);
    rgm_name_table_clear(&reader->provenance.parts_seen);
    rgm_names_clear(&reader->names);
    rgm_name_table_clear(&reader->ids);
    rgm_edge_list_clear(&reader->edges);
    free(reader->kind_of);
}

rgm_status rgm_reader_add_real(rgm_reader *reader, rgm_node source, rgm_node target,
                               rgm_edge_kind kind, double weight)
{
    reader->records++;
    reader->kinds |= kind;
    if (rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT) && weight < reader->options.min_weight) {
        return RGM_OK;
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
    if (weight.length > 0 && rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT) &&
        !rgm_span_real(weight, reader->decimal_comma, &value)) {
        return RGM_BROKEN(&reader->source, "the weight '%.*s' is not a number", RGM_QUOTE(weight));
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
    size_t count = 2 * reader->edges.count;
    for (size_t first = 0; first < count; first += ENDS_PER_POLL) {
        RGM_TRY(rgm_poll(reader->context));
        for (size_t i = first; i < rgm_min(first + ENDS_PER_POLL, count); i++) {
            ends[i] = numbers[ends[i]];
        }
    }
    return RGM_OK;
}

static rgm_status keep_name(const rgm_reader *reader, uint64_t node, rgm_names *kept)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_span name = reader->names.count > 0
                        ? rgm_name_at(&reader->names, node)
                        : rgm_span_of_number(digits, node + reader->first_number);
    RGM_TRY(kept->count % ENDS_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
    return rgm_names_add(reader->context, kept, name.text, name.length);
}

static rgm_status number_sparse_ends(rgm_reader *reader, rgm_names *kept)
{
    RGM_KEYED_LIST(ends);
    for (size_t i = 0; i < 2 * reader->edges.count; i++) {
        RGM_TRY(i % ENDS_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
        RGM_TRY(rgm_keyed_list_add(reader->context, &ends,
                                   (rgm_entry){reader->edges.ends[i], {.integer = i}}));
    }
    RGM_TRY(rgm_keyed_list_sort(reader->context, &ends));
    for (size_t i = 0; i < ends.count; i++) {
        if (i == 0 || ends.items[i].key != ends.items[i - 1].key) {
            RGM_TRY(keep_name(reader, ends.items[i].key, kept));
        }
        RGM_TRY(i % ENDS_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
        reader->edges.ends[ends.items[i].integer] = (rgm_node)(kept->count - 1);
    }
    return RGM_OK;
}

static rgm_status number_dense_ends(rgm_reader *reader, rgm_names *kept, bool *all)
{
    RGM_POOL(pool);
    uint8_t *touched = rgm_pool_zeroed(reader->context, &pool, reader->n, sizeof *touched);
    rgm_node *numbers = rgm_pool_array(reader->context, &pool, reader->n, sizeof *numbers);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_mark_touched(reader->context, reader->n, reader->edges.ends, reader->edges.count,
                             touched, all));
    if (*all) {
        return RGM_OK;
    }
    RGM_FOR_POLLED (reader->context, node, reader->n) {
        if (touched[node]) {
            numbers[node] = (rgm_node)kept->count;
            RGM_TRY(keep_name(reader, node, kept));
        }
    }
    return rgm_reader_renumber(reader, numbers);
}

rgm_status rgm_reader_drop_isolated(rgm_reader *reader)
{
    RGM_NAMES(kept);
    bool all = false;
    if (reader->n / SPARSE_RATIO > 2 * reader->edges.count) {
        RGM_TRY(number_sparse_ends(reader, &kept));
    } else {
        RGM_TRY(number_dense_ends(reader, &kept, &all));
    }
    if (!all) {
        rgm_names all_names = reader->names;
        reader->names = kept;
        reader->n = kept.count;
        kept = all_names;
    }
    return RGM_OK;
}

static rgm_status add_opposite_arcs(rgm_reader *reader)
{
    rgm_edge_list *edges = &reader->edges;
    for (size_t i = 0, count = edges->count; i < count; i++) {
        RGM_TRY(i % ENDS_PER_POLL == 0 ? rgm_poll(reader->context) : RGM_OK);
        rgm_node u = edges->ends[2 * i];
        rgm_node v = edges->ends[2 * i + 1];
        if (u != v && (reader->symmetric || (reader->kind_of && reader->kind_of[i] == RGM_EDGES))) {
            RGM_TRY(rgm_edge_list_add(reader->context, edges, v, u));
        }
    }
    return RGM_OK;
}

static rgm_status settle_direction(rgm_reader *reader, bool *directed)
{
    bool is_given = rgm_reader_has(reader, RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED);
    bool is_mixed = reader->kinds == (RGM_EDGES | RGM_ARCS);
    *directed = is_given ? rgm_reader_has(reader, RGM_INPUT_DIRECTED) : reader->kinds & RGM_ARCS;
    if (!is_given && reader->kinds == RGM_UNSTATED) {
        rgm_put_note(reader->report, "The file does not state a direction, so the graph is read as "
                                     "undirected; --directed reads arcs.");
    }
    if (*directed && is_mixed) {
        rgm_put_note(reader->report,
                     "The file mixes arcs and edges; each edge is read as two arcs.");
    }
    return *directed && (is_mixed || reader->symmetric) ? add_opposite_arcs(reader) : RGM_OK;
}

static rgm_status settle_weights(rgm_reader *reader)
{
    if (!rgm_reader_has(reader, RGM_INPUT_MIN_WEIGHT)) {
        if (reader->weighted) {
            rgm_put_note(reader->report,
                         "The file's weights are ignored; --min-weight keeps the heavier edges.");
        }
        return RGM_OK;
    }
    if (!reader->weighted && reader->records > 0) {
        return RGM_FAIL(reader->context, RGM_ERROR_FORMAT,
                        "%.600s has no weights for --min-weight to compare", reader->source.name);
    }
    RGM_TRY(rgm_reader_drop_isolated(reader));
    rgm_put_note(reader->report,
                 "%zu of the %" PRIu64 " edges weigh at least %.15g; they touch %" PRIu64 " nodes.",
                 reader->edges.count, reader->records, reader->options.min_weight, reader->n);
    return RGM_OK;
}

static void reverse_edges(rgm_edge_list *edges)
{
    for (size_t i = 0; i < edges->count; i++) {
        rgm_node source = edges->ends[2 * i];
        edges->ends[2 * i] = edges->ends[2 * i + 1];
        edges->ends[2 * i + 1] = source;
    }
}

rgm_status rgm_reader_finish(rgm_reader *reader, rgm_graph **graph)
{
    bool directed;
    RGM_TRY(rgm_source_drain(&reader->source));
    RGM_TRY(settle_weights(reader));
    RGM_TRY(settle_direction(reader, &directed));
    if (rgm_reader_has(reader, RGM_INPUT_REVERSE)) {
        reverse_edges(&reader->edges);
    }
    if (reader->n == 0) {
        rgm_put_note(reader->report, "The graph has no nodes.");
    }
    RGM_OWNED(rgm_nodes) nodes = NULL;
    if (!rgm_names_are_numbers(&reader->names)) {
        RGM_TRY(rgm_nodes_new(reader->context, &nodes));
        nodes->names = reader->names;
        reader->names = (rgm_names){0};
    }
    return rgm_graph_adopt(reader->context, reader->n, &reader->edges, nodes,
                           (directed ? RGM_DIRECTED : 0) | RGM_LOOPS | RGM_MULTI, graph);
}
