#include "model/kernels/pairs.h"

#include "numeric/lanes.h"
#include "numeric/sort.h"
#include "random/subset.h"

#include <math.h>

enum {
    /* From this many edges in the longest row, finding a row's end beats locating each pair. */
    LONG_ROW_EDGES = 256,
    /* Single precision places a pair within a band of this many rows to a twentieth of a row. */
    MOST_BAND_ROWS = 1 << 16,
    /* Fewer edges do not repay finding their band. */
    FEWEST_IN_BAND = 32
};

rgm_pairs rgm_pairs_within(rgm_node first, uint64_t n, uint32_t flags)
{
    bool loops = flags & RGM_LOOPS;
    bool directed = flags & RGM_DIRECTED;
    return (rgm_pairs){.count = rgm_pair_count(n, flags),
                       .first_row = first,
                       .first_column = first + (!directed && !loops),
                       .columns = n - !loops,
                       .triangle = !directed,
                       .skips_diagonal = directed && !loops};
}

rgm_pairs rgm_pairs_between(rgm_node first_row, uint64_t rows, rgm_node first_column,
                            uint64_t columns)
{
    return (rgm_pairs){.count = rows * columns,
                       .first_row = first_row,
                       .first_column = first_column,
                       .columns = columns};
}

RGM_INLINE double to_real(uint64_t value)
{
    return rgm_small_to_real(value >> 32) * 0x1p32 + rgm_small_to_real(value & UINT32_MAX);
}

/* Both kernels estimate the row in floating point, so that it is right or one short whatever the
 * rounding, and then correct it in integers.
 *
 * Counted from the end, the row of length t starts at t(t-1)/2, so sqrt(2r + 1) is within a half of
 * t for each r in it. */
RGM_KERNEL(void, locate_in_triangle, (pairs, positions, count, ends), const rgm_pairs *pairs,
           const uint64_t *restrict positions, size_t count, rgm_node *restrict ends)
{
    uint64_t last = pairs->count - 1;
    uint64_t row_past_end = pairs->first_row + pairs->columns;
    uint64_t last_column = pairs->first_column + pairs->columns - 1;
    for (size_t i = 0; i < count; i++) {
        uint64_t from_end = last - positions[i];
        uint64_t length = rgm_round_small(sqrt(to_real(2 * from_end + 1)) - 0.5);
        uint64_t offset = from_end - (rgm_multiply_low_halves(length, length) - length) / 2;
        uint64_t one_short = -(uint64_t)((int64_t)offset >= (int64_t)length);
        ends[2 * i] = (rgm_node)(row_past_end - length + one_short);
        ends[2 * i + 1] = (rgm_node)(last_column - offset + (length & one_short));
    }
}

RGM_KERNEL(void, locate_in_rectangle, (pairs, positions, count, ends), const rgm_pairs *pairs,
           const uint64_t *restrict positions, size_t count, rgm_node *restrict ends)
{
    rgm_pairs shape = *pairs;
    rgm_node skip = shape.skips_diagonal;
    double rows_per_pair = 1 / (double)shape.columns;
    for (size_t i = 0; i < count; i++) {
        double estimate = to_real(positions[i]) * rows_per_pair - 1;
        uint64_t row = rgm_round_small(estimate > 0 ? estimate : 0);
        uint64_t offset = positions[i] - rgm_multiply_low_halves(row, shape.columns);
        uint64_t one_short = -(uint64_t)((int64_t)offset >= (int64_t)shape.columns);
        rgm_node u = shape.first_row + (rgm_node)(row - one_short);
        rgm_node v = shape.first_column + (rgm_node)(offset - (shape.columns & one_short));
        ends[2 * i] = u;
        ends[2 * i + 1] = v + (v >= u ? skip : 0);
    }
}

void rgm_pairs_at(const rgm_context *context, const rgm_pairs *pairs, const uint64_t *positions,
                  size_t count, rgm_node *ends)
{
    (pairs->triangle ? locate_in_triangle : locate_in_rectangle)[context->isa](pairs, positions,
                                                                               count, ends);
}

/* Fills in the pairs after the first, which are in its row with no diagonal between. */
RGM_KERNEL(void, follow_first, (positions, count, ends), const uint64_t *restrict positions,
           size_t count, rgm_node *restrict ends)
{
    rgm_node row = ends[0];
    rgm_node shift = ends[1] - (rgm_node)positions[0];
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = row;
        ends[2 * i + 1] = (rgm_node)positions[i] + shift;
    }
}

/* Works out only the first pair of each row. */
static void locate_by_rows(const rgm_context *context, const rgm_pairs *pairs,
                           const uint64_t *positions, size_t count, rgm_node *ends)
{
    uint64_t column_past_end = pairs->first_column + pairs->columns + pairs->skips_diagonal;
    for (size_t run = 0; count > 0; positions += run, ends += 2 * run, count -= run) {
        rgm_pairs_at(context, pairs, positions, 1, ends);
        uint64_t stop = pairs->skips_diagonal && ends[1] < ends[0] ? ends[0] : column_past_end;
        run = rgm_count_below(positions, count, positions[0] + (stop - ends[1]));
        follow_first[context->isa](positions, run, ends);
    }
}

/* A few consecutive rows, which hold under 2^31 pairs. */
typedef struct {
    rgm_node first_row;
    rgm_node first_column; /* Of the first row. */
    uint32_t start;        /* The low half of the number of its first pair. */
    int32_t length;        /* Of the first row. */
} band;

/* Counted from the band's start, row t of a triangle starts at tb - t^2/2 for b = length + 1/2.
 * With x = offset/b, the estimate x + x^2/2b is below t by at most t^3/2b^2. So if that is at most
 * a half the row is again right or one short, and all of it fits in lanes of 32 bits. */
RGM_INLINE void locate_in_rows(bool triangle, band rows, rgm_node skip,
                               const uint64_t *restrict positions, size_t count,
                               rgm_node *restrict ends)
{
    float rows_per_pair = 1 / ((float)rows.length + (triangle ? 0.5F : 0));
    for (size_t i = 0; i < count; i++) {
        int32_t offset = (int32_t)((uint32_t)positions[i] - rows.start);
        float x = (float)offset * rows_per_pair;
        int32_t row = (int32_t)(triangle ? x * x * (rows_per_pair / 2) + (x - 0.25F) : x - 0.25F);
        int32_t length = rows.length - (triangle ? row : 0);
        uint32_t doubled_start =
            (uint32_t)row * ((uint32_t)rows.length + (uint32_t)length + triangle);
        offset -= (int32_t)(doubled_start / 2);
        int32_t one_short = -(offset >= length);
        row -= one_short;
        rgm_node u = rows.first_row + (rgm_node)row;
        rgm_node v = rows.first_column + (rgm_node)(offset - (length & one_short));
        ends[2 * i] = u;
        ends[2 * i + 1] = v + (triangle ? (rgm_node)row : v >= u ? skip : 0);
    }
}

RGM_KERNEL(void, locate_in_band, (pairs, rows, positions, count, ends), const rgm_pairs *pairs,
           band rows, const uint64_t *positions, size_t count, rgm_node *ends)
{
    if (pairs->triangle) {
        locate_in_rows(true, rows, 0, positions, count, ends);
    } else {
        locate_in_rows(false, rows, pairs->skips_diagonal, positions, count, ends);
    }
}

/* The band that holds the pairs numbered `first` to `last`, if one does. */
static bool find_band(const rgm_context *context, const rgm_pairs *pairs, uint64_t first,
                      uint64_t last, band *rows)
{
    rgm_node ends[4];
    rgm_pairs_at(context, pairs, (uint64_t[]){first, last}, 2, ends);
    uint64_t row = ends[0] - pairs->first_row;
    uint64_t shortened = pairs->triangle ? row : 0;
    uint64_t length = pairs->columns - shortened;
    uint64_t height = (uint64_t)ends[2] - ends[0] + 1;
    uint64_t start = row * pairs->columns - (shortened * shortened - shortened) / 2;
    *rows = (band){.first_row = ends[0],
                   .first_column = (rgm_node)(pairs->first_column + shortened),
                   .start = (uint32_t)start,
                   .length = (int32_t)length};
    return height <= MOST_BAND_ROWS && height * length <= INT32_MAX &&
           (!pairs->triangle || height * height * height <= length * length);
}

void rgm_increasing_pairs_at(const rgm_context *context, const rgm_pairs *pairs,
                             const uint64_t *positions, size_t count, rgm_node *ends)
{
    uint64_t mean_gap = (positions[count - 1] - positions[0]) / count + 1;
    band rows;
    if (mean_gap < pairs->columns / LONG_ROW_EDGES) {
        locate_by_rows(context, pairs, positions, count, ends);
    } else if (count >= FEWEST_IN_BAND &&
               find_band(context, pairs, positions[0], positions[count - 1], &rows)) {
        locate_in_band[context->isa](pairs, rows, positions, count, ends);
    } else {
        rgm_pairs_at(context, pairs, positions, count, ends);
    }
}

uint64_t rgm_block_count(double expected_edges)
{
    return (uint64_t)(expected_edges / RGM_BLOCK_EDGES) + 1;
}

rgm_pair_span rgm_block_span(uint64_t pairs, uint64_t block, uint64_t blocks)
{
    uint64_t first = rgm_share_start(pairs, block, blocks);
    return (rgm_pair_span){first, rgm_share_start(pairs, block + 1, blocks) - first};
}

typedef struct {
    const rgm_context *context;
    const rgm_pairs *pairs;
    rgm_node *next;
} pair_writer;

static void write_pairs(void *user, const uint64_t *positions, size_t count)
{
    pair_writer *writer = user;
    rgm_increasing_pairs_at(writer->context, writer->pairs, positions, count, writer->next);
    writer->next += 2 * count;
}

rgm_status rgm_choose_pairs(rgm_context *context, rgm_stream *stream, const rgm_pairs *pairs,
                            rgm_pair_span span, uint64_t count, rgm_edge_list *edges)
{
    pair_writer writer = {.context = context, .pairs = pairs};
    RGM_TRY(rgm_edge_list_extend(context, edges, count, &writer.next));
    rgm_random_subset(stream, span.first, span.size, count, write_pairs, &writer);
    return RGM_OK;
}
