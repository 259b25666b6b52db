/* Callbacks and sinks that many tests pass to the library. */
#ifndef RGM_TESTS_CALLBACKS_H
#define RGM_TESTS_CALLBACKS_H

#include "support/suite.h"

int cancel_at_once(void *user, const char *stage, double fraction);

/* `text` is a string with room for all that comes. */
int append_text(void *text, const char *bytes, size_t size);

/* `total` is a uint64_t. */
int count_edges(void *total, const rgm_node *ends, size_t edges);

#endif
