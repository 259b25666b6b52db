#include "model/kernels/degree_urn.h"
#include "core/pace.h"

#include <string.h>

enum {
    /* A band's mass may count one absent member for each so many present. This spares the sums of
     * the masses from most changes, at the price of as many rejections. */
    MEMBERS_PER_VACANCY = 16,
    LANES = 8,
    /* A race among k hubs (see `race` below) takes k^2 comparisons. */
    MOST_HUBS = 128,
    /* The low bits of each time in a race hold its runner's number, so that no two are equal. */
    RUNNER_MASK = 2 * MOST_HUBS - 1,
    /* After this many steps, the share of picks that went to hubs decides whether the next steps
     * are races. */
    STEPS_PER_DECISION = 64,
    /* With fewer picks a step, computing every hub's weight costs more than a race saves. */
    LEAST_RACED_PICKS = 5,
    STEPS_PER_PICK = 4 /* The cost of a pick, for polling. */
};

typedef struct {
    rgm_node node;
    uint32_t degree;
} member;

/* Higher bands come first in the array, so a band's first member joins the band above by moving
 * the border, and a new node joins at the end. */
typedef struct {
    uint32_t start;
    uint32_t size;
    uint32_t picked; /* The members picked in this step. They are at the band's start. */
    /* The size that the band's mass is computed for: at least its unpicked members. A draw of a
     * seat with no member is rejected. */
    uint32_t seats;
} band_state;

/* A *race* makes a step's distinct picks at once. Each node has an exponential time at the rate of
 * its weight, and the earliest are picked. Each hub draws its own time, and the other nodes arrive
 * as one Poisson process. The *runners* are the nodes that have times. */
typedef struct {
    size_t runners;
    double times[2 * MOST_HUBS + LANES];
    uint64_t places[2 * MOST_HUBS];
    int32_t halves[2 * MOST_HUBS];
    uint32_t ranks[2 * MOST_HUBS];
} race;

typedef struct {
    const rgm_urn_law *law;
    uint32_t m;
    uint32_t nodes;
    uint32_t top;   /* No band above it has had a member. */
    uint32_t stale; /* The lowest band whose entry in `mass_below` is out of date. */
    uint32_t most_hubs;
    uint32_t hub_picks; /* Since the last decision: those among the first `most_hubs` members. */
    uint32_t hub_band;  /* The lowest band of hubs, or 0 while steps are not races. */
    member *members;
    uint32_t *picks; /* This step's, as places in `members`, and a spare for a race's losers. */
    band_state *bands;
    double *mass_below; /* Entry b sums the bands below b. Past top + 1 it is infinite. */
    uint64_t picked_bands[RGM_MOST_BANDS / 64];
    race race;
} degree_urn;

/* Empty, for up to `n` nodes and `m` picks a step, or NULL if the pool fails. */
static degree_urn *new_urn(rgm_context *context, rgm_pool *pool, const rgm_urn_law *law, uint64_t n,
                           uint64_t m)
{
    degree_urn *urn = rgm_pool_array(context, pool, 1, sizeof *urn);
    degree_urn empty = {.law = law, .m = (uint32_t)m};
    empty.most_hubs = (uint32_t)rgm_min((m + m / 2) / LANES * LANES + LANES, MOST_HUBS);
    empty.members = rgm_pool_array(context, pool, n, sizeof *empty.members);
    empty.picks = rgm_pool_array(context, pool, m + 1, sizeof *empty.picks);
    empty.bands = rgm_pool_zeroed(context, pool, law->band_count, sizeof *empty.bands);
    size_t searched = 4 * (size_t)law->band_count + 1;
    empty.mass_below = rgm_pool_array(context, pool, searched, sizeof *empty.mass_below);
    if (pool->status != RGM_OK) {
        return NULL;
    }
    for (size_t band = 0; band < searched; band++) {
        empty.mass_below[band] = band == 0 ? 0 : INFINITY;
    }
    *urn = empty;
    return urn;
}

/* Call when the number of a band's members who may be picked has changed to `eligible`. */
RGM_INLINE void reseat(degree_urn *urn, uint32_t band, uint64_t eligible)
{
    uint64_t vacancies = eligible / MEMBERS_PER_VACANCY;
    if (urn->bands[band].seats - eligible > vacancies) {
        urn->bands[band].seats = (uint32_t)rgm_min(eligible + vacancies / 2, UINT32_MAX);
        urn->stale = (uint32_t)rgm_min(urn->stale, band);
    }
}

/* The sums are formed anew and never corrected, since a hub may outweigh the rest by 2^53. */
RGM_INLINE void refresh_masses(degree_urn *urn)
{
    double mass = urn->mass_below[urn->stale];
    for (uint32_t band = urn->stale; band <= urn->top; band++) {
        mass += urn->bands[band].seats * urn->law->bands[band].most;
        urn->mass_below[band + 1] = mass;
    }
    urn->stale = urn->top + 1;
}

RGM_INLINE void swap_members(member *members, uint32_t a, uint32_t b)
{
    member held = members[a];
    members[a] = members[b];
    members[b] = held;
}

/* Moves the member at `place` up from `band` to the band of its degree. */
RGM_INLINE void promote(degree_urn *urn, uint32_t band, uint32_t place)
{
    uint32_t degree = urn->members[place].degree;
    for (; degree > urn->law->bands[band].last_degree; band++) {
        band_state *from = &urn->bands[band];
        swap_members(urn->members, place, from->start);
        place = from->start++;
        reseat(urn, band, --from->size);
        reseat(urn, band + 1, ++from[1].size);
        urn->top = (uint32_t)rgm_max(urn->top, band + 1);
    }
}

/* Adds the next node, whose degree must be at most that of any other. */
RGM_INLINE void add_node(degree_urn *urn, uint32_t degree)
{
    urn->members[urn->nodes] = (member){urn->nodes, degree};
    reseat(urn, 0, ++urn->bands[0].size);
    promote(urn, 0, urn->nodes++);
}

/* Which of four runs of `step` bands holds the target. The three comparisons run at once. */
RGM_INLINE uint32_t quarter_of(const double *mass_below, size_t step, double target)
{
    return (uint32_t)(mass_below[step] <= target) + (mass_below[2 * step] <= target) +
           (mass_below[3 * step] <= target);
}

/* One of the bands up to `top`, by their masses. */
RGM_INLINE uint32_t choose_band(const double *mass_below, uint32_t top, double unit)
{
    double target = unit * mass_below[top + 1];
    /* Hubs may take most picks. Each changes the masses, so a long search holds up the next. */
    if (top >= 3 && mass_below[top - 3] <= target) {
        return top - 3 + quarter_of(mass_below + top - 3, 1, target);
    }
    uint32_t band = 0;
    for (int shift = (31 - __builtin_clz(top | 1)) & ~1; shift >= 0; shift -= 2) {
        band += quarter_of(mass_below + band, (size_t)1 << shift, target) << shift;
    }
    return (uint32_t)rgm_min(band, top);
}

/* The rejection step. Most random heights are below every weight in the band, so the member's
 * degree, a likely cache miss, is seldom read. */
RGM_INLINE bool accepts(const degree_urn *urn, uint32_t band, uint32_t place, double unit)
{
    const rgm_degree_band *weights = &urn->law->bands[band];
    double height = unit * weights->most;
    if (height <= weights->least) {
        return true;
    }
    uint32_t degree = urn->members[place].degree;
    double chord = weights->last - weights->slope * (weights->last_degree - degree);
    return height <
           (fabs(height - chord) > weights->bulge ? chord : rgm_urn_weight(urn->law, degree));
}

/* One attempt to find a member of the bands up to `top`, by weight. */
RGM_INLINE bool try_member(const degree_urn *urn, rgm_stream *stream, uint32_t top, bool repeats,
                           uint32_t *band, uint32_t *place)
{
    *band = choose_band(urn->mass_below, top, rgm_random_unit(stream));
    const band_state *state = &urn->bands[*band];
    uint64_t seat = rgm_random_below(stream, state->seats) + (repeats ? 0 : state->picked);
    *place = state->start + (uint32_t)seat;
    return seat < state->size && accepts(urn, *band, *place, rgm_random_unit(stream));
}

/* One attempt at a pick. If it succeeds, it gives the member's place, where it stays for the rest
 * of the step. */
RGM_INLINE bool try_pick(degree_urn *urn, rgm_stream *stream, uint32_t top, bool repeats,
                         uint32_t *picked)
{
    uint32_t band;
    uint32_t place;
    if (!try_member(urn, stream, top, repeats, &band, &place)) {
        return false;
    }
    band_state *state = &urn->bands[band];
    if (place < state->start + state->picked) {
        *picked = place;
        return true;
    }
    *picked = state->start + state->picked++;
    swap_members(urn->members, place, *picked);
    urn->picked_bands[band / 64] |= UINT64_C(1) << band % 64;
    if (!repeats) {
        reseat(urn, band, state->size - state->picked);
    }
    return true;
}

RGM_INLINE void pick_in_turn(degree_urn *urn, rgm_stream *stream, bool repeats)
{
    for (uint32_t i = 0; i < urn->m; i++) {
        refresh_masses(urn);
        while (!try_pick(urn, stream, urn->top, repeats, &urn->picks[i])) {
        }
    }
}

RGM_INLINE double marked_time(double time, uint64_t runner)
{
    uint64_t bits = (rgm_double_bits){.real = time}.bits;
    return (rgm_double_bits){.bits = (bits & ~(uint64_t)RUNNER_MASK) | runner}.real;
}

RGM_INLINE void time_hubs(const degree_urn *urn, rgm_stream *stream, race *r)
{
    uint64_t words[MOST_HUBS];
    double degrees[MOST_HUBS];
    double weights[MOST_HUBS];
    /* Reading past the last runner stays within the pool's slack. */
    size_t count = rgm_divide_up(r->runners, LANES) * LANES;
    rgm_stream_fill(stream, words, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t degree = urn->members[i].degree;
        degrees[i] = rgm_small_to_real(i < r->runners ? degree : 1);
        r->times[i] = -rgm_log(rgm_word_to_unit(words[i]));
    }
    rgm_urn_weights(urn->law, degrees, count, weights);
    for (size_t i = 0; i < count; i++) {
        r->times[i] = marked_time(r->times[i] / weights[i], i);
        r->places[i] = i;
    }
}

RGM_INLINE size_t count_before(const race *r, double time)
{
    size_t count = 0;
    for (size_t first = 0; first < r->runners; first += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            count += (first + lane < r->runners) & (r->times[first + lane] < time);
        }
    }
    return count;
}

/* Ranks the runners by the high halves of their times, which any vector unit compares quickly.
 * False if two of those are equal. */
RGM_INLINE bool rank_roughly(race *r)
{
    int32_t *halves = r->halves;
    size_t count = rgm_divide_up(r->runners, LANES) * LANES;
    for (size_t i = 0; i < count; i++) {
        halves[i] = (int32_t)((rgm_double_bits){.real = r->times[i]}.bits >> 32);
    }
    for (size_t first = 0; first < count; first += LANES) {
        uint32_t before[LANES] = {0};
        for (size_t other = 0; other < r->runners; other++) {
#pragma GCC unroll 1
            for (size_t lane = 0; lane < LANES; lane++) {
                before[lane] += halves[other] < halves[first + lane];
            }
        }
        memcpy(r->ranks + first, before, sizeof before);
    }
    size_t sum = 0;
    for (size_t i = 0; i < r->runners; i++) {
        sum += r->ranks[i];
    }
    return sum == r->runners * (r->runners - 1) / 2;
}

RGM_KERNEL(void, pick_by_race, (urn, stream), degree_urn *urn, rgm_stream *stream)
{
    race *r = &urn->race;
    r->runners = urn->bands[urn->hub_band - 1].start;
    time_hubs(urn, stream, r);
    for (double now = 0;;) {
        if (urn->stale < urn->hub_band) {
            refresh_masses(urn);
        }
        now -= rgm_log(rgm_random_unit(stream)) / urn->mass_below[urn->hub_band];
        double time = marked_time(now, r->runners);
        if (now == INFINITY || count_before(r, time) >= urn->m) {
            break;
        }
        uint32_t place;
        if (try_pick(urn, stream, urn->hub_band - 1, false, &place)) {
            r->places[r->runners] = place;
            r->times[r->runners++] = time;
        }
    }
    bool ranked = rank_roughly(r);
    for (size_t i = 0; i < r->runners; i++) {
        uint64_t rank = ranked ? r->ranks[i] : count_before(r, r->times[i]);
        urn->picks[rgm_min(rank, urn->m)] = (uint32_t)r->places[i];
    }
}

/* Moves the picked members to the bands of their new degrees. The highest bands go first, so that
 * no move displaces a member that has yet to move. */
RGM_INLINE void settle_picked(degree_urn *urn)
{
    for (uint32_t word = urn->top / 64 + 1; word-- > 0;) {
        for (uint64_t bits = urn->picked_bands[word]; bits;) {
            uint32_t bit = 63 - (uint32_t)__builtin_clzll(bits);
            bits ^= UINT64_C(1) << bit;
            uint32_t band = 64 * word + bit;
            band_state *state = &urn->bands[band];
            for (uint32_t place = state->start; state->picked > 0; state->picked--) {
                promote(urn, band, place++);
            }
            reseat(urn, band, state->size);
        }
        urn->picked_bands[word] = 0;
    }
}

RGM_INLINE bool too_many_hubs(const degree_urn *urn)
{
    return urn->hub_band > 0 && urn->bands[urn->hub_band - 1].start > urn->most_hubs;
}

/* A race does not use the hubs' bands, so hubs move to their right bands only here, when they are
 * chosen anew. */
static void choose_hubs(degree_urn *urn)
{
    for (uint32_t band = urn->top; urn->hub_band > 0 && band >= urn->hub_band; band--) {
        uint32_t end = urn->bands[band].start + urn->bands[band].size;
        for (uint32_t place = urn->bands[band].start; place < end; place++) {
            promote(urn, band, place);
        }
    }
    if (urn->nodes % STEPS_PER_DECISION == 0) {
        urn->hub_band = urn->hub_picks > STEPS_PER_DECISION * 13 / 16 * urn->m ? 1 : 0;
        urn->hub_picks = 0;
    }
    while (too_many_hubs(urn)) {
        urn->hub_band++;
    }
}

static void grow(degree_urn *urn, rgm_stream *stream, uint64_t steps, bool repeats, rgm_node *ends)
{
    uint32_t m = urn->m;
    bool may_race = !repeats && m >= LEAST_RACED_PICKS && m <= MOST_HUBS;
    for (uint64_t step = 0; step < steps; step++) {
        if (may_race && (urn->nodes % STEPS_PER_DECISION == 0 || too_many_hubs(urn))) {
            choose_hubs(urn);
        }
        if (urn->hub_band > 0) {
            pick_by_race[stream->isa](urn, stream);
        } else {
            pick_in_turn(urn, stream, repeats);
        }
        for (uint32_t i = 0; i < m; i++) {
            member *picked = &urn->members[urn->picks[i]];
            urn->hub_picks += urn->picks[i] < urn->most_hubs;
            picked->degree++;
            *ends++ = urn->nodes;
            *ends++ = picked->node;
        }
        settle_picked(urn);
        add_node(urn, urn->law->first_degree);
    }
}

/* A lone pick cannot repeat, so it need not be set aside. */
static void grow_tree(degree_urn *urn, rgm_stream *stream, uint64_t steps, rgm_node *ends)
{
    for (uint64_t step = 0; step < steps; step++) {
        refresh_masses(urn);
        uint32_t band;
        uint32_t place;
        while (!try_member(urn, stream, urn->top, true, &band, &place)) {
        }
        *ends++ = urn->nodes;
        *ends++ = urn->members[place].node;
        urn->members[place].degree++;
        promote(urn, band, place);
        add_node(urn, urn->law->first_degree);
    }
}

rgm_status rgm_urn_draw(rgm_context *context, const rgm_blocks *blocks, const rgm_urn_law *law,
                        uint64_t m, rgm_edge_list *edges)
{
    uint64_t n = blocks->model->n;
    uint32_t flags = blocks->model->flags;
    uint64_t seeds = rgm_min(n, m + 1);
    uint64_t count = rgm_pair_count(seeds, 0) + (n - seeds) * m;
    RGM_TRY(rgm_edge_list_reserve(context, edges, count));
    edges->count = count;
    rgm_node *ends = edges->ends;
    for (rgm_node later = 1; later < seeds; later++) {
        RGM_TRY(rgm_poll(context));
        for (rgm_node earlier = 0; earlier < later; earlier++) {
            *ends++ = later;
            *ends++ = earlier;
        }
    }
    if (n == seeds) {
        return RGM_OK;
    }

    RGM_POOL(pool);
    degree_urn *urn = new_urn(context, &pool, law, n, m);
    RGM_TRY(pool.status);
    for (uint64_t node = 0; node < seeds; node++) {
        add_node(urn, (uint32_t)(flags & RGM_DIRECTED ? m - node : m));
    }
    rgm_stream stream;
    rgm_stream_open(&stream, context, blocks->key, 0);
    for (uint64_t node = seeds; node < n;) {
        RGM_TRY(rgm_progress(context, "attaching nodes", (double)node / (double)n));
        uint64_t steps =
            rgm_min(n - node, rgm_divide_up(RGM_STEPS_PER_POLL / STEPS_PER_PICK, rgm_max(m, 1)));
        if (m == 1) {
            grow_tree(urn, &stream, steps, ends);
        } else {
            grow(urn, &stream, steps, flags & RGM_MULTI, ends);
        }
        ends += 2 * steps * m;
        node += steps;
    }
    return RGM_OK;
}
