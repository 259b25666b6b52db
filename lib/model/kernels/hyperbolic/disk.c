/* Binomials share the points among the bands, and a band's among equal sectors. The sectors are
 * then filled side by side. */
#include "model/kernels/hyperbolic/disk.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "numeric/elementary.h"
#include "random/binomial.h"

enum {
    PURPOSE_COUNTS = 1,
    PURPOSE_POINTS = 2,
    POINTS_PER_SECTOR = 1 << 14,
    NANOSECONDS_PER_POINT = 15,
    BATCH = 256,
    /* A block that is larger than usual keeps more lanes busy for longer in thinning.c. */
    EDGES_PER_BLOCK = 8 * RGM_BLOCK_EDGES,
    /* Looking for a node's partners costs as much as finding this many. */
    EDGES_PER_NODE = 4
};

/* Wider bands mean fewer searches for each node, but more candidates that fail. */
static const double BAND_WIDTH = 1;

/* The work of each band is roughly known, since a node's degree goes as e^(-r/2). */
static void plan_blocks(double expected_edges, rgm_disk_plan *plan)
{
    double shares[RGM_MOST_BANDS];
    double outer_pull = 0;
    double total = 0;
    for (size_t band = plan->band_count; band-- > 0;) {
        double mass = plan->bands[band + 1].below - plan->bands[band].below;
        double pull = mass * rgm_exp(-0.5 * BAND_WIDTH * (double)band);
        shares[band] = pull * (outer_pull + pull / 2);
        outer_pull += pull;
        total += shares[band];
    }
    for (size_t band = 0; band < plan->band_count; band++) {
        double nodes = (double)plan->n * (plan->bands[band + 1].below - plan->bands[band].below);
        double work = expected_edges * shares[band] / total + EDGES_PER_NODE * nodes;
        plan->bands[band + 1].first_block =
            plan->bands[band].first_block + 1 + (uint64_t)(work / EDGES_PER_BLOCK);
    }
}

void rgm_plan_disk(rgm_hyperbolic_law law, uint64_t n, double expected_edges, rgm_disk_plan *plan)
{
    *plan = (rgm_disk_plan){law, n, .band_count = 1};
    for (double inner = law.radius - BAND_WIDTH;
         inner > 0 && (double)n * rgm_hyperbolic_mass(&law, inner) > 0.5; inner -= BAND_WIDTH) {
        plan->band_count++;
    }
    for (size_t band = 1; band <= plan->band_count; band++) {
        double inner = law.radius - BAND_WIDTH * (double)(plan->band_count - band);
        plan->bands[band] = (rgm_band_plan){rgm_hyperbolic_mass(&law, inner), sinh(inner)};
    }
    plan_blocks(expected_edges, plan);
}

/* A band has a power of two of them, so that their borders are exact. */
typedef struct {
    size_t band;
    uint64_t index, sectors;
    rgm_node first, count;
} sector;

typedef struct {
    const rgm_disk *disk;
    rgm_key key;
    const sector *sectors;
} filling;

/* The partial sums of count + 1 exponentials, over their total, are `count` sorted uniforms. */
RGM_INLINE void place_angles(const sector *self, rgm_stream *stream, double *restrict turns)
{
    double total = 0;
    for (size_t done = 0; done < self->count; done += BATCH) {
        size_t count = rgm_min(BATCH, self->count - done);
        uint64_t words[BATCH];
        double gaps[BATCH];
        rgm_stream_fill(stream, words, count);
        for (size_t i = 0; i < count; i++) {
            gaps[i] = -rgm_log(rgm_word_to_unit(words[i]));
        }
        for (size_t i = 0; i < count; i++) {
            turns[done + i] = total += gaps[i];
        }
    }
    double steps = 0x1p52 / (double)self->sectors;
    double stretch = (steps - 1) / (total - rgm_log(rgm_random_unit(stream)));
    double start = (double)self->index * steps;
    for (size_t i = 0; i < self->count; i++) {
        turns[i] = (start + rgm_nearest_small(turns[i] * stretch)) * 0x1p-52;
    }
}

/* The share of the points within r is sinh^2(alpha r/2) / sinh^2(alpha R/2), which is inverted. */
RGM_INLINE void place_radii(const rgm_disk *disk, size_t band, rgm_stream *stream, size_t first,
                            size_t count)
{
    const rgm_disk_plan *plan = disk->plan;
    double below = plan->bands[band].below;
    double mass = plan->bands[band + 1].below - below;
    double rim = sinh(plan->law.alpha * plan->law.radius / 2);
    double per_alpha = 1 / plan->law.alpha;
    uint64_t words[BATCH];
    double values[BATCH];
    rgm_stream_fill(stream, words, count);
    for (size_t i = 0; i < count; i++) {
        double square = (below + mass * rgm_word_to_unit(words[i])) * rim * rim;
        values[i] = sqrt(square) + sqrt(square + 1);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = 2 * per_alpha * rgm_log(values[i]); /* The radius. */
    }
    double *restrict scale = disk->scale + first;
    for (size_t i = 0; i < count; i++) {
        double power = rgm_exp(values[i]);
        double inverse = 1 / (power * (power + 1));
        scale[i] = (power + 1) * (power + 1) * (power + 1) * inverse / 4;
        values[i] = 1 - 2 * power * inverse; /* tanh(r/2). */
    }
    const double *restrict turns = disk->turns + first;
    double *restrict x = disk->x + first;
    double *restrict y = disk->y + first;
    for (size_t i = 0; i < count; i++) {
        rgm_direction_vector unit = rgm_unit_vector(turns[i] - 0.5);
        x[i] = values[i] * unit.x;
        y[i] = values[i] * unit.y;
    }
}

/* Each cell gets its first node, and then an empty cell takes the next cell's. */
RGM_INLINE void fill_guide(const rgm_disk *disk, const sector *self)
{
    const rgm_band *band = &disk->bands[self->band];
    uint64_t cells = (uint64_t)band->cells / self->sectors;
    rgm_node next = self->first + self->count;
    rgm_node *guide = band->guide + self->index * cells;
    for (uint64_t cell = 0; cell < cells; cell++) {
        guide[cell] = next;
    }
    for (rgm_node node = next; node-- > self->first;) {
        band->guide[(uint32_t)(disk->turns[node] * band->cells)] = node;
    }
    for (uint64_t cell = cells; cell-- > 0;) {
        guide[cell] = next = guide[cell] < next ? guide[cell] : next;
    }
}

RGM_KERNEL(void, place_points, (disk, self, stream), const rgm_disk *disk, const sector *self,
           rgm_stream *stream)
{
    place_angles(self, stream, disk->turns + self->first);
    for (size_t done = 0; done < self->count; done += BATCH) {
        place_radii(disk, self->band, stream, self->first + done,
                    rgm_min(BATCH, self->count - done));
    }
    fill_guide(disk, self);
}

static rgm_status fill_sector(rgm_context *worker, void *shared, uint64_t index)
{
    const filling *job = shared;
    rgm_stream stream;
    rgm_stream_open(&stream, worker, rgm_key_for(job->key, PURPOSE_POINTS), index);
    place_points[worker->isa](job->disk, &job->sectors[index], &stream);
    return RGM_OK;
}

static uint64_t power_of_two_at_most(uint64_t value)
{
    return UINT64_C(1) << (63 - __builtin_clzll(value | 1));
}

static rgm_status count_points(rgm_context *context, rgm_key key, rgm_pool *pool, rgm_disk *disk,
                               sector *sectors, uint64_t *sector_count)
{
    const rgm_disk_plan *plan = disk->plan;
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_for(key, PURPOSE_COUNTS), 0);
    uint64_t end = plan->n;
    for (size_t band = plan->band_count; band-- > 0;) {
        double inside = band ? plan->bands[band].below / plan->bands[band + 1].below : 0;
        rgm_node first = (rgm_node)rgm_random_binomial(&stream, end, inside);
        rgm_node count = (rgm_node)(end - first);
        uint64_t cells = power_of_two_at_most(count + count / UINT64_C(2));
        cells = rgm_min(cells, UINT64_C(1) << 31);
        rgm_node *guide = rgm_pool_array(context, pool, cells + 1, sizeof *guide);
        RGM_TRY(pool->status);
        guide[cells] = (rgm_node)end;
        disk->bands[band] =
            (rgm_band){first, count, plan->bands[band].least_sinh, (double)cells, guide};
        uint64_t parts = power_of_two_at_most(count / POINTS_PER_SECTOR);
        for (uint64_t part = 0, next = first; part < parts; part++) {
            uint64_t here = rgm_random_binomial(&stream, end - next, 1 / (double)(parts - part));
            sectors[(*sector_count)++] =
                (sector){band, part, parts, (rgm_node)next, (rgm_node)here};
            next += here;
        }
        end = first;
    }
    return RGM_OK;
}

rgm_status rgm_draw_disk(rgm_context *context, const rgm_disk_plan *plan, rgm_key key,
                         rgm_pool *pool, rgm_disk *disk)
{
    uint64_t length = plan->n + RGM_DISK_LANES;
    RGM_TRY(rgm_memory_require(context, 36 * (double)length, "the table of points"));
    double *all = rgm_pool_array(context, pool, 4 * length, sizeof *all);
    RGM_POOL(scratch);
    sector *sectors = rgm_pool_array(context, &scratch,
                                     plan->n / POINTS_PER_SECTOR + RGM_MOST_BANDS, sizeof *sectors);
    RGM_TRY(pool->status);
    RGM_TRY(scratch.status);
    *disk = (rgm_disk){plan, all, all + length, all + 2 * length, all + 3 * length};
    for (size_t array = 0; array < 4; array++) {
        memset(all + array * length + plan->n, 0, RGM_DISK_LANES * sizeof *all);
    }
    uint64_t count = 0;
    RGM_TRY(count_points(context, key, pool, disk, sectors, &count));
    uint32_t workers = rgm_worker_count(context, count, NANOSECONDS_PER_POINT * (double)plan->n);
    return rgm_parallel_for(context, "placing points", count, workers, fill_sector,
                            &(filling){disk, key, sectors});
}

rgm_disk_slice rgm_slice_of_block(const rgm_disk *disk, uint64_t block)
{
    const rgm_band_plan *bands = disk->plan->bands;
    size_t band = 0;
    while (bands[band + 1].first_block <= block) {
        band++;
    }
    uint64_t index = block - bands[band].first_block;
    uint64_t slices = bands[band + 1].first_block - bands[band].first_block;
    const rgm_band *own = &disk->bands[band];
    return (rgm_disk_slice){band, own->first + (rgm_node)rgm_share_start(own->count, index, slices),
                            own->first + (rgm_node)rgm_share_start(own->count, index + 1, slices)};
}
