/* Independent edges whose probabilities differ. The pairs are cut into tiles, in each of which the
 * probabilities are equal or close. A tile draws candidates at its highest probability, then keeps
 * each with the share of that which is its own, so the law is exact. */
#ifndef RGM_MODEL_KERNELS_TILES_H
#define RGM_MODEL_KERNELS_TILES_H

#include "model/kernels/pairs.h"

typedef struct {
    rgm_node first, count;
} rgm_node_run;

typedef struct {
    rgm_node_run rows, columns;
    double least, most; /* Of its probabilities. */
    uint64_t first_block;
    uint64_t blocks; /* Tiles of one block may share it. */
    bool diagonal;   /* The rows are the columns, and the model's flags say which pairs exist. */
} rgm_tile;

rgm_pairs rgm_tile_pairs(const rgm_tile *tile, uint32_t flags);

/* The first member of the model's state. */
typedef struct rgm_tiling {
    /* The node of each row and of each column, or NULL if they are the nodes themselves. A row and
     * a column of one node are no pair. */
    const rgm_node *row_nodes, *column_nodes;
    double (*probability)(const struct rgm_tiling *tiling, rgm_node source, rgm_node target);
    const rgm_tile *tiles;
    size_t count;
} rgm_tiling;

typedef struct {
    rgm_tile *tiles;
    size_t count;
    size_t capacity;
} rgm_tiler;

#define RGM_TILER(name) __attribute__((cleanup(rgm_tiler_clear))) rgm_tiler name = {0}

void rgm_tiler_clear(rgm_tiler *tiler);

/* Adds a tile, whose blocks are yet to be set. It becomes part of the last if it continues the same
 * rows and that saves time. */
rgm_status rgm_tiler_add(rgm_context *context, rgm_tiler *tiler, const rgm_tile *tile);

/* Gives `tiling` its tiles, and `model` its blocks and `tiling` as its state. */
rgm_status rgm_tiler_finish(rgm_context *context, rgm_tiler *tiler, rgm_tiling *tiling,
                            rgm_model *model);

/* The draw() of a model with a tiling. */
rgm_status rgm_draw_tiles(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges);

/* Its count(), if no tile's probabilities differ and the rows and columns are the nodes. */
uint64_t rgm_count_candidates(const rgm_context *context, const rgm_blocks *blocks);

#endif
