#include "support/callbacks.h"

#include <string.h>

int cancel_at_once(void *user, const char *stage, double fraction)
{
    (void)user, (void)stage, (void)fraction;
    return 1;
}

int append_text(void *text, const char *bytes, size_t size)
{
    strncat(text, bytes, size);
    return 0;
}

int count_edges(void *total, const rgm_node *ends, size_t edges)
{
    (void)ends;
    *(uint64_t *)total += edges;
    return 0;
}
