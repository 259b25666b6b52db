#include "term/definitions.h"

#include "core/arguments.h"
#include "core/pace.h"
#include "term/registry.h"

#include <stdlib.h>

static void rgm_definition_free(rgm_definition *list)
{
    while (list) {
        rgm_definition *next = list->next;
        rgm_graph_free(list->graph);
        rgm_pool_clear(&list->memory);
        free(list);
        list = next;
    }
}

RGM_DEFINE_OWNED(rgm_definition)

const rgm_definition *rgm_find_definition(const rgm_context *context, const char *name)
{
    for (; context; context = context->parent) {
        for (const rgm_definition *each = context->definitions; each; each = each->next) {
            if (strcmp(each->name, name) == 0) {
                return each;
            }
        }
    }
    return NULL;
}

void rgm_undefine(rgm_context *context, const char *name)
{
    if (!context || !name) {
        return;
    }
    rgm_definition **link = &context->definitions;
    while (*link && strcmp((*link)->name, name) != 0) {
        link = &(*link)->next;
    }
    rgm_definition *found = *link;
    if (found) {
        *link = RGM_TAKE(found->next);
        rgm_definition_free(found);
    }
}

static const char *keep_text(rgm_context *context, rgm_definition *self, const char *text)
{
    return rgm_pool_copy(context, &self->memory, text, strlen(text) + 1, 1);
}

static rgm_status new_definition(rgm_context *context, const char *name, rgm_definition **made)
{
    RGM_REQUIRE(context, name);
    if (context->parent) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a callback's context cannot have definitions");
    }
    *made = rgm_allocate_zeroed(context, 1, sizeof **made);
    if (!*made) {
        return RGM_ERROR_MEMORY;
    }
    (*made)->name = keep_text(context, *made, name);
    return (*made)->memory.status;
}

static void add_definition(rgm_context *context, rgm_definition *definition)
{
    rgm_undefine(context, definition->name);
    definition->next = context->definitions;
    context->definitions = definition;
    context->free_definitions = rgm_definition_free;
}

rgm_status rgm_define_graph(rgm_context *context, const char *name, const rgm_graph *graph)
{
    RGM_REQUIRE(context, graph);
    RGM_OWNED(rgm_definition) made = NULL;
    RGM_TRY(new_definition(context, name, &made));
    made->graph = rgm_graph_share(graph);
    add_definition(context, RGM_TAKE(made));
    return RGM_OK;
}

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static rgm_status check_term(rgm_context *context, const char *name,
                             const rgm_term_definition *term)
{
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789._")]) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "name is '%.80s'; it must be a letter, then letters, digits, . or _", name);
    }
    if (rgm_known_term(name) || strcmp(name, "offset") == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "name is '%s', which the library has", name);
    }
    RGM_TRY(rgm_check_bits(context, "flags", term->flags, RGM_TERM_DYAD_INDEPENDENT));
    if (!term->change && (!term->measure || term->flags)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "the term needs %s",
                        term->flags ? "change, since it is dyad-independent" : "measure or change");
    }
    uint64_t most = term->change ? RGM_MOST_OWN_CHANGES : RGM_MOST_VALUES;
    if (term->count > most) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "count is %" PRIu64 "; it must be from 1 to %" PRIu64, term->count, most);
    }
    return RGM_OK;
}

rgm_status rgm_define_term(rgm_context *context, const char *name,
                           const rgm_term_definition *definition)
{
    RGM_REQUIRE(context, definition);
    RGM_OWNED(rgm_definition) made = NULL;
    RGM_TRY(new_definition(context, name, &made));
    rgm_term_definition *term = &made->term;
    RGM_TRY(rgm_read_options(context, definition, term, sizeof *term));
    RGM_TRY(check_term(context, name, term));
    term->count = rgm_max(term->count, 1);
    if (term->names) {
        const char **names = rgm_pool_array(context, &made->memory, term->count, sizeof *names);
        RGM_FOR_POLLED (context, i, term->count) {
            RGM_TRY(made->memory.status);
            if (!term->names[i]) {
                return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "names[%" PRIu64 "] is NULL", i);
            }
            names[i] = keep_text(context, made, term->names[i]);
        }
        RGM_TRY(made->memory.status);
        term->names = names;
    }
    add_definition(context, RGM_TAKE(made));
    return RGM_OK;
}
