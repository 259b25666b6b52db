/* A triangle is a path of two arcs whose end is in the row of its start (Chiba and Nishizeki 1985).
 * The ends are compared with a short row in vectors, and looked up in the marks of a long one. */
#include "stats/triangle_rows.h"

#include "core/pace.h"
#include "graph/gather.h"

enum {
    LANES = RGM_HALF_WORD_LANES,
    /* A node of a short row is in at most LANES - 1 of that row's triangles. */
    CREDIT_BITS = 4,
    LOOKED_UP_AT_ONCE = 8,
    LINKS_AT_ONCE = 32,
    COMPARED_AT_ONCE = 8 * LANES,
    /* Up to this length, comparing each end with the whole row beats one look-up. */
    LONGEST_COMPARED = 2 * LANES
};

typedef rgm_half_words lanes;

RGM_INLINE uint32_t add_lanes(const lanes *sums)
{
    uint32_t sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
        sum += (*sums)[lane];
    }
    return sum;
}

/* Marks the nodes of a row with the links to them, or with 1 if it has none. A `mask` of 0 clears
 * the marks. Here and below, `shift` is the bits of a link in an entry, and a constant. */
RGM_INLINE void mark_row(unsigned shift, const rgm_adjacency *rows, uint64_t node, uint8_t mask,
                         uint8_t *restrict marks)
{
    const uint32_t *row = rgm_row(rows, node);
    for (uint64_t i = 0, degree = rgm_degree(rows, node); i < degree; i++) {
        marks[row[i] >> shift] = (uint8_t)((shift ? rgm_dyad_link(row[i]) : 1) & mask);
    }
}

RGM_INLINE uint32_t link_triple(rgm_dyad middle, rgm_dyad end, uint32_t link_to_end)
{
    return (rgm_dyad_link(middle) << RGM_LINK_BITS | rgm_dyad_link(end)) << RGM_LINK_BITS |
           link_to_end;
}

/* The far ends of paths of two arcs from one node. */
typedef struct {
    rgm_node ends[RGM_MOST_GATHERED + COMPARED_AT_ONCE];
    rgm_node closed_ends[RGM_MOST_GATHERED + 1];
    uint32_t closed_before[RGM_MOST_GATHERED + 1];
    /* The first link of each closed path. */
    uint8_t middle_links[RGM_MOST_GATHERED + LINKS_AT_ONCE];
    uint64_t spent; /* The paths since the last poll. */
} path_batch;

/* Counts the paths whose ends are marked. The ends are padded to a whole vector with the start,
 * which is never its own neighbour, and so never counts. */
RGM_INLINE uint32_t count_marked(rgm_node *ends, size_t paths, const uint8_t *marks, rgm_node start)
{
    for (size_t i = 0; i < LOOKED_UP_AT_ONCE; i++) {
        ends[paths + i] = start;
    }
    uint32_t closed = 0;
    for (const rgm_node *end = ends; end < ends + paths; end += LOOKED_UP_AT_ONCE) {
        for (size_t i = 0; i < LOOKED_UP_AT_ONCE; i++) {
            closed += marks[end[i]];
        }
    }
    return closed;
}

RGM_INLINE uint32_t count_equal(rgm_node *ends, size_t paths, const rgm_adjacency *rows,
                                rgm_node start)
{
    for (size_t i = 0; i < COMPARED_AT_ONCE; i += LANES) {
        *(lanes *)(ends + paths + i) = (lanes){0} + start;
    }
    const rgm_node *row = rgm_row(rows, start);
    uint64_t degree = rgm_degree(rows, start);
    lanes sums = {0};
    for (const rgm_node *end = ends; end < ends + paths; end += COMPARED_AT_ONCE) {
        for (uint64_t place = 0; place < degree; place++) {
            lanes hits = {0};
            for (size_t i = 0; i < COMPARED_AT_ONCE; i += LANES) {
                hits += (lanes)(*(const lanes *)(end + i) == row[place]);
            }
            sums -= hits;
        }
    }
    return add_lanes(&sums);
}

/* Tallies the closed paths by their three links. A *middle* is the middle node of a path. Each
 * writes its link for its own closed paths in blocks of fixed size, and later middles overwrite the
 * excess. That avoids loops whose length is hard to predict. */
RGM_INLINE void tally_links(const rgm_adjacency *rows, path_batch *batch, uint32_t closed,
                            const rgm_dyad *middles, size_t count, const uint8_t *marks,
                            uint64_t *restrict tallies)
{
    for (size_t i = 0, first = 0; i < count; i++) {
        uint32_t place = batch->closed_before[first];
        first += rgm_degree(rows, rgm_dyad_node(middles[i]));
        do {
            memset(batch->middle_links + place, (int)rgm_dyad_link(middles[i]), LINKS_AT_ONCE);
            place += LINKS_AT_ONCE;
        } while (place < batch->closed_before[first]);
    }
    for (uint32_t i = 0; i < closed; i++) {
        rgm_dyad end = batch->closed_ends[i];
        tallies[link_triple(batch->middle_links[i], end, marks[rgm_dyad_node(end)])]++;
    }
}

/* Tallies the closed paths of a batch, which is the rows of `middles`, and returns their number. */
RGM_INLINE uint32_t tally_closed(unsigned shift, const rgm_adjacency *rows, path_batch *batch,
                                 size_t paths, const uint32_t *middles, size_t count,
                                 const uint8_t *marks, uint64_t *restrict tallies)
{
    uint32_t closed = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < paths; i++) {
        uint32_t end = batch->ends[i];
        batch->closed_before[i] = closed;
        batch->closed_ends[closed] = end;
        closed += shift ? marks[end >> shift] != 0 : marks[end];
    }
    batch->closed_before[paths] = closed;
    if (shift) {
        tally_links(rows, batch, closed, middles, count, marks, tallies);
        return closed;
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < closed; i++) {
        tallies[batch->closed_ends[i]]++;
    }
    for (size_t i = 0, first = 0, last = 0; i < count; i++, first = last) {
        last += rgm_degree(rows, middles[i]);
        tallies[middles[i]] += batch->closed_before[last] - batch->closed_before[first];
    }
    return closed;
}

/* Counts and tallies the closed paths through one `middle` whose row is too long for a batch. */
RGM_INLINE uint64_t search_through(unsigned shift, const rgm_adjacency *rows, uint32_t middle,
                                   const uint8_t *marks, uint64_t *restrict tallies)
{
    const uint32_t *row = rgm_row(rows, middle >> shift);
    uint64_t closed = 0;
    for (uint64_t i = 0, degree = rgm_degree(rows, middle >> shift); i < degree; i++) {
        uint8_t mark = marks[row[i] >> shift];
        closed += mark != 0;
        if (tallies) {
            tallies[shift ? link_triple(middle, row[i], mark) : row[i]] += mark != 0;
        }
    }
    if (tallies && !shift) {
        tallies[middle] += closed;
    }
    return closed;
}

/* The triangles whose first node is `node`. Its row is marked only once the marks are needed. */
RGM_INLINE uint64_t search_row(unsigned shift, bool compare, const rgm_adjacency *rows,
                               rgm_node node, uint8_t *marks, path_batch *batch,
                               uint64_t *restrict tallies)
{
    const uint32_t *entries = rows->neighbors;
    uint64_t total = 0;
    bool marked = false;
    for (uint64_t arc = rows->offsets[node], last = rows->offsets[node + 1]; arc < last;) {
        uint64_t first = arc;
        size_t paths =
            rgm_gather_rows(rows, entries, shift, &arc, last, rows->offsets[rows->n], batch->ends);
        batch->spent += arc > first ? paths : rgm_degree(rows, entries[arc] >> shift);
        uint32_t closed = compare ? count_equal(batch->ends, paths, rows, node) : 0;
        if (!marked && (!compare || arc == first || (tallies && closed > 0))) {
            mark_row(shift, rows, node, UINT8_MAX, marks);
            marked = true;
        }
        closed = compare || shift ? closed : count_marked(batch->ends, paths, marks, node);
        if (shift || (tallies && closed > 0)) {
            closed = tally_closed(shift, rows, batch, paths, entries + first, arc - first, marks,
                                  tallies);
        }
        total += arc > first ? closed : search_through(shift, rows, entries[arc++], marks, tallies);
    }
    if (marked) {
        mark_row(shift, rows, node, 0, marks);
    }
    return total;
}

/* Adds the triangles of a short row to the lanes of `sums`. With `credit`, a lane is split into
 * fields of CREDIT_BITS, one for each node of the row, and a triangle adds 1 to the fields of its
 * two nodes there. */
RGM_INLINE void compare_row(unsigned shift, bool credit, const rgm_adjacency *rows, uint64_t node,
                            lanes *sums)
{
    const lanes places = {0, 1, 2, 3, 4, 5, 6, 7};
    uint32_t degree = (uint32_t)rgm_degree(rows, node);
    /* Lanes past the row's end become UINT32_MAX, which equals no node. */
    lanes own = *(const lanes *)rgm_row(rows, node) >> shift | (lanes)(places >= degree);
    for (uint32_t i = 0; i < degree; i++) {
        rgm_fetch_rows_ahead(rows, rgm_row(rows, node) + i, shift,
                             rows->offsets[rows->n] - rows->offsets[node] - i);
        rgm_node middle = rgm_row(rows, node)[i] >> shift;
        const rgm_node *row = rgm_row(rows, middle);
        uint32_t length = (uint32_t)rgm_degree(rows, middle);
        uint32_t first = 0;
        do {
            lanes ends = *(const lanes *)(row + first) >> shift;
            lanes hits = {0};
            for (int place = 0; place < LANES; place++) {
                uint32_t field = credit ? 1U << CREDIT_BITS * place : UINT32_MAX;
                hits |= (lanes)(ends == own[place]) & field;
            }
            hits &= (lanes)(places + first < length);
            if (credit) {
                *sums += hits + ((lanes)(hits != 0) & 1U << CREDIT_BITS * i);
            } else {
                *sums -= hits;
            }
            first += LANES;
        } while (first < length);
    }
}

RGM_INLINE uint64_t credit_short_row(const rgm_adjacency *rows, uint64_t node,
                                     uint64_t *restrict corners)
{
    lanes sums = {0};
    compare_row(0, true, rows, node, &sums);
    const rgm_node *row = rgm_row(rows, node);
    uint64_t doubled = 0;
    for (uint32_t fields = add_lanes(&sums); fields != 0; fields >>= CREDIT_BITS) {
        uint32_t field = fields % (1 << CREDIT_BITS);
        corners[*row++] += field;
        doubled += field;
    }
    return doubled / 2;
}

RGM_KERNEL(rgm_status, search_rows, (context, oriented, first, last, marks, corners, total),
           rgm_context *context, const rgm_adjacency *oriented, uint64_t first, uint64_t last,
           uint8_t *marks, uint64_t *corners, uint64_t *total)
{
    const rgm_adjacency rows = *oriented;
    /* Without vectors this wide, the compiler would compare lane by lane. */
    bool vectors = context->isa != RGM_ISA_BASELINE;
    path_batch batch;
    batch.spent = 0;
    lanes sums = {0};
    uint64_t sum = 0;
    for (uint64_t node = first; node < last; node++) {
        uint64_t degree = rgm_degree(&rows, node);
        uint64_t found = 0;
        if (degree < 2) {
            continue;
        }
        if (degree > LANES || !vectors) {
            RGM_TRY(rgm_spend(context, &batch.spent, degree));
            found = search_row(0, vectors && degree <= LONGEST_COMPARED, &rows, (rgm_node)node,
                               marks, &batch, corners);
        } else if (corners) {
            found = credit_short_row(&rows, node, corners);
        } else {
            compare_row(0, false, &rows, node, &sums);
        }
        sum += found;
        if (corners) {
            corners[node] += found;
        }
    }
    *total = sum + add_lanes(&sums);
    return RGM_OK;
}

/* In most graphs few short rows have a triangle, and a comparison in vectors rules out the others
 * without marking them. That check is wasted where most rows have a triangle, so it is skipped
 * after a row that had one. */
RGM_KERNEL(rgm_status, search_linked_rows, (context, oriented, first, last, marks, tallies, total),
           rgm_context *context, const rgm_adjacency *oriented, uint64_t first, uint64_t last,
           uint8_t *marks, uint64_t *tallies, uint64_t *total)
{
    const rgm_adjacency rows = *oriented;
    bool vectors = context->isa != RGM_ISA_BASELINE;
    path_batch batch;
    batch.spent = 0;
    *total = 0;
    uint64_t found = 0;
    for (uint64_t node = first; node < last; node++) {
        uint64_t degree = rgm_degree(&rows, node);
        if (degree < 2) {
            continue;
        }
        if (vectors && degree <= LANES && found == 0) {
            lanes sums = {0};
            compare_row(RGM_LINK_BITS, false, &rows, node, &sums);
            if (add_lanes(&sums) == 0) {
                continue;
            }
        }
        RGM_TRY(rgm_spend(context, &batch.spent, degree));
        found = search_row(RGM_LINK_BITS, false, &rows, (rgm_node)node, marks, &batch, tallies);
        *total += found;
    }
    return RGM_OK;
}

rgm_status rgm_search_triangle_rows(rgm_context *context, const rgm_adjacency *rows, uint64_t first,
                                    uint64_t last, uint8_t *marks, uint64_t *tallies,
                                    uint64_t *total)
{
    return (rows->arc_degrees ? search_linked_rows : search_rows)[context->isa](
        context, rows, first, last, marks, tallies, total);
}
