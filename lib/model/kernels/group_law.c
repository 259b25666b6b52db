#include "model/kernels/group_law.h"

#include "core/pace.h"

#include <math.h>

uint32_t rgm_group_at(const rgm_group_law *law, uint64_t place)
{
    uint32_t group = 0;
    for (uint32_t span = law->groups; span > 1; span -= span / 2) {
        group += law->starts[group + span / 2] <= place ? span / 2 : 0;
    }
    return group;
}

static rgm_status make_targets(rgm_context *context, rgm_model *model, rgm_group_law *law)
{
    rgm_alias *targets = rgm_pool_array(context, &model->memory, law->groups, sizeof *targets);
    RGM_TRY(model->memory.status);
    law->targets = targets;
    uint64_t spent = 0;
    for (uint32_t group = 0; group < law->groups; group++) {
        rgm_node first = law->starts[group];
        RGM_TRY(rgm_alias_build(context, &model->memory, law->shares[1] + first,
                                rgm_group_size(law, group), &targets[group]));
        /* With the nodes in place of their ranks, a draw takes one load less. */
        rgm_alias_column *columns = (rgm_alias_column *)targets[group].columns;
        RGM_FOR_POLLED (context, i, targets[group].count) {
            for (int k = 0; k < 2; k++) {
                columns[i].outcomes[k] = law->members[first + columns[i].outcomes[k]];
            }
        }
        RGM_TRY(rgm_spend(context, &spent, 16 + targets[group].count));
    }
    return RGM_OK;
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
            law->has_dense_rows |= within > inner.most_draws || between > outer.most_draws;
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
