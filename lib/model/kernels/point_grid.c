#include "model/kernels/point_grid.h"

#include "numeric/logarithm.h"
#include "random/binomial.h"

#include <math.h>
#include <stdlib.h>

/* Cells and sweeps reach this much past the radius, so that rounding never hides a pair. */
#define MARGIN 0x1p-44

enum {
    /* More spreads the cost of finding a cell; fewer prunes more pairs in high dimensions. */
    CELL_POINTS = 192,
    /* Points compared at once. */
    LANES = 8,
    /* From here on so few compared points are near that a branch on it is predictable. */
    MOSTLY_FAR_DIMENSION = 4,
    WORD_BATCH = 8 * RGM_STREAM_BATCH,
    PURPOSE_SPLIT = 1,
    PURPOSE_POINTS = 2
};

static void add_axis(rgm_point_grid *grid, uint32_t axis, uint64_t cuts)
{
    uint64_t reach = (uint64_t)fmin((grid->r + MARGIN) * (double)cuts + 1, (double)cuts - 1);
    if (grid->torus && 2 * reach + 1 > cuts) {
        /* Steps from -reach to reach must lead to distinct cells. */
        cuts |= 1;
        reach = cuts / 2;
    }
    grid->cuts[axis] = (uint32_t)cuts;
    grid->reach[axis] = (uint32_t)reach;
    grid->cells *= cuts;
    grid->steps *= 2 * reach + 1;
}

rgm_point_grid rgm_point_grid_plan(uint64_t n, uint32_t dimension, bool torus, double r)
{
    rgm_point_grid grid = {n, dimension, torus, r, .cut_axes = 1, .cells = 1, .steps = 1};
    uint64_t wanted = rgm_max(n / CELL_POINTS, 1);
    while (grid.cut_axes < rgm_min(dimension, RGM_MOST_CUT_AXES)) {
        uint64_t cuts = rgm_min((uint64_t)(1 / (r + 2 * MARGIN)), wanted / grid.cells);
        if (cuts < 2) {
            break;
        }
        add_axis(&grid, grid.cut_axes++, cuts);
    }
    add_axis(&grid, 0, rgm_max(wanted / grid.cells, 1));
    /* The other half are these steps reversed, and would find each pair again. */
    grid.steps = grid.steps / 2 + 1;
    double points = (double)n / (double)grid.cells;
    double comparisons = points * points * fmin(2 * r * grid.cuts[0], 1);
    grid.slices = (uint64_t)(comparisons / RGM_BLOCK_EDGES) + 1;
    return grid;
}

bool rgm_point_grid_step(const rgm_point_grid *grid, uint64_t cell, uint64_t step,
                         uint64_t *partner)
{
    uint64_t digits = grid->steps - 1 + step;
    uint64_t scale = 1;
    *partner = 0;
    for (uint32_t axis = 0; axis < grid->cut_axes; axis++) {
        uint64_t cuts = grid->cuts[axis];
        uint64_t width = 2 * (uint64_t)grid->reach[axis] + 1;
        uint64_t moved = cuts + cell % cuts + digits % width - grid->reach[axis];
        if (!grid->torus && moved / cuts != 1) {
            return false;
        }
        *partner += moved % cuts * scale;
        scale *= cuts;
        cell /= cuts;
        digits /= width;
    }
    return true;
}

static void find_nodes(const rgm_context *context, rgm_point_source *source, uint64_t index,
                       rgm_grid_cell *cell)
{
    uint64_t cells[] = {0, source->grid->cells};
    uint64_t nodes[] = {0, source->grid->n};
    while (cells[1] - cells[0] > 1) {
        uint32_t middle = (uint32_t)((cells[0] + cells[1]) / 2);
        size_t slot =
            (uint64_t)(middle * (uint32_t)(RGM_GOLDEN_RATIO >> 32)) * RGM_KNOWN_SPLITS >> 32;
        if (source->splits[slot].middle != middle) {
            rgm_stream stream;
            rgm_stream_open(&stream, context, rgm_key_for(source->key, PURPOSE_SPLIT), middle);
            double share = (double)(middle - cells[0]) / (double)(cells[1] - cells[0]);
            source->splits[slot].middle = middle;
            source->splits[slot].points_before =
                (uint32_t)(nodes[0] + rgm_random_binomial(&stream, nodes[1] - nodes[0], share));
        }
        cells[index < middle] = middle;
        nodes[index < middle] = source->splits[slot].points_before;
    }
    cell->first_node = (rgm_node)nodes[0];
    cell->count = nodes[1] - nodes[0];
}

/* `count` is a multiple of RGM_STREAM_BATCH. */
RGM_INLINE void fill_units(rgm_stream *stream, double *restrict units, size_t count)
{
    uint64_t words[WORD_BATCH];
    for (size_t first = 0; first < count; first += WORD_BATCH) {
        size_t batch = rgm_min(WORD_BATCH, count - first);
        rgm_stream_fill(stream, words, batch);
        for (size_t i = 0; i < batch; i++) {
            units[first + i] = rgm_word_to_unit(words[i]);
        }
    }
}

/* The partial sums of count + 1 exponentials, over their total, are `count` sorted uniforms. */
RGM_KERNEL(void, place_points, (grid, stream, index, cell), const rgm_point_grid *grid,
           rgm_stream *stream, uint64_t index, rgm_grid_cell *cell)
{
    size_t stride = cell->stride;
    double *restrict x = cell->coordinates;
    fill_units(stream, x, stride * grid->dimension);
    for (size_t i = 0; i < stride; i++) {
        x[i] = -rgm_log(x[i]);
    }
    double total = 0;
    for (size_t i = 0; i <= cell->count; i++) {
        x[i] = total += x[i];
    }
    for (uint32_t axis = 0; axis < grid->cut_axes; axis++) {
        double corner = (double)(index % grid->cuts[axis]);
        double scale = axis == 0 ? 1 / total : 1;
        double width = 1.0 / grid->cuts[axis];
        index /= grid->cuts[axis];
        cell->centre[axis] = (corner + 0.5) * width;
        cell->half_width[axis] = 0.5 * width;
        for (size_t i = 0; i < stride; i++) {
            x[axis * stride + i] = (corner + x[axis * stride + i] * scale) * width;
        }
    }
    for (size_t i = 0; i < LANES; i++) {
        x[cell->count + i] = INFINITY; /* A sentinel, at which every sweep stops. */
    }
}

void rgm_cell_clear(rgm_grid_cell *cell)
{
    free(cell->coordinates);
    *cell = (rgm_grid_cell){0};
}

rgm_status rgm_cell_draw(rgm_context *context, rgm_point_source *source, uint64_t index,
                         rgm_grid_cell *cell)
{
    find_nodes(context, source, index, cell);
    cell->stride = rgm_divide_up(cell->count + LANES, RGM_STREAM_BATCH) * RGM_STREAM_BATCH;
    RGM_TRY(rgm_reserve(context, &cell->coordinates, &cell->capacity,
                        cell->stride * source->grid->dimension, sizeof(double)));
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_for(source->key, PURPOSE_POINTS), index);
    place_points[context->isa](source->grid, &stream, index, cell);
    return RGM_OK;
}

typedef struct {
    const rgm_point_grid *grid;
    const rgm_grid_cell *cell;
    const rgm_grid_cell *partner;
    /* A point at x is compared with the partner's points from x + behind to x + ahead. */
    double behind, ahead;
    size_t next, end; /* The cell's points that are due. */
    size_t trailing;  /* The partner's points before this are behind it. */
} sweep;

RGM_INLINE double gap_between(const sweep *s, double here, double there)
{
    double period = s->grid->torus ? 1 : 2;
    double gap = fabs(there - here);
    return period - gap < gap ? period - gap : gap;
}

/* Sets near[lane] to 1 if the partner's point first + lane is before `limit` along the first axis
 * and within the radius of `point`, and to 0 if not. */
RGM_INLINE void compare_lanes(const sweep *s, size_t point, size_t first, double limit,
                              uint64_t near[LANES])
{
    double squares[LANES] = {0};
    for (uint32_t axis = 0; axis < s->grid->dimension; axis++) {
        double here = s->cell->coordinates[axis * s->cell->stride + point];
        const double *there = s->partner->coordinates + axis * s->partner->stride + first;
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            double gap = gap_between(s, here, there[lane]);
            squares[lane] += gap * gap;
        }
    }
    const double *x = s->partner->coordinates + first;
#pragma GCC unroll 1
    for (size_t lane = 0; lane < LANES; lane++) {
        near[lane] = (x[lane] < limit) & (squares[lane] <= s->grid->r * s->grid->r);
    }
}

/* Whether `point` is within the radius of the partner's box. In high dimensions most points of a
 * neighbouring cell are not. */
RGM_INLINE bool reaches_partner(const sweep *s, size_t point)
{
    double squares = 0;
    for (uint32_t axis = 1; axis < s->grid->cut_axes; axis++) {
        double here = s->cell->coordinates[axis * s->cell->stride + point];
        double gap = gap_between(s, here, s->partner->centre[axis]) - s->partner->half_width[axis];
        squares += 0.5 * (gap + fabs(gap)) * gap;
    }
    return squares <= (s->grid->r + MARGIN) * (s->grid->r + MARGIN);
}

RGM_INLINE bool is_any(const uint64_t near[LANES])
{
    uint64_t any = 0;
#pragma GCC unroll 1
    for (size_t lane = 0; lane < LANES; lane++) {
        any |= near[lane];
    }
    return any;
}

RGM_INLINE size_t skip_below(const double *x, size_t first, double limit)
{
    for (size_t below = LANES; below == LANES; first += below) {
        below = 0;
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            below += x[first + lane] < limit;
        }
    }
    return first;
}

/* Goes on while `room` edges are sure to suffice, and gives how many it wrote. */
RGM_KERNEL(size_t, continue_sweep, (state, ends, room), sweep *state, rgm_node *restrict ends,
           size_t room)
{
    sweep s = *state;
    const double *x = s.partner->coordinates;
    size_t found = 0;
    for (; s.next < s.end && found + s.partner->count + LANES <= room; s.next++) {
        if (s.grid->dimension >= MOSTLY_FAR_DIMENSION && !reaches_partner(&s, s.next)) {
            continue;
        }
        double here = s.cell->coordinates[s.next];
        s.trailing = skip_below(x, s.trailing, here + s.behind);
        size_t first = s.cell == s.partner ? rgm_max(s.trailing, s.next + 1) : s.trailing;
        do {
            uint64_t near[LANES];
            compare_lanes(&s, s.next, first, here + s.ahead, near);
            bool worth_listing = s.grid->dimension < MOSTLY_FAR_DIMENSION || is_any(near);
            for (size_t lane = 0; lane < LANES && worth_listing; lane++) {
                ends[2 * found] = s.cell->first_node + (rgm_node)s.next;
                ends[2 * found + 1] = s.partner->first_node + (rgm_node)(first + lane);
                found += near[lane];
            }
            first += LANES;
        } while (x[first - 1] < here + s.ahead);
        if (s.trailing == s.partner->count) {
            s.next = s.end - 1;
        }
    }
    *state = s;
    return found;
}

static rgm_status run_sweep(rgm_context *context, sweep s, rgm_edge_list *edges)
{
    while (s.next < s.end && s.cell->coordinates[s.next] + s.ahead <= s.partner->coordinates[0]) {
        s.next++;
    }
    while (s.next < s.end) {
        RGM_TRY(rgm_edge_list_reserve(context, edges, s.partner->count + LANES));
        edges->count += continue_sweep[context->isa](&s, edges->ends + 2 * edges->count,
                                                     edges->capacity - edges->count);
    }
    return RGM_OK;
}

rgm_status rgm_cells_join(rgm_context *context, const rgm_point_grid *grid,
                          const rgm_grid_cell *cell, uint64_t slice, const rgm_grid_cell *partner,
                          rgm_edge_list *edges)
{
    double reach = fmin(grid->r, 1) + MARGIN;
    /* On a torus a point is also compared with the partner shifted by -1 and +1, unless the three
     * intervals of x would overlap. */
    int periods = grid->torus && reach + MARGIN < 0.5;
    reach = grid->torus && !periods ? 2 : reach;
    for (int shift = -periods; shift <= periods; shift++) {
        sweep s = {grid, cell, partner, .behind = shift - reach, .ahead = shift + reach};
        s.next = cell->count * slice / grid->slices;
        s.end = cell->count * (slice + 1) / grid->slices;
        RGM_TRY(run_sweep(context, s, edges));
    }
    return RGM_OK;
}
