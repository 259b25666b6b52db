/* Watts-Strogatz (1998): a ring in which each node has k neighbours in all. For j = 1 to k/2, and
 * within that for u = 0 to n-1, edge (u, u+j mod n) is rewired with probability p: u stays, and the
 * other end moves to a uniform node that is neither u nor at that moment adjacent to u. If there is
 * none, the edge stays. With RGM_LOOPS | RGM_MULTI the new end is uniform over all nodes. With
 * RGM_DIRECTED the arcs leave u, and "adjacent" means u's out-neighbours.
 *
 * The ring's edges are cut into blocks. A block draws how many of them move from the binomial, and
 * then a uniform subset of that size. */
#include "core/arguments.h"
#include "model/kernels/ring.h"
#include "model/kernels/ring_moves.h"
#include "model/theory/ring_theory.h"
#include "numeric/special.h"
#include "random/binomial.h"
#include "random/subset.h"

#include <float.h>
#include <math.h>

enum {
    /* The law of the degrees ignores collisions, so a node's ring must be this small a part. */
    SPARSE_RING = 10,
    FEWEST_MOVES = 3
};

typedef struct {
    rgm_stream stream;
    uint64_t n;
    uint64_t first; /* The block's first edge. */
    uint64_t size;
    uint64_t moves;
    rgm_node *ends;         /* The block's own. */
    rgm_ring_moves *simple; /* NULL if loops and repeats are allowed. */
} ring_block;

static void open_block(const rgm_context *context, const rgm_blocks *blocks, uint64_t index,
                       ring_block *block)
{
    const rgm_model *model = blocks->model;
    rgm_stream_open(&block->stream, context, blocks->key, index);
    block->n = model->n;
    block->first = index * RGM_BLOCK_EDGES;
    block->size = rgm_min(RGM_BLOCK_EDGES, rgm_ring_edges(model) - block->first);
    block->moves = rgm_random_binomial(&block->stream, block->size, rgm_ring_p(model));
}

static void move_edges(void *user, const uint64_t *edges, size_t count)
{
    ring_block *block = user;
    if (block->simple) {
        rgm_ring_move(block->simple, &block->stream, edges, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        block->ends[2 * (edges[i] - block->first) + 1] =
            (rgm_node)rgm_random_below(&block->stream, block->n);
    }
}

static rgm_status draw_block(rgm_context *context, const rgm_blocks *blocks, uint64_t index,
                             rgm_ring_moves *simple, rgm_edge_list *edges)
{
    ring_block block;
    open_block(context, blocks, index, &block);
    block.simple = simple;
    RGM_TRY(rgm_edge_list_extend(context, edges, block.size, &block.ends));
    rgm_write_ring(context, block.n, block.first, block.size, block.ends);
    rgm_random_subset(&block.stream, block.first, block.size, block.moves, move_edges, &block);
    return RGM_OK;
}

static rgm_status draw_simple(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_model *model = blocks->model;
    uint64_t block_count = rgm_divide_up(rgm_ring_edges(model), RGM_BLOCK_EDGES);
    uint64_t moves = 0;
    for (uint64_t index = 0; index < block_count; index++) {
        ring_block block;
        RGM_TRY(rgm_poll(context));
        open_block(context, blocks, index, &block);
        moves += block.moves;
    }
    /* The pool starts at the size of the edges, so that the two count against the limit together.
     */
    RGM_POOL(pool);
    pool.bytes = model->expected_edges * RGM_EDGE_BYTES;
    rgm_ring_moves simple;
    RGM_TRY(rgm_ring_moves_open(context, &pool, model, rgm_ring_k(model), moves, &simple));
    RGM_TRY(rgm_edge_list_reserve(context, edges, rgm_ring_edges(model)));
    simple.ends = edges->ends;
    for (uint64_t index = 0; index < block_count; index++) {
        RGM_TRY(rgm_progress(context, "sampling", (double)index / (double)block_count));
        RGM_TRY(draw_block(context, blocks, index, &simple, edges));
    }
    return RGM_OK;
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    if (!(blocks->model->flags & RGM_MULTI)) {
        return draw_simple(context, blocks, edges);
    }
    for (uint64_t i = 0; i < blocks->count; i++) {
        RGM_TRY(draw_block(context, blocks, blocks->first + i, NULL, edges));
    }
    return RGM_OK;
}

static uint64_t count_edges(const rgm_context *context, const rgm_blocks *blocks)
{
    (void)context;
    uint64_t before = blocks->first * RGM_BLOCK_EDGES;
    return rgm_min(blocks->count * RGM_BLOCK_EDGES, rgm_ring_edges(blocks->model) - before);
}

/* The far ends that a node keeps are binomial, and those that it gains are Poisson (Barrat and
 * Weigt 2000). */
static double far_ends_probability(const rgm_model *model, uint64_t ends)
{
    uint64_t reach = rgm_ring_k(model) / 2;
    double p = rgm_ring_p(model);
    rgm_degree_law kept = rgm_bell_law((double)reach * (1 - p), sqrt((double)reach * p * (1 - p)));
    double sum = 0;
    for (uint64_t stay = kept.first; stay <= rgm_min(rgm_min(kept.last, reach), ends); stay++) {
        sum += exp(rgm_log_binomial_probability(stay, reach, 1 - p) +
                   rgm_log_poisson_probability((double)(ends - stay), (double)reach * p));
    }
    return sum;
}

static double degree_probability(const void *user, uint64_t degree)
{
    const rgm_model *model = user;
    uint64_t near_ends = model->flags & RGM_DIRECTED ? 0 : rgm_ring_k(model) / 2;
    return degree < near_ends ? 0 : far_ends_probability(model, degree - near_ends);
}

/* An edge that moves lands on any pair that no edge has stayed on. */
static rgm_ring_pairs pair_chances(const rgm_model *model, double sparse_variance)
{
    double others = fmax((double)model->n - 1, 1);
    double k = (double)rgm_ring_k(model);
    double p = rgm_ring_p(model);
    double density = k / others;
    double taken = p * k / fmax(others - (1 - p) * k, DBL_MIN);
    if (model->flags & RGM_MULTI) {
        taken = -expm1(-p * density);
    } else if (model->flags & RGM_DIRECTED) { /* Arcs may land on a pair from either end. */
        double each_way = p * k / (2 * others - (1 - p) * k);
        taken = each_way * (2 - each_way);
    }
    return (rgm_ring_pairs){.on_ring = 1 - p + p * taken,
                            .off_ring = taken,
                            .degree_variance = sparse_variance * (1 - density),
                            .both_own = 1 - 2 / fmax(k, 2) * (1 - density)};
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    double k = (double)rgm_ring_k(model);
    double p = rgm_ring_p(model);
    double variance = k / 2 * p * (2 - p);
    bool is_sparse = p == 0 || SPARSE_RING * (k + 1) <= (double)model->n;
    /* With very few moves, most graphs have none, and their sd is far below its mean square. */
    bool varies = p == 0 || (double)rgm_ring_edges(model) * p >= FEWEST_MOVES;
    rgm_put_limit(result, "degree_sd", sqrt(variance), is_sparse && varies,
                  "a sparse ring in which several edges move");
    rgm_put_small_world(result, model, pair_chances(model, variance));

    bool directed = model->flags & RGM_DIRECTED;
    if (directed) {
        rgm_put_fixed_degree(result, "degrees", RGM_EXACT, rgm_ring_k(model) / 2);
    }
    if (!is_sparse) {
        rgm_note_no_table(result, directed ? "in_degrees" : "degrees", "the ring is not sparse");
        return RGM_OK;
    }
    rgm_degree_law law = rgm_bell_law(directed ? k / 2 : k, sqrt(variance));
    return rgm_put_degree_law(context, result, directed ? "in_degrees" : "degrees", RGM_ASYMPTOTIC,
                              law, degree_probability, model, options);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_watts_strogatz(context, arguments[RGM_RING_N].integer,
                                    arguments[RGM_RING_K].integer, arguments[RGM_RING_P].real,
                                    flags, model);
}

const rgm_model_type rgm_watts_strogatz_type = {
    .name = "watts-strogatz",
    .summary = "a ring whose edges are rewired: the small world",
    .example = "watts-strogatz n=200 k=6 p=0.1",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"k", RGM_KIND_INTEGER, "ring neighbours in all, k/2 on each side"},
                   {"p", RGM_KIND_REAL, "the probability that an edge is rewired"}},
    .flags = RGM_DIRECTED | RGM_LOOPS | RGM_MULTI,
    .traits = RGM_TRAIT_COSTLY_FIT,
    .construct = construct,
    .draw = draw,
    .count = count_edges,
    .theory = theory,
};

rgm_status rgm_model_watts_strogatz(rgm_context *context, uint64_t n, uint64_t k, double p,
                                    uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(rgm_ring_model_new(context, &rgm_watts_strogatz_type, n, k, p, flags, model));
    uint64_t edges = rgm_ring_edges(*model);
    (*model)->expected_edges = (double)edges;
    (*model)->blocks = flags & RGM_MULTI ? rgm_divide_up(edges, RGM_BLOCK_EDGES) : 0;
    return RGM_OK;
}
