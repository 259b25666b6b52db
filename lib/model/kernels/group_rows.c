/* Each node draws a Poisson number of partners, first within its group and then outside it, and
 * keeps the distinct ones. An undirected pair belongs to its lower group, or to its lower node.
 * The counts of consecutive nodes come from one Poisson process, which is cut at their means.
 * A node that expects many of its possible partners asks each of them in turn.
 *
 * Tiles would need one for each two classes of weight in each two groups. This takes
 * O(n + edges) time however many those are. */
#include "model/kernels/group_law.h"

#include "core/pace.h"
#include "numeric/logarithm.h"

enum {
    BATCH = 256,
    /* The table of a node's partners has this many slots for each draw that it expects, and at
     * least the fewest. The chance that it fills is below 1e-200. */
    SLOTS_PER_DRAW = 8,
    FEWEST_SLOTS = 1024
};

/* One pass over one run of nodes. */
typedef struct {
    const rgm_group_law *law;
    bool inner;
    rgm_stream stream;
    rgm_node next, end; /* The places that are still to be entered. */
    uint32_t group;     /* That of the last place entered. */
    rgm_row_pass pass;
    double left;     /* The part of that place's mean which the process has yet to cross. */
    uint64_t *known; /* A hash table of edges, in which those of other sources count as empty. */
    uint64_t mask;
} walk;

typedef struct {
    size_t count;
    rgm_node sources[BATCH], targets[BATCH];
    uint32_t groups[BATCH]; /* First the sources', and then the targets'. */
    uint64_t words[BATCH];
} batch;

/* Fills `logs` with the logarithms of BATCH uniform numbers. */
RGM_INLINE void draw_logs(rgm_stream *stream, double *logs)
{
    uint64_t words[BATCH];
    rgm_stream_fill(stream, words, BATCH);
    for (size_t i = 0; i < BATCH; i++) {
        logs[i] = rgm_log(rgm_word_to_unit(words[i]));
    }
}

RGM_INLINE void find_sources(walk *self, batch *drawn)
{
    const rgm_group_law *law = self->law;
    double gaps[BATCH];
    draw_logs(&self->stream, gaps);
    double left = self->left;
    rgm_node next = self->next;
    uint32_t group = self->group;
    for (drawn->count = 0; drawn->count < BATCH; drawn->count++) {
        for (left += gaps[drawn->count]; left < 0; next++) {
            if (next == self->end) {
                return;
            }
            while (next == law->starts[group + 1]) {
                self->pass = rgm_pass_of(law, ++group, self->inner);
            }
            double mean = self->pass.rate * law->shares[0][next];
            left += mean > self->pass.most_draws ? 0 : mean;
        }
        drawn->sources[drawn->count] = law->members[next - 1];
        drawn->groups[drawn->count] = group;
    }
    self->left = left;
    self->next = next;
    self->group = group;
}

/* A binary search for each draw, step by step for all of them, so that the loads overlap. */
RGM_INLINE void find_groups(walk *self, batch *drawn)
{
    const rgm_group_law *law = self->law;
    const double *rows[BATCH];
    double heights[BATCH];
    rgm_stream_fill(&self->stream, drawn->words, drawn->count);
    for (size_t i = 0; i < drawn->count; i++) {
        rows[i] = rgm_running_row(law, drawn->groups[i]);
        double low = rows[i][rgm_first_outer_group(law, drawn->groups[i])];
        double high = rows[i][law->groups];
        double height = low + rgm_word_to_unit(drawn->words[i]) * (high - low);
        heights[i] = height < high ? height : low;
        drawn->groups[i] = 0;
    }
    for (uint32_t span = law->groups; span > 1; span -= span / 2) {
        for (size_t i = 0; i < drawn->count; i++) {
            drawn->groups[i] +=
                -(uint32_t)(rows[i][drawn->groups[i] + span / 2] <= heights[i]) & (span / 2);
        }
    }
}

/* Drops the draws that are not the source's to make. */
RGM_INLINE void find_targets(walk *self, batch *drawn)
{
    const rgm_group_law *law = self->law;
    const rgm_alias_column *columns[BATCH];
    rgm_stream_fill(&self->stream, drawn->words, drawn->count);
    for (size_t i = 0; i < drawn->count; i++) {
        const rgm_alias *alias = &law->targets[drawn->groups[i]];
        columns[i] = alias->columns + rgm_take_below(&drawn->words[i], alias->count);
        __builtin_prefetch(columns[i]);
    }
    for (size_t i = 0; i < drawn->count; i++) {
        drawn->targets[i] = columns[i]->outcomes[drawn->words[i] >= columns[i]->threshold];
    }
    if (!self->inner) {
        return;
    }
    bool either_way = law->directed;
    size_t kept = 0;
    for (size_t i = 0, count = drawn->count; i < count; i++) {
        rgm_node source = drawn->sources[i];
        rgm_node target = drawn->targets[i];
        drawn->sources[kept] = source;
        drawn->targets[kept] = target;
        kept += (size_t)((target > source) | (either_way & (target < source)));
    }
    drawn->count = kept;
}

/* Returns how many edges it wrote to `ends`. */
RGM_INLINE size_t keep_distinct(const walk *self, const batch *drawn, rgm_node *restrict ends)
{
    uint64_t *restrict known = self->known;
    uint64_t mask = self->mask;
    size_t kept = 0;
    for (size_t i = 0, count = drawn->count; i < count; i++) {
        uint64_t source = drawn->sources[i];
        uint64_t target = drawn->targets[i];
        uint64_t edge = source << 32 | target;
        uint64_t slot = (target * RGM_GOLDEN_RATIO) >> 29 & mask;
        /* Whether the entry has this source and another target. */
        while (__builtin_expect((known[slot] ^ edge) - 1 < UINT32_MAX, 0)) {
            slot = (slot + 1) & mask;
        }
        ends[2 * kept] = (rgm_node)source;
        ends[2 * kept + 1] = (rgm_node)target;
        kept += known[slot] != edge;
        known[slot] = edge;
    }
    return kept;
}

RGM_KERNEL(rgm_status, draw_sparse, (context, self, edges), rgm_context *context, walk *self,
           rgm_edge_list *edges)
{
    batch drawn;
    uint64_t spent = 0;
    for (bool more = true; more;) {
        find_sources(self, &drawn);
        more = drawn.count == BATCH;
        if (!self->inner) {
            find_groups(self, &drawn);
        }
        find_targets(self, &drawn);
        RGM_TRY(rgm_edge_list_reserve(context, edges, drawn.count));
        if (drawn.count > 0) {
            edges->count += keep_distinct(self, &drawn, edges->ends + 2 * edges->count);
        }
        RGM_TRY(rgm_spend(context, &spent, BATCH));
    }
    return RGM_OK;
}

typedef struct {
    rgm_node first, end;
} span;

/* A pair is joined if the first arrival of its own process comes before its mean. */
typedef struct {
    double logs[BATCH + RGM_ASKED_AT_ONCE];
    size_t used;
    uint64_t spent;
} arrivals;

/* Asks each of the places, with means of `rate` times their shares. */
RGM_INLINE rgm_status ask_each(rgm_context *context, walk *self, arrivals *times, rgm_node source,
                               double rate, span places, rgm_edge_list *edges)
{
    for (size_t first = places.first; first < places.end;) {
        if (times->used == BATCH) {
            draw_logs(&self->stream, times->logs);
            times->used = 0;
            RGM_TRY(rgm_spend(context, &times->spent, BATCH));
        }
        size_t count = rgm_min(rgm_min(places.end - first, BATCH - times->used), RGM_ASKED_AT_ONCE);
        const double *logs = times->logs + times->used;
        const double *shares = self->law->shares[1] + first;
        uint64_t joined = 0;
        for (size_t i = 0; i < RGM_ASKED_AT_ONCE; i++) {
            joined |= (uint64_t)(rate * shares[i] > -logs[i]) << i;
        }
        joined &= (UINT64_C(1) << count) - 1;
        rgm_node *ends;
        RGM_TRY(
            rgm_edge_list_extend(context, edges, (uint64_t)__builtin_popcountll(joined), &ends));
        for (; joined; joined &= joined - 1) {
            *ends++ = source;
            *ends++ = self->law->members[first + (size_t)__builtin_ctzll(joined)];
        }
        first += count;
        times->used += count;
    }
    return RGM_OK;
}

/* A group's nodes are in increasing order, so an undirected node's own pairs come after it. */
RGM_INLINE rgm_status draw_dense_row(rgm_context *context, walk *self, arrivals *times, uint32_t r,
                                     rgm_node place, rgm_edge_list *edges)
{
    const rgm_group_law *law = self->law;
    /* Within a group, the two turns are for the places before the node's own, and after it. */
    uint32_t turn = self->inner ? !law->directed : rgm_first_outer_group(law, r);
    for (; turn < (self->inner ? 2 : law->groups); turn++) {
        uint32_t s = self->inner ? r : turn;
        span places = {law->starts[s], law->starts[s + 1]};
        if (self->inner) {
            places = turn ? (span){place + 1, places.end} : (span){places.first, place};
        }
        double rate = (s == r) == self->inner ? rgm_group_rate(law, r, s) : 0;
        if (rate > 0) {
            RGM_TRY(ask_each(context, self, times, law->members[place],
                             rate * law->shares[0][place], places, edges));
        }
    }
    return RGM_OK;
}

/* Sets *rest if any node is left that has draws to make. */
RGM_KERNEL(rgm_status, draw_dense, (context, self, run, rest, edges), rgm_context *context,
           walk *self, const rgm_row_run *run, bool *rest, rgm_edge_list *edges)
{
    const rgm_group_law *law = self->law;
    arrivals times = {.used = BATCH};
    uint32_t group = self->group;
    rgm_row_pass pass = self->pass;
    for (rgm_node place = run->first; place < run[1].first; place++) {
        while (place == law->starts[group + 1]) {
            pass = rgm_pass_of(law, ++group, self->inner);
        }
        double mean = pass.rate * law->shares[0][place];
        if (mean > pass.most_draws) {
            RGM_TRY(draw_dense_row(context, self, &times, group, place, edges));
        } else {
            *rest |= mean > 0;
        }
    }
    return RGM_OK;
}

static rgm_status draw_pass(rgm_context *context, walk *self, const rgm_row_run *run,
                            rgm_edge_list *edges)
{
    const rgm_group_law *law = self->law;
    self->next = run->first;
    self->end = run[1].first;
    self->group = rgm_group_at(law, run->first);
    self->pass = rgm_pass_of(law, self->group, self->inner);
    self->left = 0;
    bool rest = !law->has_dense_rows[self->inner];
    if (!rest) {
        RGM_TRY(draw_dense[context->isa](context, self, run, &rest, edges));
    }
    return rest ? draw_sparse[context->isa](context, self, edges) : RGM_OK;
}

static uint64_t slots_for(const rgm_row_run *run)
{
    uint64_t wanted = rgm_max(SLOTS_PER_DRAW * (uint64_t)run->most_draws, FEWEST_SLOTS);
    return UINT64_C(1) << (64 - __builtin_clzll(wanted - 1));
}

rgm_status rgm_draw_rows(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    walk self = {.law = blocks->model->state};
    const rgm_row_run *runs = self.law->runs + blocks->first;
    uint64_t slots = 0;
    for (uint64_t i = 0; i < blocks->count; i++) {
        slots = rgm_max(slots, slots_for(&runs[i]));
    }
    RGM_POOL(pool);
    self.known = rgm_pool_array(context, &pool, slots, sizeof *self.known);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, slot, slots) {
        self.known[slot] = UINT64_MAX; /* No node has that number. */
    }
    for (uint64_t i = 0; i < blocks->count && blocks->model->n > 0; i++) {
        rgm_stream_open(&self.stream, context, blocks->key, blocks->first + i);
        self.mask = slots_for(&runs[i]) - 1;
        for (int inner = 1; inner >= 0; inner--) {
            self.inner = inner;
            RGM_TRY(draw_pass(context, &self, &runs[i], edges));
        }
        RGM_TRY(i % 16 == 15 ? rgm_poll(context) : RGM_OK);
    }
    return RGM_OK;
}
