/* A node's weight is `base` plus its picks received. So a pick is either a uniform earlier node or,
 * in proportion to the picks so far, a copy of a uniform earlier pick (Price 1976; Batagelj and
 * Brandes 2005). Which node or pick that is does not depend on the graph, so a block draws all of
 * them ahead and overlaps its cache misses.
 *
 * Where picks are distinct, a repeat is drawn again, which is exactly a pick among those not yet
 * picked. Where they are not, an edge depends only on its own random word and on the pick that it
 * copies, so a part recomputes the few that it needs (Sanders and Schulz 2016). */
#include "model/kernels/growth.h"

#include "core/pace.h"
#include "model/kernels/growth_choice.h"

#include <math.h>
#include <string.h>

enum {
    FOR_SPARE_WORDS = 1,
    FOR_REPEATS = 2
};

enum {
    EDGE_BITS = 48, /* Up to here choices_of() is exact. */
    PREFETCH_AHEAD = 96,
    /* Edges that choose together. More keep the vectors full for longer, but take more stack. */
    RUN = 512,
    /* Entries in the filter that finds repeats. Fewer give more false alarms. */
    SMALLEST_FILTER = 4096
};

/* With a base this large no random word chooses a copy, so a larger one is cut to it, which keeps
 * the sum of the weights finite. */
static const double LARGEST_BASE = 0x1p200;

/* Marks an edge whose random word did not decide its choice: see growth_choice.h. */
static const uint64_t UNSETTLED = UINT64_MAX;

typedef struct {
    rgm_growth law;
    uint64_t seed_edges;
    uint64_t edges;
    uint64_t first_counted;  /* The first edge that counts as a pick received. */
    uint64_t own_picks_mask; /* All ones if the node's own picks so far count too. */
} plan;

typedef struct {
    plan plan;
    rgm_context *context;
    rgm_key key;
    rgm_node *ends; /* Of edges from `first_held` on. */
    uint64_t first_held;
    rgm_stream repeats;
    rgm_node *last_picker; /* By picked node, modulo the size. */
    uint64_t filter_mask;
    bool filter_is_exact;
    /* `fetched` was drawn ahead, uniformly from the first `fetched_among` picks. */
    uint64_t fetched, fetched_among;
    uint64_t redraws;  /* Since the last poll. */
    rgm_status status; /* After a cancel, the block is finished with its repeats. */
} grower;

/* Where an edge of the seed stands: its node, and that node's first edge. */
typedef struct {
    uint64_t node;
    uint64_t first_edge;
} step;

rgm_status rgm_growth_prepare(rgm_context *context, rgm_growth law, rgm_model *model)
{
    law.seed_nodes = rgm_min(law.seed_nodes, model->n);
    law.base = fmin(law.base, LARGEST_BASE);
    plan made = {.law = law, .seed_edges = rgm_pair_count(law.seed_nodes, 0)};
    rgm_wide edges = made.seed_edges + (rgm_wide)(model->n - law.seed_nodes) * law.picks;
    if (edges >> EDGE_BITS) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW, "%s would have %g edges; the limit is 2^%d-1",
                        model->type->name, (double)edges, EDGE_BITS);
    }
    made.edges = (uint64_t)edges;
    made.first_counted = law.seed_counts ? 0 : made.seed_edges;
    made.own_picks_mask = law.immediate ? UINT64_MAX : 0;
    model->state = rgm_pool_copy(context, &model->memory, &made, 1, sizeof made);
    model->expected_edges = (double)made.edges;
    model->blocks = law.distinct ? 0 : rgm_divide_up(made.edges, RGM_BLOCK_EDGES);
    model->blocks_recompute = true;
    return model->memory.status;
}

/* The nodes and picks that an edge after the seed chooses among. The edge's source is the first
 * node after those. */
RGM_INLINE rgm_choices choices_of(const plan *self, uint64_t edge)
{
    /* floor(earlier / picks), in a form that vectorises. Adding 0.5 keeps the rounding away from
     * ties. */
    double picks = (double)self->law.picks;
    double earlier = rgm_small_to_real(edge - self->seed_edges);
    double steps = rgm_nearest_small((earlier + 0.5) * (1 / picks) + 0.5) - 1;
    double counted = rgm_select_real(self->own_picks_mask, earlier, steps * picks);
    rgm_choices among = {.nodes = (double)self->law.seed_nodes + steps,
                         .picks = (double)(self->seed_edges - self->first_counted) + counted};
    among.weight = among.picks + self->law.base * among.nodes;
    return among;
}

/* The seed's edge number t(t-1)/2 + j is (t, j). */
static step seed_step_of(uint64_t edge)
{
    uint64_t node = (uint64_t)sqrt(2 * (double)edge + 1);
    node += rgm_pair_count(node + 1, 0) <= edge;
    return (step){node, rgm_pair_count(node, 0)};
}

static bool is_repeat(const grower *self, uint64_t edge, rgm_node target)
{
    rgm_node node = self->ends[2 * edge];
    if (self->last_picker[target & self->filter_mask] != node) {
        return false;
    }
    bool found = self->filter_is_exact;
    for (; !found && self->ends[2 * edge - 2] == node; edge--) {
        found = self->ends[2 * edge - 1] == target;
    }
    return found;
}

/* Writes an edge as if it chose a node, and returns the place in the whole array of ends from which
 * its target is to be read: its own, unless it copies. So the two kinds need no branch. */
RGM_INLINE uint64_t record(const plan *self, rgm_node *ends, uint64_t edge, rgm_choices among,
                           rgm_growth_choice made)
{
    ends[0] = (rgm_node)rgm_round_small(among.nodes);
    ends[1] = (rgm_node)made.index;
    return 2 * rgm_select(made.copies, self->first_counted + made.index, edge) + 1;
}

/* A redraw cannot be foreseen, so its copy would wait for memory. But a uniform one of the first
 * picks is as good as any other, so it takes the one that the last redraw fetched. */
static uint64_t exchange_for_fetched(grower *self, uint64_t pick, uint64_t picks)
{
    uint64_t exchanged = pick < self->fetched_among ? self->fetched : pick;
    self->fetched = rgm_random_below(&self->repeats, picks);
    self->fetched_among = picks;
    __builtin_prefetch(self->ends + 2 * (self->plan.first_counted + self->fetched));
    return exchanged;
}

__attribute__((noinline)) static rgm_node avoid_repeat(grower *self, uint64_t edge, rgm_node target)
{
    rgm_choices among = choices_of(&self->plan, edge);
    while (self->status == RGM_OK && is_repeat(self, edge, target)) {
        self->status = rgm_spend(self->context, &self->redraws, 1);
        uint64_t word = rgm_random_word(&self->repeats);
        rgm_growth_choice made =
            rgm_settle_choice(among, word, rgm_random_word(&self->repeats), &self->repeats);
        if (made.copies) {
            made.index = exchange_for_fetched(self, made.index, (uint64_t)among.picks);
        }
        target = self->ends[record(&self->plan, self->ends + 2 * edge, edge, among, made)];
    }
    return target;
}

/* False if any choice is left unsettled. */
RGM_KERNEL(bool, draft_run, (law, edges, count, words, ends, places), const plan *law,
           const uint64_t *restrict edges, size_t count, const uint64_t *restrict words,
           rgm_node *restrict ends, uint64_t *restrict places)
{
    const plan self = *law;
    /* In one loop the chain of dependent steps is too long for the CPU to overlap its rounds. */
    double nodes[RUN];
    double picks[RUN];
    double weights[RUN];
    for (size_t i = 0; i < count; i++) {
        rgm_choices among = choices_of(&self, edges[i]);
        nodes[i] = among.nodes;
        picks[i] = among.picks;
        weights[i] = among.weight;
    }
    uint64_t doubtful = 0;
    for (size_t i = 0; i < count; i++) {
        rgm_choices among = {nodes[i], picks[i], weights[i]};
        rgm_growth_choice made = rgm_draft_choice(among, words[i]);
        places[i] = record(&self, ends + 2 * i, edges[i], among, made) | made.doubtful;
        doubtful |= made.doubtful;
    }
    return !doubtful;
}

/* Records the choices of these edges, from a random word each. */
static void choose_run(const grower *self, const uint64_t *edges, size_t count,
                       const uint64_t *words, rgm_node *ends, uint64_t *places)
{
    bool settled = draft_run[self->context->isa](&self->plan, edges, count, words, ends, places);
    for (size_t i = 0; !settled && i < count; i++) {
        if (places[i] == UNSETTLED) {
            rgm_stream spare;
            rgm_stream_open(&spare, self->context, rgm_key_for(self->key, FOR_SPARE_WORDS),
                            edges[i]);
            rgm_choices among = choices_of(&self->plan, edges[i]);
            rgm_growth_choice made =
                rgm_settle_choice(among, words[i], rgm_random_word(&spare), &spare);
            places[i] = record(&self->plan, ends + 2 * i, edges[i], among, made);
        }
    }
}

/* When every earlier edge is held. `places` has PREFETCH_AHEAD more after the last. */
static void copy_targets(grower *self, uint64_t first, size_t count, const uint64_t *places)
{
    rgm_node *ends = self->ends;
    rgm_node *last_picker = self->last_picker;
    uint64_t filter_mask = self->filter_mask;
    for (uint64_t edge = first; edge < first + count; edge++, places++) {
        __builtin_prefetch(ends + places[PREFETCH_AHEAD]);
        rgm_node target = ends[*places];
        if (last_picker) {
            rgm_node node = ends[2 * edge];
            if (__builtin_expect(last_picker[target & filter_mask] == node, 0)) {
                target = avoid_repeat(self, edge, target);
            }
            last_picker[target & filter_mask] = node;
        }
        ends[2 * edge + 1] = target;
    }
}

/* When earlier edges are not held: follows all the chains of copies back together, a link at a
 * time, until each ends at a node. Overwrites `edges` and `places`. */
static void recompute_targets(const grower *self, uint64_t *edges, size_t count, rgm_node *ends,
                              uint64_t *places)
{
    uint16_t owners[RUN];
    uint64_t words[RUN];
    rgm_node links[2 * RUN];
    for (size_t i = 0; i < count; i++) {
        owners[i] = (uint16_t)i;
        links[2 * i + 1] = ends[2 * i + 1];
    }
    while (count > 0) {
        size_t open = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t copied = places[i] / 2;
            bool in_seed = copied < self->plan.seed_edges;
            bool goes_on = (copied != edges[i]) & !in_seed;
            ends[2 * owners[i] + 1] =
                in_seed ? (rgm_node)(copied - seed_step_of(copied).first_edge) : links[2 * i + 1];
            owners[open] = owners[i];
            edges[open] = copied;
            words[open] = copied;
            open += goes_on;
        }
        count = open;
        rgm_stream_words_at(self->context, self->key, (unsigned)__builtin_ctz(RGM_BLOCK_EDGES),
                            words, count);
        choose_run(self, edges, count, words, links, places);
    }
}

static void write_seed(const grower *self, uint64_t first, uint64_t last)
{
    step at = seed_step_of(first);
    for (uint64_t edge = first; edge < last; edge++) {
        if (edge == at.first_edge + at.node) {
            at = (step){at.node + 1, edge};
        }
        self->ends[2 * (edge - self->first_held)] = (rgm_node)at.node;
        self->ends[2 * (edge - self->first_held) + 1] = (rgm_node)(edge - at.first_edge);
    }
}

static void draw_block(grower *self, uint64_t block)
{
    uint64_t start = block * RGM_BLOCK_EDGES;
    uint64_t last = rgm_min(start + RGM_BLOCK_EDGES, self->plan.edges);
    uint64_t first = rgm_min(rgm_max(start, self->plan.seed_edges), last);
    write_seed(self, start, first);
    if (first == last) {
        return;
    }
    _Alignas(64) uint64_t words[RGM_BLOCK_EDGES];
    rgm_stream stream;
    rgm_stream_open(&stream, self->context, self->key, block);
    rgm_stream_fill(&stream, words, last - start);
    _Alignas(64) uint64_t places[RGM_BLOCK_EDGES + PREFETCH_AHEAD];
    size_t count = last - first;
    for (size_t done = 0; done < count; done += RUN) {
        size_t length = rgm_min(RUN, count - done);
        rgm_node *ends = self->ends + 2 * (first + done - self->first_held);
        uint64_t edges[RUN];
        for (size_t i = 0; i < RUN; i++) {
            edges[i] = first + done + i;
        }
        choose_run(self, edges, length, words + (first + done - start), ends, places + done);
        if (self->first_held > 0) {
            recompute_targets(self, edges, length, ends, places + done);
        }
    }
    if (self->first_held == 0) {
        memset(places + count, 0, PREFETCH_AHEAD * sizeof *places);
        copy_targets(self, first, count, places);
    }
}

static rgm_status draw_distinct(grower *self, uint64_t n, rgm_edge_list *edges)
{
    /* A false alarm costs a scan of the node's picks, so the filter grows with their square. */
    uint64_t picks = rgm_min(self->plan.law.picks, n);
    uint64_t size = 1;
    while (size < n && size < rgm_max(SMALLEST_FILTER, picks * picks)) {
        size *= 2;
    }
    RGM_POOL(pool);
    self->last_picker = rgm_pool_zeroed(self->context, &pool, size, sizeof *self->last_picker);
    self->filter_mask = size - 1;
    self->filter_is_exact = size >= n;
    RGM_TRY(pool.status);
    RGM_TRY(rgm_edge_list_extend(self->context, edges, self->plan.edges, &self->ends));
    rgm_stream_open(&self->repeats, self->context, rgm_key_for(self->key, FOR_REPEATS), 0);
    uint64_t blocks = rgm_divide_up(self->plan.edges, RGM_BLOCK_EDGES);
    for (uint64_t block = 0; block < blocks; block++) {
        if (block * RGM_BLOCK_EDGES % RGM_STEPS_PER_POLL == 0) {
            RGM_TRY(rgm_progress(self->context, "sampling", (double)block / (double)blocks));
        }
        draw_block(self, block);
        RGM_TRY(self->status);
    }
    return RGM_OK;
}

rgm_status rgm_growth_draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    grower self = {
        .plan = *(const plan *)blocks->model->state, .context = context, .key = blocks->key};
    if (self.plan.law.distinct) {
        return draw_distinct(&self, blocks->model->n, edges);
    }
    uint64_t first = blocks->first * RGM_BLOCK_EDGES;
    uint64_t last = rgm_min(first + blocks->count * RGM_BLOCK_EDGES, self.plan.edges);
    rgm_node *added;
    self.first_held = first - edges->count;
    RGM_TRY(rgm_edge_list_extend(context, edges, last - first, &added));
    self.ends = edges->ends;
    for (uint64_t i = 0; i < blocks->count; i++) {
        draw_block(&self, blocks->first + i);
    }
    return RGM_OK;
}
