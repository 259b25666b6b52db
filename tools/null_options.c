#include "null_options.h"

#include "files.h"

const tool_option null_options[] = {
    {"null", OPTION_TEXT, "NULL", "the null model (default: degrees, or mutual if directed)", 0},
    {"samples", OPTION_INTEGER, "N", "random graphs to draw (default: 999, or fewer if very large)",
     0},
    {"trials-per-edge", OPTION_REAL, "T", "length of a rewiring (default: chosen for the graph)",
     0},
    {0},
};

int read_samples(const invocation *call, uint64_t *samples)
{
    *samples = option_integer(call, "samples", 0);
    if (option_given(call, "samples") && *samples == 0) {
        return fail_usage(call, "--samples is 0; it must be at least 1");
    }
    return 0;
}

int read_null_options(const invocation *call, rgm_test_options *options)
{
    *options = (rgm_test_options){
        .size = sizeof *options,
        .null_name = option_text(call, "null"),
        .trials_per_edge = option_real(call, "trials-per-edge", 0),
        .flags = option_given(call, "distribution") ? RGM_TEST_DISTRIBUTION : 0,
    };
    if (option_given(call, "trials-per-edge") && options->trials_per_edge <= 0) {
        return fail_usage(call, "--trials-per-edge is %s; it must be above 0",
                          option_text(call, "trials-per-edge"));
    }
    return read_samples(call, &options->samples);
}

int read_tested_graph(invocation *call, rgm_test_options *options, rgm_graph **graph)
{
    TRY(read_graph(call, call->operands[0], graph));
    node_values values;
    TRY(read_node_options(call, graph, &values));
    options->partition_by = values.partition;
    options->times_by = values.times;
    return 0;
}
