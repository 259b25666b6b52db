#include "support.h"

#include <stdio.h>
#include <string.h>

double value_of(const rgm_graph *graph, const char *formula)
{
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_stats_formula(context, graph, formula, &result));
    ck_assert_uint_eq(rgm_result_row_count(result, "statistics"), 1);
    return rgm_result_real(result, "statistics", "value", 0);
}

const char *values_of(const rgm_graph *graph, const char *formula)
{
    static char text[4096];
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_stats_formula(context, graph, formula, &result));
    size_t used = 0;
    for (size_t row = 0; row < rgm_result_row_count(result, "statistics"); row++) {
        used += rgm_format(text + used, sizeof text - used, "%s%s=%g", row ? " " : "",
                           rgm_result_text(result, "statistics", "name", row),
                           rgm_result_real(result, "statistics", "value", row));
        REQUIRE(used < sizeof text);
    }
    return text;
}

rgm_status status_of(const rgm_graph *graph, const char *formula, uint32_t flags)
{
    RGM_OWNED(rgm_formula) bound = NULL;
    return rgm_formula_bind(context, formula, graph, flags, &bound);
}

void find_changes(const rgm_formula *formula, const struct rgm_toggle_graph *graph, rgm_node tail,
                  rgm_node head, bool present, double *change)
{
    for (size_t i = 0; i < formula->term_count; i++) {
        const rgm_term *term = &formula->terms[i];
        memset(change + term->first, 0, term->count * sizeof *change);
        term->change(term, graph, tail, head, present, change + term->first);
    }
}
