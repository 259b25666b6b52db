#include "io/write/edge_text.h"

#include "core/pace.h"
#include "io/write/value_text.h"
#include "system/bytes.h"

enum {
    EDGES_PER_BATCH = 128,
    NUMBERS_PER_BATCH = 2 * EDGES_PER_BATCH,
    /* Counts the bytes that a copy of fixed size may write past the end. */
    LONGEST_NUMBER_TEXT = 10 + 2 * RGM_PATTERN_SIZE,
    /* A name up to this long is copied with no call, whatever follows it. */
    SHORT_NAME = 32
};

/* The last eight digits of each number. Each loop halves the groups of digits, in lanes as narrow
 * as they allow, and becomes vector code. */
RGM_INLINE void spread_digits(const rgm_node *nodes, size_t count, uint32_t first_number,
                              uint8_t *restrict digits)
{
    uint16_t fours[2 * NUMBERS_PER_BATCH];
    uint16_t twos[4 * NUMBERS_PER_BATCH];
    for (size_t i = 0; i < count; i++) {
        uint32_t value = nodes[i] + first_number;
        fours[2 * i] = (uint16_t)(value / 10000 - value / 100000000 * 10000);
        fours[2 * i + 1] = (uint16_t)(value % 10000);
    }
    for (size_t i = 0; i < 2 * count; i++) {
        twos[2 * i] = fours[i] / 100;
        twos[2 * i + 1] = fours[i] % 100;
    }
    for (size_t i = 0; i < 4 * count; i++) {
        uint16_t tens = twos[i] / 10;
        uint16_t both = rgm_little_16((uint16_t)(tens | (twos[i] - 10 * tens) << 8));
        memcpy(digits + 2 * i, &both, sizeof both);
    }
}

RGM_INLINE char *put_number(char *at, uint32_t value, const uint8_t *spread)
{
    const uint32_t nine_digits = 100000000;
    uint64_t digits;
    memcpy(&digits, spread, sizeof digits);
    digits = rgm_little_64(digits);
    unsigned zero_bits = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) & 56;
    if (__builtin_expect(value >= nine_digits, false)) {
        uint32_t top = value / nine_digits;
        *at = (char)('0' + top / 10);
        at += top >= 10;
        *at++ = (char)('0' + top % 10);
        zero_bits = 0;
    }
    uint64_t text = rgm_little_64((digits | UINT64_C(0x3030303030303030)) >> zero_bits);
    memcpy(at, &text, sizeof text);
    return at + sizeof text - zero_bits / 8;
}

RGM_INLINE char *put_piece(char *at, const char piece[RGM_PATTERN_SIZE], size_t length)
{
    memcpy(at, piece, RGM_PATTERN_SIZE);
    return at + length;
}

RGM_KERNEL(char *, put_edges, (at, given, ends, count), char *at, const rgm_edge_pattern *given,
           const rgm_node *ends, size_t count)
{
    const rgm_edge_pattern pattern = *given;
    size_t before = strnlen(given->before, RGM_PATTERN_SIZE);
    size_t between = strnlen(given->between, RGM_PATTERN_SIZE);
    size_t after = strnlen(given->after, RGM_PATTERN_SIZE);
    uint8_t digits[8 * NUMBERS_PER_BATCH];
    spread_digits(ends, 2 * count, pattern.first_number, digits);
    for (size_t i = 0; i < 2 * count; i += 2) {
        at = before > 0 ? put_piece(at, pattern.before, before) : at;
        at = put_number(at, ends[i] + pattern.first_number, digits + 8 * i);
        at = put_piece(at, pattern.between, between);
        at = put_number(at, ends[i + 1] + pattern.first_number, digits + 8 * i + 8);
        at = put_piece(at, pattern.after, after);
    }
    return at;
}

RGM_KERNEL(char *, put_nodes, (at, nodes, count), char *at, const rgm_node *nodes, size_t count)
{
    uint8_t digits[8 * NUMBERS_PER_BATCH];
    spread_digits(nodes, count, 1, digits);
    for (size_t i = 0; i < count; i++) {
        at = put_number(at, nodes[i] + 1, digits + 8 * i);
        *at++ = ' ';
    }
    return at;
}

void rgm_write_node_line(rgm_output *output, const rgm_node *nodes, size_t count)
{
    rgm_writer *text = &output->text;
    for (size_t done = 0; done < count && text->status == RGM_OK; done += NUMBERS_PER_BATCH) {
        size_t batch = rgm_min(NUMBERS_PER_BATCH, count - done);
        char *at = rgm_writer_room(text, batch * LONGEST_NUMBER_TEXT);
        at = put_nodes[output->context->isa](at, nodes + done, batch);
        rgm_writer_advance(text, done + batch == count ? at - 1 : at);
    }
    rgm_write_byte(output, '\n');
}

static void write_named_edges(rgm_output *output, const rgm_edge_pattern *pattern,
                              const rgm_node *ends, size_t count)
{
    rgm_writer *text = &output->text;
    const rgm_names spelled = output->spelled;
    size_t before = strnlen(pattern->before, RGM_PATTERN_SIZE);
    size_t between = strnlen(pattern->between, RGM_PATTERN_SIZE);
    size_t after = strnlen(pattern->after, RGM_PATTERN_SIZE);
    for (size_t i = 0; i < count && text->status == RGM_OK; i++) {
        rgm_span source = rgm_name_at(&spelled, ends[2 * i]);
        rgm_span target = rgm_name_at(&spelled, ends[2 * i + 1]);
        if (source.length > SHORT_NAME || target.length > SHORT_NAME) {
            rgm_write_bytes(text, pattern->before, before);
            rgm_write_span(output, source);
            rgm_write_bytes(text, pattern->between, between);
            rgm_write_span(output, target);
            rgm_write_bytes(text, pattern->after, after);
            continue;
        }
        char *at = rgm_writer_room(text, 3 * RGM_PATTERN_SIZE + 2 * SHORT_NAME);
        at = put_piece(at, pattern->before, before);
        memcpy(at, source.text, SHORT_NAME);
        at = put_piece(at + source.length, pattern->between, between);
        memcpy(at, target.text, SHORT_NAME);
        rgm_writer_advance(text, put_piece(at + target.length, pattern->after, after));
    }
}

void rgm_write_edges(rgm_output *output, const rgm_edge_pattern *pattern, const rgm_node *ends,
                     size_t count)
{
    rgm_writer *text = &output->text;
    if (output->spelled.count > 0) {
        write_named_edges(output, pattern, ends, count);
        return;
    }
    for (size_t done = 0; done < count && text->status == RGM_OK; done += EDGES_PER_BATCH) {
        size_t batch = rgm_min(EDGES_PER_BATCH, count - done);
        char *at = rgm_writer_room(text, 2 * batch * LONGEST_NUMBER_TEXT);
        rgm_writer_advance(text,
                           put_edges[output->context->isa](at, pattern, ends + 2 * done, batch));
    }
}

static void arrange_ends(const rgm_output *output, const rgm_edge_layout *layout,
                         const rgm_node *ends, size_t count, rgm_node *arranged)
{
    rgm_end_order order = output->directed ? RGM_AS_GIVEN : layout->order;
    const rgm_node *places = output->spelled.count > 0 ? NULL : output->places;
    for (size_t i = 0; i < 2 * count; i += 2) {
        rgm_node u = ends[i];
        rgm_node v = ends[i + 1];
        bool swap =
            order == RGM_GREATER_FIRST ? u < v : order == RGM_FIRST_MODE_FIRST && output->modes[u];
        arranged[i] = swap ? v : u;
        arranged[i + 1] = swap ? u : v;
    }
    for (size_t i = 0; places && i < 2 * count; i++) {
        arranged[i] = places[arranged[i]];
    }
    for (size_t i = 0; layout->target_offset > 0 && i < count; i++) {
        arranged[2 * i + 1] -= (rgm_node)layout->target_offset;
    }
}

static void write_edges_with_values(rgm_output *output, const rgm_edge_layout *layout,
                                    const rgm_node *ends, size_t count, uint64_t first)
{
    rgm_edge_pattern opening = layout->pattern;
    size_t after = strnlen(opening.after, RGM_PATTERN_SIZE);
    opening.after[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        rgm_write_edges(output, &opening, ends + 2 * i, 1);
        layout->values(output, first + i);
        rgm_write_bytes(&output->text, layout->pattern.after, after);
    }
}

void rgm_write_edge_rows(rgm_output *output, const rgm_edge_layout *layout, const rgm_node *ends,
                         size_t count)
{
    bool is_changed = layout->order != RGM_AS_GIVEN || output->places || layout->target_offset > 0;
    if (!is_changed && !layout->values) {
        rgm_write_edges(output, &layout->pattern, ends, count);
        return;
    }
    rgm_node arranged[NUMBERS_PER_BATCH] = {0};
    for (size_t done = 0; done < count && output->text.status == RGM_OK; done += EDGES_PER_BATCH) {
        size_t batch = rgm_min(EDGES_PER_BATCH, count - done);
        arrange_ends(output, layout, ends + 2 * done, batch, arranged);
        if (layout->values) {
            write_edges_with_values(output, layout, arranged, batch, output->edges_written + done);
        } else {
            rgm_write_edges(output, &layout->pattern, arranged, batch);
        }
    }
}

void rgm_write_weight(rgm_output *output, uint64_t index)
{
    rgm_write_byte(output, ' ');
    rgm_write_real(output, output->weight->reals[index], false);
}

typedef struct {
    rgm_context *context;
    rgm_names *names;
    rgm_status status;
} name_collector;

/* A byte sink that appends to the names. It always returns 0, since stopping the writer would
 * replace the message that memory ran out. */
static int collect(void *user, const char *bytes, size_t size)
{
    name_collector *self = user;
    rgm_names *names = self->names;
    if (self->status == RGM_OK) {
        self->status = rgm_reserve(self->context, &names->bytes, &names->byte_capacity,
                                   names->size + size + SHORT_NAME, 1);
    }
    if (self->status == RGM_OK) {
        memcpy(names->bytes + names->size, bytes, size);
        names->size += size;
        memset(names->bytes + names->size, 0, SHORT_NAME);
    }
    return 0;
}

rgm_status rgm_spell_names(rgm_output *output, void (*spell)(rgm_output *output, uint64_t node))
{
    if (!output->names) {
        return RGM_OK;
    }
    rgm_names *spelled = &output->spelled;
    RGM_TRY(rgm_reserve(output->context, &spelled->starts, &spelled->capacity, output->n,
                        sizeof *spelled->starts));
    name_collector collector = {output->context, spelled, RGM_OK};
    rgm_output speller = {.names = output->names, .separator = output->separator};
    rgm_writer_open(&speller.text, output->context, collect, &collector);
    for (uint64_t node = 0; node < output->n; node++) {
        spelled->starts[spelled->count++] = spelled->size + speller.text.used;
        spell(&speller, node);
        rgm_write_byte(&speller, '\0');
        RGM_TRY(collector.status);
        RGM_TRY(speller.text.status);
    }
    RGM_TRY(rgm_writer_finish(&speller.text));
    return collector.status;
}
