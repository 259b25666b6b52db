/* The insides of a grouped chain.
 *
 * The graph is an array of *links*, two *places* each. A link is an edge or, if those are kept, a
 * mutual pair. Nodes move from place to place, and the group of a place never changes. */
#ifndef RGM_REWIRE_GROUPED_LAYOUT_H
#define RGM_REWIRE_GROUPED_LAYOUT_H

#include "rewire/grouped.h"

/* A place whose node can move. It draws its partner from `count` slots, starting at `low`. */
typedef struct {
    uint32_t place;
    uint32_t low;
    uint32_t count;
} rgm_slot;

struct rgm_grouped_chain {
    const rgm_graph *start;
    const rgm_attribute *types; /* Or NULL. */
    uint64_t type_count;
    const uint64_t *ranks;
    bool mutual;
    bool directed; /* Whether a link and its reverse may both be present. */

    uint64_t links;
    rgm_node *ends;
    uint32_t *source_place; /* For each edge of the start. */
    uint64_t *groups;       /* For each place. */
    uint64_t group_count;
    rgm_slot *slots; /* In order of group. */
    uint64_t slot_count;
};

#endif
