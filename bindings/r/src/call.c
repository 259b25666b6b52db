/* The package's entries, and the course of one call: run it, pass on its failure, or return its
 * outputs as a named list. */
#include "glue.h"

#include <R_ext/Visibility.h>
#include <stdlib.h>
#include <string.h>

SEXP keep(call *self, SEXP object)
{
    PROTECT(object);
    SETCDR(self->kept, Rf_cons(object, CDR(self->kept)));
    UNPROTECT(1);
    return object;
}

SEXP call_r(const char *function, SEXP first, SEXP second)
{
    SEXP name = PROTECT(Rf_mkString("rgm"));
    SEXP package = PROTECT(R_FindNamespace(name));
    SEXP expression = PROTECT(Rf_lang3(Rf_install(function), first, second));
    SEXP value = Rf_eval(expression, package);
    UNPROTECT(3);
    return value;
}

void fail(rgm_status status, const char *message)
{
    SEXP code = PROTECT(Rf_ScalarInteger(status));
    SEXP text = PROTECT(Rf_ScalarString(text_value(message)));
    call_r("fail", code, text);
    UNPROTECT(2);
}

static output *add_output(call *self, const char *name, kind of)
{
    output *added = &self->outputs[self->output_count++];
    *added = (output){.name = name, .kind = of};
    return added;
}

/* FALSE under an output's name says that it is not wanted. */
static bool is_wanted(call *self, const char *name)
{
    SEXP given = element(self->arguments, name);
    return !Rf_isLogical(given) || Rf_asLogical(given);
}

rgm_graph **graph_out(call *self, const char *name)
{
    return is_wanted(self, name) ? &add_output(self, name, KIND_GRAPH)->graph : NULL;
}

rgm_model **model_out(call *self, const char *name)
{
    return is_wanted(self, name) ? &add_output(self, name, KIND_MODEL)->model : NULL;
}

rgm_attribute **attribute_out(call *self, const char *name)
{
    return &add_output(self, name, KIND_ATTRIBUTE)->attribute;
}

rgm_result **result_out(call *self, const char *name)
{
    return &add_output(self, name, KIND_RESULT)->result;
}

/* Counts are written over a vector of doubles, and converted in place. */
void *numbers_out(call *self, const char *name, kind of)
{
    bool has_length = element(self->arguments, name) != R_NilValue;
    R_xlen_t length = has_length ? (R_xlen_t)count_in(self->arguments, name) : 1;
    SEXP numbers = keep(self, Rf_allocVector(of == KIND_NODES ? INTSXP : REALSXP, length));
    add_output(self, name, of)->numbers = numbers;
    return of == KIND_NODES ? (void *)INTEGER(numbers) : (void *)REAL(numbers);
}

static SEXP numbers_value(SEXP numbers, kind of)
{
    R_xlen_t length = XLENGTH(numbers);
    if (of == KIND_NODES) {
        int *nodes = INTEGER(numbers);
        for (R_xlen_t i = 0; i < length; i++) {
            nodes[i]++;
        }
        return numbers;
    }
    double *reals = REAL(numbers);
    for (R_xlen_t i = 0; of == KIND_COUNTS && i < length; i++) {
        uint64_t count;
        memcpy(&count, &reals[i], sizeof count);
        reals[i] = (double)count;
    }
    return numbers;
}

static bool is_about_numbered_graph(call *self)
{
    SEXP graph = element(self->arguments, "graph");
    return graph != R_NilValue && !rgm_graph_node_names(object_of(self, graph, KIND_GRAPH), NULL);
}

static SEXP output_value(call *self, const output *made)
{
    switch (made->kind) {
    case KIND_GRAPH:
        return new_handle(made->graph, KIND_GRAPH);
    case KIND_MODEL:
        return new_handle(made->model, KIND_MODEL);
    case KIND_ATTRIBUTE:
        return new_handle(made->attribute, KIND_ATTRIBUTE);
    case KIND_RESULT: {
        SEXP handle = keep(self, new_handle(made->result, KIND_RESULT));
        SEXP value = keep(self, result_value(made->result, is_about_numbered_graph(self)));
        free_handle(handle);
        return value;
    }
    default:
        return numbers_value(made->numbers, made->kind);
    }
}

static SEXP outputs_value(call *self)
{
    int count = self->output_count;
    SEXP values = keep(self, Rf_allocVector(VECSXP, count + 1));
    SEXP names = keep(self, Rf_allocVector(STRSXP, count + 1));
    for (int i = 0; i < count; i++) {
        SET_STRING_ELT(names, i, Rf_mkChar(self->outputs[i].name));
        SET_VECTOR_ELT(values, i, output_value(self, &self->outputs[i]));
    }
    SET_STRING_ELT(names, count, Rf_mkChar("bytes"));
    SET_VECTOR_ELT(values, count, Rf_allocVector(RAWSXP, (R_xlen_t)self->size));
    if (self->size) {
        memcpy(RAW(VECTOR_ELT(values, count)), self->bytes, self->size);
    }
    Rf_setAttrib(values, R_NamesSymbol, names);
    return values;
}

typedef struct {
    call call;
    const named_function *function;
} running;

static SEXP run(void *data)
{
    call *self = &((running *)data)->call;
    rgm_context_set_progress(self->context, on_progress, self);
    rgm_context_set_notice(self->context, on_notice, self);
    rgm_status status = ((running *)data)->function->run(self);
    if (self->is_unwinding) {
        R_ContinueUnwind(self->unwinding);
    }
    if (self->is_out_of_memory) {
        fail(RGM_ERROR_MEMORY, "out of memory");
    }
    if (status != RGM_OK) {
        fail(status, rgm_context_error(self->context));
    }
    return outputs_value(self);
}

static void clean_up(void *data)
{
    call *self = data;
    rgm_context_set_progress(self->context, NULL, NULL);
    rgm_context_set_notice(self->context, NULL, NULL);
    free(self->bytes);
}

static SEXP r_call(SEXP name, SEXP context, SEXP arguments)
{
    running state = {.call = {.arguments = arguments}, .function = FUNCTIONS};
    const char *wanted = CHAR(Rf_asChar(name));
    while (state.function->name && strcmp(state.function->name, wanted) != 0) {
        state.function++;
    }
    if (!state.function->name) {
        Rf_error("calls.c lacks %s; run tools/write_calls.py", wanted);
    }
    collect_garbage_if_due();
    call *self = &state.call;
    self->kept = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    self->context = object_of(self, context, KIND_CONTEXT);
    self->unwinding = keep(self, R_MakeUnwindCont());
    SEXP values = R_ExecWithCleanup(run, &state, clean_up, self);
    UNPROTECT(1);
    return values;
}

static SEXP r_new_context(SEXP settings)
{
    uint64_t seed = count_in(settings, "seed");
    uint32_t threads = small_count_in(settings, "rgm.threads");
    uint64_t memory_limit = count_in(settings, "rgm.memory_limit");
    rgm_context *context = rgm_context_new(seed);
    if (!context) {
        fail(RGM_ERROR_MEMORY, "out of memory");
    }
    SEXP handle = PROTECT(new_handle(context, KIND_CONTEXT));
    rgm_context_set_dialect(context, RGM_DIALECT_R);
    rgm_context_set_memory_limit(context, memory_limit);
    if (rgm_context_set_threads(context, threads) != RGM_OK) {
        fail(RGM_ERROR_ARGUMENT, rgm_context_error(context));
    }
    UNPROTECT(1);
    return handle;
}

/* The sum of the constants of these names. */
static SEXP r_constant(SEXP names)
{
    double sum = 0;
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++) {
        const char *wanted = CHAR(STRING_ELT(names, i));
        const named_constant *constant = CONSTANTS;
        while (constant->name && strcmp(constant->name, wanted) != 0) {
            constant++;
        }
        if (!constant->name) {
            Rf_error("calls.c lacks %s; run tools/write_calls.py", wanted);
        }
        sum += constant->value;
    }
    return Rf_ScalarReal(sum);
}

#define ENTRY(name, arguments)                                                                     \
    {                                                                                              \
#name, (DL_FUNC)(void (*)(void))r_##name, arguments                                        \
    }

attribute_visible void R_init_rgm(DllInfo *library)
{
    static const R_CallMethodDef entries[] = {ENTRY(call, 3),          ENTRY(new_context, 1),
                                              ENTRY(constant, 1),      ENTRY(is_live, 1),
                                              ENTRY(revive, 2),        ENTRY(graph_outline, 1),
                                              ENTRY(graph_edges, 1),   ENTRY(graph_names, 1),
                                              ENTRY(graph_modes, 1),   ENTRY(graph_attributes, 2),
                                              ENTRY(model_outline, 1), {NULL, NULL, 0}};
    R_registerRoutines(library, NULL, entries, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
    register_handles(library);
}
