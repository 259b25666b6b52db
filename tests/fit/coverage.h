/* Measures how often an interval covers the truth, and how wide it is. The quick test and the full
 * study in study/coverage.c share this. */
#ifndef RGM_TESTS_FIT_COVERAGE_H
#define RGM_TESTS_FIT_COVERAGE_H

#include "core/parallel.h"
#include "core/text.h"
#include "fit/growth/citations.h"
#include "numeric/special.h"
#include "random/replicate.h"

#include <math.h>
#include <rgm/rgm.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_COVERAGE 0.93
#define GREATEST_WIDTH 1.5
#define TEN(list)                                                                                  \
    list "," list "," list "," list "," list "," list "," list "," list "," list "," list

typedef enum {
    SNAPSHOT,
    ORDER,
    YEARS,  /* The nodes share ten times in turn, and their ties are counted. */
    HALVES, /* The partition into the first half of the nodes and the second. */
    /* Snapshots of `price` with shuffled nodes, whose out-degrees are geometric with mean c. */
    UNEVEN,
    RISING,     /* Their mean rises evenly from 0 to 2c instead. */
    SLOW_START, /* Or it is c/10 for the first twentieth of the nodes. */
} knowledge;

typedef struct {
    const char *spec;
    knowledge given;
    const char *parameter; /* "weight" and "in-weight" are node 0's. */
    double truth;
    uint64_t graphs;
    bool near_boundary;    /* So the width is not judged. */
    const char *estimator; /* By default, that of the spec's model. */
} coverage_case;

typedef struct {
    uint64_t intervals; /* The fits, less those of the beta model that had no maximum. */
    uint64_t covered;
    double width; /* The median, over the range of the central 95% of the estimates. */
} coverage;

typedef struct {
    const coverage_case *cell;
    const rgm_model *model;
    char estimator[32];
    rgm_fit_options options;
} coverage_run;

static inline rgm_status name_parameter(rgm_context *worker, const coverage_case *cell,
                                        const rgm_graph *graph, char *name, size_t size)
{
    rgm_format(name, size, "%s", cell->parameter);
    if (strstr(cell->parameter, "weight")) {
        const rgm_adjacency *out;
        const rgm_adjacency *in;
        RGM_TRY(rgm_graph_simple(worker, graph, RGM_OUT, &out));
        RGM_TRY(rgm_graph_simple(worker, graph, RGM_IN, &in));
        if (graph->directed && strncmp(cell->spec, "chung-lu", 8) == 0) {
            rgm_format(name, size, "weight[out=%" PRIu64 "]", rgm_degree(out, 0));
        } else if (graph->directed) {
            rgm_format(name, size, "%s[out=%" PRIu64 ",in=%" PRIu64 "]", cell->parameter,
                       rgm_degree(out, 0), rgm_degree(in, 0));
        } else {
            rgm_format(name, size, "weight[degree=%" PRIu64 "]", rgm_degree(out, 0));
        }
    }
    return RGM_OK;
}

/* Records the estimate and its limits. One with no maximum counts as the end that it tends to. */
static inline rgm_status fit_one_graph(rgm_context *worker, void *shared, uint64_t index,
                                       void *record)
{
    (void)index;
    const coverage_run *run = shared;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) result = NULL;
    char name[80];
    RGM_TRY(rgm_model_sample(worker, run->model, &graph));
    RGM_TRY(rgm_fit(worker, run->estimator, graph, &run->options, &result, NULL));
    RGM_TRY(name_parameter(worker, run->cell, graph, name, sizeof name));
    for (size_t row = 0; row < rgm_result_row_count(result, "parameters"); row++) {
        if (strcmp(rgm_result_text(result, "parameters", "name", row), name) == 0) {
            rgm_estimate *found = record;
            *found = (rgm_estimate){rgm_result_real(result, "parameters", "estimate", row),
                                    rgm_result_real(result, "parameters", "low", row),
                                    rgm_result_real(result, "parameters", "high", row)};
            if (isnan(found->value)) {
                found->state = RGM_NO_MAXIMUM;
                found->value = isinf(found->high) ? found->high : found->low;
            }
            return RGM_OK;
        }
    }
    return RGM_FAIL(worker, RGM_ERROR_DATA, "the fit has no parameter %s", name);
}

static inline int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline rgm_status summarize_fits(rgm_context *caller, const coverage_case *cell,
                                        const rgm_estimate *fits, coverage *found)
{
    RGM_POOL(pool);
    double *values = rgm_pool_zeroed(caller, &pool, cell->graphs, sizeof *values);
    double *widths = rgm_pool_zeroed(caller, &pool, cell->graphs, sizeof *widths);
    RGM_TRY(pool.status);
    size_t count = 0;
    for (uint64_t i = 0; i < cell->graphs; i++) {
        found->intervals += !(isnan(fits[i].low) && strstr(cell->parameter, "weight"));
        found->covered += fits[i].low <= cell->truth && cell->truth <= fits[i].high;
        if (!isnan(fits[i].low)) {
            values[count] = fits[i].value;
            widths[count++] = fits[i].high - fits[i].low;
        }
    }
    qsort(values, count, sizeof *values, compare_reals);
    qsort(widths, count, sizeof *widths, compare_reals);
    found->width =
        count ? widths[count / 2] / (values[count - 1 - count / 40] - values[count / 40]) : NAN;
    return RGM_OK;
}

/* Replaces a Price model by one with these out-degrees, which `pool` holds. */
static inline rgm_status vary_out_degrees(rgm_context *caller, knowledge how, rgm_pool *pool,
                                          rgm_model **model)
{
    RGM_OWNED(rgm_model) even = RGM_TAKE(*model);
    uint64_t n = even->n;
    uint32_t *out_degrees = rgm_pool_array(caller, pool, n, sizeof *out_degrees);
    rgm_citations *citations =
        rgm_pool_copy(caller, pool, &(rgm_citations){n, 0, out_degrees}, 1, sizeof *citations);
    RGM_TRY(pool->status);
    for (uint64_t node = 0; node < n; node++) {
        double mean = (double)even->arguments[1].integer;
        mean *= how == RISING ? 2 * (double)(node + 1) / (double)n : 1;
        mean /= how == SLOW_START && node < n / 20 ? 10 : 1;
        double drawn = -log(rgm_random_unit(&caller->stream)) / log1p(1 / mean);
        out_degrees[node] = (uint32_t)fmin((double)node, drawn);
        citations->arcs += out_degrees[node];
    }
    RGM_TRY(rgm_model_citations(caller, citations, even->arguments[2].real, model));
    (*model)->shuffled = true;
    return RGM_OK;
}

static inline rgm_status measure_coverage(rgm_context *caller, const coverage_case *cell,
                                          coverage *found)
{
    *found = (coverage){0};
    RGM_POOL(pool);
    RGM_OWNED(rgm_model) model = NULL;
    RGM_TRY(rgm_model_from_spec(caller, cell->spec, &model));
    uint64_t n = model->n;
    double *times = rgm_pool_array(caller, &pool, n, sizeof *times);
    uint64_t *halves = rgm_pool_array(caller, &pool, n, sizeof *halves);
    rgm_estimate *fits = rgm_pool_array(caller, &pool, cell->graphs, sizeof *fits);
    RGM_TRY(pool.status);
    for (uint64_t node = 0; node < n; node++) {
        times[node] = floor(10 * (double)node / (double)n);
        halves[node] = node >= n / 2;
    }
    const rgm_fit_options options[] = {
        [SNAPSHOT] = {sizeof *options},
        [ORDER] = {sizeof *options, RGM_FIT_ORDERED},
        [YEARS] = {sizeof *options, .times = times, .time_count = n},
        [HALVES] = {sizeof *options, .partition = halves, .partition_count = n},
    };
    coverage_run run = {.cell = cell,
                        .options = options[cell->given < UNEVEN ? cell->given : SNAPSHOT]};
    rgm_format(run.estimator, sizeof run.estimator, "%s",
               cell->estimator ? cell->estimator : model->type->name);
    if (cell->given >= UNEVEN) {
        RGM_TRY(vary_out_degrees(caller, cell->given, &pool, &model));
    }
    run.model = model;
    rgm_replicates replicates = {.count = cell->graphs,
                                 .record_size = sizeof *fits,
                                 .workers = rgm_worker_count(caller, cell->graphs, 1e9),
                                 .run = fit_one_graph,
                                 .shared = &run};
    RGM_TRY(rgm_replicates_run(caller, &replicates, fits));
    return summarize_fits(caller, cell, fits, found);
}

/* The chance of so few covering intervals, if the coverage were LEAST_COVERAGE. */
static inline double coverage_p(const coverage *found)
{
    double misses = (double)(found->intervals - found->covered);
    return misses == 0 ? 1 : rgm_beta_cdf(1 - LEAST_COVERAGE, misses, (double)found->covered + 1);
}

#endif
