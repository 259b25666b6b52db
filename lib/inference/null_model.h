/* A null: the law of the random graphs that a test draws, and how they are drawn.
 *
 * A null is named by words, such as `mutual,connected` (see nulls/words.h), or is a model. Either
 * way it has a sampler, which draws exactly or runs a reversible chain. */
#ifndef RGM_INFERENCE_NULL_MODEL_H
#define RGM_INFERENCE_NULL_MODEL_H

#include "graph/adjacency.h"
#include "model/model.h"
#include "rewire/grouped.h"

#include <rgm/fit.h>
#include <rgm/null.h>

enum {
    RGM_NULL_NAME_SIZE = 256
};

typedef struct rgm_null rgm_null;

/* How well the run behind one draw mixed. Every field is a double, so that the facts of many draws
 * can be averaged. */
typedef struct {
    rgm_mixing mixing;
    double unmixed; /* 1 if a model's own chain said so. */
} rgm_run_facts;

/* One thread's memory for draws. A zeroed struct is safe to clear. */
typedef struct {
    const rgm_graph *from; /* Where a chain's runs begin. It outlives the runner. */
    rgm_chain *chain;
    rgm_walker *walker;
    void *state;
    rgm_pool memory;
} rgm_runner;

typedef struct {
    /* A draw is a run from `runner->from`. It is reversible with respect to the null, and its
     * length depends only on what the null keeps. */
    bool is_chain;
    bool sets_weights; /* Its graphs have weights of their own making. */
    /* Optional: called once, when the null's other fields are set. It may hand over to another
     * sampler, which it then prepares. */
    rgm_status (*prepare)(rgm_context *context, rgm_null *null);
    /* Optional: fills a runner that has only `from`. */
    rgm_status (*open)(rgm_context *context, const rgm_null *null, rgm_runner *runner);
    /* Draws on the context's stream. `facts` starts as zeros. The graph is new, and the caller
     * gives it the observed graph's nodes. */
    rgm_status (*draw)(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph);
    /* Optional: a chain's own verdict on its runs, from their `mean` facts. It puts what it has to
     * say of them in `result`, which may be NULL. */
    bool (*judge)(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result);
} rgm_sampler;

/* A zeroed struct is safe to clear. */
struct rgm_null {
    const rgm_graph *graph; /* The observed one, if any. */
    rgm_graph *owned_graph;
    const rgm_nodes *nodes; /* Its nodes, which every sample gets. */
    rgm_edge_counts counts; /* The edges of its simple graph. */
    uint64_t samples;
    bool fewer_samples; /* The default was lowered, because the graph is large. */
    uint64_t flags;     /* rgm_test_flag bits. */

    const rgm_sampler *sampler;
    char words[RGM_NULL_NAME_SIZE]; /* Its name, unless it is a model. */
    uint32_t chain_flags;           /* What a chain keeps beside the degrees. */
    uint64_t trials;                /* The length of a run. 0 asks prepare() for the default. */
    const uint64_t *node_classes;   /* For a null that keeps the edges between classes. */
    const uint64_t *node_ranks;     /* For one whose arcs go down in rank. */
    const char *edge_types;         /* The attribute for whose every value it keeps the degrees. */

    bool deals_weights; /* Each sample gets the observed weights, in a uniform order. */

    /* prepare() sets these. */
    rgm_graph *simple; /* The observed graph made simple, if the null needs edge attributes. */
    rgm_chain *chain;  /* From the observed graph, if the null rewires. */
    const void *state;
    bool is_single; /* The observed graph is the only one of the null. */
    bool one_start; /* All samples run from one start: see starts.h. */

    const rgm_model *model; /* NULL for a null that is named by words. */
    rgm_model *owned_model;
    rgm_result *fit;         /* If the model was fitted to `graph` here. */
    rgm_fit_options fitting; /* The options of that fit. */
    /* NULL, or what the fit used of the graph, such as "degrees". The samples then keep it. */
    const char *conditioned_on;
    bool refits;      /* Each sample is fitted in its turn: see refit.h. */
    bool approximate; /* The p-values are not exact, because the model was fitted. */
    /* If the fit left several models in doubt, all of them. Each sample comes from a random one. */
    rgm_model **rivals;
    size_t rival_count;

    rgm_pool memory;
};

#define RGM_NULL(name) __attribute__((cleanup(rgm_null_clear))) rgm_null name = {0}

void rgm_null_clear(rgm_null *null);
void rgm_runner_clear(rgm_runner *runner);

/* The name of the null that a test uses unless it is told otherwise. */
static inline const char *rgm_default_null(const rgm_graph *graph)
{
    return graph->directed ? "mutual" : "degrees";
}

/* The null that `options` ask for, which may have the `allowed` flags. If they name none, it is
 * `usual`, or for NULL the default for the graph. It refuses a model that expects too many or too
 * few edges: see rgm_null_has_density(). */
rgm_status rgm_null_choose(rgm_context *context, const rgm_graph *graph,
                           const rgm_test_options *options, uint32_t allowed, const char *usual,
                           rgm_null *null);

/* The null called `name`, whatever its density: words, or a model to fit under `fitting`. */
rgm_status rgm_null_named(rgm_context *context, const rgm_graph *graph, const char *name,
                          const rgm_fit_options *fitting, uint64_t samples, rgm_null *null);

/* The samples of `model` as it stands, whatever its density. `graph` may be NULL. */
rgm_status rgm_null_of_model(rgm_context *context, const rgm_graph *graph, const rgm_model *model,
                             uint64_t samples, rgm_null *null);

/* Draws a graph of the null, on the observed graph's nodes. A chain runs from `from`. */
rgm_status rgm_null_draw(rgm_context *context, const rgm_null *null, const rgm_graph *from,
                         rgm_runner *runner, rgm_run_facts *facts, rgm_graph **graph);

/* The same with a runner of its own. */
rgm_status rgm_null_draw_once(rgm_context *context, const rgm_null *null, const rgm_graph *from,
                              rgm_graph **graph);

/* A low estimate of the time to draw and measure one graph, for deciding whether threads pay. */
double rgm_draw_nanoseconds(const rgm_null *null);

/* A high estimate of the memory for that. */
double rgm_draw_bytes(const rgm_null *null);

/* Whether its samples may have self-loops. */
bool rgm_null_has_loops(const rgm_null *null);

/* Whether `edges` is near enough to the graph's number, about 5%, for counts to be compared. */
bool rgm_null_has_density(const rgm_null *null, double edges);

/* The edges that a sample expects. */
double rgm_null_expected_edges(const rgm_null *null);

/* Puts the graph's size, `null` and `samples`, and for a model `expected_edges` and `approximate`.
 */
void rgm_put_null(const rgm_context *context, const rgm_null *null, rgm_result *result);

/* Refuses more samples than could ever be stored, and replaces 0 by `usual`. */
rgm_status rgm_settle_samples(rgm_context *context, uint64_t usual, uint64_t *samples);

/* The options of a fit, from those of a test or a comparison, which have the same fields. */
#define RGM_FITTING_OF(options)                                                                    \
    ((rgm_fit_options){.size = sizeof(rgm_fit_options),                                            \
                       .times = (options).times,                                                   \
                       .time_count = (options).time_count,                                         \
                       .partition = (options).partition,                                           \
                       .partition_count = (options).partition_count,                               \
                       .times_by = (options).times_by,                                             \
                       .partition_by = (options).partition_by})

#endif
