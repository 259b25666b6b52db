/* The guard follows how far a walker's graph is from its constraint. With the degrees and each
 * node's mutual pairs fixed, the counts of the seven kinds of triangle fix the triad census. */
#include "rewire/guard.h"

#include "core/pace.h"
#include "motif/triad.h"
#include "rewire/neighbors.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORK_PER_POLL = 1 << 17,
    /* An excursion gives up at each step with one chance in this many. It seldom finds its way back
     * in a large graph, and most of its steps fail in a small one. */
    PATIENCE = 4,
    SMALL_GRAPH_PATIENCE = 16,
    SMALL_GRAPH_LINKS = 64,
    LONGEST_PERIOD = 4096
};

struct rgm_guard {
    rgm_neighbors neighbors; /* Only for triads and connectedness. */
    int32_t *extra_mutual;   /* For each node. */
    uint64_t nodes_off;      /* Where that is not 0. */
    bool pairs_changed;
    int64_t extra_triangles[RGM_TRIAD_CLASSES];
    uint64_t extra_components;

    uint32_t (*path)[2]; /* The places that an excursion has exchanged. */
    size_t path_capacity;
    rgm_node *unsorted;
    uint32_t *first_arc;
};

static bool needs_neighbors(const rgm_chain *chain)
{
    return chain->flags & (RGM_KEEP_TRIADS | RGM_KEEP_CONNECTED);
}

rgm_status rgm_guard_new(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    rgm_pool *pool = &walker->memory;
    rgm_guard *guard = walker->guard = rgm_pool_zeroed(context, pool, 1, sizeof *guard);
    RGM_TRY(pool->status);
    if (chain->flags & RGM_KEEP_MUTUAL) {
        guard->extra_mutual = rgm_pool_array(context, pool, chain->n, sizeof(int32_t));
        guard->unsorted = rgm_pool_array(context, pool, chain->degrees.edges, RGM_EDGE_BYTES);
        guard->first_arc = rgm_pool_array(context, pool, chain->n + 2, sizeof(uint32_t));
    }
    if (needs_neighbors(chain)) {
        rgm_neighbors_new(context, pool, &chain->degrees, &guard->neighbors);
    }
    return pool->status;
}

void rgm_guard_clear(rgm_guard *guard)
{
    if (guard) {
        free(guard->path);
    }
}

/* An undirected edge counts as a mutual pair. */
RGM_INLINE unsigned arcs_between(const rgm_edge_set *set, rgm_node u, rgm_node v)
{
    unsigned forward = rgm_edge_set_has(set, u, v);
    return set->directed
               ? forward * RGM_LINK_OUT + rgm_edge_set_has(set, v, u) * (unsigned)RGM_LINK_IN
               : forward * RGM_LINK_MUTUAL;
}

static void forget_changes(rgm_guard *guard)
{
    memset(guard->extra_triangles, 0, sizeof guard->extra_triangles);
    guard->extra_components = 0;
}

rgm_status rgm_guard_restart(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    rgm_guard *guard = walker->guard;
    forget_changes(guard);
    guard->nodes_off = 0;
    if (guard->extra_mutual) {
        memset(guard->extra_mutual, 0, chain->n * sizeof *guard->extra_mutual);
    }
    RGM_TRY(rgm_neighbors_clear(context, &guard->neighbors));
    RGM_FOR_POLLED (context, i, needs_neighbors(chain) ? chain->degrees.edges : 0) {
        rgm_node u = chain->ends[2 * i];
        rgm_node v = chain->ends[2 * i + 1];
        if (u < v || !walker->set.directed || !rgm_edge_set_has(&walker->set, v, u)) {
            rgm_neighbors_join(&guard->neighbors, u, v);
        }
    }
    return RGM_OK;
}

static bool constraint_holds(const rgm_guard *guard)
{
    int64_t extra = 0;
    for (size_t kind = 0; kind < RGM_TRIAD_CLASSES; kind++) {
        extra |= guard->extra_triangles[kind];
    }
    return extra == 0 && guard->nodes_off == 0 && guard->extra_components == 0;
}

static void count_triangles(rgm_walker *walker, rgm_node u, rgm_node v, unsigned before,
                            unsigned after)
{
    rgm_guard *guard = walker->guard;
    const rgm_neighbor_row *rows = guard->neighbors.rows;
    rgm_node near = rows[u].count < rows[v].count ? u : v;
    rgm_node far = u ^ v ^ near;
    guard->neighbors.work += rows[near].count;
    for (uint32_t i = 0; i < rows[near].count; i++) {
        rgm_node w = guard->neighbors.nodes[rows[near].start + i];
        if (w != far && arcs_between(&walker->set, far, w)) {
            unsigned uw = arcs_between(&walker->set, u, w);
            unsigned vw = arcs_between(&walker->set, v, w);
            if (before) {
                guard->extra_triangles[rgm_triad_class(rgm_triad_code(before, uw, vw))]--;
            }
            if (after) {
                guard->extra_triangles[rgm_triad_class(rgm_triad_code(after, uw, vw))]++;
            }
        }
    }
}

static void count_mutual(rgm_guard *guard, rgm_node node, int32_t change)
{
    guard->nodes_off += guard->extra_mutual[node] == 0;
    guard->extra_mutual[node] += change;
    guard->nodes_off -= guard->extra_mutual[node] == 0;
    guard->pairs_changed = true;
}

/* Removes the `arcs` from u to v if they are there, and adds them if not. `kept` are the flags to
 * count for: what is undone needs no count of triangles. */
static void toggle(rgm_walker *walker, rgm_node u, rgm_node v, unsigned arcs, uint32_t kept)
{
    rgm_guard *guard = walker->guard;
    unsigned before = arcs_between(&walker->set, u, v);
    unsigned after = before ^ arcs;
    if (kept & RGM_KEEP_TRIADS) {
        count_triangles(walker, u, v, before, after);
    }
    if (guard->extra_mutual && (before == RGM_LINK_MUTUAL || after == RGM_LINK_MUTUAL)) {
        count_mutual(guard, u, after == RGM_LINK_MUTUAL ? 1 : -1);
        count_mutual(guard, v, after == RGM_LINK_MUTUAL ? 1 : -1);
    }
    rgm_edge_set_put(&walker->set, u, v, after & RGM_LINK_OUT);
    if (walker->set.directed && arcs == RGM_LINK_MUTUAL) {
        rgm_edge_set_put(&walker->set, v, u, after & RGM_LINK_IN);
    }
    if (guard->neighbors.rows && !before) {
        rgm_neighbors_join(&guard->neighbors, u, v);
    } else if (guard->neighbors.rows && !after) {
        rgm_neighbors_part(&guard->neighbors, u, v);
    }
}

/* Doing it twice undoes it. The four ends lie in two components at most, before and after, so one
 * search tells of a split. */
static void exchange(rgm_walker *walker, const uint32_t places[2], unsigned arcs, uint32_t kept)
{
    rgm_guard *guard = walker->guard;
    rgm_node *ends = walker->ends;
    rgm_node a = ends[places[0] ^ 1];
    rgm_node b = ends[places[0]];
    rgm_node c = ends[places[1] ^ 1];
    rgm_node d = ends[places[1]];
    if (kept & RGM_KEEP_CONNECTED && guard->extra_components > 0) {
        guard->extra_components -= !rgm_neighbors_reach(&guard->neighbors, a, c);
    }
    toggle(walker, a, b, arcs, kept);
    toggle(walker, c, d, arcs, kept);
    toggle(walker, a, d, arcs, kept);
    toggle(walker, c, b, arcs, kept);
    ends[places[0]] = d;
    ends[places[1]] = b;
    if (kept & RGM_KEEP_CONNECTED) {
        guard->extra_components += !rgm_neighbors_reach(&guard->neighbors, a, c);
    }
}

/* Whether a swap would make a loop, or a link where one of `obstacles` is. */
static bool is_blocked(const rgm_walker *walker, const uint32_t places[2], unsigned obstacles)
{
    rgm_node a = walker->ends[places[0] ^ 1];
    rgm_node b = walker->ends[places[0]];
    rgm_node c = walker->ends[places[1] ^ 1];
    rgm_node d = walker->ends[places[1]];
    return a == d || b == c ||
           (arcs_between(&walker->set, a, d) | arcs_between(&walker->set, c, b)) & obstacles;
}

static void turn_arcs(rgm_walker *walker, const uint32_t places[3], size_t tail, uint32_t kept)
{
    for (size_t i = 0; i < 3; i++) {
        rgm_node from = walker->ends[places[i] ^ tail];
        rgm_node to = walker->ends[places[i] ^ tail ^ 1];
        toggle(walker, from, to, RGM_LINK_OUT, kept);
        toggle(walker, to, from, RGM_LINK_OUT, kept);
    }
}

static bool try_reversal(rgm_walker *walker, uint32_t first, uint32_t second)
{
    const uint32_t places[] = {first, second, rgm_find_cycle(walker, first, second)};
    if (places[2] == 0) {
        return false;
    }
    turn_arcs(walker, places, 1, walker->chain->flags);
    if (!constraint_holds(walker->guard)) {
        turn_arcs(walker, places, 0, 0);
        forget_changes(walker->guard);
        return false;
    }
    rgm_reverse_cycle(walker->ends, first, second, places[2]);
    return true;
}

/* A uniform link, and a uniform end that it may exchange with. The first `arcs` links are arcs. */
static void draw_places(rgm_stream *stream, uint64_t arcs, uint64_t pairs, uint32_t places[2])
{
    uint64_t link = rgm_random_below(stream, arcs + pairs);
    uint64_t choice = rgm_random_below(stream, link < arcs ? arcs : 2 * pairs);
    places[0] = (uint32_t)(2 * link + 1);
    places[1] = (uint32_t)(link < arcs ? 2 * choice + 1 : 2 * arcs + choice);
}

static bool try_move(rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    uint32_t places[2];
    draw_places(&walker->stream, chain->arcs, chain->pairs, places);
    if (walker->ends[places[0]] == walker->ends[places[1] ^ 1]) {
        return try_reversal(walker, places[0], places[1]);
    }
    if (is_blocked(walker, places,
                   chain->flags & RGM_KEEP_MUTUAL ? RGM_LINK_MUTUAL : RGM_LINK_OUT)) {
        return false;
    }
    unsigned arcs = places[0] / 2 < chain->arcs ? RGM_LINK_OUT : RGM_LINK_MUTUAL;
    exchange(walker, places, arcs, chain->flags);
    if (constraint_holds(walker->guard)) {
        return true;
    }
    exchange(walker, places, arcs, 0);
    forget_changes(walker->guard);
    return false;
}

static rgm_status between_moves(rgm_context *context, rgm_guard *guard)
{
    RGM_TRY(guard->neighbors.status);
    RGM_TRY(rgm_neighbors_tend_tree(context, &guard->neighbors));
    if (guard->neighbors.work < WORK_PER_POLL) {
        return RGM_OK;
    }
    guard->neighbors.work = 0;
    return rgm_poll(context);
}

rgm_status rgm_guarded_trials(rgm_context *context, rgm_walker *walker, uint64_t count)
{
    walker->guard->neighbors.context = context;
    for (uint64_t i = 0; i < count; i++) {
        walker->accepted += try_move(walker);
        RGM_TRY(between_moves(context, walker->guard));
    }
    return RGM_OK;
}

/* Sorts the arcs into single ones and pairs again. */
static rgm_status fold_pairs(rgm_context *context, rgm_walker *walker)
{
    rgm_guard *guard = walker->guard;
    uint64_t edges = walker->chain->degrees.edges;
    memcpy(guard->unsorted, walker->ends, edges * RGM_EDGE_BYTES);
    return rgm_sort_links(context, walker->chain->n, &walker->set, guard->unsorted, edges,
                          guard->first_arc, walker->ends);
}

/* Stepping straight back shortens the path, so that a path of no length is not counted as a move.
 */
static size_t extend_path(rgm_guard *guard, size_t length)
{
    const uint32_t *step = guard->path[length];
    const uint32_t *last = guard->path[length - (length > 0)];
    bool steps_back = length > 0 && rgm_min(step[0], step[1]) == rgm_min(last[0], last[1]) &&
                      rgm_max(step[0], step[1]) == rgm_max(last[0], last[1]);
    return steps_back ? length - 1 : length + 1;
}

rgm_status rgm_make_excursion(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    rgm_guard *guard = walker->guard;
    bool directed = walker->set.directed;
    uint64_t moving = chain->degrees.edges - chain->fixed;
    uint64_t patience = moving <= SMALL_GRAPH_LINKS ? SMALL_GRAPH_PATIENCE : PATIENCE;
    unsigned arcs = directed ? RGM_LINK_OUT : RGM_LINK_MUTUAL;
    size_t length = 0;
    guard->neighbors.context = context;
    guard->pairs_changed = false;
    rgm_unfold_pairs(chain, walker->ends);
    do {
        RGM_TRY(between_moves(context, guard));
        RGM_TRY(rgm_reserve(context, &guard->path, &guard->path_capacity, length + patience,
                            sizeof *guard->path));
        draw_places(&walker->stream, directed ? moving : 0, directed ? 0 : moving,
                    guard->path[length]);
        if (!is_blocked(walker, guard->path[length], RGM_LINK_OUT)) {
            exchange(walker, guard->path[length], arcs, chain->flags);
            RGM_TRY(guard->neighbors.status);
            length = extend_path(guard, length);
        }
        if (constraint_holds(guard)) {
            walker->accepted += length > 0;
            return guard->pairs_changed && length > 0 ? fold_pairs(context, walker) : RGM_OK;
        }
    } while (rgm_random_below(&walker->stream, patience) != 0);
    while (length > 0) {
        exchange(walker, guard->path[--length], arcs, 0);
    }
    forget_changes(guard);
    return guard->neighbors.status;
}

/* Mutual pairs alone trap only small graphs, and their ordinary trials are by far the cheapest. A
 * directed path stays connected through no single swap. */
uint64_t rgm_excursion_period(const rgm_chain *chain)
{
    uint64_t links = rgm_moving_links(chain);
    uint64_t period = rgm_min(links * links / 256, LONGEST_PERIOD);
    if (needs_neighbors(chain)) {
        period = rgm_min(period, chain->flags & RGM_KEEP_CONNECTED ? 2 : 8);
    }
    /* An excursion first copies the mutual pairs. */
    uint64_t affordable = chain->flags & RGM_KEEP_MUTUAL ? chain->pairs / 16 : 0;
    return rgm_max(rgm_max(period, affordable), 2);
}
