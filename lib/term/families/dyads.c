/* The terms that count edges or pairs: edges, density, meandeg, nodematch, mutual, asymmetric. */
#include "core/pace.h"
#include "graph/adjacency.h"
#include "term/binding.h"
#include "term/survey.h"
#include "term/toggle_graph.h"

enum {
    EDGES,
    DENSITY,
    MEAN_DEGREE
};

static void change_edges(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                         rgm_node head, bool present, double *change)
{
    (void)graph, (void)tail, (void)head, (void)present;
    change[0] += *(const double *)term->data;
}

static rgm_status measure_edges(const rgm_term *term, rgm_survey *survey, double *values)
{
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(survey->context, survey->graph, &counts));
    values[0] = (double)counts.edges * *(const double *)term->data;
    return RGM_OK;
}

static rgm_status bind_edges(rgm_binding *binding, rgm_term *term)
{
    const rgm_graph *graph = binding->graph;
    double *each = rgm_term_memory(binding, 1, sizeof *each);
    RGM_TRY(binding->status);
    *each = 1;
    if (term->type->variant == DENSITY) {
        *each = 1 / (double)rgm_dyad_count(binding);
    } else if (term->type->variant == MEAN_DEGREE) {
        *each = (graph->directed ? 1 : 2) / (double)graph->n;
    }
    term->data = each;
    term->dependence = RGM_ON_NO_EDGE;
    return rgm_bind_one_value(binding, measure_edges, change_edges);
}

static void change_match(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                         rgm_node head, bool present, double *change)
{
    (void)graph, (void)present;
    const rgm_match *match = term->data;
    uint32_t level = match->factor.of_node[tail];
    if (level < match->factor.count) {
        change[match->diff ? level : 0] += level == match->factor.of_node[head];
    }
}

static rgm_status bind_nodematch(rgm_binding *binding, rgm_term *term)
{
    rgm_required(binding, "attr");
    const rgm_match *match = rgm_optional_match(binding, "attr", RGM_KEEP_ALL_LEVELS);
    RGM_TRY(binding->status);
    rgm_name_matches(binding, match, "nodematch");
    rgm_depend_on_levels(term, &match->factor);
    term->data = match;
    term->change = change_match;
    return binding->status;
}

/* Adds `amount` to the value, if any, that counts the pair of `tail` and `head`. */
static inline void add_to_pair(const rgm_term *term, rgm_node tail, rgm_node head, double amount,
                               double *values)
{
    const rgm_match *match = term->data;
    if (!match->factor.of_node || match->factor.of_node[tail] == match->factor.of_node[head]) {
        rgm_add_at_level(match, tail, amount, values);
    }
}

enum {
    MUTUAL,
    ASYMMETRIC
};

static void change_mutual(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                          rgm_node head, bool present, double *change)
{
    (void)present;
    add_to_pair(term, tail, head, rgm_toggle_has(graph, head, tail), change);
}

static void change_asymmetric(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                              rgm_node head, bool present, double *change)
{
    (void)present;
    add_to_pair(term, tail, head, rgm_toggle_has(graph, head, tail) ? -1 : 1, change);
}

/* Finds the mutual pairs by merging each node's sorted out-neighbours and in-neighbours. */
static rgm_status measure_pairs(const rgm_term *term, rgm_survey *survey, double *values)
{
    const rgm_adjacency *out;
    const rgm_adjacency *in;
    RGM_TRY(rgm_graph_simple(survey->context, survey->graph, RGM_OUT, &out));
    RGM_TRY(rgm_graph_simple(survey->context, survey->graph, RGM_IN, &in));
    uint64_t spent = 0;
    for (uint64_t node = 0; node < out->n; node++) {
        uint64_t back = in->offsets[node];
        for (uint64_t i = out->offsets[node]; i < out->offsets[node + 1]; i++) {
            rgm_node head = out->neighbors[i];
            while (back < in->offsets[node + 1] && in->neighbors[back] < head) {
                back++;
            }
            bool mutual = back < in->offsets[node + 1] && in->neighbors[back] == head;
            add_to_pair(term, (rgm_node)node, head,
                        term->type->variant == MUTUAL ? mutual * 0.5 : !mutual, values);
        }
        RGM_TRY(
            rgm_spend(survey->context, &spent, 1 + rgm_degree(out, node) + rgm_degree(in, node)));
    }
    return RGM_OK;
}

static rgm_status bind_pairs(rgm_binding *binding, rgm_term *term)
{
    bool mutual = term->type->variant == MUTUAL;
    rgm_match *match = rgm_optional_match(binding, mutual ? "same" : "attr", RGM_KEEP_ALL_LEVELS);
    RGM_TRY(binding->status);
    rgm_name_matches(binding, match, mutual && match->diff ? "mutual.same" : term->type->name);
    rgm_depend_on_levels(term, &match->factor);
    term->dependence = RGM_ON_REVERSE_ARC;
    term->data = match;
    term->measure = measure_pairs;
    term->change = mutual ? change_mutual : change_asymmetric;
    return binding->status;
}

const rgm_term_type rgm_dyad_terms[] = {
    {"edges", "", "the number of edges", RGM_FOR_ALL, bind_edges, EDGES},
    {"density", "", "the share of the possible edges that are present", RGM_FOR_ALL, bind_edges,
     DENSITY},
    {"meandeg", "", "the mean degree, or out-degree", RGM_FOR_ALL, bind_edges, MEAN_DEGREE},
    {"nodematch", "attr, diff; levels, na.rm", "the edges whose ends have the same value",
     RGM_FOR_ALL, bind_nodematch},
    {"mutual", "same; diff, levels", "the pairs with an arc each way", RGM_FOR_DIRECTED, bind_pairs,
     MUTUAL, .instead = "leave it out, or read the graph as directed"},
    {"asymmetric", "attr, diff; levels", "the pairs with an arc one way only", RGM_FOR_DIRECTED,
     bind_pairs, ASYMMETRIC, .instead = "write edges"},
    {0}};
