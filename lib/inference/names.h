/* Lists of names with commas between them, as in "gnp, beta". */
#ifndef RGM_INFERENCE_NAMES_H
#define RGM_INFERENCE_NAMES_H

#include "core/text.h"

#include <string.h>

enum {
    RGM_NAME_SIZE = 81 /* Longer names are cut; none that the library knows comes close. */
};

/* Copies the first name of *list without the blanks around it, and moves *list past it, or to NULL
 * after the last. False once *list is NULL. */
static inline bool rgm_next_name(const char **list, char name[RGM_NAME_SIZE])
{
    if (!*list) {
        return false;
    }
    const char *start = *list + strspn(*list, " ");
    size_t length = strcspn(start, ",");
    *list = start[length] ? start + length + 1 : NULL;
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    rgm_format(name, RGM_NAME_SIZE, "%.*s", (int)rgm_min(length, RGM_NAME_SIZE - 1), start);
    return true;
}

#endif
