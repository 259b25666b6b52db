/* Nestedness and co-occurrence in a two-mode graph, with vegan's values. Each is defined by the
 * pairs of nodes of one mode, but is found here from the edges, without visiting any pair. */
#include "core/pace.h"
#include "numeric/sort.h"
#include "term/weighted.h"

#include <rgm/stats.h>

enum {
    PLAIN,
    WEIGHTED,
    BOTH_MODES = 2
};

typedef struct {
    const rgm_node *ends;
    uint64_t edges;
    const double *weights; /* NULL for plain NODF. */
    const uint8_t *modes;
    uint64_t n;
    uint64_t *degrees;
    uint64_t largest_degree;
} web;

/* The end of an edge that is in `mode`. */
RGM_INLINE rgm_node end_in(const web *self, uint64_t edge, uint64_t mode)
{
    return self->ends[2 * edge + (self->modes[self->ends[2 * edge]] ^ mode)];
}

static rgm_status count_degrees(rgm_survey *survey, web *self)
{
    self->degrees = rgm_pool_zeroed(survey->context, &survey->memory, self->n, sizeof(uint64_t));
    RGM_TRY(survey->memory.status);
    RGM_FOR_POLLED (survey->context, end, 2 * self->edges) {
        self->largest_degree = rgm_max(self->largest_degree, ++self->degrees[self->ends[end]]);
    }
    return RGM_OK;
}

static rgm_status read_web(rgm_survey *survey, web *self)
{
    const rgm_simple_edges *simple;
    RGM_TRY(rgm_survey_edges(survey, &simple));
    *self = (web){simple->ends, simple->count, .modes = survey->modes, .n = survey->graph->n};
    return count_degrees(survey, self);
}

/* As in a matrix, a weight of 0 is no link. */
static rgm_status read_weighted_web(const rgm_term *term, rgm_survey *survey, web *self)
{
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_survey_weighted(term, survey, RGM_NO_NEGATIVE_WEIGHTS, &simple));
    rgm_node *ends =
        rgm_pool_array(survey->context, &survey->memory, simple->edges, RGM_EDGE_BYTES);
    double *weights =
        rgm_pool_array(survey->context, &survey->memory, simple->edges, sizeof(double));
    RGM_TRY(survey->memory.status);
    *self = (web){ends, 0, weights, survey->modes, simple->n};
    RGM_FOR_POLLED (survey->context, edge, simple->edges) {
        memcpy(ends + 2 * self->edges, simple->ends + 2 * edge, RGM_EDGE_BYTES);
        weights[self->edges] = simple->weight->reals[edge];
        self->edges += weights[self->edges] > 0;
    }
    return count_degrees(survey, self);
}

/* A node is *richer* than another if it has a greater degree. For each node of the other mode, this
 * counts its edges to nodes that are richer than the current one. With weights they are counted in
 * a Fenwick tree for each node, by rank of weight. */
typedef struct {
    uint32_t *counts;
    uint64_t *first; /* Where each node's tree starts. */
    uint32_t *rank;  /* Of each edge: how many of that node's edges are heavier. */
} richer_edges;

static rgm_status rank_weights(rgm_context *context, const web *self, uint64_t mode, rgm_pool *pool,
                               richer_edges *richer)
{
    rgm_keyed *sorted = rgm_pool_array(context, pool, 2 * self->edges, sizeof *sorted);
    uint32_t *seen = rgm_pool_zeroed(context, pool, self->n, sizeof *seen);
    uint64_t *previous = rgm_pool_array(context, pool, self->n, sizeof *previous);
    richer->first = rgm_pool_array(context, pool, self->n, sizeof *richer->first);
    richer->rank = rgm_pool_array(context, pool, self->edges, sizeof *richer->rank);
    RGM_TRY(pool->status);
    uint64_t taken = 0;
    RGM_FOR_POLLED (context, node, self->n) {
        richer->first[node] = taken;
        taken += self->modes[node] == mode ? 0 : self->degrees[node];
    }
    RGM_FOR_POLLED (context, edge, self->edges) {
        sorted[edge] = (rgm_keyed){-self->weights[edge], edge};
    }
    RGM_TRY(rgm_sort_keyed(context, sorted, sorted + self->edges, self->edges));
    RGM_FOR_POLLED (context, i, self->edges) {
        uint64_t edge = sorted[i].index;
        rgm_node node = end_in(self, edge, !mode);
        bool ties = seen[node] > 0 && self->weights[previous[node]] == self->weights[edge];
        richer->rank[edge] = ties ? richer->rank[previous[node]] : seen[node];
        previous[node] = edge;
        seen[node]++;
    }
    return RGM_OK;
}

RGM_INLINE uint64_t count_richer(const richer_edges *richer, uint64_t edge, rgm_node node)
{
    if (!richer->rank) {
        return richer->counts[node];
    }
    uint64_t heavier = 0;
    for (uint32_t end = richer->rank[edge]; end > 0; end &= end - 1) {
        heavier += richer->counts[richer->first[node] + end - 1];
    }
    return heavier;
}

RGM_INLINE void add_richer(const web *self, richer_edges *richer, uint64_t edge, rgm_node node)
{
    if (!richer->rank) {
        richer->counts[node]++;
        return;
    }
    for (uint64_t place = richer->rank[edge]; place < self->degrees[node]; place |= place + 1) {
        richer->counts[richer->first[node] + place]++;
    }
}

/* Lists the edges by the degree of their end in `mode`. Those of degree d are from place
 * starts[d] up to starts[d + 1]. */
static rgm_status sort_by_degree(rgm_context *context, const web *self, uint64_t mode,
                                 uint64_t *starts, uint64_t *order)
{
    RGM_FOR_POLLED (context, node, self->n) {
        starts[self->degrees[node] + 2] += self->modes[node] == mode ? self->degrees[node] : 0;
    }
    RGM_FOR_POLLED (context, degree, self->largest_degree + 1) {
        starts[degree + 2] += starts[degree + 1];
    }
    RGM_FOR_POLLED (context, edge, self->edges) {
        order[starts[self->degrees[end_in(self, edge, mode)] + 1]++] = edge;
    }
    return RGM_OK;
}

/* In NODF a pair of nodes scores its shared neighbours divided by its lesser degree, or 0 if the
 * degrees are equal. So an edge from u, in `mode`, to v adds the number of v's neighbours that are
 * richer than u, divided by the degree of u. */
static rgm_status add_overlaps(rgm_context *context, const web *self, uint64_t mode, double *sum)
{
    RGM_POOL(pool);
    uint64_t *starts = rgm_pool_zeroed(context, &pool, self->largest_degree + 3, sizeof *starts);
    uint64_t *order = rgm_pool_array(context, &pool, self->edges, sizeof *order);
    richer_edges richer = {
        rgm_pool_zeroed(context, &pool, self->weights ? self->edges : self->n, sizeof(uint32_t))};
    RGM_TRY(pool.status);
    if (self->weights) {
        RGM_TRY(rank_weights(context, self, mode, &pool, &richer));
    }
    RGM_TRY(sort_by_degree(context, self, mode, starts, order));
    uint64_t spent = 0;
    for (uint64_t degree = self->largest_degree; degree > 0; degree--) {
        const uint64_t *edges = order + starts[degree];
        uint64_t count = starts[degree + 1] - starts[degree];
        RGM_TRY(rgm_spend(context, &spent, 1 + count));
        uint64_t shared = 0;
        RGM_FOR_POLLED (context, i, count) {
            shared += count_richer(&richer, edges[i], end_in(self, edges[i], !mode));
        }
        RGM_FOR_POLLED (context, i, count) {
            add_richer(self, &richer, edges[i], end_in(self, edges[i], !mode));
        }
        *sum += (double)shared / (double)degree;
    }
    return RGM_OK;
}

typedef struct {
    uint64_t mode; /* 0, 1 or BOTH_MODES. */
    double pairs;  /* The pairs of nodes in that mode, isolated ones included. */
} scope;

static rgm_status measure_nodf(const rgm_term *term, rgm_survey *survey, double *value)
{
    const scope *over = term->data;
    web self;
    RGM_TRY(term->type->variant == WEIGHTED ? read_weighted_web(term, survey, &self)
                                            : read_web(survey, &self));
    for (uint64_t mode = 0; mode < 2; mode++) {
        if (over->mode == mode || over->mode == BOTH_MODES) {
            RGM_TRY(add_overlaps(survey->context, &self, mode, value));
        }
    }
    *value *= 100 / over->pairs;
    return RGM_OK;
}

/* Sums (d_i - s)(d_j - s) over the pairs, where s counts their shared neighbours. The sum of
 * s (s - 1) / 2 is the number of four-cycles, and the other sums are over edges and nodes. */
static rgm_status measure_c_score(const rgm_term *term, rgm_survey *survey, double *value)
{
    const scope *over = term->data;
    web self;
    uint64_t four_cycles;
    RGM_TRY(read_web(survey, &self));
    RGM_TRY(rgm_count_four_cycles(survey->context, survey->graph, &four_cycles));
    rgm_wide twice = (rgm_wide)self.edges * self.edges + 4 * (rgm_wide)four_cycles;
    RGM_FOR_POLLED (survey->context, edge, self.edges) {
        rgm_wide own = self.degrees[end_in(&self, edge, over->mode)];
        rgm_wide others = self.degrees[end_in(&self, edge, !over->mode)] - 1;
        twice += others - own - 2 * own * others;
    }
    *value = (double)twice / 2 / over->pairs;
    return RGM_OK;
}

static rgm_status bind_scope(rgm_binding *binding, rgm_term *term, uint64_t usual_mode)
{
    scope *over = rgm_term_memory(binding, 1, sizeof *over);
    double given = rgm_number_argument(binding, "mode", (double)usual_mode + 1);
    RGM_TRY(binding->status);
    if (rgm_given(binding, "mode") && given != 1 && given != 2) {
        return rgm_refuse(binding, "mode is %g; it must be 1 (rows) or 2 (columns)", given);
    }
    over->mode = (uint64_t)given - 1;
    for (uint8_t mode = 0; mode < 2; mode++) {
        if (over->mode == mode || over->mode == BOTH_MODES) {
            over->pairs += (double)rgm_pair_count(rgm_mode_size(binding, mode), 0);
        }
    }
    term->data = over;
    rgm_name_value(binding, "%s", term->type->name);
    return binding->status;
}

static rgm_status bind_nodf(rgm_binding *binding, rgm_term *term)
{
    if (term->type->variant == WEIGHTED) {
        RGM_TRY(rgm_bind_weights(binding));
    }
    term->measure = measure_nodf;
    return bind_scope(binding, term, BOTH_MODES);
}

static rgm_status bind_c_score(rgm_binding *binding, rgm_term *term)
{
    term->measure = measure_c_score;
    return bind_scope(binding, term, 1);
}

const rgm_term_type rgm_nestedness_terms[] = {
    {"nodf", "mode", "nestedness by overlap and decreasing fill, from 0 to 100", RGM_FOR_TWO_MODES,
     bind_nodf, PLAIN, .nearest = "b1star(2) + b2star(2)"},
    {"weighted-nodf", "mode", "Almeida-Neto and Ulrich's weighted form of it", RGM_FOR_TWO_MODES,
     bind_nodf, WEIGHTED, .instead = "nodf needs no weights, and both need two modes"},
    {"c-score", "mode", "the mean checkerboard units of a pair, in the second mode by default",
     RGM_FOR_TWO_MODES, bind_c_score, .nearest = "cycle(4)"},
    {0}};
