#include "model/kernels/group_law.h"

#include "core/pace.h"
#include "core/parallel.h"

#include <math.h>

enum {
    NODE_NANOSECONDS = 10,
    TASKS_PER_WORKER = 4
};

uint32_t rgm_group_at(const rgm_group_law *law, uint64_t place)
{
    uint32_t group = 0;
    for (uint32_t span = law->groups; span > 1; span -= span / 2) {
        group += law->starts[group + span / 2] <= place ? span / 2 : 0;
    }
    return group;
}

typedef struct {
    const rgm_group_law *law;
    uint64_t tasks;
    rgm_group_task run;
    void *shared;
} group_loop;

/* The first group that starts at or after the task's even share of the places. */
static uint32_t first_group_of(const group_loop *loop, uint64_t task)
{
    const rgm_group_law *law = loop->law;
    uint64_t place = rgm_share_start(law->starts[law->groups], task, loop->tasks);
    return task == loop->tasks ? law->groups : place == 0 ? 0 : rgm_group_at(law, place - 1) + 1;
}

static rgm_status run_groups(rgm_context *worker, void *shared, uint64_t task)
{
    const group_loop *loop = shared;
    uint64_t spent = 0;
    for (uint32_t group = first_group_of(loop, task), end = first_group_of(loop, task + 1);
         group < end; group++) {
        RGM_TRY(loop->run(worker, loop->shared, group));
        RGM_TRY(rgm_spend(worker, &spent, 64 + 4 * (uint64_t)rgm_group_size(loop->law, group)));
    }
    return RGM_OK;
}

uint32_t rgm_group_workers(const rgm_context *context, const rgm_group_law *law)
{
    return rgm_worker_count(context, law->groups,
                            NODE_NANOSECONDS * (double)law->starts[law->groups]);
}

rgm_status rgm_for_groups(rgm_context *context, const rgm_group_law *law, uint32_t workers,
                          rgm_group_task run, void *shared)
{
    group_loop loop = {law, TASKS_PER_WORKER * (uint64_t)workers, run, shared};
    return rgm_parallel_for(context, NULL, loop.tasks, workers, run_groups, &loop);
}

typedef struct {
    const rgm_group_law *law;
    rgm_alias *targets;
    rgm_alias_column *columns;
    uint64_t largest; /* The room that each worker has in the next two. */
    double *heights;
    uint32_t *stacks;
} target_tables;

static rgm_status fill_targets(rgm_context *worker, void *shared, uint32_t group)
{
    const target_tables *all = shared;
    rgm_node first = all->law->starts[group];
    rgm_alias_column *columns = all->columns + first;
    uint64_t own = worker->worker * all->largest;
    RGM_TRY(rgm_alias_fill(worker, all->law->shares[1] + first, rgm_group_size(all->law, group),
                           columns, all->heights + own, all->stacks + own, &all->targets[group]));
    /* With the nodes in place of their ranks, a draw takes one load less. */
    const rgm_node *members = all->law->members + first;
    RGM_FOR_POLLED (worker, i, all->targets[group].count) {
        columns[i].outcomes[0] = members[columns[i].outcomes[0]];
        columns[i].outcomes[1] = members[columns[i].outcomes[1]];
    }
    return RGM_OK;
}

static rgm_status make_targets(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    target_tables all = {law};
    law->targets = all.targets =
        rgm_pool_array(context, &model->memory, law->groups, sizeof *all.targets);
    all.columns = rgm_pool_array(context, &model->memory, model->n, sizeof *all.columns);
    RGM_TRY(model->memory.status);
    RGM_FOR_POLLED (context, group, law->groups) {
        all.largest = rgm_max(all.largest, rgm_group_size(law, group) + (uint64_t)RGM_POOL_SLACK);
    }
    /* More workers than the largest group leaves work for would only take memory. */
    uint32_t workers =
        (uint32_t)rgm_min(rgm_group_workers(context, law), 1 + model->n / rgm_max(all.largest, 1));
    RGM_POOL(pool);
    all.heights = rgm_pool_array(context, &pool, workers * all.largest, sizeof *all.heights);
    all.stacks = rgm_pool_array(context, &pool, workers * all.largest, sizeof *all.stacks);
    RGM_TRY(pool.status);
    return rgm_for_groups(context, law, workers, fill_targets, &all);
}

static rgm_status sum_rates(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    uint64_t width = law->groups + (uint64_t)1;
    uint64_t rows = law->outer_rates ? law->groups : 1;
    double *running = rgm_pool_array(context, &model->memory, rows * width, sizeof *running);
    RGM_TRY(model->memory.status);
    law->running = running;
    for (uint32_t r = 0; r < rows; r++, running += width) {
        RGM_TRY(rgm_poll(context));
        running[0] = 0;
        for (uint32_t s = 0; s < law->groups; s++) {
            bool owned = s != r && s >= rgm_first_outer_group(law, r);
            running[s + 1] = running[s] + (!law->outer_rates ? law->masses[s]
                                           : owned           ? rgm_group_rate(law, r, s)
                                                             : 0);
        }
    }
    return RGM_OK;
}

/* Cuts the places into runs of about equal work. With NULL it only counts them. */
static rgm_status cut_runs(rgm_context *context, rgm_model *model, rgm_group_law *law,
                           rgm_row_run *runs)
{
    model->blocks = 0;
    double work = INFINITY;
    uint64_t spent = 0;
    for (uint32_t group = 0; group < law->groups; group++) {
        rgm_row_pass inner = rgm_pass_of(law, group, true);
        rgm_row_pass outer = rgm_pass_of(law, group, false);
        for (rgm_node place = law->starts[group]; place < law->starts[group + 1]; place++) {
            double within = inner.rate * law->shares[0][place];
            double between = outer.rate * law->shares[0][place];
            law->has_dense_rows[0] |= between > outer.most_draws;
            law->has_dense_rows[1] |= within > inner.most_draws;
            double draws = (within < inner.most_draws ? within : inner.most_draws) +
                           (between < outer.most_draws ? between : outer.most_draws);
            if (work >= RGM_BLOCK_EDGES) {
                work = 0;
                if (runs) {
                    runs[model->blocks] = (rgm_row_run){place};
                }
                model->blocks++;
            }
            work += 1 + draws;
            if (runs && draws > runs[model->blocks - 1].most_draws) {
                runs[model->blocks - 1].most_draws = (rgm_node)fmin(draws + 1, (double)model->n);
            }
            RGM_TRY(rgm_spend(context, &spent, 1));
        }
    }
    return RGM_OK;
}

rgm_status rgm_prepare_rows(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    RGM_TRY(make_targets(context, model, law));
    RGM_TRY(sum_rates(context, model, law));
    RGM_TRY(cut_runs(context, model, law, NULL));
    rgm_row_run *runs = rgm_pool_zeroed(context, &model->memory, model->blocks + 2, sizeof *runs);
    RGM_TRY(model->memory.status);
    RGM_TRY(cut_runs(context, model, law, runs));
    model->blocks = rgm_max(model->blocks, 1);
    runs[model->blocks].first = (rgm_node)model->n;
    law->runs = runs;
    model->state = law;
    return RGM_OK;
}

/* The nodes of a fitted model keep an attribute `block` that they already have. */
rgm_status rgm_reveal_groups(rgm_context *context, const rgm_model *model, rgm_key key,
                             rgm_attributes *attributes)
{
    (void)key;
    const rgm_group_law *law = model->state;
    if (model->nodes && rgm_attributes_find(&model->nodes->attributes, "block")) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_attribute) block = NULL;
    RGM_TRY(rgm_attribute_new(context, "block", RGM_ATTRIBUTE_INTEGER, model->n, &block));
    RGM_FOR_POLLED (context, place, model->n) {
        block->integers[law->members[place]] = rgm_group_at(law, place);
    }
    return rgm_attributes_put(context, attributes, block);
}
