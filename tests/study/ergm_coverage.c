/* The coverage of an ERGM's 95% intervals on graphs of 200 nodes that are drawn from known
 * coefficients, as a Markdown table.
 *
 *     ergm_coverage [WORDS [FACTOR]]
 *
 * runs the cases whose name contains WORDS, with FACTOR times as many graphs. A fit that does not
 * converge counts as a miss of every coefficient. A case fails if under 92% of its intervals cover,
 * if one coefficient's coverage is below 92% at level 0.001, or if its standard errors are more
 * than 1.25 times the spread of its estimates, since intervals could cover by being wide. */
#include "core/result.h"
#include "core/text.h"
#include "model/model.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <rgm/rgm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NODES = 200,
    MOST_COEFFICIENTS = 6,
    /* One node in this many has its pairs hidden, in a case with missing pairs. */
    UNSEEN_EVERY = 20
};

static const double LEAST_COVERAGE = 0.92;
static const double MOST_WIDTH = 1.25;

typedef enum {
    UNDIRECTED,
    DIRECTED,
    TWO_MODES,
    MISSING_PAIRS
} graph_kind;

typedef struct {
    const char *name;
    graph_kind kind;
    unsigned graphs;
    const char *formula;
    size_t count;
    double coefficients[MOST_COEFFICIENTS];
    const char *constraints;
} study_case;

#define CLOSURE "edges + nodematch(grade) + gwesp(0.25, fixed=TRUE)"

static const study_case cases[] = {
    {"independent",
     UNDIRECTED,
     1000,
     "edges + nodematch(grade) + absdiff(age)",
     3,
     {-4, 1.5, -0.3}},
    {"reciprocity",
     DIRECTED,
     1000,
     "edges + mutual + nodematch(grade) + nodeicov(age)",
     4,
     {-5.2, 2.5, 1.2, 0.2}},
    {"closure", UNDIRECTED, 300, CLOSURE, 3, {-5.7, 1.8, 1}},
    {"degrees", UNDIRECTED, 200, CLOSURE " + gwdegree(0.5, fixed=TRUE)", 4, {-4.9, 1.5, 0.7, -0.6}},
    {"directed",
     DIRECTED,
     200,
     "edges + mutual + nodematch(grade) + gwesp(0.25, fixed=TRUE)",
     4,
     {-5.6, 2, 1.4, 0.6}},
    {"two modes",
     TWO_MODES,
     200,
     "edges + nodematch(grade) + gwb1degree(0.5, fixed=TRUE)",
     3,
     {-3.6, 1, -0.8}},
    {"bounded degrees", UNDIRECTED, 200, CLOSURE, 3, {-5, 1.5, 0.8}, "bd(maxout=5)"},
    {"missing pairs", MISSING_PAIRS, 200, CLOSURE, 3, {-5.7, 1.8, 1}}};

/* Sums over the graphs, for one coefficient. */
typedef struct {
    char name[40];
    double fits;
    double covered;
    double errors;
    double squared_errors;
    double squared_claims;
} tally;

static rgm_context *context;

static void require(rgm_status status)
{
    if (status != RGM_OK) {
        fprintf(stderr, "%s\n", rgm_context_error(context));
        exit(2);
    }
}

/* A school of five grades, with no ties yet. */
static rgm_graph *school(graph_kind kind)
{
    int64_t grades[NODES];
    double ages[NODES];
    uint8_t modes[NODES];
    for (int node = 0; node < NODES; node++) {
        grades[node] = node % 5;
        ages[node] = node % 7 / 2.0;
        modes[node] = node >= 3 * NODES / 5;
    }
    RGM_OWNED(rgm_attribute) grade = NULL;
    RGM_OWNED(rgm_attribute) age = NULL;
    RGM_OWNED(rgm_graph) bare = NULL;
    require(rgm_attribute_from_integers(context, "grade", grades, NODES, &grade));
    require(rgm_attribute_from_reals(context, "age", ages, NODES, &age));
    require(rgm_graph_new(context, NODES, NULL, 0, kind == DIRECTED ? RGM_DIRECTED : 0, &bare));
    rgm_annotations extra = {sizeof extra, .node_attributes = (const rgm_attribute *[]){grade, age},
                             .node_attribute_count = 2, .modes = kind == TWO_MODES ? modes : NULL};
    rgm_graph *graph;
    require(rgm_graph_annotate(context, bare, &extra, &graph));
    return graph;
}

/* Every pair of the pupils who did not answer. */
static rgm_graph *unseen_pairs(void)
{
    static rgm_node ends[2 * NODES * NODES / UNSEEN_EVERY];
    uint64_t count = 0;
    for (rgm_node absent = 0; absent < NODES / UNSEEN_EVERY; absent++) {
        for (rgm_node other = absent + 1; other < NODES; other++, count++) {
            ends[2 * count] = absent;
            ends[2 * count + 1] = other;
        }
    }
    rgm_graph *graph;
    require(rgm_graph_new(context, NODES, ends, count, 0, &graph));
    return graph;
}

static void count_fit(const study_case *chosen, const rgm_result *fit, tally *tallies)
{
    for (size_t k = 0; k < chosen->count; k++) {
        double truth = chosen->coefficients[k];
        double error = rgm_result_real(fit, "parameters", "estimate", k) - truth;
        double claim = rgm_result_real(fit, "parameters", "se", k);
        tally *sums = &tallies[k];
        rgm_format(sums->name, sizeof sums->name, "%s",
                   rgm_result_text(fit, "parameters", "name", k));
        if (isfinite(claim)) {
            sums->fits++;
            sums->covered += rgm_result_real(fit, "parameters", "low", k) <= truth &&
                             truth <= rgm_result_real(fit, "parameters", "high", k);
            sums->errors += error;
            sums->squared_errors += error * error;
            sums->squared_claims += claim * claim;
        }
    }
}

static bool report(const study_case *chosen, const tally *tallies, unsigned graphs)
{
    bool passed = true;
    double covered = 0;
    for (size_t k = 0; k < chosen->count; k++) {
        const tally *sums = &tallies[k];
        double width = sqrt(sums->squared_claims / sums->squared_errors);
        bool good = gsl_cdf_binomial_P((unsigned)sums->covered, LEAST_COVERAGE, graphs) > 0.001 &&
                    width <= MOST_WIDTH;
        printf("| %s | %s | %.0f of %u | %.1f%% | %+.2f | %.2f%s |\n", chosen->name, sums->name,
               sums->fits, graphs, 100 * sums->covered / graphs,
               sums->errors / sqrt(sums->fits * sums->squared_claims), width, good ? "" : " FAILS");
        covered += sums->covered / graphs / (double)chosen->count;
        passed &= good;
    }
    printf("| %s | all | | %.1f%%%s | | |\n", chosen->name, 100 * covered,
           covered >= LEAST_COVERAGE ? "" : " FAILS");
    fflush(stdout);
    return passed && covered >= LEAST_COVERAGE;
}

static bool run_case(size_t index, double factor)
{
    const study_case *chosen = &cases[index];
    context = rgm_context_new(index + 1);
    if (!context) {
        exit(2);
    }
    RGM_OWNED(rgm_graph) nodes = school(chosen->kind);
    RGM_OWNED(rgm_graph) missing = chosen->kind == MISSING_PAIRS ? unseen_pairs() : NULL;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_ergm_options law = {sizeof law, .constraints = chosen->constraints};
    require(rgm_model_ergm(context, chosen->formula, chosen->coefficients, chosen->count, nodes,
                           &law, &model));
    rgm_fit_options options = {sizeof options, RGM_FIT_QUICK, .formula = chosen->formula,
                               .constraints = chosen->constraints, .missing = missing};
    unsigned graphs = (unsigned)ceil(factor * chosen->graphs);
    tally tallies[MOST_COEFFICIENTS] = {0};
    for (unsigned i = 0; i < graphs; i++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        RGM_OWNED(rgm_result) fit = NULL;
        require(rgm_model_sample(context, model, &graph));
        require(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
        count_fit(chosen, fit, tallies);
    }
    rgm_context_free(context);
    return report(chosen, tallies, graphs);
}

int main(int argc, char **argv)
{
    double factor = 1;
    if (argc > 3 || (argc == 3 && !(rgm_parse_real(argv[2], strlen(argv[2]), &factor) &&
                                    factor > 0 && factor <= 1000))) {
        fprintf(stderr, "usage: ergm_coverage [WORDS [FACTOR]]\n");
        return 2;
    }
    printf("| Case | Coefficient | Converged | Coverage | Bias, in errors | Error over spread |\n"
           "|---|---|--:|--:|--:|--:|\n");
    bool passed = true;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        if (argc < 2 || strstr(cases[i].name, argv[1])) {
            passed &= run_case(i, factor);
        }
    }
    return passed ? 0 : 1;
}
