/* Moves that each keep the constraint do not reach every graph that has it. An excursion makes
 * swaps that keep only the degrees, until the constraint holds again; after each swap it may give
 * up, and then undoes them all. A path and its reverse are equally likely, and every path is
 * possible, so the chain stays reversible and reaches its whole class. */
#include "core/pace.h"
#include "rewire/constraints/guard.h"

enum {
    /* An excursion gives up at each step with one chance in this many. It seldom finds its way back
     * in a large graph, and most of its steps fail in a small one. */
    PATIENCE = 4,
    SMALL_GRAPH_PATIENCE = 16,
    SMALL_GRAPH_LINKS = 64,
    LONGEST_PERIOD = 4096
};

/* What a step keeps count of, besides the mutual pairs. */
typedef enum {
    NOTHING,
    CONSTRAINTS,
    CLASSES_OF_TRIANGLES
} counting;

static void count_mutual(rgm_guard *guard, rgm_node node, int32_t change)
{
    guard->nodes_off += guard->extra_mutual[node] == 0;
    guard->extra_mutual[node] += change;
    guard->nodes_off -= guard->extra_mutual[node] == 0;
    guard->pairs_changed = true;
}

/* The change to the link between u and v: if `forward` it loses the arc from u to v, and otherwise
 * it gains the arc from v to u. */
RGM_INLINE rgm_link_change change_of(const rgm_edge_set *set, rgm_node u, rgm_node v, bool forward)
{
    unsigned arc = !set->directed ? RGM_LINK_MUTUAL : forward ? RGM_LINK_OUT : RGM_LINK_IN;
    bool has_reverse = set->directed && rgm_edge_set_has(set, forward ? v : u, forward ? u : v);
    unsigned without = has_reverse ? RGM_LINK_MUTUAL ^ arc : 0;
    return (rgm_link_change){u, v, forward ? without | arc : without,
                             forward ? without : without | arc};
}

RGM_INLINE void follow_links(rgm_walker *walker, rgm_swap move, counting counted)
{
    rgm_guard *guard = walker->guard;
    const rgm_edge_set *set = &walker->set;
    rgm_triangles *triangles = &guard->triangles;
    const rgm_link_change cycle[] = {
        change_of(set, move.a, move.b, true), change_of(set, move.b, move.c, false),
        change_of(set, move.c, move.d, true), change_of(set, move.d, move.a, false)};
    bool counts = counted != NOTHING && walker->chain->flags & RGM_KEEP_TRIADS;
    if (counts && (counted == CLASSES_OF_TRIANGLES || !triangles->matrix.bits)) {
        rgm_triangles_count(triangles, cycle, RGM_COUNT_OF(cycle));
        counts = false;
    }
    rgm_triangles_follow(triangles, cycle, RGM_COUNT_OF(cycle));
    counts = counts && rgm_triangles_may_change(&triangles->matrix, move.a, move.b, move.c, move.d);
    guard->triangles_changed |= counts;
    for (size_t i = 0; i < RGM_COUNT_OF(cycle); i++) {
        rgm_link_change link = cycle[i];
        bool has_reverse = link.before && link.after;
        if (has_reverse && guard->extra_mutual) {
            count_mutual(guard, link.u, link.after == RGM_LINK_MUTUAL ? 1 : -1);
            count_mutual(guard, link.v, link.after == RGM_LINK_MUTUAL ? 1 : -1);
        } else if (triangles->matrix.bits) {
            int64_t common = counts ? rgm_triangles_on(&triangles->matrix, link.u, link.v) : 0;
            guard->extra_triangles += link.after ? common : -common;
            rgm_bits_toggle(&triangles->matrix, link.u, link.v);
        }
    }
}

/* Swaps single arcs, even out of mutual pairs. Doing it twice undoes it. Before and after, the four
 * ends lie in at most two components, so one search each time shows whether the number of
 * components changed. */
RGM_KERNEL(void, take_step, (walker, places, counted), rgm_walker *walker, const uint32_t places[2],
           counting counted)
{
    rgm_guard *guard = walker->guard;
    rgm_neighbors *neighbors = &guard->neighbors;
    rgm_swap move = rgm_swap_at(walker, places[0], places[1]);
    bool connected = walker->chain->flags & RGM_KEEP_CONNECTED;
    follow_links(walker, move, counted);
    if (connected && counted == CONSTRAINTS && guard->extra_components > 0) {
        guard->extra_components -= !rgm_neighbors_reach(neighbors, move.a, move.c);
    }
    if (connected) {
        rgm_neighbors_part(neighbors, move.a, move.b);
        rgm_neighbors_part(neighbors, move.c, move.d);
    }
    if (neighbors->rows) {
        rgm_neighbors_exchange(neighbors, move.first, move.second);
    }
    rgm_make_swap(walker, move, false);
    if (connected && counted == CONSTRAINTS) {
        guard->extra_components += !rgm_neighbors_reach(neighbors, move.a, move.c);
    }
}

static void retrace(rgm_walker *walker, size_t length)
{
    while (length-- > 0) {
        take_step[walker->stream.isa](walker, walker->guard->path[length], NOTHING);
    }
}

static bool constraint_holds(rgm_walker *walker, size_t length)
{
    rgm_guard *guard = walker->guard;
    if (guard->nodes_off != 0 || guard->extra_components != 0 || guard->extra_triangles != 0) {
        return false;
    }
    if (!guard->triangles_changed || !walker->set.directed) {
        return rgm_triangles_are_kept(&guard->triangles);
    }
    /* The number of triangles is right, so it pays to walk the path again for their classes. */
    retrace(walker, length);
    for (size_t step = 0; step < length; step++) {
        take_step[walker->stream.isa](walker, guard->path[step], CLASSES_OF_TRIANGLES);
    }
    return rgm_triangles_forget(&guard->triangles);
}

/* Sorts the arcs into single ones and pairs again. */
static rgm_status fold_pairs(rgm_context *context, rgm_walker *walker)
{
    rgm_guard *guard = walker->guard;
    uint64_t edges = walker->chain->degrees.edges;
    RGM_TRY(rgm_copy_polled(context, guard->unsorted, walker->ends, edges * RGM_EDGE_BYTES));
    RGM_TRY(rgm_sort_links(context, walker->chain->n, &walker->set, guard->unsorted, edges,
                           guard->first_arc, walker->ends));
    if (walker->chain->form == RGM_FORM_ARCS_BOTH_WAYS) {
        guard->proposals_left = 0; /* They were checked against the modes at the old places. */
    }
    return rgm_guard_fill_rows(context, walker);
}

/* Returns the path's length once the step at path[length] is made. A step that undoes the last one
 * shortens the path, so that an excursion that went nowhere is not counted as a move. */
static size_t extend_path(rgm_guard *guard, size_t length)
{
    const uint32_t *step = guard->path[length];
    const uint32_t *last = guard->path[length - (length > 0)];
    bool steps_back = length > 0 && rgm_min(step[0], step[1]) == rgm_min(last[0], last[1]) &&
                      rgm_max(step[0], step[1]) == rgm_max(last[0], last[1]);
    return steps_back ? length - 1 : length + 1;
}

/* Draws the two places to exchange: the targets of two uniform arcs or, if undirected, the second
 * end of one edge and any end. */
RGM_INLINE rgm_swap draw_step(rgm_walker *walker, uint64_t moving)
{
    uint64_t first = 2 * rgm_random_below(&walker->stream, moving) + 1;
    uint64_t second = rgm_random_below(&walker->stream, 2 * moving) | walker->set.directed;
    return rgm_swap_at(walker, (uint32_t)first, (uint32_t)second);
}

rgm_status rgm_make_excursion(rgm_context *context, rgm_walker *walker)
{
    const rgm_chain *chain = walker->chain;
    rgm_guard *guard = walker->guard;
    uint64_t moving = chain->degrees.edges - chain->fixed;
    uint64_t patience = moving <= SMALL_GRAPH_LINKS ? SMALL_GRAPH_PATIENCE : PATIENCE;
    size_t length = 0;
    guard->neighbors.context = context;
    guard->pairs_changed = false;
    guard->triangles_changed = false;
    guard->extra_triangles = 0;
    guard->extra_components = 0;
    rgm_unfold_pairs(chain, walker->ends);
    if (chain->contracts) {
        RGM_TRY(rgm_guard_fill_rows(context, walker));
    }
    do {
        RGM_TRY(rgm_guard_between_moves(context, guard));
        if (length == guard->path_capacity) {
            RGM_TRY(rgm_reserve(context, &guard->path, &guard->path_capacity, length + patience,
                                sizeof *guard->path));
        }
        rgm_swap move = draw_step(walker, moving);
        if (move.b != move.c && !rgm_mixes_modes(chain, move) &&
            !rgm_is_blocked(&walker->set, move, false)) {
            guard->path[length][0] = move.first;
            guard->path[length][1] = move.second;
            take_step[walker->stream.isa](walker, guard->path[length], CONSTRAINTS);
            RGM_TRY(guard->neighbors.status);
            length = extend_path(guard, length);
        }
        if (constraint_holds(walker, length)) {
            walker->accepted += length > 0;
            return guard->pairs_changed && length > 0 ? fold_pairs(context, walker) : RGM_OK;
        }
    } while (rgm_random_below(&walker->stream, patience) != 0);
    retrace(walker, length);
    rgm_triangles_forget(&guard->triangles);
    return guard->neighbors.status;
}

/* How often excursions are needed depends on the constraint. Keeping the mutual pairs traps
 * ordinary swaps only in small graphs, and those swaps are by far the cheapest, so excursions are
 * rare. Keeping a directed graph connected needs them often, since every single swap splits a
 * directed path. An undirected one needs none: swaps through connected graphs reach them all
 * (Taylor 1981). */
uint64_t rgm_excursion_period(const rgm_chain *chain)
{
    if (chain->form == RGM_FORM_LOOPS) {
        return rgm_max(chain->pairs / 16, 4); /* Turning a triangle reads every link. */
    }
    if (!(chain->flags & ~(uint32_t)RGM_DIRECTED) || chain->flags == RGM_KEEP_CONNECTED) {
        return 0;
    }
    uint64_t links = rgm_moving_links(chain);
    if (chain->contracts) {
        /* Contracted trials already make the short excursions, and any other one must first rebuild
         * the rows of the whole graph. */
        return links + chain->fixed;
    }
    uint64_t period = rgm_min(links * links / 256, LONGEST_PERIOD);
    if (chain->flags & (RGM_KEEP_TRIADS | RGM_KEEP_CONNECTED)) {
        period = rgm_min(period, chain->flags & RGM_KEEP_CONNECTED ? 2 : 8);
    }
    /* An excursion first copies the mutual pairs. */
    uint64_t affordable = chain->flags & RGM_KEEP_MUTUAL ? chain->pairs / 16 : 0;
    return rgm_max(rgm_max(period, affordable), 2);
}
