/* What a column of a file is for, beside holding its values. */
#ifndef RGM_IO_FORMATS_ROLE_H
#define RGM_IO_FORMATS_ROLE_H

typedef enum {
    /* Our own files state these. */
    RGM_ROLE_PLAIN,
    RGM_ROLE_WEIGHT,
    RGM_ROLE_MODES,      /* It holds the two modes, and is no attribute. */
    RGM_ROLE_ALSO_MODES, /* It is an attribute, and its values are the modes too. */

    /* In other files, a column's name suggests these. */
    RGM_ROLE_NAME,
    RGM_ROLE_LABEL,
    RGM_ROLE_VALUE,     /* The weight, if no other column is. */
    RGM_ROLE_BIPARTITE, /* NetworkX's modes, if every edge joins a 0 and a 1. */
    RGM_ROLE_TYPE,      /* igraph's modes, likewise. */
    RGM_ROLE_COUNT
} rgm_role;

/* How our own files spell one of the first four. */
static inline const char *rgm_role_word(rgm_role role)
{
    static const char *const words[] = {"plain", "weight", "modes", "also-modes"};
    return words[role];
}

#endif
