/* The block model for a given partition: each pair of blocks is a G(n,p) of its own. The intervals
 * hold only for a partition that was fixed without looking at the edges.
 *
 * In a two-mode graph each block is within one mode, and only pairs across the modes are fitted. */
#include "core/advice.h"
#include "core/pace.h"
#include "core/text.h"
#include "fit/estimator.h"
#include "numeric/sort.h"

#include <string.h>

enum {
    KNOWN_SHARES = 1021,
    /* The matrix has a row in the result for each cell, so more would be of no use. */
    MOST_BLOCKS = 2048,
    NAME_SIZE = 256
};

typedef struct {
    uint64_t count;
    uint64_t *labels; /* Increasing. */
    uint64_t *sizes;
    uint16_t *block_of;
    rgm_node *example; /* For each block, one of its nodes. */
    uint64_t *ends;    /* For each ordered pair of blocks, the entries of the adjacency. */
} partition;

static rgm_status read_partition(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                                 partition *blocks)
{
    const uint64_t *given = fitting->options.partition;
    *blocks = (partition){0};
    blocks->labels = rgm_pool_array(context, pool, MOST_BLOCKS, sizeof *blocks->labels);
    blocks->sizes = rgm_pool_zeroed(context, pool, MOST_BLOCKS, sizeof *blocks->sizes);
    blocks->example = rgm_pool_array(context, pool, MOST_BLOCKS, sizeof *blocks->example);
    blocks->block_of = rgm_pool_array(context, pool, fitting->n, sizeof *blocks->block_of);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, fitting->n) {
        uint64_t place = rgm_count_below(blocks->labels, blocks->count, given[node]);
        if (place < blocks->count && blocks->labels[place] == given[node]) {
            continue;
        }
        if (blocks->count == MOST_BLOCKS) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "the partition has too many blocks; it may have up to %d", MOST_BLOCKS);
        }
        memmove(blocks->labels + place + 1, blocks->labels + place,
                (blocks->count++ - place) * sizeof *blocks->labels);
        blocks->labels[place] = given[node];
    }
    RGM_FOR_POLLED (context, node, fitting->n) {
        blocks->block_of[node] =
            (uint16_t)rgm_count_below(blocks->labels, blocks->count, given[node]);
        blocks->sizes[blocks->block_of[node]]++;
        blocks->example[blocks->block_of[node]] = (rgm_node)node;
    }
    return RGM_OK;
}

/* The attribute's value, or else the label. */
static const char *block_name(const rgm_fitting *fitting, const partition *blocks, uint64_t block,
                              char digits[RGM_REAL_TEXT_SIZE])
{
    if (fitting->blocks.attribute) {
        return rgm_value_as_text(fitting->blocks.attribute, blocks->example[block], digits);
    }
    rgm_format(digits, RGM_REAL_TEXT_SIZE, "%" PRIu64, blocks->labels[block]);
    return digits;
}

static rgm_status check_modes(rgm_context *context, const rgm_fitting *fitting,
                              const partition *blocks)
{
    const uint8_t *modes = fitting->graph->nodes->modes;
    RGM_FOR_POLLED (context, node, modes ? fitting->n : 0) {
        uint64_t block = blocks->block_of[node];
        if (modes[node] != modes[blocks->example[block]]) {
            char digits[RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(
                context, RGM_ERROR_ARGUMENT,
                "a fit of block cannot use block '%.80s', which has nodes of both modes; "
                "split it, or ignore the modes with %s",
                block_name(fitting, blocks, block, digits), RGM_SWITCH(context, "one-mode"));
        }
    }
    return RGM_OK;
}

static rgm_status count_edges(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                              partition *blocks)
{
    const rgm_adjacency *adjacency;
    RGM_TRY(rgm_graph_simple(context, fitting->graph, RGM_OUT, &adjacency));
    blocks->ends = rgm_pool_zeroed(context, pool, blocks->count * blocks->count, sizeof(uint64_t));
    RGM_TRY(pool->status);
    uint64_t spent = 0;
    for (uint64_t node = 0; node < fitting->n; node++) {
        uint64_t *from = blocks->ends + blocks->block_of[node] * blocks->count;
        const rgm_node *row = rgm_row(adjacency, node);
        for (uint64_t i = 0, degree = rgm_degree(adjacency, node); i < degree; i++) {
            from[blocks->block_of[row[i]]]++;
        }
        RGM_TRY(rgm_spend(context, &spent, 1 + rgm_degree(adjacency, node)));
    }
    return RGM_OK;
}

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

static void fit_cell(const rgm_fitting *fitting, const partition *blocks, uint64_t r, uint64_t s,
                     matrix *fitted)
{
    uint64_t edges = blocks->ends[r * blocks->count + s] / (r == s && !fitting->flags ? 2 : 1);
    uint64_t pairs = r == s ? rgm_pair_count(blocks->sizes[r], fitting->flags)
                            : blocks->sizes[r] * blocks->sizes[s];
    known_share *known = &fitted->known[(pairs * 61 + edges) % KNOWN_SHARES];
    if (known->edges != edges || known->pairs != pairs || pairs == 0) {
        *known = (known_share){edges, pairs, rgm_estimate_share(fitting, edges, pairs)};
    }
    rgm_estimate p = known->p;
    char name[NAME_SIZE];
    char digits[2][RGM_REAL_TEXT_SIZE];
    rgm_format(name, sizeof name, "p[%.120s,%.120s]", block_name(fitting, blocks, r, digits[0]),
               block_name(fitting, blocks, s, digits[1]));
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

static rgm_status make_model(rgm_context *context, rgm_fitting *fitting, const partition *blocks,
                             const double *probabilities)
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
    partition blocks;
    RGM_TRY(read_partition(context, fitting, &pool, &blocks));
    RGM_TRY(check_modes(context, fitting, &blocks));
    RGM_TRY(count_edges(context, fitting, &pool, &blocks));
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
                   "maximum likelihood given the partition, with Clopper-Pearson intervals");
    rgm_put_likelihood(fitting, fitted.log_likelihood, RGM_LABELLED_GRAPH, fitted.free_parameters);
    rgm_put_cells(fitting->result, "blocks", "block", RGM_TYPE_INTEGER, blocks.labels,
                  blocks.count);
    rgm_put_cells(fitting->result, "blocks", "nodes", RGM_TYPE_INTEGER, blocks.sizes, blocks.count);
    for (uint64_t block = 0; block < blocks.count && fitting->blocks.attribute; block++) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_put_text(fitting->result, "blocks", "name",
                     block_name(fitting, &blocks, block, digits));
    }
    rgm_put_note(fitting->result, "The intervals hold only if the partition was chosen without "
                                  "looking at the edges.");
    return make_model(context, fitting, &blocks, fitted.probabilities);
}

const rgm_estimator rgm_block_estimator = {
    .name = "block",
    .summary = "the matrix of probabilities, for a given partition",
    .accepts = RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_PARTITION | RGM_GIVEN_TWO_MODES,
    .needs = RGM_GIVEN_PARTITION,
    .fit = fit,
};
