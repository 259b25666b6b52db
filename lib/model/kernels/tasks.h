/* Cuts a model's blocks into tasks, for sampling and streaming alike. */
#ifndef RGM_MODEL_KERNELS_TASKS_H
#define RGM_MODEL_KERNELS_TASKS_H

#include "core/parallel.h"
#include "model/model.h"

enum {
    /* 4 MiB of edges: two huge pages, so that threads seldom fault in the same one. */
    RGM_BLOCKS_PER_TASK = 256,
    /* Edges that are copied or passed on go in pieces that stay in the second-level cache. */
    RGM_BLOCKS_PER_PIECE = 32
};

/* Blocks cut into even tasks, with a list of edges for each. */
typedef struct {
    rgm_blocks blocks;
    uint64_t tasks;
    rgm_edge_list *lists;
} rgm_division;

/* All the blocks of the sample that `key` stands for. What they share comes from `pool`. */
rgm_status rgm_blocks_of_sample(rgm_context *context, const rgm_model *model, rgm_key key,
                                rgm_pool *pool, rgm_blocks *blocks);

rgm_blocks rgm_blocks_share(const rgm_blocks *blocks, uint64_t index, uint64_t shares);

/* Into how many shares to cut the blocks, so that each is the work of this many usual ones. */
uint64_t rgm_blocks_steps(const rgm_blocks *blocks, uint64_t usual_blocks_per_step);
uint32_t rgm_blocks_workers(const rgm_context *context, const rgm_blocks *blocks);

/* An rgm_task on an rgm_division: replaces the task's list with its edges. */
rgm_status rgm_draw_task(rgm_context *worker, void *shared, uint64_t task);

/* Draws the whole graph of a key into an empty list. `report` is as in rgm_blocks. */
rgm_status rgm_draw_whole(rgm_context *context, const rgm_model *model, rgm_result *report,
                          rgm_key key, rgm_edge_list *edges);

/* Makes a graph on the model's nodes, which can later ask the model for its hidden structure. */
rgm_status rgm_adopt_sample(rgm_context *context, const rgm_model *model, rgm_key key,
                            rgm_edge_list *edges, rgm_graph **graph);

/* As rgm_model_stream(), for the graph of a key. */
rgm_status rgm_stream_sample(rgm_context *context, const rgm_model *model, rgm_key key,
                             uint64_t part, uint64_t parts, rgm_edge_sink sink, void *user);

#endif
