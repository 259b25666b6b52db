/* The values of a formula for one graph, as a result. */
#include "core/pace.h"
#include "graph/adjacency.h"
#include "term/formula.h"

#include <rgm/terms.h>

rgm_status rgm_stats_formula(rgm_context *context, const rgm_graph *graph, const char *formula,
                             rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_OWNED(rgm_formula) bound = NULL;
    RGM_TRY(rgm_formula_bind(context, formula, graph, 0, &bound));
    RGM_POOL(pool);
    double *values = rgm_pool_array(context, &pool, bound->count, sizeof *values);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_formula_measure(context, bound, graph, values));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_graph_size(context, graph, built));
    RGM_FOR_POLLED (context, i, bound->count) {
        rgm_put_text(built, "statistics", "name", bound->names[i]);
        rgm_put_real(built, "statistics", "value", values[i]);
    }
    rgm_put_formula_notes(built, bound);
    return rgm_result_finish(&built, result);
}
