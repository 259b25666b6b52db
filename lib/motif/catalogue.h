/* The isomorphism classes of graphs on a few nodes. A catalogue is immutable, so one serves many
 * censuses and threads.
 *
 * A code is a labelled graph on nodes 0 to size-1, with one bit for each possible edge. Codes are
 * in the same order as mfinder's sums, so the least code of a class gives its id. */
#ifndef RGM_MOTIF_CATALOGUE_H
#define RGM_MOTIF_CATALOGUE_H

#include "core/memory.h"
#include "motif/graphlets/graphlets.h"

#include <rgm/motif.h>

enum {
    RGM_CATALOGUE_MAX_SIZE = 6,
    RGM_MOTIF_MAX_BITS = 20,
    RGM_UNLISTED = UINT16_MAX
};

typedef struct rgm_catalogue {
    uint32_t size;
    bool directed;
    bool all_triads;
    bool induced;
    uint32_t bits;            /* In a code. */
    uint32_t classes;         /* They are numbered in order of id. */
    uint32_t *codes;          /* The least of each class. */
    uint16_t *class_of;       /* Of each code, or RGM_UNLISTED. */
    rgm_map_table *map_table; /* For undirected size 5. */
    rgm_pool memory;
} rgm_catalogue;

static inline bool rgm_has_catalogue(bool directed, uint32_t size)
{
    return size + directed <= RGM_CATALOGUE_MAX_SIZE;
}

/* `size` is at least 3, and `flags` are ::rgm_census_flag bits that suit it. */
rgm_status rgm_catalogue_new(rgm_context *context, bool directed, uint32_t size, uint64_t flags,
                             rgm_catalogue **catalogue);
void rgm_catalogue_free(rgm_catalogue *catalogue);
RGM_DEFINE_OWNED(rgm_catalogue)

/* The code with one arc, or with one edge if the catalogue is undirected. */
static inline uint32_t rgm_arc_code(const rgm_catalogue *catalogue, uint32_t from, uint32_t to)
{
    if (catalogue->directed) {
        return 1U << (from * (catalogue->size - 1) + to - (to > from));
    }
    return 1U << (from > to ? from * (from - 1) / 2 + to : to * (to - 1) / 2 + from);
}

uint64_t rgm_class_id(const rgm_catalogue *catalogue, uint32_t index);

#endif
