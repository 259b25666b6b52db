/* The callbacks that the library is given. All of them run on R's own thread. */
#include "glue.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

static void return_to_guard(void *guard, Rboolean is_jumping)
{
    if (is_jumping) {
        longjmp(*(jmp_buf *)guard, 1);
    }
}

/* Runs R code, and returns whether R tried to jump out of it, for an error, an interrupt or an
 * exiting handler. The jump waits until the library has stopped its threads and returned. */
static int run_guarded(call *self, SEXP (*work)(void *), void *data)
{
    jmp_buf guard;
    if (self->is_unwinding) {
        return 1;
    }
    if (setjmp(guard)) {
        self->is_unwinding = true;
        return 1;
    }
    R_UnwindProtect(work, data, return_to_guard, &guard, self->unwinding);
    return 0;
}

static SEXP check_interrupt(void *unused)
{
    (void)unused;
    R_CheckUserInterrupt();
    return R_NilValue;
}

int on_progress(void *user, const char *stage, double fraction)
{
    (void)stage;
    (void)fraction;
    return run_guarded(user, check_interrupt, NULL);
}

static SEXP tell_notice(void *message)
{
    SEXP text = PROTECT(Rf_ScalarString(text_value(*(const char **)message)));
    SEXP class = PROTECT(Rf_mkString("rgm_notice"));
    call_r("tell", text, class);
    UNPROTECT(2);
    return R_NilValue;
}

int on_notice(void *user, const char *message, double seconds)
{
    (void)seconds;
    return run_guarded(user, tell_notice, &message);
}

int on_bytes(void *user, const char *bytes, size_t size)
{
    call *self = user;
    if (size > self->capacity - self->size) {
        size_t capacity = 2 * (self->size + size);
        char *grown = realloc(self->bytes, capacity);
        if (!grown) {
            self->is_out_of_memory = true;
            return 1;
        }
        self->bytes = grown;
        self->capacity = capacity;
    }
    if (size) {
        memcpy(self->bytes + self->size, bytes, size);
    }
    self->size += size;
    return 0;
}

/* Applies the R function that is the call's argument `name`. */
static SEXP apply(call *self, const char *name, SEXP argument)
{
    PROTECT(argument);
    SEXP expression = PROTECT(Rf_lang2(element(self->arguments, name), argument));
    SEXP value = Rf_eval(expression, R_GlobalEnv);
    UNPROTECT(2);
    return value;
}

typedef struct {
    call *call;
    const rgm_node *ends;
    size_t edges;
} edge_batch;

static SEXP pass_edges(void *data)
{
    edge_batch *batch = data;
    apply(batch->call, "sink", edges_value(batch->ends, batch->edges));
    return R_NilValue;
}

int on_edges(void *user, const rgm_node *ends, size_t edges)
{
    return run_guarded(user, pass_edges, &(edge_batch){user, ends, edges});
}

typedef struct {
    call *call;
    rgm_graph *graph;
    double *values;
} measurement;

static SEXP measure(void *data)
{
    measurement *self = data;
    SEXP values = PROTECT(apply(self->call, "callback", new_handle(self->graph, KIND_GRAPH)));
    uint64_t count = count_in(self->call->arguments, "count");
    if (!Rf_isReal(values) || (uint64_t)XLENGTH(values) != count) {
        Rf_error("the callback must give `count` doubles");
    }
    memcpy(self->values, REAL_RO(values), count * sizeof *self->values);
    UNPROTECT(1);
    return R_NilValue;
}

/* The library's graph lasts only until the callback returns, and R may keep its own for longer. */
static rgm_graph *copy_graph(rgm_context *context, const rgm_graph *graph)
{
    uint64_t count = rgm_graph_edge_count(graph);
    uint64_t *edges = calloc(count + 1, sizeof *edges);
    rgm_graph *copy = NULL;
    if (edges) {
        for (uint64_t edge = 0; edge < count; edge++) {
            edges[edge] = edge;
        }
        rgm_graph_edge_subgraph(context, graph, edges, count, &copy);
    }
    free(edges);
    return copy;
}

int on_statistic(void *user, rgm_context *context, const rgm_graph *graph, double *values)
{
    call *self = user;
    rgm_graph *copy = self->is_unwinding ? NULL : copy_graph(context, graph);
    if (!copy) {
        self->is_out_of_memory = !self->is_unwinding;
        return 1;
    }
    return run_guarded(self, measure, &(measurement){self, copy, values});
}
