/* A term of the caller's own, and the view of the graph that its change statistic gets. */
#include "core/pace.h"
#include "term/definitions.h"
#include "term/survey.h"
#include "term/toggle_graph.h"

/* The view hides the toggled edge, so that a caller need not ask whether it is present. */
struct rgm_view {
    const rgm_toggle_graph *graph;
    rgm_node ends[2]; /* The tail, whose RGM_SIDE_OUT has the edge, and the head. */
    bool present;
};

static rgm_side side_of(uint32_t direction)
{
    return direction == RGM_IN ? RGM_SIDE_IN : RGM_SIDE_OUT;
}

/* The neighbour that is hidden on that side of `node`, or `node` itself if there is none. */
static rgm_node hidden_neighbor(const rgm_view *view, rgm_side side, rgm_node node)
{
    if (view->present && node == view->ends[side]) {
        return view->ends[!side];
    }
    if (view->present && node == view->ends[!side] && !view->graph->directed) {
        return view->ends[side];
    }
    return node;
}

uint32_t rgm_view_has_edge(const rgm_view *view, rgm_node tail, rgm_node head)
{
    return view && tail < view->graph->n && head < view->graph->n &&
           rgm_toggle_has(view->graph, tail, head) &&
           hidden_neighbor(view, RGM_SIDE_OUT, tail) != head;
}

uint64_t rgm_view_degree(const rgm_view *view, uint32_t direction, rgm_node node)
{
    if (!view || node >= view->graph->n) {
        return 0;
    }
    rgm_side side = side_of(direction);
    return rgm_toggle_degree(view->graph, side, node) - (hidden_neighbor(view, side, node) != node);
}

rgm_node rgm_view_neighbor(const rgm_view *view, uint32_t direction, rgm_node node, uint64_t index)
{
    uint64_t degree = rgm_view_degree(view, direction, node);
    if (index >= degree) {
        return node;
    }
    rgm_side side = side_of(direction);
    const rgm_node *neighbors = rgm_toggle_neighbors(view->graph, side, node);
    /* The row's last neighbour takes the place of the hidden one. */
    return neighbors[neighbors[index] == hidden_neighbor(view, side, node) ? degree : index];
}

static void change_own(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                       rgm_node head, bool present, double *change)
{
    const rgm_term_definition *self = term->data;
    rgm_view view = {graph, {tail, head}, present};
    double own[RGM_MOST_OWN_CHANGES];
    memset(own, 0, term->count * sizeof *own);
    self->change(self->user, term->dependence == RGM_ON_NO_EDGE ? NULL : &view, tail, head, own);
    for (size_t i = 0; i < term->count; i++) {
        change[i] += own[i];
    }
}

static rgm_status measure_own(const rgm_term *term, rgm_survey *survey, double *values)
{
    const rgm_term_definition *self = term->data;
    rgm_context *context = survey->context;
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_graph_simplify(context, survey->graph, &simple));
    for (size_t i = 0; i < term->count; i++) {
        values[i] = NAN;
    }
    context->error[0] = '\0';
    if (self->measure(self->user, context, simple, values) != 0) {
        return RGM_FAIL(context, RGM_ERROR_CANCELLED, "the callback of %.80s stopped the call%s%s",
                        term->text, context->error[0] ? ": " : "", context->error);
    }
    return RGM_OK;
}

/* A dyad-independent change may depend on the very pair, so each node is a class of its own. */
static rgm_status give_own_classes(rgm_binding *binding, rgm_term *term)
{
    uint32_t *classes = rgm_term_memory(binding, binding->graph->n, sizeof *classes);
    RGM_TRY(binding->status);
    RGM_FOR_POLLED (binding->context, node, binding->graph->n) {
        classes[node] = (uint32_t)node;
    }
    term->dependence = RGM_ON_NO_EDGE;
    term->node_class = classes;
    term->class_count = rgm_max(binding->graph->n, 1);
    return RGM_OK;
}

rgm_status rgm_bind_own_term(rgm_binding *binding, const rgm_definition *definition)
{
    rgm_term *term = binding->term;
    rgm_term_type *type = rgm_term_memory(binding, 1, sizeof *type);
    rgm_term_definition *self = rgm_term_memory(binding, 1, sizeof *self);
    RGM_TRY(binding->status);
    *type = (rgm_term_type){rgm_term_text(binding, "%s", definition->name), "", NULL, RGM_FOR_ALL};
    *self = definition->term;
    for (uint64_t i = 0; i < self->count; i++) {
        if (self->names || self->count == 1) {
            rgm_name_value(binding, "%s", self->names ? self->names[i] : type->name);
        } else {
            rgm_name_value(binding, "%s.%" PRIu64, type->name, i + 1);
        }
    }
    self->names = NULL;
    term->type = type;
    term->data = self;
    term->measure = self->measure ? measure_own : NULL;
    term->change = self->change ? change_own : NULL;
    term->least = -INFINITY;
    return self->flags & RGM_TERM_DYAD_INDEPENDENT ? give_own_classes(binding, term)
                                                   : binding->status;
}
