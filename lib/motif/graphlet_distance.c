/* The graphlet correlation distance (Yaveroğlu et al. 2014). */
#include "core/pace.h"
#include "motif/graphlets/graphlets.h"
#include "motif/orbits.h"
#include "numeric/sort.h"

#include <math.h>
#include <rgm/orbits.h>

enum {
    ORBITS = 11
};

/* The other four orbits of up to four nodes follow from these by linear equations. */
static const uint8_t independent_orbits[ORBITS] = {0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11};

/* Sets every ORBITS-th of `ranks` to twice the distance of a count's rank from the mean rank. The
 * last of the n + 1 is the extra node's. Ties share the mean of their ranks. */
static rgm_status rank_counts(rgm_context *context, const uint64_t *counts, uint64_t n,
                              rgm_entry *order, double *ranks)
{
    RGM_FOR_POLLED (context, node, n + 1) {
        order[node] = (rgm_entry){.key = node < n ? counts[node] : 1, .integer = node};
    }
    RGM_TRY(rgm_sort_entries(context, order, order + n + 1, n + 1));
    uint64_t first = 0;
    uint64_t end = 0;
    RGM_FOR_POLLED (context, i, n + 1) {
        if (i == end) {
            for (first = i; end <= n && order[end].key == order[first].key;) {
                end++;
            }
        }
        ranks[order[i].integer * ORBITS] = (double)(first + end) - (double)(n + 1);
    }
    return RGM_OK;
}

rgm_status rgm_correlate_orbits(rgm_context *context, const rgm_graph *graph,
                                rgm_graphlet_correlations *correlations)
{
    RGM_POOL(pool);
    uint64_t n = graph->n;
    uint64_t *columns[RGM_SMALL_ORBITS] = {0};
    for (size_t i = 0; i < ORBITS; i++) {
        columns[independent_orbits[i]] = rgm_pool_array(context, &pool, n, sizeof **columns);
    }
    RGM_TRY(pool.status);
    RGM_TRY(rgm_count_orbits(context, graph, 4, columns));
    rgm_entry *order = rgm_pool_array(context, &pool, 2 * (n + 1), sizeof *order);
    double *ranks = rgm_pool_array(context, &pool, (n + 1) * ORBITS, sizeof *ranks);
    RGM_TRY(pool.status);
    for (size_t i = 0; i < ORBITS; i++) {
        RGM_TRY(rank_counts(context, columns[independent_orbits[i]], n, order, ranks + i));
    }
    double products[ORBITS][ORBITS] = {0};
    RGM_FOR_POLLED (context, node, n + 1) {
        for (size_t i = 0; i < ORBITS; i++) {
            for (size_t j = 0; j <= i; j++) {
                products[i][j] += ranks[node * ORBITS + i] * ranks[node * ORBITS + j];
            }
        }
    }
    double *next = correlations->values;
    for (size_t i = 0; i < ORBITS; i++) {
        for (size_t j = 0; j < i; j++) {
            double spread = sqrt(products[i][i] * products[j][j]);
            *next++ = spread > 0 ? products[i][j] / spread : 0;
        }
    }
    return RGM_OK;
}

double rgm_correlation_distance(const rgm_graphlet_correlations *first,
                                const rgm_graphlet_correlations *second)
{
    double sum = 0;
    for (size_t i = 0; i < RGM_GRAPHLET_CORRELATIONS; i++) {
        sum += (first->values[i] - second->values[i]) * (first->values[i] - second->values[i]);
    }
    return sqrt(sum);
}

static void put_name(rgm_result *result, const char *column, const char *const *names, size_t index)
{
    char digits[RGM_REAL_TEXT_SIZE];
    rgm_format(digits, sizeof digits, "%zu", index);
    rgm_put_text(result, "distances", column, names ? names[index] : digits);
}

rgm_status rgm_graphlet_distances(rgm_context *context, size_t count,
                                  const rgm_graph *const *graphs, const char *const *names,
                                  rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graphs);
    if (count < 2) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "count is %zu; a distance needs two graphs",
                        count);
    }
    RGM_TRY(
        rgm_memory_require(context, 12 * (double)count * (double)count, "the distances' table"));
    RGM_POOL(pool);
    rgm_graphlet_correlations *found = rgm_pool_array(context, &pool, count, sizeof *found);
    RGM_TRY(pool.status);
    RGM_PLAN(context, plan, "counting orbits", count);
    for (size_t i = 0; i < count; i++) {
        if (!graphs[i]) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "graphs[%zu] is NULL", i);
        }
        rgm_plan_step(&plan, 1);
        RGM_TRY(rgm_correlate_orbits(context, graphs[i], &found[i]));
    }
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_integer(built, NULL, "graphs", count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            put_name(built, "first", names, i);
            put_name(built, "second", names, j);
            rgm_put_real(built, "distances", "distance",
                         rgm_correlation_distance(&found[i], &found[j]));
        }
        RGM_TRY(rgm_poll(context));
    }
    return rgm_result_finish(&built, result);
}
