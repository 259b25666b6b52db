/* The block model: given its partition, each pair of blocks is a G(n,p) of its own. The intervals
 * hold only for a partition that was fixed without looking at the edges.
 *
 * In a two-mode graph each block is within one mode, and only pairs across the modes are fitted. */
#include "core/pace.h"
#include "core/text.h"
#include "fit/blocks/partition.h"

enum {
    KNOWN_SHARES = 1021,
    /* A partition that was found with more blocks than this does not show its matrix, which would
     * bury the rest of the result. */
    MOST_BLOCKS_SHOWN = 12,
    NAME_SIZE = 256
};

typedef struct {
    uint64_t edges, pairs;
    rgm_estimate p;
} known_share;

typedef struct {
    double *probabilities;
    /* A cache, since an interval is slow to find and many small blocks repeat their counts. */
    known_share *known;
    double log_likelihood;
    uint64_t free_parameters;
} matrix;

static void fit_cell(const rgm_fitting *fitting, const rgm_fitted_partition *blocks, uint64_t r,
                     uint64_t s, matrix *fitted)
{
    uint64_t edges = rgm_edges_between(blocks, r, s);
    uint64_t pairs = r == s ? rgm_pair_count(blocks->sizes[r], fitting->flags)
                            : blocks->sizes[r] * blocks->sizes[s];
    known_share *known = &fitted->known[(pairs * 61 + edges) % KNOWN_SHARES];
    if (known->edges != edges || known->pairs != pairs || pairs == 0) {
        *known = (known_share){edges, pairs, rgm_estimate_share(fitting, edges, pairs)};
    }
    rgm_estimate p = known->p;
    char name[NAME_SIZE];
    char digits[2][RGM_REAL_TEXT_SIZE];
    rgm_format(name, sizeof name, "p[%.120s,%.120s]", rgm_block_name(fitting, blocks, r, digits[0]),
               rgm_block_name(fitting, blocks, s, digits[1]));
    rgm_put_estimate(fitting, name, p);
    if (p.state == RGM_BOUNDARY) {
        rgm_put_note(fitting->result, "Some pairs of blocks have no edge, or every edge: their "
                                      "estimates are on the boundary.");
    } else if (p.state == RGM_UNDETERMINED) {
        rgm_put_note(fitting->result, "A block of one node has no pair within it, so that "
                                      "probability is undetermined. The fitted model has 0 there.");
    }
    fitted->log_likelihood += rgm_share_log_likelihood(edges, pairs);
    fitted->free_parameters += pairs > 0;
    fitted->probabilities[r * blocks->count + s] = pairs > 0 ? p.value : 0;
    if (!fitting->flags) {
        fitted->probabilities[s * blocks->count + r] = pairs > 0 ? p.value : 0;
    }
}

static rgm_status make_model(rgm_context *context, rgm_fitting *fitting,
                             const rgm_fitted_partition *blocks, const double *probabilities)
{
    RGM_POOL(pool);
    double *keys = rgm_pool_array(context, &pool, fitting->n, sizeof *keys);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, fitting->n) {
        keys[node] = blocks->block_of[node];
    }
    RGM_TRY(rgm_model_block(context, blocks->count, blocks->sizes, probabilities, fitting->flags,
                            &fitting->model));
    return rgm_order_fitted_nodes(context, fitting, keys);
}

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    RGM_POOL(pool);
    rgm_fitted_partition blocks;
    RGM_TRY(rgm_fit_partition(context, &pool, fitting, RGM_CODE_PLAIN, &blocks));
    matrix fitted = {rgm_pool_zeroed(context, &pool, blocks.count * blocks.count, sizeof(double))};
    fitted.known = rgm_pool_zeroed(context, &pool, KNOWN_SHARES, sizeof *fitted.known);
    RGM_TRY(pool.status);
    const uint8_t *modes = fitting->graph->nodes->modes;
    for (uint64_t r = 0; r < blocks.count; r++) {
        for (uint64_t s = fitting->flags ? 0 : r; s < blocks.count; s++) {
            if (!modes || modes[blocks.example[r]] != modes[blocks.example[s]]) {
                fit_cell(fitting, &blocks, r, s, &fitted);
            }
            RGM_TRY(rgm_poll(context));
        }
    }
    rgm_put_method(fitting,
                   blocks.inferred
                       ? "minimum description length, then maximum likelihood given the partition"
                       : "maximum likelihood given the partition, with Clopper-Pearson intervals");
    rgm_put_likelihood(fitting, fitted.log_likelihood, RGM_LABELLED_GRAPH, fitted.free_parameters);
    RGM_TRY(rgm_put_partition(context, fitting, &blocks));
    if (!blocks.inferred) {
        rgm_put_note(fitting->result, "The intervals hold only if the partition was chosen without "
                                      "looking at the edges.");
    } else if (blocks.count > MOST_BLOCKS_SHOWN) {
        rgm_arrange_rows(fitting->result, "parameters", NULL, 0);
    }
    return make_model(context, fitting, &blocks, fitted.probabilities);
}

const rgm_estimator rgm_block_estimator = {
    .name = "block",
    .summary = "the matrix of probabilities, and the blocks unless they are given",
    .accepts = RGM_GIVEN_FOR_BLOCKS,
    .fit = fit,
};
