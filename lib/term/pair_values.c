#include "term/pair_values.h"

#include "core/pace.h"
#include "term/definitions.h"
#include "term/node_match.h"

#include <rgm/io.h>

/* The other graph, and how its nodes are known. */
typedef struct {
    rgm_binding *binding;
    const char *name;
    rgm_graph *graph;
    bool has_ids; /* Its nodes' numbers are ids from a table, and not merely positions. */
    rgm_node *our_node;
    rgm_pool memory;
} source;

static void source_clear(source *self)
{
    rgm_graph_free(self->graph);
    rgm_pool_clear(&self->memory);
}

/* A table that states no direction is read as the formula's own graph is. */
static rgm_status read_file(source *self)
{
    rgm_context *context = self->binding->context;
    const rgm_graph *ours = self->binding->graph;
    rgm_input_options options = {sizeof options, ours->nodes->modes ? 0 : RGM_INPUT_ONE_MODE};
    RGM_OWNED(rgm_result) report = NULL;
    RGM_TRY(rgm_graph_read(context, self->name, &options, &self->graph, &report));
    const char *format = rgm_result_text(report, NULL, "format", 0);
    self->has_ids =
        strcmp(format, "edges") == 0 || strcmp(format, "csv") == 0 || strcmp(format, "tsv") == 0;
    if (ours->directed && rgm_result_integer(report, NULL, "direction_assumed", 0)) {
        rgm_graph_free(RGM_TAKE(self->graph));
        options.flags |= RGM_INPUT_DIRECTED;
        RGM_TRY(rgm_graph_read(context, self->name, &options, &self->graph, NULL));
    }
    return RGM_OK;
}

/* If our names are the numbers 0 to n-1 in another order, the other graph's numbers could stand for
 * those names as well as for positions. */
static rgm_status check_numbers_are_positions(const source *self)
{
    const rgm_graph *ours = self->binding->graph;
    bool is_reordered = false;
    RGM_FOR_POLLED (self->binding->context, node, ours->nodes->names.count) {
        const char *name = rgm_names_text(&ours->nodes->names, node);
        uint64_t number;
        if (!rgm_parse_integer(name, strlen(name), &number) || number >= ours->n) {
            return RGM_OK;
        }
        is_reordered |= number != node;
    }
    if (is_reordered && !self->graph->nodes->modes) {
        return RGM_FAIL(
            self->binding->context, RGM_ERROR_DATA,
            "'%.200s' has no names for its nodes, and the graph's names are the numbers "
            "from 0 in another order, so it could go by those or by position; give it "
            "names",
            self->name);
    }
    return RGM_OK;
}

static rgm_status match_by_position(source *self)
{
    const rgm_graph *ours = self->binding->graph;
    if (ours->nodes->order_is_incidental) {
        return RGM_FAIL(self->binding->context, RGM_ERROR_DATA,
                        "'%.200s' has no names for its nodes, and the graph's nodes have no stated "
                        "order; give it names, or give the graph a table of nodes",
                        self->name);
    }
    if (self->graph->n != ours->n) {
        return RGM_FAIL(self->binding->context, RGM_ERROR_DATA,
                        "'%.200s' has %" PRIu64 " nodes with no names, and the graph has %" PRIu64,
                        self->name, self->graph->n, ours->n);
    }
    RGM_TRY(check_numbers_are_positions(self));
    /* A rectangular matrix lists its rows first, but our two modes may be in any order. */
    const uint8_t *modes = self->graph->nodes->modes;
    uint64_t next[2] = {0, 0};
    RGM_FOR_POLLED (self->binding->context, node, ours->n) {
        uint64_t *at = &next[modes && ours->nodes->modes ? modes[node] : 0];
        while (*at < ours->n && modes && ours->nodes->modes &&
               ours->nodes->modes[*at] != modes[node]) {
            ++*at;
        }
        if (*at == ours->n) {
            return RGM_FAIL(self->binding->context, RGM_ERROR_DATA,
                            "the modes of '%.200s' are not of the graph's sizes", self->name);
        }
        self->our_node[node] = (rgm_node)(*at)++;
    }
    return RGM_OK;
}

/* A two-mode file that has no names is read with L1, L2, ... and then R1, R2, .... */
static bool has_made_up_names(const rgm_graph *graph)
{
    const rgm_nodes *nodes = graph->nodes;
    uint64_t counts[2] = {0, 0};
    bool made_up = nodes->modes && nodes->names.count > 0;
    for (uint64_t node = 0; made_up && node < graph->n; node++) {
        char name[RGM_REAL_TEXT_SIZE];
        uint8_t mode = nodes->modes[node];
        rgm_format(name, sizeof name, "%c%" PRIu64, "LR"[mode], ++counts[mode]);
        made_up = strcmp(name, rgm_names_text(&nodes->names, node)) == 0;
    }
    return made_up;
}

/* Makes the graph simple, with the numbers as its weight. */
static rgm_status settle_numbers(source *self, const char *attribute)
{
    rgm_context *context = self->binding->context;
    RGM_OWNED(rgm_graph) weighted = NULL;
    rgm_annotations weight = {sizeof weight, .weight = attribute};
    RGM_TRY(rgm_graph_annotate(context, self->graph, &weight, &weighted));
    rgm_graph_free(RGM_TAKE(self->graph));
    return rgm_graph_simplify(context, weighted, &self->graph);
}

static rgm_status refuse_pair(const source *self, const rgm_node *ends, const char *fault)
{
    const rgm_nodes *nodes = self->binding->graph->nodes;
    char digits[2][RGM_REAL_TEXT_SIZE];
    return RGM_FAIL(self->binding->context, RGM_ERROR_DATA,
                    "in '%.200s', the number for '%.80s' and '%.80s' %s", self->name,
                    rgm_node_id(nodes, ends[0], digits[0]), rgm_node_id(nodes, ends[1], digits[1]),
                    fault);
}

/* Returns whether the pair is new. */
static bool put_pair(rgm_pair_values *values, rgm_node tail, rgm_node head, double number)
{
    uint64_t key = rgm_pair_key(tail, head, values->directed);
    uint64_t *slot = rgm_pair_set_find(&values->pairs, key);
    if (*slot) {
        return false;
    }
    *slot = key;
    values->of_slot[slot - values->pairs.slots] = number;
    values->least = fmin(values->least, number);
    values->ends[2 * values->count] = tail;
    values->ends[2 * values->count++ + 1] = head;
    return true;
}

/* A directed covariate suits an undirected graph if each arc has its reverse with the same number,
 * or else goes from the first mode to the second. `returned` says, for each slot of the pair set,
 * whether the reverse was seen. */
static rgm_status check_symmetry(const source *self, const rgm_pair_values *values,
                                 const bool *returned)
{
    RGM_FOR_POLLED (self->binding->context, i, values->count) {
        const rgm_node *ends = values->ends + 2 * i;
        uint64_t *slot = rgm_pair_set_find(&values->pairs, rgm_pair_key(ends[0], ends[1], false));
        const uint8_t *modes = self->binding->modes;
        if (!returned[slot - values->pairs.slots] && !(modes && modes[ends[0]] == 0)) {
            return refuse_pair(self, ends,
                               "is not the same both ways, but the graph is undirected");
        }
    }
    return RGM_OK;
}

static rgm_status copy_pairs(source *self, rgm_pair_values *values)
{
    rgm_binding *binding = self->binding;
    const rgm_graph *graph = self->graph;
    bool both_ways = values->directed && !graph->directed;
    uint64_t most = graph->edges << both_ways;
    values->pairs = rgm_pair_set_new(binding->context, binding->memory, most);
    values->of_slot = rgm_term_memory(binding, values->pairs.size, sizeof *values->of_slot);
    values->ends = rgm_term_memory(binding, most, RGM_EDGE_BYTES);
    RGM_TRY(binding->status);
    bool *returned = rgm_pool_zeroed(binding->context, &self->memory, values->pairs.size, 1);
    RGM_TRY(self->memory.status);
    RGM_FOR_POLLED (binding->context, i, graph->edges) {
        rgm_node ends[2] = {self->our_node[graph->ends[2 * i]],
                            self->our_node[graph->ends[2 * i + 1]]};
        double number = graph->weight ? graph->weight->reals[i] : 1;
        if (!isfinite(number)) {
            return refuse_pair(self, ends, "is missing or infinite");
        }
        if (number == 0 || (binding->modes && binding->modes[ends[0]] == binding->modes[ends[1]])) {
            continue;
        }
        if (!put_pair(values, ends[0], ends[1], number)) {
            uint64_t key = rgm_pair_key(ends[0], ends[1], values->directed);
            if (rgm_pair_value(values, ends[0], ends[1]) != number) {
                return refuse_pair(self, ends, "is given twice, and differently");
            }
            returned[rgm_pair_set_find(&values->pairs, key) - values->pairs.slots] = true;
        }
        if (both_ways) {
            put_pair(values, ends[1], ends[0], number);
        }
    }
    return graph->directed && !values->directed ? check_symmetry(self, values, returned) : RGM_OK;
}

rgm_status rgm_pair_values_argument(rgm_binding *binding, const char *name,
                                    const char *attribute_name, rgm_pair_values *values)
{
    __attribute__((cleanup(source_clear))) source self = {binding};
    self.name = rgm_text_argument(binding, name, NULL);
    const char *attribute = rgm_text_argument(binding, attribute_name, "");
    RGM_TRY(binding->status);
    *values = (rgm_pair_values){.directed = binding->graph->directed};
    const rgm_definition *defined = rgm_find_definition(binding->context, self.name);
    if (defined && defined->graph) {
        self.graph = rgm_graph_share(defined->graph);
        values->label = rgm_term_text(binding, "%s", self.name);
    } else {
        RGM_TRY(read_file(&self));
        const char *slash = strrchr(self.name, '/');
        const char *base = slash ? slash + 1 : self.name;
        values->label = rgm_term_text(binding, "%.*s", (int)strcspn(base, "."), base);
    }
    RGM_TRY(settle_numbers(&self, *attribute ? attribute : NULL));
    self.our_node = rgm_pool_array(binding->context, &self.memory, self.graph->n, sizeof(rgm_node));
    RGM_TRY(self.memory.status);
    bool by_name = self.has_ids || self.graph->nodes->names.count > 0;
    rgm_status status = RGM_ERROR_DATA;
    if (by_name) {
        status = rgm_match_nodes_by_name(binding->context, binding->graph, self.graph, self.name,
                                         self.our_node);
    }
    if (status == RGM_ERROR_DATA && (!by_name || has_made_up_names(self.graph))) {
        status = match_by_position(&self);
    }
    RGM_TRY(status);
    return copy_pairs(&self, values);
}
