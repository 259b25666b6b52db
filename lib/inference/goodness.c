/* Goodness of fit. Each distribution is measured as a term, such as degree(0:40). Its range is
 * chosen before any graph is drawn, so one more column counts what lies beyond it. */
#include "core/arguments.h"
#include "core/pace.h"
#include "inference/statistics.h"
#include "inference/unobserved.h"
#include "model/laws/ergm.h"
#include "numeric/sort.h"
#include "stats/degrees.h"
#include "term/parse.h"
#include "term/registry.h"

#include <rgm/goodness.h>
#include <rgm/stats.h>

enum {
    DEFAULT_SAMPLES = 100,
    /* A range is twice the observed one and this much more. */
    SPARE_DEGREES = 30,
    SPARE_DISTANCES = 100,
    WIDEST_RANGE = 100 * 1000
};

/* A limit on nodes times edges, past which the distances of a hundred graphs would take over a
 * minute. */
static const double MOST_SEARCH_WORK = 4e9;

/* What a distribution counts, and so what its values add up to. */
typedef enum {
    OF_NODES,
    OF_EDGES,
    OF_PAIRS,
    OF_DISTANCES
} subject;

typedef struct {
    const char *name; /* Of its term. */
    subject counts;
    uint32_t usual_for;     /* The kinds of graph that get it by default. */
    int mode;               /* 1 or 2 if it is of that mode alone. */
    const char *other_name; /* In statnet's gof(). */
} distribution;

static const distribution distributions[] = {{"degree", OF_NODES, RGM_FOR_UNDIRECTED},
                                             {"idegree", OF_NODES, RGM_FOR_DIRECTED},
                                             {"odegree", OF_NODES, RGM_FOR_DIRECTED},
                                             {"b1degree", OF_NODES, RGM_FOR_TWO_MODES, 1},
                                             {"b2degree", OF_NODES, RGM_FOR_TWO_MODES, 2},
                                             {"esp", OF_EDGES, RGM_FOR_ONE_MODE, 0, "espartners"},
                                             {"dsp", OF_PAIRS, RGM_FOR_TWO_MODES, 0, "dspartners"},
                                             {"b1dsp", OF_PAIRS, 0, 1},
                                             {"b2dsp", OF_PAIRS, 0, 2},
                                             {"distance", OF_DISTANCES, RGM_FOR_ALL}};

#define DISTRIBUTIONS RGM_COUNT_OF(distributions)

/* The formulas, in the order of their columns. Any may be NULL. */
enum {
    OF_DISTRIBUTIONS, /* A term for each distribution. */
    OF_CALLER,
    OF_MODEL,
    FORMULAS
};

typedef struct {
    const rgm_graph *graph;
    rgm_pair_list unobserved;
    bool wanted[DISTRIBUTIONS];
    bool wants_own;
    bool skips_distances;
    char *other; /* The rest of the caller's formula, or NULL. */

    const rgm_formula *formulas[FORMULAS];
    rgm_formula *owned[FORMULAS];
    const distribution *of_term[DISTRIBUTIONS];
    double totals[DISTRIBUTIONS];
    /* Where the columns begin that follow those of the formulas. Each counts what lies beyond the
     * range of one distribution. */
    size_t first_beyond;
    size_t columns;
    rgm_pool memory;
} study;

static void study_clear(study *self)
{
    for (size_t i = 0; i < FORMULAS; i++) {
        rgm_formula_free(self->owned[i]);
    }
    rgm_pool_clear(&self->memory);
}

/* Returns whether `call` is a bare name that stands for a distribution, or for the model's terms.
 */
static bool take_bare_name(study *self, const rgm_call *call)
{
    if (call->argument_count > 0 || call->times) {
        return false;
    }
    for (size_t i = 0; i < DISTRIBUTIONS; i++) {
        const char *other_name = distributions[i].other_name;
        if (strcmp(call->name, distributions[i].name) == 0 ||
            (other_name && strcmp(call->name, other_name) == 0)) {
            self->wanted[i] = true;
            return true;
        }
    }
    bool is_model = strcmp(call->name, "model") == 0;
    self->wants_own |= is_model;
    return is_model;
}

/* Sorts the caller's formula into distributions and other terms. Those are copied to the same
 * offsets in a string of blanks, so that an error's position still points into the caller's
 * text. */
static rgm_status read_request(rgm_context *context, const char *text, study *self)
{
    rgm_call *calls;
    RGM_TRY(rgm_parse_formula(context, text, &self->memory, &calls));
    char *other = rgm_pool_zeroed(context, &self->memory, strlen(text) + 1, 1);
    RGM_TRY(self->memory.status);
    memset(other, ' ', strlen(text));
    for (const rgm_call *call = calls; call; call = call->next) {
        if (take_bare_name(self, call)) {
            continue;
        }
        if (self->other) {
            other[call->start - 1] = '+';
        }
        memcpy(other + call->start, text + call->start, rgm_product_end(call) - call->start);
        self->other = other;
    }
    for (size_t i = 0; i < DISTRIBUTIONS; i++) {
        const rgm_term_type *type;
        if (self->wanted[i]) {
            RGM_TRY(rgm_find_term(context, distributions[i].name, rgm_kind_of_graph(self->graph),
                                  &type));
        }
    }
    return RGM_OK;
}

static void make_usual_request(study *self, const rgm_model *model)
{
    double edges = fmax((double)self->graph->edges, model->expected_edges);
    self->wants_own = true;
    self->skips_distances = (double)self->graph->n * edges > MOST_SEARCH_WORK;
    for (size_t i = 0; i < DISTRIBUTIONS; i++) {
        self->wanted[i] = distributions[i].usual_for & rgm_kind_of_graph(self->graph) &&
                          !(distributions[i].counts == OF_DISTANCES && self->skips_distances);
    }
}

static double total_of(const distribution *counted, const rgm_graph *graph)
{
    uint64_t n = counted->mode ? 0 : graph->n;
    for (uint64_t node = 0; counted->mode && node < graph->n; node++) {
        n += graph->nodes->modes[node] == counted->mode - 1;
    }
    return (double)(counted->counts == OF_NODES ? n : rgm_pair_count(n, rgm_graph_flags(graph)));
}

static rgm_status bind_distributions(rgm_context *context, const rgm_model *model, study *self)
{
    const rgm_graph *graph = self->graph;
    rgm_degree_summary degrees;
    RGM_TRY(rgm_summarize_degrees(context, graph, RGM_ALL, &degrees));
    double usual_degree = 2 * model->expected_edges / (double)rgm_max(graph->n, 1);
    uint64_t most = rgm_min(rgm_max(graph->n, 2) - 1, WIDEST_RANGE);
    uint64_t reach = 2 * rgm_max(degrees.largest, (uint64_t)fmin(usual_degree, (double)most));
    char text[RGM_MESSAGE_SIZE] = "";
    size_t count = 0;
    for (size_t i = 0; i < DISTRIBUTIONS; i++) {
        if (!self->wanted[i]) {
            continue;
        }
        char term[RGM_MESSAGE_SIZE / DISTRIBUTIONS];
        rgm_format(term, sizeof term, "%s(0:%" PRIu64 ")", distributions[i].name,
                   rgm_min(reach + SPARE_DEGREES, most));
        if (distributions[i].counts == OF_DISTANCES) {
            uint64_t diameter;
            RGM_TRY(rgm_diameter(context, graph, &diameter));
            rgm_format(term, sizeof term, "distance(c(1:%" PRIu64 ", Inf))",
                       rgm_min(2 * diameter + SPARE_DISTANCES, most));
        }
        rgm_append_to_list(text, sizeof text, term);
        self->totals[count] = total_of(&distributions[i], graph);
        self->of_term[count++] = &distributions[i];
    }
    self->columns = count;
    return count ? rgm_formula_bind(context, text, graph, 0, &self->owned[OF_DISTRIBUTIONS])
                 : RGM_OK;
}

static rgm_status bind_formulas(rgm_context *context, const rgm_model *model, study *self)
{
    RGM_TRY(bind_distributions(context, model, self));
    if (self->other || self->skips_distances) {
        RGM_TRY(rgm_bind_for_samples(context, self->other ? self->other : "mean-distance",
                                     self->graph, (double)self->graph->edges,
                                     &self->owned[OF_CALLER]));
    }
    if (self->wants_own && !model->formula) {
        RGM_TRY(rgm_formula_bind(context, "edges", self->graph, 0, &self->owned[OF_MODEL]));
    }
    for (size_t i = 0; i < FORMULAS; i++) {
        bool is_models = i == OF_MODEL && self->wants_own && model->formula;
        self->formulas[i] = is_models ? model->formula : self->owned[i];
        self->first_beyond += self->formulas[i] ? self->formulas[i]->count : 0;
    }
    self->columns += self->first_beyond;
    return RGM_OK;
}

static rgm_status measure(rgm_context *worker, const void *shared, const rgm_graph *whole,
                          double *values)
{
    const study *self = shared;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_TRY(rgm_hide_unobserved(worker, whole, &self->unobserved, &graph));
    double *next = values;
    for (size_t i = 0; i < FORMULAS; i++) {
        if (self->formulas[i]) {
            RGM_TRY(rgm_formula_measure(worker, self->formulas[i], graph, next));
            next += self->formulas[i]->count;
        }
    }
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(worker, graph, &counts));
    const rgm_formula *ranges = self->formulas[OF_DISTRIBUTIONS];
    for (size_t i = 0; ranges && i < ranges->term_count; i++) {
        const rgm_term *term = &ranges->terms[i];
        next[i] = self->of_term[i]->counts == OF_EDGES ? (double)counts.edges : self->totals[i];
        for (size_t j = 0; j < term->count; j++) {
            next[i] -= values[term->first + j];
        }
    }
    return RGM_OK;
}

/* The table while it is being put. */
typedef struct {
    rgm_context *context;
    const rgm_ensemble *ensemble;
    rgm_result *result;
    double *sorted; /* Room for twice the samples. */
    uint64_t rows;
    uint64_t outside;
} table;

/* A quantile by linear interpolation, which is R's default (type 7). */
static double quantile(const double *sorted, size_t count, double share)
{
    if (count == 0) {
        return NAN;
    }
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    double step = below + 1 < count ? sorted[below + 1] - sorted[below] : 0;
    return sorted[below] + (place - (double)below) * step;
}

static rgm_status put_row(table *self, const char *statistic, double value, size_t column)
{
    const rgm_measurements *measured = &self->ensemble->measured;
    const rgm_significance *score = &self->ensemble->scores[column];
    size_t count = 0;
    RGM_FOR_POLLED (self->context, sample, measured->samples) {
        self->sorted[count] = rgm_measured_row(measured, 1 + sample)[column];
        count += isfinite(self->sorted[count]) != 0;
    }
    RGM_TRY(rgm_sort_reals(self->context, self->sorted, self->sorted + count, count));
    double low = quantile(self->sorted, count, 0.025);
    double high = quantile(self->sorted, count, 0.975);
    double p = 2 * fmin(score->p_over, score->p_under);
    const struct {
        const char *name;
        double value;
    } cells[] = {{"value", value},
                 {"observed", score->observed},
                 {"mean", score->mean},
                 {"low", low},
                 {"high", high},
                 {"p", p > 1 ? 1 : p},
                 {"sd", score->sd},
                 {"lower_quartile", quantile(self->sorted, count, 0.25)},
                 {"median", quantile(self->sorted, count, 0.5)},
                 {"upper_quartile", quantile(self->sorted, count, 0.75)}};
    rgm_put_text(self->result, "goodness", "statistic", statistic);
    for (size_t i = 0; i < RGM_COUNT_OF(cells); i++) {
        rgm_put_real(self->result, "goodness", cells[i].name, cells[i].value);
    }
    /* A sum of reals may differ in its last digits from an equal one. */
    double slack = 1e-12 * fabs(score->observed);
    self->outside += score->observed < low - slack || score->observed > high + slack;
    self->rows++;
    return rgm_poll(self->context);
}

static bool is_all_zero(const rgm_measurements *measured, size_t column)
{
    uint64_t row = 0;
    while (row <= measured->samples && rgm_measured_row(measured, row)[column] == 0) {
        row++;
    }
    return row > measured->samples;
}

static rgm_status put_distribution(table *self, const distribution *counted, const rgm_term *term,
                                   size_t beyond)
{
    const rgm_measurements *measured = &self->ensemble->measured;
    bool of_distances = counted->counts == OF_DISTANCES;
    bool overflows = !is_all_zero(measured, beyond);
    size_t count = term->count - of_distances;
    while (!overflows && count > 1 && is_all_zero(measured, term->first + count - 1)) {
        RGM_TRY(rgm_poll(self->context));
        count--;
    }
    for (size_t i = 0; i < count; i++) {
        RGM_TRY(put_row(self, counted->name, (double)(i + of_distances), term->first + i));
    }
    if (overflows) {
        RGM_TRY(put_row(self, counted->name, (double)(count + of_distances), beyond));
        rgm_put_note(self->result, "The row for %s %zu also counts all greater values.",
                     counted->name, count + of_distances);
    }
    return of_distances ? put_row(self, counted->name, INFINITY, term->first + term->count - 1)
                        : RGM_OK;
}

/* A curved term has counts up to its cutoff, and most of them are 0 in every graph. */
static rgm_status put_formula(table *self, const rgm_formula *formula, size_t column)
{
    for (size_t i = 0; i < formula->term_count; i++) {
        const rgm_term *term = &formula->terms[i];
        for (size_t j = term->first; j < term->first + term->count; j++) {
            if (!term->curve || j == term->first ||
                !is_all_zero(&self->ensemble->measured, column + j)) {
                RGM_TRY(put_row(self, formula->names[j], NAN, column + j));
            }
        }
    }
    rgm_put_sampled_formula(self->result, formula);
    return RGM_OK;
}

static rgm_status put_table(const study *plan, table *self)
{
    size_t column = 0;
    for (size_t i = 0; plan->first_beyond + i < plan->columns; i++) {
        const rgm_term *term = &plan->formulas[OF_DISTRIBUTIONS]->terms[i];
        RGM_TRY(put_distribution(self, plan->of_term[i], term, plan->first_beyond + i));
        column += term->count;
    }
    for (size_t i = OF_CALLER; i < FORMULAS; i++) {
        if (plan->formulas[i]) {
            RGM_TRY(put_formula(self, plan->formulas[i], column));
            column += plan->formulas[i]->count;
        }
    }
    rgm_put_integer(self->result, NULL, "outside", self->outside);
    rgm_put_note(self->result,
                 "Observed values outside the middle 95%% of the model's graphs: %" PRIu64
                 " of %" PRIu64 ". About 1 in 20 may lie there by chance.",
                 self->outside, self->rows);
    if (plan->unobserved.count > 0) {
        rgm_put_note(self->result,
                     "The missing pairs count as having no edge, in the model's graphs too.");
    }
    if (plan->skips_distances) {
        rgm_put_note(self->result, "The graph is large, so its distances are summed up by their "
                                   "mean. The statistic `distance` counts them all.");
    }
    if (!self->ensemble->mixed) {
        rgm_put_note(self->result, "The model's chain did not mix, so there is no mean or sd, and "
                                   "its graphs may not follow its law.");
    }
    return RGM_OK;
}

rgm_status rgm_goodness(rgm_context *context, const rgm_graph *graph, const rgm_model *model,
                        const rgm_goodness_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_REQUIRE(context, model);
    rgm_goodness_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    RGM_TRY(rgm_check_bits(context, "flags", chosen.flags, 0));
    RGM_TRY(rgm_settle_samples(context, DEFAULT_SAMPLES, &chosen.samples));
    RGM_NULL(null);
    RGM_TRY(rgm_null_of_model(context, graph, model, chosen.samples, &null));
    __attribute__((cleanup(study_clear))) study plan = {.graph = graph};
    if (chosen.statistics) {
        RGM_TRY(read_request(context, chosen.statistics, &plan));
    } else {
        make_usual_request(&plan, model);
    }
    const rgm_graph *missing = chosen.missing ? chosen.missing : rgm_missing_pairs(model);
    if (missing) {
        RGM_TRY(rgm_list_unobserved(context, graph, missing, &plan.memory, &plan.unobserved));
    }
    RGM_TRY(bind_formulas(context, model, &plan));
    RGM_ENSEMBLE(ensemble);
    rgm_measure measuring = {.columns = plan.columns, .run = measure, .shared = &plan};
    RGM_TRY(rgm_ensemble_draw(context, &null, &measuring, &ensemble));

    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_graph_size(context, graph, built));
    rgm_put_model(built, NULL, "model", model);
    rgm_put_integer(built, NULL, "samples", chosen.samples);
    table rows = {context, &ensemble, built};
    rows.sorted = rgm_pool_array(context, &plan.memory, 2 * chosen.samples, sizeof *rows.sorted);
    RGM_TRY(plan.memory.status);
    RGM_TRY(put_table(&plan, &rows));
    return rgm_result_finish(&built, result);
}
