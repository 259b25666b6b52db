/* A step's m picks have weights w, which are the shares v of the total T. To the second order in v,
 * their log-probability is
 *
 *     ln m! + sum(ln w) - m ln T + (m-1)/2 sum(v) + (m+7)(m-1)/24 sum(v^2) + (m-3)/8 sum(v v'),
 *
 * where the last sum is over ordered pairs. Within a segment T is taken as its least-squares line
 * in the step's place, whose mean and slope are both linear in the weights. */
#include "fit/growth/segments.h"

#include "core/pace.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A segment's length is this factor times the square root of the nodes and arcs before it,
     * which gives the line about the same error in every segment. */
    LENGTH_FACTOR = 8,
    SHORTEST = 256,
    LEAST_ARCS_PER_TALLY = 4
};

/* What the weight of one degree counts for in each sum. */
typedef struct rgm_degree_tally {
    double picks, first_order, second_order;
    /* Its part in the total weight: at the end, on average, and in its trend. */
    double growth, mean, slope;
    uint32_t degree;
} tally;

typedef struct {
    rgm_context *context;
    const rgm_history *history;
    rgm_segments *cut;
    rgm_segment *segment;
    /* For each degree, the number of its tally in this segment, from 1, or 0 if none. */
    uint32_t *numbers;
    tally *tallies; /* The segment's tallies. Number 0 absorbs the degrees that find no room. */
    size_t most_tallies;
    uint64_t arcs;
    double mean_place, place_scale;
    uint64_t work;
} cutter;

void rgm_segments_clear(rgm_segments *cut)
{
    free(cut->segments);
    free(cut->tallies);
    *cut = (rgm_segments){0};
}

/* Finds the segment's end, and the mean and scale of its places. */
static rgm_status measure(cutter *self)
{
    rgm_segment *segment = self->segment;
    double length =
        fmax(SHORTEST, LENGTH_FACTOR * sqrt((double)(segment->first_step + segment->first_arc)));
    double place = 0;
    double sum = 0;
    double squares = 0;
    self->arcs = 0;
    while (place < length &&
           segment->first_step + segment->step_count < self->history->step_count) {
        const rgm_history_step *step =
            &self->history->steps[segment->first_step + segment->step_count++];
        segment->picks += step->picks;
        sum += step->picks * place;
        squares += step->picks * place * place;
        self->arcs += step->arcs;
        place = step->closes_time ? (double)(segment->step_count + self->arcs) : place;
        RGM_TRY(rgm_spend(self->context, &self->work, 1));
    }
    self->mean_place = sum / fmax(1, segment->picks);
    double variance = squares / fmax(1, segment->picks) - self->mean_place * self->mean_place;
    self->place_scale =
        variance > 1e-12 * squares / fmax(1, segment->picks) ? 1 / sqrt(variance) : 0;
    segment->first_place = -self->mean_place * self->place_scale;
    segment->end_place = (place - self->mean_place) * self->place_scale;
    return RGM_OK;
}

static inline tally *tally_of(cutter *self, uint32_t degree)
{
    if (self->numbers[degree] == 0 && self->segment->tally_count < self->most_tallies) {
        self->numbers[degree] = (uint32_t)++self->segment->tally_count;
        self->tallies[self->segment->tally_count] = (tally){.degree = degree};
    }
    return &self->tallies[self->numbers[degree]];
}

static void tally_picks(cutter *self, const rgm_history_step *step, uint64_t arc, double place)
{
    rgm_segment *segment = self->segment;
    double m = step->picks;
    segment->most_picks = m > segment->most_picks ? m : segment->most_picks;
    segment->skew += m * place * place * place / segment->picks;
    segment->kurtosis += m * place * place * place * place / segment->picks;
    segment->log_orders += rgm_log_orders(step->picks);
    segment->tilt += place * m * (m - 1) / 2;
    segment->crossings += m * (m - 1) * (m - 3) / 8;
    for (uint32_t i = 0; i < step->arcs; i++) {
        tally *own = tally_of(self, self->history->seen[arc + i]);
        own->picks++;
        own->first_order += (m - 1) / 2;
        own->second_order += (m + 7) * (m - 1) * (1.0 / 24);
    }
}

/* Records that the candidates gain (sign 1) or lose (-1) a node of this degree. `later` has the
 * sums over the segment's picks that come after the change. */
static inline void tally_change(cutter *self, uint32_t degree, double sign, const tally *later)
{
    tally *own = tally_of(self, degree);
    own->growth += sign;
    own->mean += sign * later->mean;
    own->slope += sign * later->slope;
}

static rgm_status tally_steps(cutter *self)
{
    const rgm_segment *segment = self->segment;
    const rgm_history_step *steps = self->history->steps + segment->first_step;
    const uint32_t *running = self->history->running;
    tally later = {.mean = segment->picks};
    uint64_t arc = segment->first_arc;
    for (uint64_t rank = 0, end = 0; rank < segment->step_count;) {
        double place =
            ((double)(rank + arc - segment->first_arc) - self->mean_place) * self->place_scale;
        uint64_t picks = 0;
        do {
            picks += steps[end].picks;
        } while (!steps[end++].closes_time);
        later.mean -= (double)picks;
        later.slope -= (double)picks * place;
        for (; rank < end && segment->tally_count < self->most_tallies; rank++) {
            if (steps[rank].picks > 0) {
                tally_picks(self, &steps[rank], arc, place);
            }
            for (uint32_t i = 0; i < steps[rank].arcs; i++, arc++) {
                tally_change(self, running[arc], -1, &later);
                tally_change(self, running[arc] + 1, 1, &later);
            }
            tally_change(self, steps[rank].entry_degree, 1, &later);
            RGM_TRY(rgm_spend(self->context, &self->work, 1 + steps[rank].arcs));
        }
        if (rank < end) {
            break;
        }
    }
    return RGM_OK;
}

static rgm_status add_tallies(cutter *self)
{
    rgm_segments *cut = self->cut;
    rgm_segment *segment = self->segment;
    self->most_tallies = rgm_min((segment->step_count + self->arcs) / LEAST_ARCS_PER_TALLY,
                                 self->history->greatest_degree + UINT64_C(2));
    RGM_TRY(rgm_reserve(self->context, &cut->tallies, &cut->tally_capacity,
                        cut->tally_count + 1 + self->most_tallies, sizeof(tally)));
    self->tallies = cut->tallies + cut->tally_count;
    self->tallies[0] = (tally){0};
    RGM_TRY(tally_steps(self));
    RGM_FOR_POLLED (self->context, i, segment->tally_count) {
        self->numbers[self->tallies[i + 1].degree] = 0;
    }
    if (segment->tally_count == self->most_tallies) {
        segment->tally_count = 0;
        return RGM_OK;
    }
    segment->first_tally = cut->tally_count + 1;
    cut->tally_count += 1 + segment->tally_count;
    return RGM_OK;
}

rgm_status rgm_cut_history(rgm_context *context, const rgm_history *history, rgm_segments *cut)
{
    RGM_POOL(pool);
    cutter self = {context, history, cut};
    self.numbers = rgm_pool_zeroed(context, &pool, history->greatest_degree + UINT64_C(1),
                                   sizeof *self.numbers);
    RGM_TRY(pool.status);
    for (uint64_t rank = 0, arc = 0; rank < history->step_count; arc += self.arcs) {
        RGM_TRY(rgm_reserve(context, &cut->segments, &cut->capacity, cut->count + 1,
                            sizeof *cut->segments));
        self.segment = &cut->segments[cut->count++];
        *self.segment = (rgm_segment){.first_step = rank, .first_arc = arc};
        RGM_TRY(measure(&self));
        RGM_TRY(add_tallies(&self));
        rank += self.segment->step_count;
    }
    return RGM_OK;
}

/* The tallies times the weights. */
typedef struct {
    double log_weights, weights, squares, cubes, first_order, second_order;
    double growth, mean, slope;
} weighted_sums;

static weighted_sums weigh(const tally *tallies, size_t count, const rgm_degree_weight *table)
{
    weighted_sums sums = {0};
    for (const tally *own = tallies; own < tallies + count; own++) {
        double weight = table[own->degree].weight;
        sums.log_weights += own->picks * table[own->degree].log_weight;
        sums.weights += own->picks * weight;
        sums.squares += own->picks * weight * weight;
        sums.cubes += own->picks * weight * weight * weight;
        sums.first_order += own->first_order * weight;
        sums.second_order += own->second_order * weight * weight;
        sums.growth += own->growth * weight;
        sums.mean += own->mean * weight;
        sums.slope += own->slope * weight;
    }
    return sums;
}

rgm_segment_estimate rgm_estimate_segment(const rgm_segments *cut, const rgm_segment *segment,
                                          const rgm_degree_weight *table, double total)
{
    weighted_sums sums = weigh(cut->tallies + segment->first_tally, segment->tally_count, table);
    double picks = segment->picks;
    if (picks == 0 || !(total > 0)) {
        return (rgm_segment_estimate){0, picks == 0 ? 0 : INFINITY, sums.growth};
    }
    double mean = total + sums.mean / picks;
    double slope = sums.slope / picks / mean;
    double variance = slope * slope;
    double share = sums.weights / picks / mean;
    double square_share = sums.squares / picks / mean / mean;
    double log_total =
        log(mean) - variance * (0.5 - slope * segment->skew / 3 + variance * segment->kurtosis / 4);
    double first = sums.first_order / mean * (1 + variance) - segment->tilt * slope * share;
    double second = sums.second_order / mean / mean;
    double crossed = segment->crossings * share * share;

    /* The total strays furthest from its line at the ends. */
    double before = total / mean - 1 - slope * segment->first_place;
    double after = (total + sums.growth) / mean - 1 - slope * segment->end_place;
    double stray = segment->first_place < 0 ? sqrt(before * before + after * after) / 2 : 0;
    double reach = fabs(slope) * fmax(-segment->first_place, segment->end_place);
    double spread = sqrt(fmax(0, square_share / (share * share) - 1)); /* Of a pick's weight. */
    double third_order =
        segment->most_picks * sqrt(square_share) + sums.cubes / sums.squares / mean;
    double error =
        picks * (stray * (stray + variance) + variance * reach * reach * reach / 5) +
        fabs(first) * (stray / 4 + fabs(slope) * spread * (1 / sqrt(picks) + fabs(slope))) +
        fabs(crossed) * fmin(1, spread * spread) +
        (second + fabs(crossed)) * (fabs(slope) / 4 + third_order);
    double value =
        segment->log_orders + sums.log_weights - picks * log_total + first + second + crossed;
    return isfinite(value + error) ? (rgm_segment_estimate){value, error, sums.growth}
                                   : (rgm_segment_estimate){0, INFINITY, sums.growth};
}
