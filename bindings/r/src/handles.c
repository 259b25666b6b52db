/* Handles: the R objects that own the library's.
 *
 * An external pointer alone would come back from saveRDS(), or from a worker process, as NULL. So a
 * graph's handle is a raw vector of its bytes in the binary format, and a model's is one of its
 * spec. These are ALTREP vectors, whose `data1` is the external pointer and whose `data2` is the
 * bytes. Each of the two is made from the other only when it is first needed.
 */
#include "glue.h"

#include <R_ext/Altrep.h>
#include <stdlib.h>
#include <string.h>

/* R cannot see the library's memory, so it is asked to collect when the graphs and models have
 * doubled, and have grown by at least this much. Less would make it collect so often as to show. */
static const double LEAST_GROWTH = 0x1p30;
static double bytes_held, bytes_after_collection;

static R_altrep_class_t handle_class;

static kind kind_of(SEXP pointer)
{
    return (kind)Rf_asInteger(R_ExternalPtrTag(pointer));
}

static double rough_size(const void *object, kind of)
{
    switch (of) {
    case KIND_GRAPH:
        /* The edges, and the adjacency that most uses build. */
        return 16 * (double)rgm_graph_edge_count(object) + 8 * (double)rgm_graph_node_count(object);
    case KIND_MODEL:
        return 16 * (double)rgm_model_node_count(object);
    case KIND_ATTRIBUTE:
        return 8 * (double)rgm_attribute_length(object);
    default:
        return 0;
    }
}

void free_handle(SEXP pointer)
{
    void *object = R_ExternalPtrAddr(pointer);
    if (!object) {
        return;
    }
    R_ClearExternalPtr(pointer);
    bytes_held -= rough_size(object, kind_of(pointer));
    switch (kind_of(pointer)) {
    case KIND_CONTEXT:
        rgm_context_free(object);
        break;
    case KIND_GRAPH:
        rgm_graph_free(object);
        break;
    case KIND_MODEL:
        rgm_model_free(object);
        break;
    case KIND_ATTRIBUTE:
        rgm_attribute_free(object);
        break;
    default:
        rgm_result_free(object);
    }
}

void collect_garbage_if_due(void)
{
    if (bytes_held < bytes_after_collection) {
        bytes_after_collection = bytes_held;
    }
    if (bytes_held > 2 * bytes_after_collection + LEAST_GROWTH) {
        R_gc();
        bytes_after_collection = bytes_held;
    }
}

static SEXP new_pointer(void *object, kind of)
{
    SEXP tag = PROTECT(Rf_ScalarInteger((int)of));
    SEXP pointer = PROTECT(R_MakeExternalPtr(object, tag, R_NilValue));
    R_RegisterCFinalizer(pointer, free_handle);
    bytes_held += rough_size(object, of);
    UNPROTECT(2);
    return pointer;
}

SEXP new_handle(void *object, kind of)
{
    if (!object) {
        return R_NilValue;
    }
    SEXP handle = PROTECT(new_pointer(object, of));
    if (of == KIND_GRAPH || of == KIND_MODEL) {
        handle = R_new_altrep(handle_class, handle, R_NilValue);
    }
    UNPROTECT(1);
    return handle;
}

static bool is_ours(SEXP handle)
{
    return ALTREP(handle) && R_altrep_inherits(handle, handle_class);
}

/* R's NULL if the handle has only its bytes. */
static SEXP pointer_of(SEXP handle)
{
    if (is_ours(handle)) {
        return R_altrep_data1(handle);
    }
    return TYPEOF(handle) == EXTPTRSXP ? handle : R_NilValue;
}

/* Version 2 of R's serialisation keeps a plain raw vector, which is rebuilt at every use. */
static SEXP live_pointer(call *self, SEXP handle, kind of)
{
    SEXP pointer = pointer_of(handle);
    if (pointer == R_NilValue && of == KIND_GRAPH && TYPEOF(handle) == RAWSXP) {
        pointer = keep(self, pointer_of(call_r("graph_of_bytes", handle, R_NilValue)));
        if (is_ours(handle)) {
            R_set_altrep_data1(handle, pointer);
        }
    }
    if (pointer == R_NilValue || !R_ExternalPtrAddr(pointer) || kind_of(pointer) != of) {
        fail(RGM_ERROR_ARGUMENT, "the object is damaged, or was not made by rgm");
    }
    return pointer;
}

void *object_of(call *self, SEXP handle, kind of)
{
    return R_ExternalPtrAddr(live_pointer(self, handle, of));
}

/* The numbering is set at first use, because setting it makes a sample's hidden structure, which
 * one who wants only the edges should not wait for. */
void *argument_of(call *self, SEXP handle, kind of)
{
    SEXP pointer = live_pointer(self, handle, of);
    void *object = R_ExternalPtrAddr(pointer);
    if (of != KIND_GRAPH || rgm_graph_node_names(object, NULL) ||
        rgm_graph_numbering(object) & RGM_NUMBERED_FROM_ONE) {
        return object;
    }
    rgm_annotations changes = {.size = sizeof changes, .numbering = RGM_NUMBERED_FROM_ONE};
    rgm_graph *numbered;
    rgm_status status = rgm_graph_annotate(self->context, object, &changes, &numbered);
    if (self->is_unwinding) {
        R_ContinueUnwind(self->unwinding);
    }
    if (status != RGM_OK) {
        fail(status, rgm_context_error(self->context));
    }
    R_SetExternalPtrAddr(pointer, numbered);
    rgm_graph_free(object);
    return numbered;
}

SEXP r_is_live(SEXP handle)
{
    return Rf_ScalarLogical(pointer_of(handle) != R_NilValue);
}

/* Lets a model's handle that was loaded keep the model that R has rebuilt for it. */
SEXP r_revive(SEXP handle, SEXP other)
{
    if (is_ours(handle)) {
        R_set_altrep_data1(handle, pointer_of(other));
    }
    return other;
}

static SEXP bytes_of(SEXP handle)
{
    if (R_altrep_data2(handle) == R_NilValue) {
        SEXP pointer = R_altrep_data1(handle);
        const char *writer = kind_of(pointer) == KIND_GRAPH ? "bytes_of_graph" : "bytes_of_model";
        PROTECT(handle);
        R_set_altrep_data2(handle, call_r(writer, pointer, R_NilValue));
        UNPROTECT(1);
    }
    return R_altrep_data2(handle);
}

static R_xlen_t length_of(SEXP handle)
{
    return XLENGTH(bytes_of(handle));
}

static void *data_of(SEXP handle, Rboolean writable)
{
    (void)writable;
    return RAW(bytes_of(handle));
}

static SEXP duplicate_handle(SEXP handle, Rboolean deep)
{
    (void)deep;
    SEXP pointer = R_altrep_data1(handle);
    SEXP bytes = PROTECT(Rf_duplicate(R_altrep_data2(handle)));
    SEXP copy = R_new_altrep(handle_class, pointer, bytes);
    UNPROTECT(1);
    return copy;
}

static SEXP load_handle(SEXP class, SEXP bytes)
{
    (void)class;
    return R_new_altrep(handle_class, R_NilValue, bytes);
}

void register_handles(DllInfo *library)
{
    handle_class = R_make_altraw_class("rgm_handle", "rgm", library);
    R_set_altrep_Length_method(handle_class, length_of);
    R_set_altrep_Duplicate_method(handle_class, duplicate_handle);
    R_set_altrep_Serialized_state_method(handle_class, bytes_of);
    R_set_altrep_Unserialize_method(handle_class, load_handle);
    R_set_altvec_Dataptr_method(handle_class, data_of);
}
