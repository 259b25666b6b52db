/* The beta model's likelihood equations: each node expects the degree that it has. */
#ifndef RGM_FIT_WEIGHTS_BETA_SOLVER_H
#define RGM_FIT_WEIGHTS_BETA_SOLVER_H

#include "core/memory.h"

#define RGM_NO_MIRROR SIZE_MAX

/* The weight, or the in-weight, that the nodes of one class share. */
typedef struct {
    double nodes;
    double degree; /* Above 0. */
    /* The unknown for the same nodes at the other end of an edge: this one if undirected, and
     * RGM_NO_MIRROR if there is none. */
    size_t mirror;
    double log_weight;
    double variance; /* Of such a node's degree. */
} rgm_beta_unknown;

typedef struct {
    size_t count;
    size_t first_in; /* Where the in-weights start, or 0 if undirected. */
    rgm_beta_unknown *unknowns;
    double log_likelihood;
} rgm_beta_system;

/* Sets the log-weights, variances and likelihood. The maximum must exist. */
rgm_status rgm_solve_beta(rgm_context *context, rgm_beta_system *system);

#endif
