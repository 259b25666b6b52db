/* Parses a spec: a model's name, then key=value parameters and flag words, in any order. */
#include "core/arguments.h"
#include "core/text.h"
#include "registry/registry.h"
#include "registry/spec_graph.h"
#include "registry/spec_vector.h"

#include <rgm/registry.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";

typedef struct {
    rgm_context *context;
    rgm_pool *pool;
    rgm_spec_values bound;
    const char *rest;
    char *word;
    const rgm_model_type *type;
    rgm_argument arguments[RGM_MOST_PARAMETERS];
    uint32_t flags;
    bool shuffled;
} parser;

/* Reads the next word as a shell would: quotes of either kind keep blanks, and are dropped. At the
 * end the word is empty. */
static rgm_status read_word(parser *self)
{
    const char *at = self->rest + strspn(self->rest, BLANKS);
    char *end = self->word;
    while (*at && !strchr(BLANKS, *at)) {
        if (*at != '"' && *at != '\'') {
            *end++ = *at++;
            continue;
        }
        const char *closing = strchr(at + 1, *at);
        if (!closing) {
            return RGM_FAIL(self->context, RGM_ERROR_ARGUMENT,
                            "the spec has a quote that is not closed: %.80s", at);
        }
        for (at++; at < closing; at++) {
            *end++ = *at;
        }
        at++;
    }
    *end = '\0';
    self->rest = at;
    return RGM_OK;
}

static rgm_status take_flag(parser *self)
{
    if (strcmp(self->word, "shuffled") == 0) {
        self->shuffled = true;
        return RGM_OK;
    }
    for (uint32_t bit = 0; rgm_flag_word(bit); bit++) {
        if (strcmp(self->word, rgm_flag_word(bit)) == 0) {
            self->flags |= UINT32_C(1) << bit;
            return rgm_check_graph_flags(self->context, self->type->name, self->flags,
                                         self->type->flags);
        }
    }
    return RGM_FAIL(self->context, RGM_ERROR_ARGUMENT,
                    "'%.80s' is neither key=value nor a flag; write the spec as in '%s'",
                    self->word, self->type->example);
}

static rgm_status take_value(parser *self, const rgm_parameter *parameter, const char *text,
                             rgm_argument *argument)
{
    if (argument->given) {
        return RGM_FAIL(self->context, RGM_ERROR_ARGUMENT, "%s is given twice", parameter->name);
    }
    if (parameter->kind == RGM_KIND_INTEGER) {
        if (!rgm_parse_integer(text, strlen(text), &argument->integer)) {
            return RGM_FAIL(self->context, RGM_ERROR_ARGUMENT,
                            "%s is '%.80s'; it must be a whole number from 0 to 2^64-1",
                            parameter->name, text);
        }
    } else if (parameter->kind == RGM_KIND_REAL) {
        if (!rgm_parse_real(text, strlen(text), &argument->real)) {
            return RGM_FAIL(self->context, RGM_ERROR_ARGUMENT,
                            "%s is '%.80s'; it must be a number, such as 0.25 or 1e-3",
                            parameter->name, text);
        }
    } else if (parameter->kind == RGM_KIND_TEXT) {
        argument->text = rgm_pool_copy(self->context, self->pool, text, strlen(text) + 1, 1);
        RGM_TRY(self->pool->status);
    } else if (rgm_kind_is_graph(parameter->kind)) {
        RGM_TRY(rgm_parse_graph(self->context, parameter, text, &self->bound,
                                (rgm_graph **)&argument->graph));
    } else {
        RGM_TRY(
            rgm_parse_vector(self->context, self->pool, parameter, text, &self->bound, argument));
    }
    argument->given = true;
    return RGM_OK;
}

static rgm_status take_word(parser *self)
{
    char *value = strchr(self->word, '=');
    if (value) {
        *value++ = '\0';
    }
    rgm_respell(self->word, '_', '-');
    const rgm_parameter *parameters = self->type->parameters;
    for (size_t i = 0; i < rgm_parameter_count(self->type); i++) {
        if (strcmp(parameters[i].name, self->word) == 0 && (value || parameters[i].is_switch)) {
            return take_value(self, &parameters[i], value ? value : "1", &self->arguments[i]);
        }
    }
    if (!value) {
        return take_flag(self);
    }
    char known[RGM_MESSAGE_SIZE] = "";
    for (size_t i = 0; i < rgm_parameter_count(self->type); i++) {
        rgm_append_to_list(known, sizeof known, parameters[i].name);
    }
    return RGM_FAIL(self->context, RGM_ERROR_ARGUMENT, "unknown key '%.80s'; %s takes %s",
                    self->word, self->type->name, known);
}

static rgm_status parse(parser *self)
{
    RGM_TRY(read_word(self));
    rgm_respell(self->word, '_', '-');
    RGM_TRY(rgm_find_model_type(self->context, self->word, &self->type));
    while (self->rest[strspn(self->rest, BLANKS)]) {
        RGM_TRY(read_word(self));
        RGM_TRY(take_word(self));
    }
    for (size_t i = 0; i < rgm_parameter_count(self->type); i++) {
        const rgm_parameter *parameter = &self->type->parameters[i];
        if (!self->arguments[i].given && !parameter->optional) {
            return RGM_FAIL(self->context, RGM_ERROR_ARGUMENT, "%s needs %s (%s), as in '%s'",
                            self->type->name, parameter->name, parameter->summary,
                            self->type->example);
        }
    }
    return RGM_OK;
}

static rgm_status read_values(rgm_context *context, const rgm_spec_values *given,
                              rgm_spec_values *values)
{
    RGM_TRY(rgm_read_options(context, given, values, sizeof *values));
    RGM_TRY(rgm_check_bits(context, "values.flags", values->flags, 0));
    if (values->vector_count > 0) {
        RGM_REQUIRE(context, values->vectors);
        RGM_REQUIRE(context, values->lengths);
    }
    if (values->graph_count > 0) {
        RGM_REQUIRE(context, values->graphs);
    }
    return RGM_OK;
}

static rgm_status mark_as_fitted(rgm_context *context, const rgm_graph *graph, rgm_model *model)
{
    if (graph->n != model->n) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "fitted_to has %" PRIu64 " nodes; it must have the model's %" PRIu64,
                        graph->n, model->n);
    }
    const rgm_nodes *nodes;
    RGM_TRY(rgm_graph_nodes(context, graph, &nodes));
    rgm_nodes_free(model->nodes);
    model->nodes = rgm_nodes_share(nodes);
    model->fitted = true;
    return RGM_OK;
}

rgm_status rgm_model_from_values(rgm_context *context, const char *spec,
                                 const rgm_spec_values *values, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_REQUIRE(context, spec);
    RGM_POOL(pool);
    parser self = {.context = context, .pool = &pool, .rest = spec};
    RGM_TRY(read_values(context, values, &self.bound));
    self.word = rgm_pool_array(context, &pool, strlen(spec) + 1, 1);
    RGM_TRY(pool.status);
    RGM_OWNED(rgm_model) made = NULL;
    rgm_status status = parse(&self);
    if (status == RGM_OK) {
        status = self.type->construct(context, self.arguments, self.flags, &made);
    }
    if (self.type) {
        rgm_free_graph_arguments(self.type, self.arguments);
    }
    RGM_TRY(status);
    made->shuffled = self.shuffled;
    if (self.bound.fitted_to) {
        RGM_TRY(mark_as_fitted(context, self.bound.fitted_to, made));
    }
    if (made->shuffled && made->nodes && made->nodes->modes) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a model with two modes cannot be shuffled, since its edges would then "
                        "join nodes of one mode");
    }
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_model_from_vectors(rgm_context *context, const char *spec, uint64_t count,
                                  const double *const *vectors, const uint64_t *lengths,
                                  rgm_model **model)
{
    rgm_spec_values values = {sizeof values, .vectors = vectors, .lengths = lengths,
                              .vector_count = count};
    return rgm_model_from_values(context, spec, &values, model);
}

rgm_status rgm_model_from_spec(rgm_context *context, const char *spec, rgm_model **model)
{
    return rgm_model_from_values(context, spec, NULL, model);
}
