/* The block model for a given partition: each pair of blocks is a G(n,p) of its own. The intervals
 * hold only for a partition that was fixed without looking at the edges. */
#include "core/pace.h"
#include "core/text.h"
#include "fit/estimator.h"

#include <string.h>

enum {
    KNOWN_SHARES = 1021,
    /* The matrix has a row in the result for each cell, so more would be of no use. */
    MOST_BLOCKS = 2048,
    NAME_SIZE = 64
};

typedef struct {
    uint64_t count;
    uint64_t *labels; /* Increasing. */
    uint64_t *sizes;
    uint16_t *block_of;
    bool consecutive;
    uint64_t *ends; /* For each ordered pair of blocks, the entries of the adjacency. */
} partition;

static uint64_t place_of(const partition *blocks, uint64_t label)
{
    uint64_t low = 0;
    for (uint64_t high = blocks->count; low < high;) {
        uint64_t middle = (low + high) / 2;
        if (blocks->labels[middle] < label) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static rgm_status read_partition(rgm_context *context, const rgm_fitting *fitting, rgm_pool *pool,
                                 partition *blocks)
{
    const uint64_t *given = fitting->options.partition;
    *blocks = (partition){.consecutive = true};
    blocks->labels = rgm_pool_array(context, pool, MOST_BLOCKS, sizeof *blocks->labels);
    blocks->sizes = rgm_pool_zeroed(context, pool, MOST_BLOCKS, sizeof *blocks->sizes);
    blocks->block_of = rgm_pool_array(context, pool, fitting->n, sizeof *blocks->block_of);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, fitting->n) {
        uint64_t place = place_of(blocks, given[node]);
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
        blocks->block_of[node] = (uint16_t)place_of(blocks, given[node]);
        blocks->sizes[blocks->block_of[node]]++;
        blocks->consecutive &= node == 0 || given[node - 1] <= given[node];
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
    known_share
        *known; /* An interval is slow to find, and many small blocks repeat their counts. */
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
    rgm_format(name, sizeof name, "p[%" PRIu64 ",%" PRIu64 "]", blocks->labels[r],
               blocks->labels[s]);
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

static rgm_status fit(rgm_context *context, rgm_fitting *fitting)
{
    RGM_POOL(pool);
    partition blocks;
    RGM_TRY(read_partition(context, fitting, &pool, &blocks));
    RGM_TRY(count_edges(context, fitting, &pool, &blocks));
    matrix fitted = {rgm_pool_array(context, &pool, blocks.count * blocks.count, sizeof(double))};
    fitted.known = rgm_pool_zeroed(context, &pool, KNOWN_SHARES, sizeof *fitted.known);
    RGM_TRY(pool.status);
    for (uint64_t r = 0; r < blocks.count; r++) {
        for (uint64_t s = fitting->flags ? 0 : r; s < blocks.count; s++) {
            fit_cell(fitting, &blocks, r, s, &fitted);
            RGM_TRY(rgm_poll(context));
        }
    }
    rgm_put_method(fitting,
                   "maximum likelihood given the partition, with Clopper-Pearson intervals");
    rgm_put_likelihood(fitting, fitted.log_likelihood, RGM_LABELLED_GRAPH, fitted.free_parameters);
    rgm_put_cells(fitting->result, "blocks", "block", RGM_TYPE_INTEGER, blocks.labels,
                  blocks.count);
    rgm_put_cells(fitting->result, "blocks", "nodes", RGM_TYPE_INTEGER, blocks.sizes, blocks.count);
    rgm_put_note(fitting->result, "The intervals hold only if the partition was chosen without "
                                  "looking at the edges.");
    if (!blocks.consecutive) {
        rgm_put_note(fitting->result, "The fitted model numbers the nodes block by block, which "
                                      "this graph does not.");
    }
    return rgm_model_block(context, blocks.count, blocks.sizes, fitted.probabilities,
                           fitting->flags, &fitting->model);
}

const rgm_estimator rgm_block_estimator = {
    .name = "block",
    .summary = "the matrix of probabilities, for a given partition",
    .accepts = RGM_GIVEN_ANY_GRAPH | RGM_GIVEN_PARTITION,
    .needs = RGM_GIVEN_PARTITION,
    .fit = fit,
};
