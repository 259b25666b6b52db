/* Shares the walk among tasks. Every task takes roots of all degrees and a share of each hub's
 * branches, so tasks take about equally long and progress is even in time. */
#include "motif/walk/walk.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "motif/methods.h"
#include "motif/walk/walker.h"

#include <math.h>

enum {
    MAX_TASKS = 1000,
    /* Each task enters all the shared branches, which are about as many as the tasks. So the number
     * of tasks is kept to the square root of the number of stems, and that part of the work stays
     * small. */
    STEMS_PER_SQUARED_TASK = 400,
    SHARES_PER_TASK = 4,
    NANOSECONDS_PER_STEM = 100,
    PROBES = 1000
};

static const double NANOSECONDS_PER_STEP = 3;

typedef struct {
    rgm_walk walk;
    double *stems; /* A guess for each root. */
    double all_stems;
    rgm_node first_hub;
    uint32_t workers;
    rgm_set_walker **walkers;
    rgm_pool memory;
} walk_job;

static void clear_job(walk_job *job)
{
    for (uint32_t worker = 0; worker < job->workers; worker++) {
        rgm_walk_tally_clear(&job->walkers[worker]->tally);
    }
    rgm_pool_clear(&job->memory);
}

#define WALK_JOB(name) __attribute__((cleanup(clear_job))) walk_job name = {0}

static rgm_status prepare(rgm_context *context, rgm_shape_format format,
                          const rgm_colored_graph *graph, double fraction, walk_job *job)
{
    /* A root is never left out, so a sample needs stems of two nodes. */
    uint32_t depth = (uint32_t)rgm_max(format.size - 2, fraction < 1 ? 2 : 1);
    job->walk = (rgm_walk){.format = format, .graph = graph, .depth = depth, .fraction = fraction};
    job->stems = rgm_pool_array(context, &job->memory, graph->numbered.rows.n, sizeof *job->stems);
    RGM_TRY(job->memory.status);
    uint64_t spent = 0;
    for (rgm_node root = 0; root < graph->numbered.rows.n; root++) {
        job->stems[root] = rgm_guess_stems(&job->walk, root);
        job->all_stems += job->stems[root];
        RGM_TRY(rgm_spend(context, &spent, 1 + graph->numbered.degrees[root]));
    }
    return RGM_OK;
}

static rgm_status add_walkers(rgm_context *context, uint32_t workers, walk_job *job)
{
    job->walkers = rgm_pool_array(context, &job->memory, workers, sizeof *job->walkers);
    while (job->workers < workers) {
        rgm_set_walker *made = rgm_pool_zeroed(context, &job->memory, 1, sizeof *made);
        RGM_TRY(job->memory.status);
        job->walkers[job->workers++] = made;
        RGM_TRY(rgm_set_walker_start(context, &job->walk, &job->memory, made));
    }
    return RGM_OK;
}

static rgm_status run_task(rgm_context *worker, void *shared, uint64_t task)
{
    const walk_job *job = shared;
    rgm_set_walker *self = job->walkers[worker->worker];
    self->task = (uint32_t)task;
    for (rgm_node root = job->first_hub; root < job->walk.graph->numbered.rows.n; root++) {
        RGM_TRY(rgm_walk_root(worker, self, root, true));
    }
    for (rgm_node root = self->task; root < job->first_hub; root += job->walk.tasks) {
        RGM_TRY(rgm_walk_root(worker, self, root, false));
    }
    return RGM_OK;
}

rgm_status rgm_walk_graph(rgm_context *context, rgm_shape_format format,
                          const rgm_colored_graph *graph, double fraction, rgm_class_table *classes)
{
    WALK_JOB(job);
    RGM_TRY(prepare(context, format, graph, fraction, &job));
    const rgm_ranked *rows = &graph->numbered.rows;
    double work = job.all_stems * fraction + (double)rows->pairs;
    job.walk.seed = fraction < 1 ? rgm_key_draw(context).low : 0;
    job.walk.tasks = (uint32_t)fmin(MAX_TASKS, 1 + sqrt(work / STEMS_PER_SQUARED_TASK));
    job.walk.shared_stems = fmax(1, job.all_stems / job.walk.tasks / SHARES_PER_TASK);
    while (job.first_hub < rows->n &&
           (job.walk.tasks == 1 || job.stems[job.first_hub] <= job.walk.shared_stems)) {
        job.first_hub++;
    }
    uint32_t workers = rgm_worker_count(context, job.walk.tasks, NANOSECONDS_PER_STEM * work);
    RGM_TRY(add_walkers(context, workers, &job));
    RGM_TRY(rgm_parallel_for(context, RGM_CENSUS_STAGE, job.walk.tasks, workers, run_task, &job));
    for (uint32_t worker = 0; worker < workers; worker++) {
        const rgm_class_table *own = &job.walkers[worker]->tally.classes;
        RGM_FOR_POLLED (context, i, own->count) {
            /* A class may be left at 0, when an unlinked pair was counted and taken back. */
            if (own->entries[i].total != 0) {
                RGM_TRY(rgm_add_to_class(context, classes, own->entries[i]));
            }
        }
    }
    return RGM_OK;
}

/* Probes roots in proportion to their guesses, on a stream of its own. */
rgm_status rgm_walk_cost(rgm_context *context, rgm_shape_format format,
                         const rgm_colored_graph *graph, double fraction, double *nanoseconds)
{
    WALK_JOB(job);
    RGM_TRY(prepare(context, format, graph, fraction, &job));
    RGM_TRY(add_walkers(context, 1, &job));
    rgm_stream stream;
    rgm_stream_open(&stream, context, (rgm_key){0}, 0);
    double spacing = job.all_stems / fmin(PROBES, 1 + job.all_stems / 100);
    double due = -spacing / 2;
    *nanoseconds = NANOSECONDS_PER_STEM * (double)graph->numbered.rows.pairs;
    for (rgm_node root = 0; root < graph->numbered.rows.n; root++) {
        due += job.stems[root];
        while (due > 0) {
            double steps;
            RGM_TRY(rgm_probe_root(context, job.walkers[0], root, &stream, &steps));
            *nanoseconds += NANOSECONDS_PER_STEP * steps * spacing / job.stems[root];
            due -= spacing;
        }
    }
    return RGM_OK;
}

double rgm_standard_error(const rgm_class_entry *entry, double fraction)
{
    return sqrt((double)entry->squares / RGM_WHOLE_CHANCE) / fraction;
}
