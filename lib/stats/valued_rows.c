#include "stats/valued_rows.h"

#include "core/pace.h"

rgm_status rgm_make_valued_rows(rgm_context *context, const rgm_graph *simple,
                                const uint64_t *degrees, const double *values, rgm_pool *pool,
                                rgm_valued_rows *rows)
{
    rows->offsets = rgm_pool_zeroed(context, pool, simple->n + 2, sizeof *rows->offsets);
    rows->neighbors = rgm_pool_array(context, pool, simple->edges, sizeof *rows->neighbors);
    rows->values = rgm_pool_array(context, pool, simple->edges, sizeof *rows->values);
    bool *backward = rgm_pool_array(context, pool, simple->edges, sizeof *backward);
    RGM_TRY(pool->status);
    const rgm_node *ends = simple->ends;
    RGM_FOR_POLLED (context, edge, simple->edges) {
        rgm_node u = ends[2 * edge];
        rgm_node v = ends[2 * edge + 1];
        backward[edge] = (degrees[v] << 32 | v) < (degrees[u] << 32 | u);
        rows->offsets[(uint64_t)ends[2 * edge + backward[edge]] + 2]++;
    }
    /* Each row's start is kept one place later, and moves to its end as the row fills. */
    RGM_FOR_POLLED (context, node, simple->n) {
        rows->offsets[node + 2] += rows->offsets[node + 1];
    }
    RGM_FOR_POLLED (context, edge, simple->edges) {
        uint64_t place = rows->offsets[(uint64_t)ends[2 * edge + backward[edge]] + 1]++;
        rows->neighbors[place] = ends[2 * edge + !backward[edge]];
        rows->values[place] = simple->directed && backward[edge] ? -values[edge] : values[edge];
    }
    return RGM_OK;
}
