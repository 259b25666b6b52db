/* Copies the rows of many nodes end to end. Rows are short and vary in length, so a loop over each
 * row would spend its time on mispredicted exits. One loop over the copy has a single exit. */
#ifndef RGM_GRAPH_GATHER_H
#define RGM_GRAPH_GATHER_H

#include "graph/adjacency.h"
#include "numeric/lanes.h"

enum {
    /* The most entries copied at once, so that the copy stays in the first-level cache. */
    RGM_MOST_GATHERED = 2048,
    /* Rows are copied in runs of this many, which stay within the pool's slack. */
    RGM_GATHER_RUN = RGM_POOL_SLACK / sizeof(rgm_node),
    RGM_GATHER_AHEAD = 32
};

/* Prefetches the offsets and the rows that a loop over `nodes` will soon need, since they lie
 * anywhere in memory. `count` nodes are left, and each is shifted up by `shift` bits. */
RGM_INLINE void rgm_fetch_rows_ahead(const rgm_adjacency *rows, const rgm_node *nodes,
                                     unsigned shift, uint64_t count)
{
    if (count > 2 * RGM_GATHER_AHEAD) {
        __builtin_prefetch(&rows->offsets[nodes[2 * RGM_GATHER_AHEAD] >> shift]);
        const rgm_node *row = rgm_row(rows, nodes[RGM_GATHER_AHEAD] >> shift);
        __builtin_prefetch(row);
        __builtin_prefetch(row + RGM_GATHER_RUN - 1);
    }
}

/* Copies the rows of nodes[*next] up to nodes[last] while they fit, advances `*next` past them, and
 * returns the number of entries copied. `nodes` has `count` in all. `copy` has room for
 * RGM_MOST_GATHERED + RGM_GATHER_RUN entries. */
RGM_INLINE size_t rgm_gather_rows(const rgm_adjacency *rows, const rgm_node *nodes, unsigned shift,
                                  uint64_t *next, uint64_t last, uint64_t count, rgm_node *copy)
{
    size_t gathered = 0;
    for (; *next < last && gathered + rgm_degree(rows, nodes[*next] >> shift) <= RGM_MOST_GATHERED;
         ++*next) {
        rgm_fetch_rows_ahead(rows, nodes + *next, shift, count - *next);
        const rgm_node *row = rgm_row(rows, nodes[*next] >> shift);
        size_t length = rgm_degree(rows, nodes[*next] >> shift);
        size_t done = 0;
        do {
            for (size_t i = done; i < done + RGM_GATHER_RUN; i += RGM_HALF_WORD_LANES) {
                *(rgm_half_words *)(copy + gathered + i) = *(const rgm_half_words *)(row + i);
            }
            done += RGM_GATHER_RUN;
        } while (done < length);
        gathered += length;
    }
    return gathered;
}

/* The same, but it always advances: a row that is too long to copy is given where it lies. Returns
 * the entries, which number *length. */
RGM_INLINE const rgm_node *rgm_next_rows(const rgm_adjacency *rows, const rgm_node *nodes,
                                         uint64_t *next, uint64_t last, uint64_t count,
                                         rgm_node *copy, uint64_t *length)
{
    uint64_t first = *next;
    *length = rgm_gather_rows(rows, nodes, 0, next, last, count, copy);
    if (*next > first) {
        return copy;
    }
    *length = rgm_degree(rows, nodes[(*next)++]);
    return rgm_row(rows, nodes[first]);
}

#endif
