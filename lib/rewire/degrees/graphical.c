/* One test serves both kinds of graph. With the nodes in order of degree, the first k must have no
 * more out-stubs than the nodes can take from them (Fulkerson 1960, Chen 1966, Anstee 1982). With
 * equal in- and out-degrees these are the inequalities of Erdos and Gallai (1960). */
#include "rewire/degrees/graphical.h"

#include "core/arguments.h"
#include "core/pace.h"

#include <rgm/rewire.h>

#define NO_SIMPLE_GRAPH "No simple graph has these degrees: "

static rgm_status sum_degrees(rgm_context *context, uint64_t n, const uint64_t *degrees,
                              uint64_t *sum)
{
    rgm_wide total = 0;
    RGM_FOR_POLLED (context, node, n) {
        total += degrees[node];
    }
    if (total > UINT64_C(1) << 53) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW, "the degrees sum to %g; the limit is 2^53",
                        (double)total);
    }
    *sum = (uint64_t)total;
    return RGM_OK;
}

static rgm_status count_edges(rgm_context *context, const char *refusal, rgm_degrees *degrees)
{
    uint64_t stubs;
    uint64_t in_stubs;
    RGM_TRY(sum_degrees(context, degrees->n, degrees->out, &stubs));
    RGM_TRY(sum_degrees(context, degrees->directed ? degrees->n : 0, degrees->in, &in_stubs));
    if (degrees->directed && stubs != in_stubs) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%sthe out-degrees sum to %" PRIu64 " and the in-degrees to %" PRIu64
                        "; the sums must be equal",
                        refusal, stubs, in_stubs);
    }
    if (!degrees->directed && stubs % 2 != 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%sthe degrees sum to %" PRIu64 ", which is odd; each edge has two ends",
                        refusal, stubs);
    }
    degrees->edges = degrees->directed ? stubs : stubs / 2;
    return RGM_OK;
}

static rgm_status check_below_n(rgm_context *context, uint64_t n, const uint64_t *degrees,
                                const char *kind)
{
    RGM_FOR_POLLED (context, node, n) {
        if (degrees[node] >= n) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            NO_SIMPLE_GRAPH "node %" PRIu64 " has %s %" PRIu64
                                            "; it must be below the number of nodes, %" PRIu64,
                            node, kind, degrees[node], n);
        }
    }
    return RGM_OK;
}

static uint64_t largest_of(uint64_t n, const uint64_t *values)
{
    uint64_t largest = 0;
    for (uint64_t i = 0; i < n; i++) {
        largest = rgm_max(largest, values[i]);
    }
    return largest;
}

/* A stable counting sort of `nodes`, or of all the nodes for NULL, by falling key. */
static rgm_status sort_nodes(rgm_context *context, rgm_pool *pool, uint64_t n, const uint64_t *keys,
                             const rgm_node *nodes, rgm_node **sorted)
{
    uint64_t largest = largest_of(n, keys);
    uint32_t *starts = rgm_pool_zeroed(context, pool, largest + 2, sizeof *starts);
    *sorted = rgm_pool_array(context, pool, n, sizeof **sorted);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, n) {
        starts[largest - keys[node] + 1]++;
    }
    RGM_FOR_POLLED (context, i, largest) {
        starts[i + 1] += starts[i];
    }
    RGM_FOR_POLLED (context, i, n) {
        rgm_node node = nodes ? nodes[i] : (rgm_node)i;
        (*sorted)[starts[largest - keys[node]]++] = node;
    }
    return RGM_OK;
}

rgm_status rgm_order_by_degree(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                               rgm_node **order)
{
    rgm_node *by_in_degree = NULL;
    if (degrees->directed) {
        RGM_TRY(sort_nodes(context, pool, degrees->n, degrees->in, NULL, &by_in_degree));
    }
    return sort_nodes(context, pool, degrees->n, degrees->out, by_in_degree, order);
}

/* The inequalities stubs[k - 1] <= room[k - 1], each for the first k nodes of `order`. For k above
 * `count` those nodes could take every in-stub, so no inequality can fail. */
typedef struct {
    rgm_node *order;
    uint64_t count;
    uint64_t *stubs;
    uint64_t *room;
} inequalities;

static rgm_status list_inequalities(rgm_context *context, rgm_pool *pool,
                                    const rgm_degrees *degrees, inequalities *list)
{
    RGM_TRY(rgm_order_by_degree(context, pool, degrees, &list->order));
    list->count = rgm_min(degrees->n, largest_of(degrees->n, degrees->in) + 1);
    list->stubs = rgm_pool_array(context, pool, list->count, sizeof *list->stubs);
    list->room = rgm_pool_array(context, pool, list->count, sizeof *list->room);
    uint32_t *all_with = rgm_pool_zeroed(context, pool, list->count, sizeof *all_with);
    uint32_t *first_with = rgm_pool_zeroed(context, pool, list->count, sizeof *first_with);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, degrees->n) {
        all_with[degrees->in[node]]++;
    }
    /* A node takes min(in-degree, k) arcs from the first k, or one less if that needs a loop. */
    uint64_t stubs = 0;
    uint64_t room = 0;
    uint64_t all_reaching_k = degrees->n;
    uint64_t first_reaching_k = 0;
    RGM_FOR_POLLED (context, i, list->count) {
        uint64_t k = i + 1;
        rgm_node node = list->order[k - 1];
        all_reaching_k -= all_with[k - 1];
        first_reaching_k -= first_with[k - 1];
        if (degrees->in[node] >= k) {
            first_with[degrees->in[node]]++;
            first_reaching_k++;
        }
        stubs += degrees->out[node];
        room += all_reaching_k;
        list->stubs[k - 1] = stubs;
        list->room[k - 1] = room - first_reaching_k;
    }
    return RGM_OK;
}

static rgm_status check_inequalities(rgm_context *context, const rgm_degrees *degrees)
{
    RGM_POOL(pool);
    inequalities list;
    RGM_TRY(list_inequalities(context, &pool, degrees, &list));
    RGM_FOR_POLLED (context, i, list.count) {
        if (list.stubs[i] > list.room[i]) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            NO_SIMPLE_GRAPH "the %s condition fails at k = %" PRIu64
                                            ": the k largest %s sum to %" PRIu64
                                            ", but without loops or repeats there is room for "
                                            "only %" PRIu64,
                            degrees->directed ? "Fulkerson-Chen-Anstee" : "Erdos-Gallai", i + 1,
                            degrees->directed ? "out-degrees" : "degrees", list.stubs[i],
                            list.room[i]);
        }
    }
    return RGM_OK;
}

static rgm_status check_arrays(rgm_context *context, uint64_t n, const uint64_t *out,
                               const uint64_t *in, bool directed)
{
    RGM_TRY(rgm_check_node_count(context, n));
    if (n > 0 && !out) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "degrees is NULL");
    }
    if (n > 0 && directed != (in != NULL)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "in-degrees must be given for a directed graph, and only for one");
    }
    return RGM_OK;
}

rgm_status rgm_degrees_read(rgm_context *context, uint64_t n, const uint64_t *out,
                            const uint64_t *in, uint32_t flags, rgm_degrees *degrees)
{
    bool directed = flags & RGM_DIRECTED;
    RGM_TRY(check_arrays(context, n, out, in, directed));
    *degrees = (rgm_degrees){.n = n, .out = out, .in = directed ? in : out, .directed = directed};
    if (flags & RGM_MULTI) {
        return count_edges(context, "", degrees);
    }
    RGM_TRY(check_below_n(context, n, out, directed ? "out-degree" : "degree"));
    RGM_TRY(check_below_n(context, directed ? n : 0, in, "in-degree"));
    RGM_TRY(count_edges(context, NO_SIMPLE_GRAPH, degrees));
    return check_inequalities(context, degrees);
}

rgm_status rgm_check_graphical(rgm_context *context, uint64_t n, const uint64_t *degrees,
                               const uint64_t *in_degrees, uint32_t flags)
{
    RGM_REQUIRE(context, context);
    RGM_TRY(rgm_check_graph_flags(context, "a test of degrees", flags, RGM_DIRECTED));
    RGM_TRY(check_arrays(context, n, degrees, in_degrees, flags & RGM_DIRECTED));
    rgm_degrees read;
    rgm_status status = rgm_degrees_read(context, n, degrees, in_degrees, flags, &read);
    /* For a model, degrees that are not graphical are a wrong argument. Here they are the answer,
     * so they count as data. */
    return status == RGM_ERROR_ARGUMENT ? RGM_ERROR_DATA : status;
}

rgm_status rgm_degrees_count(rgm_context *context, rgm_pool *pool, uint64_t n, const rgm_node *ends,
                             uint64_t edges, bool directed, rgm_degrees *degrees)
{
    uint64_t *out = rgm_pool_array(context, pool, n, sizeof *out);
    uint64_t *in = directed ? rgm_pool_array(context, pool, n, sizeof *in) : out;
    RGM_TRY(pool->status);
    const rgm_graph view = {.n = n, .edges = edges, .ends = (rgm_node *)ends, .directed = directed};
    *degrees = (rgm_degrees){n, out, in, directed, edges};
    RGM_TRY(rgm_graph_degrees(context, &view, RGM_OUT, out));
    return directed ? rgm_graph_degrees(context, &view, RGM_IN, in) : RGM_OK;
}

rgm_status rgm_find_forcing(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                            rgm_forcing *forcing)
{
    *forcing = (rgm_forcing){.degrees = degrees};
    inequalities list;
    RGM_TRY(list_inequalities(context, pool, degrees, &list));
    uint32_t least = 0;
    RGM_FOR_POLLED (context, i, list.count) {
        uint64_t k = list.count - i;
        least = list.stubs[k - 1] == list.room[k - 1] ? (uint32_t)k : least;
        if (least > 0) {
            if (!forcing->tight) {
                forcing->tight = rgm_pool_zeroed(context, pool, degrees->n, sizeof(uint32_t));
                RGM_TRY(pool->status);
            }
            forcing->tight[list.order[k - 1]] = least;
        }
    }
    return RGM_OK;
}

static bool source_forces(const rgm_forcing *forcing, rgm_node source, rgm_node target)
{
    uint32_t k = forcing->tight[source];
    bool among_them = forcing->tight[target] != 0 && forcing->tight[target] <= k;
    return k != 0 && forcing->degrees->in[target] + among_them >= k;
}

bool rgm_is_forced(const rgm_forcing *forcing, rgm_node u, rgm_node v)
{
    return forcing->tight && (source_forces(forcing, u, v) ||
                              (!forcing->degrees->directed && source_forces(forcing, v, u)));
}
