/* Components by union and find. A tree's root is its least node, so a parent never follows its
 * child, and one pass in order flattens the forest. Where the adjacency exists already, one or two
 * neighbours of each node outline the giant component, whose other edges are then never read
 * (Afforest: Sutton, Ben-Nun and Barak 2018). */
#include "core/pace.h"
#include "graph/adjacency.h"

#include <rgm/stats.h>
#include <string.h>

enum {
    ROWS_AHEAD = 64,
    /* One node in this many is joined to its second neighbour too. Fewer would save unions, but
     * leave more of the giant component to be found edge by edge. */
    NODES_PER_LINK = 4,
    /* The giant component's edges are skipped only above this many edges for each node. In a
     * sparser graph the outline misses so much of it that skipping does not pay. */
    EDGES_PER_NODE_TO_SKIP = 3,
    VOTERS = 1024
};

typedef struct {
    rgm_node *labels;
    uint64_t count;
    uint64_t largest_size;
    rgm_node largest;
} partition;

static inline rgm_node find_root(rgm_node *parents, rgm_node node)
{
    rgm_node root = parents[parents[node]];
    while (parents[root] != root) {
        parents[root] = parents[parents[root]];
        root = parents[root];
    }
    parents[node] = root;
    return root;
}

static inline void join(rgm_node *parents, rgm_node a, rgm_node b)
{
    if (parents[parents[a]] != parents[parents[b]]) {
        a = find_root(parents, a);
        b = find_root(parents, b);
        parents[rgm_max(a, b)] = (rgm_node)rgm_min(a, b);
    }
}

static rgm_status flatten(rgm_context *context, rgm_node *parents, uint64_t n)
{
    RGM_FOR_POLLED (context, node, n) {
        parents[node] = parents[parents[node]];
    }
    return RGM_OK;
}

static rgm_status report(rgm_context *context, uint64_t step, uint64_t steps)
{
    return step % RGM_STEPS_PER_POLL
               ? RGM_OK
               : rgm_progress(context, "finding components", (double)step / (double)steps);
}

static rgm_status join_edges(rgm_context *context, const rgm_graph *graph, rgm_node *parents)
{
    RGM_FOR_POLLED (context, node, graph->n) {
        parents[node] = (rgm_node)node;
    }
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        RGM_TRY(report(context, edge, graph->edges));
        join(parents, graph->ends[2 * edge], graph->ends[2 * edge + 1]);
    }
    return RGM_OK;
}

/* Makes each node's least neighbour its parent, if that is less than the node, which needs no
 * search for a root. Then joins those trees by the second neighbours of their roots and of a few
 * other nodes. `links` is scratch for n nodes. */
static rgm_status outline(rgm_context *context, const rgm_adjacency *rows,
                          rgm_node *restrict parents, rgm_node *restrict links)
{
    uint64_t n = rows->n;
    for (uint64_t first = 0; first < n; first += RGM_STEPS_PER_POLL) {
        RGM_TRY(report(context, first, n));
        uint64_t last = rgm_min(first + RGM_STEPS_PER_POLL, n);
        for (uint64_t node = first; node < last; node++) {
            __builtin_prefetch(rgm_row(rows, rgm_min(node + ROWS_AHEAD, n)));
            uint64_t degree = rgm_degree(rows, node);
            const rgm_node *row = rgm_row(rows, node);
            parents[node] = (rgm_node)(degree > 0 ? rgm_min(row[0], node) : node);
            links[node] = degree > 1 ? row[1] : (rgm_node)node;
        }
    }
    RGM_TRY(flatten(context, parents, n));
    for (uint64_t node = 0; node < n; node += NODES_PER_LINK) {
        RGM_TRY(report(context, node, n));
        __builtin_prefetch(&parents[links[rgm_min(node + ROWS_AHEAD, n - 1)]]);
        join(parents, parents[node], parents[links[node]]);
    }
    RGM_FOR_POLLED (context, node, n) {
        if (parents[node] == node) {
            join(parents, (rgm_node)node, links[node]);
        }
    }
    RGM_TRY(flatten(context, parents, n));
    return RGM_OK;
}

/* Guesses the root of the giant component from a sample of the nodes, by Boyer and Moore's majority
 * vote. A wrong guess costs only time. */
static rgm_node likely_giant(const rgm_node *roots, uint64_t n)
{
    rgm_node giant = 0;
    for (uint64_t node = 0, lead = 0; node < n; node += n / VOTERS + 1) {
        giant = lead == 0 ? roots[node] : giant;
        lead = roots[node] == giant ? lead + 1 : lead - 1;
    }
    return giant;
}

static rgm_status join_rows(rgm_context *context, const rgm_adjacency *rows, rgm_node *parents,
                            rgm_node *scratch)
{
    uint64_t n = rows->n;
    RGM_TRY(outline(context, rows, parents, scratch));
    rgm_node giant = likely_giant(parents, n);
    uint64_t steps = 0;
    RGM_FOR_POLLED (context, node, n) {
        if (parents[node] == giant) {
            continue;
        }
        for (uint64_t i = rows->offsets[node]; i < rows->offsets[node + 1]; i++) {
            if (++steps % RGM_STEPS_PER_POLL == 0) {
                RGM_TRY(rgm_poll(context));
            }
            join(parents, (rgm_node)node, rows->neighbors[i]);
        }
    }
    return RGM_OK;
}

/* Turns the parents in `found->labels` into the components' numbers. */
static rgm_status number_components(rgm_context *context, uint64_t n, rgm_node *sizes,
                                    partition *found)
{
    rgm_node *labels = found->labels;
    rgm_node count = 0;
    RGM_FOR_POLLED (context, node, n) {
        if (labels[node] == node) {
            sizes[count] = 1;
            labels[node] = count++;
        } else {
            rgm_node label = labels[node] = labels[labels[node]];
            sizes[label]++;
        }
    }
    found->count = count;
    RGM_FOR_POLLED (context, label, count) {
        if (sizes[label] > found->largest_size) {
            found->largest_size = sizes[label];
            found->largest = (rgm_node)label;
        }
    }
    return RGM_OK;
}

static rgm_status find_components(rgm_context *context, const rgm_graph *graph, rgm_pool *pool,
                                  partition *found)
{
    if (!found->labels) {
        found->labels = rgm_pool_array(context, pool, graph->n, sizeof(rgm_node));
    }
    rgm_node *scratch = rgm_pool_array(context, pool, graph->n, sizeof *scratch);
    RGM_TRY(pool->status);
    const rgm_adjacency *rows = atomic_load(&rgm_edge_holder(graph)->adjacency[RGM_ALL]);
    bool by_rows = rows && graph->edges > EDGES_PER_NODE_TO_SKIP * graph->n;
    RGM_TRY(by_rows ? join_rows(context, rows, found->labels, scratch)
                    : join_edges(context, graph, found->labels));
    RGM_TRY(number_components(context, graph->n, scratch, found));
    return RGM_OK;
}

rgm_status rgm_components(rgm_context *context, const rgm_graph *graph, uint64_t *count,
                          uint64_t *largest, rgm_node *labels)
{
    if (largest) {
        *largest = 0;
    }
    RGM_OUTPUT(context, count);
    RGM_REQUIRE(context, largest);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    partition found = {.labels = labels};
    RGM_TRY(find_components(context, graph, &pool, &found));
    *count = found.count;
    *largest = found.largest_size;
    return RGM_OK;
}

rgm_status rgm_graph_largest_component(rgm_context *context, const rgm_graph *graph,
                                       rgm_graph **component)
{
    RGM_OUTPUT(context, component);
    RGM_REQUIRE(context, graph);
    RGM_POOL(pool);
    partition found = {0};
    RGM_TRY(find_components(context, graph, &pool, &found));
    /* The list of members reuses the array of labels, and overwrites only those already read. */
    rgm_node *members = found.labels;
    uint64_t count = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        bool is_member = found.labels[node] == found.largest;
        members[count] = (rgm_node)node;
        count += is_member;
    }
    return rgm_graph_subgraph(context, graph, members, count, component);
}
