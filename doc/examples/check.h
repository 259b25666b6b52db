/* How the examples handle a failure: they print the library's message, and stop. */
#ifndef RGM_EXAMPLES_CHECK_H
#define RGM_EXAMPLES_CHECK_H

#include <rgm/rgm.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(const rgm_context *context, rgm_status status)
{
    if (status != RGM_OK) {
        fprintf(stderr, "%s\n", rgm_context_error(context));
        exit(EXIT_FAILURE);
    }
}

#endif
