/* The rich club at k is the nodes of degree above k. Its coefficient is their density (Colizza et
 * al. 2006), or the weight among them over that of as many of the graph's heaviest edges (Opsahl et
 * al. 2008). A directed graph's degree is in plus out, as in the Brain Connectivity Toolbox. */
#include "core/pace.h"
#include "graph/adjacency.h"
#include "numeric/sort.h"
#include "term/weighted.h"

enum {
    PLAIN,
    WEIGHTED
};

/* What each club has. The entry at k is for the nodes of degree above k. */
typedef struct {
    uint64_t nodes, edges;
    double weight;
} club;

static rgm_status total_degrees(rgm_context *context, const rgm_graph *simple, rgm_pool *pool,
                                uint64_t **degrees)
{
    *degrees = rgm_pool_array(context, pool, simple->n, sizeof **degrees);
    RGM_TRY(pool->status);
    return rgm_graph_degrees(context, simple, RGM_ALL, *degrees);
}

/* Fills the clubs from 0 to `last`. An edge is in those below the lesser degree of its ends. */
static rgm_status count_clubs(rgm_context *context, const rgm_graph *simple, const double *weights,
                              uint64_t last, club *clubs)
{
    RGM_POOL(pool);
    uint64_t *degrees;
    RGM_TRY(total_degrees(context, simple, &pool, &degrees));
    RGM_FOR_POLLED (context, node, simple->n) {
        if (degrees[node] > 0) {
            degrees[node] = rgm_min(degrees[node] - 1, last);
            clubs[degrees[node]].nodes++;
        }
    }
    RGM_FOR_POLLED (context, edge, simple->edges) {
        const rgm_node *ends = simple->ends + 2 * edge;
        club *richest = &clubs[rgm_min(degrees[ends[0]], degrees[ends[1]])];
        richest->edges++;
        richest->weight += weights ? weights[edge] : 0;
    }
    for (uint64_t k = last; k > 0; k--) {
        clubs[k - 1].nodes += clubs[k].nodes;
        clubs[k - 1].edges += clubs[k].edges;
        clubs[k - 1].weight += clubs[k].weight;
    }
    return RGM_OK;
}

/* Entry i is the weight of the i heaviest edges. */
static rgm_status sum_heaviest(rgm_survey *survey, const rgm_graph *simple, double **sums)
{
    uint64_t edges = simple->edges;
    double *sorted = rgm_pool_array(survey->context, &survey->memory, edges, sizeof *sorted);
    *sums = rgm_pool_array(survey->context, &survey->memory, edges + 1, sizeof **sums);
    RGM_TRY(survey->memory.status);
    RGM_TRY(
        rgm_copy_polled(survey->context, sorted, simple->weight->reals, edges * sizeof *sorted));
    RGM_TRY(rgm_sort_reals(survey->context, sorted, *sums, edges));
    (*sums)[0] = 0;
    RGM_FOR_POLLED (survey->context, i, edges) {
        (*sums)[i + 1] = (*sums)[i] + sorted[edges - 1 - i];
    }
    return RGM_OK;
}

static rgm_status measure(const rgm_term *term, rgm_survey *survey, double *values)
{
    const rgm_counts *levels = term->data;
    RGM_OWNED(rgm_graph) simple = NULL;
    double *heaviest = NULL;
    if (term->type->variant == WEIGHTED) {
        RGM_TRY(rgm_survey_weighted(term, survey, RGM_NO_NEGATIVE_WEIGHTS, &simple));
        RGM_TRY(sum_heaviest(survey, simple, &heaviest));
    } else {
        RGM_TRY(rgm_graph_simplify(survey->context, survey->graph, &simple));
    }
    uint64_t last = 0;
    for (size_t i = 0; i < levels->count; i++) {
        last = rgm_max(last, levels->items[i]);
    }
    club *clubs = rgm_pool_zeroed(survey->context, &survey->memory, last + 1, sizeof *clubs);
    RGM_TRY(survey->memory.status);
    RGM_TRY(
        count_clubs(survey->context, simple, heaviest ? simple->weight->reals : NULL, last, clubs));
    for (size_t i = 0; i < levels->count; i++) {
        const club *own = &clubs[levels->items[i]];
        double most = heaviest ? heaviest[own->edges]
                               : (double)rgm_pair_count(own->nodes, rgm_graph_flags(simple));
        values[i] = most > 0 ? (heaviest ? own->weight : (double)own->edges) / most : NAN;
    }
    return RGM_OK;
}

/* Every k from 1 at which the graph's club still has two nodes. */
static rgm_status list_levels(rgm_binding *binding, rgm_counts *levels)
{
    RGM_POOL(pool);
    RGM_OWNED(rgm_graph) simple = NULL;
    uint64_t *degrees;
    RGM_TRY(rgm_graph_simplify(binding->context, binding->graph, &simple));
    RGM_TRY(total_degrees(binding->context, simple, &pool, &degrees));
    uint64_t largest = 0;
    uint64_t second = 0;
    RGM_FOR_POLLED (binding->context, node, simple->n) {
        second = rgm_max(second, rgm_min(degrees[node], largest));
        largest = rgm_max(largest, degrees[node]);
    }
    size_t count = rgm_max(second, 2) - 1;
    uint64_t *items = rgm_term_memory(binding, count, sizeof *items);
    RGM_TRY(binding->status);
    for (size_t i = 0; i < count; i++) {
        items[i] = i + 1;
    }
    *levels = (rgm_counts){items, count};
    return RGM_OK;
}

static rgm_status bind(rgm_binding *binding, rgm_term *term)
{
    if (term->type->variant == WEIGHTED) {
        RGM_TRY(rgm_bind_weights(binding));
    }
    rgm_counts *levels = rgm_term_memory(binding, 1, sizeof *levels);
    RGM_TRY(binding->status);
    if (rgm_given(binding, "k")) {
        *levels = rgm_counts_argument(binding, "k", 0, 2 * binding->graph->n);
    } else {
        RGM_TRY(list_levels(binding, levels));
    }
    for (size_t i = 0; i < levels->count && binding->status == RGM_OK; i++) {
        rgm_name_value(binding, "%s.%" PRIu64, term->type->name, levels->items[i]);
    }
    term->data = levels;
    term->measure = measure;
    return binding->status;
}

const rgm_term_type rgm_rich_club_terms[] = {
    {"rich-club", "k", "the density among the nodes of degree above each k", RGM_FOR_ONE_MODE, bind,
     PLAIN, .instead = "nodf measures how a two-mode graph's hubs hold it together"},
    {"weighted-rich-club", "k", "their edges' weight, over that of as many of the heaviest",
     RGM_FOR_ONE_MODE, bind, WEIGHTED,
     .instead = "rich-club needs no weights, and nodf takes two modes"},
    {0}};
