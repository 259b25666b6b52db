/* --samples N for the commands that write graphs: each goes to a file whose name has its number. */
#ifndef RGM_TOOLS_SAMPLES_H
#define RGM_TOOLS_SAMPLES_H

#include "tool.h"

#include <limits.h>

#define SAMPLES_OPTION                                                                             \
    {                                                                                              \
        "samples", OPTION_INTEGER, "N", "write N graphs; %d or %04d in -o is 0 to N-1", 0          \
    }

typedef struct {
    char graph[PATH_MAX];
    char nodes[PATH_MAX];
} sample_paths;

/* Whether the command writes graphs, and was given --samples. */
bool writes_samples(const invocation *call);

/* Sets how many graphs to write, which is 1 without --samples. */
int count_samples(const invocation *call, uint64_t *count);

/* As graph_output_options(), for one of those graphs. The options point into `paths`. */
int sample_output_options(const invocation *call, uint64_t sample, sample_paths *paths,
                          rgm_output_options *options);

#endif
