/* Independent edges with p = 1 - exp(-rate[r][s] share_i share_j), for node i of group r and node j
 * of group s. The shares sum to 1 in each group. ("Groups", since a block is a share of work.) */
#ifndef RGM_MODEL_KERNELS_GROUP_LAW_H
#define RGM_MODEL_KERNELS_GROUP_LAW_H

#include "model/model.h"
#include "random/alias.h"

/* A node that expects more draws than this for each possible partner is dense, and asks each in
 * turn. That costs about this part of a draw. */
#define RGM_DENSE_DRAWS 0.16

enum {
    /* A dense node asks so many at once, so an array of shares has this many zeros after it. */
    RGM_ASKED_AT_ONCE = 32
};

typedef struct {
    rgm_node first;      /* The place of its first node. */
    rgm_node most_draws; /* The most that one of its nodes expects. */
} rgm_row_run;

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
    const rgm_alias *targets; /* For each group, the law of its nodes. */
    const double *running;    /* Sums of the outer rates along each row, or of the masses. */
    const rgm_row_run *runs;  /* One for each of the model's blocks, and one to end them. */
    bool has_dense_rows[2];   /* Outside their groups, and within them. */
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

/* What the nodes of one group draw from, within it or outside it. */
typedef struct {
    double rate;
    double most_draws; /* A node that expects more is dense. */
} rgm_row_pass;

static inline const double *rgm_running_row(const rgm_group_law *law, size_t group)
{
    return law->running + (law->outer_rates ? group * (law->groups + (size_t)1) : 0);
}

static inline uint32_t rgm_first_outer_group(const rgm_group_law *law, uint32_t group)
{
    return law->directed ? 0 : group + 1;
}

static inline rgm_row_pass rgm_pass_of(const rgm_group_law *law, uint32_t group, bool inner)
{
    if (inner) {
        return (rgm_row_pass){law->inner_rates[group], RGM_DENSE_DRAWS *
                                                           rgm_group_size(law, group) /
                                                           (law->directed ? 1 : 2)};
    }
    uint32_t first = rgm_first_outer_group(law, group);
    const double *running = rgm_running_row(law, group);
    double scale = law->outer_rates ? 1 : law->outer_scale * law->masses[group];
    return (rgm_row_pass){scale * (running[law->groups] - running[first]),
                          RGM_DENSE_DRAWS *
                              (double)(law->starts[law->groups] - law->starts[first])};
}

/* The group that has this place. */
uint32_t rgm_group_at(const rgm_group_law *law, uint64_t place);

/* Runs a task for each group, on `workers` threads. */
typedef rgm_status (*rgm_group_task)(rgm_context *worker, void *shared, uint32_t group);
uint32_t rgm_group_workers(const rgm_context *context, const rgm_group_law *law);
rgm_status rgm_for_groups(rgm_context *context, const rgm_group_law *law, uint32_t workers,
                          rgm_group_task run, void *shared);

/* Gives `model` its blocks, and `law`, which is in its memory, as its state. */
rgm_status rgm_prepare_rows(rgm_context *context, rgm_model *model, rgm_group_law *law);

/* The model's draw() and reveal(). */
rgm_status rgm_draw_rows(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges);
rgm_status rgm_reveal_groups(rgm_context *context, const rgm_model *model, rgm_key key,
                             rgm_attributes *attributes);

#endif
