/* Wernicke's ESU (2006), stopped two nodes early.
 *
 * A set grows from its greatest node. Its candidates, the nodes next to it that may still join, are
 * the tail of a stack, and each has a signature: its links to the set. The last two nodes are
 * either two candidates with no link, which the numbers of each signature count, or the ends of an
 * edge from a candidate. A candidate stacks its edges to the nodes that have not been candidates
 * before it, so those edges are the tail of a second stack, and one flat loop tallies them.
 *
 * A pattern is a labelled graph: the signatures of nodes 1, 2, ... from the top bits down. */
#include "motif/search.h"

#include "core/pace.h"
#include "motif/methods.h"

enum {
    MAX_SIGNATURES = 64,
    /* A step is the tally of one edge. These are the other costs, in steps. */
    STEPS_PER_CHOICE = 60,
    STEPS_PER_CANDIDATE = 15
};

static const double NANOSECONDS_PER_STEP = 0.7;

typedef struct {
    rgm_node from;
    rgm_dyad to;
} stacked_edge;

struct rgm_search {
    const rgm_catalogue *catalogue;
    rgm_ranked graph;
    uint32_t width; /* The bits of a link. */
    uint32_t depth; /* The nodes that are chosen one by one. */
    rgm_node root;
    uint8_t *signatures;
    bool *stacked;
    rgm_node *candidates;
    uint32_t top;
    uint32_t *first_edges; /* Of each place in the stack, and of the top. */
    stacked_edge *edges;
    uint32_t holders[MAX_SIGNATURES]; /* The candidates with each signature but 0. */
    uint64_t *tallies;                /* By pattern. */
    rgm_wide *carries;                /* By class: what overflowed the tallies. */
    uint32_t bit_codes[RGM_MOTIF_MAX_BITS];
    uint64_t steps;
};

rgm_search *rgm_search_new(rgm_context *context, rgm_pool *pool, const rgm_catalogue *catalogue,
                           const rgm_ranked *graph)
{
    rgm_search made = {.catalogue = catalogue,
                       .graph = *graph,
                       .width = catalogue->directed ? 2 : 1,
                       .depth = catalogue->size - 2};
    made.signatures = rgm_pool_zeroed(context, pool, graph->n, sizeof *made.signatures);
    made.stacked = rgm_pool_zeroed(context, pool, graph->n, sizeof *made.stacked);
    made.candidates = rgm_pool_array(context, pool, graph->n + 1, sizeof *made.candidates);
    made.first_edges = rgm_pool_array(context, pool, graph->n + 1, sizeof *made.first_edges);
    made.edges = rgm_pool_array(context, pool, graph->pairs + 1, sizeof *made.edges);
    made.tallies = rgm_pool_zeroed(context, pool, 1U << catalogue->bits, sizeof *made.tallies);
    made.carries = rgm_pool_zeroed(context, pool, catalogue->classes, sizeof *made.carries);
    uint32_t bit = 0;
    for (uint32_t node = catalogue->size - 1; node > 0; node--) {
        for (uint32_t earlier = 0; earlier < node; earlier++) {
            made.bit_codes[bit++] = rgm_arc_code(catalogue, earlier, node);
            if (catalogue->directed) {
                made.bit_codes[bit++] = rgm_arc_code(catalogue, node, earlier);
            }
        }
    }
    return rgm_pool_copy(context, pool, &made, 1, sizeof made);
}

static uint32_t class_of_pattern(const rgm_search *search, uint32_t pattern)
{
    uint32_t code = 0;
    for (; pattern; pattern &= pattern - 1) {
        code |= search->bit_codes[__builtin_ctz(pattern)];
    }
    return search->catalogue->class_of[code];
}

/* Stacks the edges of the new candidates, at places `first` to before `last`. */
static void stack_edges(rgm_search *search, uint32_t first, uint32_t last)
{
    const rgm_dyad *entries = search->graph.entries;
    stacked_edge *edges = search->edges;
    bool *stacked = search->stacked;
    rgm_node root = search->root;
    size_t count = search->first_edges[first];
    for (uint32_t place = first; place < last; place++) {
        rgm_node node = search->candidates[place];
        uint64_t start = search->graph.offsets[node];
        uint64_t end = search->graph.offsets[node + 1];
        stacked[node] = true;
        for (uint64_t i = start; i < end; i++) {
            rgm_node neighbor = rgm_dyad_node(entries[i]);
            edges[count] = (stacked_edge){node, entries[i]};
            count += (neighbor < root) & !stacked[neighbor];
        }
        search->first_edges[place + 1] = (uint32_t)count;
        search->steps += STEPS_PER_CANDIDATE + end - start;
    }
}

/* Signs the ends of the stacked edges from `start` to before `end`, which leave that `member`. */
RGM_INLINE void add_candidates(rgm_search *search, size_t start, size_t end, uint32_t member)
{
    uint8_t *signatures = search->signatures;
    uint32_t shift = member * search->width;
    uint32_t top = search->top;
    for (size_t i = start; i < end; i++) {
        rgm_dyad to = search->edges[i].to;
        uint32_t before = signatures[rgm_dyad_node(to)];
        uint32_t after = before | rgm_dyad_link(to) << shift;
        signatures[rgm_dyad_node(to)] = (uint8_t)after;
        search->holders[before]--;
        search->holders[after]++;
        search->candidates[top] = rgm_dyad_node(to);
        top += before == 0;
    }
    search->top = top;
    search->steps += STEPS_PER_CHOICE + 4 * (end - start);
}

/* Makes the node at `place` member number `member` of the set. */
static void choose(rgm_search *search, uint32_t place, uint32_t member)
{
    uint32_t old_top = search->top;
    add_candidates(search, search->first_edges[place], search->first_edges[place + 1], member);
    stack_edges(search, old_top, search->top);
}

static void undo_choice(rgm_search *search, uint32_t place, uint32_t member)
{
    uint8_t *signatures = search->signatures;
    bool *stacked = search->stacked;
    uint32_t earlier_links = (1U << member * search->width) - 1;
    uint32_t top = search->top;
    for (size_t i = search->first_edges[place], end = search->first_edges[place + 1]; i < end;
         i++) {
        rgm_node node = rgm_dyad_node(search->edges[i].to);
        uint32_t after = signatures[node];
        uint32_t before = after & earlier_links;
        signatures[node] = (uint8_t)before;
        search->holders[after]--;
        search->holders[before]++;
        stacked[node] = before != 0;
        top -= before == 0;
    }
    search->top = top;
}

/* Tallies every pair of candidates as though it had no link. */
static void tally_pairs(rgm_search *search, uint32_t pattern)
{
    uint32_t bits = search->depth * search->width;
    uint32_t held[MAX_SIGNATURES];
    uint32_t count = 0;
    for (uint32_t signature = 1; signature < 1U << bits; signature++) {
        held[count] = signature;
        count += search->holders[signature] != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t holders = search->holders[held[i]];
        uint32_t base = (pattern << bits | held[i]) << (bits + search->width);
        for (uint32_t j = 0; j <= i; j++) {
            uint64_t pairs = j == i ? rgm_pairs_among(holders) : holders * search->holders[held[j]];
            uint64_t *tally = &search->tallies[base | held[j]];
            if (__builtin_add_overflow(*tally, pairs, tally)) {
                search->carries[class_of_pattern(search, base | held[j])] += (rgm_wide)1 << 64;
            }
        }
    }
    search->steps += count * count;
}

/* `bits`, those of a signature, is a constant at each call. */
RGM_INLINE void tally_edges(rgm_search *search, uint32_t pattern, uint32_t first, uint32_t bits,
                            uint32_t width)
{
    const uint8_t *signatures = search->signatures;
    const stacked_edge *edges = search->edges;
    uint64_t *tallies = search->tallies + (pattern << (2 * bits + width));
    size_t start = search->first_edges[first];
    size_t end = search->first_edges[search->top];
    for (size_t i = start; i < end; i++) {
        size_t row = (size_t)signatures[edges[i].from] << width | rgm_dyad_link(edges[i].to);
        tallies[row << bits | signatures[rgm_dyad_node(edges[i].to)]]++;
    }
    search->steps += end - start;
}

/* Tallies the last two nodes, given the set's `pattern` and the candidates from `first` on. */
static void finish_set(rgm_search *search, uint32_t pattern, uint32_t first)
{
    tally_pairs(search, pattern);
    if (search->width == 2 && search->depth == 2) {
        tally_edges(search, pattern, first, 4, 2);
    } else if (search->width == 2) {
        tally_edges(search, pattern, first, 6, 2);
    } else {
        tally_edges(search, pattern, first, 4, 1);
    }
}

/* Takes the candidates at places `first` to before `last` out of the running, or puts them back. */
static void count_holders(rgm_search *search, uint32_t first, uint32_t last, int change)
{
    for (uint32_t place = first; place < last; place++) {
        search->holders[search->signatures[search->candidates[place]]] += (uint32_t)change;
    }
}

/* Tries as the next member every `stride`th candidate from `next`. The candidates start at `first`.
 * It recurses once for each member, so at most three deep. */
static rgm_status grow(rgm_context *context, rgm_search *search, uint32_t member, uint32_t pattern,
                       uint32_t first, uint32_t next, uint32_t stride)
{
    uint32_t passed = first;
    for (uint32_t place = next; place < search->top; place += stride) {
        count_holders(search, passed, place + 1, -1);
        passed = place + 1;
        uint32_t grown =
            pattern << member * search->width | search->signatures[search->candidates[place]];
        choose(search, place, member);
        if (member + 1 == search->depth) {
            finish_set(search, grown, passed);
        } else {
            RGM_TRY(grow(context, search, member + 1, grown, passed, passed, 1));
        }
        undo_choice(search, place, member);
        RGM_TRY(rgm_spend(context, &search->steps, 0));
    }
    count_holders(search, first, passed, 1);
    return RGM_OK;
}

/* The root stands at place 0, with its edges to lesser nodes. It is chosen in runs, since it may
 * have millions. */
static rgm_status choose_root(rgm_context *context, rgm_search *search, rgm_node root)
{
    const rgm_dyad *row = search->graph.entries + search->graph.offsets[root];
    uint32_t length = (uint32_t)(search->graph.middles[root] - search->graph.offsets[root]);
    /* Greatest first: a candidate's edges are tallied once for each candidate before it. */
    RGM_FOR_POLLED (context, i, length) {
        search->edges[i] = (stacked_edge){root, row[length - 1 - i]};
    }
    search->root = root;
    search->top = 1;
    search->first_edges[0] = 0;
    search->first_edges[1] = length;
    for (uint32_t first = 0; first < length; first += RGM_STEPS_PER_POLL) {
        if (first > 0) {
            RGM_TRY(rgm_poll(context));
        }
        uint32_t last = (uint32_t)rgm_min(first + RGM_STEPS_PER_POLL, length);
        add_candidates(search, first, last, 0);
        stack_edges(search, 1 + first, 1 + last);
    }
    return RGM_OK;
}

rgm_status rgm_search_root(rgm_context *context, rgm_search *search, rgm_node root, uint32_t share,
                           uint32_t shares)
{
    if (share < search->graph.middles[root] - search->graph.offsets[root]) {
        RGM_TRY(choose_root(context, search, root));
        RGM_TRY(grow(context, search, 1, 0, 1, 1 + share, shares));
        undo_choice(search, 0, 0);
    }
    return RGM_OK;
}

void rgm_search_add_totals(const rgm_search *search, rgm_wide *totals)
{
    uint32_t bits = search->depth * search->width;
    uint32_t last_signature = (1U << bits) - 1;
    uint32_t last_link = ((1U << search->width) - 1) << bits;
    for (uint32_t pattern = 0; pattern < 1U << search->catalogue->bits; pattern++) {
        uint64_t tally = search->tallies[pattern];
        if (tally) {
            totals[class_of_pattern(search, pattern)] += tally;
            /* An edge between two candidates was also tallied as a pair with no link. */
            if (pattern & last_link && pattern & last_signature) {
                totals[class_of_pattern(search, pattern & ~last_link)] -= tally;
            }
        }
    }
    for (uint32_t index = 0; index < search->catalogue->classes; index++) {
        totals[index] += search->carries[index];
    }
}

rgm_status rgm_search_probe(rgm_context *context, rgm_search *search, rgm_node root,
                            rgm_stream *stream, double *nanoseconds)
{
    uint32_t places[RGM_CATALOGUE_MAX_SIZE] = {0};
    search->steps = 0;
    RGM_TRY(choose_root(context, search, root));
    double steps = (double)search->steps;
    double branches = 1;
    uint32_t member = 1;
    for (; member < search->depth && places[member - 1] + 1 < search->top; member++) {
        uint32_t first = places[member - 1] + 1;
        branches *= search->top - first;
        places[member] = first + (uint32_t)rgm_random_below(stream, search->top - first);
        search->steps = 0;
        choose(search, places[member], member);
        if (member + 1 == search->depth) {
            search->steps +=
                search->first_edges[search->top] - search->first_edges[places[member] + 1];
        }
        steps += branches * (double)search->steps;
    }
    while (member-- > 0) {
        undo_choice(search, places[member], member);
    }
    *nanoseconds = steps * NANOSECONDS_PER_STEP;
    return RGM_OK;
}
