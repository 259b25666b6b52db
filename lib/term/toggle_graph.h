/* A simple graph whose ties are added and removed one at a time. Terms compute their change
 * statistics on it, and the chains of an ERGM walk on it.
 *
 * Each node has an unordered list of neighbours, behind a 64-bit signature that settles most
 * questions in a sparse graph without reading the list. Small graphs also keep a bit matrix. */
#ifndef RGM_TERM_TOGGLE_GRAPH_H
#define RGM_TERM_TOGGLE_GRAPH_H

#include "core/memory.h"
#include "graph/graph.h"
#include "numeric/lanes.h"

/* A node's out-neighbours or its in-neighbours. In an undirected graph both sides are the same. */
typedef enum {
    RGM_SIDE_OUT,
    RGM_SIDE_IN
} rgm_side;

enum {
    /* This many neighbours fill the rest of a row's cache line. */
    RGM_ROW_INLINE = 10,
    /* Up to this many words a row, counting bits is faster than walking a list. A row of more than
     * one word is padded to as many, so that the loop over them can be unrolled. */
    RGM_SHORT_BIT_ROW = 4,
    /* The first places of a row are read as one vector, since a loop of varying length is
     * mispredicted. Those that are not in use hold RGM_NO_NEIGHBOR. */
    RGM_ROW_LANES = RGM_HALF_WORD_LANES,
    /* The longest row that rgm_match_rows() compares with a short one. */
    RGM_MOST_MATCHED = 24
};

#define RGM_NO_NEIGHBOR UINT32_MAX

typedef struct {
    uint64_t signature; /* Bit (k mod 64) is set for each neighbour k. */
    rgm_node *nodes;    /* `own`, until the row outgrows it. */
    uint32_t degree;
    uint32_t capacity;
    rgm_node own[RGM_ROW_INLINE];
} rgm_toggle_row;

typedef struct rgm_toggle_graph {
    uint64_t n;
    uint64_t ties;
    bool directed;
    const uint8_t *modes;    /* NULL for one mode. Borrowed. */
    rgm_toggle_row *rows[2]; /* By side. */
    uint64_t *bits[2];       /* By side: `words` words for each node. */
    uint32_t words;          /* 0 if the graph is too large for a bit matrix. */
    rgm_node *spare;         /* Room for rows that grow. */
    uint64_t spare_count;
    rgm_pool pool;
} rgm_toggle_graph;

void rgm_toggle_graph_free(rgm_toggle_graph *graph);
RGM_DEFINE_OWNED(rgm_toggle_graph)

/* A graph with no ties. `modes` is NULL or outlives it. */
rgm_status rgm_toggle_graph_new(rgm_context *context, uint64_t n, bool directed,
                                const uint8_t *modes, rgm_toggle_graph **graph);

/* The ties of `source`, which outlives it, without self-loops or repeats. */
rgm_status rgm_toggle_graph_from(rgm_context *context, const rgm_graph *source,
                                 rgm_toggle_graph **graph);

/* Removes every tie, and keeps the memory. */
void rgm_toggle_clear(rgm_toggle_graph *graph);

/* For rgm_toggle_add(): doubles the capacity of a row. */
rgm_status rgm_toggle_grow(rgm_context *context, rgm_toggle_graph *graph, rgm_toggle_row *row);

RGM_INLINE rgm_side rgm_other_side(rgm_side side)
{
    return side == RGM_SIDE_OUT ? RGM_SIDE_IN : RGM_SIDE_OUT;
}

RGM_INLINE uint64_t rgm_node_bit(rgm_node node)
{
    return UINT64_C(1) << (node % 64);
}

RGM_INLINE uint32_t rgm_toggle_degree(const rgm_toggle_graph *graph, rgm_side side, rgm_node node)
{
    return graph->rows[side][node].degree;
}

/* In no order, and valid until the next change. */
RGM_INLINE const rgm_node *rgm_toggle_neighbors(const rgm_toggle_graph *graph, rgm_side side,
                                                rgm_node node)
{
    return graph->rows[side][node].nodes;
}

RGM_INLINE const uint64_t *rgm_toggle_bits(const rgm_toggle_graph *graph, rgm_side side,
                                           rgm_node node)
{
    return graph->bits[side] + (size_t)node * graph->words;
}

/* Whether `other` is among the neighbours on that side of `node`. */
RGM_INLINE bool rgm_toggle_is_neighbor(const rgm_toggle_graph *graph, rgm_side side, rgm_node node,
                                       rgm_node other)
{
    if (graph->words) {
        return rgm_toggle_bits(graph, side, node)[other / 64] & rgm_node_bit(other);
    }
    const rgm_toggle_row *row = &graph->rows[side][node];
    if (!(row->signature & rgm_node_bit(other))) {
        return false;
    }
    if (row->degree > RGM_ROW_INLINE &&
        rgm_toggle_degree(graph, rgm_other_side(side), other) < row->degree) {
        row = &graph->rows[rgm_other_side(side)][other];
        other = node;
    }
    bool found = false;
    for (uint32_t i = 0; i < row->degree; i++) {
        found |= row->nodes[i] == other;
    }
    return found;
}

RGM_INLINE bool rgm_toggle_has(const rgm_toggle_graph *graph, rgm_node tail, rgm_node head)
{
    return rgm_toggle_is_neighbor(graph, RGM_SIDE_OUT, tail, head);
}

RGM_INLINE bool rgm_can_match(const rgm_toggle_row *shorter, const rgm_toggle_row *longer)
{
    return (shorter->degree <= RGM_ROW_LANES) & (longer->degree <= RGM_MOST_MATCHED);
}

/* A bit for each place in the shorter row whose node is in the longer too. */
RGM_INLINE uint32_t rgm_match_rows(const rgm_toggle_row *shorter, const rgm_toggle_row *longer)
{
    rgm_half_words nodes = *(const rgm_half_words *)shorter->nodes;
    rgm_half_words found = {0};
    for (uint32_t i = 0; i < RGM_ROW_LANES; i++) {
        found |= (rgm_half_words)(nodes == longer->nodes[i]);
    }
    for (uint32_t i = RGM_ROW_LANES; i < longer->degree; i++) {
        found |= (rgm_half_words)(nodes == longer->nodes[i]);
    }
    rgm_four_words bits = (rgm_four_words)(found & (rgm_half_words){1, 2, 4, 8, 16, 32, 64, 128});
    uint64_t both = (bits[0] | bits[2]) | (bits[1] | bits[3]);
    return (uint32_t)(both | both >> 32) & ((1U << shorter->degree) - 1);
}

/* How many nodes are neighbours both of `a` on its side and of `b` on its side. The two-paths
 * a -> k -> b are rgm_toggle_shared(graph, RGM_SIDE_OUT, a, RGM_SIDE_IN, b). */
RGM_INLINE uint32_t rgm_toggle_shared(const rgm_toggle_graph *graph, rgm_side a_side, rgm_node a,
                                      rgm_side b_side, rgm_node b)
{
    uint32_t count = 0;
    const rgm_toggle_row *a_row = &graph->rows[a_side][a];
    const rgm_toggle_row *b_row = &graph->rows[b_side][b];
    if (graph->words == 1) {
        return (uint32_t)__builtin_popcountll(a_row->signature & b_row->signature);
    }
    if (graph->words == RGM_SHORT_BIT_ROW) {
        return rgm_count_common(rgm_toggle_bits(graph, a_side, a),
                                rgm_toggle_bits(graph, b_side, b), RGM_SHORT_BIT_ROW);
    }
    if (rgm_can_match(a_row, b_row)) {
        return (uint32_t)__builtin_popcount(rgm_match_rows(a_row, b_row));
    }
    if (graph->words && graph->words < 2 * rgm_min(a_row->degree, b_row->degree)) {
        return rgm_count_common(rgm_toggle_bits(graph, a_side, a),
                                rgm_toggle_bits(graph, b_side, b), graph->words);
    }
    if (!(a_row->signature & b_row->signature)) {
        return 0;
    }
    bool walk_a = a_row->degree <= b_row->degree;
    const rgm_toggle_row *walked = walk_a ? a_row : b_row;
    if (rgm_can_match(b_row, a_row)) {
        return (uint32_t)__builtin_popcount(rgm_match_rows(b_row, a_row));
    }
    for (uint32_t i = 0; i < walked->degree; i++) {
        count += rgm_toggle_is_neighbor(graph, walk_a ? b_side : a_side, walk_a ? b : a,
                                        walked->nodes[i]);
    }
    return count;
}

/* Walks the nodes that rgm_toggle_shared() counts:
 *
 *     rgm_shared_walk walk = rgm_walk_shared(graph, RGM_SIDE_OUT, a, RGM_SIDE_IN, b);
 *     for (rgm_node k; rgm_next_shared(graph, &walk, &k);) { ... }
 *
 * It finds up to 64 at a time without a branch for each, from the bit matrix or from a list. */
typedef struct {
    uint64_t found; /* A bit for each of the 64 places from `base`. */
    uint32_t base;
    uint32_t next; /* The first place that has not been looked at. */
    uint32_t end;
    const rgm_node *nodes; /* The shorter row, or NULL if the places are nodes. */
    rgm_side sides[2];     /* If `nodes` is set, it is the row of ends[0] on sides[0]. */
    rgm_node ends[2];
} rgm_shared_walk;

RGM_INLINE rgm_shared_walk rgm_walk_shared(const rgm_toggle_graph *graph, rgm_side a_side,
                                           rgm_node a, rgm_side b_side, rgm_node b)
{
    const rgm_toggle_row *a_row = &graph->rows[a_side][a];
    const rgm_toggle_row *b_row = &graph->rows[b_side][b];
    uint64_t common = a_row->signature & b_row->signature;
    if (!common || graph->words == 1) {
        return (rgm_shared_walk){.found = common};
    }
    bool a_first = a_row->degree <= b_row->degree;
    const rgm_toggle_row *row = a_first ? a_row : b_row;
    const rgm_toggle_row *longer = a_first ? b_row : a_row;
    if (rgm_can_match(row, longer)) {
        return (rgm_shared_walk){.found = rgm_match_rows(row, longer), .nodes = row->nodes};
    }
    bool by_bits = graph->words && graph->words < row->degree;
    return (rgm_shared_walk){.end = by_bits ? (uint32_t)graph->n : row->degree,
                             .nodes = by_bits ? NULL : row->nodes,
                             .sides = {a_first ? a_side : b_side, a_first ? b_side : a_side},
                             .ends = {a_first ? a : b, a_first ? b : a}};
}

RGM_INLINE bool rgm_next_shared(const rgm_toggle_graph *graph, rgm_shared_walk *walk,
                                rgm_node *node)
{
    while (!walk->found) {
        if (walk->next >= walk->end) {
            return false;
        }
        walk->base = walk->next;
        uint32_t count = (uint32_t)rgm_min(64, walk->end - walk->base);
        walk->next += count;
        if (!walk->nodes) {
            walk->found = rgm_toggle_bits(graph, walk->sides[0], walk->ends[0])[walk->base / 64] &
                          rgm_toggle_bits(graph, walk->sides[1], walk->ends[1])[walk->base / 64];
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            walk->found |= (uint64_t)rgm_toggle_is_neighbor(graph, walk->sides[1], walk->ends[1],
                                                            walk->nodes[walk->base + i])
                           << i;
        }
    }
    uint32_t place = walk->base + (uint32_t)__builtin_ctzll(walk->found);
    walk->found &= walk->found - 1;
    *node = walk->nodes ? walk->nodes[place] : place;
    return true;
}

RGM_INLINE void rgm_toggle_flip_bits(rgm_toggle_graph *graph, rgm_node tail, rgm_node head)
{
    if (graph->words) {
        graph->bits[RGM_SIDE_OUT][(size_t)tail * graph->words + head / 64] ^= rgm_node_bit(head);
        graph->bits[RGM_SIDE_IN][(size_t)head * graph->words + tail / 64] ^= rgm_node_bit(tail);
    }
}

/* Adds a tie that is absent, between two different nodes. A failure changes nothing. Putting back
 * a tie that was removed cannot fail, since rows never shrink. */
RGM_INLINE rgm_status rgm_toggle_add(rgm_context *context, rgm_toggle_graph *graph, rgm_node tail,
                                     rgm_node head)
{
    rgm_toggle_row *out = &graph->rows[RGM_SIDE_OUT][tail];
    rgm_toggle_row *in = &graph->rows[RGM_SIDE_IN][head];
    if (__builtin_expect(out->degree == out->capacity, 0)) {
        RGM_TRY(rgm_toggle_grow(context, graph, out));
    }
    if (__builtin_expect(in->degree == in->capacity, 0)) {
        RGM_TRY(rgm_toggle_grow(context, graph, in));
    }
    out->nodes[out->degree++] = head;
    out->signature |= rgm_node_bit(head);
    in->nodes[in->degree++] = tail;
    in->signature |= rgm_node_bit(tail);
    rgm_toggle_flip_bits(graph, tail, head);
    graph->ties++;
    return RGM_OK;
}

RGM_INLINE uint64_t rgm_fold_bits(const uint64_t *bits, uint32_t words)
{
    uint64_t signature = 0;
    for (uint32_t word = 0; word < words; word++) {
        signature |= bits[word];
    }
    return signature;
}

/* The row's signature, once it has lost the neighbour `lost`. */
RGM_INLINE uint64_t rgm_signature_without(const rgm_toggle_graph *graph, rgm_side side,
                                          rgm_node node, rgm_node lost)
{
    const rgm_toggle_row *row = &graph->rows[side][node];
    uint64_t signature = 0;
    if (graph->words == 1) {
        return row->signature ^ rgm_node_bit(lost);
    }
    if (graph->words == RGM_SHORT_BIT_ROW) {
        return rgm_fold_bits(rgm_toggle_bits(graph, side, node), RGM_SHORT_BIT_ROW);
    }
    if (graph->words && graph->words <= rgm_max(RGM_ROW_LANES, row->degree)) {
        return rgm_fold_bits(rgm_toggle_bits(graph, side, node), graph->words);
    }
    for (uint32_t i = 0; i < RGM_ROW_LANES; i++) {
        signature |= (uint64_t)(row->nodes[i] != RGM_NO_NEIGHBOR) << (row->nodes[i] % 64);
    }
    for (uint32_t i = RGM_ROW_LANES; i < row->degree; i++) {
        signature |= rgm_node_bit(row->nodes[i]);
    }
    return signature;
}

/* The last neighbour takes the place of the one that goes. */
RGM_INLINE void rgm_toggle_row_remove(rgm_toggle_graph *graph, rgm_side side, rgm_node node,
                                      rgm_node lost)
{
    rgm_toggle_row *row = &graph->rows[side][node];
    rgm_node *nodes = row->nodes;
    uint32_t degree = --row->degree;
    rgm_node last = nodes[degree];
    rgm_half_words first = *(rgm_half_words *)nodes;
    rgm_half_words is_lost = (rgm_half_words)(first == lost);
    *(rgm_half_words *)nodes =
        (first & ~is_lost) | (last & is_lost) | (rgm_half_words)(first == last);
    for (uint32_t i = RGM_ROW_LANES; i < degree; i++) {
        nodes[i] = nodes[i] == lost ? last : nodes[i];
    }
    row->signature = rgm_signature_without(graph, side, node, lost);
}

/* Removes a tie that is present, in time proportional to its ends' degrees. */
RGM_INLINE void rgm_toggle_remove(rgm_toggle_graph *graph, rgm_node tail, rgm_node head)
{
    rgm_toggle_flip_bits(graph, tail, head);
    rgm_toggle_row_remove(graph, RGM_SIDE_OUT, tail, head);
    rgm_toggle_row_remove(graph, RGM_SIDE_IN, head, tail);
    graph->ties--;
}

#endif
