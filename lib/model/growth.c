/* A node's weight is `base` plus its picks received. So a pick is either a uniform earlier node or,
 * in proportion to the picks so far, a copy of a uniform earlier pick (Price 1976; Batagelj and
 * Brandes 2005). Which node or pick that is does not depend on the graph, so a block draws all of
 * them ahead and overlaps its cache misses.
 *
 * Where picks are distinct, a repeat is drawn again, which is exactly a pick among those not yet
 * picked. Where they are not, an edge depends only on its own random words and on the pick that it
 * copies, so a part recomputes the few that it needs (Sanders and Schulz 2016). */
#include "model/growth.h"

#include <math.h>

enum {
    FOR_SPARE_WORDS = 1,
    FOR_REPEATS = 2
};

enum {
    PREFETCH_AHEAD = 48,
    BLOCKS_PER_POLL = 64,
    /* Entries in the filter that finds repeats. Fewer give more false alarms. */
    SMALLEST_FILTER = 4096
};

/* A choice is twice a node, or twice the number of the edge to copy, plus one. That is also where
 * the edge's target lies in an array of ends. */
typedef uint64_t choice;

typedef struct {
    rgm_growth law;
    uint64_t seed_edges;
    uint64_t edges;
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
} grower;

/* Where an edge after the seed stands: its node, and that node's first edge. */
typedef struct {
    uint64_t node;
    uint64_t first_edge;
} step;

rgm_status rgm_growth_prepare(rgm_context *context, rgm_growth law, rgm_model *model)
{
    law.seed_nodes = rgm_min(law.seed_nodes, model->n);
    plan made = {.law = law, .seed_edges = rgm_pair_count(law.seed_nodes, 0)};
    rgm_wide edges = made.seed_edges + (rgm_wide)(model->n - law.seed_nodes) * law.picks;
    if (edges > INT64_MAX) {
        return RGM_FAIL(context, RGM_ERROR_OVERFLOW, "%s would have %g edges; the limit is 2^63-1",
                        model->type->name, (double)edges);
    }
    made.edges = (uint64_t)edges;
    model->state = rgm_pool_copy(context, &model->memory, &made, 1, sizeof made);
    model->expected_edges = (double)made.edges;
    model->blocks = law.distinct ? 0 : rgm_divide_up(made.edges, RGM_BLOCK_EDGES);
    model->blocks_recompute = true;
    return model->memory.status;
}

RGM_INLINE step step_of(const plan *self, uint64_t edge)
{
    uint64_t steps = (edge - self->seed_edges) / self->law.picks;
    return (step){self->law.seed_nodes + steps, self->seed_edges + steps * self->law.picks};
}

RGM_INLINE void advance(const plan *self, step *at, uint64_t next_edge)
{
    if (next_edge == at->first_edge + self->law.picks) {
        *at = (step){at->node + 1, next_edge};
    }
}

__attribute__((noinline, cold)) static uint64_t below_with_spare(const grower *self, uint64_t edge,
                                                                 uint64_t word, uint64_t bound)
{
    rgm_stream spare;
    rgm_stream_open(&spare, self->context, rgm_key_for(self->key, FOR_SPARE_WORDS), edge);
    return rgm_word_below(word, bound, &spare);
}

RGM_INLINE choice choose(const grower *self, const plan *law, step at, uint64_t edge,
                         uint64_t kind_word, uint64_t index_word)
{
    uint64_t first_counted = law->law.seed_counts ? 0 : law->seed_edges;
    uint64_t counted = (law->law.immediate ? edge : at.first_edge) - first_counted;
    double by_picks = (double)(int64_t)counted;
    double total = by_picks + law->law.base * (double)(int64_t)at.node;
    uint64_t copies = -(uint64_t)(rgm_word_to_unit(kind_word) * total < by_picks);
    uint64_t bound = (counted & copies) | (at.node & ~copies);
    rgm_wide product = (rgm_wide)index_word * bound;
    uint64_t index = __builtin_expect((uint64_t)product >= bound, 1)
                         ? (uint64_t)(product >> 64)
                         : below_with_spare(self, edge, index_word, bound);
    return 2 * index + ((2 * first_counted + 1) & copies);
}

/* The seed's edge number t(t-1)/2 + j is (t, j). */
static step seed_step_of(uint64_t edge)
{
    uint64_t node = (uint64_t)sqrt(2 * (double)edge + 1);
    node += rgm_pair_count(node + 1, 0) <= edge;
    return (step){node, rgm_pair_count(node, 0)};
}

static rgm_node recompute(const grower *self, choice made)
{
    while (made & 1) {
        uint64_t edge = made / 2;
        if (edge < self->plan.seed_edges) {
            return (rgm_node)(edge - seed_step_of(edge).first_edge);
        }
        uint64_t block = edge / RGM_BLOCK_EDGES;
        uint64_t place = 2 * (edge % RGM_BLOCK_EDGES);
        made = choose(self, &self->plan, step_of(&self->plan, edge), edge,
                      rgm_stream_word_at(self->key, block, place),
                      rgm_stream_word_at(self->key, block, place + 1));
    }
    return (rgm_node)(made / 2);
}

/* With no branch, since the two kinds of choice come at random. */
RGM_INLINE const rgm_node *place_to_read(const rgm_node *ends, choice made)
{
    return ends + (made & -(made & 1));
}

RGM_INLINE rgm_node look_up(const rgm_node *ends, choice made)
{
    rgm_node copies = -(rgm_node)(made & 1);
    return (*place_to_read(ends, made) & copies) | ((rgm_node)(made / 2) & ~copies);
}

static bool is_repeat(const grower *self, step at, uint64_t edge, rgm_node target)
{
    if (self->last_picker[target & self->filter_mask] != at.node) {
        return false;
    }
    bool found = self->filter_is_exact;
    for (uint64_t earlier = at.first_edge; !found && earlier < edge; earlier++) {
        found = self->ends[2 * earlier + 1] == target;
    }
    return found;
}

__attribute__((noinline)) static rgm_node avoid_repeat(grower *self, step at, uint64_t edge,
                                                       rgm_node target)
{
    while (is_repeat(self, at, edge, target)) {
        uint64_t kind_word = rgm_random_word(&self->repeats);
        uint64_t index_word = rgm_random_word(&self->repeats);
        target = look_up(self->ends, choose(self, &self->plan, at, edge, kind_word, index_word));
    }
    return target;
}

/* Edges `first` up to `last`, when all before them are held. `words` is overwritten. */
RGM_KERNEL(void, attach, (self, first, last, words), grower *self, uint64_t first, uint64_t last,
           uint64_t *words)
{
    const plan law = self->plan;
    rgm_node *ends = self->ends;
    rgm_node *last_picker = self->last_picker;
    uint64_t filter_mask = self->filter_mask;
    step ahead = step_of(&law, first);
    step at = ahead;
    uint64_t count = last - first;
    uint64_t lag = rgm_min(count, PREFETCH_AHEAD);
    for (uint64_t i = 0; i < count + lag; i++) {
        if (i < count) {
            words[2 * i] = choose(self, &law, ahead, first + i, words[2 * i], words[2 * i + 1]);
            __builtin_prefetch(place_to_read(ends, words[2 * i]));
            advance(&law, &ahead, first + i + 1);
        }
        if (i >= lag) {
            uint64_t edge = first + i - lag;
            ends[2 * edge] = (rgm_node)at.node;
            rgm_node target = look_up(ends, words[2 * (i - lag)]);
            if (law.law.distinct) {
                if (__builtin_expect(last_picker[target & filter_mask] == at.node, 0)) {
                    target = avoid_repeat(self, at, edge, target);
                }
                last_picker[target & filter_mask] = (rgm_node)at.node;
            }
            ends[2 * edge + 1] = target;
            advance(&law, &at, edge + 1);
        }
    }
}

static void attach_apart(const grower *self, uint64_t first, uint64_t last, const uint64_t *words)
{
    step at = step_of(&self->plan, first);
    for (uint64_t edge = first; edge < last; edge++, words += 2) {
        rgm_node *ends = self->ends + 2 * (edge - self->first_held);
        ends[0] = (rgm_node)at.node;
        ends[1] = recompute(self, choose(self, &self->plan, at, edge, words[0], words[1]));
        advance(&self->plan, &at, edge + 1);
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
    _Alignas(64) uint64_t words[2 * RGM_BLOCK_EDGES];
    rgm_stream stream;
    rgm_stream_open(&stream, self->context, self->key, block);
    rgm_stream_fill(&stream, words, 2 * (last - start));
    if (self->first_held == 0) {
        attach[self->context->isa](self, first, last, words + 2 * (first - start));
    } else {
        attach_apart(self, first, last, words + 2 * (first - start));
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
        if (block % BLOCKS_PER_POLL == 0) {
            RGM_TRY(rgm_progress(self->context, "sampling", (double)block / (double)blocks));
        }
        draw_block(self, block);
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
