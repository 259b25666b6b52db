/* The names of nodes, end to end in one block. */
#ifndef RGM_GRAPH_NAMES_H
#define RGM_GRAPH_NAMES_H

#include "core/context.h"

/* A zeroed struct has no names. */
typedef struct {
    char *bytes; /* Each name, then a zero byte. */
    size_t size;
    size_t byte_capacity;
    size_t *starts;
    size_t count;
    size_t capacity;
} rgm_names;

#define RGM_NAMES(name) __attribute__((cleanup(rgm_names_clear))) rgm_names name = {0}

void rgm_names_clear(rgm_names *names);

/* Removes all the names, and keeps the memory for the next ones. */
static inline void rgm_names_reset(rgm_names *names)
{
    names->count = names->size = 0;
}
rgm_status rgm_names_add(rgm_context *context, rgm_names *names, const char *name, size_t length);

/* Adds a caller's array of `count` strings. A NULL among them is an error that names `argument`. */
rgm_status rgm_names_add_all(rgm_context *context, rgm_names *names, const char *argument,
                             const char *const *texts, uint64_t count);

/* Copies into `copy`, which has no names yet and which the caller clears even on failure. */
rgm_status rgm_names_copy(rgm_context *context, const rgm_names *names, rgm_names *copy);

static inline const char *rgm_names_text(const rgm_names *names, size_t index)
{
    return names->bytes + names->starts[index];
}

static inline size_t rgm_names_length(const rgm_names *names, size_t index)
{
    size_t end = index + 1 < names->count ? names->starts[index + 1] : names->size;
    return end - names->starts[index] - 1;
}

#endif
