#include "inference/starts.h"

#include "core/pace.h"
#include "core/parallel.h"

#include "numeric/special.h"

#include <math.h>

enum {
    /* So that the starts add at most about a tenth to the work. */
    SAMPLES_PER_START = 12,
    /* Values are clipped at this many sd, so that one sample with a rare count proves nothing. */
    CLIP = 3
};

/* The chance that a chain that has mixed is said not to have. */
static const double FALSE_ALARM = 1e-5;

/* If the starts explain less of the variance than this, the mean is right to a few hundredths of an
 * sd, however many samples it takes to show the difference. */
static const double HARMLESS_SHARE = 0.01;

void rgm_starts_clear(rgm_starts *starts)
{
    for (size_t i = 0; i < RGM_MOST_STARTS; i++) {
        rgm_graph_free(starts->graphs[i]);
    }
    *starts = (rgm_starts){0};
}

static uint32_t count_starts(const rgm_null *null)
{
    if (!null->sampler->is_chain) {
        return 0;
    }
    uint64_t affordable = rgm_max(1, (null->samples + 1) / SAMPLES_PER_START);
    return null->one_start ? 1 : (uint32_t)rgm_min(affordable, RGM_MOST_STARTS);
}

uint32_t rgm_start_runs(const rgm_null *null)
{
    return count_starts(null) + (count_starts(null) > 1);
}

static uint32_t start_of_leaf(const rgm_starts *starts, uint64_t leaf)
{
    return (uint32_t)(leaf * starts->count / (starts->samples + 1));
}

uint32_t rgm_start_of(const rgm_starts *starts, uint64_t sample)
{
    if (sample >= starts->samples) {
        return starts->count + (uint32_t)(sample - starts->samples) / RGM_CHECKS_PER_START;
    }
    return start_of_leaf(starts, sample + (sample >= starts->observed_leaf));
}

typedef struct {
    const rgm_null *null;
    const rgm_graph *root;
    rgm_key key;
    rgm_starts *starts;
} branching;

static rgm_status run_from_root(rgm_context *worker, void *shared, uint64_t index)
{
    const branching *state = shared;
    if (state->starts->graphs[index]) {
        return RGM_OK;
    }
    rgm_context_use_substream(worker, state->key, index);
    return rgm_null_draw_once(worker, state->null, state->root, &state->starts->graphs[index]);
}

rgm_status rgm_make_starts(rgm_context *context, const rgm_null *null, rgm_starts *starts)
{
    *starts = (rgm_starts){.count = count_starts(null), .samples = null->samples};
    if (starts->count <= 1) {
        return starts->count ? rgm_null_draw_once(context, null, null->graph, starts->graphs)
                             : RGM_OK;
    }
    branching state = {.null = null, .key = rgm_key_draw(context), .starts = starts};
    rgm_stream stream;
    rgm_stream_open(&stream, context, state.key, RGM_MOST_STARTS);
    starts->observed_leaf = rgm_random_below(&stream, null->samples + 1);
    rgm_graph **own = &starts->graphs[start_of_leaf(starts, starts->observed_leaf)];
    RGM_OWNED(rgm_graph) root = NULL;
    RGM_PLAN(context, plan, "rewiring", rgm_start_runs(null));
    rgm_plan_step(&plan, 1);
    RGM_TRY(rgm_null_draw_once(context, null, null->graph, own));
    rgm_plan_step(&plan, 1);
    RGM_TRY(rgm_null_draw_once(context, null, *own, &root));
    state.root = root;
    rgm_plan_step(&plan, starts->count - 1);
    uint32_t workers = rgm_worker_count_within(
        context, starts->count, starts->count * rgm_draw_nanoseconds(null), rgm_draw_bytes(null));
    return rgm_parallel_for(context, "rewiring", starts->count, workers, run_from_root, &state);
}

/* One column's clipped z-scores. */
typedef struct {
    double sums[RGM_MOST_STARTS];
    double counts[RGM_MOST_STARTS];
} tally;

static void add_to_tallies(const double *row, const rgm_significance *scores, size_t columns,
                           uint32_t start, tally *tallies)
{
    for (size_t j = 0; j < columns; j++) {
        /* A column that varies only by rounding has an sd of 0, and nothing to tell. */
        if (isfinite(row[j]) && scores[j].sd > 0) {
            tallies[j].sums[start] +=
                fmax(-CLIP, fmin(CLIP, (row[j] - scores[j].mean) / scores[j].sd));
            tallies[j].counts[start]++;
        }
    }
}

/* An analysis of variance, whose statistic is chi-square if the starts are alike. */
static bool depends_on_start(const tally *self, double level)
{
    double sum = 0;
    double count = 0;
    double most = 0;
    double squares = 0;
    double freedom = -1;
    for (size_t i = 0; i < RGM_MOST_STARTS; i++) {
        if (self->counts[i] > 0) {
            sum += self->sums[i];
            count += self->counts[i];
            most = fmax(most, self->counts[i]);
            squares += self->sums[i] * self->sums[i] / self->counts[i];
            freedom++;
        }
    }
    double between = squares - sum * sum / count;
    return freedom > 0 && between > HARMLESS_SHARE * (count - most) &&
           rgm_chi_square_tail(between, freedom) < level;
}

rgm_status rgm_starts_agree(rgm_context *context, const rgm_starts *starts,
                            const rgm_measurements *measured, uint64_t checks,
                            const rgm_significance *scores, bool *agree)
{
    RGM_POOL(pool);
    tally *tallies = rgm_pool_zeroed(context, &pool, measured->columns, sizeof *tallies);
    RGM_TRY(pool.status);
    uint64_t spent = 0;
    for (uint64_t sample = 0; sample < measured->samples + checks; sample++) {
        RGM_TRY(rgm_spend(context, &spent, 1 + measured->columns));
        add_to_tallies(rgm_measured_row(measured, 1 + sample), scores, measured->columns,
                       rgm_start_of(starts, sample), tallies);
    }
    *agree = true;
    RGM_FOR_POLLED (context, j, measured->columns) {
        *agree &= !depends_on_start(&tallies[j], FALSE_ALARM / (double)measured->columns);
    }
    return RGM_OK;
}
