/* The projection of a two-mode graph: corrects the pairs' p-values, and reports them. */
#include "core/advice.h"
#include "core/arguments.h"
#include "core/pace.h"
#include "graph/adjacency.h"
#include "inference/null_model.h"
#include "inference/projection/pairs.h"
#include "numeric/sort.h"

#include <rgm/project.h>
#include <stdlib.h>

enum {
    /* If there are more pairs, only the significant ones are listed. */
    MOST_PAIRS_LISTED = 1000 * 1000
};

static const char TABLE[] = "pairs";

static rgm_status read_options(rgm_context *context, const rgm_graph *graph,
                               const rgm_project_options *given, rgm_project_options *options)
{
    RGM_TRY(rgm_read_options(context, given, options, sizeof *options));
    RGM_TRY(rgm_check_bits(context, "options.flags", options->flags, RGM_PROJECT_SIMULATE));
    options->mode = options->mode ? options->mode : 1;
    options->level = options->level == 0 ? 0.05 : options->level;
    if (options->mode > 2) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "mode is %" PRIu64 "; it must be 1 or 2",
                        options->mode);
    }
    if (!(options->level > 0 && options->level < 1)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "level is %g; it must be between 0 and 1",
                        options->level);
    }
    RGM_TRY(rgm_settle_samples(context, 0, &options->samples));
    if (!graph->nodes->modes || graph->directed) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a projection needs an undirected two-mode graph; read it with %s",
                        RGM_SWITCH(context, graph->nodes->modes ? "undirected" : "two-mode"));
    }
    return RGM_OK;
}

/* Benjamini and Hochberg's adjustment, where one verdict may stand for many pairs. */
static rgm_status set_q(rgm_context *context, const rgm_pair_verdicts *all, uint64_t pairs)
{
    RGM_POOL(pool);
    rgm_keyed *sorted = rgm_pool_array(context, &pool, 2 * all->count, sizeof *sorted);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, i, all->count) {
        const rgm_pair_verdict *own = &all->verdicts[i];
        sorted[i] = (rgm_keyed){-2 * fmin(own->p_over, own->p_under), i};
    }
    RGM_TRY(rgm_sort_keyed(context, sorted, sorted + all->count, all->count));
    double q = 1;
    uint64_t rank = pairs;
    RGM_FOR_POLLED (context, i, all->count) {
        rgm_pair_verdict *own = &all->verdicts[sorted[i].index];
        if (own->pairs > 0) {
            q = fmin(q, -sorted[i].key * (double)pairs / (double)rank);
        }
        own->q = q;
        rank -= own->pairs;
    }
    return RGM_OK;
}

typedef struct {
    rgm_node source, target; /* Rows. */
    uint32_t shared;
    const rgm_pair_verdict *verdict;
} listed_pair;

typedef struct {
    listed_pair *items;
    uint64_t count;
} pair_list;

static bool is_over(const rgm_pair_verdict *verdict)
{
    return verdict->p_over < verdict->p_under;
}

/* The pairs whose q is at most `level`, by source and then target. */
static rgm_status list_pairs(rgm_context *context, const rgm_pairs_of_mode *pairs,
                             const rgm_pair_verdicts *all, double level, rgm_pool *pool,
                             pair_list *list)
{
    uint64_t room = 0;
    RGM_FOR_POLLED (context, i, all->count) {
        room += all->verdicts[i].q <= level ? all->verdicts[i].pairs : 0;
    }
    *list = (pair_list){rgm_pool_array(context, pool, room, sizeof *list->items)};
    RGM_TRY(pool->status);
    for (rgm_node source = 0; list->count < room; source++) {
        RGM_TRY(rgm_poll(context));
        for (rgm_node target = source + 1; target < pairs->sizes[0]; target++) {
            const rgm_pair_verdict *verdict = rgm_verdict_on(pairs, all, target, source);
            if (verdict->q <= level) {
                list->items[list->count++] = (listed_pair){
                    source, target, pairs->shared[rgm_first_pair(target) + source], verdict};
            }
        }
    }
    return RGM_OK;
}

static rgm_status put_names(rgm_context *context, const rgm_nodes *rows, pair_list list,
                            rgm_result *result)
{
    RGM_POOL(pool);
    uint32_t *ends = rgm_pool_array(context, &pool, list.count, sizeof *ends);
    const char **names = rgm_pool_array(context, &pool, rows->names.count, sizeof *names);
    RGM_TRY(pool.status);
    for (size_t row = 0; row < rows->names.count; row++) {
        names[row] = rgm_names_text(&rows->names, row);
    }
    for (int end = 0; end < 2; end++) {
        RGM_FOR_POLLED (context, i, list.count) {
            ends[i] = end ? list.items[i].target : list.items[i].source;
        }
        rgm_put_coded_text(result, TABLE, end ? "target" : "source", names, rows->names.count, ends,
                           list.count);
    }
    return RGM_OK;
}

static rgm_status put_numbers(rgm_context *context, pair_list list, rgm_result *result)
{
    static const struct {
        const char *name;
        size_t offset;
    } reals[] = {{"expected", offsetof(rgm_pair_verdict, expected)},
                 {"p_over", offsetof(rgm_pair_verdict, p_over)},
                 {"p_under", offsetof(rgm_pair_verdict, p_under)},
                 {"q", offsetof(rgm_pair_verdict, q)}};
    RGM_POOL(pool);
    uint64_t *cells = rgm_pool_array(context, &pool, list.count, sizeof *cells);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, i, list.count) {
        cells[i] = list.items[i].shared;
    }
    rgm_put_cells(result, TABLE, "shared", RGM_TYPE_INTEGER, cells, list.count);
    for (size_t column = 0; column < RGM_COUNT_OF(reals); column++) {
        RGM_FOR_POLLED (context, i, list.count) {
            memcpy(&cells[i], (const char *)list.items[i].verdict + reals[column].offset,
                   sizeof *cells);
        }
        rgm_put_cells(result, TABLE, reals[column].name, RGM_TYPE_REAL, cells, list.count);
    }
    return RGM_OK;
}

/* Arranges the table so that it prints the significant pairs, by rising p-value, and puts their
 * numbers. */
static rgm_status put_significant(rgm_context *context, pair_list list, double level,
                                  rgm_result *result)
{
    RGM_POOL(pool);
    rgm_keyed *sorted = rgm_pool_array(context, &pool, 2 * list.count, sizeof *sorted);
    size_t *rows = rgm_pool_array(context, &pool, list.count, sizeof *rows);
    RGM_TRY(pool.status);
    uint64_t count = 0;
    uint64_t over = 0;
    RGM_FOR_POLLED (context, i, list.count) {
        const rgm_pair_verdict *own = list.items[i].verdict;
        if (own->q <= level) {
            sorted[count++] = (rgm_keyed){fmin(own->p_over, own->p_under), i};
            over += is_over(own);
        }
    }
    RGM_TRY(rgm_sort_keyed(context, sorted, sorted + count, count));
    RGM_FOR_POLLED (context, i, count) {
        rows[i] = sorted[i].index;
    }
    rgm_arrange_rows(result, TABLE, rows, count);
    if (count == 0 && list.count > 0) {
        rgm_put_note(result, "No pair is significant.");
    }
    rgm_put_integer(result, NULL, "significant_over", over);
    rgm_put_integer(result, NULL, "significant_under", count - over);
    return RGM_OK;
}

static rgm_status make_backbone(rgm_context *context, const rgm_nodes *rows, pair_list list,
                                rgm_graph **backbone)
{
    static const char *const names[] = {"shared", "expected", "q", "sign"};
    RGM_EDGE_LIST(edges);
    RGM_FOR_POLLED (context, i, list.count) {
        RGM_TRY(rgm_edge_list_add(context, &edges, list.items[i].source, list.items[i].target));
    }
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(rgm_graph_adopt(context, rows->names.count, &edges, rows, 0, &made));
    for (size_t column = 0; column < RGM_COUNT_OF(names); column++) {
        RGM_OWNED(rgm_attribute) values = NULL;
        bool is_sign = column + 1 == RGM_COUNT_OF(names);
        RGM_TRY(rgm_attribute_new(context, names[column],
                                  is_sign ? RGM_ATTRIBUTE_INTEGER : RGM_ATTRIBUTE_REAL, list.count,
                                  &values));
        RGM_FOR_POLLED (context, i, list.count) {
            const rgm_pair_verdict *own = list.items[i].verdict;
            if (is_sign) {
                values->integers[i] = is_over(own) ? 1 : -1;
            } else {
                values->reals[i] = (double[]){list.items[i].shared, own->expected, own->q}[column];
            }
        }
        RGM_TRY(rgm_attributes_put(context, &made->edge_attributes, values));
    }
    made->weight = rgm_attributes_find(&made->edge_attributes, names[0]);
    *backbone = RGM_TAKE(made);
    return RGM_OK;
}

static rgm_status report(rgm_context *context, const rgm_pairs_of_mode *pairs,
                         const rgm_pair_verdicts *all, double level, rgm_result *result,
                         rgm_graph **backbone)
{
    const rgm_nodes *nodes;
    RGM_OWNED(rgm_nodes) rows = NULL;
    RGM_TRY(rgm_graph_nodes(context, pairs->graph, &nodes));
    RGM_TRY(rgm_nodes_pick(context, nodes, pairs->node_of_row, pairs->sizes[0], &rows));
    free(RGM_TAKE(rows->modes));
    RGM_POOL(pool);
    pair_list list;
    bool lists_all = pairs->count <= MOST_PAIRS_LISTED;
    RGM_TRY(list_pairs(context, pairs, all, lists_all ? 1 : level, &pool, &list));
    if (!lists_all) {
        rgm_put_note(result, "Of so many pairs, the table has only the significant ones.");
    }
    RGM_TRY(put_names(context, rows, list, result));
    RGM_TRY(put_numbers(context, list, result));
    RGM_TRY(put_significant(context, list, level, result));
    if (!backbone) {
        return RGM_OK;
    }
    RGM_TRY(list_pairs(context, pairs, all, level, &pool, &list));
    return make_backbone(context, rows, list, backbone);
}

rgm_status rgm_project(rgm_context *context, const rgm_graph *graph,
                       const rgm_project_options *options, rgm_result **result,
                       rgm_graph **backbone)
{
    if (backbone) {
        *backbone = NULL;
    }
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    rgm_project_options chosen;
    RGM_TRY(read_options(context, graph, options, &chosen));
    bool simulates = chosen.samples > 0 || chosen.flags & RGM_PROJECT_SIMULATE;
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_graph_simplify(context, graph, &simple));
    RGM_POOL(pool);
    rgm_pairs_of_mode pairs;
    RGM_TRY(rgm_list_pairs_of_mode(context, simple, (uint8_t)(chosen.mode - 1), &pool, &pairs));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_graph_size(context, graph, built));
    rgm_put_integer(built, NULL, "mode", chosen.mode);
    rgm_put_text(built, NULL, "null", simulates ? "degrees" : "beta");
    rgm_put_integer(built, NULL, "samples", 0);
    rgm_pair_verdicts all;
    RGM_TRY(simulates ? rgm_project_by_simulation(context, &pairs, chosen.samples, chosen.level,
                                                  &pool, &all, built)
                      : rgm_project_by_formula(context, &pairs, &pool, &all));
    RGM_TRY(set_q(context, &all, pairs.count));
    rgm_put_real(built, NULL, "level", chosen.level);
    rgm_put_integer(built, NULL, "pairs_tested", pairs.count);
    RGM_OWNED(rgm_graph) made = NULL;
    RGM_TRY(report(context, &pairs, &all, chosen.level, built, backbone ? &made : NULL));
    RGM_TRY(rgm_result_finish(&built, result));
    if (backbone) {
        *backbone = RGM_TAKE(made);
    }
    return RGM_OK;
}
