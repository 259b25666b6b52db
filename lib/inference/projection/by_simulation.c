/* Under fixed degrees the shared counts are simulated. As in Besag and Clifford's test, one run of
 * the chain leads away from the graph and every sample is a run from there, so the p-values are
 * valid at any length. Threads keep whole-number tallies, whose sum does not depend on them. */
#include "core/advice.h"
#include "core/pace.h"
#include "core/parallel.h"
#include "inference/projection/pairs.h"
#include "rewire/chain.h"

enum {
    FEWEST_USUAL_SAMPLES = 999,
    /* An edge's share of a sample's cost, in steps such as one pair's or one path's. */
    STEPS_PER_EDGE = 100
};

/* The default number of samples takes no more steps than this: about a minute. */
static const double USUAL_STEPS = 6e10;

typedef struct {
    const uint32_t *observed;
    uint32_t *above, *below; /* The samples in which a pair shares more, or fewer. */
    uint64_t *sums;
    rgm_walker *walker;
} tally;

typedef struct {
    const rgm_pairs_of_mode *pairs;
    rgm_chain *chain;
    uint64_t trials;
    rgm_key key;
    tally *tallies;
    uint32_t workers;
} simulation;

static void clear_simulation(simulation *self)
{
    for (uint32_t worker = 0; self->tallies && worker < self->workers; worker++) {
        rgm_walker_free(self->tallies[worker].walker);
    }
    rgm_chain_free(self->chain);
}

RGM_KERNEL(void, add_pairs, (self, first, count, shared), const tally *self, uint64_t first,
           uint64_t count, const uint32_t *restrict shared)
{
    const uint32_t *restrict observed = self->observed + first;
    uint32_t *restrict above = self->above + first;
    uint32_t *restrict below = self->below + first;
    uint64_t *restrict sums = self->sums + first;
    for (uint64_t i = 0; i < count; i++) {
        above[i] += shared[i] > observed[i];
        below[i] += shared[i] < observed[i];
        sums[i] += shared[i];
    }
}

static void add_row(const rgm_context *context, void *self, uint64_t row, const uint32_t *shared)
{
    add_pairs[context->isa](self, rgm_first_pair(row), row, shared);
}

static rgm_status add_sample(rgm_context *worker, void *shared, uint64_t sample)
{
    simulation *self = shared;
    tally *own = &self->tallies[worker->worker];
    if (!own->walker) {
        RGM_TRY(rgm_walker_new(worker, self->chain, &own->walker));
    }
    rgm_context_use_substream(worker, self->key, sample);
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_walker_run(worker, own->walker, self->trials, NULL, &edges));
    return rgm_count_shared(worker, self->pairs, edges.ends, add_row, own);
}

/* Runs the chain once from the observed graph, and makes the result the start of every sample. */
static rgm_status run_to_start(rgm_context *context, simulation *self, rgm_result *result)
{
    RGM_OWNED(rgm_chain) chain = NULL;
    RGM_TRY(rgm_chain_new(context, self->pairs->graph, 0, &chain));
    RGM_TRY(rgm_chain_default_trials(context, chain, &self->trials));
    RGM_OWNED(rgm_walker) walker = NULL;
    RGM_OWNED(rgm_graph) start = NULL;
    rgm_mixing mixing;
    RGM_TRY(rgm_walker_new(context, chain, &walker));
    RGM_TRY(rgm_walker_sample(context, walker, self->trials, &mixing, &start));
    rgm_put_mixing(result, chain, self->trials, &mixing, 1);
    return rgm_chain_new(context, start, 0, &self->chain);
}

static double steps_of_sample(const rgm_pairs_of_mode *pairs)
{
    double steps = 1 + (double)pairs->count + STEPS_PER_EDGE * (double)pairs->graph->edges;
    for (uint64_t column = 0; column < pairs->sizes[1]; column++) {
        steps += (double)rgm_pair_count(pairs->degrees[1][column], 0);
    }
    return steps;
}

static uint64_t settle_samples(const rgm_context *context, const rgm_pairs_of_mode *pairs,
                               uint64_t samples, double level, rgm_result *result)
{
    /* The least two-sided p-value is 2 / (samples + 1). */
    double enough = ceil(2 * (double)pairs->count / level);
    if (samples == 0) {
        double affordable = fmin(USUAL_STEPS / steps_of_sample(pairs), UINT32_MAX);
        samples = (uint64_t)fmax(fmin(enough, affordable), FEWEST_USUAL_SAMPLES);
    }
    double together = ceil(enough / ((double)samples + 1));
    if (together > 1) {
        char wanted[RGM_REAL_TEXT_SIZE];
        rgm_format(wanted, sizeof wanted, "%.0f", enough);
        rgm_put_note(result,
                     "With so few samples (%" PRIu64 "), pairs can be significant only if at least "
                     "%.0f are. One alone needs %s, or the formula.",
                     samples, together, RGM_OPTION(context, "samples", wanted));
    }
    rgm_put_integer(result, NULL, "samples", samples);
    return samples;
}

static rgm_status open_tallies(rgm_context *context, rgm_pool *pool, simulation *self)
{
    uint64_t count = self->pairs->count;
    self->tallies = rgm_pool_zeroed(context, pool, self->workers, sizeof *self->tallies);
    for (uint32_t worker = 0; pool->status == RGM_OK && worker < self->workers; worker++) {
        self->tallies[worker] =
            (tally){self->pairs->shared, rgm_pool_touched(context, pool, count, sizeof(uint32_t)),
                    rgm_pool_touched(context, pool, count, sizeof(uint32_t)),
                    rgm_pool_touched(context, pool, count, sizeof(uint64_t))};
    }
    return pool->status;
}

rgm_status rgm_project_by_simulation(rgm_context *context, const rgm_pairs_of_mode *pairs,
                                     uint64_t samples, double level, rgm_pool *pool,
                                     rgm_pair_verdicts *all, rgm_result *result)
{
    samples = settle_samples(context, pairs, samples, level, result);
    *all = (rgm_pair_verdicts){
        rgm_pool_array(context, pool, pairs->count, sizeof(rgm_pair_verdict)), pairs->count};
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    __attribute__((cleanup(clear_simulation)))
    simulation self = {pairs, .workers = rgm_worker_count_within(
                                  context, samples, (double)samples * steps_of_sample(pairs),
                                  (double)(2 * pairs->count * sizeof(uint64_t)))};
    RGM_TRY(open_tallies(context, &scratch, &self));
    RGM_TRY(run_to_start(context, &self, result));
    self.key = rgm_key_draw(context);
    RGM_TRY(
        rgm_parallel_for(context, "simulating pairs", samples, self.workers, add_sample, &self));
    RGM_FOR_POLLED (context, pair, pairs->count) {
        uint64_t above = 0;
        uint64_t below = 0;
        uint64_t sum = 0;
        for (const tally *own = self.tallies; own < self.tallies + self.workers; own++) {
            above += own->above[pair];
            below += own->below[pair];
            sum += own->sums[pair];
        }
        double graphs = (double)samples + 1;
        all->verdicts[pair] =
            (rgm_pair_verdict){(double)sum / (double)samples, (graphs - (double)below) / graphs,
                               (graphs - (double)above) / graphs, .pairs = 1};
    }
    return RGM_OK;
}
