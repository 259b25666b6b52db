/* One thread's tally of the subgraphs that a walk meets, by class.
 *
 * A *pattern* is a shape in the order of the walk. From the low bits up, each node has its code and
 * then its links from the nodes before it. Far fewer patterns occur than subgraphs, so each is
 * classified once.
 *
 * A sampled walk enters a branch by chance, and all that it finds there is a *cluster*. If the
 * chance of reaching the branch is less by d than that of reaching its parent, and the cluster
 * holds z subgraphs of a class, then the sum of d z^2 over all clusters is the Horvitz-Thompson
 * estimate of the variance of the class's total. It is unbiased, and is kept in integers so that it
 * does not depend on the threads. */
#ifndef RGM_MOTIF_WALK_TALLY_H
#define RGM_MOTIF_WALK_TALLY_H

#include "core/isa.h"
#include "motif/class_table.h"

/* A chance of 1, in a class's `squares`. */
static const double RGM_WHOLE_CHANCE = 0x1p24;

enum {
    RGM_MOST_OPEN_CLUSTERS = RGM_MOTIF_MAX_SIZE - 3
};

typedef struct {
    uint64_t pattern; /* 0 in an empty slot, since a pattern is connected. */
    uint32_t number;
} rgm_known_pattern;

/* A class's counts in the open clusters. Each cluster has a list of the classes that it holds. */
typedef struct {
    int64_t counts[RGM_MOST_OPEN_CLUSTERS];
    uint32_t next[RGM_MOST_OPEN_CLUSTERS]; /* 0 if it is not listed. */
} rgm_cluster_counts;

typedef struct {
    rgm_shape_format format;
    rgm_class_table classes;
    rgm_known_pattern *patterns;
    size_t pattern_count;
    uint32_t pattern_bits; /* There are 2^pattern_bits slots. */

    bool sampled;
    uint32_t open; /* The clusters that the walk is in. */
    uint32_t
        first[RGM_MOST_OPEN_CLUSTERS]; /* Of each list: 2 more than a number, or 1 at the end. */
    rgm_cluster_counts *clusters;      /* By class. */
    size_t cluster_capacity;
    uint64_t steps; /* Since the last poll. */
} rgm_walk_tally;

/* Takes a struct that is zeroed but for `format` and `sampled`. */
rgm_status rgm_walk_tally_start(rgm_context *context, rgm_walk_tally *tally);
void rgm_walk_tally_clear(rgm_walk_tally *tally);

rgm_status rgm_learn_pattern(rgm_context *context, rgm_walk_tally *tally, uint64_t pattern,
                             uint32_t *number);

RGM_INLINE rgm_known_pattern *rgm_pattern_slot(const rgm_walk_tally *tally, uint64_t pattern)
{
    uint64_t at = (pattern ^ pattern >> 29) * RGM_GOLDEN_RATIO >> (64 - tally->pattern_bits);
    while (tally->patterns[at].pattern != pattern && tally->patterns[at].pattern) {
        at = (at + 1) & ((UINT64_C(1) << tally->pattern_bits) - 1);
    }
    return &tally->patterns[at];
}

RGM_INLINE void rgm_tally_class(rgm_walk_tally *tally, uint32_t number, int64_t count)
{
    if (tally->open == 0) {
        rgm_wide wrapped = (rgm_wide)count;
        tally->classes.entries[number].total += wrapped;
        return;
    }
    rgm_cluster_counts *own = &tally->clusters[number];
    uint32_t level = tally->open - 1;
    own->counts[level] += count;
    if (own->next[level] == 0) {
        own->next[level] = tally->first[level];
        tally->first[level] = number + 2;
    }
}

RGM_INLINE rgm_status rgm_tally_pattern(rgm_context *context, rgm_walk_tally *tally,
                                        uint64_t pattern, int64_t count)
{
    const rgm_known_pattern *known = rgm_pattern_slot(tally, pattern);
    uint32_t number = known->number;
    if (!known->pattern) {
        RGM_TRY(rgm_learn_pattern(context, tally, pattern, &number));
    }
    rgm_tally_class(tally, number, count);
    return RGM_OK;
}

static inline void rgm_open_cluster(rgm_walk_tally *tally)
{
    tally->first[tally->open++] = 1;
}

/* `lost_chance` is the d above. */
void rgm_close_cluster(rgm_walk_tally *tally, double lost_chance);

#endif
