/* The moves on undirected graphs with at most one self-loop at each node. Swaps alone do not reach
 * them all: none leads from a triangle to three self-loops. With that move as well they do
 * (Nishimura 2018). */
#include "core/pace.h"
#include "rewire/chain/walker.h"

/* Two links have four trials, two for each way of rejoining them. With a self-loop both ways give
 * the same graph, which would make losing a loop twice as likely as gaining it. So a trial whose
 * first link is a self-loop fails. That also rules out a repeated edge from two self-loops. */
void rgm_make_trials_with_loops(rgm_walker *walker, size_t count)
{
    const rgm_edge_set *set = &walker->set;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&walker->ends[walker->first[i + RGM_TRIALS_AHEAD]], 1);
        __builtin_prefetch(&walker->ends[walker->second[i + RGM_TRIALS_AHEAD]], 1);
        rgm_swap move = rgm_swap_at(walker, walker->first[i], walker->second[i]);
        if (move.a != move.b && move.first / 2 != move.second / 2 &&
            !rgm_edge_set_has(set, move.a, move.d) && !rgm_edge_set_has(set, move.c, move.b)) {
            rgm_make_swap(walker, move, false);
            walker->accepted++;
        }
    }
}

static bool is_among(const rgm_node nodes[3], rgm_node node)
{
    return node == nodes[0] || node == nodes[1] || node == nodes[2];
}

/* The nodes are drawn by their degrees, which is the same law from every graph. */
rgm_status rgm_try_triangle_for_loops(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    const rgm_edge_set *set = &walker->set;
    rgm_node nodes[3];
    for (size_t i = 0; i < 3; i++) {
        nodes[i] = chain->ends[rgm_random_below(&walker->stream, 2 * (uint64_t)chain->pairs)];
    }
    bool looped = rgm_edge_set_has(set, nodes[0], nodes[0]);
    for (size_t i = 0; i < 3; i++) {
        /* A node that was drawn twice cannot pass both of these. */
        if (rgm_edge_set_has(set, nodes[i], nodes[i]) != looped ||
            rgm_edge_set_has(set, nodes[i], nodes[(i + 1) % 3]) == looped) {
            return RGM_OK;
        }
    }
    size_t found = 0;
    RGM_FOR_POLLED (context, link, chain->pairs) {
        rgm_node *ends = walker->ends + 2 * link;
        if (is_among(nodes, ends[0]) && is_among(nodes, ends[1])) {
            rgm_edge_set_put(set, ends[0], ends[1], false);
            ends[0] = nodes[found];
            ends[1] = nodes[(found + looped) % 3];
            rgm_edge_set_put(set, ends[0], ends[1], true);
            found++;
        }
    }
    walker->accepted++;
    return RGM_OK;
}

/* If some graph with the degrees has k self-loops, one has them at the k nodes of highest degree.
 * The least k is 0 for nearly all degrees. */
rgm_status rgm_realize_with_loops(rgm_context *context, const rgm_degrees *degrees,
                                  rgm_edge_list *edges)
{
    RGM_POOL(pool);
    rgm_node *order;
    uint64_t *left = rgm_pool_copy(context, &pool, degrees->out, degrees->n, sizeof *left);
    RGM_TRY(rgm_order_by_degree(context, &pool, degrees, &order));
    for (uint64_t loops = 0;; loops++) {
        rgm_degrees simple;
        rgm_status status = rgm_degrees_read(context, degrees->n, left, NULL, 0, &simple);
        if (status != RGM_ERROR_ARGUMENT) {
            RGM_TRY(status);
            return rgm_realize(context, &simple, edges);
        }
        left[order[loops]] -= 2;
        RGM_TRY(rgm_poll(context));
        RGM_TRY(rgm_edge_list_add(context, edges, order[loops], order[loops]));
    }
}
