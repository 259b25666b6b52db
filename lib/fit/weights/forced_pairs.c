/* A pair is forced when one of Fulkerson, Chen and Anstee's inequalities is tight: the s nodes of
 * greatest out-degree send as many arcs as the others can take from them. An undirected graph
 * counts as its two-way arcs. */
#include "fit/weights/forced_pairs.h"

#include "core/pace.h"

#include <rgm/graph.h>

rgm_status rgm_degrees_force_a_pair(rgm_context *context, uint64_t n,
                                    const rgm_degree_classes *groups, bool *forced)
{
    RGM_POOL(pool);
    /* By in-degree: all the nodes, and those among the s senders so far. */
    uint32_t *takers = rgm_pool_zeroed(context, &pool, n + 1, sizeof *takers);
    uint32_t *sending_takers = rgm_pool_zeroed(context, &pool, n + 1, sizeof *sending_takers);
    RGM_TRY(pool.status);
    uint64_t senders = 0;
    for (uint64_t i = 0; i < groups->count; i++) {
        const rgm_degree_class *group = &groups->classes[i];
        takers[group->degree[RGM_IN]] += (uint32_t)group->nodes;
        senders += group->degree[RGM_OUT] > 0 ? group->nodes : 0;
    }
    *forced = false;
    uint64_t s = 0;
    uint64_t sent = 0;
    uint64_t room = 0;         /* The sum over all nodes of min(in-degree, s). */
    uint64_t unfilled = n;     /* The nodes of in-degree s or more. */
    uint64_t own_unfilled = 0; /* Those of them among the s, which cannot send to themselves. */
    for (uint64_t i = groups->count; i-- > 0;) {
        uint64_t out = groups->classes[i].degree[RGM_OUT];
        uint64_t in = groups->classes[i].degree[RGM_IN];
        /* With all the senders the inequality is always tight, but forces only a node that takes
         * an arc from each. */
        *forced |= in > 0 && in == senders - (out > 0);
        RGM_FOR_POLLED (context, node,
                        rgm_min(groups->classes[i].nodes, rgm_max(senders, 1) - 1 - s)) {
            unfilled -= takers[s];
            own_unfilled -= sending_takers[s];
            s++;
            sending_takers[in]++;
            own_unfilled += in >= s;
            room += unfilled;
            sent += out;
            *forced |= sent == room - own_unfilled;
        }
    }
    return RGM_OK;
}
