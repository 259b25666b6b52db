/* What the files of the glue between R and librgm share.
 *
 * R reaches the library through one entry, r_call(), which takes a function's name and its
 * arguments by name. calls.c, which tools/write_calls.py writes from the headers, passes each
 * through the converter for its C type. An argument that is absent becomes NULL or 0.
 *
 * R may jump out of any of its own functions. So converters take their memory from R_alloc(), and R
 * code that runs within a library call goes through run_guarded().
 */
#ifndef RGM_R_GLUE_H
#define RGM_R_GLUE_H

#define R_NO_REMAP
#include <R.h>
#include <R_ext/Rdynload.h>
#include <Rinternals.h>
#include <rgm/rgm.h>
#include <stdbool.h>

enum {
    MOST_OUTPUTS = 8
};

typedef enum {
    KIND_CONTEXT,
    KIND_GRAPH,
    KIND_MODEL,
    KIND_ATTRIBUTE,
    KIND_RESULT,
    KIND_REALS,
    KIND_COUNTS,
    KIND_NODES
} kind;

typedef struct {
    const char *name;
    kind kind;
    union {
        rgm_graph *graph;
        rgm_model *model;
        rgm_attribute *attribute;
        rgm_result *result;
    };
    SEXP numbers;
} output;

/* One call of the library. */
typedef struct {
    rgm_context *context;
    SEXP arguments;
    SEXP kept; /* A protected pairlist of the R objects that the call needs until it ends. */
    output outputs[MOST_OUTPUTS];
    int output_count;
    SEXP unwinding; /* Where R was jumping to, if `is_unwinding`. */
    bool is_unwinding;
    char *bytes; /* What the byte sink was given, from malloc(). */
    size_t size, capacity;
    bool is_out_of_memory;
} call;

/* calls.c. Both tables end with a NULL name. */

typedef struct {
    const char *name;
    rgm_status (*run)(call *self);
} named_function;

typedef struct {
    const char *name;
    double value;
} named_constant;

extern const named_function FUNCTIONS[];
extern const named_constant CONSTANTS[];

/* call.c */

SEXP keep(call *self, SEXP object);
/* Calls one of the package's R functions. The caller protects the arguments. */
SEXP call_r(const char *function, SEXP first, SEXP second);
/* Signals an error of the class that goes with `status`, and does not return. */
void fail(rgm_status status, const char *message);
rgm_graph **graph_out(call *self, const char *name);
rgm_model **model_out(call *self, const char *name);
rgm_attribute **attribute_out(call *self, const char *name);
rgm_result **result_out(call *self, const char *name);
/* The argument of the output's name, or else 1, is its length. */
void *numbers_out(call *self, const char *name, kind of);

/* arguments.c. Each converts the element `name` of `list`. Nodes count from 1 in R. */

SEXP element(SEXP list, const char *name);
double real_in(SEXP list, const char *name);
uint64_t count_in(SEXP list, const char *name);
uint32_t small_count_in(SEXP list, const char *name);
rgm_node node_in(SEXP list, const char *name);
const char *text_in(SEXP list, const char *name);
const char *const *texts_in(SEXP list, const char *name);
const void *bytes_in(SEXP list, const char *name);
const double *reals_in(SEXP list, const char *name);
const double *const *vectors_in(SEXP list, const char *name);
const uint64_t *counts_in(SEXP list, const char *name);
const int64_t *integers_in(SEXP list, const char *name);
/* A matrix is read row by row. */
const rgm_node *nodes_in(SEXP list, const char *name);
const void *handle_in(call *self, SEXP list, const char *name, kind of);
const void *handles_in(call *self, SEXP list, const char *name, kind of);

/* handles.c */

void register_handles(DllInfo *library);
/* Takes ownership of a context, graph, model, attribute or result. */
SEXP new_handle(void *object, kind of);
void free_handle(SEXP handle);
/* The object behind a handle. One that was saved and loaded is rebuilt, if it is a graph. */
void *object_of(call *self, SEXP handle, kind of);
/* As object_of(), and a graph's ids count from 1 in what the library says of it. */
void *argument_of(call *self, SEXP handle, kind of);
void collect_garbage_if_due(void);
SEXP r_is_live(SEXP handle);
SEXP r_revive(SEXP handle, SEXP other);

/* callbacks.c. The `user` of each is the call. */

int on_progress(void *user, const char *stage, double fraction);
int on_notice(void *user, const char *message, double seconds);
int on_bytes(void *user, const char *bytes, size_t size);
int on_edges(void *user, const rgm_node *ends, size_t edges);
int on_statistic(void *user, rgm_context *context, const rgm_graph *graph, double *values);

/* values.c */

SEXP text_value(const char *text);
SEXP edges_value(const rgm_node *ends, uint64_t edges);
/* If the graph `is_numbered`, which is to say that it has no names, columns of nodes are integers.
 */
SEXP result_value(const rgm_result *result, bool is_numbered);
SEXP r_graph_outline(SEXP handle);
SEXP r_graph_edges(SEXP handle);
SEXP r_graph_names(SEXP handle);
SEXP r_graph_modes(SEXP handle);
SEXP r_graph_attributes(SEXP handle, SEXP of_edges);
SEXP r_model_outline(SEXP handle);

#endif
