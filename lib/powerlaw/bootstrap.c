/* The two bootstraps. The test draws the tail from the fitted law and the rest from the data; the
 * interval draws everything from the data. Each resample is fitted afresh, xmin and all.
 *
 * A resample is drawn as a tally: one binomial for each common value, not one draw for each item.
 */
#include "core/memory.h"
#include "core/pace.h"
#include "core/parallel.h"
#include "numeric/logarithm.h"
#include "numeric/sort.h"
#include "powerlaw/powerlaw.h"
#include "random/binomial.h"
#include "random/powerlaw.h"
#include "random/replicate.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A binomial costs about as much as this many single draws from the data. */
    ITEMS_PER_BINOMIAL = 16
};

/* The *head* of a discrete law is its first integers, up to the first that is expected less often
 * than this. Each is drawn by one binomial. */
static const double LEAST_EXPECTED = 0.5;
static const double LEVEL_NANOSECONDS = 300;
static const double BYTES_PER_LEVEL = 64;

typedef struct {
    _Alignas(64) rgm_value_tally tally; /* Each worker's on cache lines of its own. */
    uint32_t *hits;
    double *logs;
    size_t hit_capacity, log_capacity;
} workspace;

typedef struct {
    double log_value;
    double hazard; /* P(X = k | X >= k). */
} head_cell;

typedef struct {
    const rgm_value_tally *data;
    rgm_tail_request request;
    const rgm_tail_fit *fit;
    uint64_t total; /* All the values, even those that the tally leaves out. */
    head_cell *head;
    size_t head_size, head_capacity;
    rgm_power_sampler rest; /* The law beyond the head. */
    workspace *spaces;
    uint32_t workers;
} bootstrap_job;

typedef struct {
    double distance; /* The KS distance of the test's resample. */
    double alpha, xmin;
} record;

static void bootstrap_job_clear(bootstrap_job *job)
{
    for (uint32_t worker = 0; worker < job->workers; worker++) {
        rgm_value_tally_clear(&job->spaces[worker].tally);
        free(job->spaces[worker].hits);
        free(job->spaces[worker].logs);
    }
    free(job->head);
}

static rgm_status poll_now_and_then(rgm_context *worker, uint64_t draw)
{
    return (draw + 1) % RGM_STEPS_PER_POLL == 0 ? rgm_poll(worker) : RGM_OK;
}

/* Appends `draws` items drawn with replacement from the `items` in the first `size` levels. */
static rgm_status resample_levels(rgm_context *worker, workspace *space, const rgm_level *levels,
                                  size_t size, uint64_t items, uint64_t draws)
{
    RGM_TRY(rgm_value_tally_reserve(worker, &space->tally, size));
    size_t i = 0;
    for (; i < size && items > ITEMS_PER_BINOMIAL * (size - i); i++) {
        uint64_t count =
            rgm_random_binomial(&worker->stream, draws, levels[i].count / (double)items);
        rgm_value_tally_append(&space->tally, levels[i].value, levels[i].log_value, (double)count);
        draws -= count;
        items -= (uint64_t)levels[i].count;
        RGM_TRY(poll_now_and_then(worker, i));
    }
    RGM_TRY(rgm_reserve(worker, &space->hits, &space->hit_capacity, items + 1, sizeof(uint32_t)));
    uint32_t *hits = space->hits;
    RGM_TRY(rgm_zero_polled(worker, hits, items * sizeof *hits));
    RGM_FOR_POLLED (worker, draw, draws) {
        hits[rgm_random_below(&worker->stream, items)]++;
    }
    for (; i < size; i++) {
        RGM_TRY(poll_now_and_then(worker, i));
        uint64_t count = 0;
        for (const uint32_t *end = hits + (size_t)levels[i].count; hits < end; hits++) {
            count += *hits;
        }
        rgm_value_tally_append(&space->tally, levels[i].value, levels[i].log_value, (double)count);
    }
    return RGM_OK;
}

/* Sorted exponentials have independent spacings (Renyi 1953), so these draws need no sort. */
static rgm_status draw_continuous(rgm_context *worker, const bootstrap_job *job, workspace *space,
                                  uint64_t draws)
{
    const rgm_power_law *law = &job->rest.law;
    double depth = 0;
    for (; draws > 0; draws--) {
        depth -= rgm_log(rgm_random_unit(&worker->stream)) / (double)draws;
        double t = rgm_power_quantile(&job->rest, depth);
        rgm_value_tally_append(&space->tally, law->xmin * exp(t), law->log_xmin + t, 1);
        RGM_TRY(poll_now_and_then(worker, draws));
    }
    return RGM_OK;
}

/* Draws are sorted as logarithms, which stay finite in the heaviest tail. */
static rgm_status draw_discrete(rgm_context *worker, const bootstrap_job *job, workspace *space,
                                uint64_t draws)
{
    RGM_TRY(rgm_reserve(worker, &space->logs, &space->log_capacity, 2 * draws + 1, sizeof(double)));
    double *logs = space->logs;
    RGM_FOR_POLLED (worker, draw, draws) {
        rgm_random_power(&worker->stream, &job->rest, &logs[draw]);
    }
    RGM_TRY(rgm_sort_reals(worker, logs, logs + draws, draws));
    RGM_FOR_POLLED (worker, draw, draws) {
        rgm_value_tally_append(&space->tally, rint(exp(logs[draw])), logs[draw], 1);
    }
    return RGM_OK;
}

static rgm_status draw_tail(rgm_context *worker, const bootstrap_job *job, workspace *space,
                            uint64_t draws)
{
    RGM_TRY(rgm_value_tally_reserve(worker, &space->tally, job->head_size));
    for (size_t k = 0; k < job->head_size; k++) {
        uint64_t count = rgm_random_binomial(&worker->stream, draws, job->head[k].hazard);
        rgm_value_tally_append(&space->tally, job->fit->law.xmin + (double)k,
                               job->head[k].log_value, (double)count);
        draws -= count;
    }
    RGM_TRY(rgm_value_tally_reserve(worker, &space->tally, draws));
    return (job->request.discrete ? draw_discrete : draw_continuous)(worker, job, space, draws);
}

static rgm_status refit(rgm_context *worker, const bootstrap_job *job, workspace *space,
                        rgm_tail_fit *fit)
{
    RGM_TRY(rgm_value_tally_close(worker, &space->tally));
    return rgm_fit_tail(worker, &space->tally, job->request, fit);
}

static rgm_status run_resample(rgm_context *worker, void *shared, uint64_t index, void *output)
{
    (void)index;
    const bootstrap_job *job = shared;
    workspace *space = &job->spaces[worker->worker];
    const rgm_level *levels = job->data->levels;
    uint64_t items = (uint64_t)levels[0].at_least;
    uint64_t kept =
        rgm_random_binomial(&worker->stream, job->total, (double)items / (double)job->total);
    uint64_t in_tail = rgm_random_binomial(&worker->stream, kept, job->fit->count / (double)items);
    bool searching = job->request.xmin == 0;
    rgm_tail_fit fit;
    space->tally.size = 0;
    if (searching) {
        RGM_TRY(resample_levels(worker, space, levels, job->fit->first,
                                items - (uint64_t)job->fit->count, kept - in_tail));
    }
    RGM_TRY(draw_tail(worker, job, space, in_tail));
    RGM_TRY(refit(worker, job, space, &fit));
    record *found = output;
    *found = (record){fit.distance, NAN, NAN};
    if (searching) {
        space->tally.size = 0;
        RGM_TRY(resample_levels(worker, space, levels, job->data->size, items, kept));
        RGM_TRY(refit(worker, job, space, &fit));
        found->alpha = fit.law.alpha;
        found->xmin = fit.law.xmin;
    }
    return RGM_OK;
}

static rgm_status tabulate_head(rgm_context *context, bootstrap_job *job)
{
    rgm_power_law law = job->fit->law;
    double expected = job->fit->count;
    while (law.discrete && law.xmin < fmin(law.xmax, 0x1p53)) {
        double hazard = 1 / (law.xmin * rgm_power_mass(&law));
        if (expected * hazard < LEAST_EXPECTED) {
            break;
        }
        RGM_TRY(rgm_reserve(context, &job->head, &job->head_capacity, job->head_size + 1,
                            sizeof *job->head));
        job->head[job->head_size++] = (head_cell){law.log_xmin, hazard};
        expected *= 1 - hazard;
        law = rgm_power_law_from(law, law.xmin + 1, log(law.xmin + 1));
    }
    job->rest = rgm_power_sampler_of(law);
    return RGM_OK;
}

/* The central 95% of `count` numbers, rounded outwards. `reals` has room for twice as many. */
static rgm_status central_range(rgm_context *context, double *reals, size_t count, double range[2])
{
    RGM_TRY(rgm_sort_reals(context, reals, reals + count, count));
    size_t rank = (count + 1) / 40;
    range[0] = rank > 0 ? reals[rank - 1] : NAN;
    range[1] = rank > 0 ? reals[count - rank] : NAN;
    return RGM_OK;
}

static rgm_status summarize(rgm_context *context, const bootstrap_job *job, const record *records,
                            uint64_t samples, rgm_tail_bootstrap *bootstrap)
{
    RGM_POOL(pool);
    double *alphas = rgm_pool_array(context, &pool, samples, 2 * sizeof *alphas);
    double *xmins = rgm_pool_array(context, &pool, samples, 2 * sizeof *xmins);
    RGM_TRY(pool.status);
    uint64_t tested = 0;
    uint64_t as_far = 0;
    size_t fitted = 0;
    RGM_FOR_POLLED (context, i, samples) {
        if (isfinite(records[i].distance)) {
            tested++;
            /* A resample that repeats the data ties with them, whatever the rounding. */
            as_far += records[i].distance >= job->fit->distance - 1e-12;
        }
        alphas[fitted] = records[i].alpha;
        xmins[fitted] = records[i].xmin;
        fitted += isnan(records[i].alpha) ? 0 : 1;
    }
    bootstrap->p = tested > 0 ? (double)(as_far + 1) / (double)(tested + 1) : NAN;
    bootstrap->unfitted = samples - tested + (job->request.xmin == 0 ? samples - fitted : 0);
    RGM_TRY(central_range(context, alphas, fitted, bootstrap->alpha));
    return central_range(context, xmins, fitted, bootstrap->xmin);
}

rgm_status rgm_bootstrap_tail(rgm_context *context, const rgm_value_tally *tally,
                              rgm_tail_request request, const rgm_tail_fit *fit, uint64_t samples,
                              rgm_tail_bootstrap *bootstrap)
{
    uint32_t workers = rgm_worker_count_within(
        context, samples, LEVEL_NANOSECONDS * (double)samples * (double)tally->size,
        BYTES_PER_LEVEL * (double)tally->size);
    RGM_POOL(pool);
    record *records = rgm_pool_array(context, &pool, samples, sizeof *records);
    workspace *spaces = rgm_pool_zeroed(context, &pool, workers, sizeof *spaces);
    RGM_TRY(pool.status);
    __attribute__((cleanup(bootstrap_job_clear))) bootstrap_job job = {
        .data = tally,
        .request = request,
        .fit = fit,
        .total = (uint64_t)tally->levels[0].at_least + tally->not_positive + tally->too_large,
        .spaces = spaces,
        .workers = workers,
    };
    RGM_TRY(tabulate_head(context, &job));
    rgm_replicates replicates = {"resampling", samples,      sizeof *records,
                                 workers,      run_resample, &job};
    RGM_TRY(rgm_replicates_run(context, &replicates, records));
    return summarize(context, &job, records, samples, bootstrap);
}
