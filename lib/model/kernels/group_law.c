#include "model/kernels/group_law.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "model/order.h"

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
    double *after;
    rgm_node *guide;
} target_tables;

static rgm_status fill_targets(rgm_context *worker, const target_tables *all, uint32_t group)
{
    const double *shares = all->law->shares[1];
    rgm_node start = all->law->starts[group];
    rgm_node size = rgm_group_size(all->law, group);
    RGM_FOR_POLLED (worker, i, size) {
        all->guide[start + i] = UINT32_MAX;
    }
    /* No cell names a node whose share is 0, so rounding cannot draw one. */
    double sum = 0;
    RGM_FOR_POLLED (worker, i, size) {
        rgm_node place = start + size - 1 - (rgm_node)i;
        all->after[place] = sum;
        if (shares[place] > 0) {
            all->guide[rgm_guide_cell(start, size, sum)] = place;
        }
        sum += shares[place];
    }
    rgm_node least = UINT32_MAX;
    RGM_FOR_POLLED (worker, i, size) {
        all->guide[start + i] = least = (rgm_node)rgm_min(least, all->guide[start + i]);
    }
    return RGM_OK;
}

/* The first group that starts at or after the task's even share of the places. */
static uint32_t first_group_of(const target_tables *all, uint64_t task)
{
    const rgm_group_law *law = all->law;
    uint64_t place = rgm_share_start(law->starts[law->groups], task, all->tasks);
    return task == all->tasks ? law->groups : place == 0 ? 0 : rgm_group_at(law, place - 1) + 1;
}

static rgm_status fill_groups(rgm_context *worker, void *shared, uint64_t task)
{
    const target_tables *all = shared;
    uint64_t spent = 0;
    for (uint32_t group = first_group_of(all, task), end = first_group_of(all, task + 1);
         group < end; group++) {
        RGM_TRY(fill_targets(worker, all, group));
        RGM_TRY(rgm_spend(worker, &spent, 64 + 4 * (uint64_t)rgm_group_size(all->law, group)));
    }
    return RGM_OK;
}

static rgm_status make_targets(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    uint32_t workers = rgm_worker_count(context, law->groups, NODE_NANOSECONDS * (double)model->n);
    target_tables all = {law, TASKS_PER_WORKER * (uint64_t)workers};
    law->after = all.after = rgm_pool_array(context, &model->memory, model->n, sizeof *all.after);
    law->guide = all.guide = rgm_pool_array(context, &model->memory, model->n, sizeof *all.guide);
    RGM_TRY(model->memory.status);
    return rgm_parallel_for(context, NULL, all.tasks, workers, fill_groups, &all);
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

/* Cuts the places into runs of about equal work. */
static rgm_status cut_runs(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    /* At worst each node is a run. The pages beyond the last run are never touched. */
    RGM_POOL(pool);
    rgm_node *runs = rgm_pool_array(context, &pool, model->n + 2, sizeof *runs);
    RGM_TRY(pool.status);
    uint64_t count = 1;
    runs[0] = 0;
    double work = 0;
    uint64_t spent = 0;
    for (uint32_t group = 0; group < law->groups; group++) {
        rgm_row_pass passes[] = {rgm_pass_of(law, group, false), rgm_pass_of(law, group, true)};
        for (rgm_node place = law->starts[group]; place < law->starts[group + 1]; place++) {
            if (work >= RGM_BLOCK_EDGES) {
                work = 0;
                runs[count++] = place;
            }
            double own = 1;
            for (int inner = 0; inner < 2; inner++) {
                rgm_row_plan row = rgm_plan_row(law, passes[inner], place);
                law->has_dense_rows[inner] |= row.draws > row.most_draws;
                own += row.draws < row.most_draws ? row.draws : row.most_draws;
            }
            work += own;
            RGM_TRY(rgm_spend(context, &spent, 1));
        }
    }
    runs[count] = (rgm_node)model->n;
    model->blocks = count;
    law->runs = rgm_pool_copy(context, &model->memory, runs, count + 1, sizeof *runs);
    return model->memory.status;
}

rgm_status rgm_prepare_rows(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    model->state = law;
    RGM_TRY(make_targets(context, model, law));
    RGM_TRY(sum_rates(context, model, law));
    return cut_runs(context, model, law);
}

rgm_status rgm_reveal_groups(rgm_context *context, const rgm_model *model, rgm_key key,
                             rgm_attributes *attributes)
{
    (void)key;
    const rgm_group_law *law = model->state;
    return rgm_reveal_blocks(context, model, law->starts, law->members, attributes);
}
