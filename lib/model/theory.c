#include "model/theory.h"

#include "core/arguments.h"
#include "core/text.h"
#include "numeric/special.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_ROWS = 40,
    FEWEST_TWO_PATHS = 50,
    /* A bell is followed this many standard deviations out, and as many steps again for its skew.
     */
    BELL_WIDTH = 7
};

static const double NEGLIGIBLE = 1e-9;

static const char *word_for(rgm_exactness kind)
{
    return kind == RGM_EXACT ? "exact" : "asymptotic";
}

void rgm_put_figure(rgm_result *result, const char *name, rgm_exactness kind, double value)
{
    rgm_put_text(result, "figures", "name", name);
    rgm_put_real(result, "figures", "value", value + 0.0); /* Turns -0 into 0. */
    rgm_put_text(result, "figures", "kind", word_for(kind));
}

void rgm_put_limit(rgm_result *result, const char *name, double value, bool holds,
                   const char *needs)
{
    rgm_put_figure(result, name, RGM_ASYMPTOTIC, holds ? value : NAN);
    if (!holds) {
        rgm_put_note(result, "%s is undefined here: its formula needs %s.", name, needs);
    }
}

void rgm_note_no_table(rgm_result *result, const char *table, const char *reason)
{
    rgm_put_note(result, "The table %s is left out: %s.", table, reason);
}

void rgm_put_transitivity(rgm_result *result, double triangles, double two_paths)
{
    rgm_put_limit(result, "transitivity", fmin(3 * triangles / two_paths, 1),
                  two_paths >= FEWEST_TWO_PATHS, "more paths of two edges");
}

void rgm_put_log_figure(rgm_result *result, const char *name, rgm_exactness kind, double log_value)
{
    char log_name[RGM_MESSAGE_SIZE];
    rgm_format(log_name, sizeof log_name, "log_%s", name);
    rgm_put_figure(result, name, kind, exp(log_value));
    rgm_put_figure(result, log_name, kind, log_value);
}

rgm_degree_law rgm_bell_law(double mean, double sd)
{
    double width = sd > 0 ? BELL_WIDTH * (sd + 1) : 0;
    double below_two_to_64 = 0x1.fffffffffffffp63;
    return (rgm_degree_law){(uint64_t)fmax(mean - width, 0),
                            (uint64_t)fmin(ceil(mean + width), below_two_to_64), true};
}

rgm_degree_law rgm_tail_law(uint64_t first)
{
    return (rgm_degree_law){first, UINT32_MAX + first, false};
}

void rgm_put_degree_row(rgm_result *result, const char *table, rgm_exactness kind, uint64_t degree,
                        double probability)
{
    rgm_put_integer(result, table, strcmp(table, "edge_counts") == 0 ? "edges" : "degree", degree);
    rgm_put_real(result, table, "probability", probability);
    rgm_put_text(result, table, "kind", word_for(kind));
}

void rgm_put_fixed_degree(rgm_result *result, const char *table, rgm_exactness kind,
                          uint64_t degree)
{
    rgm_put_degree_row(result, table, kind, degree, 1);
}

rgm_status rgm_put_degree_law(rgm_context *context, rgm_result *result, const char *table,
                              rgm_exactness kind, rgm_degree_law law,
                              rgm_probability_of probability, const void *user,
                              const rgm_theory_options *options)
{
    uint64_t span = law.last - law.first;
    uint64_t step = law.is_bell ? span / options->rows + 1 : 1;
    uint64_t rows = rgm_min(span / step + 1, options->rows);
    for (uint64_t row = 0; row < rows; row++) {
        RGM_TRY(rgm_poll(context));
        uint64_t value = law.first + row * step;
        double here = probability(user, value);
        if (!law.is_bell || here * (double)step >= NEGLIGIBLE) {
            rgm_put_degree_row(result, table, kind, value, here);
        }
    }
    if (step > 1) {
        rgm_put_note(result,
                     "Table %s shows one value in %" PRIu64 "; ask for more rows to see all.",
                     table, step);
    }
    return RGM_OK;
}

/* Two binomials given their sum, which keeps Loader's accuracy at any size. */
double rgm_log_hypergeometric(uint64_t k, uint64_t marked, uint64_t items, uint64_t draws)
{
    if (k > marked || k > draws || marked > items || draws - k > items - marked) {
        return -INFINITY;
    }
    if (draws > items / 2) { /* A share near 1 would be rounded to it. */
        return rgm_log_hypergeometric(marked - k, marked, items, items - draws);
    }
    double p = (double)draws / (double)rgm_max(items, 1);
    return rgm_log_binomial_probability(k, marked, p) +
           rgm_log_binomial_probability(draws - k, items - marked, p) -
           rgm_log_binomial_probability(draws, items, p);
}

static rgm_status check_options(rgm_context *context, const rgm_model *model,
                                const rgm_theory_options *options)
{
    RGM_TRY(rgm_check_bits(context, "options.flags", options->flags,
                           RGM_THEORY_PAIR | RGM_THEORY_EDGES));
    if ((options->flags & RGM_THEORY_PAIR) &&
        (options->source == options->target ||
         rgm_max(options->source, options->target) >= model->n)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the pair is %" PRIu32 ", %" PRIu32
                        "; it must be two different nodes below n = %" PRIu64,
                        options->source, options->target, model->n);
    }
    const rgm_graph *graph = options->graph;
    if (graph &&
        (graph->n != model->n || rgm_graph_flags(graph) != (model->flags & RGM_DIRECTED))) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the graph is %sdirected with %" PRIu64
                        " nodes; it must be %sdirected with %" PRIu64 ", like the model",
                        graph->directed ? "" : "un", graph->n,
                        model->flags & RGM_DIRECTED ? "" : "un", model->n);
    }
    return rgm_memory_require(context, (double)options->rows * 64, "a table of that many rows");
}

static rgm_status check_answered(rgm_context *context, const rgm_model *model,
                                 const rgm_result *result, bool asked, const char *figure)
{
    const char *name;
    for (size_t row = 0; asked && (name = rgm_result_text(result, "figures", "name", row)); row++) {
        asked = strcmp(name, figure) != 0;
    }
    if (asked) {
        return RGM_FAIL(context, RGM_ERROR_DATA, "%s has no closed form for %s", model->type->name,
                        figure);
    }
    return RGM_OK;
}

double rgm_degree_table_error(uint64_t n)
{
    return fmin(fmax(5 / (double)n, 0.02), 0.1);
}

/* In a small graph a few nodes make a whole row, so the rows are less sure than usual. */
static void note_table_error(rgm_result *result, uint64_t n, const char *table)
{
    const char *kind = rgm_result_text(result, table, "kind", 0);
    double error = rgm_degree_table_error(n);
    if (kind && strcmp(kind, word_for(RGM_ASYMPTOTIC)) == 0 &&
        error > rgm_degree_table_error(UINT32_MAX)) {
        rgm_put_note(result, "A degree's probability is right to within a quarter, or %.2g.",
                     error);
    }
}

/* An ERGM's expected edges may be the mean of a simulation. */
static rgm_exactness exactness_of_edges(const rgm_model *model)
{
    return model->expected_edges_error > 0 ? RGM_ASYMPTOTIC : RGM_EXACT;
}

static void put_edges(rgm_result *result, const rgm_model *model)
{
    bool directed = model->flags & RGM_DIRECTED;
    rgm_exactness kind = exactness_of_edges(model);
    rgm_put_figure(result, "edges", kind, model->expected_edges);
    rgm_put_figure(result, directed ? "mean_out_degree" : "mean_degree", kind,
                   (directed ? 1 : 2) * model->expected_edges / (double)model->n);
    if (kind != RGM_EXACT) {
        rgm_put_note(result,
                     "The edges are the mean of a simulation, with a standard error of %.2g.",
                     model->expected_edges_error);
    }
}

/* All pairs of a shuffled model are alike. Without self-loops and multi-edges, their probability
 * is the expected density. */
static void put_shuffled_pair(rgm_result *result, const rgm_model *model)
{
    if (!(model->flags & (RGM_LOOPS | RGM_MULTI))) {
        rgm_put_figure(result, "edge_probability", exactness_of_edges(model),
                       model->expected_edges / (double)rgm_pair_count(model->n, model->flags));
    }
}

rgm_status rgm_model_theory(rgm_context *context, const rgm_model *model,
                            const rgm_theory_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, model);
    rgm_theory_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    RGM_TRY(check_options(context, model, &chosen));
    chosen.rows = chosen.rows ? chosen.rows : DEFAULT_ROWS;

    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_model(built, NULL, "model", model);
    rgm_put_integer(built, NULL, "nodes", model->n);
    rgm_put_boolean(built, NULL, "directed", model->flags & RGM_DIRECTED);
    put_edges(built, model);
    rgm_theory_options of_law = chosen;
    if (model->shuffled && (chosen.flags & RGM_THEORY_PAIR)) {
        put_shuffled_pair(built, model);
        of_law.flags &= ~(uint64_t)RGM_THEORY_PAIR;
    }
    if (model->type->theory && model->n > 0) {
        RGM_TRY(model->type->theory(context, model, &of_law, built));
        note_table_error(built, model->n, "degrees");
        note_table_error(built, model->n, "in_degrees");
    }
    RGM_OWNED(rgm_result) finished = NULL;
    RGM_TRY(rgm_result_finish(&built, &finished));
    RGM_TRY(check_answered(context, model, finished, chosen.flags & RGM_THEORY_PAIR,
                           "edge_probability"));
    RGM_TRY(check_answered(context, model, finished, chosen.flags & RGM_THEORY_EDGES,
                           "probability_edges"));
    RGM_TRY(check_answered(context, model, finished, chosen.graph != NULL, "probability_graph"));
    *result = RGM_TAKE(finished);
    return RGM_OK;
}
