/* The points of a hyperbolic graph, and the two ways to find its edges.
 *
 * The disk is cut into concentric bands. Nodes are numbered by band from the centre outwards, and
 * within a band by angle. An edge belongs to its end that is nearer the centre, which looks for
 * partners around its own angle in each band from its own outwards (von Looz et al. 2016). A block
 * is the edges of one slice of one band. */
#ifndef RGM_MODEL_KERNELS_HYPERBOLIC_DISK_H
#define RGM_MODEL_KERNELS_HYPERBOLIC_DISK_H

#include "model/model.h"
#include "model/theory/hyperbolic_theory.h"

enum {
    RGM_MOST_BANDS = 64
};

typedef struct {
    double below;      /* The chance that a point is in an earlier band. */
    double least_sinh; /* Of its inner radius. */
    uint64_t first_block;
} rgm_band_plan;

/* What the parameters alone decide. There is one more entry than there are bands. */
typedef struct {
    rgm_hyperbolic_law law;
    uint64_t n;
    size_t band_count;
    rgm_band_plan bands[RGM_MOST_BANDS + 1];
} rgm_disk_plan;

void rgm_plan_disk(rgm_hyperbolic_law law, uint64_t n, double expected_edges, rgm_disk_plan *plan);

typedef struct {
    rgm_node first, count;
    double least_sinh;
    /* The circle is cut into `cells` equal cells. Entry i is the first node in cell i or later. */
    double cells;
    rgm_node *guide;
} rgm_band;

/* The points in Poincare's model, in which sinh^2(d/2) = |p - q|^2 scale(p) scale(q). That has no
 * cancellation but the coordinates' own. The arrays can be read RGM_DISK_LANES past their ends. */
typedef struct {
    const rgm_disk_plan *plan;
    double *turns; /* The angle, as a multiple of 2^-52 from 0 to below 1. */
    double *x, *y;
    double *scale; /* cosh^2(r/2). */
    rgm_band bands[RGM_MOST_BANDS];
} rgm_disk;

enum {
    RGM_DISK_LANES = 8
};

/* Draws the points of the sample that `key` stands for. They take 36 bytes each, from `pool`. */
rgm_status rgm_draw_disk(rgm_context *context, const rgm_disk_plan *plan, rgm_key key,
                         rgm_pool *pool, rgm_disk *disk);

/* The first node of the band whose angle is at least `turns`, or else the one after the band. */
RGM_INLINE rgm_node rgm_band_find(const rgm_disk *disk, const rgm_band *band, double turns)
{
    uint32_t cell = (uint32_t)(turns * band->cells);
    rgm_node node = band->guide[cell];
    while (node < band->first + band->count && disk->turns[node] < turns) {
        node++;
    }
    return node;
}

/* A lower bound, by a little more than rounding can add. */
RGM_INLINE double rgm_sinh_radius(const rgm_disk *disk, uint64_t node)
{
    double excess = disk->scale[node] * (1 - 0x1p-40) - 1;
    return 2 * sqrt(disk->scale[node] * (excess > 0 ? excess : 0));
}

/* The nodes of one block. */
typedef struct {
    size_t band;
    rgm_node first, end;
} rgm_disk_slice;

rgm_disk_slice rgm_slice_of_block(const rgm_disk *disk, uint64_t block);

/* threshold.c: appends the slice's edges at temperature 0. */
rgm_status rgm_join_by_threshold(rgm_context *context, const rgm_disk *disk, rgm_disk_slice slice,
                                 rgm_edge_list *edges);

/* thinning.c: the same at any other. */
rgm_status rgm_join_by_thinning(rgm_context *context, const rgm_disk *disk, rgm_disk_slice slice,
                                rgm_stream *stream, rgm_edge_list *edges);

#endif
