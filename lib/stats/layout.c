#include "stats/layout.h"

#include "core/pace.h"
#include "graph/gather.h"

#include <math.h>
#include <string.h>

enum {
    /* Distances are estimated only in graphs too large for the cache, where a step costs this many
     * times more. */
    SCATTERED_COST = 3,
    /* Relaxation costs about as much as a search that stays this many levels at each node. */
    RELAXATION_LEVELS = 48,
    /* A component is *thin*, and uses relaxation, from this many levels. It is twice the figure
     * above, since the diameter of a batch of sources overstates the levels, most of all in small
     * worlds. */
    THIN_LEVELS = 100
};

typedef enum {
    UNSEEN,
    IN_COMPONENT,
    PLACED
} node_state;

typedef struct {
    rgm_context *context;
    rgm_layout_use use;
    const rgm_adjacency *rows;
    uint8_t *states;
    rgm_node *members; /* The current component, in breadth-first order. */
    rgm_node *order;   /* The nodes that are placed. */
    uint32_t *sizes;   /* Of each node's subtree, if the component is a tree. */
    uint32_t *heights;
    uint64_t placed;
    uint64_t steps;
} placement;

typedef struct {
    uint64_t nodes;
    uint64_t depth;
    uint64_t widest_level;
} ball;

static rgm_status spend(placement *walk, uint64_t steps)
{
    return rgm_spend(walk->context, &walk->steps, steps + 1);
}

/* Searches from `root` through the nodes in `state`, moves at most `most` of them to the next
 * state, and lists those in `queue`, which has room for one more. */
static rgm_status grow_ball(placement *walk, rgm_node root, uint8_t state, uint64_t most,
                            rgm_node *queue, ball *grown)
{
    uint8_t *states = walk->states;
    states[root]++;
    queue[0] = root;
    uint64_t count = 1;
    uint64_t depth = 0;
    uint64_t widest = 1;
    rgm_node gathered[RGM_MOST_GATHERED + RGM_GATHER_RUN];
    for (uint64_t head = 0, level_end = 1; head < count && count < most;) {
        if (head == level_end) {
            widest = rgm_max(widest, count - head);
            level_end = count;
            depth++;
        }
        uint64_t length;
        const rgm_node *row =
            rgm_next_rows(walk->rows, queue, &head, level_end, count, gathered, &length);
        for (uint64_t i = 0; i < length && count < most; i++) {
            rgm_node neighbor = row[i];
            bool fresh = states[neighbor] == state;
            queue[count] = neighbor;
            states[neighbor] = (uint8_t)(states[neighbor] + fresh);
            count += fresh;
        }
        RGM_TRY(spend(walk, length));
    }
    *grown = (ball){.nodes = count, .depth = depth, .widest_level = widest};
    return RGM_OK;
}

/* An edge with s nodes below it lies between 2s(n-s) ordered pairs. From the leaves up, a node's
 * children are its neighbours that have a size already. */
static rgm_status sum_tree(placement *walk, uint64_t nodes, rgm_distance_totals *totals)
{
    for (uint64_t i = nodes; i-- > 0;) {
        rgm_node node = walk->members[i];
        uint64_t size = 1;
        uint64_t height = 0;
        for (uint64_t j = 0; j < rgm_degree(walk->rows, node); j++) {
            rgm_node neighbor = rgm_row(walk->rows, node)[j];
            uint64_t branch = walk->heights[neighbor];
            size += walk->sizes[neighbor];
            totals->longest = rgm_max(totals->longest, height + branch);
            height = rgm_max(height, branch);
        }
        walk->sizes[node] = (uint32_t)size;
        walk->heights[node] = (uint32_t)height + 1;
        totals->sum += 2 * (rgm_wide)(size * (nodes - size));
        RGM_TRY(spend(walk, rgm_degree(walk->rows, node)));
    }
    return RGM_OK;
}

/* Sources that lie close together reach a node at nearly the same level, so a batch of them passes
 * over it in few steps. Each batch is therefore grown as a ball, or as several where it must be. */
static rgm_status place_component(placement *walk, ball component, uint64_t arcs,
                                  rgm_search_layout *layout)
{
    uint64_t levels = 0;
    if (component.nodes <= RGM_SOURCES_PER_BATCH) {
        memcpy(walk->order + walk->placed, walk->members, component.nodes * sizeof(rgm_node));
        walk->placed += component.nodes;
        levels = component.depth;
    }
    for (uint64_t i = 0; component.nodes > RGM_SOURCES_PER_BATCH && i < component.nodes; i++) {
        if (walk->states[walk->members[i]] == IN_COMPONENT) {
            ball part;
            uint64_t room = RGM_SOURCES_PER_BATCH - walk->placed % RGM_SOURCES_PER_BATCH;
            RGM_TRY(grow_ball(walk, walk->members[i], IN_COMPONENT, room,
                              walk->order + walk->placed, &part));
            walk->placed += part.nodes;
            levels += 2 * part.depth + 1;
        }
    }
    uint64_t batches = rgm_divide_up(component.nodes, RGM_SOURCES_PER_BATCH);
    levels = rgm_min(levels, batches * (component.depth + 1));
    if (walk->use == RGM_FOR_TOTALS && levels > batches * THIN_LEVELS) {
        levels = batches * RELAXATION_LEVELS;
        layout->thin[layout->components] = true;
        layout->largest_thin = rgm_max(layout->largest_thin, component.nodes);
    }
    double level_cost = (double)(arcs + RGM_STEPS_PER_NODE * component.nodes);
    layout->exact_cost += (double)levels * level_cost;
    /* A sparse random graph is deep, and yet nearly all of it lies in a few levels. */
    uint64_t spread = rgm_min(component.depth + 1, 2 * component.nodes / component.widest_level);
    levels = rgm_min(spread, RGM_SOURCES_PER_WORD);
    layout->sample_cost = fmax(layout->sample_cost, SCATTERED_COST * (double)levels * level_cost);
    layout->starts[++layout->components] = (rgm_node)walk->placed;
    layout->largest = rgm_max(layout->largest, component.nodes);
    layout->spread = rgm_max(layout->spread, spread);
    layout->pairs += component.nodes * (component.nodes - 1);
    return RGM_OK;
}

static rgm_status add_component(placement *walk, rgm_node root, rgm_search_layout *layout)
{
    ball component;
    RGM_TRY(grow_ball(walk, root, UNSEEN, UINT64_MAX, walk->members, &component));
    uint64_t nodes = component.nodes;
    uint64_t arcs = 0;
    uint64_t largest_degree = 0;
    RGM_FOR_POLLED (walk->context, i, nodes) {
        arcs += rgm_degree(walk->rows, walk->members[i]);
        largest_degree = rgm_max(largest_degree, rgm_degree(walk->rows, walk->members[i]));
    }
    if (walk->use == RGM_FOR_TOTALS && arcs == 2 * (nodes - 1)) {
        RGM_TRY(sum_tree(walk, nodes, &layout->left_out));
    } else if (walk->use == RGM_FOR_TOTALS && largest_degree == 2) {
        layout->left_out.sum += (rgm_wide)(nodes * nodes / 4) * nodes;
        layout->left_out.longest = rgm_max(layout->left_out.longest, nodes / 2);
    } else {
        return place_component(walk, component, arcs, layout);
    }
    layout->pairs_left_out += nodes * (nodes - 1);
    return RGM_OK;
}

/* Copies the rows of the placed nodes, in their new numbers, which are in `members` by now. */
static rgm_status renumber(placement *walk, const rgm_graph *graph, uint32_t direction,
                           rgm_pool *pool, rgm_adjacency *rows)
{
    const rgm_adjacency *old;
    RGM_TRY(rgm_graph_simple(walk->context, graph, direction, &old));
    const rgm_node *numbers = walk->members;
    rows->n = walk->placed;
    rows->offsets = rgm_pool_array(walk->context, pool, rows->n + 1, sizeof(uint64_t));
    rows->neighbors = rgm_pool_array(walk->context, pool, old->offsets[graph->n], sizeof(rgm_node));
    RGM_TRY(pool->status);
    rows->offsets[0] = 0;
    RGM_FOR_POLLED (walk->context, node, rows->n) {
        rows->offsets[node + 1] = rows->offsets[node] + rgm_degree(old, walk->order[node]);
    }
    for (uint64_t node = 0; node < rows->n;) {
        uint64_t first = node;
        rgm_node *copy = rows->neighbors + rows->offsets[node];
        uint64_t last = rgm_min(node + RGM_MOST_GATHERED, rows->n);
        uint64_t length;
        const rgm_node *row = rgm_next_rows(old, walk->order, &node, last, rows->n, copy, &length);
        for (uint64_t i = 0; i < length; i++) {
            copy[i] = numbers[row[i]];
        }
        RGM_TRY(spend(walk, length + node - first));
    }
    return RGM_OK;
}

rgm_status rgm_lay_out_components(rgm_context *context, const rgm_graph *graph, rgm_layout_use use,
                                  rgm_pool *pool, rgm_search_layout *layout)
{
    uint64_t n = graph->n;
    uint64_t most_joined = rgm_min(n, 2 * graph->edges);
    placement walk = {.context = context, .use = use};
    RGM_TRY(rgm_graph_simple(context, graph, RGM_ALL, &walk.rows));
    *layout = (rgm_search_layout){.along_arcs = use == RGM_FOR_ARCS};
    layout->starts = rgm_pool_array(context, pool, most_joined + 1, sizeof(rgm_node));
    layout->thin = rgm_pool_zeroed(context, pool, most_joined, sizeof(bool));
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    walk.states = rgm_pool_zeroed(context, &scratch, n, sizeof *walk.states);
    walk.members = rgm_pool_array(context, &scratch, n + 1, sizeof *walk.members);
    walk.order = rgm_pool_array(context, &scratch, most_joined + 1, sizeof *walk.order);
    walk.sizes = rgm_pool_zeroed(context, &scratch, n, sizeof *walk.sizes);
    walk.heights = rgm_pool_zeroed(context, &scratch, n, sizeof *walk.heights);
    RGM_TRY(scratch.status);
    layout->starts[0] = 0;
    RGM_FOR_POLLED (context, node, n) {
        if (walk.states[node] == UNSEEN && rgm_degree(walk.rows, node) > 0) {
            RGM_TRY(add_component(&walk, (rgm_node)node, layout));
        }
    }
    RGM_FOR_POLLED (context, node, walk.placed) {
        walk.members[walk.order[node]] = (rgm_node)node;
    }
    RGM_TRY(renumber(&walk, graph, layout->along_arcs ? RGM_OUT : RGM_ALL, pool, &layout->rows));
    if (layout->along_arcs) {
        return renumber(&walk, graph, RGM_IN, pool, &layout->in_rows);
    }
    layout->in_rows = layout->rows;
    return RGM_OK;
}
