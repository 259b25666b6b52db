#include "support/law.h"

#include <gsl/gsl_cdf.h>
#include <search.h>
#include <string.h>

enum {
    /* The chi-square tail is only trusted this far out when cells expect this many. */
    LEAST_EXPECTED = 30,
    MOST_EDGES = 64,
    BIASED_ONE_IN = 20
};

typedef struct {
    size_t edges;
    uint64_t sorted[MOST_EDGES];
    size_t cell;
} outcome;

struct graph_law {
    bool directed;
    void *tree;
    double *weights;
    size_t size;
    size_t capacity;
};

double chi_square_p(const double *counts, const double *probabilities, size_t cells)
{
    double total = 0;
    double mass = 0;
    for (size_t i = 0; i < cells; i++) {
        total += counts[i];
        mass += probabilities[i];
    }
    double statistic = 0;
    double groups = 0;
    double observed = 0;
    double expected = 0;
    double still_expected = total;
    for (size_t i = 0; i < cells; i++) {
        observed += counts[i];
        expected += total * probabilities[i] / mass;
        still_expected -= total * probabilities[i] / mass;
        if (i + 1 == cells || (expected >= LEAST_EXPECTED && still_expected >= LEAST_EXPECTED)) {
            statistic += (observed - expected) * (observed - expected) / expected;
            groups++;
            observed = expected = 0;
        }
    }
    return groups > 1 ? gsl_cdf_chisq_Q(statistic, groups - 1) : 1;
}

graph_law *graph_law_new(bool directed)
{
    graph_law *law = calloc(1, sizeof *law);
    REQUIRE(law);
    law->directed = directed;
    return law;
}

static int compare_outcomes(const void *left, const void *right)
{
    const outcome *a = left;
    const outcome *b = right;
    if (a->edges != b->edges) {
        return a->edges < b->edges ? -1 : 1;
    }
    return memcmp(a->sorted, b->sorted, a->edges * sizeof *a->sorted);
}

void graph_law_free(graph_law *law)
{
    if (law) {
        while (law->tree) {
            outcome *root = *(outcome **)law->tree;
            tdelete(root, &law->tree, compare_outcomes);
            free(root);
        }
        free(law->weights);
        free(law);
    }
}

static void describe(const graph_law *law, const rgm_node *ends, size_t edges, outcome *described)
{
    REQUIRE(edges <= MOST_EDGES);
    described->edges = edges;
    for (size_t i = 0; i < edges; i++) {
        bool flip = !law->directed && ends[2 * i] > ends[2 * i + 1];
        uint64_t edge = (uint64_t)ends[2 * i + flip] << 32 | ends[2 * i + !flip];
        size_t place = i;
        for (; place > 0 && described->sorted[place - 1] > edge; place--) {
            described->sorted[place] = described->sorted[place - 1];
        }
        described->sorted[place] = edge;
    }
}

static const outcome *find(const graph_law *law, const outcome *wanted)
{
    outcome **found = tfind(wanted, &law->tree, compare_outcomes);
    return found ? *found : NULL;
}

void graph_law_add(graph_law *law, const rgm_node *ends, size_t edges, double weight)
{
    outcome described = {.cell = law->size};
    describe(law, ends, edges, &described);
    const outcome *known = find(law, &described);
    if (known) {
        law->weights[known->cell] += weight;
    } else if (weight > 0) {
        outcome *copy = malloc(sizeof *copy);
        REQUIRE(copy);
        *copy = described;
        REQUIRE(tsearch(copy, &law->tree, compare_outcomes));
        OK(rgm_reserve(context, &law->weights, &law->capacity, law->size + 1, sizeof(double)));
        law->weights[law->size++] = weight;
    }
}

size_t graph_law_size(const graph_law *law)
{
    return law->size;
}

static double sampler_p(graph_law *law, graph_sampler sampler, void *user, size_t samples,
                        double *biased_p)
{
    RGM_POOL(pool);
    double *counts = rgm_pool_zeroed(context, &pool, law->size, sizeof *counts);
    double *biased_counts = rgm_pool_zeroed(context, &pool, law->size, sizeof *counts);
    OK(pool.status);
    size_t first_cell = 0;
    for (size_t i = 0; i < samples; i++) {
        RGM_OWNED(rgm_graph) graph = sampler(user);
        outcome described;
        describe(law, graph->ends, graph->edges, &described);
        const outcome *known = find(law, &described);
        if (!known || graph->directed != law->directed) {
            return 0;
        }
        first_cell = i == 0 ? known->cell : first_cell;
        counts[known->cell]++;
        biased_counts[i % BIASED_ONE_IN == 0 ? first_cell : known->cell]++;
    }
    *biased_p = chi_square_p(biased_counts, law->weights, law->size);
    return chi_square_p(counts, law->weights, law->size);
}

void assert_sampler_follows(graph_law *law, graph_sampler sampler, void *user, size_t samples)
{
    double biased_p = 0;
    double p = sampler_p(law, sampler, user, samples, &biased_p);
    ck_assert_msg(p > TEST_LEVEL, "the law is rejected: p = %g (0: a graph outside it)", p);
    ck_assert_msg(law->size == 1 || biased_p < TEST_LEVEL,
                  "too few samples to reject a biased sampler: p = %g", biased_p);
}

static rgm_graph *sample_model(void *model)
{
    rgm_graph *graph;
    OK(rgm_model_sample(context, model, &graph));
    return graph;
}

void assert_model_follows(graph_law *law, const rgm_model *model, size_t samples)
{
    assert_sampler_follows(law, sample_model, (void *)model, samples);
}

double model_law_p(graph_law *law, const rgm_model *model, size_t samples)
{
    double biased_p;
    return sampler_p(law, sample_model, (void *)model, samples, &biased_p);
}
