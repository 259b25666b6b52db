/* Rows of neighbours that follow a walker's graph, with direction ignored and in no order. Each end
 * of an edge owns one entry of its node's row, so a mutual pair is there twice, and a swap rewrites
 * four entries whatever the degrees. */
#ifndef RGM_REWIRE_CONSTRAINTS_NEIGHBORS_H
#define RGM_REWIRE_CONSTRAINTS_NEIGHBORS_H

#include "rewire/degrees/graphical.h"

/* All that a search needs of a node, in one cache line. */
typedef struct {
    uint32_t start;
    uint32_t count;
    uint32_t mark;
    rgm_node parent;
} rgm_neighbor_row;

typedef struct {
    const rgm_degrees *degrees;
    rgm_neighbor_row *rows;
    rgm_node *nodes;
    uint32_t *entries; /* For each place in the walker's ends, its entry in `nodes`. */
    uint64_t work;     /* Entries read, for the caller to poll by and reset. */

    /* One search may cross the whole graph, so it polls. After a cancel, searches give no true
     * answers until the rows are filled again. */
    rgm_context *context;
    rgm_status status;

    bool is_of_paths; /* Nearly every node has degree 2. */
    uint32_t last_mark;
    rgm_node *queues[2];

    /* The rows' parents form a tree of edges that are present. Its nodes are known to be connected,
     * so a search may stop at any of them. Swaps only cut branches off it. It is grown anew once
     * searches have cost as much as that does. */
    uint64_t searched; /* The entries read since the tree was grown. */
    rgm_node root;     /* A hub, which keeps the branches short. */
} rgm_neighbors;

/* Rows with room for these degrees, to be filled before use. The pool's status tells of a failure.
 */
void rgm_neighbors_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                       rgm_neighbors *neighbors);
rgm_status rgm_neighbors_fill(rgm_context *context, rgm_neighbors *neighbors, const rgm_node *ends);

RGM_INLINE void rgm_exchange_words(uint32_t *words, uint64_t first, uint64_t second)
{
    uint32_t held = words[first];
    words[first] = words[second];
    words[second] = held;
}

/* Follows the exchange of the ends at two places. Doing it twice undoes it. */
RGM_INLINE void rgm_neighbors_exchange(const rgm_neighbors *neighbors, uint64_t first,
                                       uint64_t second)
{
    uint32_t *entries = neighbors->entries;
    rgm_exchange_words(neighbors->nodes, entries[first ^ 1], entries[second ^ 1]);
    rgm_exchange_words(neighbors->nodes, entries[first], entries[second]);
    rgm_exchange_words(entries, first, second);
}

/* Call it before the rows lose the edge between u and v. If that is in the tree, the branch below
 * it leaves the tree. */
void rgm_neighbors_part(rgm_neighbors *neighbors, rgm_node u, rgm_node v);

/* Grows the tree anew if that is due. It changes no answer, only the time that searches take. */
rgm_status rgm_neighbors_tend_tree(rgm_context *context, rgm_neighbors *neighbors);

/* Whether a path joins two different nodes. It searches from both, until the searches meet or both
 * have found the tree. */
bool rgm_neighbors_reach(rgm_neighbors *neighbors, rgm_node u, rgm_node v);

enum {
    RGM_MOST_ISLET_ENDS = 1 << 14
};

/* An *islet* is a component with fewer than `ends` ends of edges, and no node with `degree` of
 * them. Neither bound exceeds RGM_MOST_ISLET_ENDS. */
typedef struct {
    uint32_t ends;
    uint32_t degree;
} rgm_islet_bounds;

/* Whether the edge between u and v lies in an islet. It reads at most `ends` entries. */
bool rgm_neighbors_on_islet(rgm_neighbors *neighbors, rgm_node u, rgm_node v,
                            rgm_islet_bounds bounds);

#endif
