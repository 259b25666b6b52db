/* Makes a model, samples it and frees both, many times over, where a call from Python would cost
 * more than the work. Prints the best nanoseconds an edge and the peak bytes an edge.
 *
 * Usage: sample SPEC GRAPHS [THREADS] */
#include "measure.h"

static uint64_t sample_once(rgm_context *context, const char *spec)
{
    rgm_model *model = NULL;
    rgm_graph *graph = NULL;
    check(context, rgm_model_from_spec(context, spec, &model));
    check(context, rgm_model_sample(context, model, &graph));
    uint64_t edges = rgm_graph_edge_count(graph);
    rgm_graph_free(graph);
    rgm_model_free(model);
    return edges;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("Usage: sample SPEC GRAPHS [THREADS]\n", stderr);
        return 2;
    }
    rgm_context *context = rgm_context_new(1);
    rgm_context_set_threads(context, argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 1);
    unsigned long graphs = strtoul(argv[2], NULL, 10);
    double bytes_before = peak_bytes();
    double best = 0;
    double edges = 0;
    for (int repeat = 0; repeat < 3; repeat++) {
        double start = seconds();
        edges = 0;
        for (unsigned long i = 0; i < graphs; i++) {
            edges += (double)sample_once(context, argv[1]);
        }
        double time = (seconds() - start) / edges;
        best = repeat == 0 || time < best ? time : best;
    }
    printf("%.2f ns/edge  %.2f bytes/edge  %s\n", best * 1e9,
           (peak_bytes() - bytes_before) / edges * (double)graphs, argv[1]);
    rgm_context_free(context);
    return 0;
}
