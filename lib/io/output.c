#include "io/output.h"

#include <endian.h>

enum {
    EDGES_PER_POLL = 1 << 16,
    LONGEST_EDGE_TEXT = 3 * RGM_PATTERN_SIZE + 2 * 10,
    EDGES_PER_BATCH = 256
};

void rgm_write_number(rgm_output *output, const char *before, uint64_t value)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_write_text(&output->text, before);
    rgm_write_span(output, rgm_span_of_number(digits, value));
}

rgm_span rgm_output_name(const rgm_output *output, uint64_t node, char digits[RGM_DECIMAL_SIZE])
{
    return output->names ? rgm_name_at(output->names, node) : rgm_span_of_number(digits, node);
}

/* The last eight digits of `value`, one in each byte, with the first in the lowest. Each step
 * splits all the lanes of the word at once. */
RGM_INLINE uint64_t spread_digits(uint32_t value)
{
    uint32_t high = value / 10000;
    uint64_t fours = high % 10000 | (uint64_t)(value - high * 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (twos * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

RGM_INLINE char *put_number(char *at, uint32_t value, uint64_t digits)
{
    const uint32_t nine_digits = 100000000;
    unsigned zero_bits = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) & 56;
    if (__builtin_expect(value >= nine_digits, false)) {
        uint32_t top = value / nine_digits;
        *at = (char)('0' + top / 10);
        at += top >= 10;
        *at++ = (char)('0' + top % 10);
        zero_bits = 0;
    }
    uint64_t text = htole64((digits | UINT64_C(0x3030303030303030)) >> zero_bits);
    memcpy(at, &text, sizeof text);
    return at + sizeof text - zero_bits / 8;
}

/* The digits come from a loop of their own, which the compiler turns into vector code. */
RGM_KERNEL(char *, put_edges, (at, given, ends, count), char *at, const rgm_edge_pattern *given,
           const rgm_node *ends, size_t count)
{
    const rgm_edge_pattern pattern = *given;
    size_t before = strnlen(given->before, RGM_PATTERN_SIZE);
    size_t between = strnlen(given->between, RGM_PATTERN_SIZE);
    size_t after = strnlen(given->after, RGM_PATTERN_SIZE);
    uint64_t digits[2 * EDGES_PER_BATCH];
    size_t numbers = 2 * count;
    for (size_t i = 0; i < numbers; i++) {
        digits[i] = spread_digits(ends[i] + pattern.first_number);
    }
    for (size_t i = 0; i + 1 < numbers; i += 2) {
        if (before > 0) {
            memcpy(at, pattern.before, RGM_PATTERN_SIZE);
        }
        at = put_number(at + before, ends[i] + pattern.first_number, digits[i]);
        memcpy(at, pattern.between, RGM_PATTERN_SIZE);
        at = put_number(at + between, ends[i + 1] + pattern.first_number, digits[i + 1]);
        memcpy(at, pattern.after, RGM_PATTERN_SIZE);
        at += after;
    }
    return at;
}

void rgm_write_numbered_edges(rgm_output *output, const rgm_edge_pattern *pattern,
                              const rgm_node *ends, size_t count)
{
    const char *full = output->scratch + RGM_OUTPUT_SCRATCH - EDGES_PER_BATCH * LONGEST_EDGE_TEXT;
    for (size_t done = 0; done < count && output->text.status == RGM_OK;) {
        char *at = output->scratch;
        while (done < count && at <= full) {
            size_t batch = rgm_min(EDGES_PER_BATCH, count - done);
            at = put_edges[output->context->isa](at, pattern, ends + 2 * done, batch);
            done += batch;
        }
        rgm_write_bytes(&output->text, output->scratch, (size_t)(at - output->scratch));
    }
}

rgm_status rgm_output_entries(const rgm_output *output, rgm_keyed_list *entries, bool *repeats)
{
    const rgm_graph *graph = output->graph;
    for (uint64_t i = 0; i < graph->edges; i++) {
        rgm_node u = graph->ends[2 * i];
        rgm_node v = graph->ends[2 * i + 1];
        RGM_TRY(i % EDGES_PER_POLL == 0 ? rgm_poll(output->context) : RGM_OK);
        RGM_TRY(rgm_keyed_list_add(output->context, entries, (rgm_entry){.key = rgm_place(u, v)}));
        if (!graph->directed && u != v) {
            RGM_TRY(
                rgm_keyed_list_add(output->context, entries, (rgm_entry){.key = rgm_place(v, u)}));
        }
    }
    RGM_TRY(rgm_keyed_list_sort(output->context, entries));
    *repeats = false;
    for (size_t i = 1; i < entries->count; i++) {
        *repeats |= entries->items[i].key == entries->items[i - 1].key;
    }
    return RGM_OK;
}

rgm_status rgm_names_are_ids(const rgm_output *output, bool *are_ids)
{
    RGM_NAME_TABLE(seen);
    *are_ids = output->names != NULL;
    for (uint64_t node = 0; *are_ids && node < output->n; node++) {
        rgm_span name = rgm_name_at(output->names, node);
        rgm_node first;
        RGM_TRY(node % EDGES_PER_POLL == 0 ? rgm_poll(output->context) : RGM_OK);
        RGM_TRY(rgm_name_table_add(output->context, &seen, name, &first));
        *are_ids = first == node && name.length > 0;
    }
    return RGM_OK;
}

void rgm_output_drop_names(rgm_output *output, const char *reason)
{
    if (output->names) {
        rgm_put_note(output->report,
                     "The nodes' names are lost, and they go by number, because %s.", reason);
    }
    output->names = NULL;
}

rgm_status rgm_output_require_ids(rgm_output *output)
{
    bool are_ids;
    RGM_TRY(rgm_names_are_ids(output, &are_ids));
    if (!are_ids) {
        rgm_output_drop_names(output, "some are empty or shared, which would merge nodes here");
    }
    return RGM_OK;
}

rgm_status rgm_output_mark_touched(const rgm_output *output, rgm_pool *pool, uint8_t **touched)
{
    uint8_t *marks = rgm_pool_zeroed(output->context, pool, output->n, sizeof *marks);
    RGM_TRY(pool->status);
    for (uint64_t end = 0; end < 2 * output->graph->edges; end++) {
        RGM_TRY(end % EDGES_PER_POLL == 0 ? rgm_poll(output->context) : RGM_OK);
        marks[output->graph->ends[end]] = 1;
    }
    *touched = marks;
    return RGM_OK;
}

rgm_status rgm_output_refuse(const rgm_output *output, const char *format, const char *what)
{
    return RGM_FAIL(output->context, RGM_ERROR_FORMAT,
                    "%s cannot hold %s; an edge list, GML, GraphML or Pajek can", format, what);
}
