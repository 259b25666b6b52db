/* The degree-corrected block model. Its partition is the caller's, or that of the shortest
 * description. The fitted model expects the graph's own degrees and counts between blocks. */
#include "fit/blocks/rates.h"

/* A miss of this many standard deviations is worth a note. */
#define NOTABLE_MISS 0.25

/* The free parameters: the cells of the matrix, and each node's share of its block's degrees, less
 * one in each block since the shares sum to 1. */
static uint64_t count_parameters(const rgm_fitting *fitting, const rgm_fitted_partition *blocks)
{
    return rgm_matrix_cells(&blocks->problem, blocks->tally.mode_counts) +
           blocks->problem.side_count * (fitting->n - blocks->count);
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    RGM_POOL(pool);
    rgm_fitted_partition blocks;
    RGM_TRY(rgm_fit_partition(context, &pool, fitting, RGM_CODE_DEGREES, &blocks));
    rgm_put_method(fitting, blocks.inferred ? "minimum description length"
                                            : "description length of the given partition");
    rgm_put_likelihood(fitting, NAN, NULL, count_parameters(fitting, &blocks));
    rgm_put_whole_estimate(fitting, "blocks", blocks.count);
    RGM_TRY(rgm_put_partition(context, fitting, &blocks));
    if (!fitting->model_wanted) {
        return RGM_OK;
    }
    double worst;
    RGM_TRY(rgm_match_block_rates(context, &blocks, &fitting->model, &worst));
    rgm_put_boolean(fitting->result, NULL, "model_matches", worst <= NOTABLE_MISS);
    if (worst > NOTABLE_MISS) {
        rgm_put_note(fitting->result,
                     "No weights were found that give every degree and count exactly. The fitted "
                     "model misses by up to %.2f times the square root of one.",
                     worst);
    }
    return RGM_OK;
}

static rgm_status refit(rgm_context *context, const rgm_model *like, const rgm_graph *graph,
                        rgm_model **model)
{
    rgm_fitting fitting = {.graph = graph, .n = graph->n};
    fitting.options.partition = like->arguments[0].integers;
    RGM_POOL(pool);
    rgm_fitted_partition blocks;
    RGM_TRY(rgm_fit_partition(context, &pool, &fitting, RGM_CODE_DEGREES, &blocks));
    return rgm_match_block_rates(context, &blocks, model, &(double){0});
}

const rgm_estimator rgm_degree_block_estimator = {
    .name = "degree-block",
    .summary = "the blocks and their number, allowing for the degrees",
    .accepts = RGM_GIVEN_FOR_BLOCKS,
    .fit = fit,
    .refit = refit,
};
