/* One pick of linear attachment: a uniform earlier node, or a copy of a uniform earlier pick.
 *
 * A choice takes a number for its kind and one for its index. One random word holds the leading
 * bits of both, and those nearly always decide it, so the other bits are drawn only in doubt. */
#ifndef RGM_MODEL_KERNELS_GROWTH_CHOICE_H
#define RGM_MODEL_KERNELS_GROWTH_CHOICE_H

#include "core/stream.h"
#include "numeric/lanes.h"

#include <math.h>

enum {
    RGM_KIND_BITS = 16, /* The word's highest bits choose the kind. */
    RGM_INDEX_BITS = 64 - RGM_KIND_BITS
};

/* The counts are whole and below 2^48. Each earlier pick weighs 1. */
typedef struct {
    double nodes, picks;
    double weight; /* The total weight of the nodes and picks. It is finite. */
} rgm_choices;

typedef struct {
    uint64_t copies; /* All ones if the index is a pick's. */
    uint64_t index;
    uint64_t doubtful; /* All ones if further bits are needed; ignore the other fields then. */
} rgm_growth_choice;

/* The choice that the word makes with these further bits. It defines the law. */
static inline rgm_growth_choice rgm_settle_choice(rgm_choices among, uint64_t word,
                                                  uint64_t further, rgm_stream *spare)
{
    uint64_t kind_word = word >> RGM_INDEX_BITS << RGM_INDEX_BITS | further >> RGM_KIND_BITS;
    uint64_t index_word = word << RGM_KIND_BITS | (further & ((1U << RGM_KIND_BITS) - 1));
    bool copies = rgm_word_to_unit(kind_word) * among.weight < among.picks;
    uint64_t bound = (uint64_t)(copies ? among.picks : among.nodes);
    return (rgm_growth_choice){-(uint64_t)copies, rgm_word_below(index_word, bound, spare), 0};
}

/* The choice that the word makes with any further bits, in a form that vectorises. Both margins of
 * doubt are twice what those bits can add, which covers the rounding. */
RGM_INLINE rgm_growth_choice rgm_draft_choice(rgm_choices among, uint64_t word)
{
    const double kind_cell = 1.0 / (UINT64_C(1) << RGM_KIND_BITS);
    const double index_cell = 1.0 / (UINT64_C(1) << RGM_INDEX_BITS);
    double height = (rgm_small_to_real(word >> RGM_INDEX_BITS) + 0.5) * kind_cell * among.weight;
    uint64_t copies = rgm_mask_if_below(height, among.picks);
    double bound = rgm_select_real(copies, among.picks, among.nodes);
    double margin = bound * index_cell;
    double place = (rgm_small_to_real(word << RGM_KIND_BITS >> RGM_KIND_BITS) + 0.5) * margin + 0.5;
    uint64_t next = rgm_round_small(place);
    return (rgm_growth_choice){
        .copies = copies,
        .index = next - 1,
        .doubtful = rgm_mask_if_below(fabs(height - among.picks), kind_cell * among.weight) |
                    rgm_mask_if_below(0.5 - margin, fabs(place - rgm_nearest_small(place)))};
}

#endif
