/* Whether a matrix, or a list of arcs, equals its mirror image. */
#ifndef RGM_IO_TABLE_SYMMETRY_H
#define RGM_IO_TABLE_SYMMETRY_H

#include "io/nodes/keyed_list.h"
#include "io/reader.h"

#include <math.h>

/* A hash that changes sign with the arc's direction. Over a set of arcs these sum to 0 if each arc
 * has its opposite with the same weight, and almost never otherwise. */
static inline uint64_t rgm_arc_imbalance(uint64_t source, uint64_t target, uint64_t weight_bits)
{
    uint64_t key = rgm_entry_key(rgm_min(source, target), rgm_max(source, target));
    uint64_t hash = rgm_mix_bits(rgm_mix_bits(rgm_mix_bits(key) + weight_bits) + key);
    return hash * (uint64_t)((source < target) - (source > target));
}

/* Whether two opposite entries are equal but for rounding. Whole numbers must be equal exactly. */
static inline bool rgm_entries_agree(double a, double b)
{
    /* Fractions that went through single precision differ by less than this share. */
    const double rounding = 1e-6;
    return a == b ||
           ((a != floor(a) || b != floor(b)) && fabs(a - b) <= rounding * fmin(fabs(a), fabs(b)));
}

/* Sets the direction of a square matrix whose entries are the reader's edges. If it is symmetric up
 * to rounding, and not said to be directed, only its upper triangle stays. */
rgm_status rgm_settle_symmetry(rgm_reader *reader);

#endif
