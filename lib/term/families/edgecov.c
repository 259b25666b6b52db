/* edgecov: the sum over the edges of a number that another graph, or a matrix, gives each pair. It
 * keeps only the numbers that are not 0, so a sparse covariate takes little memory. */
#include "term/pair_values.h"

static void change_edgecov(const rgm_term *term, const struct rgm_toggle_graph *graph,
                           rgm_node tail, rgm_node head, bool present, double *change)
{
    (void)graph, (void)present;
    change[0] += rgm_pair_value(term->data, tail, head);
}

static rgm_status bind_edgecov(rgm_binding *binding, rgm_term *term)
{
    rgm_pair_values *values = rgm_term_memory(binding, 1, sizeof *values);
    RGM_TRY(binding->status);
    RGM_TRY(rgm_pair_values_argument(binding, "x", "attrname", values));
    rgm_name_value(binding, "edgecov.%s", rgm_text_argument(binding, "attrname", values->label));
    term->data = values;
    term->change = change_edgecov;
    term->dependence = RGM_ON_NO_EDGE;
    term->special_pairs = values->ends;
    term->special_pair_count = values->count;
    term->least = values->least < 0 ? -INFINITY : 0;
    return binding->status;
}

const rgm_term_type rgm_edgecov_terms[] = {
    {"edgecov", "x, attrname", "the sum over the edges of the numbers in another graph or a matrix",
     RGM_FOR_ALL, bind_edgecov},
    {0}};
