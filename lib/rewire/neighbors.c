#include "rewire/neighbors.h"

#include "core/pace.h"

#include <string.h>

void rgm_neighbors_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                       rgm_neighbors *neighbors)
{
    uint64_t n = degrees->n;
    *neighbors = (rgm_neighbors){.n = n};
    neighbors->rows = rgm_pool_array(context, pool, n, sizeof *neighbors->rows);
    neighbors->nodes = rgm_pool_array(context, pool, degrees->edges, RGM_EDGE_BYTES);
    neighbors->marks = rgm_pool_zeroed(context, pool, n, sizeof *neighbors->marks);
    neighbors->queues[0] = rgm_pool_array(context, pool, n, sizeof(rgm_node));
    neighbors->queues[1] = rgm_pool_array(context, pool, n, sizeof(rgm_node));
    uint64_t start = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0; node < n && pool->status == RGM_OK; node++) {
        pool->status = rgm_spend(context, &spent, 1);
        neighbors->rows[node].start = (uint32_t)start;
        start += degrees->out[node] + (degrees->directed ? degrees->in[node] : 0);
    }
}

void rgm_neighbors_clear(rgm_neighbors *neighbors)
{
    for (uint64_t node = 0; node < neighbors->n; node++) {
        neighbors->rows[node].count = 0;
    }
}

void rgm_neighbors_join(rgm_neighbors *neighbors, rgm_node u, rgm_node v)
{
    neighbors->nodes[neighbors->rows[u].start + neighbors->rows[u].count++] = v;
    neighbors->nodes[neighbors->rows[v].start + neighbors->rows[v].count++] = u;
}

/* From the end, since a move that is undone removes what was added last. */
static void remove_from_row(rgm_neighbors *neighbors, rgm_node node, rgm_node neighbor)
{
    rgm_node *row = neighbors->nodes + neighbors->rows[node].start;
    uint32_t last = --neighbors->rows[node].count;
    uint32_t place = last;
    while (row[place] != neighbor) {
        place--;
    }
    row[place] = row[last];
    neighbors->work += last - place;
}

void rgm_neighbors_part(rgm_neighbors *neighbors, rgm_node u, rgm_node v)
{
    remove_from_row(neighbors, u, v);
    remove_from_row(neighbors, v, u);
}

typedef struct {
    rgm_node *next;
    rgm_node *end;
    uint32_t mark;
    uint64_t work;
} search;

/* Visits the neighbours of the next node. True if the other search has one of them. */
RGM_INLINE bool meets(rgm_neighbors *neighbors, search *from)
{
    rgm_neighbor_row row = neighbors->rows[*from->next++];
    from->work += row.count;
    for (uint32_t i = 0; i < row.count; i++) {
        rgm_node node = neighbors->nodes[row.start + i];
        uint32_t mark = neighbors->marks[node];
        if (mark == (from->mark ^ 1)) {
            return true;
        }
        neighbors->marks[node] = from->mark;
        *from->end = node;
        from->end += mark != from->mark;
    }
    return false;
}

static search start_search(rgm_neighbors *neighbors, rgm_node node, uint32_t side)
{
    rgm_node *queue = neighbors->queues[side];
    queue[0] = node;
    neighbors->marks[node] = neighbors->last_mark + side;
    return (search){queue, queue + 1, neighbors->last_mark + side, 0};
}

bool rgm_neighbors_reach(rgm_neighbors *neighbors, rgm_node u, rgm_node v)
{
    neighbors->last_mark += 2;
    if (neighbors->last_mark == 0) {
        memset(neighbors->marks, 0, neighbors->n * sizeof *neighbors->marks);
        neighbors->last_mark = 2;
    }
    search one = start_search(neighbors, u, 0);
    search other = start_search(neighbors, v, 1);
    bool met = false;
    while (!met && one.next < one.end && other.next < other.end) {
        bool is_behind = one.work + neighbors->rows[*one.next].count <=
                         other.work + neighbors->rows[*other.next].count;
        met = is_behind ? meets(neighbors, &one) : meets(neighbors, &other);
    }
    neighbors->work += one.work + other.work;
    return met;
}
