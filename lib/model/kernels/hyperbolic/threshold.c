/* At temperature 0 two points are joined if their distance d is at most R. Since sinh^2(d/2) is at
 * least sinh(r) sinh(r') sin^2(angle/2), a node's partners in a band lie within a window of angles.
 * Every point of the window is tested. */
#include "core/pace.h"
#include "model/kernels/hyperbolic/disk.h"
#include "numeric/lanes.h"

enum {
    LANES = RGM_DISK_LANES,
    BATCH = 128,
    /* Longer runs of candidates are cut, so that the room to reserve for them is known. */
    LONGEST_RUN = 1024
};

/* Candidates for the partners of one node. */
typedef struct {
    rgm_node node, first, end;
} run;

RGM_KERNEL(rgm_node *, test_runs, (disk, threshold, runs, count, ends), const rgm_disk *disk,
           double threshold, const run *runs, size_t count, rgm_node *restrict ends)
{
    const double *restrict x = disk->x;
    const double *restrict y = disk->y;
    const double *restrict scale = disk->scale;
    for (const run *own = runs; own < runs + count; own++) {
        rgm_node node = own->node;
        double limit = threshold / scale[node];
        for (uint64_t first = own->first; first < own->end; first += LANES) {
            uint64_t steps[LANES];
            int64_t left = (int64_t)(own->end - first);
#pragma GCC unroll 1
            for (int64_t lane = 0; lane < LANES; lane++) {
                double across = x[first + (uint64_t)lane] - x[node];
                double up = y[first + (uint64_t)lane] - y[node];
                double square = (across * across + up * up) * scale[first + (uint64_t)lane];
                steps[lane] = rgm_mask_if_below(square, limit) & (lane < left ? 2 : 0);
            }
            for (size_t lane = 0; lane < LANES; lane++) {
                memcpy(ends, (rgm_node[]){node, (rgm_node)(first + lane)}, RGM_EDGE_BYTES);
                ends += steps[lane];
            }
        }
    }
    return ends;
}

typedef struct {
    rgm_context *context;
    const rgm_disk *disk;
    rgm_edge_list *edges;
    double sinh_half_radius;
    uint64_t spent;
    uint64_t candidates; /* In the runs that wait. */
    size_t count;
    run runs[BATCH];
} search;

static rgm_status test_waiting(search *self)
{
    rgm_edge_list *edges = self->edges;
    RGM_TRY(rgm_edge_list_reserve(self->context, edges, self->candidates + 1));
    rgm_node *end =
        test_runs[self->context->isa](self->disk, self->sinh_half_radius * self->sinh_half_radius,
                                      self->runs, self->count, edges->ends + 2 * edges->count);
    edges->count = (size_t)(end - edges->ends) / 2;
    uint64_t steps = self->candidates + self->count;
    self->candidates = self->count = 0;
    return rgm_spend(self->context, &self->spent, steps);
}

/* Only later nodes count, so that each pair is met once. */
RGM_INLINE rgm_status add_run(search *self, rgm_node node, uint64_t first, uint64_t end)
{
    first = rgm_max(first, node + UINT64_C(1));
    do {
        uint64_t stop = rgm_min(end, first + LONGEST_RUN);
        self->runs[self->count] = (run){node, (rgm_node)first, (rgm_node)stop};
        self->count += first < stop;
        self->candidates += first < stop ? stop - first : 0;
        if (self->count == BATCH || self->candidates >= LONGEST_RUN) {
            RGM_TRY(test_waiting(self));
        }
        first = stop;
    } while (first < end);
    return RGM_OK;
}

/* Each node's reach, as the sine of half an angle, is its factor over the root of the band's sinh.
 */
RGM_KERNEL(void, find_factors, (disk, sinh_half_radius, first, count, factors),
           const rgm_disk *disk, double sinh_half_radius, uint64_t first, size_t count,
           double *restrict factors)
{
    for (size_t i = 0; i < count; i++) {
        factors[i] = sinh_half_radius / sqrt(rgm_sinh_radius(disk, first + i));
    }
}

static rgm_status search_band(search *self, const rgm_band *band, rgm_node first, size_t count,
                              const double *factors)
{
    double per_root = (1 + 0x1p-30) / sqrt(band->least_sinh);
    int64_t cells = (int64_t)band->cells;
    for (rgm_node node = first; node < first + count; node++) {
        /* Up to 1, the arcsine of s is at most s + 0.58 s^3. The last term allows for rounding. */
        double sine = factors[node - first] * per_root;
        double reach = sine < 1 ? (sine + 0.58 * sine * sine * sine) * (1 / M_PI) + 0x1p-48 : 1;
        double centre = self->disk->turns[node] + 1;
        int64_t low = (int64_t)((centre - reach) * band->cells) - cells;
        int64_t high = (int64_t)((centre + reach) * band->cells) - cells + 1;
        if (high - low >= cells) {
            low = 0;
            high = cells;
        } else if (low < 0 || high > cells) { /* The window goes round through the angle 0. */
            RGM_TRY(add_run(self, node, band->first, band->guide[low < 0 ? high : high - cells]));
            low += low < 0 ? cells : 0;
            high = cells;
        }
        RGM_TRY(add_run(self, node, band->guide[low], band->guide[high]));
    }
    return RGM_OK;
}

rgm_status rgm_join_by_threshold(rgm_context *context, const rgm_disk *disk, rgm_disk_slice slice,
                                 rgm_edge_list *edges)
{
    search self = {context, disk, edges, sinh(disk->plan->law.radius / 2)};
    for (uint64_t first = slice.first; first < slice.end; first += BATCH) {
        size_t count = rgm_min(BATCH, slice.end - first);
        double factors[BATCH];
        find_factors[context->isa](disk, self.sinh_half_radius, first, count, factors);
        for (size_t band = slice.band; band < disk->plan->band_count; band++) {
            RGM_TRY(search_band(&self, &disk->bands[band], (rgm_node)first, count, factors));
        }
    }
    return test_waiting(&self);
}
