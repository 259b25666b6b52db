#include "rewire/constraints/neighbors.h"

#include "core/pace.h"

enum {
    ENTRIES_AT_ONCE = 8,
    /* A graph is made of paths if fewer than one node in this many has a degree other than 2. */
    NODES_PER_JUNCTION = 16,
    STRIDE = 32,
    /* In a graph of paths nearly any swap cuts off most of the tree, so it is regrown this many
     * times less often. */
    TREE_PRICE_ON_PATHS = 16
};

static const rgm_node OFF_TREE = UINT32_MAX;

void rgm_neighbors_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                       rgm_neighbors *neighbors)
{
    uint64_t n = degrees->n;
    *neighbors = (rgm_neighbors){.degrees = degrees};
    neighbors->rows = rgm_pool_array(context, pool, n, sizeof *neighbors->rows);
    neighbors->nodes = rgm_pool_array(context, pool, degrees->edges, RGM_EDGE_BYTES);
    neighbors->entries = rgm_pool_array(context, pool, 2 * degrees->edges, sizeof(uint32_t));
    /* A search for an islet may write a row beyond the ends that it has found. */
    uint64_t queued = 2 * rgm_min(2 * degrees->edges, RGM_MOST_ISLET_ENDS);
    neighbors->queues[0] = rgm_pool_array(context, pool, rgm_max(n + 1, queued), sizeof(rgm_node));
    neighbors->queues[1] = rgm_pool_array(context, pool, n + 1, sizeof(rgm_node));
}

rgm_status rgm_neighbors_fill(rgm_context *context, rgm_neighbors *neighbors, const rgm_node *ends)
{
    const rgm_degrees *degrees = neighbors->degrees;
    rgm_neighbor_row *rows = neighbors->rows;
    uint64_t start = 0;
    uint64_t largest = 0;
    uint64_t junctions = 0;
    RGM_FOR_POLLED (context, node, degrees->n) {
        rows[node] = (rgm_neighbor_row){.start = (uint32_t)start, .parent = OFF_TREE};
        uint64_t degree = rgm_total_degree(degrees, node);
        start += degree;
        junctions += degree != 2;
        if (degree > largest) {
            largest = degree;
            neighbors->root = (rgm_node)node;
        }
    }
    RGM_FOR_POLLED (context, place, 2 * degrees->edges) {
        rgm_neighbor_row *row = &rows[ends[place]];
        uint32_t entry = neighbors->entries[place] = row->start + row->count++;
        neighbors->nodes[entry] = ends[place ^ 1];
    }
    neighbors->is_of_paths = junctions * NODES_PER_JUNCTION < degrees->n;
    neighbors->status = RGM_OK;
    neighbors->last_mark = 0;
    return RGM_OK;
}

/* Call it once for each node that a search visits. */
RGM_INLINE bool is_cancelled(rgm_neighbors *neighbors, size_t visited)
{
    if (visited % RGM_STEPS_PER_POLL != 0) {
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
    rgm_neighbor_row *rows = neighbors->rows;
    rgm_node *queue = neighbors->queues[0];
    queue[0] = top;
    rows[top].parent = OFF_TREE;
    for (size_t next = 0, count = 1; next < count && !is_cancelled(neighbors, next + 1); next++) {
        rgm_node parent = queue[next];
        rgm_neighbor_row row = rows[parent];
        neighbors->work += row.count;
        for (uint32_t i = 0; i < row.count; i++) {
            rgm_node node = queue[count] = neighbors->nodes[row.start + i];
            uint32_t is_child = rows[node].parent == parent;
            rows[node].parent |= -is_child;
            count += is_child;
        }
    }
}

void rgm_neighbors_part(rgm_neighbors *neighbors, rgm_node u, rgm_node v)
{
    if (neighbors->rows[u].parent == v || neighbors->rows[v].parent == u) {
        cut_branch(neighbors, neighbors->rows[u].parent == v ? u : v);
    }
}

rgm_status rgm_neighbors_tend_tree(rgm_context *context, rgm_neighbors *neighbors)
{
    uint64_t price = 2 * neighbors->degrees->edges;
    if (neighbors->searched <= price * (neighbors->is_of_paths ? TREE_PRICE_ON_PATHS : 1)) {
        return RGM_OK;
    }
    neighbors->searched = 0;
    rgm_neighbor_row *rows = neighbors->rows;
    RGM_FOR_POLLED (context, node, neighbors->degrees->n) {
        rows[node].parent = OFF_TREE;
    }
    rgm_node *queue = neighbors->queues[0];
    queue[0] = rows[neighbors->root].parent = neighbors->root;
    uint64_t spent = 0;
    for (size_t next = 0, count = 1; next < count; next++) {
        rgm_node parent = queue[next];
        rgm_neighbor_row row = rows[parent];
        RGM_TRY(rgm_spend(context, &spent, row.count));
        for (uint32_t i = 0; i < row.count; i++) {
            rgm_node node = queue[count] = neighbors->nodes[row.start + i];
            uint32_t is_new = rows[node].parent == OFF_TREE;
            rows[node].parent &= parent | (is_new - 1);
            count += is_new;
        }
    }
    return RGM_OK;
}

/* Returns an even mark such that no row has it or the next number. The two sides of a search use
 * one each. */
RGM_INLINE uint32_t fresh_mark(rgm_neighbors *neighbors)
{
    neighbors->last_mark += 2;
    if (neighbors->last_mark == 0) {
        for (uint64_t node = 0; node < neighbors->degrees->n; node++) {
            neighbors->rows[node].mark = 0;
        }
        neighbors->last_mark = 2;
    }
    return neighbors->last_mark;
}

typedef struct {
    rgm_node *next;
    rgm_node *end;
    uint32_t mark;
    uint64_t work;
    bool on_tree;
} search;

/* The other neighbour of a node of degree 2. */
RGM_INLINE rgm_node next_on_path(const rgm_neighbors *neighbors, rgm_node previous, rgm_node node)
{
    const rgm_node *row = neighbors->nodes + neighbors->rows[node].start;
    return row[0] ^ row[1] ^ previous;
}

/* Walks along unmarked nodes of degree 2, marking them without queueing them. Returns the first
 * node that it did not mark. */
RGM_INLINE rgm_node follow_path(const rgm_neighbors *neighbors, search *from, rgm_node previous,
                                rgm_node node)
{
    rgm_neighbor_row *row = &neighbors->rows[node];
    for (size_t left = STRIDE;
         left > 0 && row->count == 2 && row->parent == OFF_TREE && (row->mark ^ from->mark) > 1;
         left--) {
        rgm_node next = next_on_path(neighbors, previous, node);
        row->mark = from->mark;
        from->work += 2;
        previous = node;
        node = next;
        row = &neighbors->rows[node];
    }
    return node;
}

/* Visits the neighbours of the next node. True if the other search has one of them. */
RGM_INLINE bool meets(rgm_neighbors *neighbors, search *from)
{
    rgm_node visited = *from->next++;
    rgm_neighbor_row row = neighbors->rows[visited];
    from->work += row.count;
    for (uint32_t i = 0; i < row.count; i++) {
        rgm_node node = neighbors->nodes[row.start + i];
        node = neighbors->is_of_paths ? follow_path(neighbors, from, visited, node) : node;
        uint32_t mark = neighbors->rows[node].mark;
        if (mark == (from->mark ^ 1)) {
            return true;
        }
        neighbors->rows[node].mark = from->mark;
        *from->end = node;
        from->end += mark != from->mark;
        from->on_tree |= neighbors->rows[node].parent != OFF_TREE;
    }
    return false;
}

static search start_search(rgm_neighbors *neighbors, rgm_node node, uint32_t mark)
{
    rgm_node *queue = neighbors->queues[mark % 2];
    queue[0] = node;
    neighbors->rows[node].mark = mark;
    return (search){queue, queue + 1, mark, 0, neighbors->rows[node].parent != OFF_TREE};
}

bool rgm_neighbors_reach(rgm_neighbors *neighbors, rgm_node u, rgm_node v)
{
    uint32_t mark = fresh_mark(neighbors);
    search one = start_search(neighbors, u, mark);
    search other = start_search(neighbors, v, mark + 1);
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

/* Queues a node's whole row, unless the node has the mark, and marks it. To avoid branches it
 * copies the row in any case, and up to ENTRIES_AT_ONCE entries too many, which the pool's slack
 * allows. Returns the queue's new end. */
RGM_INLINE rgm_node *queue_row(const rgm_node *nodes, rgm_neighbor_row *row, uint32_t mark,
                               rgm_node *end)
{
    rgm_neighbor_row found = *row;
    row->mark = mark;
    uint32_t copied = 0;
    do {
        memcpy(end + copied, nodes + found.start + copied, ENTRIES_AT_ONCE * sizeof *end);
        copied += ENTRIES_AT_ONCE;
    } while (copied < found.count);
    return end + (found.count & -(uint32_t)(found.mark != mark));
}

/* Whether the path from u on through v shows that they are on no islet. */
RGM_INLINE bool path_leads_out(const rgm_neighbors *neighbors, rgm_node u, rgm_node v,
                               rgm_islet_bounds bounds)
{
    rgm_node previous = u;
    for (uint32_t ends = 0; v != u && neighbors->rows[v].count == 2; ends += 2) {
        if (ends >= bounds.ends) {
            return true;
        }
        rgm_node next = next_on_path(neighbors, previous, v);
        previous = v;
        v = next;
    }
    return neighbors->rows[v].count >= bounds.degree;
}

/* The length of the queue is the number of ends that have been found. */
bool rgm_neighbors_on_islet(rgm_neighbors *neighbors, rgm_node u, rgm_node v,
                            rgm_islet_bounds bounds)
{
    rgm_neighbor_row *rows = neighbors->rows;
    const rgm_node *nodes = neighbors->nodes;
    if (rgm_max(rows[u].count, rows[v].count) >= bounds.degree) {
        return false;
    }
    neighbors->work += bounds.ends;
    /* With this bound, any node of degree 3 or more proves that this is no islet, and a walk along
     * the path finds one much sooner than a search. */
    if (bounds.degree == 3 && path_leads_out(neighbors, u, v, bounds)) {
        return false;
    }
    uint32_t mark = fresh_mark(neighbors);
    rgm_node *queue = neighbors->queues[0];
    rgm_node *end = queue_row(nodes, &rows[v], mark, queue_row(nodes, &rows[u], mark, queue));
    for (const rgm_node *next = queue; next < end && end - queue < bounds.ends; next++) {
        if (rows[*next].count >= bounds.degree) {
            return false;
        }
        end = queue_row(nodes, &rows[*next], mark, end);
    }
    return end - queue < bounds.ends;
}
