/* A pair is forced when one of Fulkerson, Chen and Anstee's inequalities is tight: the k nodes of
 * greatest out-degree send as many arcs as the others can take from them. An undirected graph
 * counts as its two-way arcs. */
#include "fit/weights/forced_pairs.h"

#include "core/pace.h"

rgm_status rgm_degrees_force_a_pair(rgm_context *context, const rgm_degrees *degrees, bool *forced)
{
    RGM_POOL(pool);
    rgm_forcing forcing;
    RGM_TRY(rgm_find_forcing(context, &pool, degrees, &forcing));
    uint64_t senders = 0;
    RGM_FOR_POLLED (context, node, degrees->n) {
        senders += degrees->out[node] > 0;
    }
    *forced = false;
    RGM_FOR_POLLED (context, node, degrees->n) {
        uint64_t k = forcing.tight ? forcing.tight[node] : 0;
        uint64_t in = degrees->in[node];
        /* For all the senders together the inequality is always tight. It then forces only the
         * pairs of a node that takes an arc from every other sender. */
        *forced |= (k > 0 && k < senders) || (in > 0 && in == senders - (degrees->out[node] > 0));
    }
    return RGM_OK;
}
