/* The trees with given degrees are in one-to-one correspondence with the orders of a list that has
 * each node once less than its degree (Pruefer 1918). Each leaf in turn joins the next node of the
 * list, and the last joins the root. With two sides there is a list for each, and a leaf takes from
 * the other side's (Scoins 1962). A ring is a path that starts from the root. */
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
    RGM_FOR_POLLED (context, node, plan->is_ring ? degrees->n : 0) {
        plan->kind = neighbor_count(degrees, plan->kind, node) == 2 ? plan->kind : RGM_NO_TREE;
    }
    return RGM_OK;
}

typedef struct {
    const rgm_degrees *degrees;
    rgm_tree_plan plan;
    uint32_t *unjoined; /* How many more times each node is in its list. At 0 it is a leaf. */
    rgm_node *lists[2];
} tree_code;

static size_t side_of(const tree_code *code, uint64_t node)
{
    return code->plan.kind == RGM_TREE_TWO_SIDES && code->degrees->out[node] == 0;
}

static rgm_status shuffle_lists(rgm_context *context, rgm_stream *stream, tree_code *code)
{
    rgm_node root = code->plan.root;
    uint64_t lengths[2] = {0};
    uint64_t spent = 0;
    for (uint64_t node = 0; node < code->degrees->n; node++) {
        bool starts_ring = code->plan.is_ring && node == root;
        uint64_t copies = neighbor_count(code->degrees, code->plan.kind, node) - 1 - starts_ring;
        code->unjoined[node] = (uint32_t)copies + (node == root);
        rgm_node *list = code->lists[side_of(code, node)];
        uint64_t *length = &lengths[side_of(code, node)];
        for (; copies > 0; copies--, ++*length) {
            RGM_TRY(rgm_spend(context, &spent, 1));
            uint64_t place = rgm_random_below(stream, *length + 1);
            list[*length] = (rgm_node)node;
            list[*length] = list[place];
            list[place] = (rgm_node)node;
        }
    }
    code->lists[side_of(code, root)][lengths[side_of(code, root)]] = root;
    return RGM_OK;
}

rgm_status rgm_draw_tree(rgm_context *context, rgm_stream *stream, const rgm_degrees *degrees,
                         rgm_tree_plan plan, rgm_node *ends)
{
    RGM_POOL(pool);
    uint64_t n = degrees->n;
    bool two_sides = plan.kind == RGM_TREE_TWO_SIDES;
    tree_code code = {degrees, plan, rgm_pool_array(context, &pool, n, sizeof *code.unjoined)};
    code.lists[0] = rgm_pool_array(context, &pool, n, sizeof(rgm_node));
    code.lists[1] = rgm_pool_array(context, &pool, two_sides ? n : 0, sizeof(rgm_node));
    RGM_TRY(pool.status);
    RGM_TRY(shuffle_lists(context, stream, &code));

    /* The next leaf is the last one's parent, if the search for leaves has passed it. */
    uint64_t edges = n - !plan.is_ring;
    uint64_t searched = plan.is_ring ? n : 0;
    rgm_node parent = plan.root;
    RGM_FOR_POLLED (context, edge, edges) {
        rgm_node leaf = parent;
        if (!plan.is_ring && (code.unjoined[parent] > 0 || parent >= searched)) {
            while (code.unjoined[searched] > 0) {
                searched++;
            }
            leaf = (rgm_node)searched++;
        }
        parent = *code.lists[two_sides && !side_of(&code, leaf)]++;
        code.unjoined[parent]--;
        bool from_parent = plan.kind == RGM_TREE_OUTWARD || side_of(&code, leaf);
        ends[2 * edge + from_parent] = leaf;
        ends[2 * edge + !from_parent] = parent;
        if (plan.kind == RGM_TREE_MUTUAL) {
            ends[2 * (edges + edge)] = parent;
            ends[2 * (edges + edge) + 1] = leaf;
        }
    }
    return RGM_OK;
}
