#include "rewire/neighbors.h"

#include "core/pace.h"

#include <string.h>

enum {
    NODES_PER_POLL = 1 << 12
};

static const rgm_node OFF_TREE = UINT32_MAX;

void rgm_neighbors_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                       rgm_neighbors *neighbors)
{
    uint64_t n = degrees->n;
    *neighbors = (rgm_neighbors){.n = n, .tree_price = 2 * degrees->edges};
    neighbors->rows = rgm_pool_array(context, pool, n, sizeof *neighbors->rows);
    neighbors->nodes = rgm_pool_array(context, pool, degrees->edges, RGM_EDGE_BYTES);
    neighbors->marks = rgm_pool_zeroed(context, pool, n, sizeof *neighbors->marks);
    neighbors->queues[0] = rgm_pool_array(context, pool, n + 1, sizeof(rgm_node));
    neighbors->queues[1] = rgm_pool_array(context, pool, n, sizeof(rgm_node));
    neighbors->parents = rgm_pool_array(context, pool, n, sizeof *neighbors->parents);
    uint64_t start = 0;
    uint64_t largest = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0; node < n && pool->status == RGM_OK; node++) {
        pool->status = rgm_spend(context, &spent, 1);
        neighbors->rows[node].start = (uint32_t)start;
        uint64_t degree = degrees->out[node] + (degrees->directed ? degrees->in[node] : 0);
        start += degree;
        if (degree > largest) {
            largest = degree;
            neighbors->root = (rgm_node)node;
        }
    }
}

rgm_status rgm_neighbors_clear(rgm_context *context, rgm_neighbors *neighbors)
{
    neighbors->status = RGM_OK;
    RGM_FOR_POLLED (context, node, neighbors->n) {
        neighbors->rows[node].count = 0;
        neighbors->parents[node] = OFF_TREE;
    }
    return RGM_OK;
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

/* Call it once for each node that a search visits. */
RGM_INLINE bool is_cancelled(rgm_neighbors *neighbors, size_t visited)
{
    if (visited % NODES_PER_POLL != 0) {
        return false;
    }
    if (neighbors->status == RGM_OK) {
        neighbors->status = rgm_poll(neighbors->context);
    }
    return neighbors->status != RGM_OK;
}

/* Takes `top` and everything below it off the tree. */
static void cut_branch(rgm_neighbors *neighbors, rgm_node top)
{
    rgm_node *queue = neighbors->queues[0];
    queue[0] = top;
    for (size_t next = 0, count = 1; next < count && !is_cancelled(neighbors, next + 1); next++) {
        rgm_node parent = queue[next];
        rgm_neighbor_row row = neighbors->rows[parent];
        neighbors->parents[parent] = OFF_TREE;
        neighbors->work += row.count;
        for (uint32_t i = 0; i < row.count; i++) {
            queue[count] = neighbors->nodes[row.start + i];
            count += neighbors->parents[queue[count]] == parent;
        }
    }
}

void rgm_neighbors_part(rgm_neighbors *neighbors, rgm_node u, rgm_node v)
{
    remove_from_row(neighbors, u, v);
    remove_from_row(neighbors, v, u);
    if (neighbors->parents[u] == v || neighbors->parents[v] == u) {
        cut_branch(neighbors, neighbors->parents[u] == v ? u : v);
    }
}

rgm_status rgm_neighbors_tend_tree(rgm_context *context, rgm_neighbors *neighbors)
{
    if (neighbors->searched <= neighbors->tree_price) {
        return RGM_OK;
    }
    neighbors->searched = 0;
    rgm_node *parents = neighbors->parents;
    RGM_FOR_POLLED (context, node, neighbors->n) {
        parents[node] = OFF_TREE;
    }
    rgm_node *queue = neighbors->queues[0];
    queue[0] = parents[neighbors->root] = neighbors->root;
    uint64_t spent = 0;
    for (size_t next = 0, count = 1; next < count; next++) {
        rgm_node parent = queue[next];
        rgm_neighbor_row row = neighbors->rows[parent];
        RGM_TRY(rgm_spend(context, &spent, row.count));
        for (uint32_t i = 0; i < row.count; i++) {
            rgm_node node = queue[count] = neighbors->nodes[row.start + i];
            uint32_t is_new = parents[node] == OFF_TREE;
            parents[node] &= parent | (is_new - 1);
            count += is_new;
        }
    }
    return RGM_OK;
}

typedef struct {
    rgm_node *next;
    rgm_node *end;
    uint32_t mark;
    uint64_t work;
    bool on_tree;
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
        from->on_tree |= neighbors->parents[node] != OFF_TREE;
    }
    return false;
}

static search start_search(rgm_neighbors *neighbors, rgm_node node, uint32_t side)
{
    rgm_node *queue = neighbors->queues[side];
    queue[0] = node;
    neighbors->marks[node] = neighbors->last_mark + side;
    return (search){queue, queue + 1, neighbors->last_mark + side, 0,
                    neighbors->parents[node] != OFF_TREE};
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
    bool met = one.on_tree && other.on_tree;
    size_t visited = 0;
    while (!met && one.next < one.end && other.next < other.end &&
           !is_cancelled(neighbors, ++visited)) {
        bool is_behind = one.work + neighbors->rows[*one.next].count <=
                         other.work + neighbors->rows[*other.next].count;
        met = other.on_tree || (is_behind && !one.on_tree) ? meets(neighbors, &one)
                                                           : meets(neighbors, &other);
        met |= one.on_tree && other.on_tree;
    }
    neighbors->work += one.work + other.work;
    neighbors->searched += one.work + other.work;
    return met;
}
