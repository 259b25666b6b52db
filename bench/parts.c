/* Streams evenly spaced parts of one graph on one thread, and prints their cost and balance as a
 * row of a table. The time includes making the model, as each process of a job must.
 *
 * Usage: parts SPEC PARTS TRIED */
#include "measure.h"

#include <math.h>

static int count_edges(void *count, const rgm_node *ends, size_t edges)
{
    (void)ends;
    *(double *)count += (double)edges;
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("Usage: parts SPEC PARTS TRIED\n", stderr);
        return 2;
    }
    uint64_t parts = strtoull(argv[2], NULL, 10);
    uint64_t tried = strtoull(argv[3], NULL, 10);
    double bytes_before = peak_bytes();
    double share = 0;
    double fewest = INFINITY;
    double most = 0;
    double slowest = 0;
    for (uint64_t i = 0; i < tried; i++) {
        double start = seconds();
        double edges = 0;
        rgm_context *context = rgm_context_new(1);
        rgm_model *model;
        check(context, rgm_context_set_threads(context, 1));
        check(context, rgm_model_from_spec(context, argv[1], &model));
        uint64_t part = tried > 1 ? (parts - 1) * i / (tried - 1) : 0;
        check(context, rgm_model_stream(context, model, part, parts, count_edges, &edges));
        slowest = fmax(slowest, seconds() - start);
        fewest = fmin(fewest, edges);
        most = fmax(most, edges);
        share = rgm_model_expected_edges(model) / (double)parts;
        rgm_model_free(model);
        rgm_context_free(context);
    }
    printf("| `%s` | %s | %.3g | %.3f to %.3f | %.3g ms | %.1f MiB |\n", argv[1], argv[2], share,
           fewest / share, most / share, slowest * 1e3, (peak_bytes() - bytes_before) / (1 << 20));
    return 0;
}
