/* On graphs drawn from a null, no test of it may reject more often than its level. Each null is
 * tried with motifs, with a formula, with a callback and, if it is a model to fit, in a comparison.
 *
 * A uniform graph is also uniform given whatever a chain keeps of it, so G(n,M) supplies exact
 * draws for every chain null. Usage: calibration [GRAPHS [WORDS]], which runs the rows that have
 * WORDS. */
#include <gsl/gsl_cdf.h>
#include <math.h>
#include <rgm/rgm.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 39, /* Enough for three starts, and 0.05 is a multiple of the least p. */
    MOST_NODES = 100,
    MOST_EDGES = 1000,
    MOST_VALUES = 199,
    NAME_SIZE = 32
};

static const double LEVEL = 0.05;

enum {
    MOTIFS,
    FORMULA,
    CALLBACK,
    COMPARISON,
    KIND_COUNT
};

enum {
    CONNECTED = 1, /* Only the connected graphs of the spec. */
    TWO_MODES = 2, /* Its blocks are the modes. */
    FITTED = 4,    /* The null is a model's name. */
    BLOCKS = 8,    /* Its fit is given the blocks. */
    TIMES = 16,    /* Its fit is given the order of arrival. */
    DEGREES = 32,  /* The graphs come from the null as fitted to one graph of the spec. */
    WEIGHTS = 64,  /* The edges get independent uniform weights. */
    RANGE = 128,   /* The edges of nodes 0 and 1, which are leaves, weigh 0 and 1: see weigh(). */
    ACYCLIC = 256, /* Each edge becomes an arc from the later node to the earlier. */
    SIGNS = 512,   /* The edges get independent weights of 1 or 2, which stand for two signs. */
    COUNTS = 1024  /* Every pair has a Poisson count with mean 1, so its p must be 1 - 1/e. */
};

typedef struct {
    const char *null;
    const char *spec;
    uint32_t traits;
    double trials_per_edge;
} setting;

static const setting SETTINGS[] = {
    {"degrees", "gnm n=30 m=90"},
    {"degrees", "gnm n=30 m=90", 0, 0.1},
    {"degrees", "gnm n=25 m=120 directed"},
    {"degrees", "block sizes=12,20 probabilities=0,0.3", TWO_MODES},
    {"mutual", "gnm n=25 m=120 directed"},
    {"mutual", "gnm n=25 m=120 directed", 0, 0.1},
    {"connected", "gnm n=30 m=45", CONNECTED, 2},
    {"triads", "gnm n=20 m=50", 0, 2},
    {"triads", "gnm n=15 m=35 directed", 0, 2},
    {"loops", "gnm n=20 m=70 loops"},
    {"loops", "gnm n=20 m=100 directed loops"},
    {"edges", "block sizes=12,20 probabilities=0,0.3", TWO_MODES},
    {"mixing(block)", "block sizes=10,10,15 probabilities=0.4,0.1"},
    {"degrees,mixing(colour)", "gnm n=30 m=90"},
    {"mutual,mixing(colour)", "gnm n=25 m=120 directed"},
    {"joint-degrees", "gnm n=30 m=90"},
    {"order(time)", "gnm n=25 m=90", ACYCLIC},
    {"types(weight)", "gnm n=25 m=90", SIGNS},
    {"shuffle(weight)", "gnm n=25 m=90", WEIGHTS},
    {"dyads", "gnm n=25 m=120 directed"},
    {"permute", "barabasi-albert n=30 m=2", WEIGHTS},
    {"weights", "barabasi-albert n=30 m=3", WEIGHTS},
    {"degrees,weights", "gnm n=30 m=90", WEIGHTS},
    {"degrees,weights", "two-mode n1=12 n2=20 p=0.3", WEIGHTS},
    {"mutual,weights", "gnm n=25 m=120 directed", WEIGHTS},
    {"strengths", "configuration degrees=1,1,4,4,5,5,6,6,6,7,7,8,8", WEIGHTS | RANGE},
    {"counts", "two-mode n1=8 n2=12 p=0.6321205588", COUNTS},
    {"barabasi-albert n=40 m=2", "barabasi-albert n=40 m=2"},
    {"gnp", "gnp n=40 p=0.12", FITTED},
    {"gnp", "gnp n=30 p=0.12 directed", FITTED},
    {"gnm", "gnm n=40 m=80", FITTED},
    {"block", "block sizes=10,10,15 probabilities=0.4,0.1", FITTED | BLOCKS},
    {"block", "block sizes=12,20 probabilities=0,0.3", FITTED | TWO_MODES | BLOCKS},
    {"block", "block sizes=20,20,25 probabilities=0.4,0.05", FITTED},
    {"degree-block", "communities n=60 mean-degree=8 exponent=2.5 size-exponent=1 mixing=0.3",
     FITTED | BLOCKS},
    {"degree-block",
     "communities n=80 mean-degree=10 exponent=2.5 size-exponent=1 mixing=0.15 min-size=20",
     FITTED},
    {"two-mode", "two-mode n1=12 n2=20 p=0.3", FITTED},
    {"two-mode-beta", "two-mode n1=12 n2=20 p=0.3", FITTED},
    {"configuration", "barabasi-albert n=40 m=2", FITTED | DEGREES},
    {"regular", "regular n=30 d=4", FITTED},
    {"tree", "tree n=40", FITTED},
    {"beta", "gnp n=60 p=0.08", FITTED},
    {"beta", "barabasi-albert n=60 m=3", FITTED | DEGREES},
    {"chung-lu", "gnp n=60 p=0.08", FITTED},
    {"chung-lu", "barabasi-albert n=100 m=3", FITTED | DEGREES},
    {"chung-lu", "barabasi-albert n=40 m=6", FITTED | DEGREES},
    {"chung-lu", "price n=100 c=3 a=0.5", FITTED | DEGREES},
    {"chung-lu", "gnp n=60 p=0.1 directed", FITTED | DEGREES},
    {"barabasi-albert", "barabasi-albert n=50 m=2", FITTED},
    {"attachment", "attachment n=60 m=2 exponent=0.8", FITTED | TIMES},
    {"newman-watts", "newman-watts n=100 k=4 p=0.2", FITTED},
    {"watts-strogatz", "watts-strogatz n=60 k=6 p=0.1", FITTED},
    {"watts-strogatz", "watts-strogatz n=60 k=4 p=0.6", FITTED},
    {"price", "price n=60 c=3 a=1", FITTED},
    {"geometric", "geometric n=60 r=0.2", FITTED},
    {"hyperbolic", "hyperbolic n=60 exponent=2.7 mean-degree=6 temperature=0.4", FITTED},
    {"holme-kim", "holme-kim n=60 m=3 p=0.5", FITTED},
};

#define SETTING_COUNT (sizeof SETTINGS / sizeof *SETTINGS)

typedef struct {
    unsigned graphs;                  /* For which the null could be fitted. */
    unsigned family;                  /* In which some adjusted p is at the level or below. */
    unsigned single[2 * MOST_VALUES]; /* The same for each tail of each value. */
    size_t values;
    char names[MOST_VALUES][NAME_SIZE];
} rejections;

static rgm_context *context;

static void check(rgm_status status)
{
    if (status != RGM_OK) {
        fprintf(stderr, "%s\n", rgm_context_error(context));
        exit(EXIT_FAILURE);
    }
}

static rgm_model *make_truth(const setting *self)
{
    rgm_model *model;
    check(rgm_model_from_spec(context, self->spec, &model));
    if (self->traits & DEGREES) {
        rgm_graph *graph;
        rgm_result *fit;
        check(rgm_model_sample(context, model, &graph));
        rgm_model_free(model);
        check(rgm_fit(context, self->null, graph, NULL, &fit, &model));
        rgm_result_free(fit);
        rgm_graph_free(graph);
    }
    return model;
}

static double draw_weight(const setting *self)
{
    if (!(self->traits & COUNTS)) {
        return self->traits & SIGNS ? (double)(1 + lrand48() % 2) : drand48();
    }
    /* By inversion, given that the count is not 0. */
    double count = 1;
    double chance = 1 / expm1(1);
    double rest = drand48();
    while (rest > chance) {
        rest -= chance;
        chance /= ++count;
    }
    return count;
}

/* `strengths` takes its range from the graph, and its own graphs never reach the ends of that range
 * except on edges whose weights are forced. So a graph from that null has such edges. */
static rgm_attribute *weigh(const setting *self, const rgm_graph *graph)
{
    const rgm_node *ends = rgm_graph_edges(graph);
    uint64_t edges = rgm_graph_edge_count(graph);
    double weights[MOST_EDGES];
    for (uint64_t edge = 0; edge < edges; edge++) {
        rgm_node least = ends[2 * edge + (ends[2 * edge + 1] < ends[2 * edge])];
        weights[edge] = self->traits & RANGE && least < 2 ? least : draw_weight(self);
    }
    rgm_attribute *weight;
    check(rgm_attribute_from_reals(context, "weight", weights, edges, &weight));
    return weight;
}

/* The nodes get `time`, which is their number, and `colour`, which has nothing to do with it. */
static rgm_graph *annotate(const setting *self, rgm_graph *bare)
{
    uint64_t n = rgm_graph_node_count(bare);
    int64_t times[MOST_NODES];
    int64_t colours[MOST_NODES];
    for (uint64_t node = 0; node < n; node++) {
        times[node] = (int64_t)node;
        colours[node] = lrand48() % 3;
    }
    rgm_attribute *added[3] = {[2] = weigh(self, bare)};
    check(rgm_attribute_from_integers(context, "time", times, n, &added[0]));
    check(rgm_attribute_from_integers(context, "colour", colours, n, &added[1]));
    rgm_annotations annotations = {
        sizeof annotations, .node_attributes = (const rgm_attribute *const *)added,
        .node_attribute_count = 2, .modes_by = self->traits & TWO_MODES ? "block" : NULL};
    if (self->traits & (WEIGHTS | SIGNS | COUNTS)) {
        annotations.edge_attributes = (const rgm_attribute *const *)added + 2;
        annotations.edge_attribute_count = 1;
        annotations.weight = "weight";
    }
    rgm_graph *graph;
    check(rgm_graph_annotate(context, bare, &annotations, &graph));
    rgm_attribute_free(added[0]);
    rgm_attribute_free(added[1]);
    rgm_attribute_free(added[2]);
    rgm_graph_free(bare);
    return graph;
}

static rgm_graph *point_backwards(rgm_graph *graph)
{
    uint64_t edges = rgm_graph_edge_count(graph);
    const rgm_node *ends = rgm_graph_edges(graph);
    rgm_node arcs[2 * MOST_EDGES];
    for (uint64_t end = 0; end < 2 * edges; end++) {
        bool is_target = ends[end] < ends[end ^ 1];
        arcs[end / 2 * 2 + is_target] = ends[end];
    }
    rgm_graph *acyclic;
    check(rgm_graph_new(context, rgm_graph_node_count(graph), arcs, edges, RGM_DIRECTED, &acyclic));
    rgm_graph_free(graph);
    return acyclic;
}

static rgm_graph *draw(const setting *self, const rgm_model *truth)
{
    for (;;) {
        rgm_graph *graph;
        uint64_t count;
        uint64_t largest;
        check(rgm_model_sample(context, truth, &graph));
        check(rgm_components(context, graph, &count, &largest, NULL));
        if (!(self->traits & CONNECTED) || count == 1) {
            return annotate(self, self->traits & ACYCLIC ? point_backwards(graph) : graph);
        }
        rgm_graph_free(graph);
    }
}

/* The edges within a colour, and a measure of how much the hubs are joined, by weight if there is
 * one. */
static int measure_own(void *user, rgm_context *own, const rgm_graph *graph, double *values)
{
    (void)user;
    const rgm_attribute *colour;
    if (rgm_graph_attribute(own, graph, RGM_OF_NODES, "colour", &colour) != RGM_OK) {
        return 1;
    }
    const int64_t *colours = rgm_attribute_integers(colour);
    const rgm_node *ends = rgm_graph_edges(graph);
    double degrees[MOST_NODES] = {0};
    for (uint64_t end = 0; end < 2 * rgm_graph_edge_count(graph); end++) {
        degrees[ends[end]]++;
    }
    const rgm_attribute *weight = rgm_graph_weight(graph);
    values[0] = values[1] = 0;
    for (uint64_t end = 0; end < 2 * rgm_graph_edge_count(graph); end += 2) {
        values[0] += colours[ends[end]] == colours[ends[end + 1]];
        values[1] += degrees[ends[end]] * degrees[ends[end + 1]] *
                     (weight ? rgm_attribute_reals(weight)[end / 2] : 1);
    }
    return 0;
}

static rgm_status run_test(const setting *self, int kind, const rgm_graph *graph,
                           rgm_result **result)
{
    const char *times = self->traits & TIMES ? "time" : NULL;
    const char *blocks = self->traits & BLOCKS ? "block" : NULL;
    rgm_test_options options = {sizeof options,         .null_name = self->null,
                                .samples = SAMPLES,     .times_by = times,
                                .partition_by = blocks, .trials_per_edge = self->trials_per_edge};
    if (kind == MOTIFS) {
        bool small = rgm_graph_flags(graph) & RGM_DIRECTED && strcmp(self->null, "triads") != 0;
        return rgm_test_motifs(context, graph, small ? 3 : 4, &options, result);
    }
    if (kind == FORMULA) {
        static const char *const by_kind[2][2] = {{"rich-club(k=2:8)", "weighted-rich-club(k=2:8)"},
                                                  {"nodf + c-score", "nodf + weighted-nodf"}};
        bool directed = rgm_graph_flags(graph) & RGM_DIRECTED;
        bool clusters = rgm_graph_weight(graph) && !directed && !rgm_graph_modes(graph);
        char formula[512];
        snprintf(formula, sizeof formula,
                 "triangles + four-cycles + mean-clustering + mean-distance + assortativity + "
                 "components + degree-sd + max-degree + nodematch(colour, diff=TRUE) + "
                 "modularity(colour) + %s%s%s",
                 by_kind[rgm_graph_modes(graph) != NULL][rgm_graph_weight(graph) != NULL],
                 directed   ? " + reciprocity"
                 : clusters ? " + barrat-clustering + onnela-clustering"
                            : "",
                 strcmp(self->null, "loops") == 0 ? " + loops" : "");
        return rgm_test_statistics(context, graph, formula, &options, result);
    }
    if (kind == CALLBACK) {
        static const char *const names[] = {"within", "hubs"};
        return rgm_test_callback(context, graph, 2, names, measure_own, NULL, &options, result);
    }
    rgm_compare_options comparing = {sizeof comparing, .models = self->null, .samples = SAMPLES,
                                     .times_by = times, .partition_by = blocks};
    return rgm_compare(context, graph, &comparing, result);
}

static void tally(const rgm_result *result, const char *table, rejections *counts)
{
    size_t rows = rgm_result_row_count(result, table);
    bool any = false;
    for (size_t row = 0; row < rows; row++) {
        const char *name = rgm_result_text(result, table, "name", row);
        snprintf(counts->names[row], NAME_SIZE, "%s", name ? name : "a class");
        any |= rgm_result_real(result, table, "p_adjusted", row) <= LEVEL;
        counts->single[2 * row] += rgm_result_real(result, table, "p_over", row) <= LEVEL;
        counts->single[2 * row + 1] += rgm_result_real(result, table, "p_under", row) <= LEVEL;
    }
    counts->graphs += rows > 0;
    counts->family += any;
    counts->values = rows > counts->values ? rows : counts->values;
}

static bool is_too_many(unsigned count, unsigned graphs, double comparisons)
{
    double p = count ? gsl_cdf_binomial_Q(count - 1, LEVEL, graphs) : 1;
    size_t cells = SETTING_COUNT * KIND_COUNT * 2;
    return p < 0.001 / (comparisons * (double)cells);
}

/* A graph that the null cannot be fitted to is refused, which is no rejection, and is not counted.
 */
static bool study(const setting *self, const rgm_model *truth, int kind, unsigned graphs)
{
    static const char *const tables[] = {"motifs", "statistics", "statistics", "features"};
    rejections counts = {0};
    for (unsigned tried = 0; counts.graphs < graphs && tried < 2 * graphs; tried++) {
        rgm_graph *graph = draw(self, truth);
        rgm_result *result;
        rgm_status status = run_test(self, kind, graph, &result);
        check(status == RGM_ERROR_DATA && self->traits & FITTED ? RGM_OK : status);
        tally(result, tables[kind], &counts);
        rgm_result_free(result);
        rgm_graph_free(graph);
    }
    size_t worst = 0;
    for (size_t j = 0; j < 2 * counts.values; j++) {
        worst = counts.single[j] > counts.single[worst] ? j : worst;
    }
    unsigned most = counts.single[worst];
    bool passed = counts.graphs == graphs && !is_too_many(counts.family, graphs, 1) &&
                  !is_too_many(most, graphs, 2 * (double)counts.values);
    printf("  %.3f %.3f%c", (double)counts.family / counts.graphs, (double)most / counts.graphs,
           passed ? ' ' : '!');
    if (!passed) {
        printf(" (%s %s)", worst % 2 ? "low" : "high", counts.names[worst / 2]);
    }
    return passed;
}

static bool study_row(const setting *self, unsigned graphs)
{
    context = rgm_context_new(1 + (uint64_t)(self - SETTINGS));
    srand48(self - SETTINGS);
    rgm_model *truth = make_truth(self);
    bool passed = true;
    printf("%-25s %-44s %6g", self->null, self->spec, self->trials_per_edge);
    for (int kind = 0; kind < (self->traits & FITTED ? KIND_COUNT : COMPARISON); kind++) {
        passed &= study(self, truth, kind, graphs);
    }
    puts(passed ? "" : "  FAILED");
    fflush(stdout);
    rgm_model_free(truth);
    rgm_context_free(context);
    return passed;
}

int main(int argc, char **argv)
{
    unsigned graphs = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 400;
    printf("Rejections at level %g in %u graphs: of any value by its adjusted p, and of the worst "
           "tail of one value\n%-25s %-44s trials  %-12s  %-12s  %-12s  %s\n",
           LEVEL, graphs, "null", "graphs", "motifs", "formula", "callback", "compare");
    bool passed = graphs > 0;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (argc < 3 || strstr(SETTINGS[i].null, argv[2]) || strstr(SETTINGS[i].spec, argv[2])) {
            passed &= study_row(&SETTINGS[i], graphs);
        }
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
