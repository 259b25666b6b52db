/* The trees with given degrees are in one-to-one correspondence with the orders of a list that has
 * each node once less than its degree (Pruefer 1918). Each leaf in turn joins the next node of the
 * list, and the last joins the root. With two sides there is a list for each, and a leaf takes from
 * the other side's (Scoins 1962). A ring is a path that starts from the root.
 *
 * With arcs both ways there is a list of the stubs in and one of the stubs out, less each node's
 * stub towards its parent. A leaf that climbs (see climbs.h) takes from the first. The orders that
 * give a tree are those in which the first list ends with the root, and the second with a node that
 * climbs. */
#include "rewire/exact/trees.h"

#include "core/pace.h"

static uint64_t neighbor_count(const rgm_degrees *degrees, rgm_tree_kind kind, uint64_t node)
{
    return kind == RGM_TREE_MUTUAL ? degrees->out[node] : rgm_total_degree(degrees, node);
}

static rgm_status find_kind(rgm_context *context, const rgm_degrees *degrees, rgm_tree_plan *plan)
{
    bool outward = true;
    bool inward = true;
    bool two_sides = true;
    rgm_node roots[2] = {0};
    RGM_FOR_POLLED (context, node, degrees->n) {
        outward &= degrees->in[node] <= 1;
        inward &= degrees->out[node] <= 1;
        two_sides &= degrees->in[node] == 0 || degrees->out[node] == 0;
        roots[0] = degrees->in[node] == 0 ? (rgm_node)node : roots[0];
        roots[1] = degrees->out[node] == 0 ? (rgm_node)node : roots[1];
    }
    plan->root = roots[!outward];
    plan->kind = outward     ? RGM_TREE_OUTWARD
                 : inward    ? RGM_TREE_INWARD
                 : two_sides ? RGM_TREE_TWO_SIDES
                             : RGM_NO_TREE;
    return RGM_OK;
}

static rgm_degrees as_drawn(const rgm_degrees *degrees, const rgm_tree_plan *plan)
{
    rgm_degrees drawn = *degrees;
    drawn.out = plan->is_reversed ? degrees->in : degrees->out;
    drawn.in = plan->is_reversed ? degrees->out : degrees->in;
    return drawn;
}

static rgm_status plan_both_ways(rgm_context *context, const rgm_degrees *degrees,
                                 rgm_tree_plan *plan)
{
    plan->kind = RGM_TREE_BOTH_WAYS;
    RGM_FOR_POLLED (context, node, degrees->n) {
        plan->root = rgm_total_degree(degrees, node) == 1 ? (rgm_node)node : plan->root;
    }
    plan->is_reversed = degrees->out[plan->root] == 1;
    rgm_degrees drawn = as_drawn(degrees, plan);
    return rgm_plan_climbs(context, &drawn, &plan->climbs);
}

rgm_status rgm_plan_tree(rgm_context *context, const rgm_degrees *degrees, bool all_mutual,
                         rgm_tree_plan *plan)
{
    uint64_t edges = degrees->edges / (all_mutual ? 2 : 1);
    *plan = (rgm_tree_plan){.is_ring = edges == degrees->n};
    if (edges > degrees->n || degrees->n < 3) {
        return RGM_OK;
    }
    plan->kind = all_mutual ? RGM_TREE_MUTUAL : RGM_TREE_UNDIRECTED;
    if (degrees->directed && !all_mutual) {
        RGM_TRY(find_kind(context, degrees, plan));
    }
    if (plan->kind == RGM_NO_TREE && !plan->is_ring) {
        return plan_both_ways(context, degrees, plan);
    }
    RGM_FOR_POLLED (context, node, plan->is_ring ? degrees->n : 0) {
        plan->kind = neighbor_count(degrees, plan->kind, node) == 2 ? plan->kind : RGM_NO_TREE;
    }
    return RGM_OK;
}

typedef struct {
    const rgm_degrees *degrees;
    const rgm_tree_plan *plan;
    rgm_stream *stream;
    uint32_t *unjoined; /* How many more times each node is in the lists. At 0 it is a leaf. */
    bool *climbs;       /* Whether each node is the first end of the edge to its parent. */
    /* If there are two lists, the second has the parents of the nodes that climb. */
    rgm_node *lists[2];
    uint64_t lengths[2];
    uint64_t spent;
} tree_code;

/* Adds copies of a node to a list, whose order stays uniform. */
static rgm_status shuffle_in(rgm_context *context, tree_code *code, size_t side, uint64_t node,
                             uint64_t copies)
{
    rgm_node *list = code->lists[side];
    code->unjoined[node] += (uint32_t)copies;
    for (uint64_t *length = &code->lengths[side]; copies > 0; copies--, ++*length) {
        RGM_TRY(rgm_spend(context, &code->spent, 1));
        uint64_t place = rgm_random_below(code->stream, *length + 1);
        list[*length] = (rgm_node)node;
        list[*length] = list[place];
        list[place] = (rgm_node)node;
    }
    return RGM_OK;
}

static void end_list(tree_code *code, size_t side, rgm_node node)
{
    code->lists[side][code->lengths[side]] = node;
    code->unjoined[node]++;
}

static rgm_status shuffle_lists(rgm_context *context, tree_code *code)
{
    const rgm_tree_plan *plan = code->plan;
    bool two_sides = plan->kind == RGM_TREE_TWO_SIDES;
    RGM_FOR_POLLED (context, node, code->degrees->n) {
        bool starts_ring = plan->is_ring && node == plan->root;
        bool is_target = two_sides && code->degrees->out[node] == 0;
        uint64_t copies = neighbor_count(code->degrees, plan->kind, node) - 1 - starts_ring;
        code->climbs[node] = plan->kind != RGM_TREE_OUTWARD && !is_target;
        RGM_TRY(shuffle_in(context, code, is_target, node, copies));
    }
    end_list(code, two_sides && !code->climbs[plan->root], plan->root);
    return RGM_OK;
}

static rgm_status shuffle_stubs(rgm_context *context, tree_code *code)
{
    rgm_degrees drawn = as_drawn(code->degrees, code->plan);
    rgm_node last = 0;
    RGM_TRY(
        rgm_draw_climbs(context, code->stream, &drawn, &code->plan->climbs, code->climbs, &last));
    size_t in = !code->plan->is_reversed;
    RGM_FOR_POLLED (context, node, drawn.n) {
        bool climbs = code->climbs[node];
        RGM_TRY(shuffle_in(context, code, in, node, drawn.in[node] - !climbs));
        RGM_TRY(shuffle_in(context, code, !in, node, drawn.out[node] - climbs - (node == last)));
        code->climbs[node] = climbs != code->plan->is_reversed;
    }
    end_list(code, in, code->plan->root);
    end_list(code, !in, last);
    return RGM_OK;
}

rgm_status rgm_draw_tree(rgm_context *context, rgm_stream *stream, const rgm_degrees *degrees,
                         const rgm_tree_plan *plan, rgm_node *ends)
{
    RGM_POOL(pool);
    uint64_t n = degrees->n;
    bool both_ways = plan->kind == RGM_TREE_BOTH_WAYS;
    bool two_lists = both_ways || plan->kind == RGM_TREE_TWO_SIDES;
    tree_code code = {degrees, plan, stream};
    code.unjoined = rgm_pool_zeroed(context, &pool, n, sizeof *code.unjoined);
    code.climbs = rgm_pool_array(context, &pool, n, sizeof *code.climbs);
    code.lists[0] = rgm_pool_array(context, &pool, n, sizeof(rgm_node));
    code.lists[1] = rgm_pool_array(context, &pool, two_lists ? n : 0, sizeof(rgm_node));
    RGM_TRY(pool.status);
    RGM_TRY(both_ways ? shuffle_stubs(context, &code) : shuffle_lists(context, &code));

    /* The next leaf is the last one's parent, if the search for leaves has passed it. */
    uint64_t edges = n - !plan->is_ring;
    uint64_t searched = plan->is_ring ? n : 0;
    rgm_node parent = plan->root;
    RGM_FOR_POLLED (context, edge, edges) {
        rgm_node leaf = parent;
        if (!plan->is_ring && (code.unjoined[parent] > 0 || parent >= searched)) {
            while (code.unjoined[searched] > 0) {
                searched++;
            }
            leaf = (rgm_node)searched++;
        }
        parent = *code.lists[two_lists && code.climbs[leaf]]++;
        code.unjoined[parent]--;
        bool from_parent = !code.climbs[leaf];
        ends[2 * edge + from_parent] = leaf;
        ends[2 * edge + !from_parent] = parent;
        if (plan->kind == RGM_TREE_MUTUAL) {
            ends[2 * (edges + edge)] = parent;
            ends[2 * (edges + edge) + 1] = leaf;
        }
    }
    return RGM_OK;
}
