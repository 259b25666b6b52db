/* Uniform subsets of a range of integers, in increasing order. */
#ifndef RGM_RANDOM_SUBSET_H
#define RGM_RANDOM_SUBSET_H

#include "core/stream.h"

enum {
    RGM_SUBSET_PIECE = 2560 /* The most positions that a sink gets at once. */
};

typedef void (*rgm_subset_sink)(void *user, const uint64_t *positions, size_t count);

/* Chooses `count` of the `range` integers from `first` on, each subset equally likely, and passes
 * them to `sink` in order. The time follows `count`, at any density. Uses 46 KiB of stack. */
void rgm_random_subset(rgm_stream *stream, uint64_t first, uint64_t range, uint64_t count,
                       rgm_subset_sink sink, void *user);

#endif
