#include "support/statnet_fits.h"

#include "support/results.h"

#include <math.h>
#include <stdio.h>

enum {
    MODEL,
    DATASET,
    FORMULA,
    CONSTRAINTS,
    COEFFICIENT = 5,
    ESTIMATE,
    ERROR,
    PSEUDO_ESTIMATE = 9,
    LOG_LIKELIHOOD = 11,
    AIC = 13,
    BIC,
    COLUMNS = 17,
    MOST_ROWS = 32,
    LINE_SIZE = 1024,
    MATCHED_GRAPHS = 1000
};

typedef struct {
    char lines[MOST_ROWS + 1][LINE_SIZE];
    const char *cells[MOST_ROWS + 1][COLUMNS];
    size_t count;
} table;

static void read_rows(const char *path, const char *model, table *rows)
{
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    while (fgets(rows->lines[rows->count], LINE_SIZE, file)) {
        char *rest = rows->lines[rows->count];
        for (size_t i = 0; i < COLUMNS; i++) {
            rows->cells[rows->count][i] = strtok_r(i ? NULL : rest, "\t\n", &rest);
        }
        rows->count += strcmp(rows->cells[rows->count][MODEL], model) == 0;
        REQUIRE(rows->count <= MOST_ROWS);
    }
    REQUIRE(fclose(file) == 0 && rows->count > 0);
}

/* Over ergm's seeds. NaN if it has no value. */
static double mean_of(const table *rows, const char *coefficient, size_t column)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const char *cell = rows->cells[i][column];
        if (strcmp(rows->cells[i][COEFFICIENT], coefficient) == 0) {
            sum += strcmp(cell, "NA") == 0 ? NAN : strtod(cell, NULL);
            count++;
        }
    }
    ck_assert_msg(count > 0, "ergm has no coefficient %s", coefficient);
    return sum / count;
}

static rgm_graph *read_pairs(const char *name, const char *part)
{
    const char *folder = shared_data("ergm");
    if (!folder) {
        return NULL;
    }
    char nodes[LINE_SIZE];
    char pairs[LINE_SIZE];
    rgm_format(nodes, sizeof nodes, "%s/%s.nodes.csv", folder, name);
    rgm_format(pairs, sizeof pairs, "%s/%s.%s.csv", folder, name, part);
    bool directed = strstr("samplike faux.dixon.high ecoli1", name);
    rgm_input_options options = {
        sizeof options, directed ? RGM_INPUT_DIRECTED : RGM_INPUT_UNDIRECTED, .nodes = nodes,
        .two_mode_by = strcmp(name, "davis") == 0 ? "mode" : NULL};
    rgm_graph *graph;
    OK(rgm_graph_read(context, pairs, &options, &graph, NULL));
    return graph;
}

rgm_graph *statnet_network(const char *name)
{
    return read_pairs(name, "edges");
}

static void assert_near(const char *name, const char *what, double got, double wanted, double reach)
{
    ck_assert_msg(isnan(wanted) || got == wanted || fabs(got - wanted) <= reach,
                  "%s of %s is %.8g, and ergm's is %.8g", what, name, got, wanted);
}

static void compare_estimates(const table *rows, const rgm_result *fit, bool exact)
{
    for (size_t k = 0; k < rgm_result_row_count(fit, "parameters"); k++) {
        const char *name = rgm_result_text(fit, "parameters", "name", k);
        double error = rgm_result_real(fit, "parameters", "se", k);
        double wanted = mean_of(rows, name, ERROR);
        assert_near(name, "the estimate", rgm_result_real(fit, "parameters", "estimate", k),
                    mean_of(rows, name, ESTIMATE), (exact ? 1e-5 : 0.3) * error);
        assert_near(name, "the error", isnan(error) ? 0 : error, wanted,
                    (exact ? 1e-3 : 0.2) * wanted);
    }
    const char *first = rows->cells[0][COEFFICIENT];
    double log_likelihood = rgm_result_real(fit, NULL, "log_likelihood", 0);
    double wanted = mean_of(rows, first, LOG_LIKELIHOOD);
    assert_near("the model", "the log-likelihood", log_likelihood, wanted, exact ? 1e-6 : 1.5);
    assert_near("the model", "AIC's penalty",
                rgm_result_real(fit, NULL, "aic", 0) + 2 * log_likelihood,
                mean_of(rows, first, AIC) + 2 * wanted, 1e-6);
    /* In some fits, ergm leaves out of n the few pairs that an infinite coefficient decides. */
    assert_near("the model", "BIC's penalty",
                rgm_result_real(fit, NULL, "bic", 0) + 2 * log_likelihood,
                mean_of(rows, first, BIC) + 2 * wanted, 0.02);
}

static void compare_pseudo_estimates(const table *rows, const rgm_graph *graph,
                                     rgm_fit_options options)
{
    RGM_OWNED(rgm_result) fit = NULL;
    options.flags |= RGM_FIT_PSEUDO;
    OK(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
    for (size_t k = 0; k < rgm_result_row_count(fit, "parameters"); k++) {
        const char *name = rgm_result_text(fit, "parameters", "name", k);
        assert_near(name, "the pseudo-likelihood estimate",
                    rgm_result_real(fit, "parameters", "estimate", k),
                    mean_of(rows, name, PSEUDO_ESTIMATE), 1e-4);
    }
}

static void assert_graphs_match(const rgm_graph *graph, const char *formula, const rgm_model *model)
{
    RGM_OWNED(rgm_result) test = NULL;
    rgm_test_options options = {sizeof options, .samples = MATCHED_GRAPHS, .null_model = model};
    OK(rgm_test_statistics(context, graph, formula, &options, &test));
    REQUIRE(rgm_result_row_count(test, "statistics") > 0);
    for (size_t k = 0; k < rgm_result_row_count(test, "statistics"); k++) {
        ck_assert_double_lt(fabs(rgm_result_real(test, "statistics", "z", k)), 0.25);
    }
}

static void check_fit(const table *rows, const rgm_graph *graph, const rgm_fit_options *options)
{
    const char *const *first = rows->cells[0];
    bool has_estimates = strcmp(first[ESTIMATE], "NA") != 0;
    bool degenerate = strstr(first[MODEL], "degenerate");
    RGM_OWNED(rgm_result) fit = NULL;
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_fit(context, "ergm", graph, options, &fit, has_estimates ? NULL : &model));
    ck_assert_uint_eq(rgm_result_integer(fit, NULL, "converged", 0), !degenerate);
    if (degenerate) {
        REQUIRE(!model && isnan(rgm_result_real(fit, "parameters", "estimate", 1)));
        REQUIRE(has_note(fit, "is degenerate") && has_note(fit, "blame is triangle. Write gwesp"));
    } else if (has_estimates) {
        compare_estimates(rows, fit, strcmp(first[ERROR + 1], "0") == 0 && !options->offset_count);
    } else {
        assert_graphs_match(graph, options->formula, model);
    }
}

void assert_fit_agrees(const char *model)
{
    const char *path = shared_data("ergm/fits.tsv");
    if (!path) {
        return;
    }
    static table rows;
    rows.count = 0;
    read_rows(path, model, &rows);
    const char *const *first = rows.cells[0];
    bool has_missing = strchr(first[DATASET], '+');
    RGM_OWNED(rgm_graph) graph = statnet_network(has_missing ? "faux.mesa.high" : first[DATASET]);
    RGM_OWNED(rgm_graph) missing = has_missing ? read_pairs("faux.mesa.high", "missing") : NULL;
    RGM_OWNED(rgm_graph) business = statnet_network("flobusiness");
    OK(rgm_define_graph(context, "flobusiness", business));
    rgm_fit_options options = {sizeof options,
                               .formula = first[FORMULA],
                               .constraints = first[CONSTRAINTS],
                               .offsets = (const double[]){-2},
                               .offset_count = strstr(first[FORMULA], "offset") != NULL,
                               .missing = missing};
    check_fit(&rows, graph, &options);
    /* ergm imputes missing pairs at random, and stops early in a curved pseudo-likelihood. */
    if (!has_missing && strcmp(first[CONSTRAINTS], "~.") == 0 && !strstr(model, "curved")) {
        compare_pseudo_estimates(&rows, graph, options);
    }
}
