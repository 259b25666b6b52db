#include "fit/blocks/partition.h"

#include "core/advice.h"
#include "core/pace.h"
#include "numeric/sort.h"

static rgm_status list_labels(rgm_context *context, const rgm_fitting *fitting,
                              rgm_fitted_partition *blocks)
{
    const uint64_t *given = fitting->options.partition;
    RGM_FOR_POLLED (context, node, fitting->n) {
        uint64_t place = rgm_count_below(blocks->labels, blocks->count, given[node]);
        if (place < blocks->count && blocks->labels[place] == given[node]) {
            continue;
        }
        if (blocks->count == RGM_MOST_BLOCKS) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "the partition has too many blocks; it may have up to %d",
                            RGM_MOST_BLOCKS);
        }
        memmove(blocks->labels + place + 1, blocks->labels + place,
                (blocks->count++ - place) * sizeof *blocks->labels);
        blocks->labels[place] = given[node];
    }
    RGM_FOR_POLLED (context, node, fitting->n) {
        blocks->block_of[node] =
            (rgm_block)rgm_count_below(blocks->labels, blocks->count, given[node]);
    }
    return RGM_OK;
}

static rgm_status label_by_size(rgm_context *context, const rgm_assignment *found,
                                rgm_fitted_partition *blocks)
{
    RGM_POOL(pool);
    rgm_entry *order = rgm_pool_zeroed(context, &pool, 2 * (uint64_t)found->count, sizeof *order);
    rgm_block *labels = rgm_pool_array(context, &pool, found->count, sizeof *labels);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, node, blocks->problem.n) {
        rgm_entry *own = &order[found->block_of[node]];
        if (own->key == 0) {
            own->key = (rgm_mode_of(&blocks->problem, node) + UINT64_C(1)) << 32;
            own->integer = found->block_of[node];
        }
        own->key--;
    }
    RGM_TRY(rgm_sort_entries(context, order, order + found->count, found->count));
    for (blocks->count = 0; blocks->count < found->count; blocks->count++) {
        labels[order[blocks->count].integer] = (rgm_block)blocks->count;
        blocks->labels[blocks->count] = blocks->count;
    }
    RGM_FOR_POLLED (context, node, blocks->problem.n) {
        blocks->block_of[node] = labels[found->block_of[node]];
    }
    return RGM_OK;
}

static rgm_status infer(rgm_context *context, const rgm_fitting *fitting,
                        rgm_fitted_partition *blocks)
{
    const rgm_block_problem *problem = &blocks->problem;
    uint64_t flags = fitting->options.flags;
    RGM_POOL(pool);
    rgm_assignment none;
    rgm_assignment best;
    RGM_TRY(rgm_assignment_init(context, &pool, problem, &none));
    RGM_TRY(rgm_assignment_init(context, &pool, problem, &best));
    blocks->key = rgm_key_draw(context);
    rgm_effort effort = {rgm_usual_patience(problem), "finding blocks"};
    RGM_TRY(rgm_search_blocks(context, problem, rgm_key_for(blocks->key, 1), effort, &best));
    /* The search goes by rough lengths, which must not decide whether there are blocks at all. */
    if (best.count > none.count && none.length - best.length < best.count) {
        RGM_TRY(rgm_assignment_length(context, problem, &none, &none.length));
        RGM_TRY(rgm_assignment_length(context, problem, &best, &best.length));
        if (none.length <= best.length) {
            RGM_TRY(rgm_assignment_copy(context, problem, &none, &best));
        }
    }
    if (!(flags & RGM_FIT_FLAT)) {
        RGM_TRY(rgm_search_nested(context, problem, rgm_key_for(blocks->key, 2),
                                  flags & RGM_FIT_NESTED, &best, &blocks->nesting));
    }
    return label_by_size(context, &best, blocks);
}

const char *rgm_block_name(const rgm_fitting *fitting, const rgm_fitted_partition *blocks,
                           uint64_t block, char digits[RGM_REAL_TEXT_SIZE])
{
    if (fitting->blocks.attribute) {
        return rgm_value_as_text(fitting->blocks.attribute, blocks->example[block], digits);
    }
    rgm_format(digits, RGM_REAL_TEXT_SIZE, "%" PRIu64, blocks->labels[block]);
    return digits;
}

static rgm_status check_modes(rgm_context *context, const rgm_fitting *fitting,
                              const rgm_fitted_partition *blocks)
{
    const uint8_t *modes = fitting->graph->nodes->modes;
    RGM_FOR_POLLED (context, node, modes ? fitting->n : 0) {
        uint64_t block = blocks->block_of[node];
        if (modes[node] != modes[blocks->example[block]]) {
            char digits[RGM_REAL_TEXT_SIZE];
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "a fit of %s cannot use block '%.80s', which has nodes of both modes; "
                            "split it, or ignore the modes with %s",
                            blocks->problem.code == RGM_CODE_PLAIN ? "block" : "degree-block",
                            rgm_block_name(fitting, blocks, block, digits),
                            RGM_SWITCH(context, "one-mode"));
        }
    }
    return RGM_OK;
}

static rgm_status check_flags(rgm_context *context, const rgm_fit_options *options)
{
    if (options->flags & RGM_FIT_FLAT && options->flags & RGM_FIT_NESTED) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "give %s or %s, not both",
                        RGM_SWITCH(context, "flat"), RGM_SWITCH(context, "nested"));
    }
    if (options->partition && options->flags & RGM_BLOCK_FLAGS) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s is for a partition that the fit finds, and this one was given",
                        RGM_SWITCH(context, options->flags & RGM_FIT_FLAT     ? "flat"
                                            : options->flags & RGM_FIT_NESTED ? "nested"
                                                                              : "certainty"));
    }
    return RGM_OK;
}

rgm_status rgm_fit_partition(rgm_context *context, rgm_pool *pool, const rgm_fitting *fitting,
                             rgm_block_code code, rgm_fitted_partition *blocks)
{
    RGM_TRY(check_flags(context, &fitting->options));
    *blocks = (rgm_fitted_partition){.inferred = !fitting->options.partition};
    blocks->labels = rgm_pool_array(context, pool, RGM_MOST_BLOCKS, sizeof *blocks->labels);
    blocks->sizes = rgm_pool_zeroed(context, pool, RGM_MOST_BLOCKS, sizeof *blocks->sizes);
    blocks->example = rgm_pool_array(context, pool, RGM_MOST_BLOCKS, sizeof *blocks->example);
    blocks->block_of = rgm_pool_array(context, pool, fitting->n, sizeof *blocks->block_of);
    RGM_TRY(pool->status);
    RGM_TRY(rgm_block_problem_init(context, pool, fitting->graph, code, &blocks->problem));
    RGM_TRY(blocks->inferred ? infer(context, fitting, blocks)
                             : list_labels(context, fitting, blocks));
    RGM_FOR_POLLED (context, node, fitting->n) {
        blocks->sizes[blocks->block_of[node]]++;
        blocks->example[blocks->block_of[node]] = (rgm_node)node;
    }
    RGM_TRY(check_modes(context, fitting, blocks));
    return rgm_tally_of(context, pool, &blocks->problem, blocks->block_of, (uint32_t)blocks->count,
                        &blocks->tally);
}
