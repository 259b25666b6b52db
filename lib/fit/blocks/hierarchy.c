#include "fit/blocks/hierarchy.h"

#include "core/pace.h"
#include "fit/blocks/search.h"

enum {
    /* The patience of the search for each upper level: see rgm_effort. */
    LEVEL_PATIENCE = 2
};

/* The multigraph on the tally's blocks. */
static rgm_status level_above(rgm_context *context, rgm_pool *pool, const rgm_tally *tally,
                              rgm_block_problem *level)
{
    const rgm_block_problem *below = tally->problem;
    uint64_t count = tally->count;
    uint32_t *loops = rgm_pool_array(context, pool, count, sizeof *loops);
    *level = (rgm_block_problem){
        .code = RGM_CODE_LEVEL,
        .n = tally->count,
        .edges = below->edges,
        .side_count = below->side_count,
        .loops = loops,
        .modes = below->modes ? tally->modes : NULL,
        .mode_sizes = {tally->mode_counts[0], tally->mode_counts[1]},
        .counting = below->counting,
    };
    uint64_t room = rgm_min(count * count, 2 * below->edges) + 1;
    for (uint32_t side = 0; side < below->side_count; side++) {
        uint64_t *offsets = rgm_pool_zeroed(context, pool, count + 1, sizeof *offsets);
        rgm_node *neighbors = rgm_pool_array(context, pool, room, sizeof *neighbors);
        uint32_t *repeats = rgm_pool_array(context, pool, room, sizeof *repeats);
        RGM_TRY(pool->status);
        uint64_t spent = 0;
        for (uint32_t r = 0; r < count; r++) {
            const uint32_t *row = rgm_tally_row(tally, side, r);
            uint64_t end = offsets[r];
            for (uint32_t s = 0; s < count; s++) {
                neighbors[end] = s;
                repeats[end] = row[s];
                end += row[s] > 0 && s != r;
            }
            offsets[r + 1] = end;
            loops[r] = row[r];
            RGM_TRY(rgm_spend(context, &spent, count));
        }
        level->sides[side] = (rgm_block_side){offsets, neighbors, repeats};
    }
    return RGM_OK;
}

/* Each level is chosen greedily, as if the level above it had one group. */
rgm_status rgm_find_hierarchy(rgm_context *context, rgm_pool *pool, const rgm_tally *tally,
                              rgm_hierarchy *hierarchy)
{
    RGM_POOL(scratch);
    rgm_block_problem levels[RGM_MOST_LEVELS];
    rgm_tally top = *tally;
    *hierarchy = (rgm_hierarchy){0};
    while (top.mode_counts[0] > 1 || top.mode_counts[1] > 1) {
        rgm_block_problem *level = &levels[hierarchy->levels];
        RGM_TRY(level_above(context, &scratch, &top, level));
        rgm_assignment groups;
        RGM_TRY(rgm_assignment_init(context, pool, level, &groups));
        if (hierarchy->levels + 1 < RGM_MOST_LEVELS) {
            RGM_TRY(rgm_search_blocks(context, level, (rgm_key){0}, (rgm_effort){LEVEL_PATIENCE},
                                      &groups));
        }
        RGM_TRY(rgm_tally_of(context, &scratch, level, groups.block_of, groups.count, &top));
        hierarchy->parents[hierarchy->levels++] = groups.block_of;
        hierarchy->length +=
            rgm_tally_rough_length(&top) - rgm_counts_length(level, top.mode_counts);
    }
    hierarchy->length += rgm_counts_length(top.problem, top.mode_counts);
    return RGM_OK;
}
