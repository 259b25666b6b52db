#include "fit/growth/history.h"

#include "core/advice.h"
#include "core/pace.h"
#include "numeric/sort.h"

/* The edges of a graph that grew from the complete graph on m+1 <= n nodes. */
static uint64_t grown_edges(uint64_t n, uint64_t m)
{
    return m * (m + 1) / 2 + (n - m - 1) * m;
}

rgm_status rgm_fit_picks_per_node(rgm_context *context, const rgm_fitting *fitting,
                                  const char *name, uint64_t *m)
{
    uint64_t n = fitting->n;
    uint64_t edges = fitting->edges;
    if (edges == 0) {
        return RGM_FAIL(context, RGM_ERROR_DATA, "the graph has no edges, so it did not grow");
    }
    *m = rgm_max(1, edges / n);
    while (*m + 1 < n && 2 * edges > grown_edges(n, *m) + grown_edges(n, *m + 1)) {
        ++*m;
    }
    rgm_put_whole_estimate(fitting, name, *m);
    rgm_note_nearest(fitting, name, *m, grown_edges(n, *m));
    return RGM_OK;
}

typedef struct {
    const rgm_adjacency *adjacency;
    const double *times; /* This and `arrivals` are NULL if the nodes are in order. */
    const rgm_keyed *arrivals;
    bool directed;
    uint32_t *degrees;
    rgm_history_step *steps;
    uint32_t *seen, *running;
    uint64_t arcs;
    uint64_t work;       /* Since the last poll. */
    uint64_t candidates; /* The earlier nodes that have a weight. */
    uint64_t tied, against_time, unexplained;
    uint64_t degree_sum; /* Of the earlier nodes. */
    /* For each arc, the arcs that other nodes made at the same time as a share of the candidates'
     * weight; summed over the arcs. See rgm_history::dispersion. */
    double crowding;
} reader;

static rgm_node node_at(const reader *state, uint64_t rank)
{
    return (rgm_node)(state->arrivals ? state->arrivals[rank].index : rank);
}

static double time_of(const reader *state, rgm_node node)
{
    return state->times ? state->times[node] : node;
}

static rgm_status sort_arrivals(rgm_context *context, uint64_t n, rgm_pool *pool, reader *state)
{
    RGM_POOL(scratch);
    rgm_keyed *arrivals = rgm_pool_array(context, pool, n, sizeof *arrivals);
    rgm_keyed *spare = rgm_pool_array(context, &scratch, n, sizeof *spare);
    RGM_TRY(pool->status);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, node, n) {
        arrivals[node] = (rgm_keyed){state->times[node], node};
    }
    state->arrivals = arrivals;
    return rgm_sort_keyed(context, arrivals, spare, n);
}

/* Lists in `running` the node's targets from before `start`, the time at which its group starts.
 * Its other edges are within the group, or against time. */
static void read_node(reader *state, uint64_t rank, double start)
{
    rgm_node node = node_at(state, rank);
    double time = time_of(state, node);
    const rgm_node *row = rgm_row(state->adjacency, node);
    uint64_t first_arc = state->arcs;
    for (uint64_t i = 0, count = rgm_degree(state->adjacency, node); i < count; i++) {
        double target_time = time_of(state, row[i]);
        if (target_time < start) {
            state->running[state->arcs++] = row[i];
        } else if (target_time > time) {
            state->against_time += state->directed;
        } else if (target_time < time || state->directed || row[i] < node) {
            state->tied += target_time == time;
            state->degrees[row[i]]++;
            state->degrees[node] += !state->directed;
        }
    }
    uint32_t arcs = (uint32_t)(state->arcs - first_arc);
    state->degrees[node] += state->directed ? 0 : arcs;
    state->steps[rank] = (rgm_history_step){.arcs = arcs};
}

/* Replaces the group's targets by their degrees, and counts its picks. */
static rgm_status close_group(rgm_context *context, reader *state, uint64_t first, uint64_t end,
                              uint64_t first_arc)
{
    RGM_FOR_POLLED (context, i, state->times ? state->arcs - first_arc : 0) {
        state->seen[first_arc + i] = state->degrees[state->running[first_arc + i]];
    }
    double weight = (double)rgm_max(1, state->degree_sum + state->candidates);
    uint64_t newcomers = 0;
    uint64_t arc = first_arc;
    for (uint64_t rank = first; rank < end; rank++) {
        rgm_history_step *step = &state->steps[rank];
        for (uint32_t i = 0; i < step->arcs; i++, arc++) {
            state->running[arc] = state->degrees[state->running[arc]]++;
            step->picks += state->directed || state->seen[arc] > 0;
            newcomers += !state->directed && state->running[arc] == 0;
        }
        state->unexplained += step->arcs - step->picks;
        /* A node that picks every candidate has no choice. */
        step->picks = step->picks < state->candidates ? step->picks : 0;
        step->entry_degree = state->degrees[node_at(state, rank)];
        newcomers += state->directed || step->entry_degree > 0;
        if (step->arcs > 0) {
            state->crowding +=
                (double)step->arcs * (double)(state->arcs - first_arc - step->arcs) / weight;
        }
        state->degree_sum += (uint64_t)step->arcs + step->entry_degree;
        RGM_TRY(rgm_spend(context, &state->work, 1 + (uint64_t)step->arcs));
    }
    state->steps[end - 1].closes_time = true;
    state->candidates += newcomers;
    return RGM_OK;
}

static rgm_status read_groups(rgm_context *context, reader *state, uint64_t n, uint64_t m)
{
    uint64_t work = 0;
    for (uint64_t first = 0, end = m + 1; first < n; first = end++) {
        double last_time = time_of(state, node_at(state, end - 1));
        while (end < n && time_of(state, node_at(state, end)) == last_time) {
            end++;
            RGM_TRY(rgm_spend(context, &state->work, 1));
        }
        uint64_t first_arc = state->arcs;
        for (uint64_t rank = first; rank < end; rank++) {
            read_node(state, rank, time_of(state, node_at(state, first)));
            work += 1 + rgm_degree(state->adjacency, node_at(state, rank));
            if (work > RGM_STEPS_PER_POLL) {
                work = 0;
                RGM_TRY(rgm_progress(context, "reading the history", (double)rank / (double)n));
            }
        }
        RGM_TRY(close_group(context, state, first, end, first_arc));
    }
    return RGM_OK;
}

static void report(const rgm_fitting *fitting, const reader *state, const rgm_history *history)
{
    rgm_result *result = fitting->result;
    rgm_put_integer(result, NULL, "picks", history->picks);
    rgm_put_integer(result, NULL, "edges_within_a_time", state->tied);
    rgm_put_integer(result, NULL, "edges_against_time", state->against_time);
    if (state->tied) {
        rgm_put_note(result,
                     "Edges between nodes of one time (%" PRIu64 ") were left out of the "
                     "likelihood, but count in the degrees.",
                     state->tied);
    }
    if (state->against_time) {
        rgm_put_note(result, "Arcs that point to a later node (%" PRIu64 ") were left out.",
                     state->against_time);
    }
    if (state->unexplained) {
        rgm_put_note(result,
                     "Edges to an earlier node that had no edge yet (%" PRIu64 ") were left out of "
                     "the likelihood, since such a node has no weight.",
                     state->unexplained);
    }
}

static bool picks_vary(const rgm_history *history, uint64_t m)
{
    for (uint64_t rank = m + 1; rank < history->step_count; rank++) {
        if (history->steps[rank].arcs != m) {
            return true;
        }
    }
    return false;
}

rgm_status rgm_history_read(rgm_context *context, const rgm_fitting *fitting, uint64_t m,
                            rgm_pool *pool, rgm_history *history)
{
    uint64_t n = fitting->n;
    reader state = {.times = fitting->options.times, .directed = fitting->flags};
    RGM_TRY(rgm_graph_simple(context, fitting->graph, RGM_OUT, &state.adjacency));
    state.degrees = rgm_pool_zeroed(context, pool, n, sizeof *state.degrees);
    state.steps = rgm_pool_array(context, pool, n, sizeof *state.steps);
    state.seen = state.running = rgm_pool_array(context, pool, fitting->edges, sizeof *state.seen);
    if (state.times) {
        state.seen = rgm_pool_array(context, pool, fitting->edges, sizeof *state.seen);
        RGM_TRY(sort_arrivals(context, n, pool, &state));
    }
    RGM_TRY(pool->status);
    RGM_TRY(read_groups(context, &state, n, m));
    if (2 * state.against_time > fitting->edges - state.tied) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "%" PRIu64 " of the %" PRIu64 " arcs point to a later node; arcs must go "
                        "from later to earlier, so reverse them with %s",
                        state.against_time, fitting->edges, RGM_SWITCH(context, "reverse"));
    }
    rgm_history whole = {.directed = state.directed,
                         .step_count = n,
                         .dispersion =
                             1 + (state.times ? state.crowding / (double)(state.arcs + 1) : 0),
                         .steps = state.steps,
                         .seen = state.seen,
                         .running = state.running};
    RGM_TRY(rgm_history_prefix(context, &whole, UINT64_MAX, history));
    report(fitting, &state, history);
    if (picks_vary(history, m)) {
        rgm_put_note(fitting->result, "Nodes differ in their numbers of edges to earlier nodes, so "
                                      "the likelihood takes those numbers as given.");
    }
    return RGM_OK;
}

rgm_status rgm_history_prefix(rgm_context *context, const rgm_history *history, uint64_t picks,
                              rgm_history *start)
{
    rgm_history prefix = *history;
    prefix.step_count = prefix.picks = 0;
    uint64_t least = UINT32_MAX;
    uint64_t greatest = 1;
    uint64_t arcs = 0;
    uint64_t work = 0;
    for (; prefix.step_count < history->step_count && prefix.picks < picks; prefix.step_count++) {
        const rgm_history_step *step = &history->steps[prefix.step_count];
        prefix.picks += step->picks;
        arcs += step->arcs;
        least = step->entry_degree < least ? step->entry_degree : least;
        greatest = rgm_max(greatest, step->entry_degree);
        RGM_TRY(rgm_spend(context, &work, 1));
    }
    RGM_FOR_POLLED (context, arc, arcs) {
        greatest = rgm_max(greatest, history->running[arc] + 1);
    }
    prefix.least_degree = (uint32_t)rgm_max(least, !history->directed);
    prefix.greatest_degree = (uint32_t)greatest;
    *start = prefix;
    return RGM_OK;
}
