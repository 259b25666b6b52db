/* The tests that suit only some networks, and that their reports lead with: homophily if the nodes
 * have categories, nestedness if there are two modes, and what the weights follow. */
#include "report.h"

#include <string.h>

enum {
    MOST_ATTRIBUTES = 6,
    MOST_VALUES = 64,
    /* With fewer nodes for each value on average, an attribute is a name and not a category. */
    FEWEST_NODES_PER_VALUE = 3
};

static bool is_category(const rgm_attribute *attribute)
{
    const int64_t *values = rgm_attribute_integers(attribute);
    uint64_t n = rgm_attribute_length(attribute);
    int64_t seen[MOST_VALUES + 1];
    size_t count = 0;
    for (uint64_t node = 0; values && node < n && count <= MOST_VALUES; node++) {
        size_t place = 0;
        for (seen[count] = values[node]; seen[place] != values[node];) {
            place++;
        }
        count += place == count && values[node] != RGM_MISSING;
    }
    return count >= 2 && count <= MOST_VALUES && count * FEWEST_NODES_PER_VALUE <= n;
}

static bool has_missing(const rgm_attribute *attribute)
{
    const int64_t *values = rgm_attribute_integers(attribute);
    for (uint64_t node = 0; node < rgm_attribute_length(attribute); node++) {
        if (values[node] == RGM_MISSING) {
            return true;
        }
    }
    return false;
}

static void add_nodematch(text *formula, const rgm_attribute *attribute)
{
    const char *name = rgm_attribute_name(attribute);
    add(formula, "%snodematch(\"", formula->size ? " + " : "");
    for (; *name; name++) {
        add(formula, "%s%c", *name == '"' || *name == '\\' ? "\\" : "", *name);
    }
    add(formula, "\"%s)", has_missing(attribute) ? ", na.rm=TRUE" : "");
}

static int choose_attributes(invocation *call, report *self)
{
    const rgm_attribute *const *attributes;
    uint64_t count;
    TRY_LIBRARY(
        call, rgm_graph_attributes(call->context, self->graph, RGM_OF_NODES, &attributes, &count));
    size_t chosen = 0;
    for (uint64_t i = 0; i < count; i++) {
        const char *name = rgm_attribute_name(attributes[i]);
        if (!is_category(attributes[i])) {
            continue;
        }
        if (chosen++ >= MOST_ATTRIBUTES) {
            add(&self->untested, "%s%s", self->untested.size ? ", " : "", name);
        } else {
            add_nodematch(&self->themes[HOMOPHILY].formula, attributes[i]);
        }
    }
    return 0;
}

static bool has_varied_weights(const rgm_graph *graph)
{
    const rgm_attribute *weight = rgm_graph_weight(graph);
    const double *weights = weight ? rgm_attribute_reals(weight) : NULL;
    for (uint64_t edge = 1; weights && edge < rgm_graph_edge_count(graph); edge++) {
        if (weights[edge] != weights[0]) {
            return true;
        }
    }
    return false;
}

int choose_themes(invocation *call, report *self)
{
    bool weighted = has_varied_weights(self->graph);
    /* Whether the weights follow the edges' pattern is a question about the weights alone. */
    self->themes[WEIGHTS].null = "weights";
    if (rgm_graph_modes(self->graph)) {
        if (!self->directed) {
            add(&self->themes[NESTEDNESS].formula, "nodf");
            add(&self->themes[WEIGHTS].formula, "%s", weighted ? "weighted-nodf" : "");
        }
        return 0;
    }
    if (weighted) {
        add(&self->themes[WEIGHTS].formula, "%s", self->directed ? "" : "barrat-clustering");
        add(&self->themes[RICH_CLUB].formula, "weighted-rich-club");
        self->themes[RICH_CLUB].null = self->directed ? "mutual,weights" : "degrees,weights";
    }
    return choose_attributes(call, self);
}

const char *matched_attribute(const rgm_result *test, size_t row)
{
    return rgm_result_text(test, "statistics", "name", row) + strlen("nodematch.");
}
