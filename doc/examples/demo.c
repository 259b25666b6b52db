/* `make demo`: sample a large graph, then fit and test a real one. */
#include "check.h"

#include <inttypes.h>
#include <time.h>

/* The friendships in a karate club, from W. W. Zachary, "An information flow model for conflict and
 * fission in small groups", Journal of Anthropological Research 33 (1977). */
static const rgm_node karate[] = {
    0,  1,  0,  2,  0,  3,  0,  4,  0,  5,  0,  6,  0,  7,  0,  8,  0,  10, 0,  11, 0,  12, 0,
    13, 0,  17, 0,  19, 0,  21, 0,  31, 1,  2,  1,  3,  1,  7,  1,  13, 1,  17, 1,  19, 1,  21,
    1,  30, 2,  3,  2,  7,  2,  8,  2,  9,  2,  13, 2,  27, 2,  28, 2,  32, 3,  7,  3,  12, 3,
    13, 4,  6,  4,  10, 5,  6,  5,  10, 5,  16, 6,  16, 8,  30, 8,  32, 8,  33, 9,  33, 13, 33,
    14, 32, 14, 33, 15, 32, 15, 33, 18, 32, 18, 33, 19, 33, 20, 32, 20, 33, 22, 32, 22, 33, 23,
    25, 23, 27, 23, 29, 23, 32, 23, 33, 24, 25, 24, 27, 24, 31, 25, 31, 26, 29, 26, 33, 27, 33,
    28, 31, 28, 33, 29, 32, 29, 33, 30, 32, 30, 33, 31, 32, 31, 33, 32, 33};

static double seconds(void)
{
    struct timespec clock;
    timespec_get(&clock, TIME_UTC);
    return (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
}

static void sample(rgm_context *context)
{
    rgm_model *model;
    rgm_graph *graph;
    check(context, rgm_model_gnp(context, 1000000, 2e-5, 0, &model));
    double start = seconds();
    check(context, rgm_model_sample(context, model, &graph));
    double time = seconds() - start;
    uint64_t edges = rgm_graph_edge_count(graph);
    printf("G(n,p) with a million nodes: %" PRIu64
           " edges in %.0f ms, %.0f million edges a second\n",
           edges, time * 1e3, (double)edges / time / 1e6);
    rgm_graph_free(graph);
    rgm_model_free(model);
}

static void fit(rgm_context *context, const rgm_graph *club)
{
    rgm_result *result;
    check(context, rgm_fit(context, "gnp", club, NULL, &result, NULL));
    uint64_t n = rgm_graph_node_count(club);
    printf("\nZachary's karate club: %" PRIu64 " of %" PRIu64
           " pairs, p = %.3f (95%%: %.3f to %.3f)\n",
           rgm_graph_edge_count(club), n * (n - 1) / 2,
           rgm_result_real(result, "parameters", "estimate", 0),
           rgm_result_real(result, "parameters", "low", 0),
           rgm_result_real(result, "parameters", "high", 0));
    rgm_result_free(result);
}

static void test(rgm_context *context, const rgm_graph *club, const char *null, const char *meaning)
{
    rgm_test_options options = {.size = sizeof options, .null_name = null, .samples = 9999};
    rgm_result *result;
    check(context, rgm_test_statistics(context, club, "triangles", &options, &result));
    printf("  %.0f triangles against %4.1f in %s: z = %.1f, p = %.4f\n",
           rgm_result_real(result, "statistics", "observed", 0),
           rgm_result_real(result, "statistics", "mean", 0), meaning,
           rgm_result_real(result, "statistics", "z", 0),
           rgm_result_real(result, "statistics", "p_over", 0));
    rgm_result_free(result);
}

int main(void)
{
    rgm_context *context = rgm_context_new(1977);
    rgm_graph *club;
    sample(context);
    check(context,
          rgm_graph_new(context, 34, karate, sizeof karate / sizeof *karate / 2, 0, &club));
    fit(context, club);
    test(context, club, "gnm", "G(n,M)");
    test(context, club, "degrees", "graphs with its degrees");
    puts("The null decides the answer: the club's degrees explain its triangles.");
    rgm_graph_free(club);
    rgm_context_free(context);
    return 0;
}
