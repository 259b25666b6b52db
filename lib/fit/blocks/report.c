/* What both block models say of their partition. */
#include "core/advice.h"
#include "core/pace.h"
#include "fit/blocks/certainty.h"
#include "fit/blocks/hierarchy.h"
#include "fit/blocks/partition.h"

#include <math.h>

enum {
    MOST_NODES_SHOWN = 200
};

static rgm_status put_lengths(rgm_context *context, const rgm_fitting *fitting,
                              const rgm_fitted_partition *blocks, const rgm_hierarchy *hierarchy)
{
    const rgm_block_problem *problem = &blocks->problem;
    RGM_POOL(pool);
    rgm_assignment none;
    RGM_TRY(rgm_assignment_init(context, &pool, problem, &none));
    double flat;
    RGM_TRY(rgm_tally_length(context, &blocks->tally, &flat));
    RGM_TRY(rgm_assignment_length(context, problem, &none, &none.length));
    double nested =
        flat - rgm_counts_length(problem, blocks->tally.mode_counts) + hierarchy->length;
    rgm_result *result = fitting->result;
    rgm_put_integer(result, NULL, "block_count", blocks->count);
    rgm_put_text(result, NULL, "chosen_by",
                 !blocks->inferred       ? "the caller"
                 : blocks->nesting.taken ? "nested length"
                                         : "flat length");
    rgm_put_real(result, NULL, "description_length", flat);
    rgm_put_real(result, NULL, "nested_description_length", nested);
    rgm_put_real(result, NULL, "one_block_length", none.length);
    if (!blocks->inferred && blocks->count > none.count && flat > none.length &&
        !(nested <= none.length)) {
        rgm_put_note(result, "This partition describes the graph at greater length than no blocks "
                             "do, so the edges do not support it.");
    }
    if (blocks->inferred && blocks->count == none.count) {
        rgm_put_note(result,
                     "No partition was found that describes the graph more briefly than one "
                     "block%s does.",
                     problem->modes ? " for each mode" : "");
    }
    return RGM_OK;
}

static void put_search_notes(const rgm_context *context, const rgm_fitting *fitting,
                             const rgm_fitted_partition *blocks)
{
    const rgm_nesting *nesting = &blocks->nesting;
    if (nesting->taken && !(fitting->options.flags & RGM_FIT_NESTED)) {
        rgm_put_note(fitting->result,
                     "The flat prior cannot resolve so many blocks, so the nested one chose them. "
                     "%s gives the partition of the shortest flat length.",
                     RGM_SWITCH(context, "flat"));
    }
    if (nesting->finer_count > 0) {
        rgm_put_note(fitting->result,
                     "Under the nested prior, %" PRIu32 " finer blocks are %.0f nats shorter; %s "
                     "looks for the best such partition.",
                     nesting->finer_count, nesting->saving, RGM_SWITCH(context, "nested"));
    }
    if (blocks->count > RGM_MOST_BLOCKS - RGM_MOST_BLOCKS / 64) {
        rgm_put_note(fitting->result, "The search stops at %d blocks, and there may be more.",
                     RGM_MOST_BLOCKS);
    }
    if (blocks->count > (blocks->problem.modes ? 2U : 1U)) {
        rgm_put_note(fitting->result,
                     "The partition was fitted to these same edges, so an interval or a test that "
                     "takes it as given is too confident.");
    }
}

static void put_blocks(const rgm_fitting *fitting, const rgm_fitted_partition *blocks,
                       const rgm_hierarchy *hierarchy)
{
    rgm_result *result = fitting->result;
    rgm_put_cells(result, "blocks", "block", RGM_TYPE_INTEGER, blocks->labels, blocks->count);
    rgm_put_cells(result, "blocks", "nodes", RGM_TYPE_INTEGER, blocks->sizes, blocks->count);
    for (uint64_t block = 0; block < blocks->count; block++) {
        char text[RGM_REAL_TEXT_SIZE];
        if (fitting->blocks.attribute) {
            rgm_put_text(result, "blocks", "name", rgm_block_name(fitting, blocks, block, text));
        }
        uint32_t number = rgm_tally_number(blocks, block);
        if (blocks->problem.modes) {
            rgm_put_integer(result, "blocks", "mode", blocks->tally.modes[number] + UINT64_C(1));
        }
        const uint32_t *ends = blocks->tally.totals[number].ends;
        uint64_t within = rgm_edges_between(blocks, block, block);
        rgm_put_integer(result, "blocks", "edges_within", within);
        rgm_put_integer(result, "blocks", "edges_outside",
                        (uint64_t)ends[0] + ends[1] - 2 * within);
        /* The last level has every block in one group. */
        for (uint32_t level = 0; level + 1 < hierarchy->levels; level++) {
            number = hierarchy->parents[level][number];
            rgm_format(text, sizeof text, "group%" PRIu32, level + 1);
            rgm_put_integer(result, "blocks", text, number);
        }
    }
}

static rgm_status put_edges(rgm_context *context, const rgm_fitting *fitting,
                            const rgm_fitted_partition *blocks)
{
    static const char *const columns[] = {"source", "target", "edges"};
    for (size_t i = 0; i < RGM_COUNT_OF(columns); i++) {
        rgm_put_cells(fitting->result, "block_edges", columns[i], RGM_TYPE_INTEGER, NULL, 0);
    }
    for (uint64_t r = 0; r < blocks->count; r++) {
        RGM_TRY(rgm_poll(context));
        for (uint64_t s = fitting->flags ? 0 : r; s < blocks->count; s++) {
            uint64_t row[] = {blocks->labels[r], blocks->labels[s],
                              rgm_edges_between(blocks, r, s)};
            for (size_t i = 0; i < RGM_COUNT_OF(columns) && row[2] > 0; i++) {
                rgm_put_integer(fitting->result, "block_edges", columns[i], row[i]);
            }
        }
    }
    rgm_arrange_rows(fitting->result, "block_edges", NULL, 0);
    return RGM_OK;
}

static rgm_status put_certainty(rgm_context *context, const rgm_fitting *fitting,
                                const rgm_fitted_partition *blocks)
{
    RGM_POOL(pool);
    rgm_certainty *nodes;
    RGM_TRY(rgm_find_certainty(context, &pool, &blocks->tally, blocks->key,
                               fitting->options.samples, &nodes));
    uint64_t *labels = rgm_pool_array(context, &pool, blocks->count, sizeof *labels);
    RGM_TRY(pool.status);
    for (uint64_t block = 0; block < blocks->count; block++) {
        labels[rgm_tally_number(blocks, block)] = blocks->labels[block];
    }
    RGM_FOR_POLLED (context, node, fitting->n) {
        rgm_put_real(fitting->result, "partition", "probability", nodes[node].own);
        rgm_put_integer(fitting->result, "partition", "second_block",
                        labels[nodes[node].second_block]);
        rgm_put_real(fitting->result, "partition", "second_probability", nodes[node].second);
    }
    rgm_put_note(fitting->result, "The probabilities take the model and the number of blocks as "
                                  "right, and come from the partitions near this one.");
    return RGM_OK;
}

static rgm_status put_nodes(rgm_context *context, const rgm_fitting *fitting,
                            const rgm_fitted_partition *blocks)
{
    rgm_put_cells(fitting->result, "partition", "node", RGM_TYPE_TEXT, NULL, 0);
    rgm_put_cells(fitting->result, "partition", "block", RGM_TYPE_INTEGER, NULL, 0);
    RGM_FOR_POLLED (context, node, fitting->n) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_put_text(fitting->result, "partition", "node",
                     rgm_node_id(fitting->graph->nodes, node, digits));
        rgm_put_integer(fitting->result, "partition", "block",
                        blocks->labels[blocks->block_of[node]]);
    }
    if (!blocks->inferred || fitting->n > MOST_NODES_SHOWN) {
        rgm_arrange_rows(fitting->result, "partition", NULL, 0);
    }
    return fitting->options.flags & RGM_FIT_CERTAINTY ? put_certainty(context, fitting, blocks)
                                                      : RGM_OK;
}

rgm_status rgm_put_partition(rgm_context *context, const rgm_fitting *fitting,
                             const rgm_fitted_partition *blocks)
{
    RGM_POOL(pool);
    rgm_hierarchy hierarchy = {.length = NAN};
    if (!fitting->quick) {
        RGM_TRY(rgm_find_hierarchy(context, &pool, &blocks->tally, &hierarchy));
    }
    RGM_TRY(put_lengths(context, fitting, blocks, &hierarchy));
    if (blocks->inferred) {
        put_search_notes(context, fitting, blocks);
    }
    put_blocks(fitting, blocks, &hierarchy);
    RGM_TRY(put_edges(context, fitting, blocks));
    return put_nodes(context, fitting, blocks);
}
