/* What an estimator is. Its file fills one rgm_estimator, and registry/estimators.c lists it. */
#ifndef RGM_FIT_ESTIMATOR_H
#define RGM_FIT_ESTIMATOR_H

#include "core/forecast.h"
#include "graph/adjacency.h"
#include "graph/levels.h"
#include "model/model.h"

#include <rgm/fit.h>

/* What a fit may be given: a graph of one kind, and knowledge beside it. */
enum {
    RGM_GIVEN_UNDIRECTED = 1,
    RGM_GIVEN_DIRECTED = 2,
    RGM_GIVEN_ORDER = 4,
    RGM_GIVEN_TIMES = 8,
    RGM_GIVEN_PARTITION = 16,
    RGM_GIVEN_POOLED = 32,
    RGM_GIVEN_FORMULA = 64,
    RGM_GIVEN_ERGM_OPTIONS = 128,
    RGM_GIVEN_TWO_MODES = 256,
    RGM_GIVEN_BLOCK_OPTIONS = 512,
    RGM_GIVEN_ANY_GRAPH = RGM_GIVEN_UNDIRECTED | RGM_GIVEN_DIRECTED,
    RGM_GIVEN_HISTORY = RGM_GIVEN_ORDER | RGM_GIVEN_TIMES
};

enum {
    RGM_BLOCK_FLAGS = RGM_FIT_FLAT | RGM_FIT_NESTED | RGM_FIT_CERTAINTY
};

/* One call of an estimator. */
typedef struct {
    const rgm_graph *graph;
    rgm_fit_options options; /* Checked, with the level and the attributes' values filled in. */
    rgm_levels blocks;       /* If the partition is an attribute, its levels. */
    uint32_t given;
    uint64_t n;
    uint64_t edges; /* Of the simple graph. */
    uint32_t flags; /* RGM_DIRECTED or 0. */
    bool quick;
    bool model_wanted;  /* If false, an estimator need not build a costly model. */
    uint64_t simulated; /* The graphs simulated so far. */
    rgm_result *result;
    rgm_model *model; /* For the estimator to set, if its estimates name one. */
} rgm_fitting;

typedef struct {
    const char *name; /* The name of its model. */
    const char *summary;
    uint32_t accepts;
    uint32_t needs; /* RGM_GIVEN_* bits, of which at least one must be given; or 0. */
    /* The model tells its nodes apart by their places, as on a ring. If the fit is not told the
     * places and the nodes have attributes, each sample assigns the places at random. Otherwise the
     * order of the nodes in the file would tie the attributes to the structure. */
    bool has_places;
    rgm_status (*fit)(rgm_context *context, rgm_fitting *fitting);
    /* Optional, and much faster than a quick fit: fits the real parameters to a sample of `like`,
     * and takes the integer parameters from `like`. */
    rgm_status (*refit)(rgm_context *context, const rgm_model *like, const rgm_graph *graph,
                        rgm_model **model);
} rgm_estimator;

/* rgm_fit(), once the estimator is found. */
rgm_status rgm_run_estimator(rgm_context *context, const rgm_estimator *estimator,
                             const rgm_graph *graph, const rgm_fit_options *options,
                             rgm_result **result, rgm_model **fitted);

/* Whether the estimator takes this kind of graph with these options. It may still refuse the graph.
 */
bool rgm_estimator_applies(const rgm_estimator *estimator, const rgm_graph *graph,
                           const rgm_fit_options *options);

/* Refuses times or a partition that no estimator could use. */
rgm_status rgm_check_node_values(rgm_context *context, const rgm_graph *graph,
                                 const rgm_fit_options *options);

typedef enum {
    RGM_INTERIOR,
    RGM_BOUNDARY,
    RGM_NO_MAXIMUM,
    RGM_UNDETERMINED
} rgm_estimate_state;

typedef struct {
    double value, low, high;
    rgm_estimate_state state;
} rgm_estimate;

#define RGM_LABELLED_GRAPH "labelled graph"

void rgm_put_method(const rgm_fitting *fitting, const char *method);
void rgm_put_likelihood(const rgm_fitting *fitting, double log_likelihood, const char *sample_space,
                        uint64_t free_parameters);

/* Adds a row to the table `parameters`. */
void rgm_put_estimate(const rgm_fitting *fitting, const char *name, rgm_estimate estimate);
void rgm_put_whole_estimate(const rgm_fitting *fitting, const char *name, uint64_t value);

/* As rgm_put_estimate(), with a note if the value is on the boundary. */
void rgm_put_bounded_estimate(const rgm_fitting *fitting, const char *name, rgm_estimate estimate);

/* Notes how far the model's edges are from the graph's, if the nearest `name` does not match. */
void rgm_note_nearest(const rgm_fitting *fitting, const char *name, uint64_t value, uint64_t edges);

/* Adds to the value `simulated_graphs`. */
void rgm_count_simulated(rgm_fitting *fitting, uint64_t graphs);

/* Empties the interval, sets the value `fits` to false, and notes the reason: a clause that starts
 * with a capital and has no full stop. */
RGM_PRINTF(3)
void rgm_reject_model(const rgm_fitting *fitting, rgm_estimate *estimate, const char *reason, ...);

/* The share of successes, with its Clopper-Pearson interval. */
rgm_estimate rgm_estimate_share(const rgm_fitting *fitting, uint64_t successes, uint64_t trials);

/* The greatest log-likelihood of one sequence of trials with this many successes. */
double rgm_share_log_likelihood(uint64_t successes, uint64_t trials);

/* Assigns the nodes to the fitted model's places in order of increasing `keys`, with ties in order
 * of number. Does nothing without keys or a model. */
rgm_status rgm_order_fitted_nodes(rgm_context *context, rgm_fitting *fitting, const double *keys);

/* The same for a two-mode model, whose first places are the first mode's. */
rgm_status rgm_order_fitted_modes(rgm_context *context, rgm_fitting *fitting);

/* rgm_plan_step() for a search, whose length is not known. Whenever the search would pass the
 * plan's total, that is raised by a quarter. */
void rgm_plan_search_step(rgm_plan *plan, double weight);

/* How many standard errors the intervals reach on each side. */
double rgm_interval_reach(const rgm_fitting *fitting);

#endif
