/* On 1,000-node graphs from each model, rgm_compare() must keep the true model at least 90% of the
 * time, and reject the models that differ clearly as often. Usage: compare [GRAPHS [MODEL]].
 * A model that is skipped, as a block model is if it finds no blocks, is not kept. */
#include <gsl/gsl_cdf.h>
#include <rgm/rgm.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MODELS = 5
};

typedef struct {
    const char *spec;
    const char *models[MOST_MODELS]; /* The true one, then some that differ clearly. */
    bool refitted;                   /* The true model is the one fitted to a graph from `spec`. */
} setting;

static const setting SETTINGS[] = {
    {"gnp n=1000 p=0.006", {"gnp", "barabasi-albert"}},
    {"gnm n=1000 m=1500", {"gnm", "barabasi-albert"}},
    {"gnp n=1000 p=0.003 directed", {"gnp", "price"}},
    {"watts-strogatz n=1000 k=6 p=0.1",
     {"watts-strogatz", "gnp", "configuration", "block", "degree-block"}},
    {"geometric n=1000 r=0.05", {"geometric", "block", "degree-block"}},
    {"watts-strogatz n=1000 k=4 p=0.6", {"watts-strogatz", "gnm"}},
    {"newman-watts n=1000 k=4 p=0.2", {"newman-watts", "gnp"}},
    {"barabasi-albert n=1000 m=3", {"barabasi-albert", "gnp", "watts-strogatz"}},
    {"barabasi-albert n=1000 m=1", {"barabasi-albert", "gnm"}},
    {"price n=1000 c=3 a=1", {"price", "gnp"}},
    {"holme-kim n=1000 m=3 p=0.5",
     {"holme-kim", "barabasi-albert", "hyperbolic", "block", "degree-block"}},
    {"hyperbolic n=1000 exponent=2.7 mean-degree=6 temperature=0.4",
     {"hyperbolic", "holme-kim", "configuration"}},
    {"block sizes=400,300,200,100 probabilities=0.03,0.003", {"block", "barabasi-albert"}},
    {"block sizes=500,500 probabilities=0.01,0.004,0,0.01 directed", {"block", "price"}},
    {"communities n=1000 mean-degree=12 exponent=2.5 size-exponent=1.5 mixing=0.2 min-size=40",
     {"degree-block", "configuration"}},
    {"communities n=1000 mean-degree=8 exponent=2.5 size-exponent=1.5 mixing=0.35 min-size=100 "
     "max-size=300",
     {"degree-block", "gnp"}},
    {"barabasi-albert n=1000 m=2", {"configuration", "gnp"}, true},
    {"barabasi-albert n=1000 m=3", {"chung-lu", "gnp"}, true},
    {"price n=1000 c=3 a=0.5", {"chung-lu", "gnp"}, true},
    {"barabasi-albert n=1000 m=3", {"beta", "watts-strogatz"}, true},
};

static rgm_context *context;

static void check(rgm_status status)
{
    if (status != RGM_OK) {
        fprintf(stderr, "%s\n", rgm_context_error(context));
        exit(EXIT_FAILURE);
    }
}

static bool keeps(const rgm_graph *graph, const char *model)
{
    rgm_result *result;
    rgm_compare_options options = {sizeof options, .models = model};
    check(rgm_compare(context, graph, &options, &result));
    bool kept = rgm_result_real(result, "models", "rejected", 0) == 0;
    rgm_result_free(result);
    return kept;
}

static rgm_graph *draw(const setting *self)
{
    rgm_model *model;
    rgm_graph *graph;
    check(rgm_model_from_spec(context, self->spec, &model));
    check(rgm_model_sample(context, model, &graph));
    rgm_model_free(model);
    if (self->refitted) {
        rgm_result *fit;
        check(rgm_fit(context, self->models[0], graph, NULL, &fit, &model));
        rgm_result_free(fit);
        rgm_graph_free(graph);
        check(rgm_model_sample(context, model, &graph));
        rgm_model_free(model);
    }
    return graph;
}

/* The rivals take fewer graphs, since they should be rejected nearly always. */
static bool study(const setting *self, unsigned graphs, const char *only)
{
    bool passed = true;
    printf("%s%s:", self->spec, self->refitted ? ", refitted" : "");
    for (size_t j = 0; j < MOST_MODELS && self->models[j]; j++) {
        if (!strstr(self->models[j], only)) {
            continue;
        }
        unsigned tried = j == 0 ? graphs : (graphs + 4) / 5;
        unsigned right = 0;
        for (unsigned i = 0; i < tried; i++) {
            rgm_graph *graph = draw(self);
            right += keeps(graph, self->models[j]) == (j == 0);
            rgm_graph_free(graph);
        }
        printf("  %s %s %u/%u", self->models[j], j == 0 ? "kept" : "rejected", right, tried);
        double comparisons = MOST_MODELS * (double)sizeof SETTINGS / sizeof *SETTINGS;
        passed &= gsl_cdf_binomial_P(right, 0.9, tried) >= 0.001 / comparisons;
    }
    puts(passed ? "" : "  FAILED");
    fflush(stdout);
    return passed;
}

int main(int argc, char **argv)
{
    unsigned graphs = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 100;
    context = rgm_context_new(1);
    bool passed = graphs > 0;
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        passed &= study(&SETTINGS[i], graphs, argc > 2 ? argv[2] : "");
    }
    rgm_context_free(context);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
