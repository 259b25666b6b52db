/* Above temperature 0 any two points may be joined. A *walker* goes round half of one band, away
 * from one node's angle, and has a bound on the chance of an edge with any point that is still
 * ahead. It skips a geometric number of points, keeps the next with its true chance over the bound,
 * and tightens the bound (Miller and Hagberg 2011). Many walkers step together, in vectors.
 *
 * The odds of an edge are e^((R-d)/2T), and e^(d/2) is at least 2 sqrt(sinh r sinh r')
 * sin(angle/2). */
#include "core/pace.h"
#include "model/kernels/hyperbolic/disk.h"
#include "numeric/elementary.h"

enum {
    WALKERS = 128,
    LANES = RGM_DISK_LANES,
    RANDOM_WORDS = 4 * WALKERS
};

/* The rounding of 1 plus the odds must leave a bound, and one above 0. */
static const double LEAST_LOG_ODDS = -50;
static const double GREATEST_LOG_ODDS = 60;
static const double ROUNDING_MARGIN = 0x1p-51;

typedef struct {
    rgm_node node;
    rgm_node first, count; /* Of the band. */
    rgm_node left;         /* The points that it may still pass. */
    int64_t place;         /* Of the last point that it passed, from the band's first. */
    double way;            /* 1 or -1. */
    double reach;          /* log2 of the sine of the half angle at which the bound's odds are 1. */
} walker;

typedef struct {
    const rgm_disk *disk;
    size_t count;
    walker walkers[WALKERS];
    double log_odds[WALKERS]; /* Each walker's bound, to base 2. */
    rgm_stream *stream;
    size_t words_used;
    uint64_t words[RANDOM_WORDS];
} crowd;

/* What one step finds, for each walker. */
typedef struct {
    double bounds[WALKERS]; /* As chances. */
    double skips[WALKERS];
    double gaps[WALKERS];    /* In turns, to the point that it landed on. */
    double squares[WALKERS]; /* sinh^2(d/2). */
    double reaches[WALKERS];
    uint64_t kept[WALKERS];
} step;

RGM_INLINE const uint64_t *take_words(crowd *self, size_t count)
{
    if (self->words_used + count > RANDOM_WORDS) {
        rgm_stream_fill(self->stream, self->words, RANDOM_WORDS);
        self->words_used = 0;
    }
    self->words_used += count;
    return self->words + self->words_used - count;
}

RGM_INLINE size_t whole_vectors(size_t count)
{
    return (count + LANES - 1) / LANES * LANES;
}

RGM_INLINE void draw_skips(crowd *self, step *restrict now)
{
    size_t count = whole_vectors(self->count);
    const uint64_t *restrict words = take_words(self, count);
    for (size_t i = 0; i < count; i++) {
        double growth = (1 + rgm_power_of_two_above(self->log_odds[i])) + ROUNDING_MARGIN;
        now->bounds[i] = (growth - 1) / growth;
        now->gaps[i] = rgm_log(growth);
    }
    for (size_t i = 0; i < count; i++) {
        now->skips[i] = -rgm_log(rgm_word_to_unit(words[i])) / now->gaps[i];
    }
}

/* Moves the walkers, and drops those that pass the far side of the disk. */
RGM_INLINE void land(crowd *self, step *restrict now)
{
    const rgm_disk *disk = self->disk;
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++) {
        walker own = self->walkers[i];
        double last = own.left - 1.0;
        bool lands = now->skips[i] < own.left;
        int64_t steps = (int64_t)(now->skips[i] < last ? now->skips[i] : last) + 1;
        own.left -= (rgm_node)steps;
        own.place += own.way > 0 ? steps : -steps;
        int64_t laps = (own.place >= own.count) - (own.place < 0);
        uint64_t other = (uint64_t)(own.first + own.place - laps * own.count);
        double gap = own.way * (disk->turns[other] - disk->turns[own.node] + (double)laps);
        double across = disk->x[other] - disk->x[own.node];
        double up = disk->y[other] - disk->y[own.node];
        now->squares[count] =
            (across * across + up * up) * disk->scale[other] * disk->scale[own.node];
        now->gaps[count] = gap;
        now->bounds[count] = now->bounds[i];
        now->reaches[count] = own.reach;
        self->walkers[count] = own;
        count += lands & (gap < 0.5);
    }
    self->count = count;
}

/* A uniform u keeps the point if u * bound < 1 / (1 + e^((d-R)/2T)). */
RGM_INLINE void judge(crowd *self, step *restrict now)
{
    size_t count = whole_vectors(self->count);
    const uint64_t *restrict words = take_words(self, count);
    double radius = self->disk->plan->law.radius;
    double temperature = self->disk->plan->law.temperature;
    for (size_t i = 0; i < count; i++) {
        double square = now->squares[i];
        now->squares[i] = rgm_log(1 + 2 * (square + sqrt(square * (square + 1)))) - radius;
    }
    for (size_t i = 0; i < count; i++) {
        double chance = rgm_word_to_unit(words[i]) * now->bounds[i];
        double slack = 2 * temperature * rgm_log((1 - chance) / chance);
        now->kept[i] = rgm_mask_if_below(now->squares[i], slack) & 2;
    }
    double per_temperature = 1 / temperature;
    for (size_t i = 0; i < count; i++) {
        double angle = M_PI * (now->gaps[i] > 0x1p-48 ? now->gaps[i] - 0x1p-48 : 0);
        double sine = angle * (1 - angle * angle * (1.0 / 6));
        double log_odds = (now->reaches[i] - rgm_log2_below(sine)) * per_temperature;
        log_odds = log_odds < GREATEST_LOG_ODDS ? log_odds : GREATEST_LOG_ODDS;
        self->log_odds[i] = log_odds > LEAST_LOG_ODDS ? log_odds : LEAST_LOG_ODDS;
    }
}

RGM_KERNEL(rgm_node *, take_step, (self, now, ends), crowd *self, step *now,
           rgm_node *restrict ends)
{
    draw_skips(self, now);
    land(self, now);
    judge(self, now);
    for (size_t i = 0; i < self->count; i++) {
        const walker *own = &self->walkers[i];
        int64_t laps = (own->place >= own->count) - (own->place < 0);
        ends[0] = own->node;
        ends[1] = (rgm_node)(own->first + own->place - laps * own->count);
        ends += now->kept[i];
    }
    return ends;
}

static void add_walker(crowd *self, walker fresh)
{
    self->walkers[self->count] = fresh;
    self->log_odds[self->count] = GREATEST_LOG_ODDS;
    self->count += fresh.left > 0;
}

/* In its own band a node looks forwards alone, so that each pair is met once. */
static void add_walkers(crowd *self, rgm_node node, double reach, const rgm_band *band)
{
    walker fresh = {node, band->first, band->count, band->count, .way = 1, .reach = reach};
    if (node >= band->first) {
        fresh.left--;
        fresh.place = node - band->first;
        add_walker(self, fresh);
        return;
    }
    int64_t start = rgm_band_find(self->disk, band, self->disk->turns[node]) - band->first;
    fresh.place = start - 1;
    add_walker(self, fresh);
    fresh.place = start;
    fresh.way = -1;
    add_walker(self, fresh);
}

/* Steps until there is room for `room` more walkers. */
static rgm_status make_room(rgm_context *context, crowd *self, step *now, size_t room,
                            uint64_t *spent, rgm_edge_list *edges)
{
    while (self->count + room > WALKERS) {
        RGM_TRY(rgm_spend(context, spent, 4 * self->count));
        RGM_TRY(rgm_edge_list_reserve(context, edges, self->count + 1));
        rgm_node *end = take_step[context->isa](self, now, edges->ends + 2 * edges->count);
        edges->count = (size_t)(end - edges->ends) / 2;
    }
    return RGM_OK;
}

rgm_status rgm_join_by_thinning(rgm_context *context, const rgm_disk *disk, rgm_disk_slice slice,
                                rgm_stream *stream, rgm_edge_list *edges)
{
    crowd self = {disk, .stream = stream, .words_used = RANDOM_WORDS};
    step now = {0};
    uint64_t spent = 0;
    double base = disk->plan->law.radius / (2 * M_LN2) - 1 + 0x1p-30;
    for (rgm_node node = slice.first; node < slice.end; node++) {
        double own_sinh = rgm_sinh_radius(disk, node);
        for (size_t band = slice.band; band < disk->plan->band_count; band++) {
            RGM_TRY(make_room(context, &self, &now, 2, &spent, edges));
            double reach = base - rgm_log2_below(own_sinh * disk->bands[band].least_sinh) / 2;
            add_walkers(&self, node, reach, &disk->bands[band]);
        }
    }
    return make_room(context, &self, &now, WALKERS, &spent, edges);
}
