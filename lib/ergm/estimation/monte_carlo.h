/* Monte Carlo maximum likelihood, and the checks and the log-likelihood that follow it. */
#ifndef RGM_ERGM_ESTIMATION_MONTE_CARLO_H
#define RGM_ERGM_ESTIMATION_MONTE_CARLO_H

#include "ergm/estimation/choices.h"
#include "ergm/estimation/simulation.h"

/* The path to the log-likelihood takes at most about this share of the fit's proposals. */
#define RGM_PATH_SHARE 0.6

typedef enum {
    RGM_CONVERGED,
    RGM_RUNS_AWAY,    /* Near the coefficients that the data ask for, the graphs are far from it. */
    RGM_TWO_MODES,    /* The statistics match on average, but the graphs are of other kinds. */
    RGM_MIXES_SLOWLY, /* The work ran out. */
    RGM_DECAY_DRIFTS
} rgm_outcome;

typedef struct {
    const rgm_ergm_problem *problem;
    const rgm_ergm_estimate *independent; /* The fit of the dyad-independent terms alone. */
    const rgm_ergm_estimate *pseudo;      /* The maximum pseudo-likelihood estimate. */
    const rgm_choices *choices;           /* The rows of that regression, all in memory. */
    const double *scales;                 /* The usual size of each statistic's change. */
    double effective_size;                /* 0 for the default. */
    bool path_follows;                    /* Whether the log-likelihood is to be found next. */

    rgm_ergm_estimate *estimate; /* On entry it has the standings that are known already. */
    rgm_simulation *simulation;  /* It is left with the draws of the last round. */
    rgm_outcome outcome;
    uint64_t rounds;
    size_t blamed;                 /* Unless it converged, the coefficient that is most at fault. */
    double other_ties;             /* The ties in the graphs far from the data, or NaN. */
    rgm_column_summary first_ties; /* The ties in the first network's draws, if it converged. */
    /* Whether a chain from the empty graph, or from a dense one, never reached graphs like the
     * data. */
    bool empty_stays;
    bool dense_stays;
    /* Roughly, the log probability of another mode that those chains met, less that of the observed
     * graph. Minus infinity if they met none. */
    double rival;
    /* The blamed coefficient is infinite, and may keep the chains from some graphs. */
    bool has_barrier;
} rgm_monte_carlo;

/* newton.c. Opens fit->simulation, searches for the estimate, and sets the outcome. */
rgm_status rgm_maximize_by_simulation(rgm_context *context, rgm_monte_carlo *fit);

/* modes.c. Of the terms that are not dyad-independent, the coefficient that does the most to favour
 * a graph with these statistics over the observed one. */
size_t rgm_blame(const rgm_ergm_law *law, const double *statistics);

/* After convergence, looks for graphs of another kind that the model favours. It changes the
 * outcome if the draws have two modes, and otherwise sets `rival`. It moves the chains, and keeps
 * their draws. */
rgm_status rgm_check_modes_of_law(rgm_context *context, rgm_monte_carlo *fit);

/* path.c. Adds to the estimate's log-likelihood its gain from the coefficients `start`, and sets
 * its error. They are NaN if a chain runs away. It overwrites the draws of the last round. */
rgm_status rgm_integrate_path(rgm_context *context, rgm_monte_carlo *fit, const double *start);

#endif
