/* The terms that count pairs by their shared partners: the tied pairs (esp), all pairs (dsp), the
 * untied ones (nsp) or those within a mode (b1dsp, b2dsp), and their geometrically weighted sums.
 *
 * A tie changes them in two ways. It is one edge, or *leg*, of two-paths, each of which gives some
 * other pair one more partner; and its own pair moves between the tied and the untied. */
#include "core/pace.h"
#include "term/binding.h"
#include "term/partner_counts.h"

enum {
    WEIGHTED = 8 /* In a variant, beside its rgm_pair_scope. */
};

/* What becomes of a pair with k partners. */
typedef enum {
    COUNTED,           /* It adds 1 to the value places[k], unless that is negative. */
    WEIGHED,           /* It adds weights[k] to the one value. */
    WEIGHED_WITH_SLOPE /* It also adds slopes[k] to a second. */
} tally_kind;

typedef struct {
    rgm_pair_scope scope;
    rgm_partner_type type;
    bool directed;
    tally_kind tally;
    uint64_t length; /* Of the tables: n + 1. */
    const int64_t *places;
    const double *weights;
    const double *slopes;
} partners;

RGM_INLINE void add_pairs(const partners *self, tally_kind tally, uint64_t k, double pairs,
                          double *values)
{
    if (tally != COUNTED) {
        values[0] += pairs * self->weights[k];
    } else if (self->places[k] >= 0) {
        values[self->places[k]] += pairs;
    }
    if (tally == WEIGHED_WITH_SLOPE) {
        values[1] += pairs * self->slopes[k];
    }
}

/* Pairs with k partners get one more. */
RGM_INLINE void promote(const partners *self, tally_kind tally, uint64_t k, double pairs,
                        double *values)
{
    if (tally == COUNTED) {
        add_pairs(self, tally, k, -pairs, values);
        add_pairs(self, tally, k + 1, pairs, values);
        return;
    }
    values[0] += pairs * (self->weights[k + 1] - self->weights[k]);
    if (tally == WEIGHED_WITH_SLOPE) {
        values[1] += pairs * (self->slopes[k + 1] - self->slopes[k]);
    }
}

/* Updates the pairs in which the tie is the leg from the pair's end number `end` to a partner. */
RGM_INLINE void change_leg(const partners *self, tally_kind tally, const rgm_toggle_graph *graph,
                           int end, rgm_node tail, rgm_node head, bool present, double *change)
{
    rgm_side own_side = rgm_partner_side(self->type, end);
    rgm_side far_side = rgm_partner_side(self->type, !end);
    rgm_side tie_side = end == 0 ? RGM_SIDE_OUT : RGM_SIDE_IN;
    rgm_node own = own_side == RGM_SIDE_OUT ? tail : head;
    rgm_node partner = own_side == RGM_SIDE_OUT ? head : tail;
    if (self->scope == RGM_TIED_PAIRS) {
        rgm_shared_walk walk =
            rgm_walk_shared(graph, tie_side, own, rgm_other_side(far_side), partner);
        for (rgm_node far; rgm_next_shared(graph, &walk, &far);) {
            promote(self, tally, rgm_toggle_shared(graph, own_side, own, far_side, far) - present,
                    1, change);
        }
        return;
    }
    bool in_mode = self->scope == RGM_FIRST_MODE_PAIRS || self->scope == RGM_SECOND_MODE_PAIRS;
    if (in_mode && graph->modes[own] != self->scope - RGM_FIRST_MODE_PAIRS) {
        return;
    }
    const rgm_toggle_row *row = &graph->rows[rgm_other_side(far_side)][partner];
    for (uint32_t i = 0; i < row->degree; i++) {
        rgm_node far = row->nodes[i];
        if (far != own && !(self->scope == RGM_UNTIED_PAIRS &&
                            rgm_toggle_is_neighbor(graph, tie_side, own, far))) {
            promote(self, tally, rgm_toggle_shared(graph, own_side, own, far_side, far) - present,
                    1, change);
        }
    }
}

/* What the pair of the tie itself adds to the count of pairs. */
RGM_INLINE double own_pair_sign(const partners *self)
{
    return (self->scope == RGM_TIED_PAIRS) - (self->scope == RGM_UNTIED_PAIRS);
}

RGM_INLINE void change_pairs(const partners *self, tally_kind tally, const rgm_toggle_graph *graph,
                             rgm_node tail, rgm_node head, bool present, double *change)
{
    change_leg(self, tally, graph, 0, tail, head, present, change);
    change_leg(self, tally, graph, 1, tail, head, present, change);
    if (own_pair_sign(self) != 0) {
        uint32_t shared = rgm_toggle_shared(graph, rgm_partner_side(self->type, 0), tail,
                                            rgm_partner_side(self->type, 1), head);
        add_pairs(self, tally, shared, own_pair_sign(self), change);
    }
}

RGM_KERNEL(void, change_partners, (term, graph, tail, head, present, change), const rgm_term *term,
           const rgm_toggle_graph *graph, rgm_node tail, rgm_node head, bool present,
           double *change)
{
    const partners *self = term->data;
    if (self->tally == WEIGHED && self->scope == RGM_TIED_PAIRS &&
        self->type == RGM_OUTGOING_TWO_PATH) {
        /* The usual directed gwesp gets a copy of the code in which the sides are known. */
        const partners usual = {RGM_TIED_PAIRS, RGM_OUTGOING_TWO_PATH, .weights = self->weights};
        double sum = 0;
        change_pairs(&usual, WEIGHED, graph, tail, head, present, &sum);
        change[0] += sum;
    } else if (self->tally == WEIGHED) {
        double sum = 0; /* Unlike change[0], it can stay in a register. */
        change_pairs(self, WEIGHED, graph, tail, head, present, &sum);
        change[0] += sum;
    } else {
        change_pairs(self, self->tally, graph, tail, head, present, change);
    }
}

/* The commonest case, gwesp without direction, in which one walk finds all the pairs. */
RGM_INLINE void weigh_triangles(const partners *self, bool sloped, const rgm_toggle_graph *graph,
                                rgm_node tail, rgm_node head, bool present, double *change)
{
    double sums[2] = {0, 0};
    uint32_t shared = 0;
    rgm_shared_walk walk = rgm_walk_shared(graph, RGM_SIDE_OUT, tail, RGM_SIDE_OUT, head);
    for (rgm_node k; rgm_next_shared(graph, &walk, &k); shared++) {
        uint32_t of_tail = rgm_toggle_shared(graph, RGM_SIDE_OUT, tail, RGM_SIDE_OUT, k) - present;
        uint32_t of_head = rgm_toggle_shared(graph, RGM_SIDE_OUT, head, RGM_SIDE_OUT, k) - present;
        promote(self, sloped ? WEIGHED_WITH_SLOPE : WEIGHED, of_tail, 1, sums);
        promote(self, sloped ? WEIGHED_WITH_SLOPE : WEIGHED, of_head, 1, sums);
    }
    change[0] += sums[0] + self->weights[shared];
    if (sloped) {
        change[1] += sums[1] + self->slopes[shared];
    }
}

/* A graph of up to 64 nodes, whose rows of bits are one word, gets a copy of the code that is
 * compiled for that width. */
RGM_KERNEL(void, change_weighted_ties, (term, graph, tail, head, present, change),
           const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail, rgm_node head,
           bool present, double *change)
{
    const partners *self = term->data;
    if (self->tally == WEIGHED_WITH_SLOPE) {
        weigh_triangles(self, true, graph, tail, head, present, change);
    } else if (graph->words == 1) {
        const rgm_toggle_graph tiny = {.rows = {graph->rows[RGM_SIDE_OUT]}, .words = 1};
        weigh_triangles(self, false, &tiny, tail, head, present, change);
    } else {
        weigh_triangles(self, false, graph, tail, head, present, change);
    }
}

static bool is_mutual(const rgm_toggle_graph *graph, rgm_node a, rgm_node b)
{
    return rgm_toggle_has(graph, a, b) && rgm_toggle_has(graph, b, a);
}

static uint32_t mutual_partners(const rgm_toggle_graph *graph, rgm_node a, rgm_node b)
{
    uint32_t count = 0;
    rgm_shared_walk walk = rgm_walk_shared(graph, RGM_SIDE_OUT, a, RGM_SIDE_OUT, b);
    for (rgm_node k; rgm_next_shared(graph, &walk, &k);) {
        count += rgm_toggle_has(graph, k, a) && rgm_toggle_has(graph, k, b);
    }
    return count;
}

/* An arc is a leg of reciprocated two-paths only if its reverse is present. */
static void change_reciprocated(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                                rgm_node head, bool present, double *change)
{
    const partners *self = term->data;
    add_pairs(self, self->tally, mutual_partners(graph, tail, head), own_pair_sign(self), change);
    for (int end = 0; end < 2 && rgm_toggle_has(graph, head, tail); end++) {
        rgm_node own = end == 0 ? tail : head;
        rgm_node partner = end == 0 ? head : tail;
        const rgm_toggle_row *row = &graph->rows[RGM_SIDE_OUT][partner];
        for (uint32_t i = 0; i < row->degree; i++) {
            rgm_node far = row->nodes[i];
            if (far != own && is_mutual(graph, partner, far)) {
                int tied = rgm_toggle_has(graph, own, far) + rgm_toggle_has(graph, far, own);
                double pairs = (self->scope == RGM_TIED_PAIRS ? 0 : 2) + own_pair_sign(self) * tied;
                promote(self, self->tally, mutual_partners(graph, own, far) - present, pairs,
                        change);
            }
        }
    }
}

static rgm_status measure_partners(const rgm_term *term, rgm_survey *survey, double *values)
{
    const partners *self = term->data;
    const double *counts;
    RGM_TRY(rgm_count_partners(survey, self->scope, self->type, &counts));
    RGM_FOR_POLLED (survey->context, k, self->length) {
        add_pairs(self, self->tally, k, counts[k], values);
    }
    return RGM_OK;
}

static void set_partners(rgm_term *term, const partners *self, rgm_isa isa)
{
    bool tied = self->scope == RGM_TIED_PAIRS;
    term->data = self;
    term->measure = measure_partners;
    term->closes_triangles = tied && (self->tally != COUNTED || self->places[0] < 0);
    if (self->type == RGM_RECIPROCATED_TWO_PATH) {
        term->change = change_reciprocated;
    } else if (tied && !self->directed && self->tally != COUNTED) {
        term->change = change_weighted_ties[isa];
    } else {
        term->change = change_partners[isa];
    }
}

static rgm_status weigh(rgm_context *context, rgm_pool *pool, double decay, partners *self)
{
    bool sloped = self->tally == WEIGHED_WITH_SLOPE;
    double *weights = rgm_pool_array(context, pool, self->length, sizeof *weights);
    double *slopes = rgm_pool_array(context, pool, sloped ? self->length : 0, sizeof *slopes);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, k, self->length) {
        weights[k] = rgm_geometric_weight(decay, k);
        if (sloped) {
            slopes[k] = rgm_geometric_slope(decay, k);
        }
    }
    self->weights = weights;
    self->slopes = slopes;
    return RGM_OK;
}

static rgm_status fix_decay(rgm_context *context, const rgm_term *term, double decay,
                            rgm_pool *pool, rgm_term *fixed)
{
    partners *self = rgm_pool_copy(context, pool, term->data, 1, sizeof *self);
    RGM_TRY(pool->status);
    self->tally = WEIGHED_WITH_SLOPE;
    RGM_TRY(weigh(context, pool, decay, self));
    *fixed = *term;
    fixed->count = 2;
    fixed->decay = decay;
    set_partners(fixed, self, context->isa);
    return RGM_OK;
}

static int64_t *no_places(rgm_binding *binding, partners *self)
{
    int64_t *places = rgm_term_memory(binding, self->length, sizeof *places);
    if (places) {
        memset(places, -1, self->length * sizeof *places);
    }
    self->places = places;
    return places;
}

static rgm_status bind_counts(rgm_binding *binding, partners *self, const char *stem)
{
    rgm_counts wanted = rgm_counts_argument(binding, "d", 0, UINT32_MAX);
    int64_t *places = no_places(binding, self);
    RGM_TRY(binding->status);
    for (size_t i = 0; i < wanted.count; i++) {
        if (wanted.items[i] < self->length) {
            if (places[wanted.items[i]] >= 0) {
                return rgm_refuse(binding, "d has %" PRIu64 " twice", wanted.items[i]);
            }
            places[wanted.items[i]] = (int64_t)i;
        }
        rgm_name_value(binding, "%s%" PRIu64, stem, wanted.items[i]);
    }
    return binding->status;
}

static rgm_status bind_weighted(rgm_binding *binding, rgm_term *term, partners *self,
                                const char *stem)
{
    bool curved = rgm_decay_arguments(binding);
    RGM_TRY(binding->status);
    if (!curved) {
        self->tally = WEIGHED;
        rgm_name_value(binding, "gw%s.fixed.%s", stem, RGM_NUMBER_TEXT(term->decay));
        RGM_TRY(binding->status);
        return weigh(binding->context, binding->memory, term->decay, self);
    }
    uint64_t most = rgm_max(binding->graph->n, 2) - 2;
    if (self->scope == RGM_FIRST_MODE_PAIRS || self->scope == RGM_SECOND_MODE_PAIRS) {
        most = rgm_mode_size(binding, self->scope == RGM_FIRST_MODE_PAIRS);
    }
    uint64_t count = rgm_cutoff_argument(binding, most);
    int64_t *places = no_places(binding, self);
    RGM_TRY(binding->status);
    for (uint64_t k = 1; k <= count; k++) {
        places[rgm_min(k, self->length - 1)] = (int64_t)k - 1;
        rgm_name_value(binding, "%s#%" PRIu64, stem, k);
    }
    term->curve = rgm_term_text(binding, "gw%s", stem);
    term->at_decay = fix_decay;
    return binding->status;
}

static rgm_status bind_partners(rgm_binding *binding, rgm_term *term)
{
    static const char *const types[] = {"OTP", "ITP", "OSP", "ISP", "RTP", NULL};
    static const char *const stems[] = {"esp", "dsp", "b1dsp", "b2dsp", "nsp"};
    bool directed = binding->graph->directed;
    partners *self = rgm_term_memory(binding, 1, sizeof *self);
    rgm_partner_type type = (rgm_partner_type)rgm_choice_argument(binding, "type", types);
    RGM_TRY(binding->status);
    *self = (partners){.scope = (rgm_pair_scope)(term->type->variant % WEIGHTED),
                       .type = directed ? type : RGM_OUTGOING_TWO_PATH,
                       .directed = directed,
                       .length = binding->graph->n + 1};
    const char *stem = directed ? rgm_term_text(binding, "%s.%s", stems[self->scope], types[type])
                                : stems[self->scope];
    RGM_TRY(term->type->variant & WEIGHTED ? bind_weighted(binding, term, self, stem)
                                           : bind_counts(binding, self, stem));
    set_partners(term, self, binding->context->isa);
    return RGM_OK;
}

#define COUNTS "d, type"
#define WEIGHTS "decay, fixed, cutoff, type"
#define NO_TRIANGLES "a two-mode graph has no triangles, so write b1dsp, b2dsp or their gw forms"
#define NO_MODES "write dsp or gwdsp, or read the graph as two-mode"

/* statnet's older names for a directed graph start with d. */
#define WITH_OLD_NAME(name, arguments, summary, suits, variant, advice)                            \
    {name, arguments, summary, suits, bind_partners, variant, .instead = (advice)},                \
    {                                                                                              \
        "d" name, arguments, NULL, suits, bind_partners, variant, .instead = (advice)              \
    }

const rgm_term_type rgm_shared_partner_terms[] = {
    WITH_OLD_NAME("esp", COUNTS, "the edges whose ends have d shared partners", RGM_FOR_ONE_MODE,
                  RGM_TIED_PAIRS, NO_TRIANGLES),
    WITH_OLD_NAME("dsp", COUNTS, "the pairs with d shared partners", RGM_FOR_ALL, RGM_ALL_PAIRS,
                  NULL),
    WITH_OLD_NAME("nsp", COUNTS, "the pairs with no edge and d shared partners", RGM_FOR_ALL,
                  RGM_UNTIED_PAIRS, NULL),
    WITH_OLD_NAME("gwesp", WEIGHTS, "the edges, weighted geometrically by their shared partners",
                  RGM_FOR_ONE_MODE, WEIGHTED | RGM_TIED_PAIRS, NO_TRIANGLES),
    WITH_OLD_NAME("gwdsp", WEIGHTS, "the pairs, weighted geometrically by their shared partners",
                  RGM_FOR_ALL, WEIGHTED | RGM_ALL_PAIRS, NULL),
    WITH_OLD_NAME("gwnsp", WEIGHTS, "the same, for the pairs with no edge", RGM_FOR_ALL,
                  WEIGHTED | RGM_UNTIED_PAIRS, NULL),
    {"b1dsp", "d", "the pairs in the first mode with d shared partners", RGM_FOR_TWO_MODES,
     bind_partners, RGM_FIRST_MODE_PAIRS, .instead = NO_MODES},
    {"b2dsp", "d", "the pairs in the second mode with d shared partners", RGM_FOR_TWO_MODES,
     bind_partners, RGM_SECOND_MODE_PAIRS, .instead = NO_MODES},
    {"gwb1dsp", "decay, fixed, cutoff", "gwdsp within the first mode", RGM_FOR_TWO_MODES,
     bind_partners, WEIGHTED | RGM_FIRST_MODE_PAIRS, .instead = NO_MODES},
    {"gwb2dsp", "decay, fixed, cutoff", "gwdsp within the second mode", RGM_FOR_TWO_MODES,
     bind_partners, WEIGHTED | RGM_SECOND_MODE_PAIRS, .instead = NO_MODES},
    {0}};
