/* Independent edges with p = 1 - exp(-rate[r][s] share_i share_j), for node i of group r and node j
 * of group s. The shares sum to 1 in each group. ("Groups", since a block is a share of work.) */
#ifndef RGM_MODEL_KERNELS_GROUP_LAW_H
#define RGM_MODEL_KERNELS_GROUP_LAW_H

#include "model/model.h"

/* A node that expects more draws than this for each possible partner is dense, and asks each in
 * turn. Asking one partner costs about this fraction of a draw. */
#define RGM_DENSE_DRAWS 0.25

enum {
    /* A dense node asks this many partners at once, so the shares are padded with as many zeros. */
    RGM_ASKED_AT_ONCE = 32
};

/* The model's state. The nodes have places, group by group. */
typedef struct {
    uint32_t groups;
    bool directed;
    const rgm_node *starts;  /* The first place of each group, and then n. */
    const rgm_node *members; /* The node at each place, increasing within a group. */
    const double *shares[2]; /* By place: as a source and as a target. The two may be one array. */
    const double *inner_rates;
    /* The rates between groups: a matrix whose diagonal is not read, or if that is NULL,
     * `outer_scale` times the product of the two groups' masses. */
    const double *outer_rates;
    const double *masses;
    double outer_scale;

    /* rgm_prepare_rows() sets these. */
    const double *after;    /* By place: the sum of the later shares, as targets, in its group. */
    const rgm_node *guide;  /* By rgm_guide_cell(): a place at or before that of a height. */
    const double *running;  /* Sums of the outer rates along each row, or of the masses. */
    const rgm_node *runs;   /* The first place of each of the model's blocks, and then n. */
    bool has_dense_rows[2]; /* Outside their groups, and within them. */
} rgm_group_law;

static inline double rgm_group_rate(const rgm_group_law *law, size_t r, size_t s)
{
    return r == s             ? law->inner_rates[r]
           : law->outer_rates ? law->outer_rates[r * law->groups + s]
                              : law->outer_scale * law->masses[r] * law->masses[s];
}

static inline rgm_node rgm_group_size(const rgm_group_law *law, size_t group)
{
    return law->starts[group + 1] - law->starts[group];
}

/* A *height* from 0 to 1 in a group belongs to the first place whose `after` is not above it, so
 * each node has as much of that range as its share. The guide cuts the range into equal cells, one
 * for each node (Chen and Asau 1974). */
RGM_INLINE size_t rgm_guide_cell(rgm_node start, rgm_node size, double height)
{
    return start + rgm_min((uint64_t)(int64_t)(height * size), size - 1);
}

static inline const double *rgm_running_row(const rgm_group_law *law, size_t group)
{
    return law->running + (law->outer_rates ? group * (law->groups + (size_t)1) : 0);
}

static inline uint32_t rgm_first_outer_group(const rgm_group_law *law, uint32_t group)
{
    return law->directed ? 0 : group + 1;
}

/* What the nodes of one group draw from, within it or outside it. */
typedef struct {
    double rate;   /* For a source with a share of 1, and for each unit of length. */
    double length; /* Of the line along which the possible partners lie. */
    rgm_node first, end;
    bool later_only; /* Whether a node draws only from the places after its own. */
} rgm_row_pass;

RGM_INLINE rgm_row_pass rgm_pass_of(const rgm_group_law *law, uint32_t group, bool inner)
{
    if (inner) {
        return (rgm_row_pass){law->inner_rates[group], 1, law->starts[group],
                              law->starts[group + 1], !law->directed};
    }
    uint32_t first = rgm_first_outer_group(law, group);
    const double *running = rgm_running_row(law, group);
    return (rgm_row_pass){law->outer_rates ? 1 : law->outer_scale * law->masses[group],
                          running[law->groups] - running[first], law->starts[first],
                          law->starts[law->groups], false};
}

/* What one node draws in a pass. */
typedef struct {
    double rate;
    double draws;      /* Their expected number. */
    double most_draws; /* With more, the node is dense. */
} rgm_row_plan;

RGM_INLINE rgm_row_plan rgm_plan_row(const rgm_group_law *law, rgm_row_pass pass, rgm_node place)
{
    double rate = pass.rate * law->shares[0][place];
    return (rgm_row_plan){rate, rate * (pass.later_only ? law->after[place] : pass.length),
                          RGM_DENSE_DRAWS * (pass.end - (pass.later_only ? place : pass.first))};
}

/* The group that has this place. */
uint32_t rgm_group_at(const rgm_group_law *law, uint64_t place);

/* Gives `model` its blocks, and `law`, which is in its memory, as its state. */
rgm_status rgm_prepare_rows(rgm_context *context, rgm_model *model, rgm_group_law *law);

/* The model's draw() and reveal(). */
rgm_status rgm_draw_rows(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges);
rgm_status rgm_reveal_groups(rgm_context *context, const rgm_model *model, rgm_key key,
                             rgm_attributes *attributes);

#endif
