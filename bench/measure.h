/* The clock and the memory gauge of the benchmark's programs. */
#ifndef RGM_BENCH_MEASURE_H
#define RGM_BENCH_MEASURE_H

#include <rgm/rgm.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static inline double seconds(void)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
}

static inline double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024;
}

static inline void check(const rgm_context *context, rgm_status status)
{
    if (status != RGM_OK) {
        fprintf(stderr, "%s\n", rgm_context_error(context));
        exit(EXIT_FAILURE);
    }
}

#endif
