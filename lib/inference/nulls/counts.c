/* `counts`: for a two-mode table of counts, uniform over the matchings of its stubs. A table then
 * has probability proportional to 1 over the product of its cells' factorials (Patefield 1981).
 *
 * Each row in turn draws its stubs from those that the columns have left. They are shared between
 * the halves of the columns, and so on down, so the time follows the links and not the counts. */
#include "core/pace.h"
#include "graph/modes.h"
#include "inference/nulls/weights.h"
#include "random/binomial.h"

#include <stdlib.h>

enum {
    /* Up to this many stubs are drawn one by one, which is quicker than a hypergeometric. */
    FEW_STUBS = 24
};

typedef struct {
    rgm_mode_lists lists;
    uint64_t *totals; /* Of each node. */
    uint64_t leaves;  /* A power of two, at least the number of columns. */
    uint64_t *tree;   /* Entry i sums entries 2i and 2i + 1. The columns start at `leaves`. */
} margins;

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    RGM_TRY(rgm_take_weights(context, RGM_WHOLE_WEIGHTS, null));
    const rgm_graph *simple = null->simple;
    margins found = {.leaves = 1};
    RGM_TRY(rgm_list_modes(context, simple, &null->memory, &found.lists));
    while (found.leaves < found.lists.sizes[1]) {
        found.leaves *= 2;
    }
    found.totals = rgm_pool_zeroed(context, &null->memory, simple->n, sizeof *found.totals);
    found.tree = rgm_pool_zeroed(context, &null->memory, 2 * found.leaves, sizeof *found.tree);
    RGM_TRY(null->memory.status);
    RGM_FOR_POLLED (context, end, 2 * simple->edges) {
        found.totals[simple->ends[end]] += (uint64_t)simple->weight->reals[end / 2];
    }
    RGM_FOR_POLLED (context, column, found.lists.sizes[1]) {
        found.tree[found.leaves + column] =
            found.totals[found.lists.nodes[found.lists.sizes[0] + column]];
    }
    RGM_FOR_POLLED (context, done, found.leaves - 1) {
        uint64_t i = found.leaves - 1 - done;
        found.tree[i] = found.tree[2 * i] + found.tree[2 * i + 1];
    }
    null->state = rgm_pool_copy(context, &null->memory, &found, 1, sizeof found);
    return null->memory.status;
}

typedef struct {
    rgm_context *context;
    const margins *law;
    rgm_stream stream;
    uint64_t *tree; /* The stubs that are left. */
    rgm_node row;
    rgm_edge_list edges;
    double *counts;
    size_t capacity;
} table;

static void clear_table(table *self)
{
    rgm_edge_list_clear(&self->edges);
    free(self->counts);
}

static uint64_t draw_from_left(rgm_stream *stream, uint64_t left, uint64_t right, uint64_t stubs)
{
    if (stubs > FEW_STUBS) {
        return rgm_random_hypergeometric(stream, left, right, stubs);
    }
    uint64_t taken = 0;
    for (uint64_t i = 0; i < stubs; i++) {
        taken += rgm_random_below(stream, left + right - i) < left - taken;
    }
    return taken;
}

static rgm_status take_stubs(table *self, uint64_t entry, uint64_t stubs)
{
    const margins *law = self->law;
    if (stubs == 0) {
        return RGM_OK;
    }
    self->tree[entry] -= stubs;
    if (entry < law->leaves) {
        const uint64_t *halves = self->tree + 2 * entry;
        uint64_t left = draw_from_left(&self->stream, halves[0], halves[1], stubs);
        RGM_TRY(take_stubs(self, 2 * entry, left));
        return take_stubs(self, 2 * entry + 1, stubs - left);
    }
    size_t links = self->edges.count;
    if (links % RGM_STEPS_PER_POLL == 0) {
        RGM_TRY(rgm_poll(self->context));
    }
    RGM_TRY(rgm_reserve(self->context, &self->counts, &self->capacity, links + 1, sizeof(double)));
    self->counts[links] = (double)stubs;
    return rgm_edge_list_add(self->context, &self->edges, self->row,
                             law->lists.nodes[law->lists.sizes[0] + entry - law->leaves]);
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)runner, (void)facts;
    const margins *law = null->state;
    RGM_POOL(pool);
    __attribute__((cleanup(clear_table))) table self = {
        context, law,
        .tree = rgm_pool_copy(context, &pool, law->tree, 2 * law->leaves, sizeof(uint64_t))};
    RGM_TRY(pool.status);
    rgm_stream_open(&self.stream, context, rgm_key_draw(context), 0);
    RGM_FOR_POLLED (context, row, law->lists.sizes[0]) {
        self.row = law->lists.nodes[row];
        RGM_TRY(take_stubs(&self, 1, law->totals[self.row]));
    }
    RGM_OWNED(rgm_graph) made = NULL;
    double *weights;
    RGM_TRY(rgm_graph_adopt(context, null->graph->n, &self.edges, NULL, 0, &made));
    RGM_TRY(rgm_add_weight(context, made, null->simple->weight->name, &weights));
    RGM_TRY(rgm_copy_polled(context, weights, self.counts, made->edges * sizeof *weights));
    *graph = RGM_TAKE(made);
    return RGM_OK;
}

static const rgm_sampler SAMPLER = {.prepare = prepare, .draw = draw, .sets_weights = true};

const rgm_null_word rgm_counts_word = {.name = "counts",
                                       .needs = RGM_NEEDS_NO_DIRECTION | RGM_NEEDS_TWO_MODES |
                                                RGM_NEEDS_WEIGHTS,
                                       .sampler = &SAMPLER};
