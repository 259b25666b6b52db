/* The statistics that a null test knows by name. */
#ifndef RGM_REGISTRY_STATISTICS_H
#define RGM_REGISTRY_STATISTICS_H

#include "core/result.h"

typedef struct {
    const char *name;
    const char *summary;
    /* Exact, with no use of the random stream. NaN where the statistic is undefined. */
    rgm_status (*compute)(rgm_context *context, const rgm_graph *graph, double *value);
    bool directed_only; /* It is NaN for every undirected graph. */
} rgm_statistic;

/* Ended by one whose name is NULL. */
extern const rgm_statistic rgm_statistics[];

/* `name` has `length` bytes, and may have `_` for `-`. The error lists the known names. */
rgm_status rgm_find_statistic(rgm_context *context, const char *name, size_t length,
                              const rgm_statistic **statistic);

/* Puts the table `statistics` of rgm_registry(). */
void rgm_list_statistics(rgm_result *result);

#endif
