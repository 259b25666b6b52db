/* Is every closed form right where it is given? Sweeps each model over small and large n, sparse
 * and dense graphs and thresholds, and compares its figures with simulation.
 *
 *     theory [MODEL]
 *
 * It fails if a figure is significantly off by more than a quarter, or by more than its stated
 * error: 0.03 for probability_connected, and rgm_degree_table_error() for a row of a table of
 * degrees. */
#include "model/theory.h"
#include "core/memory.h"
#include "core/result.h"
#include "core/text.h"
#include "graph/adjacency.h"

#include <math.h>
#include <rgm/rgm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORK = 100000, /* Nodes and edges that are simulated for each spec. */
    FEWEST_GRAPHS = 12,
    MOST_GRAPHS = 2000,
    MOST_EDGES = 60000,
    ROWS = 64,
    SPEC_SIZE = 1 << 16
};

/* About the level 0.001 over all the comparisons. */
static const double STANDARD_ERRORS = 5;

typedef struct {
    double count, sum, squares;
} tally;

static rgm_context *context;
static const char *only;
static uint64_t given, undefined, wrong, specs;

static void must(rgm_status status)
{
    if (status != RGM_OK) {
        fprintf(stderr, "%s\n", rgm_context_error(context));
        exit(2);
    }
}

static void add(tally *values, double value)
{
    if (!isnan(value)) {
        *values = (tally){values->count + 1, values->sum + value, values->squares + value * value};
    }
}

static double is_joined(const rgm_graph *graph, const rgm_result *theory)
{
    uint64_t source = rgm_result_integer(theory, NULL, "source", 0);
    uint64_t target = rgm_result_integer(theory, NULL, "target", 0);
    const rgm_adjacency *rows;
    must(rgm_graph_simple(context, graph, RGM_OUT, &rows));
    for (uint64_t i = 0; i < rgm_degree(rows, source); i++) {
        if (rgm_row(rows, source)[i] == target) {
            return 1;
        }
    }
    return source == target ? NAN : 0;
}

/* NaN for a figure that no graph has, such as a threshold. */
static double measure(const char *name, const rgm_graph *graph, const rgm_result *stats,
                      const rgm_result *theory)
{
    double largest = rgm_result_real(stats, NULL, "largest_component", 0);
    if (strcmp(name, "largest_component_share") == 0) {
        return largest / (double)graph->n;
    }
    if (strcmp(name, "probability_connected") == 0) {
        return largest == (double)graph->n;
    }
    if (strcmp(name, "edge_probability") == 0) {
        return is_joined(graph, theory);
    }
    if (strcmp(name, "edges") == 0 || strcmp(name, "mean_degree") == 0) {
        return NAN; /* These count self-loops and repeats. */
    }
    return rgm_result_real(stats, NULL, strcmp(name, "isolated_nodes") == 0 ? "isolated" : name, 0);
}

static void add_degrees(const rgm_graph *graph, const rgm_result *theory, const char *table,
                        bool with_repeats, tally *rows)
{
    RGM_POOL(pool);
    uint32_t direction = strcmp(table, "in_degrees") == 0 ? RGM_IN : RGM_OUT;
    uint64_t *degrees = NULL;
    must(rgm_simple_degrees(context, graph, direction, &pool, &degrees));
    if (with_repeats) {
        must(rgm_graph_degrees(context, graph, direction, degrees));
    }
    for (size_t row = 0; row < rgm_min(rgm_result_row_count(theory, table), ROWS); row++) {
        uint64_t degree = rgm_result_integer(theory, table, "degree", row);
        double nodes = 0;
        for (uint64_t node = 0; node < graph->n; node++) {
            nodes += degrees[node] == degree;
        }
        add(&rows[row], nodes / (double)graph->n);
    }
}

static void judge(const char *spec, const char *name, double value, tally seen, double stated)
{
    undefined += isnan(value) != 0;
    if (isnan(value) || seen.count < FEWEST_GRAPHS) {
        return;
    }
    given++;
    double mean = seen.sum / seen.count;
    double variance = fmax(seen.squares / seen.count - mean * mean, 0);
    /* A rare event may never have been seen, so its own variance says too little. */
    if (mean < value / 2 && mean * seen.count < 10) {
        variance = fmax(variance, value);
    }
    double chance = STANDARD_ERRORS * sqrt(variance / seen.count);
    if (fabs(value - mean) > fmax(mean / 4, stated) + chance + 1e-9) {
        wrong++;
        printf("%.70s: %s is %.4g, and simulated %.4g\n", spec, name, value, mean);
    }
}

static void simulate(const rgm_model *model, const rgm_result *theory, tally *figures,
                     tally degrees[2][ROWS])
{
    double size = (double)model->n + model->expected_edges;
    rgm_stats_options options = {sizeof options, RGM_STATS_NO_DEGREE_TABLE, .sources = 64};
    for (int i = 0; i < fmin(fmax(WORK / size, FEWEST_GRAPHS), MOST_GRAPHS); i++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        RGM_OWNED(rgm_result) stats = NULL;
        must(rgm_model_sample(context, model, &graph));
        must(rgm_stats(context, graph, &options, &stats));
        for (size_t row = 0; row < rgm_result_row_count(theory, "figures"); row++) {
            const char *name = rgm_result_text(theory, "figures", "name", row);
            add(&figures[row], measure(name, graph, stats, theory));
        }
        add_degrees(graph, theory, "degrees", model->flags & RGM_MULTI, degrees[0]);
        add_degrees(graph, theory, "in_degrees", model->flags & RGM_MULTI, degrees[1]);
    }
}

/* A spec that names no model, as with k >= n, is passed over. */
RGM_PRINTF(1) static void check(const char *format, ...)
{
    static char spec[SPEC_SIZE];
    va_list arguments;
    va_start(arguments, format);
    rgm_format_list(spec, sizeof spec, format, arguments);
    va_end(arguments);
    RGM_OWNED(rgm_model) model = NULL;
    if ((only && strncmp(spec, only, strlen(only)) != 0) ||
        rgm_model_from_spec(context, spec, &model) != RGM_OK ||
        model->expected_edges > MOST_EDGES) {
        return;
    }
    specs++;
    RGM_OWNED(rgm_result) theory = NULL;
    must(rgm_model_theory(context, model, NULL, &theory));
    tally figures[ROWS] = {{0}};
    tally degrees[2][ROWS] = {{{0}}};
    simulate(model, theory, figures, degrees);
    for (size_t row = 0; row < rgm_result_row_count(theory, "figures"); row++) {
        const char *name = rgm_result_text(theory, "figures", "name", row);
        judge(spec, name, rgm_result_real(theory, "figures", "value", row), figures[row],
              strcmp(name, "probability_connected") == 0 ? 0.03 : 0);
    }
    for (size_t in = 0; in < 2; in++) {
        const char *table = in ? "in_degrees" : "degrees";
        for (size_t row = 0; row < rgm_min(rgm_result_row_count(theory, table), ROWS); row++) {
            char name[64];
            rgm_format(name, sizeof name, "%s[%g]", table,
                       rgm_result_real(theory, table, "degree", row));
            judge(spec, name, rgm_result_real(theory, table, "probability", row), degrees[in][row],
                  rgm_degree_table_error(model->n));
        }
    }
}

#define EACH(type, name, ...)                                                                      \
    for (type name##_values[] = {__VA_ARGS__}, *name##_at = name##_values, name;                   \
         name##_at < name##_values + RGM_COUNT_OF(name##_values) && (name = *name##_at, true);     \
         name##_at++)

typedef const char *word;

static void sweep_uniform(int n)
{
    EACH (double, degree, 0.2, 0.5, 0.8, 1, 1.2, 1.5, 2, 3, 4, 6, 12, n / 2.0, 0.9 * n, n - 1) {
        check("gnp n=%d p=%g", n, degree / (n - 1));
        check("gnm n=%d m=%.0f", n, n * degree / 2);
        check("gnm n=%d m=%.0f directed loops", n, n * degree / 2);
    }
    EACH (int, d, 1, 2, 3, 4, 10, n / 2, n - 4, n - 2, n - 1) {
        check("regular n=%d d=%d", n, n <= 100 || d <= 10 ? d : n);
        check("regular n=%d d=%d directed", n, n <= 100 || d <= 10 ? d : n);
    }
    check("tree n=%d", n);
}

static void sweep_rings(int n)
{
    EACH (word, model, "watts-strogatz", "newman-watts") {
        EACH (int, k, 2, 4, 12, n / 4 * 2, (n - 1) / 2 * 2) {
            EACH (double, p, 0, 0.0005, 0.005, 0.1, 0.5, 1) {
                EACH (word, flags, "", "directed", "loops multi") {
                    check("%s n=%d k=%d p=%g %s", model, n, k, p, flags);
                }
            }
        }
    }
}

static void sweep_growth(int n)
{
    EACH (int, m, 1, 2, 5, 20) {
        EACH (word, flags, "", "multi") {
            check("barabasi-albert n=%d m=%d %s", n, m, flags);
            EACH (double, a, 0.05, 1, 20) {
                check("price n=%d c=%d a=%g %s", n, m, a, flags);
            }
            EACH (double, exponent, -2, 0.5, 1.01, 1.3, 2, 5) {
                check("attachment n=%d m=%d exponent=%g %s", n, m, exponent, flags);
                check("attachment n=%d m=%d exponent=%g a=1 directed %s", n, m, exponent, flags);
            }
        }
    }
}

static void sweep_structured(int n)
{
    EACH (int, dimension, 1, 2, 5) {
        EACH (double, degree, 0.5, 2, 6, 20, n) {
            double r = pow(degree / n, 1.0 / dimension) / 2;
            check("geometric n=%d r=%g dimension=%d", n, r, dimension);
            check("geometric n=%d r=%g dimension=%d torus", n, r, dimension);
        }
    }
    EACH (double, exponent, 1.5, 2.2, 3, 8) {
        EACH (double, temperature, 0, 0.5, 2) {
            check("hyperbolic n=%d exponent=%g mean-degree=4 temperature=%g", n, exponent,
                  temperature);
        }
    }
    EACH (int, degree, 1, 8) {
        check("holme-kim n=%d m=%d p=0.7", n, degree);
        check("rmat scale=%d m=%d probabilities=0.5,0.3,0.15,0.05", (int)log2(n), degree * n);
    }
    EACH (double, within, 2.0 / n, 10.0 / n, 0.9) {
        EACH (double, between, 0, 1.0 / n, 0.5) {
            check("block sizes=%d,%d probabilities=%g,%g", n / 3, n - n / 3, within, between);
        }
    }
    EACH (double, alpha, 1.8, 2.2, 2.6, 3, 3.5, 5) {
        EACH (int, least, 1, 2, 5) {
            EACH (int, most, least + 2, (int)sqrt(n), n / 2) {
                EACH (word, model, "configuration degrees", "configuration loops multi degrees",
                      "chung-lu weights") {
                    check("%s=powerlaw:%d,%g,%d,%d", model, n, alpha, least, most);
                }
            }
        }
        check("beta weights=powerlaw:%d,%g,1", n <= 100 ? n : 0, alpha);
        int size = n <= 100 ? n : 0;
        check("two-mode-beta weights=powerlaw:%d,%g,1 second-weights=powerlaw:%d,3,1", size / 2,
              alpha, size);
    }
    EACH (int, m, n / 3, n, 3 * n) {
        check("two-mode n1=%d n2=%d m=%d", n / 3, n - n / 3, m);
        check("two-mode n1=%d n2=%d p=%g", n / 3, n - n / 3, 4.5 * m / n / n);
    }
}

int main(int count, char **words)
{
    context = rgm_context_new(1);
    only = count > 1 ? words[1] : NULL;
    EACH (int, n, 3, 6, 12, 20, 40, 120, 1000, 10000) {
        sweep_uniform(n);
        sweep_rings(n);
        sweep_growth(n);
        sweep_structured(n);
    }
    printf("%" PRIu64 " specs: %" PRIu64 " figures compared, %" PRIu64 " wrong; %" PRIu64
           " undefined\n",
           specs, given, wrong, undefined);
    rgm_context_free(context);
    return wrong > 0;
}
