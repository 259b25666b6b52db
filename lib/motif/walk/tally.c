#include "motif/walk/tally.h"

#include "core/pace.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_PATTERN_BITS = 10,
    /* 64 MiB. When that is full the patterns are forgotten, which costs only time. */
    MOST_PATTERN_BITS = 22,
    STEPS_TO_CLASSIFY = 200
};

rgm_status rgm_walk_tally_start(rgm_context *context, rgm_walk_tally *tally)
{
    tally->pattern_bits = FIRST_PATTERN_BITS;
    tally->patterns =
        rgm_allocate_zeroed(context, 1U << FIRST_PATTERN_BITS, sizeof *tally->patterns);
    return tally->patterns ? RGM_OK : RGM_ERROR_MEMORY;
}

void rgm_walk_tally_clear(rgm_walk_tally *tally)
{
    rgm_class_table_clear(&tally->classes);
    free(tally->patterns);
    free(tally->clusters);
    *tally = (rgm_walk_tally){0};
}

static rgm_shape shape_of_pattern(rgm_shape_format format, uint64_t pattern)
{
    rgm_shape shape = {0};
    for (uint32_t node = 0; node < format.size; node++) {
        shape.nodes[node] = (uint8_t)(pattern % (1U << format.node_bits));
        pattern >>= format.node_bits;
        for (uint32_t earlier = 0; earlier < node; earlier++) {
            rgm_set_link(format, &shape, earlier, node, pattern);
            pattern >>= rgm_link_bits(format);
        }
    }
    return shape;
}

static rgm_status move_patterns(rgm_context *context, rgm_walk_tally *tally,
                                const rgm_known_pattern *old, size_t slots)
{
    RGM_FOR_POLLED (context, i, slots) {
        if (old[i].pattern) {
            *rgm_pattern_slot(tally, old[i].pattern) = old[i];
        }
    }
    return RGM_OK;
}

static rgm_status make_room(rgm_context *context, rgm_walk_tally *tally)
{
    size_t slots = (size_t)1 << tally->pattern_bits;
    rgm_known_pattern *old = tally->patterns;
    /* The classes need the greater part of the memory. */
    if (tally->pattern_bits == MOST_PATTERN_BITS ||
        rgm_memory_require(context, 16.0 * (double)(slots * sizeof *old), "patterns") != RGM_OK) {
        tally->pattern_count = 0;
        return rgm_zero_polled(context, old, slots * sizeof *old);
    }
    rgm_known_pattern *larger = rgm_allocate_zeroed(context, 4 * slots, sizeof *old);
    if (!larger) {
        return RGM_ERROR_MEMORY;
    }
    tally->patterns = larger;
    tally->pattern_bits += 2;
    rgm_status status = move_patterns(context, tally, old, slots);
    free(old);
    return status;
}

rgm_status rgm_learn_pattern(rgm_context *context, rgm_walk_tally *tally, uint64_t pattern,
                             uint32_t *number)
{
    rgm_shape shape = shape_of_pattern(tally->format, pattern);
    size_t known = tally->classes.count;
    RGM_TRY(rgm_find_class(context, &tally->classes, rgm_classify(tally->format, &shape, NULL),
                           number));
    if (tally->sampled && *number == known) {
        RGM_TRY(rgm_reserve(context, &tally->clusters, &tally->cluster_capacity, known + 1,
                            sizeof *tally->clusters));
        tally->clusters[known] = (rgm_cluster_counts){0};
    }
    /* A fuller table would make the branch that ends a probe hard to predict. */
    if (++tally->pattern_count > (size_t)1 << (tally->pattern_bits - 2)) {
        RGM_TRY(make_room(context, tally));
    }
    *rgm_pattern_slot(tally, pattern) = (rgm_known_pattern){pattern, *number};
    return rgm_spend(context, &tally->steps, STEPS_TO_CLASSIFY);
}

void rgm_close_cluster(rgm_walk_tally *tally, double lost_chance)
{
    uint32_t level = --tally->open;
    uint64_t weight = (uint64_t)llround(lost_chance * RGM_WHOLE_CHANCE);
    for (uint32_t next = tally->first[level]; next > 1;) {
        uint32_t number = next - 2;
        rgm_cluster_counts *own = &tally->clusters[number];
        int64_t count = own->counts[level];
        next = own->next[level];
        own->counts[level] = 0;
        own->next[level] = 0;
        tally->classes.entries[number].squares +=
            (rgm_wide)(uint64_t)count * (uint64_t)count * weight;
        rgm_tally_class(tally, number, count);
    }
}
