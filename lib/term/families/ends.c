/* The dyad-independent terms to which each end of an edge adds something of its own: one for its
 * level (nodefactor), one for itself (sociality), or its number (nodecov). Their relatives look at
 * only the tail, the head, or the end in one mode. */
#include "core/pace.h"
#include "term/binding.h"
#include "term/survey.h"

/* A variant is one of these, or else RGM_OF_FIRST_MODE or RGM_OF_SECOND_MODE. */
enum {
    BOTH_ENDS = 0,
    TAIL_ONLY = 8,
    HEAD_ONLY = 16
};

typedef struct {
    rgm_factor factor;
    const double *of_level; /* NULL to count the ends at each level. */
    uint32_t ends;
} end_term;

static inline void add_end(const end_term *self, uint64_t node, double times, double *values)
{
    uint32_t level = self->factor.of_node[node];
    if (self->of_level) {
        values[0] += times * self->of_level[level];
    } else if (level < self->factor.count) {
        values[level] += times;
    }
}

static void change_ends(const rgm_term *term, const struct rgm_toggle_graph *graph, rgm_node tail,
                        rgm_node head, bool present, double *change)
{
    (void)graph, (void)present;
    const end_term *self = term->data;
    if (self->ends != HEAD_ONLY) {
        add_end(self, tail, 1, change);
    }
    if (self->ends != TAIL_ONLY) {
        add_end(self, head, 1, change);
    }
}

/* A sum over the nodes, so that graphs with equal degrees agree to the last bit. */
static rgm_status measure_ends(const rgm_term *term, rgm_survey *survey, double *values)
{
    const end_term *self = term->data;
    const uint64_t *degrees;
    RGM_TRY(rgm_survey_degrees(survey, self->ends == HEAD_ONLY ? RGM_IN : RGM_OUT, &degrees));
    const uint64_t *more = NULL;
    if (survey->graph->directed && self->ends == BOTH_ENDS) {
        RGM_TRY(rgm_survey_degrees(survey, RGM_IN, &more));
    }
    RGM_FOR_POLLED (survey->context, node, survey->graph->n) {
        add_end(self, node, (double)(degrees[node] + (more ? more[node] : 0)), values);
    }
    return RGM_OK;
}

static rgm_status finish(rgm_binding *binding, rgm_factor factor, const double *of_level)
{
    rgm_term *term = binding->term;
    end_term *self = rgm_term_memory(binding, 1, sizeof *self);
    RGM_TRY(binding->status);
    *self = (end_term){factor, of_level, term->type->variant};
    rgm_depend_on_levels(term, &factor);
    term->data = self;
    term->measure = measure_ends;
    term->change = change_ends;
    return RGM_OK;
}

static rgm_status bind_factor(rgm_binding *binding, rgm_term *term)
{
    rgm_match levels = {
        rgm_factor_argument(binding, "attr", "levels", RGM_DROP_FIRST_LEVEL | term->type->variant),
        .diff = true};
    rgm_name_matches(binding, &levels, term->type->name);
    return finish(binding, levels.factor, NULL);
}

static rgm_status bind_covariate(rgm_binding *binding, rgm_term *term)
{
    rgm_covariate covariate = rgm_covariate_argument(binding, "attr", term->type->variant);
    rgm_name_value(binding, "%s.%s", term->type->name, covariate.factor.label);
    term->least = -INFINITY;
    return finish(binding, covariate.factor, covariate.of_level);
}

/* Each chosen node is a level of its own. As in statnet, it is named by its position from 1. */
static rgm_status bind_nodes(rgm_binding *binding, rgm_term *term)
{
    const rgm_graph *graph = binding->graph;
    RGM_POOL(scratch);
    rgm_node *members = rgm_pool_array(binding->context, &scratch, graph->n, sizeof *members);
    const char **ids = rgm_pool_array(binding->context, &scratch, graph->n, sizeof *ids);
    RGM_TRY(scratch.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (binding->context, node, graph->n) {
        if (rgm_follows_rules(binding, term->type->variant, node)) {
            ids[count] =
                graph->nodes->names.count ? rgm_names_text(&graph->nodes->names, node) : "";
            members[count++] = (rgm_node)node;
        }
    }
    rgm_counts chosen = rgm_choose(binding, "nodes", graph->nodes->names.count ? ids : NULL, count,
                                   RGM_DROP_FIRST_LEVEL);
    uint32_t *of_node = rgm_term_memory(binding, graph->n, sizeof *of_node);
    RGM_TRY(binding->status);
    RGM_FOR_POLLED (binding->context, node, graph->n) {
        of_node[node] = (uint32_t)chosen.count;
    }
    for (size_t i = 0; i < chosen.count; i++) {
        rgm_node node = members[chosen.items[i]];
        of_node[node] = (uint32_t)i;
        rgm_name_value(binding, "%s%" PRIu64, term->type->name, (uint64_t)node + 1);
    }
    return finish(binding, (rgm_factor){"", chosen.count, NULL, of_node}, NULL);
}

const rgm_term_type rgm_end_terms[] = {
    {"nodefactor", "attr; levels, na.rm", "the ends of edges at each level but the first",
     RGM_FOR_ALL, bind_factor, BOTH_ENDS},
    {"nodeofactor", "attr; levels, na.rm", "the tails of arcs at each level but the first",
     RGM_FOR_DIRECTED, bind_factor, TAIL_ONLY, .instead = "write nodefactor"},
    {"nodeifactor", "attr; levels, na.rm", "the heads of arcs at each level but the first",
     RGM_FOR_DIRECTED, bind_factor, HEAD_ONLY, .instead = "write nodefactor"},
    {"b1factor", "attr; levels, na.rm", "nodefactor for the first mode", RGM_FOR_TWO_MODES,
     bind_factor, RGM_OF_FIRST_MODE, .instead = "write nodefactor"},
    {"b2factor", "attr; levels, na.rm", "nodefactor for the second mode", RGM_FOR_TWO_MODES,
     bind_factor, RGM_OF_SECOND_MODE, .instead = "write nodefactor"},
    {"nodecov", "attr", "the sum of a number over both ends of every edge", RGM_FOR_ALL,
     bind_covariate, BOTH_ENDS},
    {"nodemain", NULL},
    {"nodeocov", "attr", "the sum of a number over the tails of arcs", RGM_FOR_DIRECTED,
     bind_covariate, TAIL_ONLY, .instead = "write nodecov"},
    {"nodeicov", "attr", "the sum of a number over the heads of arcs", RGM_FOR_DIRECTED,
     bind_covariate, HEAD_ONLY, .instead = "write nodecov"},
    {"b1cov", "attr", "nodecov for the first mode", RGM_FOR_TWO_MODES, bind_covariate,
     RGM_OF_FIRST_MODE, .instead = "write nodecov"},
    {"b2cov", "attr", "nodecov for the second mode", RGM_FOR_TWO_MODES, bind_covariate,
     RGM_OF_SECOND_MODE, .instead = "write nodecov"},
    {"sociality", "; nodes", "the degree of each node but the first", RGM_FOR_NO_DIRECTION,
     bind_nodes, BOTH_ENDS, .instead = "write sender or receiver"},
    {"sender", "; nodes", "the out-degree of each node but the first", RGM_FOR_DIRECTED, bind_nodes,
     TAIL_ONLY, .instead = "write sociality"},
    {"receiver", "; nodes", "the in-degree of each node but the first", RGM_FOR_DIRECTED,
     bind_nodes, HEAD_ONLY, .instead = "write sociality"},
    {"b1sociality", "nodes", "sociality for the first mode", RGM_FOR_TWO_MODES, bind_nodes,
     RGM_OF_FIRST_MODE, .instead = "write sociality"},
    {"b2sociality", "nodes", "sociality for the second mode", RGM_FOR_TWO_MODES, bind_nodes,
     RGM_OF_SECOND_MODE, .instead = "write sociality"},
    {0}};
