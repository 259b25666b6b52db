/* Independent uniform points in the unit cube, any cell of which can be drawn without the others.
 *
 * A cell is at least the radius wide along each axis but the first, and as long along the first as
 * it takes to hold a few hundred points. Its points are in increasing order along that axis, so
 * close pairs come from a sweep. Nodes are numbered cell by cell. */
#ifndef RGM_MODEL_KERNELS_POINT_GRID_H
#define RGM_MODEL_KERNELS_POINT_GRID_H

#include "model/model.h"

enum {
    /* Each further axis triples the steps to try from a cell, and may only double the cells. */
    RGM_MOST_CUT_AXES = 12,
    RGM_KNOWN_SPLITS = 512
};

typedef struct {
    uint64_t n;
    uint32_t dimension;
    bool torus;
    double r;
    uint32_t cut_axes;
    uint32_t cuts[RGM_MOST_CUT_AXES];  /* Cells along each axis. The first varies fastest. */
    uint32_t reach[RGM_MOST_CUT_AXES]; /* How many cells apart two close points can be. */
    uint64_t cells;
    /* Each pair of cells within reach is one cell and one of these steps. Step 0 stays put. */
    uint64_t steps;
    /* A cell meets each partner in this many slices, so that each makes few comparisons. */
    uint64_t slices;
} rgm_point_grid;

rgm_point_grid rgm_point_grid_plan(uint64_t n, uint32_t dimension, bool torus, double r);

/* Whether `step` from `cell` stays in the cube, and where it leads. */
bool rgm_point_grid_step(const rgm_point_grid *grid, uint64_t cell, uint64_t step,
                         uint64_t *partner);

/* The points that `key` stands for. Start it with the rest zeroed. */
typedef struct {
    const rgm_point_grid *grid;
    rgm_key key;
    /* The points are shared out by halving the cells, and nearby cells share most halvings. */
    struct {
        uint32_t middle;
        uint32_t points_before;
    } splits[RGM_KNOWN_SPLITS];
} rgm_point_source;

/* A zeroed struct is an empty cell. */
typedef struct {
    rgm_node first_node;
    size_t count;
    size_t stride;
    double *coordinates; /* Point i is at coordinates[axis * stride + i]. */
    size_t capacity;
    double centre[RGM_MOST_CUT_AXES]; /* Of its box. */
    double half_width[RGM_MOST_CUT_AXES];
} rgm_grid_cell;

#define RGM_CELL(name) __attribute__((cleanup(rgm_cell_clear))) rgm_grid_cell name = {0}

void rgm_cell_clear(rgm_grid_cell *cell);
rgm_status rgm_cell_draw(rgm_context *context, rgm_point_source *source, uint64_t index,
                         rgm_grid_cell *cell);

/* Appends the pairs within the radius that have a point in one slice of `cell` and a point in
 * `partner`, which may be `cell`. */
rgm_status rgm_cells_join(rgm_context *context, const rgm_point_grid *grid,
                          const rgm_grid_cell *cell, uint64_t slice, const rgm_grid_cell *partner,
                          rgm_edge_list *edges);

#endif
