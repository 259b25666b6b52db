/* One simple graph with given degrees. Each node in turn, from the least degree up, joins the nodes
 * that have the most stubs left, which keeps the rest graphical: Havel (1955) and Hakimi (1962), or
 * Kleitman and Wang (1973) for arcs. */
#include "core/arguments.h"
#include "core/pace.h"
#include "rewire/degrees/graphical.h"

#include <rgm/rewire.h>

static rgm_status report(rgm_context *context, uint64_t left, uint64_t n)
{
    return left % RGM_STEPS_PER_POLL
               ? RGM_OK
               : rgm_progress(context, "realising the degrees", 1 - (double)left / (double)n);
}

/* Taking stubs from the last of the nodes that tie keeps `order` sorted with no moves. */
static rgm_status havel_hakimi(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                               const rgm_node *order, rgm_node *ends)
{
    uint64_t largest = degrees->out[order[0]];
    uint32_t *stubs = rgm_pool_array(context, pool, degrees->n, sizeof *stubs);
    uint32_t *with_at_least = rgm_pool_zeroed(context, pool, largest + 1, sizeof *with_at_least);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, place, degrees->n) {
        stubs[place] = (uint32_t)degrees->out[order[place]];
        with_at_least[stubs[place]]++;
    }
    for (uint64_t degree = largest; degree > 1; degree--) {
        with_at_least[degree - 1] += with_at_least[degree];
    }
    uint64_t spent = 0;
    for (uint64_t last = degrees->n; last-- > 0;) {
        RGM_TRY(report(context, last, degrees->n));
        RGM_TRY(rgm_spend(context, &spent, stubs[last]));
        for (uint32_t degree = 1; degree <= stubs[last]; degree++) {
            with_at_least[degree]--;
        }
        for (uint32_t place = stubs[last]; place-- > 0;) {
            uint32_t partner = --with_at_least[stubs[place]];
            stubs[partner]--;
            *ends++ = order[partner];
            *ends++ = order[last];
        }
    }
    return RGM_OK;
}

/* A heap with its largest key at index 1. */
typedef struct {
    uint64_t *keys;
    uint64_t count;
} heap;

static void rise(heap *targets, uint64_t hole, uint64_t key)
{
    for (; hole > 1 && targets->keys[hole / 2] < key; hole /= 2) {
        targets->keys[hole] = targets->keys[hole / 2];
    }
    targets->keys[hole] = key;
}

static uint64_t pop(heap *targets)
{
    uint64_t *keys = targets->keys;
    uint64_t largest = keys[1];
    uint64_t last = keys[targets->count--];
    uint64_t hole = 1;
    for (uint64_t child = 2; child <= targets->count; child = 2 * hole) {
        child += keys[child + 1] > keys[child];
        keys[hole] = keys[child];
        hole = child;
    }
    rise(targets, hole, last);
    return largest;
}

/* Ties in the in-stubs left must go to the most out-stubs left. Sources are served from the end of
 * `order`, so that is always the earlier place in it: a key is the in-stubs, then ~place. */
static rgm_status kleitman_wang(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                                const rgm_node *order, rgm_node *ends)
{
    const uint64_t one_stub = UINT64_C(1) << 32;
    heap targets = {rgm_pool_array(context, pool, degrees->n + 1, sizeof(uint64_t)), 0};
    uint64_t *taken = rgm_pool_array(context, pool, degrees->out[order[0]] + 1, sizeof *taken);
    RGM_TRY(pool->status);
    for (uint32_t place = 0; place < degrees->n; place++) {
        RGM_TRY(report(context, degrees->n - place, degrees->n));
        rise(&targets, ++targets.count, degrees->in[order[place]] * one_stub + ~place);
    }
    uint64_t spent = 0;
    for (uint64_t last = degrees->n; last-- > 0;) {
        RGM_TRY(report(context, last, degrees->n));
        rgm_node source = order[last];
        uint64_t count = 0;
        for (uint64_t left = degrees->out[source]; left > 0; count++) {
            RGM_TRY(rgm_spend(context, &spent, 1));
            taken[count] = pop(&targets);
            rgm_node target = order[~(uint32_t)taken[count]];
            if (target != source) {
                *ends++ = source;
                *ends++ = target;
                taken[count] -= one_stub;
                left--;
            }
        }
        RGM_FOR_POLLED (context, i, count) {
            if (taken[i] >= one_stub) {
                rise(&targets, ++targets.count, taken[i]);
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_realize(rgm_context *context, const rgm_degrees *degrees, rgm_edge_list *edges)
{
    if (degrees->edges == 0) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_node *order;
    RGM_TRY(rgm_edge_list_reserve(context, edges, degrees->edges));
    rgm_node *ends = edges->ends + 2 * edges->count;
    edges->count += degrees->edges;
    RGM_TRY(rgm_order_by_degree(context, &pool, degrees, &order));
    return degrees->directed ? kleitman_wang(context, &pool, degrees, order, ends)
                             : havel_hakimi(context, &pool, degrees, order, ends);
}

rgm_status rgm_graph_from_degrees(rgm_context *context, uint64_t n, const uint64_t *degrees,
                                  const uint64_t *in_degrees, uint32_t flags, rgm_graph **graph)
{
    RGM_OUTPUT(context, graph);
    RGM_TRY(rgm_check_graph_flags(context, "a graph from degrees", flags, RGM_DIRECTED));
    rgm_degrees read;
    RGM_TRY(rgm_degrees_read(context, n, degrees, in_degrees, flags, &read));
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_realize(context, &read, &edges));
    return rgm_graph_adopt(context, n, &edges, NULL, flags, graph);
}
