/* How connected a set of nodes is, such as the genes of a disease: the edges among them, and the
 * largest component of those edges. The set is where a boolean attribute is true. */
#include "term/families/node_set.h"

#include "core/pace.h"
#include "graph/levels.h"
#include "term/survey.h"

#include <rgm/stats.h>

typedef struct {
    uint32_t *is_member;
    rgm_node *place; /* Of a member, among the members. */
    uint64_t size;
} node_set;

static rgm_status bind_set(rgm_binding *binding, rgm_term *term, const char *argument)
{
    const rgm_graph *graph = binding->graph;
    const char *name = rgm_text_argument(binding, argument, NULL);
    node_set *set = rgm_term_memory(binding, 1, sizeof *set);
    uint32_t *is_member = rgm_term_memory(binding, graph->n, sizeof *is_member);
    rgm_node *place = rgm_term_memory(binding, graph->n, sizeof *place);
    RGM_TRY(binding->status);
    *set = (node_set){is_member, place};
    const rgm_attribute *attribute;
    RGM_TRY(rgm_complete_attribute(binding->context, graph, name, &attribute));
    RGM_FOR_POLLED (binding->context, node, graph->n) {
        double value = rgm_value_as_real(attribute, node);
        if (attribute->type == RGM_ATTRIBUTE_CATEGORY || (value != 0 && value != 1)) {
            char digits[2][RGM_REAL_TEXT_SIZE];
            return rgm_refuse(
                binding, "'%.80s' must be TRUE or FALSE, or 1 or 0, but node '%.80s' has '%.80s'",
                name, rgm_node_id(graph->nodes, node, digits[0]),
                rgm_value_as_text(attribute, node, digits[1]));
        }
        is_member[node] = value == 1;
        place[node] = (rgm_node)set->size;
        set->size += is_member[node];
    }
    term->data = set;
    rgm_name_value(binding, "%s", term->type->name);
    return binding->status;
}

static void change_edges_within(const rgm_term *term, const struct rgm_toggle_graph *graph,
                                rgm_node tail, rgm_node head, bool present, double *change)
{
    (void)graph, (void)present;
    const node_set *set = term->data;
    change[0] += set->is_member[tail] & set->is_member[head];
}

static rgm_status bind_edges_within(rgm_binding *binding, rgm_term *term)
{
    RGM_TRY(bind_set(binding, term, "attr"));
    term->change = change_edges_within;
    term->dependence = RGM_ON_NO_EDGE;
    term->node_class = ((const node_set *)term->data)->is_member;
    term->class_count = 2;
    return RGM_OK;
}

static rgm_status measure_largest_component(const rgm_term *term, rgm_survey *survey, double *value)
{
    const node_set *set = term->data;
    RGM_EDGE_LIST(edges);
    RGM_FOR_POLLED (survey->context, edge, survey->graph->edges) {
        const rgm_node *ends = survey->graph->ends + 2 * edge;
        if (set->is_member[ends[0]] & set->is_member[ends[1]]) {
            RGM_TRY(rgm_edge_list_add(survey->context, &edges, set->place[ends[0]],
                                      set->place[ends[1]]));
        }
    }
    RGM_OWNED(rgm_graph) within = NULL;
    RGM_TRY(
        rgm_graph_adopt(survey->context, set->size, &edges, NULL, RGM_LOOPS | RGM_MULTI, &within));
    uint64_t count;
    uint64_t largest;
    RGM_TRY(rgm_components(survey->context, within, &count, &largest, NULL));
    *value = (double)largest;
    return RGM_OK;
}

rgm_status rgm_bind_largest_component_within(rgm_binding *binding, rgm_term *term)
{
    term->measure = measure_largest_component;
    return bind_set(binding, term, "within");
}

const rgm_term_type rgm_node_set_terms[] = {
    {"edges-within", "attr", "the edges among the nodes at which a boolean attribute is true",
     RGM_FOR_ALL, bind_edges_within},
    {0}};
