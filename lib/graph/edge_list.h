/* A growing array of edges: what samplers and readers fill, and a graph then adopts. */
#ifndef RGM_GRAPH_EDGE_LIST_H
#define RGM_GRAPH_EDGE_LIST_H

#include "core/memory.h"

/* A zeroed struct is an empty list. */
typedef struct {
    rgm_node *ends; /* Source, target, source, target, ... */
    size_t count;
    size_t capacity; /* In edges. */
} rgm_edge_list;

#define RGM_EDGE_BYTES (2 * sizeof(rgm_node))
#define RGM_EDGE_LIST(name) __attribute__((cleanup(rgm_edge_list_clear))) rgm_edge_list name = {0}

void rgm_edge_list_clear(rgm_edge_list *list);

/* Makes room for `more` edges after the last. */
static inline rgm_status rgm_edge_list_reserve(rgm_context *context, rgm_edge_list *list,
                                               uint64_t more)
{
    if (more <= list->capacity - list->count) {
        return RGM_OK;
    }
    return rgm_reserve(
        context, &list->ends, &list->capacity,
        rgm_max(more, list->count + more) /* The larger of the two, in case the sum overflows. */,
        RGM_EDGE_BYTES);
}

/* Appends `count` edges, for the caller to write at *ends. */
static inline rgm_status rgm_edge_list_extend(rgm_context *context, rgm_edge_list *list,
                                              uint64_t count, rgm_node **ends)
{
    RGM_TRY(rgm_edge_list_reserve(context, list, count));
    *ends = list->ends ? list->ends + 2 * list->count : NULL;
    list->count += count;
    return RGM_OK;
}

static inline rgm_status rgm_edge_list_add(rgm_context *context, rgm_edge_list *list,
                                           rgm_node source, rgm_node target)
{
    RGM_TRY(rgm_edge_list_reserve(context, list, 1));
    list->ends[2 * list->count] = source;
    list->ends[2 * list->count + 1] = target;
    list->count++;
    return RGM_OK;
}

/* Appends a copy of `count` edges. */
rgm_status rgm_edge_list_append(rgm_context *context, rgm_edge_list *list, const rgm_node *ends,
                                uint64_t count);

#endif
