/* Chung-Lu: each pair i, j is an edge independently with probability min(1, w_i w_j / S), where S
 * is the sum of the weights w (Chung and Lu 2002). With RGM_DIRECTED, arc i to j has probability
 * min(1, w_i v_j / S), where the in-weights v have the same sum. There are no loops.
 *
 * Nodes of nearly equal weight form a class, and each two classes a tile: see tiles.h. */
#include "core/parallel.h"
#include "core/text.h"
#include "model/kernels/weight_law.h"
#include "model/theory.h"

#include <math.h>

/* Lets through weights that were rounded on their way to a file. */
#define SUM_TOLERANCE 1e-6

enum {
    LANES = 8,
    CHUNK_NODES = 1 << 16
};

RGM_INLINE double uncapped(double source, double target, double sum)
{
    return source * (target / sum);
}

static double probability(double source, double target, double sum)
{
    double p = sum > 0 ? uncapped(source, target, sum) : 0;
    return p < 1 ? p : 1;
}

typedef struct {
    double edges;
    uint64_t capped;
} totals;

/* The weights that may be in a capped pair, in increasing order, and the sum of the others. */
typedef struct {
    double *heavy;
    size_t count;
    double light_sum;
} heavy_weights;

static rgm_status find_heavy(rgm_context *context, rgm_pool *pool, const rgm_weight_classes *side,
                             double heaviest_partner, double sum, heavy_weights *found)
{
    *found = (heavy_weights){0};
    for (size_t i = 0; i < side->count; i++) {
        const rgm_weight_class *class = &side->classes[i];
        /* Short of 1, since the product may round the other way with its factors swapped. */
        bool heavy = uncapped(class->most, heaviest_partner, sum) > 0.999;
        found->count += heavy ? class->count : 0;
        found->light_sum += heavy ? 0 : class->sum;
    }
    return rgm_sort_heaviest(context, pool, side, found->count, &found->heavy);
}

/* Over all ordered pairs, those of a node with itself too. */
static totals sum_pairs(const heavy_weights *out, const heavy_weights *in, double in_sum,
                        double sum)
{
    totals all = {.edges = uncapped(out->light_sum, in_sum, sum)};
    size_t below_cap = 0;
    double sum_below_cap = in->light_sum;
    for (size_t i = out->count; i-- > 0;) {
        while (below_cap < in->count && uncapped(out->heavy[i], in->heavy[below_cap], sum) <= 1) {
            sum_below_cap += in->heavy[below_cap++];
        }
        all.edges += uncapped(out->heavy[i], sum_below_cap, sum);
        all.capped += in->count - below_cap;
    }
    all.edges += (double)all.capped;
    return all;
}

/* Each lane keeps a sum of its own, so that the total is the same for any width of vector. */
RGM_KERNEL(totals, sum_loops, (out, in, count, sum), const double *out, const double *in,
           size_t count, double sum)
{
    double edges[LANES] = {0};
    uint64_t capped[LANES] = {0};
    for (size_t first = 0; first < count; first += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            double p = uncapped(out[first + lane], in[first + lane], sum);
            p = first + lane < count ? p : 0;
            edges[lane] += p < 1 ? p : 1;
            capped[lane] += p > 1;
        }
    }
    totals loops = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        loops.edges += edges[lane];
        loops.capped += capped[lane];
    }
    return loops;
}

typedef struct {
    const rgm_model *model;
    totals *chunks;
} loop_sums;

static rgm_status sum_chunk_loops(rgm_context *worker, void *shared, uint64_t chunk)
{
    const loop_sums *sums = shared;
    const rgm_weight_law *law = sums->model->state;
    uint64_t first = chunk * CHUNK_NODES;
    sums->chunks[chunk] =
        sum_loops[worker->isa](law->out.weights + first, law->in.weights + first,
                               rgm_min(CHUNK_NODES, sums->model->n - first), law->out.sum);
    return RGM_OK;
}

static rgm_status subtract_loops(rgm_context *context, const rgm_model *model, totals *all)
{
    RGM_POOL(pool);
    uint64_t chunks = rgm_divide_up(model->n, CHUNK_NODES);
    loop_sums sums = {model, rgm_pool_array(context, &pool, chunks, sizeof(totals))};
    RGM_TRY(pool.status);
    uint32_t workers = rgm_worker_count(context, chunks, (double)model->n / 2);
    RGM_TRY(rgm_parallel_for(context, NULL, chunks, workers, sum_chunk_loops, &sums));
    for (uint64_t chunk = 0; chunk < chunks; chunk++) {
        all->edges -= sums.chunks[chunk].edges;
        all->capped -= sums.chunks[chunk].capped;
    }
    return RGM_OK;
}

static rgm_status find_totals(rgm_context *context, const rgm_model *model, totals *all)
{
    const rgm_weight_law *law = model->state;
    double sum = law->out.sum;
    *all = (totals){0};
    if (sum == 0) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    heavy_weights out;
    RGM_TRY(find_heavy(context, &pool, &law->out, law->in.classes[0].most, sum, &out));
    heavy_weights in = out;
    if (law->in.weights != law->out.weights) {
        RGM_TRY(find_heavy(context, &pool, &law->in, law->out.classes[0].most, sum, &in));
    }
    *all = sum_pairs(&out, &in, law->in.sum, sum);
    RGM_TRY(subtract_loops(context, model, all));
    uint32_t orders = model->flags & RGM_DIRECTED ? 1 : 2;
    *all = (totals){fmax(all->edges, 0) / orders, all->capped / orders};
    return RGM_OK;
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    totals all;
    RGM_TRY(find_totals(context, model, &all));
    rgm_put_figure(result, "capped_pairs", RGM_EXACT, (double)all.capped);
    const rgm_weight_law *law = model->state;
    bool smooth = law->out.sum == 0 ||
                  uncapped(law->out.classes[0].most, law->in.classes[0].most, law->out.sum) <= 1;
    return rgm_put_weight_theory(context, model, smooth, options, result);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    RGM_TRY(rgm_check_weight_lengths(context, arguments));
    return rgm_model_chung_lu(context, arguments[0].length, arguments[0].reals, arguments[1].reals,
                              flags, model);
}

const rgm_model_type rgm_chung_lu_type = {
    .name = "chung-lu",
    .summary = "independent edges with probability min(1, w_i w_j / sum of w)",
    .example = "chung-lu weights=5,4,3,3,2,2,2,2,1.5,1.5,1,1",
    .parameters = {{"weights", RGM_KIND_REALS, "each node's weight: about its expected degree"},
                   {"in-weights", RGM_KIND_REALS,
                    "if directed, the weights of targets (default: the same)", .optional = true}},
    .flags = RGM_DIRECTED,
    .traits = RGM_TRAIT_PER_NODE | RGM_TRAIT_TILTED_GIVEN_DEGREES,
    .construct = construct,
    .draw = rgm_draw_tiles,
    .theory = theory,
};

static rgm_status check_sums(rgm_context *context, double out, double in)
{
    if (!isfinite(out)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "weights sum to inf; the sum must be finite");
    }
    if (fabs(in - out) > SUM_TOLERANCE * out) {
        char texts[2][RGM_REAL_TEXT_SIZE];
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "weights sum to %s and in-weights to %s; the sums must be equal",
                        rgm_format_real(texts[0], out), rgm_format_real(texts[1], in));
    }
    return RGM_OK;
}

rgm_status rgm_model_chung_lu(rgm_context *context, uint64_t n, const double *weights,
                              const double *in_weights, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_weight_model_new(context, &rgm_chung_lu_type, probability, n, weights, in_weights,
                                 flags, &made));
    const rgm_weight_law *law = made->state;
    RGM_TRY(check_sums(context, law->out.sum, law->in.sum));
    totals all;
    RGM_TRY(find_totals(context, made, &all));
    made->expected_edges = all.edges;
    *model = RGM_TAKE(made);
    return RGM_OK;
}
