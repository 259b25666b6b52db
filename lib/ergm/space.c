#include "ergm/space.h"

#include "core/pace.h"
#include "graph/adjacency.h"

#include <stdlib.h>

void rgm_ergm_space_free(rgm_ergm_space *space)
{
    if (space) {
        rgm_formula_free(space->formula);
        rgm_pool_clear(&space->memory);
        free(space);
    }
}

static const char *curved_name(rgm_context *context, rgm_pool *pool, const rgm_term *term,
                               const char *ending)
{
    char name[RGM_MESSAGE_SIZE];
    rgm_format(name, sizeof name, term->offset ? "offset(%s%s)" : "%s%s", term->curve, ending);
    return rgm_pool_copy(context, pool, name, strlen(name) + 1, 1);
}

static rgm_status list_coefficients(rgm_context *context, rgm_ergm_space *space)
{
    const rgm_formula *formula = space->formula;
    rgm_pool *pool = &space->memory;
    space->term_count = formula->term_count;
    space->terms =
        rgm_pool_copy(context, pool, formula->terms, space->term_count, sizeof(rgm_term));
    space->coefficients = rgm_pool_array(context, pool, formula->count + 2 * space->term_count,
                                         sizeof *space->coefficients);
    RGM_TRY(pool->status);
    space->dependence = RGM_ON_NO_EDGE;
    for (size_t i = 0; i < space->term_count; i++) {
        const rgm_term *term = &formula->terms[i];
        space->terms[i].first = space->count;
        space->terms[i].count = term->curve ? 2 : term->count;
        for (size_t k = 0; k < space->terms[i].count; k++) {
            const char *name = term->curve ? curved_name(context, pool, term, k ? ".decay" : "")
                                           : formula->names[term->first + k];
            space->coefficients[space->count++] =
                (rgm_coefficient){name, term, term->first + k, term->curve && k == 1};
        }
        space->dependence = (rgm_dependence)rgm_min(space->dependence, term->dependence);
        space->reads_reverse |= term->dependence == RGM_ON_REVERSE_ARC;
        space->closes_triangles |= term->closes_triangles;
    }
    return pool->status;
}

static rgm_status list_special_pairs(rgm_context *context, rgm_ergm_space *space)
{
    uint64_t capacity = 0;
    for (size_t i = 0; i < space->term_count; i++) {
        capacity += space->terms[i].special_pair_count;
    }
    RGM_TRY(
        rgm_pair_list_open(context, &space->memory, capacity, space->directed, &space->special));
    for (size_t i = 0; i < space->term_count; i++) {
        const rgm_node *ends = space->terms[i].special_pairs;
        RGM_FOR_POLLED (context, pair, space->terms[i].special_pair_count) {
            bool turn = !rgm_is_forwards(space, ends[2 * pair], ends[2 * pair + 1]);
            if (rgm_may_tie(space, ends[2 * pair], ends[2 * pair + 1])) {
                rgm_pair_list_add(&space->special, ends[2 * pair + turn], ends[2 * pair + !turn]);
            }
        }
    }
    return RGM_OK;
}

/* With `table` NULL it only finds the width. */
static rgm_status tabulate(rgm_context *context, rgm_ergm_space *space, double *change,
                           rgm_part *table)
{
    const rgm_node_sets *classes = &space->classes;
    uint64_t spent = 0;
    for (uint64_t cell = 0; cell < classes->count * classes->count; cell++) {
        rgm_node tail;
        rgm_node head;
        rgm_cell_example(classes, cell / classes->count, cell % classes->count, &tail, &head);
        if (rgm_may_tie(space, tail, head)) {
            rgm_add_independent(space, tail, head, true, change);
        }
        size_t used = 0;
        for (size_t k = 0; k < space->count; k++) {
            if (table && change[k] != 0) {
                table[cell * space->width + used] = (rgm_part){change[k], k};
            }
            used += change[k] != 0;
            change[k] = 0;
        }
        space->width = rgm_max(space->width, used);
        for (; table && used < space->width; used++) {
            table[cell * space->width + used] = (rgm_part){0, space->count};
        }
        RGM_TRY(rgm_spend(context, &spent, space->count));
    }
    return RGM_OK;
}

static rgm_status tabulate_cells(rgm_context *context, rgm_ergm_space *space)
{
    uint64_t count = space->classes.count;
    if (space->groups.of_node != space->classes.of_node) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    double *change = rgm_pool_zeroed(context, &pool, space->count, sizeof *change);
    RGM_TRY(pool.status);
    RGM_TRY(tabulate(context, space, change, NULL));
    rgm_part *table =
        rgm_pool_array(context, &space->memory, count * count * space->width, sizeof *table);
    RGM_TRY(space->memory.status);
    space->cell_parts = table;
    return tabulate(context, space, change, table);
}

static double count_pairs(const rgm_ergm_space *space)
{
    uint64_t pairs = rgm_pair_count(space->n, 0);
    if (space->modes) {
        uint64_t second = 0;
        for (uint64_t node = 0; node < space->n; node++) {
            second += space->modes[node];
        }
        pairs = second * (space->n - second);
    }
    return (double)pairs * (space->directed ? 2 : 1);
}

rgm_status rgm_ergm_space_new(rgm_context *context, const char *formula, const char *constraints,
                              const rgm_graph *graph, rgm_ergm_space **space)
{
    RGM_OWNED(rgm_ergm_space) built = rgm_allocate_zeroed(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    RGM_TRY(rgm_formula_bind(context, formula, graph, RGM_FORMULA_OF_ERGM, &built->formula));
    RGM_TRY(rgm_read_constraints(context, constraints, graph, &built->constraints));
    built->n = graph->n;
    built->directed = graph->directed;
    built->modes = built->formula->nodes->modes;
    built->pairs = count_pairs(built);
    RGM_TRY(list_coefficients(context, built));
    RGM_TRY(list_special_pairs(context, built));
    RGM_TRY(rgm_sort_into_classes(context, built));
    RGM_TRY(tabulate_cells(context, built));
    *space = RGM_TAKE(built);
    return RGM_OK;
}

rgm_status rgm_check_coefficients(rgm_context *context, const rgm_ergm_space *space,
                                  const double *coefficients)
{
    for (size_t k = 0; k < space->count; k++) {
        double value = coefficients[k];
        bool decay = space->coefficients[k].is_decay;
        if (decay ? !(value >= 0 && isfinite(value)) : !(isinf(value) || fabs(value) <= 1e100)) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "the coefficient of %s is %g; it must be %s",
                            space->coefficients[k].name, value,
                            decay ? "finite, and 0 or more" : "infinite, or from -1e100 to 1e100");
        }
    }
    return RGM_OK;
}

rgm_status rgm_ergm_fix_terms(rgm_context *context, const rgm_ergm_space *space,
                              const double *coefficients, rgm_pool *pool, rgm_term **terms)
{
    *terms = rgm_pool_copy(context, pool, space->terms, space->term_count, sizeof **terms);
    RGM_TRY(pool->status);
    for (size_t i = 0; i < space->term_count; i++) {
        size_t first = space->terms[i].first;
        if (space->terms[i].curve) {
            const rgm_term *curved = &space->formula->terms[i];
            RGM_TRY(curved->at_decay(context, curved, coefficients[first + 1], pool, &(*terms)[i]));
            (*terms)[i].first = first;
        }
    }
    return RGM_OK;
}

rgm_status rgm_ergm_ties(rgm_context *context, const rgm_ergm_space *space, const rgm_graph *graph,
                         rgm_edge_list *ties)
{
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &rows));
    RGM_TRY(
        rgm_edge_list_reserve(context, ties, rows->offsets[rows->n] / (graph->directed ? 1 : 2)));
    uint64_t spent = 0;
    for (uint64_t node = 0; node < rows->n; node++) {
        rgm_node tail = (rgm_node)node;
        for (uint64_t i = rows->offsets[node]; i < rows->offsets[node + 1]; i++) {
            rgm_node head = rows->neighbors[i];
            if (rgm_is_forwards(space, tail, head)) {
                RGM_TRY(rgm_edge_list_add(context, ties, tail, head));
            }
        }
        RGM_TRY(rgm_spend(context, &spent, 1 + rgm_degree(rows, node)));
    }
    return RGM_OK;
}

void rgm_add_independent(const rgm_ergm_space *space, rgm_node tail, rgm_node head, bool by_class,
                         double *change)
{
    for (size_t i = 0; i < space->term_count; i++) {
        const rgm_term *term = &space->terms[i];
        if (term->dependence == RGM_ON_NO_EDGE && !(by_class && term->special_pair_count)) {
            term->change(term, NULL, tail, head, false, change + term->first);
        }
    }
}

rgm_status rgm_add_reciprocal(rgm_context *context, const rgm_ergm_space *space,
                              rgm_toggle_graph *empty, rgm_node tail, rgm_node head, bool reversed,
                              double *change)
{
    if (!space->reads_reverse) {
        return RGM_OK;
    }
    if (reversed) {
        RGM_TRY(rgm_toggle_add(context, empty, head, tail));
    }
    for (size_t i = 0; i < space->term_count; i++) {
        const rgm_term *term = &space->terms[i];
        if (term->dependence == RGM_ON_REVERSE_ARC) {
            term->change(term, empty, tail, head, false, change + term->first);
        }
    }
    if (reversed) {
        rgm_toggle_remove(empty, head, tail);
    }
    return RGM_OK;
}

double rgm_take_log_odds(size_t count, const double *coefficients, double *change)
{
    double sum = 0;
    for (size_t k = 0; k < count; k++) {
        sum += change[k] != 0 ? coefficients[k] * change[k] : 0;
        change[k] = 0;
    }
    return isnan(sum) ? -INFINITY : sum;
}
