/* The triangles of each class that a move would make and break, found without making it. With the
 * degrees and each node's mutual pairs fixed, those counts fix the triad census. */
#ifndef RGM_REWIRE_CONSTRAINTS_MOVE_TRIANGLES_H
#define RGM_REWIRE_CONSTRAINTS_MOVE_TRIANGLES_H

#include "motif/triad.h"
#include "rewire/chain/edge_set.h"
#include "rewire/constraints/hub_pairs.h"
#include "rewire/constraints/neighbors.h"
#include "stats/bit_matrix.h"

#include <string.h>

enum {
    RGM_WORDS_AT_ONCE = 4
};

typedef struct {
    /* The change so far in each class's count. It is doubled in a directed graph with no bit
     * matrix. */
    int64_t extra[RGM_TRIAD_CLASSES];
    const rgm_edge_set *set;
    rgm_isa isa;

    /* Common neighbours come from a row of bits for each node, with direction ignored, if those
     * are short. Otherwise the matrix has no bits, and they come from `neighbors` or `hubs`. */
    rgm_bit_matrix matrix; /* Its rows are a multiple of RGM_WORDS_AT_ONCE long. */
    rgm_neighbors *neighbors;
    rgm_hub_pairs hubs;
} rgm_triangles;

/* The link from u to v changes. An undirected edge counts as a mutual pair. */
typedef struct {
    rgm_node u;
    rgm_node v;
    unsigned before;
    unsigned after;
} rgm_link_change;

RGM_INLINE unsigned rgm_link_between(const rgm_edge_set *set, rgm_node u, rgm_node v)
{
    unsigned forward = rgm_edge_set_has(set, u, v);
    return set->directed
               ? forward * RGM_LINK_OUT + rgm_edge_set_has(set, v, u) * (unsigned)RGM_LINK_IN
               : forward * RGM_LINK_MUTUAL;
}

/* The caller keeps `set`, `neighbors` and any matrix up to date. */
rgm_status rgm_triangles_new(rgm_context *context, rgm_pool *pool, const rgm_edge_set *set,
                             const rgm_degrees *degrees, rgm_neighbors *neighbors,
                             rgm_triangles *triangles);
rgm_status rgm_triangles_fill(rgm_context *context, const rgm_triangles *triangles,
                              const rgm_degrees *degrees, const rgm_node *ends);

/* Updates the hubs' counts of common neighbours for these changes, which are being made. */
RGM_INLINE void rgm_triangles_follow(const rgm_triangles *triangles, const rgm_link_change *changes,
                                     size_t count)
{
    const rgm_hub_pairs *hubs = &triangles->hubs;
    for (size_t i = 0; hubs->count > 0 && i < count; i++) {
        rgm_link_change link = changes[i];
        if (triangles->neighbors->rows[link.u].count >= hubs->least_degree) {
            rgm_hub_pairs_relink(hubs, link.u, link.v, link.after);
        }
        if (triangles->neighbors->rows[link.v].count >= hubs->least_degree) {
            rgm_hub_pairs_relink(hubs, link.v, link.u, rgm_reverse_link(link.after));
        }
    }
}

RGM_INLINE int64_t rgm_triangles_on(const rgm_bit_matrix *matrix, uint64_t u, uint64_t v)
{
    return (int64_t)rgm_shared_neighbors(matrix, RGM_WORDS_AT_ONCE, u, v);
}

/* If false, a change to the links of the cycle a, b, c, d changes no triangle. */
RGM_INLINE bool rgm_triangles_may_change(const rgm_bit_matrix *matrix, uint64_t a, uint64_t b,
                                         uint64_t c, uint64_t d)
{
    const uint64_t *bits = matrix->bits;
    uint64_t words = matrix->words;
    uint64_t shared[RGM_WORDS_AT_ONCE] = {0};
    for (uint64_t start = 0; start < words; start += RGM_WORDS_AT_ONCE) {
        for (uint64_t i = 0; i < RGM_WORDS_AT_ONCE; i++) {
            shared[i] |= (bits[a * words + start + i] | bits[c * words + start + i]) &
                         (bits[b * words + start + i] | bits[d * words + start + i]);
        }
    }
    return shared[0] | shared[1] | shared[2] | shared[3];
}

/* Counts a change to each link of a cycle of three or four nodes: link i ends where link i + 1
 * starts. */
void rgm_triangles_count(rgm_triangles *triangles, const rgm_link_change *cycle, size_t length);

RGM_INLINE bool rgm_triangles_are_kept(const rgm_triangles *triangles)
{
    int64_t extra = 0;
    for (size_t kind = 0; kind < RGM_TRIAD_CLASSES; kind++) {
        extra |= triangles->extra[kind];
    }
    return extra == 0;
}

/* Resets the changes in `extra` to 0, and returns whether they were all 0 already. */
RGM_INLINE bool rgm_triangles_forget(rgm_triangles *triangles)
{
    bool kept = rgm_triangles_are_kept(triangles);
    memset(triangles->extra, 0, sizeof triangles->extra);
    return kept;
}

#endif
