#include "model/degree_urn.h"

#include "numeric/logarithm.h"

#include <math.h>

/* The weights in a band differ by at most this factor. Less means fewer rejections, and more bands
 * to search. */
#define BAND_RATIO 1.15

enum {
    /* Weights span at most 2^320 times the 2^53 that a negative `a` can cancel, which is 1,850
     * bands, and 32 more end because the degree has doubled. */
    MOST_BANDS = 2048,
    /* A band's mass may count one absent member for each so many present. This spares the sums of
     * the masses from most changes, at the price of as many rejections. */
    MEMBERS_PER_VACANCY = 16,
    EXPONENTIAL_TERMS = 12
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
    uint32_t picked; /* In this step. They stand first. */
    uint32_t seats;  /* The members that its mass counts: at least all who may be picked. */
} band_state;

struct rgm_degree_urn {
    const rgm_urn_law *law;
    uint32_t m;
    uint32_t nodes;
    uint32_t top;   /* No band above it has had a member. */
    uint32_t stale; /* The lowest band whose entry in `mass_below` is out of date. */
    member *members;
    uint32_t *picks; /* This step's, as places in `members`. */
    band_state *bands;
    double *mass_below; /* Entry b sums the bands below b. Past top + 1 it is infinite. */
    uint64_t picked_bands[MOST_BANDS / 64];
};

/* libm's exp and pow differ between CPUs in the last bit. `x` is from 0 to 23. */
static double exponential(double x)
{
    static const double inverses[EXPONENTIAL_TERMS] = {1.0,     1.0 / 2,  1.0 / 3,  1.0 / 4,
                                                       1.0 / 5, 1.0 / 6,  1.0 / 7,  1.0 / 8,
                                                       1.0 / 9, 1.0 / 10, 1.0 / 11, 1.0 / 12};
    int doublings = (int)(x * M_LOG2E + 0.5);
    double rest = x - doublings * M_LN2;
    double sum = 1;
    for (int term = EXPONENTIAL_TERMS; term-- > 0;) {
        sum = 1 + sum * (rest * inverses[term]);
    }
    return sum * (double)(UINT64_C(1) << doublings);
}

double rgm_urn_weight(const rgm_urn_law *law, uint32_t degree)
{
    if (degree == 0) {
        return (law->exponent == 0) + law->a;
    }
    int whole = (int)fabs(law->exponent);
    double fraction = fabs(law->exponent) - whole;
    double power = fraction > 0 ? exponential(fraction * rgm_log(degree)) : 1;
    for (int i = 0; i < whole; i++) {
        power *= degree;
    }
    return (law->exponent < 0 ? 1 / power : power) + law->a;
}

static rgm_degree_band widest_band(const rgm_urn_law *law, uint32_t first, uint32_t last_degree)
{
    double opening = rgm_urn_weight(law, first);
    rgm_degree_band band = {first, opening, opening, opening};
    uint64_t too_far = rgm_min(2 * (uint64_t)first, last_degree) + 1;
    while (too_far - band.last_degree > 1) {
        uint32_t middle = (uint32_t)((band.last_degree + too_far) / 2);
        double weight = rgm_urn_weight(law, middle);
        rgm_degree_band wider = {middle, fmin(opening, weight), fmax(opening, weight), weight};
        if (wider.most / wider.least <= BAND_RATIO) {
            band = wider;
        } else {
            too_far = middle;
        }
    }
    uint32_t width = band.last_degree - first;
    if (width > 0) {
        /* A power is convex or concave, so it strays from the chord by at most three times what it
         * does at a degree in the middle third. The last term covers rounding. */
        uint32_t half = width / 2;
        band.slope = (band.last - opening) / width;
        band.bulge = 3 * fabs(opening + band.slope * half - rgm_urn_weight(law, first + half)) +
                     band.most * 0x1p-40;
    }
    return band;
}

rgm_status rgm_urn_law_prepare(rgm_context *context, rgm_pool *memory, uint32_t last_degree,
                               rgm_urn_law *law)
{
    uint64_t most = rgm_min(MOST_BANDS, (uint64_t)last_degree + 1);
    rgm_degree_band *bands = rgm_pool_array(context, memory, most, sizeof *bands);
    RGM_TRY(memory->status);
    law->bands = bands;
    law->band_count = 0;
    for (uint64_t first = law->first_degree; first <= last_degree; law->band_count++) {
        bands[law->band_count] = widest_band(law, (uint32_t)first, last_degree);
        first = (uint64_t)bands[law->band_count].last_degree + 1;
    }
    return RGM_OK;
}

rgm_degree_urn *rgm_urn_new(rgm_context *context, rgm_pool *pool, const rgm_urn_law *law,
                            uint64_t n, uint64_t m)
{
    rgm_degree_urn *urn = rgm_pool_array(context, pool, 1, sizeof *urn);
    rgm_degree_urn empty = {.law = law, .m = (uint32_t)m};
    empty.members = rgm_pool_array(context, pool, n, sizeof *empty.members);
    empty.picks = rgm_pool_array(context, pool, m, sizeof *empty.picks);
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
RGM_INLINE void reseat(rgm_degree_urn *urn, uint32_t band, uint64_t eligible)
{
    uint64_t vacancies = eligible / MEMBERS_PER_VACANCY;
    if (urn->bands[band].seats - eligible > vacancies) {
        urn->bands[band].seats = (uint32_t)rgm_min(eligible + vacancies / 2, UINT32_MAX);
        urn->stale = (uint32_t)rgm_min(urn->stale, band);
    }
}

/* The sums are formed anew and never corrected, since a hub may outweigh the rest by 2^53. */
RGM_INLINE void refresh_masses(rgm_degree_urn *urn)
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
RGM_INLINE void promote(rgm_degree_urn *urn, uint32_t band, uint32_t place)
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

RGM_INLINE void add_node(rgm_degree_urn *urn, uint32_t degree)
{
    urn->members[urn->nodes] = (member){urn->nodes, degree};
    reseat(urn, 0, ++urn->bands[0].size);
    promote(urn, 0, urn->nodes++);
}

void rgm_urn_add(rgm_degree_urn *urn, uint32_t degree)
{
    add_node(urn, degree);
}

/* Which of four runs of `step` bands holds the target. The three comparisons run at once. */
RGM_INLINE uint32_t quarter_of(const double *mass_below, size_t step, double target)
{
    return (uint32_t)(mass_below[step] <= target) + (mass_below[2 * step] <= target) +
           (mass_below[3 * step] <= target);
}

RGM_INLINE uint32_t choose_band(const rgm_degree_urn *urn, double unit)
{
    double target = unit * urn->mass_below[urn->top + 1];
    /* Hubs may take most picks. Each changes the masses, so a long search holds up the next. */
    if (urn->top >= 3 && urn->mass_below[urn->top - 3] <= target) {
        return urn->top - 3 + quarter_of(urn->mass_below + urn->top - 3, 1, target);
    }
    uint32_t band = 0;
    for (int shift = (31 - __builtin_clz(urn->top | 1)) & ~1; shift >= 0; shift -= 2) {
        band += quarter_of(urn->mass_below + band, (size_t)1 << shift, target) << shift;
    }
    return (uint32_t)rgm_min(band, urn->top);
}

/* Most heights are below every weight of the band, and spare the wait for the member's degree. */
RGM_INLINE bool accepts(const rgm_degree_urn *urn, uint32_t band, uint32_t place, double unit)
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

/* Gives the place of the picked member, which stays there for the rest of the step. */
RGM_INLINE uint32_t pick(rgm_degree_urn *urn, rgm_stream *stream, bool repeats)
{
    refresh_masses(urn);
    for (;;) {
        uint32_t band = choose_band(urn, rgm_random_unit(stream));
        band_state *state = &urn->bands[band];
        uint64_t seat = rgm_random_below(stream, state->seats) + (repeats ? 0 : state->picked);
        uint32_t place = state->start + (uint32_t)seat;
        if (seat >= state->size || !accepts(urn, band, place, rgm_random_unit(stream))) {
            continue;
        }
        if (seat < state->picked) {
            return place;
        }
        uint32_t front = state->start + state->picked++;
        swap_members(urn->members, place, front);
        urn->picked_bands[band / 64] |= UINT64_C(1) << band % 64;
        if (!repeats) {
            reseat(urn, band, state->size - state->picked);
        }
        return front;
    }
}

/* Going down, so that a member who climbs several bands displaces none who has yet to climb. */
RGM_INLINE void settle_picked(rgm_degree_urn *urn)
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

void rgm_urn_grow(rgm_degree_urn *urn, rgm_stream *stream, uint64_t steps, bool repeats,
                  rgm_node *ends)
{
    for (uint64_t step = 0; step < steps; step++) {
        for (uint32_t i = 0; i < urn->m; i++) {
            urn->picks[i] = pick(urn, stream, repeats);
        }
        for (uint32_t i = 0; i < urn->m; i++) {
            member *picked = &urn->members[urn->picks[i]];
            picked->degree++;
            *ends++ = urn->nodes;
            *ends++ = picked->node;
        }
        settle_picked(urn);
        add_node(urn, urn->law->first_degree);
    }
}
