/* The arguments that name node attributes, and choose among their levels. */
#include "term/binding.h"

#include "core/pace.h"
#include "graph/levels.h"

/* Whether an item of a formula is the value that `text` spells. */
static bool item_is(const rgm_item *item, const char *text)
{
    double number;
    if (item->text && strcmp(item->text, text) == 0) {
        return true;
    }
    if (item->kind == RGM_BOOLEAN_ITEM) {
        return strcmp(text, item->number == 1 ? "TRUE" : "FALSE") == 0;
    }
    return rgm_parse_real(text, strlen(text), &number) && number == item->number;
}

/* The things that an argument chooses among, and the places of those that it has chosen. */
typedef struct {
    rgm_binding *binding;
    const char *name;
    const char *const *texts;
    uint64_t count;
    uint64_t *places;
    uint64_t chosen;
    bool *marked;
} choice;

static rgm_status choose_place(choice *self, uint64_t place)
{
    if (self->marked[place]) {
        return rgm_refuse(self->binding, "%s chooses the same one twice", self->name);
    }
    self->marked[place] = true;
    self->places[self->chosen++] = place;
    return RGM_OK;
}

static rgm_status choose_by_value(choice *self, const rgm_item *item)
{
    if (!self->texts) {
        return rgm_refuse(self->binding, "%s must hold positions, or TRUE", self->name);
    }
    RGM_TRY(rgm_poll(self->binding->context));
    RGM_FOR_POLLED (self->binding->context, place, self->count) {
        if (item_is(item, self->texts[place])) {
            return choose_place(self, place);
        }
    }
    char known[RGM_MESSAGE_SIZE / 2] = "";
    for (uint64_t place = 0; place < rgm_min(self->count, sizeof known); place++) {
        rgm_append_to_list(known, sizeof known, self->texts[place]);
    }
    return rgm_refuse(self->binding, "%s has '%.80s', which is not among %s", self->name,
                      item->text ? item->text : RGM_NUMBER_TEXT(item->number), known);
}

static rgm_status choose_by_position(choice *self, const rgm_call_argument *argument)
{
    bool drops = argument->items[0].number < 0;
    RGM_FOR_POLLED (self->binding->context, i, argument->count) {
        double position = drops ? -argument->items[i].number : argument->items[i].number;
        if (!(position >= 1 && position <= (double)self->count && position == floor(position))) {
            const char *number = RGM_NUMBER_TEXT(argument->items[i].number);
            return rgm_refuse(self->binding,
                              "%s has %s, but its numbers are positions from 1 to %" PRIu64
                              ", or all negative to drop those%s",
                              self->name, number, self->count,
                              self->texts ? "; for values, write I() around them" : "");
        }
        RGM_TRY(choose_place(self, (uint64_t)position - 1));
    }
    if (drops) {
        self->chosen = 0;
        RGM_FOR_POLLED (self->binding->context, place, self->count) {
            if (!self->marked[place]) {
                self->places[self->chosen++] = place;
            }
        }
    }
    return RGM_OK;
}

static bool all_are(const rgm_call_argument *argument, rgm_item_kind kind)
{
    size_t i = 0;
    while (i < argument->count && argument->items[i].kind == kind) {
        i++;
    }
    return i == argument->count && !argument->as_is;
}

/* A bare T or F is a boolean, unless it is one of the texts, as in levels=F for Sex. */
static bool is_mask(const choice *self, const rgm_call_argument *argument)
{
    if (!all_are(argument, RGM_BOOLEAN_ITEM)) {
        return false;
    }
    const char *first = argument->items[0].text;
    for (uint64_t place = 0; self->texts && !first[1] && place < self->count; place++) {
        if (strcmp(first, self->texts[place]) == 0) {
            return false;
        }
    }
    return true;
}

static rgm_status fill_choice(choice *self, const rgm_call_argument *argument, uint32_t rules)
{
    if (!argument || is_mask(self, argument)) {
        if (argument && argument->count != 1 && argument->count != self->count) {
            return rgm_refuse(self->binding, "%s has %zu booleans; it needs 1 or %" PRIu64,
                              self->name, argument->count, self->count);
        }
        RGM_FOR_POLLED (self->binding->context, place, self->count) {
            if (argument ? argument->items[place % argument->count].number == 1
                         : place > 0 || !(rules & RGM_DROP_FIRST_LEVEL)) {
                self->places[self->chosen++] = place;
            }
        }
        return RGM_OK;
    }
    if (all_are(argument, RGM_NUMBER_ITEM)) {
        return choose_by_position(self, argument);
    }
    for (size_t i = 0; i < argument->count; i++) {
        RGM_TRY(choose_by_value(self, &argument->items[i]));
    }
    return RGM_OK;
}

rgm_counts rgm_choose(rgm_binding *binding, const char *name, const char *const *texts,
                      uint64_t count, uint32_t rules)
{
    choice self = {binding, name, texts, count};
    self.places = rgm_term_memory(binding, count, sizeof *self.places);
    self.marked = rgm_term_memory(binding, count, sizeof *self.marked);
    /* As in statnet, levels=NULL keeps even a first level that the default drops. */
    if (rgm_written(binding, name)) {
        rules = RGM_KEEP_ALL_LEVELS;
    }
    if (binding->status == RGM_OK) {
        binding->status = fill_choice(&self, rgm_given(binding, name), rules);
    }
    return binding->status == RGM_OK ? (rgm_counts){self.places, self.chosen} : (rgm_counts){0};
}

/* The nodes that have levels, as a graph with no edges, and their numbers in the whole graph. */
typedef struct {
    rgm_graph graph;
    uint64_t *numbers;
    rgm_pool memory;
} members;

static void members_clear(members *self)
{
    rgm_nodes_free(self->graph.nodes);
    rgm_pool_clear(&self->memory);
}

#define MEMBERS(name) __attribute__((cleanup(members_clear))) members name = {0}

/* With na.rm=TRUE, marks the nodes that lack a value of any of the `attributes`. */
static rgm_status mark_unknown(rgm_binding *binding, const rgm_call_argument *attributes,
                               bool *unknown)
{
    bool drops = rgm_flag_argument(binding, "na.rm", false);
    for (size_t i = 0; drops && i < attributes->count; i++) {
        const rgm_attribute *attribute;
        RGM_TRY(rgm_graph_attribute(binding->context, binding->graph, RGM_OF_NODES,
                                    attributes->items[i].text, &attribute));
        RGM_FOR_POLLED (binding->context, node, binding->graph->n) {
            unknown[node] |= rgm_value_is_missing(attribute, node);
        }
    }
    return binding->status;
}

static rgm_status find_members(rgm_binding *binding, const rgm_call_argument *attributes,
                               uint32_t rules, members *self)
{
    rgm_context *context = binding->context;
    const rgm_graph *graph = binding->graph;
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
    self->numbers = rgm_pool_array(context, &self->memory, graph->n, sizeof *self->numbers);
    bool *unknown = rgm_pool_zeroed(context, &self->memory, graph->n, sizeof *unknown);
    RGM_TRY(self->memory.status);
    RGM_TRY(mark_unknown(binding, attributes, unknown));
    RGM_FOR_POLLED (context, node, graph->n) {
        if (rgm_follows_rules(binding, rules, node) && !unknown[node]) {
            self->numbers[self->graph.n++] = node;
        }
    }
    rgm_nodes *picked = NULL;
    if (self->graph.n < graph->n) {
        RGM_TRY(rgm_nodes_pick(context, nodes, self->numbers, self->graph.n, &picked));
    }
    self->graph.nodes = picked ? picked : rgm_nodes_share(nodes);
    return RGM_OK;
}

static rgm_status find_levels(rgm_binding *binding, members *self, const char *name, rgm_pool *pool,
                              rgm_levels *levels)
{
    rgm_status status = rgm_node_levels(binding->context, &self->graph, name, pool, levels);
    if (status != RGM_ERROR_DATA || rgm_argument_place(binding->term->type, "na.rm") < 0) {
        return status;
    }
    char message[RGM_MESSAGE_SIZE];
    rgm_format(message, sizeof message, "%s", binding->context->error);
    return RGM_FAIL(binding->context, status, "%s with na.rm=TRUE", message);
}

/* Splits each level of `factor` by the levels of one more attribute. Writing a text for each of
 * many numbers would take most of the time, so only levels that can be chosen get one. */
static rgm_status split_levels(rgm_binding *binding, members *self, const char *name,
                               bool with_texts, uint32_t *of_member, rgm_factor *factor)
{
    rgm_context *context = binding->context;
    uint64_t n = self->graph.n;
    rgm_levels levels;
    RGM_POOL(scratch);
    RGM_TRY(find_levels(binding, self, name, &scratch, &levels));
    uint64_t *ranks = rgm_pool_array(context, &scratch, n, sizeof *ranks);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, i, n) {
        ranks[i] = of_member[i] * levels.count + levels.of_node[i];
    }
    uint64_t count;
    RGM_TRY(rgm_rank_keys(context, ranks, n, &count));
    const char **texts = rgm_term_memory(binding, count, sizeof *texts);
    RGM_TRY(binding->status);
    const char *stop = factor->texts ? "." : "";
    RGM_FOR_POLLED (context, member, n) {
        if (with_texts && !texts[ranks[member]]) {
            char digits[RGM_REAL_TEXT_SIZE];
            const char *before = factor->texts ? factor->texts[of_member[member]] : "";
            texts[ranks[member]] =
                rgm_term_text(binding, "%s%s%s", before, stop,
                              rgm_value_as_text(levels.attribute, member, digits));
        }
        of_member[member] = (uint32_t)ranks[member];
    }
    *factor =
        (rgm_factor){rgm_term_text(binding, "%s%s%s", factor->label, stop, name), count, texts};
    return binding->status;
}

/* Keeps the `chosen` levels of `factor`, and gives each node of the whole graph its place. */
static rgm_status keep_levels(rgm_binding *binding, members *self, const uint32_t *of_member,
                              rgm_counts chosen, rgm_factor *factor)
{
    rgm_context *context = binding->context;
    uint32_t *of_node = rgm_term_memory(binding, binding->graph->n, sizeof *of_node);
    const char **texts = rgm_term_memory(binding, chosen.count, sizeof *texts);
    RGM_TRY(binding->status);
    uint32_t *places = rgm_pool_array(context, &self->memory, factor->count, sizeof *places);
    RGM_TRY(self->memory.status);
    RGM_FOR_POLLED (context, level, factor->count) {
        places[level] = (uint32_t)chosen.count;
    }
    RGM_FOR_POLLED (context, place, chosen.count) {
        places[chosen.items[place]] = (uint32_t)place;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a factor with levels has texts. */
        texts[place] = factor->texts[chosen.items[place]];
    }
    RGM_FOR_POLLED (context, node, binding->graph->n) {
        of_node[node] = (uint32_t)chosen.count;
    }
    RGM_FOR_POLLED (context, i, self->graph.n) {
        of_node[self->numbers[i]] = places[of_member[i]];
    }
    *factor = (rgm_factor){factor->label, chosen.count, texts, of_node};
    return RGM_OK;
}

static rgm_status read_factor(rgm_binding *binding, const char *name, const char *levels_name,
                              uint32_t rules, members *self, rgm_factor *factor)
{
    const rgm_call_argument *argument = rgm_required(binding, name);
    RGM_TRY(binding->status);
    for (size_t i = 0; i < argument->count; i++) {
        if (!argument->items[i].text) {
            return rgm_refuse(binding, "%s must be the name of a node attribute", name);
        }
    }
    RGM_TRY(find_members(binding, argument, rules, self));
    uint32_t *of_member =
        rgm_pool_zeroed(binding->context, &self->memory, self->graph.n, sizeof *of_member);
    RGM_TRY(self->memory.status);
    *factor = (rgm_factor){.label = "", .count = 1};
    for (size_t i = 0; i < argument->count; i++) {
        RGM_TRY(
            split_levels(binding, self, argument->items[i].text, levels_name, of_member, factor));
    }
    rgm_counts chosen = rgm_choose(binding, levels_name, factor->texts, factor->count, rules);
    if (chosen.count == 0 && factor->count == 1 && !rgm_given(binding, levels_name)) {
        rgm_refuse(binding, "'%.80s' has one level, and the first is dropped; write %s=TRUE",
                   factor->label, levels_name);
    } else if (chosen.count == 0) {
        rgm_refuse(binding, "no level of '%.80s' is left", factor->label);
    }
    return keep_levels(binding, self, of_member, chosen, factor);
}

rgm_factor rgm_factor_argument(rgm_binding *binding, const char *name, const char *levels_name,
                               uint32_t rules)
{
    MEMBERS(self);
    rgm_factor factor;
    binding->status = read_factor(binding, name, levels_name, rules, &self, &factor);
    return binding->status == RGM_OK ? factor : (rgm_factor){.label = ""};
}

static rgm_status read_covariate(rgm_binding *binding, const char *name, uint32_t rules,
                                 rgm_covariate *covariate)
{
    MEMBERS(self);
    const char *attribute = rgm_text_argument(binding, name, NULL);
    RGM_TRY(read_factor(binding, name, NULL, rules, &self, &covariate->factor));
    double *numbers;
    RGM_TRY(rgm_node_numbers(binding->context, &self.graph, attribute, &self.memory, &numbers));
    double *of_level = rgm_term_memory(binding, covariate->factor.count + 1, sizeof *of_level);
    RGM_TRY(binding->status);
    RGM_FOR_POLLED (binding->context, i, self.graph.n) {
        of_level[covariate->factor.of_node[self.numbers[i]]] = numbers[i];
    }
    covariate->of_level = of_level;
    return RGM_OK;
}

rgm_covariate rgm_covariate_argument(rgm_binding *binding, const char *name, uint32_t rules)
{
    rgm_covariate covariate;
    binding->status = read_covariate(binding, name, rules, &covariate);
    return binding->status == RGM_OK ? covariate : (rgm_covariate){.factor.label = ""};
}

void rgm_depend_on_levels(rgm_term *term, const rgm_factor *factor)
{
    term->dependence = RGM_ON_NO_EDGE;
    term->node_class = factor->of_node;
    term->class_count = factor->count + 1;
}

rgm_match *rgm_optional_match(rgm_binding *binding, const char *name, uint32_t rules)
{
    rgm_match match = {.diff = rgm_flag_argument(binding, "diff", false)};
    if (rgm_given(binding, name) || match.diff || rgm_given(binding, "levels")) {
        match.factor = rgm_factor_argument(binding, name, "levels", rules);
    }
    rgm_match *kept = rgm_term_memory(binding, 1, sizeof *kept);
    if (kept) {
        *kept = match;
    }
    return kept;
}

void rgm_note_levels_left_out(rgm_binding *binding)
{
    if (rgm_given(binding, "levels")) {
        binding->term->note = "The levels that are left out do not count. In this term statnet "
                              "counts them together, as one more level, so its value may differ.";
    }
}

void rgm_name_matches(rgm_binding *binding, const rgm_match *match, const char *stem)
{
    const rgm_factor *factor = &match->factor;
    if (!factor->of_node) {
        rgm_name_value(binding, "%s", stem);
    } else if (!match->diff) {
        rgm_name_value(binding, "%s.%s", stem, factor->label);
    }
    for (uint64_t level = 0; match->diff && level < factor->count; level++) {
        rgm_name_value(binding, "%s.%s.%s", stem, factor->label, factor->texts[level]);
    }
}
