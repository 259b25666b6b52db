/* The *graphlets* are the connected undirected graphs on two to five nodes. Nodes that a symmetry
 * exchanges are in one *orbit*. Both are numbered as by Pržulj (2007) and ORCA.
 *
 * The fast methods count *maps*: ways to send a graphlet's nodes to a graph's so that edges go to
 * edges, whatever else joins the images. Two nodes may share an image, which keeps the formulas
 * free of corrections. Only the dense graphlets that say so are mapped one to one. The image of a
 * map induces a graphlet that is smaller or denser, so the induced counts follow by substitution.
 */
#ifndef RGM_MOTIF_GRAPHLETS_GRAPHLETS_H
#define RGM_MOTIF_GRAPHLETS_GRAPHLETS_H

#include "core/common.h"

enum {
    RGM_GRAPHLETS = 30,
    RGM_GRAPHLET_NODES = 5,
    RGM_SMALL_ORBITS = 15, /* Of the graphlets on up to four nodes. */
    RGM_ORBITS = 73
};

typedef struct {
    const char *edges; /* Such as "01 02", in the order of the nodes that gives the class's id. */
    uint32_t size;
    uint8_t orbits[RGM_GRAPHLET_NODES]; /* Of each node. */
    bool one_to_one;
} rgm_graphlet;

extern const rgm_graphlet rgm_graphlets[RGM_GRAPHLETS];

/* The orbits of the graphlets on up to `size` nodes, which is from 2 to 5. */
static inline uint32_t rgm_orbit_count(uint32_t size)
{
    return (const uint32_t[]){[2] = 1, [3] = 4, [4] = RGM_SMALL_ORBITS, [5] = RGM_ORBITS}[size];
}

/* For each orbit, the maps that one induced copy holds with a given node in that orbit. */
typedef struct {
    uint32_t size;
    struct {
        uint32_t symmetries; /* The maps of its own orbit. */
        uint32_t length;
        uint8_t others[RGM_ORBITS]; /* The other orbits that have maps onto it, and how many. */
        uint8_t maps[RGM_ORBITS];
    } orbits[RGM_ORBITS];
} rgm_map_table;

void rgm_map_table_fill(uint32_t size, rgm_map_table *table);

/* Turns each orbit's count of maps, at one node or summed over nodes, into its induced count. */
void rgm_keep_induced(const rgm_map_table *table, rgm_wide *counts);

#endif
