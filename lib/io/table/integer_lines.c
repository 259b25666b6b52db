/* One loop finds the numbers, eight bytes at a time, and copies the digits of each into a 64-bit
 * word. A second loop, which the compiler turns into vector code, converts those words. */
#include "io/table/integer_lines.h"

#include "io/stream/decimal.h"

enum {
    LINES_PER_BATCH = 512
};

/* How many of the next eight bytes are digits. *digits gets their values in its highest bytes. */
RGM_INLINE unsigned load_digits(const char *at, uint64_t *digits)
{
    uint64_t values = rgm_load_word(at) ^ RGM_EACH_BYTE('0');
    uint64_t others = ((values + RGM_EACH_BYTE(0x76)) | values) & RGM_EACH_BYTE(0x80);
    unsigned length = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    *digits = length > 0 ? values << (64 - 8 * length) : 0;
    return length;
}

/* Takes a number of 1 to 8 digits with no leading zero, and gives the byte after it, or NULL. */
RGM_INLINE const char *take_number(const char *at, uint64_t *digits)
{
    unsigned length = load_digits(at, digits);
    return length == 0 || (*at == '0' && length > 1) ? NULL : at + length;
}

/* Gives the next line if the line ends at `at`, or after one more separator, and else NULL. The
 * window's end may hide the rest of a line. */
RGM_INLINE const char *take_line_end(const char *at, char separator)
{
    if (__builtin_expect(*at == '\n', true)) {
        return at + 1;
    }
    at += *at == separator;
    if (*at == '\r' && at[1] != '\0') {
        return at + 1 + (at[1] == '\n');
    }
    return *at == '\n' ? at + 1 : NULL;
}

RGM_INLINE rgm_node value_of(uint64_t digits)
{
    digits = (digits * 10 + (digits >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits * 100 + (digits >> 16)) & UINT64_C(0x0000ffff0000ffff);
    return (rgm_node)digits * 10000 + (rgm_node)(digits >> 32);
}

RGM_KERNEL(size_t, parse_batch, (text, separator, first_number, ends, largest), const char **text,
           char separator, rgm_node first_number, rgm_node *restrict ends, rgm_node *largest)
{
    uint64_t digits[2 * LINES_PER_BATCH];
    char other_separator = separator == ' ' ? '\t' : separator;
    const char *line = *text;
    size_t count = 0;
    for (; count < 2 * LINES_PER_BATCH; count += 2) {
        const char *at = take_number(line, &digits[count]);
        if (!at || (*at != separator && *at != other_separator) ||
            !(at = take_number(at + 1, &digits[count + 1]))) {
            break;
        }
        at = take_line_end(at, separator);
        if (!at) {
            break;
        }
        line = at;
    }
    rgm_node most = *largest;
    for (size_t i = 0; i < count; i++) {
        ends[i] = value_of(digits[i]) - first_number;
        most = ends[i] > most ? ends[i] : most;
    }
    *largest = most;
    *text = line;
    return count / 2;
}

/* Gives the byte after any exponent, or NULL. */
RGM_INLINE const char *take_exponent(const char *at, int *exponent)
{
    *exponent = 0;
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    bool negative = at[1] == '-';
    at += 1 + (negative || at[1] == '+');
    uint64_t digits;
    unsigned length = load_digits(at, &digits);
    *exponent = (int)value_of(digits) * (negative ? -1 : 1);
    return length > 0 && length < 8 ? at + length : NULL;
}

/* Appends a run of digits to *mantissa, which wraps after 19, and gives the byte after them. */
RGM_INLINE const char *take_digits(const char *at, uint64_t *mantissa)
{
    static const uint32_t powers[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    for (unsigned length = 8; length == 8; at += length) {
        uint64_t digits;
        length = load_digits(at, &digits);
        *mantissa = *mantissa * powers[length] + value_of(digits);
    }
    return at;
}

/* Takes a plain decimal of up to 7 bytes, as most weights are, from one word. Else gives NULL. */
RGM_INLINE const char *take_short_real(const char *at, double *value)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    const uint64_t last_byte = UINT64_C(1) << 63;
    uint64_t values = rgm_load_word(at) ^ RGM_EACH_BYTE('0');
    uint64_t others = ((values + RGM_EACH_BYTE(0x76)) | values) & RGM_EACH_BYTE(0x80);
    unsigned whole = (unsigned)__builtin_ctzll(others | last_byte) / 8;
    unsigned length = whole;
    if (whole == 0) {
        return NULL;
    }
    if (at[whole] == '.' && whole < 7) {
        length = (unsigned)__builtin_ctzll((others & (others - 1)) | last_byte) / 8;
        uint64_t before_point = (UINT64_C(1) << (8 * whole)) - 1;
        values = (values & before_point) << 8 | (values & ~before_point << 8);
        *value = value_of(values << (64 - 8 * length)) / powers[length - whole - 1];
    } else {
        *value = value_of(values << (64 - 8 * length));
    }
    return (unsigned char)at[length] <= ',' || at[length] == ';' ? at + length : NULL;
}

/* Takes a decimal number, and gives the byte after it, or NULL if there is none. */
RGM_INLINE const char *take_real(const char *start, double *value)
{
    const char *short_end = take_short_real(start, value);
    if (short_end) {
        return short_end;
    }
    bool negative = *start == '-';
    const char *first = start + negative;
    uint64_t mantissa = 0;
    const char *point = take_digits(first, &mantissa);
    const char *last = *point == '.' ? take_digits(point + 1, &mantissa) : point;
    ptrdiff_t places = last > point ? last - point - 1 : 0;
    int exponent;
    const char *end = take_exponent(last, &exponent);
    if (point == first || !end) {
        return NULL;
    }
    if (point - first - (*first == '0') + places <= 19 &&
        rgm_scale_decimal(mantissa, exponent - (int)places, value)) {
        *value = negative ? -*value : *value;
        return end;
    }
    return rgm_span_real((rgm_span){start, (size_t)(end - start)}, false, value) ? end : NULL;
}

/* A further field of a line. If it has no text, it is the whole number. */
typedef struct {
    rgm_span text;
    uint64_t number;
} line_word;

/* Takes a separator and a field with no blank, quote or mark, and gives the byte after, or NULL. */
RGM_INLINE const char *take_word(const char *at, char separator, line_word *word)
{
    if (*at != separator && (separator != ' ' || *at != '\t')) {
        return NULL;
    }
    const char *start = ++at;
    uint64_t number = 0;
    const char *after_digits = at = take_digits(start, &number);
    while ((unsigned char)*at > '%' && *at != separator && *at != '{') {
        at++;
    }
    size_t length = (size_t)(at - start);
    bool is_number =
        at == after_digits && length <= RGM_LONGEST_CELL_NUMBER && (*start != '0' || length == 1);
    *word = (line_word){{start, is_number ? 0 : length}, number};
    return length > 0 ? at : NULL;
}

/* As parse_batch(), for lines that go on with a weight, if `weights` is not NULL, and with words.
 */
RGM_KERNEL(size_t, parse_wide_batch, (text, lines, first_number, ends, weights, words, largest),
           const char **text, const rgm_integer_lines *lines, rgm_node first_number,
           rgm_node *restrict ends, double *restrict weights, line_word *restrict words,
           rgm_node *largest)
{
    uint64_t digits[2 * LINES_PER_BATCH];
    char separator = lines->separator;
    char other_separator = separator == ' ' ? '\t' : separator;
    size_t word_count = lines->word_count;
    const char *line = *text;
    size_t count = 0;
    for (; count < LINES_PER_BATCH; count++) {
        const char *at = take_number(line, &digits[2 * count]);
        if (!at || (*at != separator && *at != other_separator) ||
            !(at = take_number(at + 1, &digits[2 * count + 1]))) {
            break;
        }
        if (weights) {
            at = *at == separator || *at == other_separator ? take_real(at + 1, &weights[count])
                                                            : NULL;
        }
        for (size_t i = 0; i < word_count && at; i++) {
            at = take_word(at, separator, words++);
        }
        if (!at || !(at = take_line_end(at, separator))) {
            break;
        }
        line = at;
    }
    rgm_node most = *largest;
    for (size_t i = 0; i < 2 * count; i++) {
        ends[i] = value_of(digits[i]) - first_number;
        most = ends[i] > most ? ends[i] : most;
    }
    *largest = most;
    *text = line;
    return count;
}

static rgm_status put_words(rgm_reader *reader, const rgm_integer_lines *lines,
                            const line_word *words, size_t count)
{
    for (size_t i = 0; i < lines->word_count; i++) {
        rgm_cells *cells = lines->cells[i];
        for (size_t line = 0; cells && line < count; line++) {
            const line_word *word = &words[line * lines->word_count + i];
            uint64_t edge = reader->edges.count + line;
            RGM_TRY(word->text.length > 0
                        ? rgm_cells_put(reader->context, cells, edge, word->text, RGM_CELL_PLAIN)
                        : rgm_cells_put_number(reader->context, cells, edge, word->number));
        }
    }
    return RGM_OK;
}

rgm_status rgm_read_integer_lines(rgm_reader *reader, rgm_integer_lines *lines)
{
    rgm_edge_list *edges = &reader->edges;
    rgm_node first = (rgm_node)reader->first_number;
    rgm_isa isa = reader->context->isa;
    line_word words[RGM_MOST_WORDS * LINES_PER_BATCH];
    for (size_t count = LINES_PER_BATCH; count == LINES_PER_BATCH && !lines->is_stopped;) {
        RGM_TRY(rgm_edge_list_reserve(reader->context, edges, LINES_PER_BATCH));
        rgm_node *ends = edges->ends + 2 * edges->count;
        const char *at = reader->source.at;
        rgm_node largest = 0;
        if (lines->has_weights) {
            RGM_TRY(rgm_reader_reserve_weights(reader, LINES_PER_BATCH));
        }
        if (lines->has_weights || lines->word_count > 0) {
            double *weights = lines->has_weights ? reader->weights + edges->count : NULL;
            count = parse_wide_batch[isa](&at, lines, first, ends, weights, words, &largest);
        } else {
            count = parse_batch[isa](&at, lines->separator, first, ends, &largest);
        }
        lines->is_stopped =
            largest >= lines->limit || count > lines->most_records - reader->records;
        if (count > 0 && !lines->is_stopped) {
            RGM_TRY(put_words(reader, lines, words, count));
            lines->bound = rgm_max(lines->bound, (uint64_t)largest + 1);
            reader->weight_count += lines->has_weights ? count : 0;
            edges->count += count;
            reader->records += count;
            reader->source.at = at;
            reader->source.line += count;
        }
    }
    return RGM_OK;
}

RGM_KERNEL(size_t, parse_run, (text, n, nodes), const char **text, uint64_t n,
           rgm_node *restrict nodes)
{
    uint64_t digits[RGM_NODES_PER_RUN];
    const char *rest = *text;
    size_t count = 0;
    for (; count < RGM_NODES_PER_RUN; count++) {
        const char *at = take_number(rest, &digits[count]);
        if (!at || *at != ' ') {
            break;
        }
        rest = at + 1;
    }
    rgm_node most = 0;
    for (size_t i = 0; i < count; i++) {
        nodes[i] = value_of(digits[i]) - 1;
        most = nodes[i] > most ? nodes[i] : most;
    }
    *text = most < n ? rest : *text;
    return most < n ? count : 0;
}

size_t rgm_take_nodes(const rgm_reader *reader, rgm_span *line, rgm_node nodes[RGM_NODES_PER_RUN])
{
    const char *rest = line->text;
    size_t count = parse_run[reader->context->isa](&rest, reader->n, nodes);
    *line = rgm_span_from(*line, rgm_min(line->length, (size_t)(rest - line->text)));
    return count;
}

RGM_KERNEL(rgm_node, find_largest, (ends, count), const rgm_node *ends, size_t count)
{
    rgm_node largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = ends[i] > largest ? ends[i] : largest;
    }
    return largest;
}

rgm_node rgm_largest_end(const rgm_context *context, const rgm_node *ends, size_t edges)
{
    return find_largest[context->isa](ends, 2 * edges);
}
