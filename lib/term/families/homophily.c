/* How far edges join like nodes: Newman's assortativity and modularity. For an attribute, a
 * directed graph's arcs keep their direction. See Newman 2003, Phys. Rev. E 67, 026126, and Leicht
 * and Newman 2008, Phys. Rev. Lett. 100, 118703. */
#include "term/families/homophily.h"

#include "core/pace.h"
#include "graph/levels.h"
#include "term/survey.h"

enum {
    ROUGH_MEAN_EDGES = 256
};

/* Gives the share of the arcs that are within a level, and the share expected from the levels'
 * degrees. An undirected edge is two arcs. */
static rgm_status measure_shares(const rgm_factor *factor, rgm_survey *survey, double *within,
                                 double *expected)
{
    const rgm_simple_edges *edges;
    RGM_TRY(rgm_survey_edges(survey, &edges));
    RGM_POOL(scratch);
    uint64_t *ends = rgm_pool_zeroed(survey->context, &scratch, factor->count, 2 * sizeof *ends);
    RGM_TRY(scratch.status);
    uint64_t alike = 0;
    RGM_FOR_POLLED (survey->context, i, edges->count) {
        uint64_t tail = factor->of_node[edges->ends[2 * i]];
        uint64_t head = factor->of_node[edges->ends[2 * i + 1]];
        alike += tail == head;
        ends[2 * tail]++;
        ends[2 * head + 1]++;
    }
    bool directed = survey->graph->directed;
    rgm_wide products = 0;
    RGM_FOR_POLLED (survey->context, level, factor->count) {
        rgm_wide tails = ends[2 * level];
        rgm_wide heads = ends[2 * level + 1];
        products += directed ? 4 * tails * heads : (tails + heads) * (tails + heads);
    }
    *within = (double)alike / (double)edges->count;
    *expected = (double)products / (double)(4 * (rgm_wide)edges->count * edges->count);
    return RGM_OK;
}

static rgm_status measure_modularity(const rgm_term *term, rgm_survey *survey, double *value)
{
    double expected;
    RGM_TRY(measure_shares(term->data, survey, value, &expected));
    *value -= expected;
    return RGM_OK;
}

static rgm_status measure_categories(const rgm_term *term, rgm_survey *survey, double *value)
{
    double expected;
    RGM_TRY(measure_shares(term->data, survey, value, &expected));
    *value = expected < 1 ? (*value - expected) / (1 - expected) : NAN;
    return RGM_OK;
}

/* Near the mean of the numbers at one end of the edges, from evenly spaced edges. For a constant it
 * is exact, so that the variance is 0. */
static double rough_mean(const double *numbers, const rgm_simple_edges *edges, size_t end)
{
    double first = numbers[edges->ends[end]];
    uint64_t count = rgm_min(edges->count, ROUGH_MEAN_EDGES);
    uint64_t step = edges->count / count;
    double sum = 0;
    for (uint64_t i = 0; i < count; i++) {
        sum += numbers[edges->ends[2 * i * step + end]] - first;
    }
    return first + sum / (double)count;
}

/* Pearson's correlation, in one pass. The sums are taken about rough means, so little cancels. */
static rgm_status measure_numbers(const rgm_term *term, rgm_survey *survey, double *value)
{
    const double *numbers = term->data;
    const rgm_simple_edges *edges;
    RGM_TRY(rgm_survey_edges(survey, &edges));
    *value = NAN;
    if (edges->count == 0) {
        return RGM_OK;
    }
    bool directed = survey->graph->directed;
    double origins[2] = {rough_mean(numbers, edges, 0), rough_mean(numbers, edges, 1)};
    if (!directed) {
        origins[0] = origins[1] = origins[0] / 2 + origins[1] / 2;
    }
    double sums[2] = {0, 0};
    double squares[2] = {0, 0};
    double products = 0;
    const rgm_node *ends = edges->ends;
    RGM_FOR_POLLED (survey->context, i, edges->count) {
        double tail = numbers[ends[2 * i]] - origins[0];
        double head = numbers[ends[2 * i + 1]] - origins[1];
        sums[0] += tail;
        sums[1] += head;
        squares[0] += tail * tail;
        squares[1] += head * head;
        products += tail * head;
    }
    if (!directed) {
        sums[0] = sums[1] = (sums[0] + sums[1]) / 2;
        squares[0] = squares[1] = (squares[0] + squares[1]) / 2;
    }
    double count = (double)edges->count;
    for (int end = 0; end < 2; end++) {
        squares[end] -= sums[end] * sums[end] / count;
    }
    double spread = directed ? sqrt(squares[0]) * sqrt(squares[1]) : squares[0];
    *value = spread > 0 ? (products - sums[0] * sums[1] / count) / spread : NAN;
    return RGM_OK;
}

static rgm_status name_coefficient(rgm_binding *binding, rgm_term *term)
{
    term->least = -1;
    term->most = 1;
    rgm_name_value(binding, "%s", term->type->name);
    return binding->status;
}

static rgm_status bind_levels(rgm_binding *binding, rgm_term *term, rgm_term_measure *measure)
{
    rgm_factor *factor = rgm_term_memory(binding, 1, sizeof *factor);
    RGM_TRY(binding->status);
    *factor = rgm_factor_argument(binding, "attr", NULL, RGM_KEEP_ALL_LEVELS);
    term->data = factor;
    term->measure = measure;
    term->nearest = "nodematch";
    return name_coefficient(binding, term);
}

rgm_status rgm_bind_modularity(rgm_binding *binding, rgm_term *term)
{
    return bind_levels(binding, term, measure_modularity);
}

rgm_status rgm_bind_attribute_assortativity(rgm_binding *binding, rgm_term *term)
{
    const rgm_call_argument *argument = rgm_required(binding, "attr");
    RGM_TRY(binding->status);
    const char *label = argument->count == 1 ? argument->items[0].text : NULL;
    const rgm_attribute *attribute = NULL;
    if (label) {
        RGM_TRY(
            rgm_graph_attribute(binding->context, binding->graph, RGM_OF_NODES, label, &attribute));
    }
    bool has_numbers = attribute && (attribute->type == RGM_ATTRIBUTE_REAL ||
                                     attribute->type == RGM_ATTRIBUTE_INTEGER);
    if (rgm_flag_argument(binding, "categorical", !has_numbers)) {
        return bind_levels(binding, term, measure_categories);
    }
    label = rgm_text_argument(binding, "attr", NULL);
    RGM_TRY(binding->status);
    double *numbers;
    RGM_TRY(rgm_node_numbers(binding->context, binding->graph, label, binding->memory, &numbers));
    term->data = numbers;
    term->measure = measure_numbers;
    term->nearest = "absdiff";
    if (!rgm_given(binding, "categorical")) {
        term->note =
            rgm_term_text(binding,
                          "%.80s holds numbers, so its assortativity is their correlation. "
                          "If they are codes, write assortativity(%.80s, categorical=TRUE).",
                          label, label);
    }
    return name_coefficient(binding, term);
}
