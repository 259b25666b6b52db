/* The terms of three nodes: triangles and their directed forms, the edges that are in one, and the
 * triad census. */
#include "core/pace.h"
#include "motif/methods.h"
#include "motif/triad.h"
#include "stats/closure.h"
#include "term/binding.h"
#include "term/families/paths.h"
#include "term/survey.h"
#include "term/toggle_graph.h"

#include <rgm/stats.h>

/* The bits of a variant. */
enum {
    TRANSITIVE = 1,
    CYCLIC = 2,
    TIES = 4 /* It counts the edges that are in such a triple, and not the triples. */
};

/* The nodes that are neighbours of both `a` and `b`, on those sides, and have the level of `a`. */
RGM_INLINE uint32_t partners(const rgm_toggle_graph *graph, const uint32_t *level_of,
                             rgm_side a_side, rgm_node a, rgm_side b_side, rgm_node b)
{
    if (!level_of) {
        return rgm_toggle_shared(graph, a_side, a, b_side, b);
    }
    const rgm_node *neighbors = rgm_toggle_neighbors(graph, a_side, a);
    uint32_t count = 0;
    for (uint32_t i = 0; i < rgm_toggle_degree(graph, a_side, a); i++) {
        count += level_of[neighbors[i]] == level_of[a] &&
                 rgm_toggle_is_neighbor(graph, b_side, b, neighbors[i]);
    }
    return count;
}

RGM_INLINE uint32_t two_paths(const rgm_toggle_graph *graph, const uint32_t *level_of,
                              rgm_node from, rgm_node to)
{
    return partners(graph, level_of, RGM_SIDE_OUT, from, RGM_SIDE_IN, to);
}

RGM_KERNEL(void, change_triples, (term, graph, tail, head, present, change), const rgm_term *term,
           const rgm_toggle_graph *graph, rgm_node tail, rgm_node head, bool present,
           double *change)
{
    (void)present;
    const rgm_match *match = term->data;
    const uint32_t *level_of = match->factor.of_node;
    if (level_of && level_of[tail] != level_of[head]) {
        return;
    }
    uint64_t count = 0;
    if (term->type->variant & CYCLIC) {
        count += two_paths(graph, level_of, head, tail);
    }
    if (term->type->variant & TRANSITIVE && graph->directed) {
        count += two_paths(graph, level_of, tail, head);
        count += partners(graph, level_of, RGM_SIDE_OUT, tail, RGM_SIDE_OUT, head);
        count += partners(graph, level_of, RGM_SIDE_IN, tail, RGM_SIDE_IN, head);
    }
    rgm_add_at_level(match, tail, (double)count, change);
}

/* The toggled edge counts if it has a two-path. It is also a leg of two-paths, and each of those
 * makes another edge count if that edge has no other. */
RGM_KERNEL(void, change_ties, (term, graph, tail, head, present, change), const rgm_term *term,
           const rgm_toggle_graph *graph, rgm_node tail, rgm_node head, bool present,
           double *change)
{
    const rgm_match *match = term->data;
    const uint32_t *level_of = match->factor.of_node;
    if (level_of && level_of[tail] != level_of[head]) {
        return;
    }
    bool cyclic = term->type->variant & CYCLIC;
    uint64_t count = two_paths(graph, level_of, cyclic ? head : tail, cyclic ? tail : head) > 0;
    const rgm_node *after = rgm_toggle_neighbors(graph, RGM_SIDE_OUT, head);
    for (uint32_t i = 0; i < rgm_toggle_degree(graph, RGM_SIDE_OUT, head); i++) {
        count +=
            (!level_of || level_of[after[i]] == level_of[tail]) &&
            rgm_toggle_is_neighbor(graph, cyclic ? RGM_SIDE_IN : RGM_SIDE_OUT, tail, after[i]) &&
            two_paths(graph, level_of, tail, after[i]) == present;
    }
    const rgm_node *before = rgm_toggle_neighbors(graph, RGM_SIDE_IN, tail);
    for (uint32_t i = 0; i < rgm_toggle_degree(graph, RGM_SIDE_IN, tail); i++) {
        count +=
            (!level_of || level_of[before[i]] == level_of[tail]) &&
            rgm_toggle_is_neighbor(graph, cyclic ? RGM_SIDE_OUT : RGM_SIDE_IN, head, before[i]) &&
            two_paths(graph, level_of, before[i], head) == present;
    }
    rgm_add_at_level(match, tail, (double)count, change);
}

/* Counts the closed triples within each level of the rgm_factor whose address is `variant`, or in
 * the whole graph if that is 0. */
static rgm_status find_closures(rgm_survey *survey, uint64_t variant, const void **found)
{
    const rgm_factor *factor = (const rgm_factor *)(uintptr_t)variant; // NOLINT(*-int-to-ptr)
    uint64_t levels = factor ? factor->count : 1;
    rgm_closure *closures =
        rgm_pool_array(survey->context, &survey->memory, levels, sizeof *closures);
    RGM_TRY(survey->memory.status);
    *found = closures;
    return rgm_count_closure(survey->context, survey->graph, factor ? factor->of_node : NULL,
                             levels, closures);
}

static double closure_value(const rgm_closure *closure, uint32_t variant, bool directed)
{
    if (variant & TIES) {
        uint64_t arcs = variant & CYCLIC ? closure->cyclic_arcs : closure->transitive_arcs;
        return (double)(directed ? arcs : arcs / 2);
    }
    if (!directed) {
        return (double)closure->cyclic_triples / 2;
    }
    return (double)((variant & TRANSITIVE ? closure->transitive_triples : 0) +
                    (variant & CYCLIC ? closure->cyclic_triples : 0));
}

static rgm_status measure_closure(const rgm_term *term, rgm_survey *survey, double *values)
{
    const rgm_match *match = term->data;
    const rgm_factor *factor = match->factor.of_node ? &match->factor : NULL;
    bool directed = survey->graph->directed;
    if (!factor && !directed && !(term->type->variant & TIES)) {
        return rgm_survey_triangles(survey, values);
    }
    const rgm_closure *closures;
    RGM_TRY(rgm_share_work(survey, find_closures, (uintptr_t)factor, (void *)&closures));
    RGM_FOR_POLLED (survey->context, level, factor ? factor->count : 1) {
        values[match->diff ? level : 0] +=
            closure_value(&closures[level], term->type->variant, directed);
    }
    return RGM_OK;
}

static rgm_status bind_closure(rgm_binding *binding, rgm_term *term)
{
    const rgm_match *match = rgm_optional_match(binding, "attr", RGM_KEEP_ALL_LEVELS);
    RGM_TRY(binding->status);
    rgm_name_matches(binding, match, term->type->name);
    if (!match->diff && term->type->variant != (TRANSITIVE | CYCLIC)) {
        rgm_note_levels_left_out(binding);
    }
    term->data = match;
    term->measure = measure_closure;
    term->closes_triangles = true;
    term->change =
        (term->type->variant & TIES ? change_ties : change_triples)[binding->context->isa];
    return binding->status;
}

/* The two-paths less the transitive triples. */
RGM_KERNEL(void, change_intransitive, (term, graph, tail, head, present, change),
           const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail, rgm_node head,
           bool present, double *change)
{
    double closed = 0;
    change_triples_body(term, graph, tail, head, present, &closed);
    change[0] += rgm_two_paths_through(graph, tail, head, present) - closed;
}

static rgm_status measure_intransitive(const rgm_term *term, rgm_survey *survey, double *values)
{
    double paths;
    RGM_TRY(rgm_count_directed_two_paths(survey->context, survey->graph, &paths));
    RGM_TRY(measure_closure(term, survey, values));
    values[0] = paths - values[0];
    return RGM_OK;
}

static rgm_status bind_intransitive(rgm_binding *binding, rgm_term *term)
{
    RGM_TRY(bind_closure(binding, term));
    term->closes_triangles = false;
    term->measure = measure_intransitive;
    term->change = change_intransitive[binding->context->isa];
    return RGM_OK;
}

/* Davis and Leinhardt's triads, each with an example: the links from a to b, a to c and b to c. */
static const char *const triad_names[RGM_TRIAD_CLASSES] = {
    "003",  "012",  "102", "021D", "021U", "021C", "111D", "111U",
    "030T", "030C", "201", "120D", "120U", "120C", "210",  "300"};
static const uint8_t triad_links[RGM_TRIAD_CLASSES][3] = {
    {0, 0, 0}, {1, 0, 0}, {3, 0, 0}, {1, 1, 0}, {2, 2, 0}, {1, 2, 0}, {3, 2, 0}, {3, 1, 0},
    {1, 1, 1}, {1, 2, 1}, {3, 3, 0}, {1, 1, 3}, {2, 2, 3}, {1, 2, 3}, {1, 3, 3}, {3, 3, 3}};

/* For each class, the value that counts it, from 1, or 0 for none. A class is as in triad.h or, in
 * an undirected graph, the number of edges. */
typedef struct {
    uint8_t value_of[RGM_TRIAD_CLASSES];
} census;

RGM_INLINE void add_triads(const census *self, uint32_t class, double count, double *values)
{
    if (self->value_of[class]) {
        values[self->value_of[class] - 1] += count;
    }
}

RGM_KERNEL(void, change_undirected_census, (term, graph, tail, head, present, change),
           const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail, rgm_node head,
           bool present, double *change)
{
    double both = two_paths(graph, NULL, tail, head);
    double one = rgm_two_paths_through(graph, tail, head, present) - 2 * both;
    double none = (double)graph->n - 2 - one - both;
    add_triads(term->data, 0, -none, change);
    add_triads(term->data, 1, none - one, change);
    add_triads(term->data, 2, one - both, change);
    add_triads(term->data, 3, both, change);
}

static void change_directed_census(const rgm_term *term, const rgm_toggle_graph *graph,
                                   rgm_node tail, rgm_node head, bool present, double *change)
{
    (void)present;
    /* The third nodes by their four bits: the link from the tail, and the link from the head. */
    uint64_t thirds[16] = {graph->n - 2};
    for (unsigned list = 0; list < 4; list++) {
        rgm_side side = list % 2 ? RGM_SIDE_IN : RGM_SIDE_OUT;
        rgm_node end = list < 2 ? tail : head;
        const rgm_node *neighbors = rgm_toggle_neighbors(graph, side, end);
        for (uint32_t i = 0; i < rgm_toggle_degree(graph, side, end); i++) {
            rgm_node third = neighbors[i];
            unsigned links = (unsigned)(rgm_toggle_has(graph, tail, third) |
                                        rgm_toggle_has(graph, third, tail) << 1 |
                                        rgm_toggle_has(graph, head, third) << 2 |
                                        rgm_toggle_has(graph, third, head) << 3);
            bool is_first_meeting = links % (1U << list) == 0 && third != tail && third != head;
            thirds[links] += is_first_meeting;
            thirds[0] -= is_first_meeting;
        }
    }
    uint32_t back = rgm_toggle_has(graph, head, tail) ? RGM_LINK_IN : 0;
    for (uint32_t links = 0; links < 16; links++) {
        if (thirds[links] > 0) {
            uint32_t without = rgm_triad_code(back, links % 4, links / 4);
            uint32_t with = rgm_triad_code(back | RGM_LINK_OUT, links % 4, links / 4);
            add_triads(term->data, rgm_triad_class(without), -(double)thirds[links], change);
            add_triads(term->data, rgm_triad_class(with), (double)thirds[links], change);
        }
    }
}

static rgm_status count_undirected_triads(rgm_survey *survey, double *counts)
{
    const uint64_t *degrees;
    RGM_TRY(rgm_survey_degrees(survey, RGM_ALL, &degrees));
    RGM_TRY(rgm_survey_triangles(survey, &counts[3]));
    rgm_wide n = survey->graph->n;
    rgm_wide ends = 0;
    rgm_wide paths = 0;
    RGM_FOR_POLLED (survey->context, node, survey->graph->n) {
        ends += degrees[node];
        paths += degrees[node] * (degrees[node] - 1) / 2;
    }
    rgm_wide three = (rgm_wide)counts[3];
    rgm_wide two = paths - 3 * three;
    rgm_wide one = ends / 2 * (n - 2) - 2 * two - 3 * three;
    rgm_wide all = n * (n - 1) * (n - 2) / 6;
    counts[0] = (double)(all - one - two - three);
    counts[1] = (double)one;
    counts[2] = (double)two;
    return RGM_OK;
}

static rgm_status count_triads(rgm_survey *survey, uint64_t variant, const void **found)
{
    (void)variant;
    rgm_context *context = survey->context;
    double *counts = rgm_pool_zeroed(context, &survey->memory, RGM_TRIAD_CLASSES, sizeof *counts);
    RGM_TRY(survey->memory.status);
    *found = counts;
    if (!survey->graph->directed) {
        return count_undirected_triads(survey, counts);
    }
    RGM_OWNED(rgm_catalogue) catalogue = NULL;
    RGM_TRY(rgm_catalogue_new(context, true, 3, RGM_CENSUS_ALL_TRIADS, &catalogue));
    uint64_t whole[RGM_TRIAD_CLASSES];
    RGM_TRY(rgm_count_catalogued(context, catalogue, survey->graph, whole, NULL));
    for (uint32_t class = 0; class < RGM_TRIAD_CLASSES; class ++) {
        counts[class] = (double)whole[class];
    }
    return RGM_OK;
}

static rgm_status measure_census(const rgm_term *term, rgm_survey *survey, double *values)
{
    const double *counts;
    RGM_TRY(rgm_share_work(survey, count_triads, 0, (void *)&counts));
    for (uint32_t class = 0; class < RGM_TRIAD_CLASSES; class ++) {
        add_triads(term->data, class, counts[class], values);
    }
    return RGM_OK;
}

/* Makes the term count the `chosen` triads, in statnet's numbering: each apart, or all in one. */
static rgm_status finish_census(rgm_binding *binding, rgm_counts chosen, bool apart)
{
    bool directed = binding->graph->directed;
    census *self = rgm_term_memory(binding, 1, sizeof *self);
    RGM_TRY(binding->status);
    for (size_t i = 0; i < chosen.count; i++) {
        const uint8_t *links = triad_links[chosen.items[i]];
        uint64_t class = directed ? rgm_triad_class(rgm_triad_code(links[0], links[1], links[2]))
                                  : chosen.items[i];
        if (self->value_of[class]) {
            return rgm_refuse(binding, "levels chooses the same one twice");
        }
        self->value_of[class] = apart ? (uint8_t)(i + 1) : 1;
    }
    binding->term->data = self;
    binding->term->measure = measure_census;
    binding->term->change =
        directed ? change_directed_census : change_undirected_census[binding->context->isa];
    return RGM_OK;
}

/* Unlike other levels, triads are numbered from 0, and NULL is the default. */
static rgm_status bind_census(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    static const char *const edge_counts[] = {"0", "1", "2", "3"};
    const char *const *names = binding->graph->directed ? triad_names : edge_counts;
    uint64_t count = binding->graph->directed ? RGM_TRIAD_CLASSES : RGM_COUNT_OF(edge_counts);
    const rgm_call_argument *levels = rgm_given(binding, "levels");
    rgm_counts chosen =
        levels && levels->items[0].kind == RGM_NUMBER_ITEM
            ? rgm_counts_argument(binding, "levels", 0, count - 1)
            : rgm_choose(binding, levels ? "levels" : NULL, names, count, RGM_DROP_FIRST_LEVEL);
    for (size_t i = 0; i < chosen.count; i++) {
        rgm_name_value(binding, "triadcensus.%s", names[chosen.items[i]]);
    }
    return finish_census(binding, chosen, true);
}

static rgm_status bind_balance(rgm_binding *binding, rgm_term *term)
{
    static const uint64_t balanced[2][2] = {{1, 3}, {2, 15}};
    rgm_name_value(binding, "%s", term->type->name);
    return finish_census(binding, (rgm_counts){balanced[binding->graph->directed], 2}, false);
}

const rgm_term_type rgm_triangle_terms[] = {
    {"triangle", "attr, diff, levels", "the triangles; if directed, ttriple plus ctriple",
     RGM_FOR_ALL, bind_closure, TRANSITIVE | CYCLIC},
    {"ttriple", "attr, diff, levels", "the transitive triples: i to j, j to k and i to k",
     RGM_FOR_DIRECTED, bind_closure, TRANSITIVE, .instead = "write triangle"},
    {"ttriad", NULL},
    {"ctriple", "attr, diff, levels", "the cycles of three arcs", RGM_FOR_DIRECTED, bind_closure,
     CYCLIC, .instead = "write triangle"},
    {"ctriad", NULL},
    {"transitive", "", "ttriple, under another name", RGM_FOR_DIRECTED, bind_closure, TRANSITIVE,
     .instead = "write triangle"},
    {"intransitive", "", "the paths i to j to k with no arc from i to k", RGM_FOR_DIRECTED,
     bind_intransitive, TRANSITIVE, .instead = "write twopath and triangle"},
    {"transitiveties", "attr, diff, levels", "the edges whose ends a two-path also joins",
     RGM_FOR_ALL, bind_closure, TRANSITIVE | TIES},
    {"cyclicalties", "attr, diff, levels", "the edges that are on a cycle of three", RGM_FOR_ALL,
     bind_closure, CYCLIC | TIES},
    {"triadcensus", "levels", "the triads of each kind but the empty one", RGM_FOR_ALL,
     bind_census},
    {"balance", "", "the balanced triads: 102 and 300, or those with one edge or three",
     RGM_FOR_ALL, bind_balance},
    {0}};
