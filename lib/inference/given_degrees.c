#include "inference/given_degrees.h"

#include <math.h>
#include <rgm/rewire.h>

/* A lean within this many standard errors of none is taken to be none. Shifting by mere noise would
 * break the ties of a small graph against it. */
static const double LEAST_LEAN = 3;

bool rgm_fits_each_node(const rgm_null *null)
{
    for (size_t i = 0; i < RGM_MOST_PARAMETERS; i++) {
        if (null->model->arguments[i].length == null->model->n) {
            return !null->rewires;
        }
    }
    return false;
}

static rgm_status measure_lean(rgm_context *worker, const void *shared, const rgm_graph *graph,
                               double *values)
{
    const rgm_measure *measure = shared;
    RGM_POOL(pool);
    double *uniform = rgm_pool_array(worker, &pool, measure->columns, sizeof *uniform);
    RGM_TRY(pool.status);
    RGM_OWNED(rgm_graph) rewired = NULL;
    RGM_TRY(rgm_graph_rewire(worker, graph, 0, 0, &rewired));
    RGM_TRY(measure->run(worker, measure->shared, graph, values));
    RGM_TRY(measure->run(worker, measure->shared, rewired, uniform));
    for (size_t j = 0; j < measure->columns; j++) {
        values[j] -= uniform[j];
    }
    return RGM_OK;
}

static rgm_status find_shifts(rgm_context *context, const rgm_null *null,
                              const rgm_measure *measure, double *shifts)
{
    RGM_ENSEMBLE(leans);
    rgm_null own = {.model = null->model, .samples = rgm_divide_up(null->samples, 2)};
    rgm_measure lean = {.columns = measure->columns, .run = measure_lean, .shared = measure};
    RGM_TRY(rgm_ensemble_draw(context, &own, &lean, &leans));
    for (size_t j = 0; j < measure->columns; j++) {
        const rgm_significance *score = &leans.scores[j];
        if (fabs(score->mean) * sqrt((double)score->samples) > LEAST_LEAN * score->sd) {
            shifts[j] = score->mean;
        }
    }
    return RGM_OK;
}

rgm_status rgm_draw_given_degrees(rgm_context *context, const rgm_null *null,
                                  const rgm_measure *measure, rgm_ensemble *uniform,
                                  rgm_ensemble *ensemble)
{
    if (!uniform->scores) {
        rgm_null rewiring = {
            .graph = null->graph, .edges = null->edges, .samples = null->samples, .rewires = true};
        RGM_TRY(rgm_ensemble_draw(context, &rewiring, measure, uniform));
    }
    RGM_POOL(pool);
    double *shifts = rgm_pool_zeroed(context, &pool, measure->columns, sizeof *shifts);
    RGM_TRY(pool.status);
    RGM_TRY(null->rewires ? RGM_OK : find_shifts(context, null, measure, shifts));
    return rgm_ensemble_shift(context, uniform, shifts, ensemble);
}
