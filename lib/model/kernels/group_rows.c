/* A node's possible partners lie along a line, each with a length in proportion to its mean. The
 * node is joined to those on which a Poisson process has a point, first within its group and then
 * outside it. The points come in order, so a repeat follows its first copy. One process runs along
 * the lines of consecutive nodes. An undirected pair belongs to its lower group, or its lower node.
 * A node that expects many of its possible partners asks each of them in turn.
 *
 * The method of tiles.h would need a tile for each two classes of weight in each two groups. This
 * takes O(n + edges) time however many classes there are. */
#include "model/kernels/group_law.h"

#include "core/pace.h"
#include "numeric/logarithm.h"

enum {
    BATCH = 256,
    /* This many steps on from the guide's place are taken with no branch. The few heights that need
     * more get a binary search. */
    BLIND_STEPS = 3
};

/* One pass over one run of nodes. */
typedef struct {
    const rgm_group_law *law;
    bool inner;
    rgm_stream stream;
    rgm_node next, end; /* The places that are still to be entered. */
    uint32_t group;     /* The group of the last place entered. */
    rgm_row_pass pass;
    double rate;        /* The rate of the last place entered. */
    double left;        /* The part of its expected draws which the process has yet to cross. */
    uint64_t last_draw; /* The places of its source and its target. */
} walk;

typedef struct {
    size_t count;
    rgm_node sources[BATCH], targets[BATCH]; /* Their places. */
    uint32_t groups[BATCH];                  /* First the sources', and then the targets'. */
    double heights[BATCH]; /* First from the end of the source's line, and then in the group. */
} batch;

/* Fills `logs` with the logarithms of BATCH uniform numbers. */
RGM_INLINE void draw_logs(rgm_stream *stream, double *logs)
{
    uint64_t words[BATCH];
    rgm_stream_fill(stream, words, BATCH);
    double wholes[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        rgm_reduced_log reduced = rgm_log_reduce(rgm_word_to_unit(words[i]));
        wholes[i] = reduced.whole;
        logs[i] = reduced.s;
    }
    for (size_t i = 0; i < BATCH; i++) {
        logs[i] = rgm_log_finish(wholes[i], logs[i]);
    }
}

RGM_INLINE void find_sources(walk *self, batch *restrict drawn)
{
    const rgm_group_law *law = self->law;
    double gaps[BATCH];
    draw_logs(&self->stream, gaps);
    double rates[BATCH];
    double rate = self->rate;
    double left = self->left;
    rgm_node next = self->next;
    uint32_t group = self->group;
    size_t count = 0;
    for (; count < BATCH; count++) {
        for (left += gaps[count]; left < 0 && next < self->end; next++) {
            while (next == law->starts[group + 1]) {
                self->pass = rgm_pass_of(law, ++group, self->inner);
            }
            rgm_row_plan row = rgm_plan_row(law, self->pass, next);
            rate = row.rate;
            left += row.draws > row.most_draws ? 0 : row.draws;
        }
        if (left < 0) {
            break;
        }
        drawn->sources[count] = next - 1;
        drawn->groups[count] = group;
        drawn->heights[count] = left;
        rates[count] = rate;
    }
    for (size_t i = 0; i < count; i++) {
        drawn->heights[i] /= rates[i];
    }
    drawn->count = count;
    self->rate = rate;
    self->left = left;
    self->next = next;
    self->group = group;
}

/* A binary search for each draw, step by step for all of them, so that the loads overlap. */
RGM_INLINE void find_groups(const rgm_group_law *law, batch *restrict drawn)
{
    const double *rows[BATCH];
    double sums[BATCH];
    size_t count = drawn->count;
    for (size_t i = 0; i < count; i++) {
        rows[i] = rgm_running_row(law, drawn->groups[i]);
        double low = rows[i][rgm_first_outer_group(law, drawn->groups[i])];
        double high = rows[i][law->groups];
        double sum = high - drawn->heights[i];
        /* Rounding must not take `sum` out of [low, high). `top` is the double just below high. */
        double top = high * (1 - 0x1p-53);
        sum = sum < top ? sum : top;
        sums[i] = sum > low ? sum : low;
        drawn->groups[i] = 0;
    }
    for (uint32_t span = law->groups; span > 1; span -= span / 2) {
        for (size_t i = 0; i < count; i++) {
            drawn->groups[i] +=
                -(uint32_t)(rows[i][drawn->groups[i] + span / 2] <= sums[i]) & (span / 2);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const double *ends = rows[i] + drawn->groups[i];
        drawn->heights[i] = (ends[1] - sums[i]) / (ends[1] - ends[0]);
    }
}

/* The place of a height, which is from `place` to before `end`. */
static rgm_node search_places(const double *after, rgm_node place, rgm_node end, double height)
{
    for (rgm_node last = end - 1; place < last;) {
        rgm_node middle = place + (last - place) / 2;
        place = after[middle] > height ? middle + 1 : place;
        last = after[middle] > height ? last : middle;
    }
    return place;
}

/* Each load that may miss the cache has a loop of its own, so that many are under way at once. */
RGM_INLINE void find_targets(const rgm_group_law *law, batch *restrict drawn)
{
    const double *after = law->after;
    size_t count = drawn->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t group = drawn->groups[i];
        drawn->targets[i] = law->guide[rgm_guide_cell(
            law->starts[group], rgm_group_size(law, group), drawn->heights[i])];
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&law->members[drawn->targets[i]]);
        drawn->targets[i] += after[drawn->targets[i]] > drawn->heights[i];
    }
    for (size_t i = 0; i < count; i++) {
        size_t place = drawn->targets[i];
        double height = drawn->heights[i];
        for (int step = 1; step < BLIND_STEPS; step++) {
            place += after[place] > height;
        }
        if (__builtin_expect(after[place] > height, 0)) {
            place =
                search_places(after, (rgm_node)place, law->starts[drawn->groups[i] + 1], height);
        }
        drawn->targets[i] = (rgm_node)place;
    }
}

/* Writes the draws to `ends`, but for repeats, self-loops, and any that rounding took to a pair
 * that is not the source's. Returns how many it wrote. */
RGM_INLINE size_t keep_distinct(walk *self, const batch *drawn, rgm_node *restrict ends)
{
    const rgm_node *members = self->law->members;
    bool directed = self->law->directed;
    uint64_t last_draw = self->last_draw;
    size_t kept = 0;
    for (size_t i = 0, count = drawn->count; i < count; i++) {
        rgm_node source = drawn->sources[i];
        rgm_node target = drawn->targets[i];
        uint64_t draw = (uint64_t)source << 32 | target;
        ends[2 * kept] = members[source];
        ends[2 * kept + 1] = members[target];
        kept += (size_t)((draw != last_draw) & (directed ? target != source : target > source));
        last_draw = draw;
    }
    self->last_draw = last_draw;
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
            find_groups(self->law, &drawn);
        }
        find_targets(self->law, &drawn);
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

/* A pair is joined if an exponential variate, -logs[i], is below the pair's mean. */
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

/* Draws the run's dense nodes, and sets *rest if any other node has draws to make. */
RGM_KERNEL(rgm_status, draw_dense, (context, self, run, rest, edges), rgm_context *context,
           walk *self, const rgm_node *run, bool *rest, rgm_edge_list *edges)
{
    const rgm_group_law *law = self->law;
    arrivals times = {.used = BATCH};
    uint32_t group = self->group;
    rgm_row_pass pass = self->pass;
    for (rgm_node place = run[0]; place < run[1]; place++) {
        while (place == law->starts[group + 1]) {
            pass = rgm_pass_of(law, ++group, self->inner);
        }
        rgm_row_plan row = rgm_plan_row(law, pass, place);
        if (row.draws > row.most_draws) {
            RGM_TRY(draw_dense_row(context, self, &times, group, place, edges));
        } else {
            *rest |= row.draws > 0;
        }
    }
    return RGM_OK;
}

static rgm_status draw_pass(rgm_context *context, walk *self, const rgm_node *run,
                            rgm_edge_list *edges)
{
    const rgm_group_law *law = self->law;
    self->next = run[0];
    self->end = run[1];
    self->group = rgm_group_at(law, run[0]);
    self->pass = rgm_pass_of(law, self->group, self->inner);
    self->left = 0;
    self->last_draw = 0; /* A self-loop, which is dropped in any case. */
    bool rest = !law->has_dense_rows[self->inner];
    if (!rest) {
        RGM_TRY(draw_dense[context->isa](context, self, run, &rest, edges));
    }
    return rest ? draw_sparse[context->isa](context, self, edges) : RGM_OK;
}

rgm_status rgm_draw_rows(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    walk self = {.law = blocks->model->state};
    for (uint64_t i = 0; i < blocks->count && blocks->model->n > 0; i++) {
        rgm_stream_open(&self.stream, context, blocks->key, blocks->first + i);
        for (int inner = 1; inner >= 0; inner--) {
            self.inner = inner;
            RGM_TRY(draw_pass(context, &self, self.law->runs + blocks->first + i, edges));
        }
        if (i % 16 == 15) {
            RGM_TRY(rgm_poll(context));
        }
    }
    return RGM_OK;
}
