/* The class of three nodes of a directed graph, with no catalogue to build. */
#ifndef RGM_MOTIF_TRIAD_H
#define RGM_MOTIF_TRIAD_H

#include "graph/oriented.h"

enum {
    RGM_TRIAD_CLASSES = 16,
    RGM_TRIAD_CODES = 64
};

/* Holland and Leinhardt's labels: the mutual, asymmetric and null pairs, and a letter. */
extern const char *const rgm_triad_labels[RGM_TRIAD_CLASSES];

/* The code of nodes a, b and c, from their links. Bits 0 to 5 are the arcs a->b, a->c, b->a, b->c,
 * c->a and c->b, as in a catalogue. */
RGM_INLINE uint32_t rgm_triad_code(uint32_t ab, uint32_t ac, uint32_t bc)
{
    return (ab & 1) | (ac & 1) << 1 | (ab & 2) << 1 | (bc & 1) << 3 | (ac & 2) << 3 | (bc & 2) << 4;
}

/* Classes are numbered in order of id, as in the catalogue of all triads. */
RGM_INLINE uint32_t rgm_triad_class(uint32_t code)
{
    static const uint8_t classes[RGM_TRIAD_CODES] = {
        0, 1,  1,  2,  1, 3,  4, 5,  1,  4,  6,  7,  2, 5,  7,  8,  1,  4,  3,  5, 6, 9,
        9, 10, 4,  11, 9, 12, 7, 12, 13, 14, 1,  6,  4, 7,  4,  9,  11, 12, 3,  9, 9, 13,
        5, 10, 12, 14, 2, 7,  5, 8,  7,  13, 12, 14, 5, 12, 10, 14, 8,  14, 14, 15};
    return classes[code];
}

#endif
