/* Vose's (1991) construction. Outcomes of weight 0 get no column, so rounding cannot draw one. */
#include "random/alias.h"

#include "core/pace.h"

rgm_status rgm_alias_build(rgm_context *context, rgm_pool *pool, const double *weights,
                           uint64_t count, rgm_alias *made)
{
    RGM_POOL(scratch);
    rgm_alias_column *restrict columns = rgm_pool_array(context, pool, count, sizeof *columns);
    double *restrict heights = rgm_pool_array(context, &scratch, count, sizeof *heights);
    uint32_t *restrict stacks = rgm_pool_array(context, &scratch, count, sizeof *stacks);
    RGM_TRY(pool->status);
    RGM_TRY(scratch.status);
    rgm_alias alias = {.columns = columns};
    RGM_FOR_POLLED (context, i, count) {
        if (weights[i] > 0) {
            columns[alias.count++] = (rgm_alias_column){UINT64_MAX, {(uint32_t)i, (uint32_t)i}};
            alias.total += weights[i];
        }
    }
    /* The short columns stack up from the start, and the tall ones down from the end. Neither
     * loop branches on a height, which no processor could foretell. */
    uint64_t shorts = 0;
    uint64_t talls = alias.count;
    RGM_FOR_POLLED (context, i, alias.count) {
        heights[i] = weights[columns[i].outcomes[0]] / alias.total * (double)alias.count;
        stacks[shorts] = stacks[talls - 1] = (uint32_t)i;
        shorts += heights[i] < 1;
        talls -= heights[i] >= 1;
    }
    uint64_t spent = 0;
    while (shorts > 0 && talls < alias.count) {
        uint32_t low = stacks[--shorts];
        uint32_t tall = stacks[talls];
        /* In two halves, since only signed conversions have an instruction everywhere. */
        double scaled = heights[low] * 0x1p32;
        int64_t high = (int64_t)scaled;
        columns[low].threshold =
            (uint64_t)high << 32 | (uint64_t)(int64_t)((scaled - (double)high) * 0x1p32);
        columns[low].outcomes[1] = columns[tall].outcomes[0];
        heights[tall] = (heights[tall] - 1) + heights[low];
        stacks[shorts] = tall;
        shorts += heights[tall] < 1;
        talls += heights[tall] < 1;
        RGM_TRY(rgm_spend(context, &spent, 1));
    }
    *made = alias;
    return RGM_OK;
}
