#include "term/formula.h"

#include "core/pace.h"
#include "term/binding.h"
#include "term/definitions.h"
#include "term/product.h"
#include "term/registry.h"
#include "term/survey.h"

#include <stdlib.h>

enum {
    MOST_TERMS = 1000
};

void rgm_formula_free(rgm_formula *formula)
{
    if (formula) {
        rgm_nodes_free(formula->nodes);
        rgm_pool_clear(&formula->memory);
        free(formula);
    }
}

/* A formula while it is being bound. */
typedef struct {
    rgm_binding blank; /* What each term's binding starts as. */
    const char *text;
    rgm_formula *formula;
    rgm_names *names;
} binder;

static void binding_clear(rgm_binding *binding)
{
    rgm_names_clear(&binding->names);
}

#define BINDING(name) __attribute__((cleanup(binding_clear))) rgm_binding name

/* Says what to write for `base` and `keep`, statnet's older arguments that choose levels, since
 * much published code has them. */
static const char *advice_on_argument(rgm_binding *binding, const char *name)
{
    static const char *const choosers[] = {"levels2", "levels", "nodes"};
    bool drops = strcmp(name, "base") == 0;
    for (size_t i = 0; (drops || strcmp(name, "keep") == 0) && i < RGM_COUNT_OF(choosers); i++) {
        if (rgm_argument_place(binding->term->type, choosers[i]) >= 0) {
            return rgm_term_text(binding, "; write %s%s", choosers[i],
                                 drops ? "=-2 for base=2, and TRUE for base=0" : "= for keep=");
        }
    }
    return "";
}

/* As R does: arguments with names take their places, and the others fill the rest in order. */
static rgm_status match_arguments(rgm_binding *binding, const rgm_call *call)
{
    const rgm_term_type *type = binding->term->type;
    for (size_t i = 0; i < call->argument_count; i++) {
        const char *name = call->arguments[i].name;
        int place = name ? rgm_argument_place(type, name) : 0;
        if (place < 0) {
            return rgm_refuse(binding, "there is no argument '%.80s' in %s(%s)%s", name, type->name,
                              type->arguments, advice_on_argument(binding, name));
        }
        if (name && binding->arguments[place]) {
            return rgm_refuse(binding, "%s is given twice", name);
        }
        if (name) {
            binding->arguments[place] = &call->arguments[i];
        }
    }
    size_t positional = strcspn(type->arguments, ";");
    int places = positional > 0;
    for (size_t i = 0; i < positional; i++) {
        places += type->arguments[i] == ',';
    }
    int place = 0;
    for (size_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].name) {
            continue;
        }
        while (place < places && binding->arguments[place]) {
            place++;
        }
        if (place == places) {
            return rgm_refuse(
                binding, "there are too many arguments for %s(%s)%s", type->name, type->arguments,
                type->arguments[positional] ? "; name those after the semicolon" : "");
        }
        binding->arguments[place] = &call->arguments[i];
    }
    return RGM_OK;
}

static rgm_status bind_call(rgm_binding *binding, const rgm_call *call, rgm_term *term)
{
    *term = (rgm_term){.class_count = 1, .most = INFINITY};
    binding->term = term;
    const rgm_definition *own = rgm_find_definition(binding->context, call->name);
    if (own && !own->graph) {
        RGM_TRY(rgm_bind_own_term(binding, own));
        RGM_TRY(match_arguments(binding, call));
    } else {
        RGM_TRY(rgm_find_term(binding->context, call->name, rgm_kind_of_graph(binding->graph),
                              &term->type));
        term->nearest = term->type->nearest;
        RGM_TRY(match_arguments(binding, call));
        RGM_TRY(term->type->bind(binding, term));
    }
    if (term->count == 0) {
        rgm_refuse(binding, "it has no values on these nodes");
    }
    if (binding->flags & RGM_FORMULA_OF_ERGM && !term->change && !term->at_decay) {
        const char *nearest = term->nearest;
        rgm_refuse(binding, "it has no change statistic, so an ERGM cannot have it%s%s",
                   nearest ? "; the nearest that has is " : "", nearest ? nearest : "");
    }
    return binding->status;
}

/* Binds a call and those that multiply it. The values' names end up in `binding`. */
static rgm_status bind_product(const binder *self, const rgm_call *first, rgm_binding *binding,
                               rgm_term *term)
{
    for (const rgm_call *call = first; call; call = call->times) {
        rgm_status status;
        if (call == first) {
            status = bind_call(binding, call, term);
        } else {
            BINDING(other) = self->blank;
            rgm_term factor;
            status = bind_call(&other, call, &factor);
            status = status == RGM_OK ? rgm_multiply_terms(binding, &other) : status;
        }
        if (status != RGM_OK) {
            return rgm_point_at(binding->context, status, self->text, call->start, call->end);
        }
    }
    return RGM_OK;
}

static rgm_status add_term(binder *self, const rgm_call *call)
{
    rgm_formula *formula = self->formula;
    BINDING(binding) = self->blank;
    const char *text =
        rgm_term_text(&binding, call->offset ? "offset(%.*s)" : "%.*s",
                      (int)rgm_min(rgm_product_end(call) - call->start, RGM_MESSAGE_SIZE),
                      self->text + call->start);
    rgm_term *term = &formula->terms[formula->term_count];
    RGM_TRY(binding.status);
    RGM_TRY(bind_product(self, call, &binding, term));
    term->text = text;
    term->offset = call->offset;
    term->first = formula->count;
    for (size_t i = 0; i < formula->term_count && !(binding.flags & RGM_FORMULA_OF_ERGM); i++) {
        const rgm_term *earlier = &formula->terms[i];
        bool bare = !strpbrk(text, "(:") && !strpbrk(earlier->text, "(:");
        if (strcmp(earlier->text, text) == 0 || (bare && earlier->type == term->type)) {
            return RGM_OK;
        }
    }
    RGM_FOR_POLLED (binding.context, i, term->count) {
        char name[RGM_MESSAGE_SIZE + sizeof "offset()"];
        rgm_format(name, sizeof name, call->offset ? "offset(%s)" : "%s",
                   rgm_names_text(&binding.names, i));
        RGM_TRY(rgm_names_add(binding.context, self->names, name, strlen(name)));
    }
    formula->term_count++;
    formula->count += term->count;
    return RGM_OK;
}

static int by_name_and_place(const void *a, const void *b)
{
    const char **first = *(const char **const *)a;
    const char **second = *(const char **const *)b;
    int order = strcmp(*first, *second);
    return order ? order : (first > second) - (first < second);
}

/* Counts, for each name, the equal ones before it. `shared` says whether it has an equal at all. */
static rgm_status find_repeats(rgm_context *context, const rgm_formula *formula, size_t *before,
                               bool *shared)
{
    RGM_POOL(scratch);
    const char ***sorted = rgm_pool_array(context, &scratch, formula->count, sizeof *sorted);
    RGM_TRY(scratch.status);
    for (size_t i = 0; i < formula->count; i++) {
        sorted[i] = &formula->names[i];
    }
    qsort((void *)sorted, formula->count, sizeof *sorted, by_name_and_place);
    for (size_t i = 0; i < formula->count; i++) {
        size_t place = (size_t)(sorted[i] - formula->names);
        shared[place] = i > 0 && strcmp(*sorted[i], *sorted[i - 1]) == 0;
        before[place] = shared[place] ? before[sorted[i - 1] - formula->names] + 1 : 0;
        if (shared[place]) {
            shared[sorted[i - 1] - formula->names] = true;
        }
    }
    return RGM_OK;
}

/* Where names are equal, a term with one value is named as it was written, as are
 * assortativity(Age) and assortativity(Sex). Any that are still equal get [2], [3] and so on. */
static rgm_status settle_names(binder *self)
{
    rgm_context *context = self->blank.context;
    rgm_formula *formula = self->formula;
    RGM_POOL(scratch);
    size_t *before = rgm_pool_array(context, &scratch, formula->count, sizeof *before);
    bool *shared = rgm_pool_array(context, &scratch, formula->count, sizeof *shared);
    RGM_TRY(scratch.status);
    char *bytes =
        rgm_pool_copy(context, &formula->memory, self->names->bytes, self->names->size, 1);
    formula->names = rgm_pool_array(context, &formula->memory, formula->count, sizeof(char *));
    RGM_TRY(formula->memory.status);
    for (size_t i = 0; i < formula->count; i++) {
        formula->names[i] = bytes + self->names->starts[i];
    }
    RGM_TRY(find_repeats(context, formula, before, shared));
    for (const rgm_term *term = formula->terms; term < formula->terms + formula->term_count;
         term++) {
        if (term->count == 1 && shared[term->first]) {
            formula->names[term->first] = term->text;
        }
    }
    RGM_TRY(find_repeats(context, formula, before, shared));
    for (size_t i = 0; i < formula->count; i++) {
        if (before[i] > 0) {
            formula->names[i] =
                rgm_term_text(&self->blank, "%s[%zu]", formula->names[i], before[i] + 1);
        }
    }
    return self->blank.status;
}

static void list_defaults(const rgm_graph *graph, char *text, size_t size)
{
    for (const rgm_term_type *const *family = rgm_term_families; *family; family++) {
        for (const rgm_term_type *type = *family; type->name; type++) {
            if (type->is_default && type->suits & rgm_kind_of_graph(graph)) {
                rgm_append_to_list(text, size, type->name);
            }
        }
    }
}

static rgm_status bind_terms(binder *self)
{
    rgm_context *context = self->blank.context;
    RGM_POOL(syntax);
    rgm_call *calls;
    RGM_TRY(rgm_parse_formula(context, self->text, &syntax, &calls));
    size_t count = 0;
    for (const rgm_call *call = calls; call; call = call->next) {
        if (++count > MOST_TERMS) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "a formula may have %d terms at most",
                            MOST_TERMS);
        }
    }
    self->formula->terms = rgm_term_memory(&self->blank, count, sizeof(rgm_term));
    RGM_TRY(self->blank.status);
    for (const rgm_call *call = calls; call; call = call->next) {
        RGM_TRY(add_term(self, call));
    }
    return settle_names(self);
}

rgm_status rgm_formula_bind(rgm_context *context, const char *text, const rgm_graph *graph,
                            uint32_t flags, rgm_formula **formula)
{
    RGM_OWNED(rgm_formula) built = rgm_allocate_zeroed(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    built->n = graph->n;
    built->directed = graph->directed;
    built->nodes = rgm_nodes_share(graph->nodes);
    built->modes = graph->directed ? NULL : built->nodes->modes;
    char defaults[RGM_MESSAGE_SIZE] = "";
    if (!text) {
        list_defaults(graph, defaults, sizeof defaults);
    }
    RGM_NAMES(names);
    binder self = {{context, graph, built->modes, flags, &built->memory},
                   text ? text : defaults,
                   built,
                   &names};
    RGM_TRY(bind_terms(&self));
    *formula = RGM_TAKE(built);
    return RGM_OK;
}

static void survey_clear(rgm_survey *survey)
{
    rgm_pool_clear(&survey->memory);
}

rgm_status rgm_formula_measure(rgm_context *context, const rgm_formula *formula,
                               const rgm_graph *graph, double *values)
{
    if (graph->n != formula->n || graph->directed != formula->directed) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the formula is for %s graphs of %" PRIu64 " nodes, and this is not one",
                        formula->directed ? "directed" : "undirected", formula->n);
    }
    __attribute__((cleanup(survey_clear)))
    rgm_survey survey = {context, graph, formula->modes, formula->distance_sources};
    memset(values, 0, formula->count * sizeof *values);
    for (size_t i = 0; i < formula->term_count; i++) {
        const rgm_term *term = &formula->terms[i];
        rgm_term_measure *measure = term->measure ? term->measure : rgm_sum_changes;
        RGM_TRY(measure(term, &survey, values + term->first));
    }
    return RGM_OK;
}

void rgm_put_formula_notes(rgm_result *result, const rgm_formula *formula)
{
    for (size_t i = 0; i < formula->term_count; i++) {
        if (formula->terms[i].note) {
            rgm_put_note(result, "%s", formula->terms[i].note);
        }
    }
}
